//! The textures and sounds that belong to no one weapon or character. Each may be left out.

use serde::{Deserialize, Serialize};

use crate::{AssetPath, text::is_default};

/// Textures for particles and decals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Effects", default, deny_unknown_fields)]
pub struct EffectTextures {
    pub flash: Option<AssetPath>,
    pub fireball: Option<AssetPath>,
    pub smoke: Option<AssetPath>,
    pub spark: Option<AssetPath>,
    pub debris: Option<AssetPath>,
    pub scorch: Option<AssetPath>,
    pub bullet_hole: Option<AssetPath>,
    pub splash: Option<AssetPath>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Icons", default, deny_unknown_fields)]
pub struct HudIcons {
    pub health: Option<AssetPath>,
    pub armour: Option<AssetPath>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Sounds", default, deny_unknown_fields)]
pub struct SharedSounds {
    /// A shot meets the ground or a prop.
    pub impact: Option<AssetPath>,
    pub impact_flesh: Option<AssetPath>,
    /// Tells the player that they hit.
    pub hit_marker: Option<AssetPath>,
    pub splash: Option<AssetPath>,
    /// For doors and lifts with no sound of their own.
    pub door: Option<AssetPath>,
    pub locked: Option<AssetPath>,
    pub switch: Option<AssetPath>,
    pub objective: Option<AssetPath>,
    /// For lines with no voice.
    pub dialogue: Option<AssetPath>,
    pub win: Option<AssetPath>,
}

/// Sounds that loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Music {
    #[serde(skip_serializing_if = "is_default")]
    pub calm: Option<AssetPath>,
    #[serde(skip_serializing_if = "is_default")]
    pub combat: Option<AssetPath>,
    #[serde(skip_serializing_if = "is_default")]
    pub ambience: Option<AssetPath>,
}
