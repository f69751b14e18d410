//! Remembers what has been tried, chooses what to try next, and knows when to give up.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::project::{Id, story::TriggerEvent};
use ridgeline_sim::{Event, walkable::LinkKind};

use super::{
    perception::Perception,
    planner::{Candidate, Plan, Planner},
    route::AllowedMoves,
    task::Task,
    task_discovery::{self, LAST_RESORT, TaskList},
    weapon_choice,
};

/// Metres added to a task for each time that it has been done already, and for each time that it failed.
const REPEAT_PENALTY: f32 = 400.0;
const FAILURE_PENALTY: f32 = 12.0;
const MAX_REPEATS: u32 = 8;
const MAX_FAILURES: u32 = 24;
/// The most random metres added to a task, so that seeds do tasks in different orders.
const MAX_JITTER: f32 = 20.0;
/// Seconds with nothing to try, and with nothing new achieved, after which it gives up.
const IDLE_SECONDS: f32 = 8.0;
const STALE_SECONDS: f32 = 300.0;
/// Seconds before it looks again for a path to a pickup that had none.
const RETRY_DELAY: f32 = 3.0;

/// Why the bot gave up.
#[derive(Clone)]
pub(in crate::playtest) struct GiveUp {
    pub(in crate::playtest) reason: String,
    /// What it could not get to, or past.
    pub(in crate::playtest) object: Option<Id>,
    /// Where it failed, if not where it stands.
    pub(in crate::playtest) place: Option<Vec3>,
}

#[derive(Default)]
struct TaskRecord {
    done: u32,
    failures: u32,
    /// Where it last failed, and on which kind of link, if it was on the way.
    last_failure: Option<(Vec3, Option<LinkKind>)>,
    retry_at: f32,
    jitter: Option<f32>,
}

#[derive(Default)]
pub(super) struct TaskSelector {
    random: fastrand::Rng,
    records: BTreeMap<Task, TaskRecord>,
    fired: BTreeSet<Id>,
    pub(super) latest: Option<Task>,
    progress_at: f32,
    idle_since: Option<f32>,
    /// Whether the player was on no node when it last planned.
    pub(super) is_lost: bool,
    /// Why no likely task was left. The last resorts that it tries after that would only hide the cause.
    pub(super) stuck_reason: Option<GiveUp>,
}

impl TaskSelector {
    pub(super) fn new(random: fastrand::Rng) -> Self {
        Self { random, ..Self::default() }
    }

    /// Notes any progress, and gives up if there has been none for too long.
    pub(super) fn update(&mut self, view: &Perception, planner: &Planner, events: &[Event]) -> Result<(), GiveUp> {
        let is_progress = |event: &Event| match event {
            Event::Triggered { trigger } => self.fired.insert(*trigger),
            Event::Died { .. } | Event::Broke { .. } => true,
            _ => false,
        };
        if events.iter().map(is_progress).fold(view.scripted, |a, b| a | b) {
            (self.progress_at, self.idle_since) = (view.now, None);
        }
        let is_idle = self.idle_since.is_some_and(|since| view.now - since > IDLE_SECONDS);
        if (is_idle || view.now - self.progress_at > STALE_SECONDS) && !self.awaits_timer(view) {
            return Err(self.stuck_reason.take().unwrap_or_else(|| self.give_up(view, planner)));
        }
        Ok(())
    }

    fn awaits_timer(&self, view: &Perception) -> bool {
        let mut unfired = view.level.triggers.iter().filter(|(id, _)| !self.fired.contains(id));
        unfired.any(|(_, trigger)| matches!(trigger.when, TriggerEvent::Timer(seconds) if view.now < seconds + 1.0))
    }

    pub(super) fn note_done(&mut self, view: &Perception, task: Task) {
        let record = self.records.entry(task).or_default();
        if record.done == 0 {
            self.progress_at = view.now;
        }
        (record.done, record.failures, record.last_failure) = (record.done + 1, 0, None);
    }

    /// Returns how many times the task has failed.
    pub(super) fn note_failure(&mut self, view: &Perception, task: Task, kind: Option<LinkKind>) -> u32 {
        let record = self.records.entry(task).or_default();
        (record.failures, record.last_failure) = (record.failures + 1, Some((view.player.feet, kind)));
        record.failures
    }

    pub(super) fn next_plan<'a>(&mut self, view: &Perception, planner: &Planner<'a>) -> Option<Plan<'a>> {
        let (start, range) = (view.player_node(), weapon_choice::attack_range(view));
        self.is_lost = start.is_none();
        let mut candidates = Vec::new();
        for (task, penalty) in TaskList::list(view) {
            let record = self.records.entry(task).or_default();
            if record.done < MAX_REPEATS && record.failures < MAX_FAILURES {
                // Holding to a choice keeps it from dithering between two.
                let roll = || 5.0 + self.random.f32() * MAX_JITTER;
                let jitter = if self.latest == Some(task) { 0.0 } else { *record.jitter.get_or_insert_with(roll) };
                let may_recur = matches!(task, Task::Kill(_) | Task::Take(_));
                let repeats = if may_recur { 0.0 } else { record.done as f32 * REPEAT_PENALTY };
                let penalty = penalty + jitter + repeats + record.failures.saturating_sub(3) as f32 * FAILURE_PENALTY;
                let range = (range / (1.0 + record.failures as f32 * 0.3)).max(range.min(3.0));
                candidates.push(Candidate { task, site: task.site(view, range), penalty, limit: f32::INFINITY });
            }
        }
        // Trying the likely tasks first saves most searches from testing line of sight to every enemy.
        let (likely, last_resorts): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| it.penalty < LAST_RESORT);
        let choose = |candidates: &[Candidate]| planner.choose(view, start?, candidates, AllowedMoves::Anything);
        let likely_plan = choose(&likely);
        let is_new = self.stuck_reason.is_none()
            && likely_plan.is_none()
            && start.is_some()
            && !view.state.is_story_running()
            && !self.awaits_timer(view);
        if is_new || likely_plan.is_some() {
            self.stuck_reason = is_new.then(|| self.give_up(view, planner));
        }
        let plan = likely_plan.or_else(|| choose(&last_resorts));
        // What it has set off may yet open the way, and pressing the switch again could undo that.
        let is_trigger_running = view.state.is_story_running() && view.now - self.progress_at < STALE_SECONDS * 0.5;
        let plan = plan.filter(|plan| plan.penalty < REPEAT_PENALTY || !is_trigger_running);
        self.latest = plan.as_ref().map(|plan| plan.task).or(self.latest);
        self.idle_since = if plan.is_some() || is_trigger_running { None } else { self.idle_since.or(Some(view.now)) };
        plan
    }

    /// A pickup that is worth its detour. While it `fights`, only health is.
    pub(super) fn plan_pickup<'a>(
        &mut self,
        view: &Perception,
        planner: &Planner<'a>,
        fights: bool,
    ) -> Option<Plan<'a>> {
        let mut wanted = task_discovery::wanted_pickups(view);
        wanted.retain(|&(task, worth)| {
            let is_fresh = self.records.get(&task).is_none_or(|it| it.failures < 3 && view.now >= it.retry_at);
            is_fresh && (!fights || worth > 75.0)
        });
        if wanted.is_empty() {
            return None;
        }
        let candidate =
            |&(task, limit): &(Task, f32)| Candidate { task, site: task.site(view, 0.0), penalty: 0.0, limit };
        let candidates: Vec<_> = wanted.iter().map(candidate).collect();
        let plan = planner.choose(view, view.player_node()?, &candidates, AllowedMoves::Reversible);
        for (task, _) in wanted.into_iter().filter(|_| plan.is_none()) {
            self.records.entry(task).or_default().retry_at = view.now + RETRY_DELAY;
        }
        plan
    }

    fn give_up(&self, view: &Perception, planner: &Planner) -> GiveUp {
        let mut left: Vec<_> = TaskList::list(view).into_iter().filter(|&(_, penalty)| penalty < LAST_RESORT).collect();
        left.retain(|(task, _)| self.records.get(task).is_none_or(|record| record.done == 0));
        left.sort_by(|a, b| a.1.total_cmp(&b.1));
        let failing = left.iter().filter_map(|(task, _)| Some((*task, self.records.get(task)?)));
        let worst = failing.filter(|(_, record)| record.failures > 3).max_by_key(|(_, record)| record.failures);
        if let Some((task, (place, kind))) = worst.and_then(|(task, record)| Some((task, record.last_failure?))) {
            let failure = match kind {
                None => "got there, but failed",
                Some(LinkKind::Jump) => "kept missing a jump on the way",
                Some(LinkKind::Drop) => "could not get down from a ledge on the way",
                Some(LinkKind::Ladder) => "could not climb a ladder on the way",
                Some(LinkKind::Ride) => "could not ride a lift on the way",
                Some(LinkKind::Swim) => "got stuck in the water on the way",
                Some(_) => "got stuck on the way",
            };
            let reason = format!("{failure} to {}", task.describe(view));
            return GiveUp { reason, object: task.object(), place: Some(place) };
        }
        let names: Vec<_> = left.iter().take(3).map(|(task, _)| task.describe(view)).collect();
        let mut reason = match names.as_slice() {
            _ if self.is_lost => "ended up where there is no floor to plan from".to_owned(),
            [] => "found no exit in play, and no trigger left to set off".to_owned(),
            _ => format!("found no way to {}", names.join(", or to ")),
        };
        let goal = left.first().map(|(task, _)| task.position(view));
        let nearest = goal.and_then(|goal| Some((planner.nearest_approach(view, goal)?, goal)));
        if let Some((place, goal)) = nearest {
            let which = if names.len() > 1 { "the first" } else { "it" };
            reason += &format!("; its ways end {:.0} m from {which}", place.distance(goal));
        }
        let mut doors = view.level.objects.keys().filter(|&&id| view.state.is_in_play(id));
        if let Some((door, key)) = doors.find_map(|&id| Some((id, view.missing_key(id)?))) {
            reason += &format!("; {} is still locked, and needs \"{key}\"", view.level.title(door));
        }
        let object = left.first().and_then(|(task, _)| task.object());
        GiveUp { reason, object, place: nearest.map(|(place, _)| place) }
    }
}
