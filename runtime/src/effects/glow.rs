//! Untextured sprites, from which many effects are made.

use glam::Vec3;
use ridgeline_formats::project::Colour;

use crate::render::{Sprite, SpriteFacing};

pub(super) fn with_opacity([red, green, blue]: Colour, opacity: f32) -> [u8; 4] {
    [red, green, blue, (opacity * 255.0) as u8]
}

/// A soft dot that faces the camera and adds light.
pub(super) fn glow(centre: Vec3, size: f32, colour: [u8; 4], radians: f32) -> Sprite {
    Sprite {
        texture: None,
        centre,
        size,
        facing: SpriteFacing::Camera { radians },
        colour,
        additive: true,
        is_lit: false,
    }
}

/// A line with soft edges, and a width at each end.
pub(super) fn line([from, to]: [Vec3; 2], [start, end]: [f32; 2], colour: [u8; 4], additive: bool) -> Sprite {
    let facing = SpriteFacing::Beam { half_length: (to - from) * 0.5, start_size: start };
    Sprite { texture: None, centre: from.midpoint(to), size: end, facing, colour, additive, is_lit: false }
}

/// Fades a sprite out as it fills the view, where it would blind the player.
pub(super) fn faded_near(mut sprite: Sprite, eye: Vec3) -> Sprite {
    let opacity = ((sprite.centre.distance(eye) / sprite.size - 1.0) / 1.5).clamp(0.0, 1.0);
    sprite.colour[3] = (f32::from(sprite.colour[3]) * opacity) as u8;
    sprite
}

/// Evenly spread points in the unit cube, the same in every frame.
pub(super) fn scattered(index: usize) -> Vec3 {
    (Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * index as f32 + 0.5).fract()
}
