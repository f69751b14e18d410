//! Curves and angles that come out the same on every system. Phases are in turns, angles in degrees.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec2};

pub(crate) fn sine(turns: f32) -> f32 {
    libm::sinf(fract(turns) * TAU)
}

pub(crate) fn cosine(turns: f32) -> f32 {
    sine(turns + 0.25)
}

/// The unit vector `turns` anticlockwise from +X.
pub(crate) fn heading(turns: f32) -> Vec2 {
    Vec2::new(cosine(turns), sine(turns))
}

/// Rolls about Z, then pitches about X, then yaws about Y.
pub(crate) fn rotation(degrees: [f32; 3]) -> Quat {
    let [x, y, z] = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

/// The whole number at or below `value`.
pub(crate) fn floor_i32(value: f32) -> i32 {
    let cut = value as i32;
    cut - i32::from(value < cut as f32)
}

pub(crate) fn fract(value: f32) -> f32 {
    value - floor_i32(value) as f32
}

pub(crate) fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// Eases from 0 where `value` is `from` to 1 where it is `to`; either may be the greater.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Eases through `keys`, each a time and a value.
pub(crate) fn curve(time: f32, keys: &[(f32, f32)]) -> f32 {
    keys.windows(2)
        .fold(keys[0].1, |value, pair| value + (pair[1].1 - pair[0].1) * smoothstep(pair[0].0, pair[1].0, time))
}

/// Rises to 1 between the first two times and falls back between the last two.
pub(crate) fn pulse(time: f32, [start, full, leave, end]: [f32; 4]) -> f32 {
    smoothstep(start, full, time) * smoothstep(end, leave, time)
}

/// Dies away from 1, to about a third after `span`.
pub(crate) fn decay(value: f32, span: f32) -> f32 {
    libm::expf(-value / span)
}

/// `count` fractions from 0 to 1, both included.
pub(crate) fn linspace(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| index as f32 / (count - 1) as f32)
}

/// `count` phases evenly round one turn.
pub(crate) fn phases(count: usize) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| index as f32 / count as f32)
}
