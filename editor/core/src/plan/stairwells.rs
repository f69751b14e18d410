//! The holes that stairs need in the floors and ceilings that they pass through.

use glam::{Vec2, vec2};
use ridgeline_formats::{brush::shape::ShapeKind, project::object::Object};

use super::{PlacedRoom, outline, placed::map_transform};

/// Metres that are kept clear above each step. A body stands on the highest step that it touches, which is two or three on.
const HEADROOM: f32 = 3.0;
/// Stairs that end this many metres below a floor still reach it.
const LAST_STEP: f32 = 0.35;
/// The degrees of a spiral's circle that stay floor, to step off onto.
const LANDING: f32 = 65.0;

pub(super) type Holes = Vec<Vec<Vec2>>;

/// The holes for `stairs` in a room's floor and in its ceiling, in the room's space.
pub(super) fn holes(stairs: &Object, room: &PlacedRoom) -> [Holes; 2] {
    // A floor lies on the ceiling of the room below, and the hole goes through both.
    let slab = room.thickness * 2.0;
    [[room.floor - slab, room.floor], [room.ceiling, room.ceiling + slab]].map(|slab| {
        let mut holes = well(stairs, slab).unwrap_or_default();
        let middle = |hole: &[Vec2]| hole.iter().sum::<Vec2>() / hole.len() as f32;
        holes.retain(|hole| hole.iter().any(|corner| room.contains(corner.lerp(middle(hole), 0.05))));
        holes.iter().map(|hole| hole.iter().map(|&corner| room.to_local(corner)).collect()).collect()
    })
}

/// Convex outlines in the level, for a slab between two heights.
fn well(stairs: &Object, [underside, top]: [f32; 2]) -> Option<Holes> {
    let (to_level, base, height) = (map_transform(stairs)?, stairs.position.y, stairs.scale.y);
    if base > underside - 0.5 || base + height < top - LAST_STEP {
        return None;
    }
    // How far up the stairs the hole begins and ends.
    let [from, to] = [underside - HEADROOM, top].map(|y| ((y - base) / height).clamp(0.0, 1.0));
    let holes = match stairs.as_shape()?.form {
        ShapeKind::Stairs { .. } | ShapeKind::Ramp => {
            vec![[(-0.5, from), (0.5, from), (0.5, to), (-0.5, to)].map(|(x, up)| vec2(x, 0.5 - up)).to_vec()]
        }
        ShapeKind::Spiral { rise, turn } => spiral(height / rise, turn, [from, to]),
        ShapeKind::Block | ShapeKind::Cylinder { .. } | ShapeKind::Arch { .. } => return None,
    };
    let placed =
        |hole: Vec<Vec2>| hole.into_iter().map(|it| to_level.transform_point2(it).map(outline::tidy)).collect();
    Some(holes.into_iter().map(placed).collect())
}

/// Fans of whole steps, so that the floor meets the steps' own edges.
fn spiral(steps: f32, turn: f32, [from, to]: [f32; 2]) -> Holes {
    let count = (steps - 0.001).ceil().clamp(1.0, 200.0);
    let each = (turn.abs() / count).clamp(1.0, 90.0);
    let last = (to * count - 0.01).ceil();
    let first = (from * count + 0.01).floor().max(last - ((360.0 - LANDING) / each).floor());
    let rim = |step: usize| Vec2::from_angle((step as f32 * each).to_radians()) * vec2(turn.signum(), -1.0) * 0.5;
    let (in_a_fan, last) = ((170.0 / each) as usize, last as usize);
    let fan = |start: usize| [Vec2::ZERO].into_iter().chain((start..=last.min(start + in_a_fan)).map(rim)).collect();
    (first as usize..last).step_by(in_a_fan).map(fan).collect()
}

pub(super) fn is_same(a: &[Vec2], b: &[Vec2]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| outline::is_same(a, b))
}
