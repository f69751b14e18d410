//! The keys, exits, objectives, triggers and pickups that the player can't get to.
//!
//! One shut door cuts off many objects, so only the important ones behind it are reported.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{Kind, Object},
    story::{Action, Condition, Trigger},
};
use ridgeline_sim::walkable::Reach;

use super::{
    barrier::{Barrier, Barriers},
    exploration::Exploration,
};
use crate::checks::{
    problem::{Check, Fix, Problem},
    progress::{Progress, finishes, yields},
    references::{awaited, place_of, target_of},
    story::changing_motion,
};

struct Inquiry<'a> {
    exploration: &'a Exploration<'a>,
    safe: &'a Reach,
    barriers: Barriers<'a>,
}

pub(super) fn check<'a>(
    exploration: &'a Exploration<'a>,
    safe: &'a Reach,
    is_reported: &dyn Fn(Id) -> bool,
    go_on: &'a dyn Fn() -> bool,
    found: &mut Vec<Problem>,
) {
    let Exploration { subject, progress, .. } = exploration;
    let mut inquiry = Inquiry { exploration, safe, barriers: Barriers::new(exploration, safe, go_on) };
    let is_missed = |id: Id| progress.is_present(id) && !exploration.gets_to(id) && go_on();
    for (id, object) in subject.cast() {
        let mut keys = yields(subject, object).flat_map(|goods| &goods.keys);
        let problem = match (keys.find(|key| !progress.keys.contains(key.as_str())), &object.kind) {
            (Some(key), _) if is_missed(id) => Some(inquiry.key(id, object, key)),
            (_, Kind::Exit) if is_missed(id) => Some(inquiry.missed(Check::UnreachableExit, "", id).0),
            (_, Kind::Pickup(_)) if !is_reported(id) && is_missed(id) => {
                let (problem, doors) = inquiry.missed(Check::UnreachablePickup, "", id);
                doors.is_empty().then_some(problem)
            }
            _ => None,
        };
        found.extend(problem);
    }
    // Those that could not fire anyway have been named already.
    let hoped = Progress::unhindered(subject);
    for (&id, trigger) in &subject.level.triggers {
        if hoped.fired.contains(&id) && !progress.fired.contains(&id) {
            found.extend(inquiry.trigger(id, trigger, &is_missed));
        } else if progress.fired.contains(&id) {
            found.extend(trigger.actions.iter().filter_map(|action| inquiry.compass(action, &is_missed)));
        }
    }
    if hoped.is_finished && !progress.is_finished && !found.iter().any(|it| it.check == Check::UnreachableExit) {
        let message = "the player can't get to all that must be done before this level's exit appears";
        found.push(Problem::new(Check::UnreachableExit, message));
    }
}

impl Inquiry<'_> {
    /// Also returns the shut doors on the way.
    fn missed(&mut self, check: Check, preface: &str, id: Id) -> (Problem, Vec<Id>) {
        let (subject, barrier) = (self.exploration.subject, self.barriers.before(id));
        let position = subject.level.objects[&id].position;
        let (words, object, place, wanted, doors) = match barrier {
            Barrier::Shut(doors, before) => {
                let words = doors.first().map_or("out of reach".into(), |&door| self.shut(door));
                (words, doors.first().copied(), position, before, doors)
            }
            Barrier::Cut { words, object, place } => {
                let is_near = place.is_some_and(|place| place.distance(position) < 8.0);
                (words, object, place.filter(|_| !is_near).unwrap_or(position), place.unwrap_or(position), Vec::new())
            }
        };
        let message = format!("{preface}the player can't get to {}: it is {words}", subject.name(id));
        // With a door in the way, it is the door's key or switch that needs fixing.
        let is_movable = doors.is_empty() || check != Check::UnreachableExit;
        let fix = self.bringing(id, wanted).filter(|_| is_movable);
        (Problem::new(check, message).about([id]).involving(object).at(place).fix(fix), doors)
    }

    fn bringing(&self, id: Id, wanted: Vec3) -> Option<Fix> {
        Some(Fix::moving("Move it within reach", id, self.exploration.footing_near(self.safe, wanted)?))
    }

    fn shut(&self, id: Id) -> String {
        let (subject, name) = (self.exploration.subject, self.exploration.subject.name(id));
        let object = &subject.level.objects[&id];
        match object.motion().map(|motion| &motion.key) {
            _ if !self.exploration.progress.is_present(id) => format!("beyond {name}, which never appears"),
            Some(Some(key)) => format!("behind {name}, and they never get the key \"{key}\""),
            Some(None) => format!("beyond {name}, which they can't set moving"),
            None => format!("behind {name}, which is never removed"),
        }
    }

    fn key(&mut self, id: Id, object: &Object, key: &str) -> Problem {
        let subject = self.exploration.subject;
        let preface =
            if let Kind::Pickup(_) = object.kind { String::new() } else { format!("the key \"{key}\" can't be had: ") };
        let (mut problem, doors) = self.missed(Check::UnreachableKey, &preface, id);
        let lock = |door: &Id| subject.level.objects[door].motion().and_then(|motion| motion.key.as_deref());
        let Some(&door) = doors.iter().find(|door| lock(door) == Some(key)) else { return problem };
        let holder = if preface.is_empty() {
            subject.name(id)
        } else {
            format!("{}, who holds the key \"{key}\",", subject.name(id))
        };
        let own =
            Problem::new(Check::KeyBehindDoor, format!("{holder} is behind its own door, {}", subject.name(door)));
        let unlock = changing_motion("Unlock the door", door, |motion| motion.key = None);
        own.about([id]).involving(door).at(object.position).fix(problem.fixes.pop()).fix(unlock)
    }

    fn trigger(&mut self, id: Id, trigger: &Trigger, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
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
            _ if !progress.is_finished && trigger.actions.iter().any(finishes) => {
                (Check::UnreachableExit, format!("{} can't finish the level: ", subject.name(id)))
            }
            Some(name) => (Check::UnreachableObjective, format!("the objective \"{name}\" can't be done: ")),
            None => (Check::DeadTrigger, format!("{} can never fire: ", subject.name(id))),
        };
        let zones = trigger
            .conditions
            .iter()
            .filter_map(|it| if let Condition::Inside(zone) = it { Some(*zone) } else { None });
        let Some(object) = awaited(&trigger.when).into_iter().chain(zones).find(|&object| is_missed(object)) else {
            let reason = progress.hindrance(trigger).filter(|_| check == Check::UnreachableExit)?;
            return Some(Problem::new(check, preface + &reason).about([id]).at(place_of(subject, trigger)));
        };
        let (problem, doors) = self.missed(check, &preface, object);
        let mut moved = trigger.actions.iter().filter_map(target_of).flat_map(|target| subject.members(target));
        let matters = doors.is_empty() || check != Check::DeadTrigger || moved.any(|moved| doors.contains(&moved));
        matters.then(|| problem.involving(id))
    }

    /// Reports an objective whose target is a zone that the player can't reach. Any other target may be a landmark or
    /// an enemy.
    fn compass(&mut self, action: &Action, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Action::Objective(objective) = action else { return None };
        let level = &self.exploration.subject.level;
        let zone =
            objective.target.filter(|id| level.objects.get(id).is_some_and(|object| object.kind == Kind::Zone))?;
        let is_awaited = level.triggers.values().any(|trigger| awaited(&trigger.when) == Some(zone));
        let preface = format!("the objective \"{}\" leads nowhere: ", objective.name);
        (!is_awaited && is_missed(zone)).then(|| self.missed(Check::UnreachableObjective, &preface, zone).0)
    }
}
