//! Inventory items, and the pickups that give them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{AssetPath, text::is_default};

/// A loadout, the content of a pickup, or what a trigger gives or takes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Goods", default, deny_unknown_fields)]
pub struct Items {
    /// In a loadout, zero is full health.
    #[serde(skip_serializing_if = "is_default")]
    pub health: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub armour: f32,
    /// The last of a loadout starts in the player's hands.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub ammunition: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub keys: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "AmmunitionKind", default, deny_unknown_fields)]
pub struct AmmoConfig {
    pub title: String,
    pub icon: Option<AssetPath>,
    /// The most that the player can carry, those in magazines included.
    pub most: u32,
}

impl Default for AmmoConfig {
    fn default() -> Self {
        Self { title: String::new(), icon: None, most: 200 }
    }
}

/// Keys stay behind when a level ends.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "KeyKind", default, deny_unknown_fields)]
pub struct KeyConfig {
    pub title: String,
    pub icon: Option<AssetPath>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "PickupKind", default, deny_unknown_fields)]
pub struct PickupConfig {
    pub title: String,
    pub model: AssetPath,
    /// It is not picked up while the player has no room for any of this. One that gives nothing is always taken.
    pub gives: Items,
    pub sound: Option<AssetPath>,
    /// Turns and bobs, to catch the eye.
    pub spins: bool,
}

/// `{name}` in any text that the player reads in play shows its value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VariableConfig {
    /// Shown before its value in the HUD.
    pub title: String,
    /// It keeps its value from level to level.
    pub lasts: bool,
    pub in_hud: bool,
}
