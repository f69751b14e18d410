//! Finds waypoints that are cut off from the rest. Separate patrols are fine; an island is a group that looks like a
//! mistake.

use std::collections::BTreeSet;

use ridgeline_formats::project::{Id, object::ObjectKind, waypoint::WaypointLink};
use ridgeline_sim::walk_tester::WalkTester;

use super::{
    Check, Fix, Problem,
    area_index::{Area, AreaIndex},
    context::CheckContext,
};
use crate::waypoints::union_find::UnionFind;

/// Across a gap of up to this many metres, a missing link counts as an oversight.
const MAX_GAP: f32 = 6.0;

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    let level = &context.level;
    let ids: Vec<Id> = level.waypoints.keys().copied().collect();
    let (mut partition, index) = (UnionFind::new(ids.len()), |id: &Id| ids.binary_search(id).ok());
    for (from, to) in level.links.values().filter_map(|link| index(&link.from).zip(index(&link.to))) {
        partition.union(from, to);
    }
    let mut groups = partition.components(&ids);
    if groups.len() < 2 {
        return;
    }
    let mut tester = WalkTester::typical_enemy(&context.world);
    let enemies = context.dynamic().filter(|(_, it)| matches!(it.kind, ObjectKind::Enemy(_) | ObjectKind::Start));
    let stops: BTreeSet<Id> = level.routes.values().flat_map(|route| &route.stops).map(|stop| stop.waypoint).collect();
    let used: BTreeSet<Id> = enemies.filter_map(|(_, enemy)| tester.waypoint_near(enemy.position)).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));

    let mut larger = AreaIndex::default();
    for (rank, group) in groups.iter().enumerate() {
        // Enemies go to cover, and to the stops of a route, with or without links.
        let needs_no_link = |id: &Id| level.waypoints[id].cover || stops.contains(id);
        if rank > 0 && !group.iter().all(needs_no_link) {
            let bridge = best_link(context, &mut tester, group, &larger);
            if bridge.is_some() || !group.iter().any(|id| used.contains(id) || stops.contains(id)) {
                found.push(island_problem(context, group, bridge));
            }
        }
        group.iter().for_each(|&id| larger.set(id, Some(Area::around(level.waypoints[&id].position, 0.0))));
    }
}

/// The shortest link to a larger group that can be walked both ways.
fn best_link(context: &CheckContext, tester: &mut WalkTester, ids: &[Id], larger: &AreaIndex) -> Option<WaypointLink> {
    let at = |id: Id| context.level.waypoints[&id].position;
    let near = |&from: &Id| larger.overlapping(Area::around(at(from), MAX_GAP)).into_iter().map(move |to| (from, to));
    let mut pairs: Vec<_> = ids.iter().flat_map(near).map(|(a, b)| (at(a).distance(at(b)), a, b)).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pairs = pairs.into_iter().take_while(|pair| pair.0 <= MAX_GAP);
    // A door between them is reason enough to keep two patrols apart.
    let is_open = |from: Id, to: Id| {
        let (heading, length) = (at(to) - at(from)).normalize_and_length();
        context.world.raycast(at(from) + glam::Vec3::Y, heading, length).is_none()
    };
    let (_, from, to) = pairs.find(|&(_, from, to)| {
        is_open(from, to) && tester.walks_straight(at(from), at(to)) && tester.walks_straight(at(to), at(from))
    })?;
    Some(WaypointLink { from, to, one_way: false, jump: false })
}

fn island_problem(context: &CheckContext, group: &[Id], bridge: Option<WaypointLink>) -> Problem {
    let first = bridge.as_ref().map_or(group[0], |link| link.from);
    let (who, them) = match group.len() {
        1 => (format!("{} is", context.name(first)), "it"),
        count => (format!("{} and {} more are", context.name(first), count - 1), "them"),
    };
    let message = match &bridge {
        Some(link) => format!("{who} cut off from the rest, though waypoint #{} is a short walk away", link.to.0),
        None => format!("{who} cut off from the rest, and no enemy uses {them}"),
    };
    let join = bridge.map(|link| Fix::new("Link them", move |edit| edit.add_link(link.clone())));
    let problem = Problem::new(Check::Island, message).about(group.iter().copied()).at(context.position(first));
    problem.fix(join).fix(Fix::deleting(&format!("Delete {them}"), group.iter().copied()))
}
