//! Asks the story search what to do next, remembers what has failed, and knows when to give up.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
    rc::Rc,
};

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    Event, Outcome,
    walkable::{LinkKind, NodeId},
};

use super::{
    leg::{Constraints, Leg},
    perception::Perception,
    planner::{Candidate, Plan, Planner},
    route::AllowedMoves,
    supplies,
    task::TaskSite,
    weapon_choice,
};
use crate::story::{
    self, Act, Explainer, FULL_BUDGET, Guide, MapMoves, Pace, Rules, Search, Situation, acts_of, find_plan, is_won,
};

/// Failures of one act that cost nothing, the seconds added for each after those, and how many rule it out.
const FREE_FAILURES: u32 = 3;
const FAILURE_PENALTY: f32 = 4.0;
const MAX_FAILURES: u32 = 24;
/// Finding no route counts as so many.
const NO_ROUTE_FAILURES: u32 = 3;
/// Seconds with no plan, and with nothing new achieved, after which it gives up.
const IDLE_SECONDS: f32 = 8.0;
const STALE_SECONDS: f32 = 300.0;
/// Metres of the way that count as something achieved.
const PROGRESS_METRES: f32 = 50.0;
/// Seconds before it looks again for a path to a pickup that had none, and at most before it plans again in a wait.
const RETRY_DELAY: f32 = 3.0;
const LONGEST_PAUSE: f32 = 1.0;
/// Metres from a place at which it waits for its moment there, and within which it counts as waiting there.
const WAITING_DISTANCE: f32 = 1.4;
const WAITING_LIMIT: f32 = 2.0;

/// Why the bot gave up.
#[derive(Clone)]
pub(in crate::playtest) struct GiveUp {
    pub(in crate::playtest) reason: String,
    /// What it could not get to, or past.
    pub(in crate::playtest) object: Option<Id>,
    /// Where it failed, if not where it stands.
    pub(in crate::playtest) place: Option<Vec3>,
}

pub(super) enum Decision<'a> {
    Go(Plan<'a>),
    /// In the open menu.
    Choose(Option<u8>),
    /// For so many seconds.
    Wait(f32),
}

#[derive(Default)]
struct TaskRecord {
    failures: u32,
    /// Where it last failed, and on which kind of link, if it was on the way.
    last_failure: Option<(Vec3, Option<LinkKind>)>,
    retry_at: f32,
}

#[derive(Default)]
pub(super) struct Strategy {
    rules: Rules,
    /// What is left of its plan.
    guide: Option<Guide>,
    /// What it has done, and what has fired, since that was made.
    done_lately: BTreeSet<Act>,
    fired_lately: BTreeSet<Id>,
    pub(super) constraints: Rc<Constraints>,
    records: BTreeMap<Act, TaskRecord>,
    /// The next deed of its plan.
    pub(super) aim: Option<Act>,
    fired: BTreeSet<Id>,
    visited: BTreeSet<[i32; 3]>,
    waited_in: BTreeSet<u64>,
    progress_at: f32,
    idle_since: Option<f32>,
    /// What it knew when a search last failed, so that it doesn't search again in vain.
    failed_in: Option<(u64, u32, String)>,
    /// Whether the player was on no node when it last planned.
    pub(super) is_lost: bool,
    /// Why there is no plan.
    pub(super) stuck_reason: Option<GiveUp>,
}

impl Strategy {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Notes any progress, and gives up if there has been none for too long.
    pub(super) fn update(&mut self, view: &Perception, events: &[Event]) -> Result<(), GiveUp> {
        let is_progress = |event: &Event| match event {
            Event::Triggered { trigger } => {
                self.fired_lately.insert(*trigger);
                self.fired.insert(*trigger)
            }
            Event::Died { .. } | Event::Broke { .. } => true,
            _ => false,
        };
        let is_new_ground = self.visited.insert((view.player.feet / PROGRESS_METRES).as_ivec3().to_array());
        if events.iter().map(is_progress).fold(view.scripted || is_new_ground, |a, b| a | b) {
            (self.progress_at, self.idle_since) = (self.progress_at.max(view.now), None);
        }
        let is_idle = self.idle_since.is_some_and(|since| view.now - since > IDLE_SECONDS);
        if is_idle || view.now - self.progress_at > STALE_SECONDS {
            return Err(self.worst_failure(view).or(self.stuck_reason.take()).unwrap_or_else(|| {
                let reason = match self.aim.filter(|_| !self.is_lost) {
                    Some(aim) => format!("got no further on its way to {}", aim.describe(view)),
                    None => "ended up where there is no floor to plan from".into(),
                };
                GiveUp { reason, object: self.aim.and_then(Act::object), place: None }
            }));
        }
        Ok(())
    }

    pub(super) fn note_done(&mut self, act: Act) {
        self.records.remove(&act);
        self.done_lately.insert(act);
        if let Some(Guide::Deeds(deeds)) = &mut self.guide
            && deeds.first() == Some(&act)
        {
            deeds.remove(0);
        }
    }

    /// Returns how many times the act has failed.
    pub(super) fn note_failure(&mut self, view: &Perception, act: Act, kind: Option<LinkKind>) -> u32 {
        let record = self.records.entry(act).or_default();
        (record.failures, record.last_failure) = (record.failures + 1, Some((view.player.feet, kind)));
        self.guide.take_if(|_| record.failures > FREE_FAILURES);
        record.failures
    }

    fn failures(&self, act: Act) -> u32 {
        self.records.get(&act).map_or(0, |record| record.failures)
    }

    /// With time to spare if it can be, and otherwise as fast as anyone could.
    fn find_steps<'a>(
        &self,
        view: &Perception,
        moves: &MapMoves<'a>,
        root: &Situation<'a>,
    ) -> Result<story::Plan<'a>, Box<Search<'a>>> {
        let with = |pace: Pace| {
            let moves = MapMoves { rules: Rules { pace, ..moves.rules.clone() }, ..*moves };
            find_plan(&moves, root, &is_won, self.guide.as_ref(), view.keep_going)
        };
        with(Pace::Careful).or_else(|_| with(Pace::Best)).or_else(|search| {
            // Where staying would kill it anyway, it runs on and hopes.
            let (mut idle, mut hopeful) = (root.story.clone(), root.clone());
            idle.wait(IDLE_SECONDS);
            hopeful.story.set_invulnerable();
            let is_doomed = idle.state().outcome() == Some(&Outcome::Died);
            let plan = is_doomed.then(|| find_plan(moves, &hopeful, &is_won, None, view.keep_going).ok());
            plan.flatten().ok_or(search)
        })
    }

    pub(super) fn decide<'a>(&mut self, view: &Perception, planner: &Planner<'a>) -> Decision<'a> {
        let start = view.player_node();
        self.is_lost = start.is_none();
        let Some(start) = start else { return self.idle(view) };
        let penalty = |record: &TaskRecord| match record.failures {
            MAX_FAILURES.. => f32::INFINITY,
            failures => failures.saturating_sub(FREE_FAILURES) as f32 * FAILURE_PENALTY,
        };
        let penalties = self.records.iter().map(|(&act, record)| (act, penalty(record))).collect();
        let moves = MapMoves { grid: view.grid, survey: view.survey, rules: Rules { penalties, ..self.rules.clone() } };
        let root = moves.situation(view.state, start);
        let region = view.survey.graph.region_of(start).unwrap_or(0);
        let known = Some((root.story.key(), region, format!("{:?}", view.state.inventory())));
        if self.failed_in == known {
            return self.idle(view);
        }
        let (mut done, mut fired) = (take(&mut self.done_lately), take(&mut self.fired_lately));
        if let Some(Guide::Steps(itinerary)) = &mut self.guide {
            itinerary.advance(|act, trigger| done.remove(&act) | trigger.is_some_and(|id| fired.remove(&id)));
        }
        let plan = match self.find_steps(view, &moves, &root) {
            Ok(plan) => plan,
            Err(search) => {
                (self.failed_in, self.constraints) = (known, Constraints::new(&moves, &root).into());
                self.stuck_reason.get_or_insert_with(|| explain(view, &moves, &search));
                return self.idle(view);
            }
        };
        (self.aim, self.guide) = (acts_of(&plan.steps).first().copied(), Some(plan.guide()));
        (self.stuck_reason, self.idle_since) = (None, None);
        self.rules.large_budget = plan.is_large.then_some(FULL_BUDGET);
        let Some(leg) = Leg::first_of(&moves, &root.story, &plan.steps) else { return Decision::Wait(0.1) };
        if let Act::Choose(choice) = leg.last.act {
            self.note_done(leg.last.act);
            return Decision::Choose(choice);
        }
        let Some(nodes) = leg.last.nodes.filter(|_| leg.last.act != Act::Wait) else {
            self.constraints = Constraints::for_leg(&moves, &root, &leg, &plan).into();
            self.note_wait(view, &root, leg.last.cost);
            return Decision::Wait(LONGEST_PAUSE * 0.25);
        };

        let mut constraints = Constraints::for_leg(&moves, &root, &leg, &plan);
        // What depends on the moment is decided afresh from just beside it.
        let act = leg.last.act;
        // What it is to take or use may have yet to appear.
        let delay = if act.is_done(view) { leg.last.delay.max(LONGEST_PAUSE * 0.25) } else { leg.last.delay };
        let needs_moment =
            delay > 0.0 || (leg.touches_zone && root.story.has_repeating_timer() && !moves.is_in_timed_zone(&root));
        let is_beside = view.grid.closest_point(nodes[0], view.player.feet).distance(view.player.feet) < WAITING_LIMIT;
        let is_approach = needs_moment && !(is_beside && leg.steps.len() == 1);
        if is_approach || delay > 0.0 {
            constraints.crossings.clear();
        }
        self.constraints = constraints.into();
        if delay > 0.0 && !is_approach {
            self.note_wait(view, &root, delay);
            return Decision::Wait(delay.min(LONGEST_PAUSE));
        }
        match self.find_route(view, planner, &moves, &leg, nodes, is_approach) {
            Some(plan) => Decision::Go(if is_approach { Plan { task: Act::Wait, ..plan } } else { plan }),
            None => {
                for step in leg.steps {
                    let record = self.records.entry(step.act).or_default();
                    record.failures += NO_ROUTE_FAILURES;
                    record.last_failure = Some((view.player.feet, Some(LinkKind::Walk)));
                }
                self.guide = None;
                Decision::Wait(LONGEST_PAUSE * 0.5)
            }
        }
    }

    /// To where the leg's last step is taken between `nodes`, or for an approach to just beside it.
    fn find_route<'a>(
        &self,
        view: &Perception,
        planner: &Planner<'a>,
        moves: &MapMoves,
        leg: &Leg,
        nodes: [NodeId; 2],
        is_approach: bool,
    ) -> Option<Plan<'a>> {
        let (start, act, place) = (view.player_node()?, leg.last.act, view.grid.node(nodes[0]).feet);
        let view = &Perception { constraints: &self.constraints, ..*view };
        let [from, to] = nodes.map(|node| view.survey.graph.region_of(node).unwrap_or(0));
        let site = |is_strict: bool| match act {
            _ if is_approach => TaskSite::Region { region: from, place, radius: WAITING_DISTANCE, is_roomy: is_strict },
            Act::Cross(region, index) => {
                let region = view.survey.graph[region].portals[index].to;
                TaskSite::Region {
                    region,
                    place,
                    radius: f32::INFINITY,
                    is_roomy: is_strict && (region == to || leg.last.is_relocated),
                }
            }
            _ => {
                let usual = weapon_choice::attack_range(view);
                let range = (usual / (1.0 + self.failures(act) as f32 * 0.3)).max(usual.min(3.0));
                let range = if leg.last.range > usual.min(3.0) { range.max(leg.last.range + 2.5) } else { range };
                act.site(view, from, range, if is_strict { leg.regions(moves) } else { BTreeSet::new() })
            }
        };
        let choose = |is_strict: bool| {
            let candidate = Candidate { task: act, site: site(is_strict), limit: f32::INFINITY };
            planner.choose(view, start, &[candidate], AllowedMoves::Anything)
        };
        // The very place that the search found may be the only one with a line of fire.
        let exactly = || {
            let site = TaskSite::Region { region: from, place: leg.last.spot, radius: 0.05, is_roomy: false };
            let candidate = Candidate { task: act, site, limit: f32::INFINITY };
            planner.choose(view, start, &[candidate], AllowedMoves::Anything).filter(|_| matches!(act, Act::Kill(_)))
        };
        choose(true).or_else(|| choose(false)).or_else(exactly)
    }

    /// A wait that is planned is no lack of progress, however long it is, unless the story has been here before.
    fn note_wait(&mut self, view: &Perception, at: &Situation, seconds: f32) {
        if self.waited_in.insert(at.story.key()) {
            self.progress_at = self.progress_at.max(view.now + seconds);
        }
    }

    fn idle<'a>(&mut self, view: &Perception) -> Decision<'a> {
        self.idle_since.get_or_insert(view.now);
        Decision::Wait(LONGEST_PAUSE)
    }

    /// A pickup that is worth its detour. While it `fights`, only health is.
    pub(super) fn plan_pickup<'a>(
        &mut self,
        view: &Perception,
        planner: &Planner<'a>,
        fights: bool,
    ) -> Option<Plan<'a>> {
        let mut wanted = supplies::wanted_pickups(view);
        wanted.retain(|&(task, worth)| {
            let is_fresh = self.records.get(&task).is_none_or(|it| it.failures < 3 && view.now >= it.retry_at);
            is_fresh && (!fights || worth > 75.0)
        });
        if wanted.is_empty() {
            return None;
        }
        let candidate = |&(task, limit): &(Act, f32)| Candidate {
            task,
            site: TaskSite::AccessPoints(task.access_points(view)),
            limit,
        };
        let candidates: Vec<_> = wanted.iter().map(candidate).collect();
        let plan = planner.choose(view, view.player_node()?, &candidates, AllowedMoves::Reversible);
        for (task, _) in wanted.into_iter().filter(|_| plan.is_none()) {
            self.records.entry(task).or_default().retry_at = view.now + RETRY_DELAY;
        }
        plan
    }

    /// What it could plan, and kept failing to do.
    fn worst_failure(&self, view: &Perception) -> Option<GiveUp> {
        let failing = self.records.iter().filter(|(_, record)| record.failures > FREE_FAILURES * 2);
        let (&act, record) = failing.max_by_key(|(_, record)| record.failures)?;
        let (place, kind) = record.last_failure?;
        let failure = match kind {
            None => "got there, but failed",
            Some(LinkKind::Jump) => "kept missing a jump on the way",
            Some(LinkKind::Drop) => "could not get down from a ledge on the way",
            Some(LinkKind::Ladder) => "could not climb a ladder on the way",
            Some(LinkKind::Ride) => "could not ride a lift on the way",
            Some(LinkKind::Transfer) => "could not jump on or off a platform on the way",
            Some(LinkKind::Swim) => "got stuck in the water on the way",
            Some(_) => "got stuck on the way",
        };
        let act = if act.is_deed() { act } else { self.aim.unwrap_or(act) };
        Some(GiveUp {
            reason: format!("{failure} to {}", act.describe(view)),
            object: act.object(),
            place: Some(place),
        })
    }
}

fn explain(view: &Perception, moves: &MapMoves, search: &Search) -> GiveUp {
    if !search.is_exhaustive {
        let reason = "found no way to finish among as many states of the level as it can search".into();
        return GiveUp { reason, object: None, place: None };
    }
    let name = |id| view.level.title(id);
    let cause = Explainer::new(moves, search, &name, view.keep_going).why_no_win();
    let mut seen = BTreeSet::new();
    let object = cause.items.iter().copied().filter(|&id| view.world.object(id).is_some() && seen.insert(id)).last();
    let doubt = view.survey.slice.doubts.iter().next();
    let doubt = doubt.map(|(&id, doubt)| format!(". It can't plan for {}, since {}", name(id), doubt.reason));
    GiveUp {
        reason: format!("found no way to finish: {}{}", cause.text, doubt.unwrap_or_default()),
        object,
        place: cause.place,
    }
}
