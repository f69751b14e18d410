//! Each asset's import settings. Kept in the project's `assets.ron`, never in the asset's own file.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{AssetPath, light::CarriedLight, text::is_default};

/// Assets that are not listed have the default settings.
pub type ImportTable = BTreeMap<AssetPath, ImportSettings>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImportSettings {
    /// Metres to one unit of the file; guessed when absent.
    #[serde(skip_serializing_if = "is_default")]
    pub scale: Option<f32>,
    /// The file's axis that points up; the format's usual one when absent.
    #[serde(skip_serializing_if = "is_default")]
    pub up: Option<Axis>,
    /// The file's axis that the model looks along; the format's usual one when absent.
    #[serde(skip_serializing_if = "is_default")]
    pub facing: Option<Axis>,
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Origin,
    /// Counted from 0.
    #[serde(skip_serializing_if = "is_default")]
    pub skin: usize,
    /// The option shown for each body part in turn, counted from 0. Those not listed show their first.
    #[serde(skip_serializing_if = "is_default")]
    pub body_parts: Vec<usize>,
    /// Parts left out of the whole model, such as a door that is placed on its own.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden_parts: Vec<String>,
    /// Texels are drawn as sharp squares, not smoothed.
    #[serde(skip_serializing_if = "is_default")]
    pub pixelated: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub unlit: bool,
    /// For a brush's texture: it holds so many frames, one below another, which play in turn.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub surface: SurfaceSettings,
    #[serde(skip_serializing_if = "is_default")]
    pub colour_key: Option<ColourKey>,
    #[serde(skip_serializing_if = "is_default")]
    pub volume: ColliderKind,
    #[serde(skip_serializing_if = "is_default")]
    pub volume_fit: ColliderFit,
    /// Makes it a piece of a building set, which the editor snaps to other pieces by these metres across and up.
    #[serde(skip_serializing_if = "is_default")]
    pub module: Option<(f32, f32)>,
    /// Makes it a lamp: the editor gives this light to each prop that is placed with it.
    #[serde(skip_serializing_if = "is_default")]
    pub light: Option<CarriedLight>,
    #[serde(skip_serializing_if = "is_default")]
    pub attached: Vec<AttachedModel>,
    /// Other models, whose clips this one plays on its bones of the same names.
    #[serde(skip_serializing_if = "is_default")]
    pub clip_files: Vec<AssetPath>,
    /// The file's name for a clip, and the one that all else knows it by.
    #[serde(skip_serializing_if = "is_default")]
    pub clip_names: BTreeMap<String, String>,
    /// A role goes only to the clips that suit it best, a walk loses even its uneven travel, and an export leaves out the
    /// clips that the game never plays. `clip_files` implies it.
    #[serde(skip_serializing_if = "is_default")]
    pub best_clips: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub clips: Vec<ClipSettings>,
    #[serde(skip_serializing_if = "is_default")]
    pub author: String,
    #[serde(skip_serializing_if = "is_default")]
    pub licence: String,
    /// The licence's own text, which an export adds to the game's notices.
    #[serde(skip_serializing_if = "is_default")]
    pub licence_file: Option<AssetPath>,
}

impl ImportSettings {
    pub(crate) fn chooses_clips(&self) -> bool {
        self.best_clips || !self.clip_files.is_empty()
    }
}

/// How a brush's texture, or all of a model, takes and gives light. None keeps what a model's file says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Surface", default, deny_unknown_fields)]
pub struct SurfaceSettings {
    /// At 1 it shows its own colours in the dark.
    #[serde(skip_serializing_if = "is_default")]
    pub glow: Option<f32>,
    /// For a texture: the colours that glow, in place of its own. One beside it is found by its name.
    #[serde(skip_serializing_if = "is_default")]
    pub glow_map: Option<AssetPath>,
    /// Copies of the picture in a second, across and down.
    #[serde(skip_serializing_if = "is_default")]
    pub scroll: Vec2,
    /// Frames in a second.
    #[serde(skip_serializing_if = "is_default")]
    pub frame_rate: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub opacity: Option<f32>,
    /// For a texture. One beside it is found by its name.
    #[serde(skip_serializing_if = "is_default")]
    pub normal_map: Option<AssetPath>,
    /// The strength of the normal map.
    #[serde(skip_serializing_if = "is_default")]
    pub bumpiness: Option<f32>,
    /// From matt to polished: 1 less the roughness.
    #[serde(skip_serializing_if = "is_default")]
    pub shine: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub metal: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Axis {
    X,
    Y,
    Z,
    MinusX,
    MinusY,
    MinusZ,
}

impl Axis {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Z, Self::MinusX, Self::MinusY, Self::MinusZ];

    pub fn direction(self) -> Vec3 {
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z][self as usize]
    }
}

/// The point of a model that lands on an object's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    /// The ground below a character's own origin; `AsInFile` for a view model named `v_…`; otherwise `Base`.
    #[default]
    Automatic,
    /// The middle of the bottom of its bounds.
    Base,
    /// The ground under the legs of a skeleton, whatever it holds or wears. `Base` for a model with no legs.
    Feet,
    Centre,
    AsInFile,
}

/// The colour that becomes transparent in a texture that has no alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColourKey {
    /// Whatever colour the top left pixel has.
    Corner,
    Colour([u8; 3]),
}

/// The kind of collider that a model gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColliderKind {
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

/// Scales and moves the whole model's collider, for example to fit a tree's trunk.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "VolumeFit", default, deny_unknown_fields)]
pub struct ColliderFit {
    /// About the middle of its base.
    pub scale: Vec3,
    /// Metres.
    pub offset: Vec3,
}

impl Default for ColliderFit {
    fn default() -> Self {
        Self { scale: Vec3::ONE, offset: Vec3::ZERO }
    }
}

/// Another model attached to a bone. It is positioned in the parent model's object space, in the rest pose.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Attached", default, deny_unknown_fields)]
pub struct AttachedModel {
    pub model: AssetPath,
    /// The name of a bone or of an attachment point.
    pub bone: String,
    /// Metres from the bone.
    #[serde(skip_serializing_if = "is_default")]
    pub position: Vec3,
    /// Degrees of pitch, yaw and roll, as for an object.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: Vec3,
}

/// Changes the file's clip of this name, or cuts a new one if `frames` is given. None keeps the file's value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClipSettings {
    pub name: String,
    /// The first and last frame, counted from 0 through the whole file.
    #[serde(skip_serializing_if = "is_default")]
    pub frames: Option<(usize, usize)>,
    /// Times the file's own rate.
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub looping: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub role: Option<ClipRole>,
    #[serde(skip_serializing_if = "is_default")]
    pub markers: Option<Vec<Marker>>,
    /// Metres a second that the clip seems to travel when `speed` is 1.
    #[serde(skip_serializing_if = "is_default")]
    pub ground_speed: Option<f32>,
    /// See `Clip::blend`.
    #[serde(skip_serializing_if = "is_default")]
    pub blend: Option<[f32; 2]>,
    /// Leaves the clip out.
    #[serde(skip_serializing_if = "is_default")]
    pub hidden: bool,
}

/// What a clip is for. Several clips may share a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ClipRole {
    Idle,
    Walk,
    Run,
    Jump,
    Attack,
    Pain,
    Death,
    Draw,
    Reload,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// Counted from the clip's first frame.
    pub frame: usize,
    pub kind: MarkerKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkerKind {
    /// The moment at which an attack deals its damage or fires.
    Strike,
    Footstep,
    Sound(AssetPath),
}
