//! A level's exposure, bloom and colour grade.

use serde::{Deserialize, Serialize};

use super::Colour;

/// The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grade {
    /// In stops: each doubles the light.
    pub exposure: f32,
    /// How much of the brightest parts spills over what is round them.
    pub bloom: f32,
    pub contrast: f32,
    pub saturation: f32,
    /// What white becomes, and what black does.
    pub highlights: Colour,
    pub shadows: Colour,
    /// How much darker the corners are.
    pub vignette: f32,
    /// How many shades there are of each of red, green and blue.
    pub shades: Option<u32>,
    /// Mixes the two nearest of those shades in a pattern.
    pub dither: bool,
    /// About how many rows of square pixels the picture has.
    pub rows: Option<u32>,
}

impl Grade {
    pub const NEUTRAL: Self = Self {
        exposure: 0.0,
        bloom: 0.0,
        contrast: 1.0,
        saturation: 1.0,
        highlights: [255; 3],
        shadows: [0; 3],
        vignette: 0.0,
        shades: None,
        dither: false,
        rows: None,
    };
    pub const VIVID: Self = Self { bloom: 0.35, contrast: 1.15, saturation: 1.2, ..Self::NEUTRAL };
    pub const WARM: Self =
        Self { bloom: 0.5, contrast: 1.1, highlights: [255, 241, 218], shadows: [16, 6, 10], ..Self::FRAMED };
    pub const COLD: Self =
        Self { bloom: 0.35, saturation: 0.75, highlights: [218, 238, 255], shadows: [0, 8, 22], ..Self::FRAMED };
    pub const BLEAK: Self =
        Self { contrast: 1.3, saturation: 0.45, highlights: [240, 245, 225], vignette: 0.5, ..Self::NEUTRAL };
    pub const NOIR: Self = Self { bloom: 0.4, contrast: 1.5, saturation: 0.0, vignette: 0.6, ..Self::NEUTRAL };
    pub const RETRO: Self = Self { contrast: 1.1, shades: Some(10), dither: true, rows: Some(270), ..Self::NEUTRAL };
    const FRAMED: Self = Self { vignette: 0.25, ..Self::NEUTRAL };

    pub const PRESETS: [(Self, &str); 7] = [
        (Self::NEUTRAL, "Neutral"),
        (Self::VIVID, "Vivid"),
        (Self::WARM, "Warm"),
        (Self::COLD, "Cold"),
        (Self::BLEAK, "Bleak"),
        (Self::NOIR, "Noir"),
        (Self::RETRO, "Retro"),
    ];

    /// What the exposure multiplies linear light by.
    pub fn exposure_factor(&self) -> f32 {
        libm::exp2f(self.exposure)
    }
}

impl Default for Grade {
    fn default() -> Self {
        Self::NEUTRAL
    }
}
