//! Shapes: recipes for brushes that can still be resized as a whole, so that stairs gain steps and an arch stays round.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::texture::is_white;
use crate::{AssetPath, text::is_default};

pub const STAIR_RISE: RangeInclusive<f32> = 0.05..=2.0;
pub const CYLINDER_SIDES: RangeInclusive<u8> = 3..=64;
pub const ARCH_SIDES: RangeInclusive<u8> = 2..=32;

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
    /// See [`super::FaceTexture::locked`].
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
    /// A wall with a round-topped way through it along Z, which leaves `thickness` metres at the sides and the top.
    Arch {
        sides: u8,
        thickness: f32,
    },
    /// Steps round a post. They turn left by `turn` degrees in all, or right if that is negative.
    Spiral {
        rise: f32,
        turn: f32,
    },
}

impl ShapeKind {
    pub const STAIRS: Self = Self::Stairs { rise: 0.25 };
    pub const CYLINDER: Self = Self::Cylinder { sides: 16 };
    pub const ARCH: Self = Self::Arch { sides: 8, thickness: 0.5 };
    pub const SPIRAL: Self = Self::Spiral { rise: 0.25, turn: 360.0 };
    pub const ALL: [Self; 6] = [Self::Block, Self::Ramp, Self::STAIRS, Self::SPIRAL, Self::CYLINDER, Self::ARCH];

    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "Block",
            Self::Ramp => "Ramp",
            Self::Stairs { .. } => "Stairs",
            Self::Cylinder { .. } => "Cylinder",
            Self::Arch { .. } => "Arch",
            Self::Spiral { .. } => "Spiral stairs",
        }
    }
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
