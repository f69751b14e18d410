//! Stairs that reach from one storey to the next.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    brush::{
        FaceTexture,
        shape::{PropShape, ShapeKind},
    },
    project::object::Object,
};

use super::storeys;
use crate::plan::{Plan, outline::tidy, placed::raised};

const WIDTH: f32 = 2.0;
/// The least and the usual metres along a flight for each metre up.
const RUN: [f32; 2] = [1.0, 1.25];
/// The least, the usual and the most metres from a spiral's post to its edge.
const RADIUS: [f32; 3] = [1.5, 2.0, 20.0];

/// A flight from the first point towards the second, or a spiral round the first whose first step points at the second.
pub(super) fn new(
    plan: &Plan,
    is_spiral: bool,
    [from, to]: [Vec2; 2],
    [floor, ceiling]: [f32; 2],
    texture: &FaceTexture,
) -> Object {
    let (way, dragged) = (to - from).try_normalize().map_or((None, 0.0), |way| (Some(way), from.distance(to)));
    let room = plan.storey(floor).find(|room| room.contains(from));
    let floor = room.map_or(floor, |room| room.floor);
    let over =
        plan.rooms.iter().filter(|it| it.contains(from) && it.floor > floor + 1.0).map(|it| it.floor).reduce(f32::min);
    let top = over.or(room.map(|it| it.ceiling + it.thickness * 2.0));
    let height = tidy(top.unwrap_or_else(|| storeys::above(plan, floor, ceiling - floor)) - floor);
    // Darker than the floor, to be told from it.
    let colour = texture.colour.map(|channel| channel - channel / 5);
    let shape = |form| PropShape { colour, ..PropShape::new(form, texture.picture.clone()).tiled(2.0) };
    let (object, yaw) = if is_spiral {
        let across = tidy(way.map_or(RADIUS[1], |_| dragged.clamp(RADIUS[0], RADIUS[2])) * 2.0);
        // A turn to a storey, and never so many that one is too low to walk under.
        let form = ShapeKind::Spiral { rise: 0.25, turn: (height / 4.0).floor().max(1.0) * 360.0 };
        let way = way.unwrap_or(Vec2::X);
        (Object::shape(shape(form), raised(from, floor), Vec3::new(across, height, across)), (-way.y).atan2(way.x))
    } else {
        let length = tidy(way.map_or(height * RUN[1], |_| dragged.clamp(height * RUN[0], height * 20.0)));
        let way = way.unwrap_or(Vec2::NEG_Y);
        let middle = raised((from + way * length * 0.5).map(tidy), floor);
        (Object::shape(shape(ShapeKind::STAIRS), middle, Vec3::new(WIDTH, height, length)), (-way.x).atan2(-way.y))
    };
    Object { rotation: Vec3::ZERO.with_y(tidy(yaw.to_degrees())), ..object }
}
