//! Remembers what has been tried, chooses what to try next, and knows when to give up.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::project::{Id, story::When};
use ridgeline_sim::{Event, walkable::Way};

use super::{
    agenda::{self, Agenda, LAST_RESORT},
    arsenal,
    planner::{Candidate, Plan, Planner},
    route::Daring,
    sight::Sight,
    task::Task,
};

/// Metres added to a task for each time that it has been done already, and for each time that it failed.
const REPEAT: f32 = 400.0;
const TROUBLE: f32 = 12.0;
const MOST_REPEATS: u32 = 8;
const MOST_TROUBLES: u32 = 24;
/// The most random metres added to a task, so that seeds do tasks in different orders.
const WHIM: f32 = 20.0;
/// Seconds with nothing to try, and with nothing new achieved, after which it gives up.
const IDLE_SECONDS: f32 = 8.0;
const STALE_SECONDS: f32 = 300.0;
/// Seconds before it looks again for a path to a pickup that had none.
const SNOOZE: f32 = 3.0;

/// Why the bot gave up.
#[derive(Clone)]
pub(in crate::playtest) struct Surrender {
    pub(in crate::playtest) reason: String,
    /// What it could not get to, or past.
    pub(in crate::playtest) object: Option<Id>,
    /// Where it failed, if not where it stands.
    pub(in crate::playtest) place: Option<Vec3>,
}

#[derive(Default)]
struct Record {
    done: u32,
    troubles: u32,
    /// Where it last failed, and on which kind of link, if it was on the way.
    trouble: Option<(Vec3, Option<Way>)>,
    snoozed_until: f32,
    whim: Option<f32>,
}

pub(super) struct Errands {
    random: fastrand::Rng,
    records: BTreeMap<Task, Record>,
    fired: BTreeSet<Id>,
    latest: Option<Task>,
    progress_at: f32,
    idle_since: Option<f32>,
    is_lost: bool,
    /// Why no likely task was left. The last resorts that it tries after that would only hide the cause.
    stumped: Option<Surrender>,
}

impl Errands {
    pub(super) fn new(random: fastrand::Rng) -> Self {
        let (records, fired) = Default::default();
        Self { random, records, fired, latest: None, progress_at: 0.0, idle_since: None, is_lost: false, stumped: None }
    }

    pub(super) fn latest(&self) -> Option<Task> {
        self.latest
    }

    pub(super) fn stumped(&self) -> Option<&Surrender> {
        self.stumped.as_ref()
    }

    /// Whether the player was on no node when it last planned.
    pub(super) fn is_lost(&self) -> bool {
        self.is_lost
    }

    pub(super) fn review(&mut self, sight: &Sight, planner: &Planner, events: &[Event]) -> Result<(), Surrender> {
        let is_progress = |event: &Event| match event {
            Event::Triggered { trigger } => self.fired.insert(*trigger),
            Event::Died { .. } | Event::Broke { .. } => true,
            _ => false,
        };
        if events.iter().map(is_progress).fold(sight.scripted, |a, b| a | b) {
            (self.progress_at, self.idle_since) = (sight.now, None);
        }
        let is_idle = self.idle_since.is_some_and(|since| sight.now - since > IDLE_SECONDS);
        if (is_idle || sight.now - self.progress_at > STALE_SECONDS) && !self.awaits_timer(sight) {
            return Err(self.stumped.take().unwrap_or_else(|| self.surrender(sight, planner)));
        }
        Ok(())
    }

    fn awaits_timer(&self, sight: &Sight) -> bool {
        let mut unfired = sight.course.triggers.iter().filter(|(id, _)| !self.fired.contains(id));
        unfired.any(|(_, trigger)| matches!(trigger.when, When::Timer(seconds) if sight.now < seconds + 1.0))
    }

    pub(super) fn note_done(&mut self, sight: &Sight, task: Task) {
        let record = self.records.entry(task).or_default();
        if record.done == 0 {
            self.progress_at = sight.now;
        }
        (record.done, record.troubles, record.trouble) = (record.done + 1, 0, None);
    }

    /// Returns how many times the task has failed.
    pub(super) fn note_trouble(&mut self, sight: &Sight, task: Task, way: Option<Way>) -> u32 {
        let record = self.records.entry(task).or_default();
        (record.troubles, record.trouble) = (record.troubles + 1, Some((sight.player.feet, way)));
        record.troubles
    }

    pub(super) fn next<'a>(&mut self, sight: &Sight, planner: &Planner<'a>) -> Option<Plan<'a>> {
        let (start, range) = (sight.spot(), arsenal::attack_range(sight));
        self.is_lost = start.is_none();
        let mut candidates = Vec::new();
        for (task, reluctance) in Agenda::list(sight) {
            let record = self.records.entry(task).or_default();
            if record.done < MOST_REPEATS && record.troubles < MOST_TROUBLES {
                // Holding to a choice keeps it from dithering between two.
                let whim = if self.latest == Some(task) {
                    0.0
                } else {
                    *record.whim.get_or_insert_with(|| 5.0 + self.random.f32() * WHIM)
                };
                let repeats =
                    if matches!(task, Task::Kill(_) | Task::Take(_)) { 0.0 } else { record.done as f32 * REPEAT };
                let reluctance = reluctance + whim + repeats + record.troubles.saturating_sub(3) as f32 * TROUBLE;
                let range = (range / (1.0 + record.troubles as f32 * 0.3)).max(range.min(3.0));
                candidates.push(Candidate { task, site: task.site(sight, range), reluctance, limit: f32::INFINITY });
            }
        }
        // Trying the likely tasks first saves most searches from testing line of sight to every enemy.
        let (likely, desperate): (Vec<_>, Vec<_>) = candidates.into_iter().partition(|it| it.reluctance < LAST_RESORT);
        let choose = |candidates: &[Candidate]| planner.choose(sight, start?, candidates, Daring::Anything);
        let hopeful = choose(&likely);
        let is_new = self.stumped.is_none()
            && hopeful.is_none()
            && start.is_some()
            && !sight.state.is_story_running()
            && !self.awaits_timer(sight);
        if is_new || hopeful.is_some() {
            self.stumped = is_new.then(|| self.surrender(sight, planner));
        }
        let plan = hopeful.or_else(|| choose(&desperate));
        // What it has set off may yet open the way, and pressing the switch again could undo that.
        let is_unfolding = sight.state.is_story_running() && sight.now - self.progress_at < STALE_SECONDS * 0.5;
        let plan = plan.filter(|plan| plan.reluctance < REPEAT || !is_unfolding);
        self.latest = plan.as_ref().map(|plan| plan.task).or(self.latest);
        self.idle_since = if plan.is_some() || is_unfolding { None } else { self.idle_since.or(Some(sight.now)) };
        plan
    }

    /// A pickup that is worth its detour. Under fire, only health is.
    pub(super) fn supply<'a>(&mut self, sight: &Sight, planner: &Planner<'a>, under_fire: bool) -> Option<Plan<'a>> {
        let mut wanted = agenda::shopping(sight);
        wanted.retain(|&(task, worth)| {
            let is_fresh = self.records.get(&task).is_none_or(|it| it.troubles < 3 && sight.now >= it.snoozed_until);
            is_fresh && (!under_fire || worth > 75.0)
        });
        if wanted.is_empty() {
            return None;
        }
        let candidate =
            |&(task, limit): &(Task, f32)| Candidate { task, site: task.site(sight, 0.0), reluctance: 0.0, limit };
        let plan =
            planner.choose(sight, sight.spot()?, &wanted.iter().map(candidate).collect::<Vec<_>>(), Daring::Return);
        for (task, _) in wanted.into_iter().filter(|_| plan.is_none()) {
            self.records.entry(task).or_default().snoozed_until = sight.now + SNOOZE;
        }
        plan
    }

    fn surrender(&self, sight: &Sight, planner: &Planner) -> Surrender {
        let mut left: Vec<_> =
            Agenda::list(sight).into_iter().filter(|&(_, reluctance)| reluctance < LAST_RESORT).collect();
        left.retain(|(task, _)| self.records.get(task).is_none_or(|record| record.done == 0));
        left.sort_by(|a, b| a.1.total_cmp(&b.1));
        let troubled = left.iter().filter_map(|(task, _)| Some((*task, self.records.get(task)?)));
        let worst = troubled.filter(|(_, record)| record.troubles > 3).max_by_key(|(_, record)| record.troubles);
        if let Some((task, (place, way))) = worst.and_then(|(task, record)| Some((task, record.trouble?))) {
            let trouble = match way {
                None => "got there, but failed",
                Some(Way::Jump) => "kept missing a jump on the way",
                Some(Way::Drop) => "could not get down from a ledge on the way",
                Some(Way::Ladder) => "could not climb a ladder on the way",
                Some(Way::Ride) => "could not ride a lift on the way",
                Some(Way::Swim) => "got stuck in the water on the way",
                Some(_) => "got stuck on the way",
            };
            return Surrender {
                reason: format!("{trouble} to {}", task.describe(sight)),
                object: task.object(),
                place: Some(place),
            };
        }
        let names: Vec<_> = left.iter().take(3).map(|(task, _)| task.describe(sight)).collect();
        let mut reason = match names.as_slice() {
            _ if self.is_lost => "ended up where there is no floor to plan from".to_owned(),
            [] => "found no exit in play, and no trigger left to set off".to_owned(),
            _ => format!("found no way to {}", names.join(", or to ")),
        };
        let nearest = left
            .first()
            .and_then(|(task, _)| Some((planner.nearest_approach(sight, task.place(sight))?, task.place(sight))));
        if let Some((place, goal)) = nearest {
            reason += &format!(
                "; its ways end {:.0} m from {}",
                place.distance(goal),
                if names.len() > 1 { "the first" } else { "it" }
            );
        }
        let mut doors = sight.course.objects.keys().filter(|&&id| sight.state.is_in_play(id));
        if let Some((door, key)) = doors.find_map(|&id| Some((id, sight.missing_key(id)?))) {
            reason += &format!("; {} is still locked, and needs \"{key}\"", sight.course.title(door));
        }
        Surrender {
            reason,
            object: left.first().and_then(|(task, _)| task.object()),
            place: nearest.map(|(place, _)| place),
        }
    }
}
