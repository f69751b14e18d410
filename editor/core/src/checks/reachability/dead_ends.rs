//! The steps after which a player is alive, and can never finish the level.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ridgeline_formats::project::Id;

use super::{exploration::Exploration, pits::MIN_AREA, route::route_of};
use crate::{
    checks::{Check, Problem},
    story::{Act, Explainer, Limits, Order, RegionId, Search, Situation, Step, acts_of, find_plan, is_won},
};

/// Dead ends that are reported, and fatal steps that are looked into.
const MAX_REPORTED: usize = 8;
const MAX_EXAMINED: usize = 64;
/// Deeds that a story names before its last.
const MAX_TOLD: usize = 3;
/// Situations that may follow a dead end.
const BUDGET: usize = 10_000;
/// Seconds within which a player who dies by doing nothing has lost, and is not stuck.
const DOOM_SECONDS: f32 = 3600.0;

/// What was left undone, and what then stops the player.
type Blame = (Option<Id>, Vec<Id>);

pub(super) fn check(exploration: &Exploration, found: &mut Vec<Problem>) {
    let Explainer { search, coverage, .. } = exploration.explainer;
    if !exploration.is_finished() {
        return;
    }
    // Breadth first, so that the shortest story of each kind comes first.
    let (hopeful, mut seen, mut pending) = (search.hopeful(), BTreeSet::from([0]), VecDeque::from([0]));
    let (mut examined, mut causes) = (BTreeSet::new(), BTreeMap::new());
    while let Some(before) =
        pending.pop_front().filter(|_| examined.len() < MAX_EXAMINED && causes.len() < MAX_REPORTED)
    {
        for &after in search.visits[before].next.iter().filter(|&&after| seen.insert(after)) {
            let region = search.visits[after].node.and_then(|node| exploration.region_of(node));
            if hopeful[after] {
                pending.push_back(after);
            } else if let Some(region) = region.filter(|&region| coverage.leads_back[region as usize])
                && examined.insert((search.visits[after].from.and_then(|from| from.2.act.object()), region))
                && (exploration.keep_going)()
                && let Some((cause, problem)) = examine(exploration, &hopeful, after)
            {
                causes.entry(cause).or_insert(problem);
            }
        }
    }
    found.extend(causes.into_values());
}

/// Also returns what is to blame, so that one fault is reported once.
fn examine(exploration: &Exploration, hopeful: &[bool], visit: usize) -> Option<(Blame, Problem)> {
    let (Exploration { context, keep_going, .. }, Explainer { moves, search, .. }) =
        (exploration, exploration.explainer);
    let visits = std::iter::successors(Some(visit), |&visit| Some(search.visits[visit].from?.0));
    let visit = visits.take_while(|&visit| !hopeful[visit]).last()?;
    let stuck = search.situation_at(*moves, visit);
    (!moves.is_doomed(&stuck, DOOM_SECONDS)).then_some(())?;
    let limits = Limits { order: Order::Novelty, budget: BUDGET, stops_at_goal: true, keep_going };
    let onward = Search::run(*moves, &stuck, &is_won, limits);
    let name = |id| context.name(id);
    let explainer = Explainer::new(moves, &onward, &name, keep_going);
    let reached = moves.survey.graph.ids().filter(|&region| explainer.coverage.is_reached[region as usize]);
    let is_roomy = reached.map(|region| exploration.area(region)).sum::<f32>() >= MIN_AREA;
    if !onward.is_exhaustive || onward.goal.is_some() || !is_roomy {
        return None;
    }

    let key = (stuck.story.key(), exploration.region_of(stuck.node?));
    let steps = search.steps_to(visit);
    let steps = shortest_story(exploration, key).unwrap_or(steps);
    let (last, earlier) = steps.split_last()?;
    let before = search.situation_at(*moves, search.visits[visit].from?.0);
    let needed = find_plan(moves, &before, &is_won, None, keep_going).map_or(Vec::new(), |plan| acts_of(&plan.steps));
    let missed = needed.iter().take_while(|&&act| act != last.act).find(|act| !onward.observed.done.contains(act));
    let missed = missed.or(needed.first().filter(|&&act| act != last.act && last.act.is_deed()));
    // What is fatal whenever it is done is not a matter of order.
    let mut harmless = search.visits.iter().zip(hopeful).filter(|(_, is_hopeful)| **is_hopeful);
    let is_order = harmless.any(|(visit, _)| visit.from.is_some_and(|from| from.2.act == last.act));
    let missed = missed.filter(|act| is_order && !matches!(act, Act::Touch(_)));

    let told = earlier.iter().filter(|step| step.act.is_deed());
    let mut story = Vec::from_iter(told.rev().take(MAX_TOLD).map(|step| describe(exploration, step).0));
    story.reverse();
    let (fatal, culprit) = describe(exploration, last);
    let is_placed = |id: &Id| context.level.objects.contains_key(id);
    story.push(fatal);
    let too_soon = missed.map_or(String::new(), |&act| format!(" before {}", describe_deed(exploration, act)[1]));
    let cause = explainer.why_no_win();
    let message = format!("dead end: {}{too_soon}, and {}", story.join(", then "), cause.text);
    let items = missed.and_then(|act| act.object()).filter(is_placed).into_iter().chain(cause.items.iter().copied());
    let problem = Problem::new(Check::DeadEnd, message).about(culprit.filter(is_placed)).involving(items);
    let problem = problem.at(exploration.grid().node(last.nodes?[1]).feet).along(route_of(exploration, &steps));
    Some(((missed.and_then(|act| act.object()), cause.items), problem))
}

/// The cheapest steps to a story of this key, with the player in this region.
fn shortest_story(exploration: &Exploration, (key, region): (u64, Option<RegionId>)) -> Option<Vec<Step>> {
    let keep_going = exploration.keep_going;
    let budget = exploration.explainer.moves.rules.large_budget.unwrap_or(BUDGET);
    let limits = Limits { order: Order::Cheapest, budget, stops_at_goal: true, keep_going };
    let is_there = |at: &Situation| at.story.key() == key && at.node.and_then(|it| exploration.region_of(it)) == region;
    let search = Search::run(exploration.explainer.moves, exploration.root, &is_there, limits);
    Some(search.steps_to(search.goal?))
}

/// As an order, and after "before".
fn describe_deed(exploration: &Exploration, act: Act) -> [String; 2] {
    let is_prop = |id: Id| exploration.context.level.objects.get(&id).is_some_and(|it| it.breakable().is_some());
    let verbs = match act {
        Act::Use(_) => ["use", "using"],
        Act::Take(_) | Act::TakeDrop(_) => ["take", "taking"],
        Act::Kill(id) if is_prop(id) => ["break", "breaking"],
        Act::Kill(id) if exploration.explainer.moves.survey.slice.shootable.contains(&id) => ["shoot", "shooting"],
        Act::Kill(_) => ["kill", "killing"],
        Act::Choose(Some(number)) => return ["choose", "choosing"].map(|verb| format!("{verb} answer {number}")),
        Act::Choose(None) => return ["walk away", "walking away"].map(String::from),
        Act::Touch(_) | Act::Cross(..) | Act::Wait => ["enter", "entering"],
    };
    let what = act.object().map_or("what was dropped".into(), |id| exploration.context.name(id));
    verbs.map(|verb| format!("{verb} {what}"))
}

/// A step as an order, and the object that it is about.
fn describe(exploration: &Exploration, step: &Step) -> (String, Option<Id>) {
    let (graph, name) = (&exploration.explainer.moves.survey.graph, |id| exploration.context.name(id));
    let (text, object) = match (step.act, step.nodes) {
        (Act::Cross(region, index), Some(nodes)) => {
            let (portal, [from, to]) =
                (&graph[region].portals[index], nodes.map(|it| exploration.grid().node(it).feet));
            let (here, there) = (&graph[region].label.zones, &graph[portal.to].label.zones);
            let entered = portal.passes.iter().chain(there).find(|zone| !here.contains(zone));
            match (entered, here.iter().find(|zone| !there.contains(zone)), portal.needs.first()) {
                (Some(&zone), ..) => (format!("enter {}", name(zone)), Some(zone)),
                (_, Some(&zone), _) => (format!("leave {}", name(zone)), Some(zone)),
                (.., Some(&(prop, _))) if (from.y - to.y).abs() < 1.0 => (format!("pass {}", name(prop)), Some(prop)),
                (.., Some(&(prop, _))) if to.y > from.y => (format!("ride {}", name(prop)), Some(prop)),
                _ if from.y - to.y > 1.0 => {
                    (format!("drop {:.0} m at ({:.0}, {:.0})", from.y - to.y, to.x, to.z), None)
                }
                _ => (format!("go on at ({:.0}, {:.0})", to.x, to.z), None),
            }
        }
        (Act::Cross(..) | Act::Wait, _) => ("wait too long".into(), None),
        (act, _) => (describe_deed(exploration, act)[0].clone(), act.object()),
    };
    (if step.delay > 0.0 { format!("wait, then {text}") } else { text }, object)
}
