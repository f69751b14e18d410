//! `definitions.ron`: the player, weapons, enemies and pickups, by name.

mod category;
mod defence;
mod enemy;
mod items;
mod player;
mod presentation;
mod usage;
mod weapon;

pub use category::{DefKind, Definition};
pub use defence::{DamageKind, Phase, Resistances, WeakPoint};
pub use enemy::{Attack, EnemyConfig, EnemySounds, Faction, Locomotion};
pub use items::{AmmoConfig, Items, KeyConfig, PickupConfig, VariableConfig};
pub use player::{Difficulties, Difficulty, DifficultyScale, PlayerConfig, PlayerSounds};
pub use presentation::{EffectTextures, HudIcons, Music, SharedSounds};
pub use weapon::{
    Beam, Burn, Charge, Delivery, Explosion, Projectile, SecondFire, Shot, Slow, WeaponConfig, WeaponSounds,
};

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::text::{
    is_default,
    versioned::{self, Migration, Version, Versioned},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definitions {
    pub version: Version<2>,
    pub player: PlayerConfig,
    pub difficulties: Difficulties,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub weapons: BTreeMap<String, WeaponConfig>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub ammunition: BTreeMap<String, AmmoConfig>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub keys: BTreeMap<String, KeyConfig>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub enemies: BTreeMap<String, EnemyConfig>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub pickups: BTreeMap<String, PickupConfig>,
    /// The variables that last or are shown. Any other needs no entry.
    #[serde(deserialize_with = "crate::text::unique::keys", skip_serializing_if = "is_default")]
    pub variables: BTreeMap<String, VariableConfig>,
    pub effects: EffectTextures,
    pub icons: HudIcons,
    pub sounds: SharedSounds,
    /// Plays wherever a level names none of its own.
    pub music: Music,
    /// Each former name of a definition, with the present one, so that saved games still find it.
    #[serde(skip_serializing_if = "is_default")]
    pub renamed: BTreeMap<DefKind, BTreeMap<String, String>>,
}

impl Versioned for Definitions {
    const MIGRATIONS: &[Migration] = &[versioned::unchanged];
    const PRETTY_DEPTH: usize = 3;
}
