//! Where a character jumps to, when it can't walk on.

use glam::Vec3;

use super::forced_movement::predict_landing;
use crate::{
    collision::Scene,
    maths::{flat, throw_velocity},
    mover::{Body, BodySize},
    nav::WADING_DEPTH,
    world::World,
};

/// Metres of the longest jump.
const JUMP_RANGE: f32 = 7.0;

/// The shortest jump towards `next` that lands at most `height` higher: the body as it leaves, and as it lands.
pub(crate) fn plan_jump(
    world: &World,
    scene: &Scene,
    size: BodySize,
    body: Body,
    next: Vec3,
    height: f32,
) -> Option<(Body, Body)> {
    let (way, distance) = flat(next - body.feet).normalize_and_length();
    let above = Vec3::Y * (height + 0.5);
    [2.5, 4.0, 5.5, JUMP_RANGE].map(|length| distance.min(length)).into_iter().find_map(|length| {
        let over = body.feet + way * length + above;
        let hit = scene.raycast(over, Vec3::NEG_Y, above.y + 3.0)?;
        let landing = over - Vec3::Y * hit.distance;
        let is_useful = (landing.y - next.y).abs() < (body.feet.y - next.y).abs() + 0.6;
        let is_dry = world.water_depth(landing) < size.height * WADING_DEPTH;
        if !(is_useful && is_dry && hit.normal.y >= size.min_floor_y && landing.y - body.feet.y <= height) {
            return None;
        }
        let velocity = throw_velocity(body.feet, landing, 0.5 + length * 0.1, size.gravity);
        let jump = Body { velocity, footing: None, ..body };
        let (landed, _) = predict_landing(world, scene, size, jump)?;
        (landed.feet.distance(landing) < 0.7).then_some((jump, landed))
    })
}
