//! The column of light that shows where a level ends.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};
use ridgeline_formats::project::Colour;

use crate::render::{FrameView, PointLight, Sprite, SpriteFacing};

const PARTICLES: usize = 18;
const BEAM_HEIGHT: f32 = 40.0;

/// `exit` places a box of one metre that stands on the origin.
pub(crate) fn draw_exit_beacon(view: &mut FrameView, exit: &Affine3A, colour: Colour) {
    let base = Vec3::from(exit.translation);
    let radius = (exit.matrix3.x_axis.length().min(exit.matrix3.z_axis.length()) * 0.5).clamp(0.5, 3.0);
    let distance = view.camera.position.distance(base);
    let pulse = 0.85 + 0.15 * (view.seconds * 2.5).sin();
    let [red, green, blue] = colour;
    let mut glow = |centre, size, facing, opacity: f32, additive| {
        let colour = [red, green, blue, (opacity * 255.0) as u8];
        view.sprites.push(Sprite { texture: None, centre, size, facing, colour, additive, is_lit: false });
    };
    let beam = SpriteFacing::Column { height: BEAM_HEIGHT };
    let from_afar = (distance / 8.0).min(1.0);
    // The beam covers what is behind it, and so keeps its colour against a white cloud.
    glow(base, radius * 1.2 + distance * 0.012, beam, 0.4 * pulse * from_afar, false);
    glow(base, 0.3 + distance * 0.005, beam, 0.8 * from_afar, true);
    let flat = SpriteFacing::Surface { normal: Vec3::Y, radians: 0.0 };
    glow(base + Vec3::Y * 0.08, radius * 3.0, flat, 0.8 * pulse, false);
    for index in 0..PARTICLES {
        let risen = (view.seconds * 0.25 + index as f32 / PARTICLES as f32).fract();
        let (sin, cos) = (index as f32 * 2.4 + view.seconds * 0.6).sin_cos();
        let centre = base + Vec3::new(cos * radius, risen * 4.0, sin * radius);
        glow(centre, 0.22, SpriteFacing::Camera { radians: 0.0 }, (risen * PI).sin(), true);
    }
    let position = base + Vec3::Y * 1.5;
    view.lights.push(PointLight { position, colour, brightness: 0.7 * pulse, range: radius + 4.0, cone: None });
}
