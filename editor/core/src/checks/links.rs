//! Checks each waypoint link by walking it with the enemies' mover.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    waypoint::{Link, Waypoint},
};
use ridgeline_sim::scout::{Hindrance, Obstacle, Scout};

use super::{
    areas::Area,
    problem::{Check, Fix, Problem},
    subject::Subject,
};
use crate::waypoints::{floor_near, waypoint_at};

/// Metres to each side that a body may be turned aside.
const SWERVE: f32 = 3.0;
/// Metres to the side of an obstacle within which a way round it is looked for.
const WIDEST_DETOUR: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BrokenLink {
    /// A word or two.
    pub reason: &'static str,
    /// Where the walk failed.
    pub place: Vec3,
}

fn in_brief(hindrance: Hindrance) -> &'static str {
    match hindrance {
        Hindrance::TooSteep(_) => "too steep",
        Hindrance::TooNarrow => "too narrow",
        Hindrance::TooLow => "too low",
        Hindrance::DeepWater => "deep water",
        Hindrance::Gap => "no floor",
        Hindrance::OtherFloor => "another floor",
        _ => "blocked",
    }
}

/// Text to follow "the way is".
pub(super) fn in_full(subject: &Subject, obstacle: &Obstacle) -> String {
    let object = |joint: &str| obstacle.object.map(|id| format!(" {joint} {}", subject.name(id))).unwrap_or_default();
    match obstacle.hindrance {
        Hindrance::TooSteep(degrees) => {
            let limit = subject.world.definitions().player.steepest_slope;
            format!("too steep{}: {degrees:.0}°, and the limit is {limit:.0}°", object("on"))
        }
        Hindrance::TooNarrow => format!("too narrow{}", object("beside")),
        Hindrance::TooLow => format!("too low{}", object("under")),
        Hindrance::DeepWater => "through water too deep to wade".into(),
        Hindrance::Gap => "over a gap with no floor".into(),
        Hindrance::OtherFloor => "on another floor than its end".into(),
        _ => format!("blocked{}", object("by")),
    }
}

pub(super) fn check(
    subject: &Subject,
    id: Id,
    link: &Link,
    found: &mut Vec<Problem>,
    broken: &mut Option<BrokenLink>,
) -> Option<Area> {
    let delete = || Fix::deleting("Delete the link", [id]);
    let ends = [link.from, link.to].map(|end| subject.level.waypoints.get(&end).map(|waypoint| waypoint.position));
    let [Some(from), Some(to)] = ends else {
        let missing = if ends[0].is_none() { link.from } else { link.to };
        let message = format!("link #{} leads to waypoint #{}, which is not in the level", id.0, missing.0);
        found.push(Problem::new(Check::DanglingLink, message).about([id]).at(ends[0].or(ends[1])).fix(delete()));
        return None;
    };
    let mut scout = Scout::usual(&subject.world);
    let mut area = Area::around(from, SWERVE + scout.radius());
    area.include(Area::around(to, SWERVE + scout.radius()));
    let (there, back) = (scout.walk(from, to), (!link.one_way).then(|| scout.walk(to, from)));
    let (obstacle, [start, end], other_way_works) = match (there, back) {
        (Err(obstacle), back) => (obstacle, [link.from, link.to], back.unwrap_or_else(|| scout.walk(to, from)).is_ok()),
        (Ok(()), Some(Err(obstacle))) => (obstacle, [link.to, link.from], true),
        (Ok(()), _) => return Some(area),
    };
    let one_way = other_way_works.then(|| {
        let label = if link.one_way { "Turn the link round" } else { "Make it one-way" };
        Fix::new(label, move |edit| {
            let link = edit.level().links.get(&id).map(|_| Link { from: end, to: start, one_way: true });
            edit.set_link(id, link);
        })
    });
    area.include(Area::around(obstacle.place, WIDEST_DETOUR + SWERVE));
    let round = (!other_way_works).then(|| way_round(subject, &mut scout, [from, to], obstacle.place)).flatten();
    let round = round.map(|corner| leading_by(id, waypoint_at(&subject.level.terrain, corner)));
    let message = format!("the link from waypoint #{} to #{} is {}", start.0, end.0, in_full(subject, &obstacle));
    let problem =
        Problem::new(Check::BrokenLink, message).about([id, start, end]).involving(obstacle.object).at(obstacle.place);
    found.push(problem.fix(one_way).fix(round).fix(delete()));
    *broken = Some(BrokenLink { reason: in_brief(obstacle.hindrance), place: obstacle.place });
    Some(area)
}

/// The nearest place beside an obstacle that is a straight walk from both ends.
fn way_round(subject: &Subject, scout: &mut Scout, ends: [Vec3; 2], stopped: Vec3) -> Option<Vec3> {
    let ahead = (ends[1] - ends[0]).with_y(0.0).try_normalize()?;
    let sides = (1..=WIDEST_DETOUR as u8)
        .flat_map(|metres| [1.0, -1.0].map(|side| ahead.cross(Vec3::Y) * side * f32::from(metres)));
    sides.flat_map(|aside| [stopped + ahead + aside, ends[0].midpoint(ends[1]) + aside]).find_map(|place| {
        let corner = floor_near(&subject.world, scout, place)?;
        ends.iter().all(|&end| scout.walks_straight(end, corner) && scout.walks_straight(corner, end)).then_some(corner)
    })
}

fn leading_by(id: Id, waypoint: Waypoint) -> Fix {
    Fix::new("Lead it round", move |edit| {
        let Some(link) = edit.level().links.get(&id).cloned() else { return };
        let (corner, onward) = (edit.new_id(), edit.new_id());
        edit.set_waypoint(corner, Some(waypoint.clone()));
        edit.set_link(id, Some(Link { to: corner, ..link }));
        edit.set_link(onward, Some(Link { from: corner, ..link }));
    })
}
