//! The particles' own pictures, which are worked out so that every project has them. All are white, to be tinted.

use std::sync::{Arc, LazyLock};

use glam::{FloatExt, Vec2};
use ridgeline_formats::images::Image;

use crate::effects::Rng;

pub(super) type Texture = LazyLock<Arc<Image>>;

/// A tongue that narrows to a leaning tip.
pub(super) static FLAME: Texture = LazyLock::new(|| {
    paint(&|at| {
        let up = at.y * 0.5 + 0.5;
        let half_width = 1.5 * up.sqrt() * (1.0 - up).powf(1.1);
        let across = at.x + 0.2 * up * (up * 7.0).sin() + 0.3 * up * (noise(at * 2.5) - 0.5);
        (1.0, smoothstep((half_width - across.abs()) / 0.32))
    })
});

/// A ragged cloud.
pub(super) static PUFF: Texture = LazyLock::new(|| {
    paint(&|at| {
        let billows = 0.6 * noise(at * 2.2) + 0.3 * noise(at * 4.7) + 0.1 * noise(at * 9.0);
        (0.76 + 0.24 * billows, smoothstep((1.0 - at.length()) * (0.3 + 2.0 * billows) - 0.05))
    })
});

pub(super) static RING: Texture =
    LazyLock::new(|| paint(&|at| (1.0, smoothstep(1.0 - (at.length() - 0.72).abs() / 0.26))));

/// `shade` gives the brightness and the opacity at a point from -1 to 1, with Y up.
fn paint(shade: &dyn Fn(Vec2) -> (f32, f32)) -> Arc<Image> {
    Arc::new(Image::from_fn(64, 64, |x, y| {
        let (brightness, opacity) = shade(Vec2::new(x as f32 - 31.5, 31.5 - y as f32) / 31.5);
        [brightness, brightness, brightness, opacity].map(|part| (part * 255.0) as u8)
    }))
}

pub(super) fn smoothstep(fraction: f32) -> f32 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

/// Value noise, from 0 to 1.
fn noise(at: Vec2) -> f32 {
    let (cell, blend) = (at.floor().as_ivec2(), (at - at.floor()).map(smoothstep));
    let corner = |x, y| Rng::seeded([cell.x + x, cell.y + y, 5]).between(0.0, 1.0);
    let row = |y| corner(0, y).lerp(corner(1, y), blend.x);
    row(0).lerp(row(1), blend.y)
}
