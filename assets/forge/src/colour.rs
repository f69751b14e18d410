//! Colours are sRGB from 0 to 1, and are mixed as they stand, as a painter would.

use glam::Vec3;

pub(crate) type Colour = Vec3;

pub(crate) const fn hex(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Vec3::new(red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0)
}

/// Shades towards violet at -1 and lights towards cream at 1. This is what holds the kit's palette together.
pub(crate) fn toned(colour: Colour, tone: f32) -> Colour {
    if tone < 0.0 {
        colour * Vec3::ONE.lerp(Vec3::new(0.36, 0.33, 0.46), (-tone).min(1.3))
    } else {
        (colour * (1.0 + 0.3 * tone)).min(Vec3::ONE).lerp(hex(0xfff3d6), 0.36 * tone.min(1.5))
    }
}

/// The colour `fraction` of the way along evenly spaced `stops`.
pub(crate) fn ramp(stops: &[u32], fraction: f32) -> Colour {
    let point = fraction.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (point as usize).min(stops.len() - 2);
    hex(stops[index]).lerp(hex(stops[index + 1]), point - index as f32)
}

pub(crate) fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}
