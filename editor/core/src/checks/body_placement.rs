//! Checks that the player, each enemy and each waypoint has room where it was put.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{Object, ObjectKind},
    waypoint::Waypoint,
};
use ridgeline_sim::{
    World,
    walk_tester::{StandResult, WalkTester},
};

use super::{Check, Fix, Problem, area_index::Area, context::CheckContext};

/// Metres above its floor from which a body is seen to fall.
const NOTICEABLE_FALL: f32 = 1.0;
/// Metres around a body within which it looks for room.
const SEARCH_RADIUS: f32 = 6.0;

/// All the definitions' values that a walk depends on.
pub(super) fn walk_parameters(world: &World) -> [f32; 6] {
    let (usual, player) = (WalkTester::typical_enemy(world), &world.definitions().player);
    let jump_height = crate::waypoints::jump_height(world).unwrap_or(-1.0);
    [usual.radius(), usual.height(), player.step_height, player.steepest_slope, player.gravity, jump_height]
}

/// None for an object that has no body.
pub(super) fn check(context: &CheckContext, id: Id, object: &Object, found: &mut Vec<Problem>) -> Option<Area> {
    use ObjectKind::*;
    let (mut tester, locomotion) = match &object.kind {
        ObjectKind::Start => (WalkTester::player(&context.world), Locomotion::Walk),
        ObjectKind::Enemy(enemy) => {
            (WalkTester::character(&context.world, id)?, context.definitions().enemies.get(&enemy.kind)?.locomotion)
        }
        Emitter(_) | Decal(_) | Sound(_) => return None,
        Prop(_) | Billboard(_) | Pickup(_) | Light(_) | Interior(_) | Zone | Ladder | Exit => return None,
    };
    let feet = object.position;
    // A dormant character may wait behind a door, or where a wall was.
    let mut stand = |feet| if object.dormant { tester.stand_ignoring_doors(feet) } else { tester.stand(feet) };
    let placed = stand(feet);
    let problem = if let Some(solid) = placed.inside {
        let room = free_place_near(feet, stand).unwrap_or(placed.feet);
        let message = format!("{} is inside {}", context.name(id), context.name(solid));
        let fix = Fix::moving("Move it clear", id, room);
        Some(Problem::new(Check::InsideSolid, message).about([id]).involving([solid]).fix(fix))
    } else if locomotion == Locomotion::Swim {
        let is_dry = context.world.water_depth(placed.feet) < 0.0;
        let message = format!("{} swims, and can't move out of the water", context.name(id));
        is_dry.then(|| Problem::new(Check::NoRoute, message).about([id]))
    } else {
        // One that a trigger spawns in the air is meant to drop in.
        let may_hover = locomotion == Locomotion::Fly || object.fixed || object.dormant;
        misplaced(context, id, feet, placed, may_hover)
    };
    found.extend(problem.map(|problem| problem.at(feet)));
    Some(Area::around(feet, tester.radius() + SEARCH_RADIUS))
}

pub(super) fn check_waypoint(context: &CheckContext, id: Id, waypoint: &Waypoint, found: &mut Vec<Problem>) -> Area {
    let (mut tester, feet) = (WalkTester::typical_enemy(&context.world), waypoint.position);
    let placed = tester.stand_ignoring_doors(feet);
    let problem = match placed.inside {
        Some(solid) => {
            let room = free_place_near(feet, |feet| tester.stand_ignoring_doors(feet));
            let room = room.map(|to| Fix::moving("Move it clear", id, to));
            let message = format!("{} is inside {}", context.name(id), context.name(solid));
            let problem = Problem::new(Check::Buried, message).about([id]).involving([solid]);
            Some(problem.fix(room).fix(Fix::deleting("Delete it", [id])))
        }
        None => misplaced(context, id, feet, placed, waypoint.fixed),
    };
    let metres = if problem.is_some() { SEARCH_RADIUS } else { 0.5 };
    found.extend(problem.map(|problem| problem.at(feet)));
    Area::around(feet, tester.radius() + metres)
}

fn misplaced(context: &CheckContext, id: Id, feet: Vec3, placed: StandResult, may_hover: bool) -> Option<Problem> {
    let name = || context.name(id);
    let problem = if !context.is_on_map(feet) {
        let fix = Fix::moving("Move it onto the map", id, context.on_ground(placed.feet));
        Problem::new(Check::OffTheMap, format!("{} is beyond the edge of the map", name())).fix(fix)
    } else if placed.feet.y > feet.y + NOTICEABLE_FALL {
        let message = format!("{} is {:.1} m under the ground", name(), placed.feet.y - feet.y);
        Problem::new(Check::Buried, message).fix(Fix::moving("Raise it to the ground", id, placed.feet))
    } else {
        let is_afloat = context.world.water_depth(feet) > 0.0;
        if placed.is_supported || may_hover || is_afloat {
            return None;
        }
        let below = context.world.raycast(placed.feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e5);
        let fall = below.map(|hit| hit.distance - 0.1);
        if fall.is_some_and(|fall| fall < NOTICEABLE_FALL) {
            return None;
        }
        let message = match fall {
            Some(fall) => format!("{} is {fall:.1} m above the floor", name()),
            None => format!("{} has no floor below it", name()),
        };
        let fix = fall.map(|fall| Fix::moving("Drop it to the surface", id, placed.feet - Vec3::Y * fall));
        Problem::new(Check::Floating, message).fix(fix)
    };
    Some(problem.about([id]))
}

/// The nearest place on the same floor where the body fits.
fn free_place_near(feet: Vec3, mut stand: impl FnMut(Vec3) -> StandResult) -> Option<Vec3> {
    let rings = (1..=(SEARCH_RADIUS * 2.0) as u8).map(|ring| f32::from(ring) * 0.5);
    let direction = |step: u8| Vec2::from_angle((f32::from(step) * 30.0).to_radians());
    rings.flat_map(|metres| (0..12).map(move |step| direction(step) * metres)).find_map(|offset| {
        let placed = stand(feet + Vec3::new(offset.x, 0.0, offset.y));
        let is_room = placed.inside.is_none() && placed.is_supported && placed.feet.y < feet.y + 1.5;
        is_room.then_some(placed.feet)
    })
}
