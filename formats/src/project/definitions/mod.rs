//! `definitions.ron`: the player, weapons, enemies and pickups, by name.

mod category;
mod enemy;
mod goods;
mod player;
mod presentation;
mod usage;
mod weapon;

pub use category::{Category, Entry};
pub use enemy::{Attack, EnemyKind, EnemySounds, Locomotion, Side};
pub use goods::{AmmunitionKind, Goods, KeyKind, PickupKind};
pub use player::{Difficulties, Difficulty, Handicap, PlayerKind, PlayerSounds};
pub use presentation::{Effects, Icons, Music, Sounds};
pub use weapon::{Delivery, Explosion, Projectile, Shot, WeaponKind, WeaponSounds};

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    stored::{self, Migration, Stored, Version},
    text::is_default,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definitions {
    pub version: Version<2>,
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
    /// Each former name of a definition, with the present one, so that saved games still find it.
    #[serde(skip_serializing_if = "is_default")]
    pub renamed: BTreeMap<Category, BTreeMap<String, String>>,
}

impl Stored for Definitions {
    const MIGRATIONS: &[Migration] = &[stored::unchanged];
    const DEPTH: usize = 3;
}
