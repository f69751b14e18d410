//! The brush, drawn on the ground.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::Terrain;

use super::brush::{Brush, SculptMode};
use crate::tools::overlay::{BRUSH, ERASER, Overlay, Rgba, SELECTED};

const FAINT: Rgba = [255, 255, 255, 130];
const WALKABLE: Rgba = [130, 255, 150, 255];
const LIFT: f32 = 0.06;

/// The rim, where the fade begins, and the height that the brush leads to if it has one.
pub(super) fn brush(overlay: &mut Overlay, terrain: &Terrain, brush: &Brush, centre: Vec3, inverts: bool) {
    let round = |radius: f32, fraction: f32| {
        let way = Vec2::from_angle(fraction * TAU);
        centre.xz() + way / brush.distance(way) * radius
    };
    let on_ground =
        |position: Vec2| Vec3::new(position.x, terrain.height_at(position.x, position.y) + LIFT, position.y);
    let subtracts = match brush.mode {
        SculptMode::Raise | SculptMode::Paint => inverts,
        SculptMode::Lower | SculptMode::Holes => !inverts,
        _ => false,
    };
    overlay.curve(96, if subtracts { ERASER } else { BRUSH }, |fraction| on_ground(round(brush.radius, fraction)));
    if brush.mode != SculptMode::Holes {
        overlay.curve(64, FAINT, |fraction| on_ground(round(brush.radius * (1.0 - brush.falloff), fraction)));
    }
    let middle = on_ground(centre.xz());
    if matches!(brush.mode, SculptMode::Flatten | SculptMode::SetHeight) {
        overlay.line(middle, middle.with_y(brush.height), SELECTED);
        overlay.curve(64, SELECTED, |fraction| on_ground(round(brush.radius * 0.95, fraction)).with_y(brush.height));
    } else {
        overlay.line(middle, middle + terrain.normal_at(centre.x, centre.z) * brush.radius * 0.2, FAINT);
    }
}

/// The deck of a ramp that is being dragged out: green if it is no steeper than `steepest` degrees.
pub(super) fn ramp(overlay: &mut Overlay, brush: &Brush, [from, to]: [Vec3; 2], steepest: f32) {
    let run = (to - from).with_y(0.0);
    let colour = if (to.y - from.y).abs().atan2(run.length()).to_degrees() <= steepest { WALKABLE } else { ERASER };
    let aside = run.cross(Vec3::Y).normalize_or_zero() * brush.radius * (1.0 - brush.falloff * 0.5);
    for side in [-aside, aside] {
        overlay.line(from + side, to + side, colour);
    }
    let rungs = (run.length() / brush.radius).ceil().clamp(1.0, 64.0);
    for middle in (0..=rungs as usize).map(|rung| from.lerp(to, rung as f32 / rungs)) {
        overlay.line(middle - aside, middle + aside, colour);
    }
}
