//! Checks each waypoint link by walking or jumping it with the enemies' mover.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    waypoint::{Waypoint, WaypointLink},
};
use ridgeline_sim::walk_tester::{Obstacle, ObstacleKind, WalkTester};

use super::{Check, Fix, Problem, area_index::Area, context::CheckContext};
use crate::waypoints::{can_cross, can_jump, floor_near, jump_height, waypoint_at};

/// Metres to each side that a body may be turned aside.
const MAX_SWERVE: f32 = 3.0;
/// Metres to the side of an obstacle within which a way round it is looked for.
const MAX_DETOUR: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BrokenLink {
    /// A word or two.
    pub reason: &'static str,
    /// Where the walk failed.
    pub place: Vec3,
}

fn short_reason(kind: ObstacleKind) -> &'static str {
    match kind {
        ObstacleKind::TooSteep(_) => "too steep",
        ObstacleKind::TooNarrow => "too narrow",
        ObstacleKind::TooLow => "too low",
        ObstacleKind::DeepWater => "deep water",
        ObstacleKind::Gap => "no floor",
        ObstacleKind::OtherFloor => "another floor",
        _ => "blocked",
    }
}

/// Text to follow "the way is".
pub(super) fn describe_obstacle(context: &CheckContext, obstacle: &Obstacle) -> String {
    let object = |joint: &str| obstacle.object.map(|id| format!(" {joint} {}", context.name(id))).unwrap_or_default();
    match obstacle.kind {
        ObstacleKind::TooSteep(degrees) => {
            let limit = context.world.definitions().player.steepest_slope;
            format!("too steep{}: {degrees:.0}°, and the limit is {limit:.0}°", object("on"))
        }
        ObstacleKind::TooNarrow => format!("too narrow{}", object("beside")),
        ObstacleKind::TooLow => format!("too low{}", object("under")),
        ObstacleKind::DeepWater => "through water too deep to wade".into(),
        ObstacleKind::Gap => "over a gap with no floor".into(),
        ObstacleKind::OtherFloor => "on another floor than its end".into(),
        _ => format!("blocked{}", object("by")),
    }
}

pub(super) fn check(
    context: &CheckContext,
    id: Id,
    link: &WaypointLink,
    found: &mut Vec<Problem>,
    broken: &mut Option<BrokenLink>,
) -> Option<Area> {
    let delete = || Fix::deleting("Delete the link", [id]);
    let ends = [link.from, link.to].map(|end| context.level.waypoints.get(&end).map(|waypoint| waypoint.position));
    let [Some(from), Some(to)] = ends else {
        let missing = if ends[0].is_none() { link.from } else { link.to };
        let message = format!("link #{} leads to waypoint #{}, which is not in the level", id.0, missing.0);
        found.push(Problem::new(Check::DanglingLink, message).about([id]).at(ends[0].or(ends[1])).fix(delete()));
        return None;
    };
    let mut tester = WalkTester::typical_enemy(&context.world);
    let mut area = Area::around(from, MAX_SWERVE + tester.radius());
    area.include(Area::around(to, MAX_SWERVE + tester.radius()));
    let mut go = |from, to| {
        let walk = tester.walk(from, to);
        if walk.is_err() && link.jump && can_cross(&context.world, from, to) { Ok(()) } else { walk }
    };
    let (there, back) = (go(from, to), (!link.one_way).then(|| go(to, from)));
    let (obstacle, [start, end], other_way_works) = match (there, back) {
        (Err(obstacle), None) => (obstacle, [link.from, link.to], go(to, from).is_ok()),
        (Err(obstacle), Some(back)) => (obstacle, [link.from, link.to], back.is_ok()),
        (Ok(()), Some(Err(obstacle))) => (obstacle, [link.to, link.from], true),
        (Ok(()), _) => return Some(area),
    };
    let one_way = other_way_works.then(|| {
        let label = if link.one_way { "Turn the link round" } else { "Make it one-way" };
        Fix::new(label, move |edit| {
            let link =
                edit.level().links.get(&id).map(|link| WaypointLink { from: end, to: start, one_way: true, ..*link });
            edit.set_link(id, link);
        })
    });
    area.include(Area::around(obstacle.place, MAX_DETOUR + MAX_SWERVE));
    let round = (!other_way_works).then(|| find_detour(context, &mut tester, [from, to], obstacle.place)).flatten();
    let round = round.map(|corner| detour_fix(id, waypoint_at(&context.level.terrain, corner)));
    let mut ways = [(from, to), (to, from)].into_iter().take(if link.one_way { 1 } else { 2 });
    let is_jumpable = |(from, to)| can_jump(&context.world, from, to) || tester.walk(from, to).is_ok();
    let jump = (!link.jump && ways.all(is_jumpable)).then(|| {
        Fix::new("Make it a jump", move |edit| {
            edit.set_link(id, edit.level().links.get(&id).map(|link| WaypointLink { jump: true, ..*link }));
        })
    });
    let cause = describe_obstacle(context, &obstacle)
        + match jump_height(&context.world) {
            _ if !link.jump => "",
            Some(height) if height > 0.0 => ", and no kind of enemy can jump that",
            _ => ", and no kind of enemy has a jump height",
        };
    let message = format!("the link from waypoint #{} to #{} is {cause}", start.0, end.0);
    let problem = Problem::new(Check::BrokenLink, message).about([id, start, end]).involving(obstacle.object);
    found.push(problem.at(obstacle.place).fix(jump).fix(one_way).fix(round).fix(delete()));
    *broken = Some(BrokenLink { reason: short_reason(obstacle.kind), place: obstacle.place });
    Some(area)
}

/// The nearest place beside an obstacle that is a straight walk from both ends.
fn find_detour(context: &CheckContext, tester: &mut WalkTester, ends: [Vec3; 2], stopped: Vec3) -> Option<Vec3> {
    let ahead = (ends[1] - ends[0]).with_y(0.0).try_normalize()?;
    let sides = (1..=MAX_DETOUR as u8)
        .flat_map(|metres| [1.0, -1.0].map(|side| ahead.cross(Vec3::Y) * side * f32::from(metres)));
    sides.flat_map(|aside| [stopped + ahead + aside, ends[0].midpoint(ends[1]) + aside]).find_map(|place| {
        let corner = floor_near(&context.world, tester, place)?;
        let both_ways = |&end: &Vec3| tester.walks_straight(end, corner) && tester.walks_straight(corner, end);
        ends.iter().all(both_ways).then_some(corner)
    })
}

fn detour_fix(id: Id, waypoint: Waypoint) -> Fix {
    Fix::new("Lead it round", move |edit| {
        let Some(link) = edit.level().links.get(&id).cloned() else { return };
        let (corner, onward) = (edit.add_waypoint(waypoint.clone()), edit.new_id());
        edit.set_link(id, Some(WaypointLink { to: corner, ..link }));
        edit.set_link(onward, Some(WaypointLink { from: corner, ..link }));
    })
}
