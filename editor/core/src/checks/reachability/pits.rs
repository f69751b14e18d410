//! Places that the player can get into and not out of.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        object::{Object, ObjectKind},
        story::{Action, Trigger, TriggerEvent},
    },
};
use ridgeline_sim::walkable::NodeId;

use super::exploration::Exploration;
use crate::{
    checks::{Check, Fix, Problem},
    story::RegionId,
    waypoints::union_find::UnionFind,
};

/// Square metres below which a pit may be only a gap between the places that were tried. The overlay still shows it.
pub(super) const MIN_AREA: f32 = 1.0;

pub(super) fn check(exploration: &Exploration, found: &mut Vec<Problem>) {
    let (graph, coverage) = (&exploration.explainer.moves.survey.graph, &exploration.explainer.coverage);
    let is_pit = |&region: &RegionId| coverage.is_reached[region as usize] && !coverage.has_way_out[region as usize];
    let regions = Vec::from_iter(graph.ids().filter(is_pit));
    let area = |regions: &[RegionId]| regions.iter().map(|&region| exploration.area(region)).sum::<f32>();
    // Until the level can be finished, all that lies beyond a drop would count.
    if !exploration.is_finished() {
        found.extend(
            (area(&regions) >= MIN_AREA).then(|| Problem::not_checked("pits", "the player can't get to an exit")),
        );
        return;
    }
    let mut partition = UnionFind::new(regions.len());
    for (index, &region) in regions.iter().enumerate() {
        for other in graph[region].portals.iter().filter_map(|portal| regions.binary_search(&portal.to).ok()) {
            partition.union(index, other);
        }
    }
    for pit in partition.components(&regions).into_iter().filter(|pit| area(pit) >= MIN_AREA) {
        let message = format!("the player can get into a pit of {:.0} m² and not out again", area(&pit));
        let nodes = Vec::from_iter(pit.iter().flat_map(|&region| &graph[region].nodes).copied());
        let entrance = exploration.grid().node(nodes[0]).feet;
        found.push(Problem::new(Check::Pit, message).at(entrance).fix(kill_zone_fix(exploration, &nodes)));
    }
}

/// A zone over the pit that ends the attempt, unless it would catch a player anywhere else.
fn kill_zone_fix(exploration: &Exploration, pit: &[NodeId]) -> Option<Fix> {
    let grid = exploration.grid();
    let square = |&id: &NodeId| {
        let (feet, half) = (grid.node(id).feet, grid.node(id).side * 0.5);
        Aabb { min: feet - Vec3::new(half, 0.1, half), max: feet + Vec3::new(half, 0.5, half) }
    };
    let bounds = pit.iter().map(square).reduce(Aabb::union)?;
    let player = &exploration.context.world.definitions().player;
    let body = Vec3::new(player.radius, player.height, player.radius);
    let caught = grid.nodes_in(Aabb { min: bounds.min - body, max: bounds.max + body.with_y(0.0) });
    if caught.into_iter().any(|node| exploration.is_safe(node)) {
        return None;
    }
    Some(Fix::new("Make it deadly", move |edit| {
        let zone = Object::new(ObjectKind::Zone, bounds.centre().with_y(bounds.min.y));
        let zone = edit.add_object(Object { name: "Pit".into(), scale: bounds.size(), fixed: true, ..zone });
        let (when, actions) = (TriggerEvent::Entered(zone), vec![Action::Lose("You fell.".into())].into());
        edit.add_trigger(Trigger { name: "Pit".into(), when, actions, ..Trigger::default() });
    }))
}
