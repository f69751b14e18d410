//! The first part of a plan, and what the bot must keep to while it does that.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::Id;
use ridgeline_sim::{
    Outcome,
    story::StorySim,
    walkable::{NodeId, PropStates},
};

use crate::story::{Act, MapMoves, Plan, RegionId, Situation, Step, has_time_to_spare, reach_of, shots_to_kill};

/// Seconds after a kill within which a loss counts as its doing.
const BLAME_SECONDS: f32 = 5.0;
/// Metres from which a target needs a gun.
const GUN_RANGE: f32 = 3.0;
/// For each shot that a target needs, how many are kept for it, and how many more.
const RESERVE_FACTOR: u32 = 3;
const RESERVE_EXTRA: u32 = 4;

#[derive(Default)]
pub(super) struct Constraints {
    /// The zones that it must not enter, and that it must not leave.
    pub(super) avoided: BTreeSet<Id>,
    pub(super) kept: Vec<Id>,
    /// The links by which it is to enter or leave one.
    pub(super) crossings: BTreeSet<[NodeId; 2]>,
    /// The doors and lifts that the plan expects to be ready in time.
    pub(super) expected: BTreeSet<Id>,
    /// It may go so far under water that breath matters.
    pub(super) may_dive: bool,
    /// There is no time to dodge or to fetch supplies.
    pub(super) is_hurried: bool,
    /// Killing or breaking these would lose the level.
    pub(super) spared: BTreeSet<Id>,
    /// The shots of each kind that are kept for these targets.
    pub(super) reserve: BTreeMap<String, u32>,
    pub(super) reserved_for: BTreeSet<Id>,
}

/// The steps up to the first that changes the story, or that must be waited for.
pub(super) struct Leg<'a> {
    pub(super) steps: &'a [Step],
    pub(super) last: Step,
    /// Its last step goes in, out or through a zone that matters.
    pub(super) touches_zone: bool,
}

impl<'a> Leg<'a> {
    pub(super) fn first_of(moves: &MapMoves, story: &StorySim, plan: &'a [Step]) -> Option<Self> {
        let graph = &moves.survey.graph;
        let touches_zone = |step: &Step| {
            let Act::Cross(region, index) = step.act else { return false };
            let portal = &graph[region].portals[index];
            let (here, there) = (&graph[region].label.zones, &graph[portal.to].label.zones);
            let changed = here.iter().chain(there).filter(|zone| here.contains(zone) != there.contains(zone));
            changed.chain(&portal.passes).any(|&zone| !story.is_inert(zone))
        };
        // What is broken on the way may drop what the plan goes on to take.
        let breaks = |step: &Step| {
            let Act::Cross(region, index) = step.act else { return false };
            let is_whole = |id: Id| {
                story.state().is_in_play(id) && moves.world().object(id).is_some_and(|it| it.breakable().is_some())
            };
            graph[region].portals[index].needs.iter().any(|&(id, needed)| needed == PropStates::GONE && is_whole(id))
        };
        let is_last = |step: &Step| {
            !matches!(step.act, Act::Cross(..))
                || step.delay > 0.0
                || step.is_relocated
                || touches_zone(step)
                || breaks(step)
        };
        let steps = &plan[..plan.iter().position(is_last).map_or(plan.len(), |last| last + 1)];
        // A wait begins only when it has got to the place.
        let steps = if let [way @ .., _, Step { act: Act::Wait, .. }] = steps { &steps[..=way.len()] } else { steps };
        steps.last().map(|&last| Self { steps, last, touches_zone: touches_zone(&last) })
    }

    pub(super) fn regions(&self, moves: &MapMoves) -> BTreeSet<RegionId> {
        let nodes = self.steps.iter().filter_map(|step| step.nodes).flatten();
        nodes.filter_map(|node| moves.survey.graph.region_of(node)).collect()
    }
}

impl Constraints {
    /// Whether going in or out of a zone could change anything.
    pub(super) fn matters(&self, zone: Id) -> bool {
        self.avoided.contains(&zone) || self.kept.contains(&zone)
    }

    /// For standing by, with no plan.
    pub(super) fn new(moves: &MapMoves, at: &Situation) -> Self {
        let (story, survey) = (&at.story, moves.survey);
        let matter = survey.slice.zones.keys().copied().filter(|&zone| !story.is_inert(zone));
        let (kept, avoided): (Vec<Id>, _) = matter.partition(|zone| story.overlapped_zones().contains(zone));
        let is_lost_after = |killed: Option<Id>| {
            let mut story = story.clone();
            killed.into_iter().for_each(|id| story.kill(id, None));
            story.wait(BLAME_SECONDS);
            matches!(story.state().outcome(), Some(Outcome::Lost(_) | Outcome::Died))
        };
        let targets = survey.targets.iter().copied().filter(|&id| story.state().is_in_play(id));
        let spared = targets.filter(|&id| is_lost_after(Some(id)) && !is_lost_after(None)).collect();
        Self { kept, avoided: avoided.into_iter().collect(), spared, ..Self::default() }
    }

    pub(super) fn for_leg(moves: &MapMoves, at: &Situation, leg: &Leg, plan: &Plan) -> Self {
        let (graph, world, mut constraints) = (&moves.survey.graph, moves.world(), Self::new(moves, at));
        for step in leg.steps {
            if let Act::Cross(region, index) = step.act {
                let portal = &graph[region].portals[index];
                constraints.expected.extend(portal.needs.iter().map(|need| need.0));
                constraints.may_dive |= graph[portal.to].label.is_airless;
            }
        }
        if let Act::Cross(region, index) = leg.last.act {
            constraints.crossings.extend(graph[region].portals[index].crossings.iter().map(|it| [it.from, it.to]));
        }
        constraints.is_hurried = moves.is_timed(at)
            && !matches!(leg.last.act, Act::Wait | Act::Kill(_))
            && !has_time_to_spare(moves, at, &plan.guide());
        for step in plan.steps.iter().filter(|step| step.range > GUN_RANGE) {
            let Some(id) = step.act.object().filter(|&id| at.story.character(id).is_none()) else { continue };
            let guns = world.definitions().weapons.iter().filter(|(name, weapon)| {
                let is_held =
                    at.story.state().inventory().weapons.contains_key(*name) && at.story.shots(weapon) != Some(0);
                is_held && reach_of(weapon, &world.definitions().player) >= step.range
            });
            let surest = guns.map(|gun| gun.1).min_by(|a, b| a.shot.spread.total_cmp(&b.shot.spread));
            if let Some((gun, ammunition)) = surest.and_then(|gun| Some((gun, gun.ammunition.clone()?))) {
                let shots = shots_to_kill(gun, at.story.health_of(id)).saturating_mul(RESERVE_FACTOR);
                let kept = constraints.reserve.entry(ammunition).or_default();
                *kept = kept.saturating_add(shots).saturating_add(RESERVE_EXTRA);
                constraints.reserved_for.insert(id);
            }
        }
        constraints
    }
}
