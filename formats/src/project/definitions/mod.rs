//! `definitions.ron`: the player, weapons, enemies and pickups, by name.

mod enemy;
mod goods;
mod player;
mod presentation;
mod weapon;

pub use enemy::{Attack, EnemyKind, EnemySounds, Locomotion, Side};
pub use goods::{AmmunitionKind, Goods, KeyKind, PickupKind};
pub use player::{Difficulties, Difficulty, Handicap, PlayerKind, PlayerSounds};
pub use presentation::{Effects, Icons, Music, Sounds};
pub use weapon::{Delivery, Explosion, Projectile, Shot, WeaponKind, WeaponSounds};

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::Version;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definitions {
    pub version: Version,
    pub player: PlayerKind,
    pub difficulties: Difficulties,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub weapons: BTreeMap<String, WeaponKind>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub ammunition: BTreeMap<String, AmmunitionKind>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub keys: BTreeMap<String, KeyKind>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub enemies: BTreeMap<String, EnemyKind>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub pickups: BTreeMap<String, PickupKind>,
    pub effects: Effects,
    pub icons: Icons,
    pub sounds: Sounds,
    /// Plays wherever a level names none of its own.
    pub music: Music,
}
