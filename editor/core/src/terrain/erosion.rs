//! Hydraulic erosion, which cuts gullies and fills hollows, and thermal erosion, which flattens steep faces.

use fastrand::Rng;
use glam::Vec2;

use super::height_field::HeightField;

/// Cells that a drop runs before it has dried up.
const DROP_LIFETIME: usize = 48;
/// The fraction of its heading that a drop keeps from one cell to the next.
const INERTIA: f32 = 0.25;
/// The soil that a drop can carry, for each metre that it falls in a cell.
const CAPACITY: f32 = 1.6;
/// The fractions of its spare capacity that a drop erodes, and of its excess that it deposits, in a cell.
const EROSION_RATE: f32 = 0.12;
const DEPOSITION_RATE: f32 = 0.12;
const WATER_RETAINED: f32 = 0.975;

/// Lets `drops` of rain fall anywhere on the field and run off it.
pub(crate) fn hydraulic(field: &mut HeightField, drops: usize, random: &mut Rng) {
    let extent = field.extent();
    let is_inside = |point: Vec2| point.cmpge(Vec2::ZERO).all() && point.cmplt(extent).all();
    for _ in 0..drops {
        let mut point = Vec2::new(random.f32(), random.f32()) * extent;
        if !is_inside(point) {
            continue;
        }
        let (mut heading, mut speed, mut water, mut soil) = (Vec2::ZERO, 1.0_f32, 1.0, 0.0_f32);
        let (mut height, mut rise) = height_and_gradient(field, point);
        for _ in 0..DROP_LIFETIME {
            heading = (heading * INERTIA - rise.normalize_or_zero() * (1.0 - INERTIA)).normalize_or_zero();
            let next = point + heading;
            if heading == Vec2::ZERO || !is_inside(next) {
                break;
            }
            let below = height_and_gradient(field, next);
            let fall = height - below.0;
            let spare = fall.max(0.0) * speed * water * CAPACITY - soil;
            let dug = match (fall < 0.0, spare < 0.0) {
                (true, _) => -soil.min(-fall),
                (false, true) => spare * DEPOSITION_RATE,
                (false, false) => (spare * EROSION_RATE).min(fall),
            };
            deposit(field, point, -dug);
            speed = (speed * speed * 0.8 + fall / field.cell).max(0.0).sqrt();
            (point, soil, water, (height, rise)) = (next, soil + dug, water * WATER_RETAINED, below);
        }
    }
}

/// The height at a point within the field, and its gradient over one cell in x and z.
#[inline]
fn height_and_gradient(field: &HeightField, point: Vec2) -> (f32, Vec2) {
    let (x, z) = (point.x as usize, point.y as usize);
    let (at, u, v) = (z * field.width + x, point.x - x as f32, point.y - z as f32);
    let [first, east, south, last] = [0, 1, field.width, field.width + 1].map(|step| field.heights[at + step]);
    let (near, far) = (first + (east - first) * u, south + (last - south) * u);
    (near + (far - near) * v, Vec2::new((east - first) * (1.0 - v) + (last - south) * v, far - near))
}

/// Adds `metres` of soil over the nine samples around a point. Fewer would leave pits and spikes.
#[inline]
fn deposit(field: &mut HeightField, point: Vec2, metres: f32) {
    let weights = |along: f32, samples: usize| {
        let nearest = (along + 0.5) as usize;
        let off = along - nearest as f32;
        let (before, after) = (0.5 * (0.5 - off) * (0.5 - off), 0.5 * (0.5 + off) * (0.5 + off));
        [(nearest.saturating_sub(1), before), (nearest, 1.0 - before - after), ((nearest + 1).min(samples - 1), after)]
    };
    let columns = weights(point.x, field.width);
    for (z, row_weight) in weights(point.y, field.depth) {
        for (x, weight) in columns {
            field.heights[z * field.width + x] += metres * weight * row_weight;
        }
    }
}

/// Moves `fraction` of whatever lies steeper than `steepest`, a rise over a run, to the neighbour below it.
pub(crate) fn thermal(field: &mut HeightField, steepest: f32, fraction: f32) {
    let (most, before) = (steepest * field.cell, field.heights.clone());
    for at in 0..before.len() {
        let east = (at % field.width + 1 < field.width).then_some(at + 1);
        let south = Some(at + field.width).filter(|&south| south < before.len());
        for other in [east, south].into_iter().flatten() {
            let step = before[at] - before[other];
            let moved = (step - step.clamp(-most, most)) * fraction.min(1.0) * 0.2;
            field.heights[at] -= moved;
            field.heights[other] += moved;
        }
    }
}
