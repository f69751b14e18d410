//! Blocks, ramps, stairs and cylinders: props that need no model file.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{AssetPath, text::is_default};

const MAX_STEPS: u8 = 200;
pub const STAIR_RISE: RangeInclusive<f32> = 0.05..=2.0;
pub const CYLINDER_SIDES: RangeInclusive<u8> = 3..=64;

/// It fills `Aabb::UNIT`, so the object's scale is its size in metres, and its position the middle of its base.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Shape", default, deny_unknown_fields)]
pub struct PropShape {
    pub form: ShapeKind,
    /// Empty for a plain colour.
    #[serde(rename = "picture", skip_serializing_if = "is_default")]
    pub texture: AssetPath,
    /// The width that one copy of the texture covers, whatever the shape's size.
    #[serde(skip_serializing_if = "is_default_tile")]
    pub tile_metres: f32,
    /// sRGB; multiplies the texture.
    #[serde(skip_serializing_if = "is_white")]
    pub colour: [u8; 3],
    /// The texture moves with the shape, as it always does on a door or lift. Otherwise it is laid out from the
    /// level's origin, and so runs on from one shape to the next without a seam.
    #[serde(rename = "carries_picture", skip_serializing_if = "is_default")]
    pub local_texture: bool,
}

/// Ramps and stairs climb the way that the object faces: along -Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ShapeKind {
    #[default]
    Block,
    Ramp,
    /// As many equal steps as it takes for none to be higher than `rise` metres.
    Stairs {
        rise: f32,
    },
    Cylinder {
        sides: u8,
    },
}

impl ShapeKind {
    pub const STAIRS: Self = Self::Stairs { rise: 0.25 };
    pub const CYLINDER: Self = Self::Cylinder { sides: 16 };
    pub const ALL: [Self; 4] = [Self::Block, Self::Ramp, Self::STAIRS, Self::CYLINDER];

    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "Block",
            Self::Ramp => "Ramp",
            Self::Stairs { .. } => "Stairs",
            Self::Cylinder { .. } => "Cylinder",
        }
    }

    /// The geometry of one that is `height` metres tall.
    pub(crate) fn primitive(self, height: f32) -> Primitive {
        match self {
            Self::Block => Primitive::Steps(1),
            Self::Ramp => Primitive::Wedge,
            Self::Stairs { rise } => Primitive::Steps(((height / rise - 0.001).ceil() as u8).clamp(1, MAX_STEPS)),
            Self::Cylinder { sides } => Primitive::Prism(sides.clamp(*CYLINDER_SIDES.start(), *CYLINDER_SIDES.end())),
        }
    }
}

/// Shapes with the same geometry and material share one model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Primitive {
    Steps(u8),
    Wedge,
    Prism(u8),
}

impl Default for PropShape {
    fn default() -> Self {
        let texture = AssetPath::default();
        Self { form: ShapeKind::Block, texture, tile_metres: 2.0, colour: [255; 3], local_texture: false }
    }
}

impl PropShape {
    pub fn new(form: ShapeKind, texture: impl Into<AssetPath>) -> Self {
        Self { form, texture: texture.into(), ..Self::default() }
    }

    #[must_use]
    pub fn tiled(self, tile_metres: f32) -> Self {
        Self { tile_metres, ..self }
    }
}

fn is_default_tile(metres: &f32) -> bool {
    *metres == 2.0
}

fn is_white(colour: &[u8; 3]) -> bool {
    *colour == [255; 3]
}
