//! Checks that a level has one start and some way to end.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::object::{Object, ObjectKind},
};
use ridgeline_sim::{
    walk_tester::WalkTester,
    walkable::{NavAgent, NavGrid, Posture},
};

use super::{Check, Fix, Problem, context::CheckContext};
use crate::game::level_graph::exits_in;

const EXIT_SIZE: Vec3 = Vec3::new(4.0, 3.0, 4.0);

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    let middle = || {
        let [min, max] = context.world.extent();
        Vec3::ZERO.with_xz(min.midpoint(max))
    };
    let start = context.start();
    if let Some((first, _)) = start {
        for (id, object) in context.dynamic().filter(|(id, object)| object.kind == ObjectKind::Start && *id != first) {
            let message = format!("{} is not used: play begins at {}", context.name(id), context.name(first));
            let problem = Problem::new(Check::ExtraStart, message).about([id]).at(object.position);
            found.push(problem.fix(Fix::deleting("Delete it", [id])).fix(Fix::deleting("Start here instead", [first])));
        }
    } else {
        let place = open_ground_near(context, middle());
        let fix = Fix::adding("Add a start", Object::new(ObjectKind::Start, place));
        found.push(Problem::new(Check::NoStart, "this level has no player start").at(place).fix(fix));
    }
    let has_exit = context.dynamic().any(|(_, object)| object.kind == ObjectKind::Exit);
    if !has_exit && exits_in(&context.level, &context.world).is_empty() {
        let from = start.map_or_else(middle, |(_, start)| start.position);
        let place = open_ground_near(context, from + (middle() - from).with_y(0.0).normalize_or(Vec3::NEG_Z) * 12.0);
        let fix = Fix::adding("Add an exit", Object { scale: EXIT_SIZE, ..Object::new(ObjectKind::Exit, place) });
        let message = "this level has no exit, and no trigger that finishes it";
        found.push(Problem::new(Check::NoExit, message).at(place).fix(fix));
    }
}

/// A dry, level place clear of props, if there is one near.
pub(super) fn open_ground_near(context: &CheckContext, wanted: Vec3) -> Vec3 {
    if context.level.terrain.is_absent {
        return floor_near(context, wanted).unwrap_or(wanted);
    }
    let mut tester = WalkTester::player(&context.world);
    let spiral = (0..400u16).map(f32::from).map(|step| Vec2::from_angle(step * 2.4) * step * 0.3);
    let stances = spiral.map(|offset| tester.stand(context.on_ground(wanted + Vec3::new(offset.x, 0.0, offset.y))));
    let mut open = stances.filter(|placed| placed.is_supported && placed.inside.is_none()).map(|placed| placed.feet);
    open.find(|feet| context.world.water_depth(*feet) <= 0.0).unwrap_or(context.on_ground(wanted))
}

/// The nearest dry floor. One under a ceiling comes first, since the others may be roofs.
fn floor_near(context: &CheckContext, wanted: Vec3) -> Option<Vec3> {
    let (grid, reach) = (NavGrid::new(Arc::new(context.world.clone()), NavAgent::PLAYER), Vec3::new(16.0, 1e5, 16.0));
    let nodes = grid.nodes_in(Aabb { min: wanted - reach, max: wanted + reach }).into_iter().map(|id| grid.node(id));
    let floors = nodes.filter(|node| node.posture == Posture::Standing && node.floor.is_none()).map(|node| node.feet);
    let is_outside = |feet: Vec3| context.world.raycast(feet + Vec3::Y, Vec3::Y, 1e5).is_none();
    floors.min_by_key(|&feet| (is_outside(feet), feet.distance(wanted).to_bits()))
}
