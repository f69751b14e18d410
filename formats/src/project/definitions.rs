//! `definitions.ron`: the player, weapons, enemies and pickups, by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{AssetPath, text::Version};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Definitions {
    pub version: Version,
    pub enemies: BTreeMap<String, EnemyKind>,
    pub pickups: BTreeMap<String, PickupKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EnemyKind {
    pub model: AssetPath,
    pub health: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PickupKind {
    pub model: AssetPath,
}
