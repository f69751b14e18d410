//! Finds exits and keys that are shut in, on a level too large to search from the start. It searches backwards from
//! each, and so costs only as much as the enclosure is large.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::ObjectKind},
};
use ridgeline_sim::walkable::{NodeId, PropStates};

use super::{
    barrier::{NoPath, closest_pair, describe},
    exploration::{Exploration, states},
};
use crate::checks::{
    Check, Problem,
    references::event_object,
    story_analysis::{StoryAnalysis, finishes_level, items_from},
};

/// Metres along a side of a square. No jump is longer, so the ways into a square begin in it or beside it.
const SQUARE: f32 = 16.0;
/// An enclosure that needs more squares than this counts as open ground.
const MAX_SQUARES: usize = 144;

pub(super) fn check(exploration: &Exploration, keep_going: &dyn Fn() -> bool, found: &mut Vec<Problem>) {
    let context = exploration.context;
    // With every door open that could ever be, since the search from the start did not reach all the keys.
    let unlimited = StoryAnalysis::ignoring_reach(context);
    let states = states(context, &unlimited);
    let mut search = BackwardSearch { exploration, states, squares: BTreeSet::new(), predecessors: BTreeMap::new() };
    let endings = context.level.triggers.values().filter(|trigger| trigger.actions.iter().any(finishes_level));
    let ending_zones: BTreeSet<Id> = endings.filter_map(|trigger| event_object(&trigger.when)).collect();
    for (id, object) in context.dynamic().filter(|(id, _)| unlimited.is_present(*id)) {
        let is_exit = object.kind == ObjectKind::Exit || object.kind == ObjectKind::Zone && ending_zones.contains(&id);
        let is_pickup = matches!(object.kind, ObjectKind::Pickup(_));
        if !(is_exit || is_pickup && items_from(context, object).any(|it| !it.keys.is_empty())) {
            continue;
        }
        let check = if is_exit { Check::UnreachableExit } else { Check::UnreachableKey };
        let Some(barrier) = search.find_enclosure(id, object.position, keep_going) else { continue };
        let message = format!("the player can't get to {}: it is {}", context.name(id), barrier.description);
        found.push(Problem::new(check, message).about([id]).involving(barrier.object).at(object.position));
    }
}

struct BackwardSearch<'a> {
    exploration: &'a Exploration<'a>,
    states: BTreeMap<Id, PropStates>,
    /// Those whose links are in `predecessors`.
    squares: BTreeSet<[i32; 2]>,
    /// For each node, those that lead to it.
    predecessors: BTreeMap<NodeId, Vec<NodeId>>,
}

impl BackwardSearch<'_> {
    /// None unless it is sure that nothing outside leads to the object.
    fn find_enclosure(&mut self, id: Id, position: Vec3, keep_going: &dyn Fn() -> bool) -> Option<NoPath> {
        let Exploration { context, grid, reach, .. } = self.exploration;
        let mut waiting = self.exploration.access_nodes(id);
        let mut inside: BTreeSet<NodeId> = waiting.iter().copied().collect();
        let (mut centres, mut around) = (BTreeSet::new(), BTreeSet::new());
        while let Some(next) = waiting.pop() {
            let node = grid.node(next);
            let lift = node.floor.and_then(|(floor, _)| context.level.objects.get(&floor)?.motion());
            if reach.contains(next) || lift.is_some_and(|motion| motion.slide.xz().length() > SQUARE) {
                return None;
            }
            let [x, z] = (node.feet.xz() / SQUARE).floor().as_ivec2().to_array();
            if centres.insert([x, z]) {
                for square in (-1..=1).flat_map(|dx| (-1..=1).map(move |dz| [x + dx, z + dz])) {
                    around.insert(square);
                    self.add_links_from(square);
                }
                if around.len() > MAX_SQUARES || !keep_going() {
                    return None;
                }
            }
            waiting.extend(self.predecessors.get(&next).into_iter().flatten().filter(|&&source| inside.insert(source)));
        }
        let feet = |node: NodeId| grid.node(node).feet;
        let outside = around.iter().flat_map(|&it| self.nodes_in(it)).filter(|node| !inside.contains(node));
        let [from, to] = closest_pair(outside.map(feet), inside.iter().copied().map(feet), position)?;
        // A slide into a hollow can begin further off than was looked.
        let is_hollow = from.y - to.y > context.world.definitions().player.jump_height;
        (!is_hollow).then(|| describe(self.exploration, [from, to]).1)
    }

    fn nodes_in(&self, [x, z]: [i32; 2]) -> Vec<NodeId> {
        let corner = Vec3::new(x as f32, 0.0, z as f32) * SQUARE;
        let far = corner + (SQUARE - 0.001);
        self.exploration.grid.nodes_in(Aabb { min: corner.with_y(-1e6), max: far.with_y(1e6) })
    }

    fn add_links_from(&mut self, square: [i32; 2]) {
        if !self.squares.insert(square) {
            return;
        }
        for from in self.nodes_in(square) {
            let states = |id| self.states.get(&id).copied().unwrap_or(PropStates::CLOSED);
            for link in self.exploration.grid.links(from).iter().filter(|link| link.is_passable(&states)) {
                self.predecessors.entry(link.to).or_default().push(from);
            }
        }
    }
}
