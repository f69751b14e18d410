//! The keys, exits, objectives, triggers and pickups that the player can't get to.
//!
//! One shut door cuts off many objects, so only the important ones behind it are reported.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    story::{Action, Condition, Trigger},
};
use ridgeline_sim::nav_grid::Reachable;

use super::{
    barrier::{Barrier, BarrierFinder},
    exploration::Exploration,
};
use crate::checks::{
    dead_triggers::motion_fix,
    problem::{Check, Fix, Problem},
    references::{event_object, target_of, trigger_position},
    story_analysis::{StoryAnalysis, finishes_level, items_from},
};

struct GoalChecker<'a> {
    exploration: &'a Exploration<'a>,
    safe: &'a Reachable,
    barriers: BarrierFinder<'a>,
}

pub(super) fn check<'a>(
    exploration: &'a Exploration<'a>,
    safe: &'a Reachable,
    is_reported: &dyn Fn(Id) -> bool,
    go_on: &'a dyn Fn() -> bool,
    found: &mut Vec<Problem>,
) {
    let Exploration { subject, progress, .. } = exploration;
    let mut inquiry = GoalChecker { exploration, safe, barriers: BarrierFinder::new(exploration, safe, go_on) };
    let is_missed = |id: Id| progress.is_present(id) && !exploration.can_reach(id) && go_on();
    for (id, object) in subject.cast() {
        let mut keys = items_from(subject, object).flat_map(|goods| &goods.keys);
        let problem = match (keys.find(|key| !progress.keys.contains(key.as_str())), &object.kind) {
            (Some(key), _) if is_missed(id) => Some(inquiry.check_key(id, object, key)),
            (_, ObjectKind::Exit) if is_missed(id) => {
                Some(inquiry.unreachable_problem(Check::UnreachableExit, "", id).0)
            }
            (_, ObjectKind::Pickup(_)) if !is_reported(id) && is_missed(id) => {
                let (problem, doors) = inquiry.unreachable_problem(Check::UnreachablePickup, "", id);
                doors.is_empty().then_some(problem)
            }
            _ => None,
        };
        found.extend(problem);
    }
    // Those that could not fire anyway have been named already.
    let hoped = StoryAnalysis::ignoring_reach(subject);
    for (&id, trigger) in &subject.level.triggers {
        if hoped.fired.contains(&id) && !progress.fired.contains(&id) {
            found.extend(inquiry.check_trigger(id, trigger, &is_missed));
        } else if progress.fired.contains(&id) {
            found
                .extend(trigger.actions.iter().filter_map(|action| inquiry.check_objective_target(action, &is_missed)));
        }
    }
    if hoped.is_finished && !progress.is_finished && !found.iter().any(|it| it.check == Check::UnreachableExit) {
        let message = "the player can't get to all that must be done before this level's exit appears";
        found.push(Problem::new(Check::UnreachableExit, message));
    }
}

impl GoalChecker<'_> {
    /// Also returns the shut doors on the way.
    fn unreachable_problem(&mut self, check: Check, preface: &str, id: Id) -> (Problem, Vec<Id>) {
        let (subject, barrier) = (self.exploration.subject, self.barriers.find(id));
        let position = subject.level.objects[&id].position;
        let (words, object, place, wanted, doors) = match barrier {
            Barrier::ClosedDoors(doors, before) => {
                let words = doors.first().map_or("out of reach".into(), |&door| self.describe_door(door));
                (words, doors.first().copied(), position, before, doors)
            }
            Barrier::NoPath { description: words, object, place } => {
                let is_near = place.is_some_and(|place| place.distance(position) < 8.0);
                (words, object, place.filter(|_| !is_near).unwrap_or(position), place.unwrap_or(position), Vec::new())
            }
        };
        let message = format!("{preface}the player can't get to {}: it is {words}", subject.name(id));
        // With a door in the way, it is the door's key or switch that needs fixing.
        let is_movable = doors.is_empty() || check != Check::UnreachableExit;
        let fix = self.move_fix(id, wanted).filter(|_| is_movable);
        (Problem::new(check, message).about([id]).involving(object).at(place).fix(fix), doors)
    }

    fn move_fix(&self, id: Id, wanted: Vec3) -> Option<Fix> {
        Some(Fix::moving("Move it within reach", id, self.exploration.safe_place_near(self.safe, wanted)?))
    }

    fn describe_door(&self, id: Id) -> String {
        let (subject, name) = (self.exploration.subject, self.exploration.subject.name(id));
        let object = &subject.level.objects[&id];
        match object.motion().map(|motion| &motion.key) {
            _ if !self.exploration.progress.is_present(id) => format!("beyond {name}, which never appears"),
            Some(Some(key)) => format!("behind {name}, and they never get the key \"{key}\""),
            Some(None) => format!("beyond {name}, which they can't set moving"),
            None => format!("behind {name}, which is never removed"),
        }
    }

    fn check_key(&mut self, id: Id, object: &Object, key: &str) -> Problem {
        let subject = self.exploration.subject;
        let preface = if let ObjectKind::Pickup(_) = object.kind {
            String::new()
        } else {
            format!("the key \"{key}\" can't be had: ")
        };
        let (mut problem, doors) = self.unreachable_problem(Check::UnreachableKey, &preface, id);
        let lock = |door: &Id| subject.level.objects[door].motion().and_then(|motion| motion.key.as_deref());
        let Some(&door) = doors.iter().find(|door| lock(door) == Some(key)) else { return problem };
        let holder = if preface.is_empty() {
            subject.name(id)
        } else {
            format!("{}, who holds the key \"{key}\",", subject.name(id))
        };
        let own =
            Problem::new(Check::KeyBehindDoor, format!("{holder} is behind its own door, {}", subject.name(door)));
        let unlock = motion_fix("Unlock the door", door, |motion| motion.key = None);
        own.about([id]).involving(door).at(object.position).fix(problem.fixes.pop()).fix(unlock)
    }

    fn check_trigger(&mut self, id: Id, trigger: &Trigger, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Exploration { subject, progress, .. } = self.exploration;
        let objective = trigger.actions.iter().find_map(|action| {
            if let Action::CompleteObjective(name) = action
                && !progress.objectives_done.contains(name.as_str())
            {
                Some(name)
            } else {
                None
            }
        });
        let (check, preface) = match objective {
            _ if !progress.is_finished && trigger.actions.iter().any(finishes_level) => {
                (Check::UnreachableExit, format!("{} can't finish the level: ", subject.name(id)))
            }
            Some(name) => (Check::UnreachableObjective, format!("the objective \"{name}\" can't be done: ")),
            None => (Check::DeadTrigger, format!("{} can never fire: ", subject.name(id))),
        };
        let zones = trigger
            .conditions
            .iter()
            .filter_map(|it| if let Condition::Inside(zone) = it { Some(*zone) } else { None });
        let Some(object) = event_object(&trigger.when).into_iter().chain(zones).find(|&object| is_missed(object))
        else {
            let reason = progress.why_cannot_fire(trigger).filter(|_| check == Check::UnreachableExit)?;
            return Some(Problem::new(check, preface + &reason).about([id]).at(trigger_position(subject, trigger)));
        };
        let (problem, doors) = self.unreachable_problem(check, &preface, object);
        let mut moved = trigger.actions.iter().filter_map(target_of).flat_map(|target| subject.members(target));
        let matters = doors.is_empty() || check != Check::DeadTrigger || moved.any(|moved| doors.contains(&moved));
        matters.then(|| problem.involving(id))
    }

    /// Reports an objective whose target is a zone that the player can't reach. Any other target may be a landmark or
    /// an enemy.
    fn check_objective_target(&mut self, action: &Action, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Action::Objective(objective) = action else { return None };
        let level = &self.exploration.subject.level;
        let zone = objective
            .target
            .filter(|id| level.objects.get(id).is_some_and(|object| object.kind == ObjectKind::Zone))?;
        let is_awaited = level.triggers.values().any(|trigger| event_object(&trigger.when) == Some(zone));
        let preface = format!("the objective \"{}\" leads nowhere: ", objective.name);
        (!is_awaited && is_missed(zone))
            .then(|| self.unreachable_problem(Check::UnreachableObjective, &preface, zone).0)
    }
}
