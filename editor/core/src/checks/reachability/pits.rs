//! Places that the player can get into and not out of.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        object::{Object, ObjectKind},
        story::{Action, Target, Trigger, TriggerEvent},
    },
};
use ridgeline_sim::walkable::{NodeId, Reachable};

use super::exploration::Exploration;
use crate::{
    checks::{Check, Fix, Problem, references::event_object, story_analysis::finishes_level},
    waypoints::union_find::UnionFind,
};

/// Square metres below which a pit may be only a gap between the places that were tried. The overlay still shows it.
const MIN_AREA: f32 = 1.0;

/// The nodes from which the player can get back to the start, or to an end of the level or of the attempt.
pub(super) fn safe_nodes(exploration: &Exploration) -> Reachable {
    let Exploration { context, grid, story, .. } = exploration;
    let exits = context.dynamic().filter(|(id, object)| object.kind == ObjectKind::Exit && story.is_present(*id));
    let mut ends: BTreeSet<Id> = exits.map(|(id, _)| id).collect();
    let fired = || context.level.triggers.iter().filter(|(id, _)| story.fired.contains(id)).map(|(_, it)| it);
    let causes = |trigger: &Trigger| match &trigger.when {
        TriggerEvent::GroupCleared(group) => context.members(&Target::Group(group.clone())),
        when => event_object(when).into_iter().collect(),
    };
    for trigger in fired() {
        let kills = |action: &Action| match action {
            Action::Take(items) => items.health >= context.definitions().player.health,
            action => matches!(action, Action::Lose(_)),
        };
        if trigger.actions.iter().any(finishes_level) && causes(trigger).is_empty() {
            // A timer or a count ends the level, and whatever a trigger waits for may lead to that.
            ends.extend(fired().flat_map(causes));
        } else if trigger.actions.iter().any(|action| finishes_level(action) || kills(action)) {
            ends.extend(causes(trigger));
        }
    }
    let goals = Vec::from_iter(ends.into_iter().flat_map(|id| exploration.access_nodes(id)).chain([exploration.start]));
    grid.leading_to(&exploration.reach, &goals, &|id| exploration.states_of(id))
}

pub(super) fn check(exploration: &Exploration, safe: &Reachable, found: &mut Vec<Problem>) {
    let grid = exploration.grid;
    let mut nodes = Vec::from_iter(exploration.reach.nodes().iter().copied().filter(|&node| !safe.contains(node)));
    // Until the level can be finished, all that lies beyond a drop would count.
    if !exploration.story.is_finished {
        if nodes.iter().map(|&node| grid.node(node).side.powi(2)).sum::<f32>() >= MIN_AREA {
            found.push(Problem::not_checked("pits", "the player can't get to an exit"));
        }
        return;
    }
    nodes.sort();
    let mut partition = UnionFind::new(nodes.len());
    for (index, &node) in nodes.iter().enumerate() {
        for other in grid.links(node).iter().filter_map(|link| nodes.binary_search(&link.to).ok()) {
            partition.union(index, other);
        }
    }
    for pit in partition.components(&nodes) {
        let area: f32 = pit.iter().map(|&node| grid.node(node).side.powi(2)).sum();
        let cost = |node: &&NodeId| exploration.reach.cost(**node).map(f32::to_bits);
        let Some(&entrance) = pit.iter().min_by_key(cost).filter(|_| area >= MIN_AREA) else { continue };
        let message = format!("the player can get into a pit of {area:.0} m² and not out again");
        let fix = kill_zone_fix(exploration, safe, &pit);
        found.push(Problem::new(Check::Pit, message).at(grid.node(entrance).feet).fix(fix));
    }
}

/// A zone over the pit that ends the attempt, unless it would catch a player anywhere else.
fn kill_zone_fix(exploration: &Exploration, safe: &Reachable, pit: &[NodeId]) -> Option<Fix> {
    let grid = exploration.grid;
    let square = |&id: &NodeId| {
        let (feet, half) = (grid.node(id).feet, grid.node(id).side * 0.5);
        Aabb { min: feet - Vec3::new(half, 0.1, half), max: feet + Vec3::new(half, 0.5, half) }
    };
    let bounds = pit.iter().map(square).reduce(Aabb::union)?;
    let player = &exploration.context.world.definitions().player;
    let body = Vec3::new(player.radius, player.height, player.radius);
    let caught = grid.nodes_in(Aabb { min: bounds.min - body, max: bounds.max + body.with_y(0.0) });
    if caught.into_iter().any(|node| safe.contains(node)) {
        return None;
    }
    Some(Fix::new("Make it deadly", move |edit| {
        let zone = Object::new(ObjectKind::Zone, bounds.centre().with_y(bounds.min.y));
        let zone = edit.add_object(Object { name: "Pit".into(), scale: bounds.size(), fixed: true, ..zone });
        let (when, actions) = (TriggerEvent::Entered(zone), vec![Action::Lose("You fell.".into())].into());
        edit.add_trigger(Trigger { name: "Pit".into(), when, actions, ..Trigger::default() });
    }))
}
