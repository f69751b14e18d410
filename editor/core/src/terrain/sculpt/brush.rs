//! The terrain brush's settings.

use std::ops::RangeInclusive;

use glam::Vec2;
use ridgeline_formats::project::Terrain;

use crate::terrain::height_field::smoothstep;

/// The largest radius, in cells, which keeps a dab within a frame.
const MAX_RADIUS_CELLS: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SculptMode {
    Raise,
    Lower,
    Smooth,
    /// To the height first clicked.
    Flatten,
    /// To the brush's `height`.
    SetHeight,
    /// A straight slope from the press to the release.
    Ramp,
    Noise,
    Terrace,
    Erode,
    Holes,
    Paint,
}

impl SculptMode {
    pub const ALL: [Self; 11] = [
        Self::Raise,
        Self::Lower,
        Self::Smooth,
        Self::Flatten,
        Self::SetHeight,
        Self::Ramp,
        Self::Noise,
        Self::Terrace,
        Self::Erode,
        Self::Holes,
        Self::Paint,
    ];

    pub fn name(self) -> &'static str {
        ["Raise", "Lower", "Smooth", "Flatten", "Set height", "Ramp", "Noise", "Terrace", "Erode", "Holes", "Paint"]
            [self as usize]
    }

    /// A ramp or a hole is made whole, or not at all.
    pub fn has_strength(self) -> bool {
        !matches!(self, Self::Ramp | Self::Holes)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brush {
    pub mode: SculptMode,
    /// Metres.
    pub radius: f32,
    /// From 0 to 1.
    pub strength: f32,
    /// The share of the radius over which the brush fades.
    pub falloff: f32,
    pub is_square: bool,
    /// Metres: where Set height leads, from one terrace up to the next, and across one bump of noise.
    pub height: f32,
    pub terrace: f32,
    pub noise_size: f32,
    /// The layer that is painted, and the degrees of slope that take paint.
    pub layer: usize,
    pub slopes: Option<(f32, f32)>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            mode: SculptMode::Raise,
            radius: 8.0,
            strength: 0.5,
            falloff: 0.85,
            is_square: false,
            height: 2.0,
            terrace: 3.0,
            noise_size: 6.0,
            layer: 0,
            slopes: None,
        }
    }
}

impl Brush {
    /// Those that make sense on this terrain's grid.
    pub fn radii(terrain: &Terrain) -> RangeInclusive<f32> {
        terrain.cell * 0.5..=terrain.cell * MAX_RADIUS_CELLS
    }

    /// This brush with a radius that suits `terrain`.
    pub(super) fn clamped_to(&self, terrain: &Terrain) -> Self {
        // Any smaller, and it could fall between samples.
        let least = terrain.cell * if self.mode == SculptMode::Holes { 0.5 } else { 1.0 };
        Self { radius: self.radius.clamp(least, *Self::radii(terrain).end()), ..self.clone() }
    }

    /// How far out from the brush's middle `offset` is, in metres.
    pub(super) fn distance(&self, offset: Vec2) -> f32 {
        if self.is_square { offset.abs().max_element() } else { offset.length() }
    }

    /// From 1 in the middle to 0 at the rim.
    pub(super) fn weight(&self, offset: Vec2) -> f32 {
        smoothstep(0.0, self.falloff.max(0.01), 1.0 - self.distance(offset) / self.radius)
    }
}
