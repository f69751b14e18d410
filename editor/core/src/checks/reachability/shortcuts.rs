//! The locks that a player can get round, and still finish the level.

use std::collections::BTreeSet;

use ridgeline_formats::project::{Id, object::ObjectKind};
use ridgeline_sim::walkable::{NavLink, NodeId, PropStates};

use super::{exploration::Exploration, route::route_of};
use crate::{
    checks::{Check, Fix, Problem},
    story::{Act, Explainer, Guide, MapMoves, Rules, Situation, Step, find_plan, is_won, state_of},
};

pub(super) fn check(exploration: &Exploration, found: &mut Vec<Problem>) {
    let survey = exploration.explainer.moves.survey;
    let portals = survey.graph.regions.iter().flat_map(|region| &region.portals);
    let gates: BTreeSet<Id> = portals.flat_map(|portal| &portal.needs).map(|need| need.0).collect();
    let (moves, mut skipped) = (exploration.explainer.moves, BTreeSet::new());
    // In a large story most gates are off the way, which is quicker to follow than to find again for each.
    let find = |_| find_plan(moves, exploration.root, &is_won, None, exploration.keep_going).ok();
    let usual_way = moves.rules.large_budget.and_then(find).map(|plan| plan.guide());
    for gate in gates.into_iter().filter(|gate| !exploration.context.level.objects[gate].skippable) {
        if exploration.is_finished()
            && (exploration.keep_going)()
            && let Some((deeds, problem)) = examine(exploration, gate, usual_way.as_ref())
            // The two halves of a gate are one lock.
            && skipped.insert(deeds)
        {
            found.push(problem);
        }
    }
}

/// Two deeds of one kind are as good as each other.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum DeedKind {
    Pickup(String),
    Role(Vec<Id>),
    Other(Act),
}

fn deeds_of(exploration: &Exploration, steps: &[Step]) -> BTreeSet<DeedKind> {
    let (slice, objects) = (&exploration.explainer.moves.survey.slice, &exploration.context.level.objects);
    let kind = |act: Act| {
        let id = act.object().filter(|id| !slice.supplies.contains(id) && !slice.exits.contains(id))?;
        Some(if !slice.role_of(id).is_empty() {
            DeedKind::Role(slice.role_of(id).to_vec())
        } else if let ObjectKind::Pickup(pickup) = &objects.get(&id)?.kind {
            DeedKind::Pickup(pickup.kind.clone())
        } else {
            DeedKind::Other(act)
        })
    };
    steps.iter().filter_map(|step| kind(step.act)).collect()
}

/// Returns the deeds that can be skipped, too.
fn examine(exploration: &Exploration, gate: Id, usual_way: Option<&Guide>) -> Option<(BTreeSet<DeedKind>, Problem)> {
    let (Exploration { context, root, keep_going, .. }, Explainer { moves, search, .. }) =
        (exploration, exploration.explainer);
    let state = |at: &Situation| state_of(&context.world, at.story.state(), gate);
    let shut = Some(state(root)).filter(|&shut| search.observed.states_of(gate) != shut)?;
    let sides = sides_of(exploration, gate, shut)?;
    has_way_round(exploration, (gate, shut)).then_some(())?;
    let round = MapMoves { rules: Rules { untouched: Some((gate, shut)), ..moves.rules.clone() }, ..**moves };
    let bypass = find_plan(&round, root, &is_won, usual_way, keep_going).ok()?.steps;
    let opening = find_plan(moves, root, &|at| state(at) != shut, None, keep_going).ok()?;
    let (opened, opening) = (opening.end, opening.steps);

    let [taken, asked] = [&bypass, &opening].map(|steps| deeds_of(exploration, steps));
    let skipped = Some(&asked - &taken).filter(|skipped| !skipped.is_empty())?;
    // The lock must be opened from one side, and the player must need to get from there to the other.
    let distance = |from: NodeId, to: NodeId| distance_round(exploration, (gate, shut), from, to);
    let opener = opening.iter().rfind(|step| step.act.is_deed())?.nodes?[0];
    let [front, back] =
        if distance(opener, sides[0]) <= distance(opener, sides[1]) { sides } else { [sides[1], sides[0]] };
    let deeds = bypass.iter().filter(|step| step.act.is_deed()).chain(bypass.last());
    let stops = Vec::from_iter(root.node.into_iter().chain(deeds.filter_map(|step| Some(step.nodes?[1]))));
    let crosses = |pair: &[NodeId]| {
        let to_back = distance(pair[0], back);
        to_back.is_finite() && distance(pair[0], front) < to_back && distance(back, pair[1]) < distance(front, pair[1])
    };
    stops.windows(2).any(crosses).then_some(())?;
    // A way round that asks for something else is another solution, not a shortcut.
    let after = deeds_of(exploration, &find_plan(moves, &opened, &is_won, None, keep_going).ok()?.steps);
    taken.is_subset(&(&asked | &after)).then_some(())?;

    let object = &context.level.objects[&gate];
    let without = match object.motion().and_then(|motion| motion.key.as_ref()) {
        Some(key) => format!("the key \"{key}\", by getting round"),
        None if object.motion().is_some() => "opening".into(),
        None if object.dormant => "bringing in".into(),
        None => "removing".into(),
    };
    let message = format!("the exit can be reached without {without} {}", context.name(gate));
    let deeds = opening.iter().filter_map(|step| step.act.object());
    let fix = Fix::object("It is meant", gate, |object| object.skippable = true);
    let problem = Problem::new(Check::Shortcut, message).about([gate]).involving(deeds).at(object.position).fix(fix);
    Some((skipped, problem.along(route_of(exploration, &bypass))))
}

/// False if every way to a win needs the gate moved, which spares a search that could only fail.
fn has_way_round(exploration: &Exploration, (gate, shut): (Id, PropStates)) -> bool {
    let Explainer { moves, search, .. } = exploration.explainer;
    let (graph, region_of) = (&moves.survey.graph, |node: Option<NodeId>| exploration.region_of(node?));
    let wins = search.visits.iter().filter(|visit| visit.is_goal).filter_map(|visit| region_of(visit.node));
    let is_open = |region, index: usize| {
        graph[region].portals[index].needs.iter().all(|it| it.0 != gate || it.1.intersects(shut))
    };
    let leads_there = graph.leading_to(wins, is_open, &moves.relocations(search));
    region_of(exploration.root.node).is_some_and(|start| leads_there[start as usize])
}

/// A node on each side of a gate.
fn sides_of(exploration: &Exploration, gate: Id, shut: PropStates) -> Option<[NodeId; 2]> {
    let (grid, graph) = (exploration.grid(), &exploration.explainer.moves.survey.graph);
    let regions = graph.regions.iter().filter(|it| exploration.is_safe(it.nodes[0]));
    let portals = regions
        .filter(|it| it.label.floor.iter().chain(&it.label.cover).all(|need| need.0 != gate))
        .flat_map(|it| &it.portals);
    let portals = portals.filter(|portal| portal.needs.iter().any(|need| need.0 == gate && !need.1.intersects(shut)));
    let nodes = Vec::from_iter(portals.flat_map(|portal| &portal.crossings).map(|crossing| crossing.from));
    let (feet, centre) = (|node: NodeId| grid.node(node).feet, exploration.context.world.centre_of(gate, 0.0)?);
    let nearest = |place| nodes.iter().copied().min_by_key(|&node| feet(node).distance(place).to_bits());
    let first = nearest(centre.with_y(exploration.context.level.objects[&gate].position.y))?;
    let second = nearest((centre * 2.0 - feet(first)).with_y(feet(first).y))?;
    ((feet(first) - centre).with_y(0.0).dot(feet(second) - centre) < 0.0).then_some([first, second])
}

/// Metres from one node to another with a gate left as it is. Infinite if there is no way.
fn distance_round(exploration: &Exploration, (gate, shut): (Id, PropStates), from: NodeId, to: NodeId) -> f32 {
    let (grid, observed) = (exploration.grid(), &exploration.explainer.search.observed);
    let states = |id: Id| if id == gate { shut } else { observed.states_of(id) };
    let cost = |_, link: &NavLink| (exploration.is_safe(link.to) && link.is_passable(&states)).then_some(link.cost);
    let goal = grid.node(to).feet;
    grid.search(&[from], &|feet| feet.distance(goal), cost, |node, _| node != to).cost(to).unwrap_or(f32::INFINITY)
}
