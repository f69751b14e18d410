//! Adding a waypoint, and linking it to those that can be walked to.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    waypoint::{Waypoint, WaypointLink},
};
use ridgeline_sim::walk_tester::WalkTester;

use crate::document::{Document, Gesture};

/// Waypoints more than this far apart in height are on different floors.
const STOREY_HEIGHT: f32 = 2.0;
/// The furthest that an automatic link makes an enemy drop, in metres.
const MAX_AUTO_LINK_DROP: f32 = 2.5;
/// The least drop that makes a link one-way.
const MIN_ONE_WAY_DROP: f32 = 0.4;

/// Nearest first.
pub(crate) fn waypoints_near(document: &Document, point: Vec3, radius: f32) -> Vec<(Id, Vec3)> {
    let waypoint = |id: Id| Some((id, document.level().waypoints.get(&id)?.position));
    let mut found: Vec<(Id, Vec3)> = document.near(point.xz(), radius).filter_map(waypoint).collect();
    found.retain(|(_, position)| (position.y - point.y).abs() < STOREY_HEIGHT.max(position.xz().distance(point.xz())));
    found.sort_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
    found
}

pub(crate) fn link_between(document: &Document, a: Id, b: Id) -> Option<Id> {
    document.links_of(a).find(|link| a != b && document.links_of(b).any(|other| other == *link))
}

/// Replaces any link between the same two.
pub(crate) fn set_link(document: &mut Document, gesture: Gesture, link: WaypointLink) {
    let known = link_between(document, link.from, link.to);
    let mut edit = document.edit(gesture);
    let id = known.unwrap_or_else(|| edit.new_id());
    edit.set_link(id, Some(link));
}

/// Links two waypoints, unless they are already, in whichever directions `walks` allows.
pub(super) fn link_if(
    document: &mut Document,
    gesture: Gesture,
    [a, b]: [Id; 2],
    mut walks: impl FnMut(Vec3, Vec3) -> bool,
) {
    let Some((start, end)) = document.position(a).zip(document.position(b)) else { return };
    if a == b || link_between(document, a, b).is_some() {
        return;
    }
    // On flat ground, a walk that works only one way got through by luck.
    let link = match (walks(start, end), walks(end, start)) {
        (true, true) => WaypointLink { from: a, to: b, one_way: false, jump: false },
        (true, false) if start.y > end.y + MIN_ONE_WAY_DROP => {
            WaypointLink { from: a, to: b, one_way: true, jump: false }
        }
        (false, true) if end.y > start.y + MIN_ONE_WAY_DROP => {
            WaypointLink { from: b, to: a, one_way: true, jump: false }
        }
        _ => return,
    };
    set_link(document, gesture, link);
}

/// Adds a waypoint, with links to all within `reach` that a straight walk gets to.
pub(crate) fn add_linked(
    document: &mut Document,
    gesture: Gesture,
    tester: &mut WalkTester,
    waypoint: Waypoint,
    reach: f32,
) -> Id {
    let neighbours = waypoints_near(document, waypoint.position, reach);
    let id = document.edit(gesture).add_waypoint(waypoint);
    for (other, _) in neighbours {
        let walks = |from: Vec3, to: Vec3| {
            tester.walks_straight(from, to) && (from.y - to.y < MAX_AUTO_LINK_DROP || tester.walks_straight(to, from))
        };
        link_if(document, gesture, [other, id], walks);
    }
    id
}
