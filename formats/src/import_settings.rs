//! What a designer chooses about each asset. Kept in the project's `assets.ron`, never in the asset's own file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{AssetPath, text::is_default};

/// Assets that are not listed have the default settings.
pub type Imports = BTreeMap<AssetPath, ImportSettings>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImportSettings {
    /// Metres to one unit of the file; guessed when absent.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub volume: Volume,
}

/// The shape that a model collides as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Volume {
    /// The mesh for what looks like a building, otherwise a box.
    #[default]
    Automatic,
    Box,
    Sphere,
    Capsule,
    Boxes,
    Mesh,
    None,
}
