//! A crate that is the only way up, or a plank that is the only way across, and that the player can break.
//!
//! The story search leaves such props out, since a level may have thousands.

use std::collections::BTreeSet;

use ridgeline_formats::project::Id;
use ridgeline_sim::walkable::{NavLink, NodeId, PropStates, Reachable};

use super::exploration::Exploration;
use crate::{
    checks::{Check, Fix, Problem},
    story::{Explainer, find_plan, is_won},
};

pub(super) fn check(exploration: &Exploration, found: &mut Vec<Problem>) {
    let (Exploration { context, root, keep_going, .. }, Explainer { moves, search, .. }) =
        (exploration, exploration.explainer);
    let is_loose = |id: &Id| !moves.survey.slice.tracks(*id) && context.level.objects[id].breakable().is_some();
    if !exploration.is_finished() || !context.dynamic.iter().any(is_loose) {
        return;
    }
    let Ok(plan) = find_plan(moves, root, &is_won, None, keep_going) else { return };
    let (grid, steps, mut tried) = (exploration.grid(), plan.steps, BTreeSet::new());
    let way = |[from, to]: [NodeId; 2], broken: Option<Id>| -> Reachable {
        let states = |id: Id| if broken == Some(id) { PropStates::GONE } else { search.observed.states_of(id) };
        let cost = |_, link: &NavLink| (exploration.is_safe(link.to) && link.is_passable(&states)).then_some(link.cost);
        grid.search(&[from], &|feet| feet.distance(grid.node(to).feet), cost, |node, _| node != to && keep_going())
    };
    let deeds = steps.iter().filter(|step| step.act.is_deed()).chain(steps.last());
    let stops = Vec::from_iter(
        root.node
            .map(|node| (node, None))
            .into_iter()
            .chain(deeds.filter_map(|it| Some((it.nodes?[0], it.act.object())))),
    );
    for pair in stops.windows(2) {
        let (ends, goal) = ([pair[0].0, pair[1].0], pair[1].1);
        let path = Vec::from_iter(way(ends, None).path_to(grid, ends[1]).into_iter().map(|(node, _)| node));
        let others = goal.map_or(Vec::new(), |goal| moves.access_nodes(goal));
        for (index, &node) in path.iter().enumerate() {
            let Some(id) = grid.node(node).floor.map(|floor| floor.0).filter(|id| is_loose(id) && tried.insert(*id))
            else {
                continue;
            };
            let without = way(ends, Some(id));
            if index > 0 && without.is_complete() && others.iter().all(|&node| !without.contains(node)) {
                let goal = goal.map_or("the finish".into(), |goal| context.name(goal));
                let message = format!(
                    "dead end: break {}, and the player can't get to {goal}: the only way is over it",
                    context.name(id)
                );
                let fix = Fix::prop("Make it unbreakable", id, |prop| prop.breakable = None);
                let route = path[..=index].iter().map(|&node| grid.node(node).feet).collect();
                found.push(
                    Problem::new(Check::DeadEnd, message).about([id]).at(grid.node(node).feet).along(route).fix(fix),
                );
            }
        }
    }
}
