//! The keys, exits, objectives, triggers and pickups that the player can't get to.
//!
//! One shut door cuts off many objects, so only the important ones behind it are reported.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    story::{Action, Condition, Trigger, TriggerEvent},
};

use super::exploration::Exploration;
use crate::{
    checks::{
        Check, Fix, Problem,
        dead_triggers::motion_fix,
        references::{target_of, trigger_position},
    },
    story::Barrier,
};

struct GoalChecker<'a> {
    exploration: &'a Exploration<'a>,
}

pub(super) fn check<'a>(exploration: &'a Exploration<'a>, is_reported: &dyn Fn(Id) -> bool, found: &mut Vec<Problem>) {
    let Exploration { context, story, explainer, keep_going, .. } = exploration;
    let (checker, observed) = (GoalChecker { exploration }, &explainer.search.observed);
    let is_missed = |id: Id| observed.was_present(id) && keep_going() && !explainer.reaches(id) && story.may_appear(id);
    for (id, object) in context.dynamic() {
        let mut keys = context.world.items_from(object).flat_map(|items| &items.keys);
        let problem = match (keys.find(|&key| !observed.keys.contains(key)), &object.kind) {
            (Some(key), _) if is_missed(id) => Some(checker.check_key(id, object, key)),
            (_, ObjectKind::Exit) if is_missed(id) => Some(checker.problem(Check::UnreachableExit, "", id).0),
            (_, ObjectKind::Pickup(_)) if !is_reported(id) && is_missed(id) => {
                let (problem, barrier) = checker.problem(Check::UnreachablePickup, "", id);
                (barrier.doors.is_empty() && (exploration.is_finished() || !barrier.is_deadly)).then_some(problem)
            }
            _ => None,
        };
        found.extend(problem);
    }
    // Those that could not fire anyway have been named already.
    let may_fire = |id: Id| story.why_cannot_fire(id, &|_| String::new()).is_none();
    for (&id, trigger) in &context.level.triggers {
        match missed_object(trigger, &is_missed).filter(|_| !observed.fired.contains(&id)) {
            Some(object) if may_fire(id) => found.extend(checker.check_trigger(id, trigger, object, &is_missed)),
            Some(_) => {}
            None => found.extend(trigger.all_actions().filter_map(|it| checker.check_objective_target(it, &is_missed))),
        }
    }
    let is_explained = found.iter().any(|problem| problem.check == Check::UnreachableExit);
    if explainer.search.is_exhaustive && !exploration.is_finished() && !is_explained && story.may_finish() {
        let cause = explainer.why_no_win();
        let first_trigger = cause.items.iter().find_map(|id| context.level.triggers.get(id));
        let place = cause.place.or_else(|| trigger_position(context, first_trigger?));
        let message = format!("this level can't be finished: {}", cause.text);
        found.push(
            Problem::new(Check::UnreachableExit, message)
                .about(cause.items.last().copied())
                .involving(cause.items)
                .at(place),
        );
    }
}

/// The zone, switch or pickup of a trigger that the player can't get to.
fn missed_object(trigger: &Trigger, is_missed: &dyn Fn(Id) -> bool) -> Option<Id> {
    let zone_of = |it: &Condition| if let Condition::Inside(zone) = it { Some(*zone) } else { None };
    // These come about from elsewhere than where the object is used or entered.
    use TriggerEvent::{Activated, Damaged, HealthBelow, Killed, Seen, SteppedOn};
    let event = trigger.when.object().filter(|_| {
        !matches!(trigger.when, Killed(_) | Damaged(_) | HealthBelow(..) | Seen(_) | Activated(_) | SteppedOn(_))
    });
    event.into_iter().chain(trigger.conditions.iter().filter_map(zone_of)).find(|&id| is_missed(id))
}

impl GoalChecker<'_> {
    fn problem(&self, check: Check, prefix: &str, id: Id) -> (Problem, Barrier) {
        let (context, barrier) = (self.exploration.context, self.exploration.explainer.barrier(id));
        let (position, cause) = (context.level.objects[&id].position, &barrier.cause);
        let is_elsewhere = |place: &Vec3| {
            place.distance(position) >= 8.0 && (check == Check::UnreachableExit || barrier.doors.is_empty())
        };
        let message = format!("{prefix}the player can't get to {}: it is {}", context.name(id), cause.text);
        // With a door or a danger in the way, it is that which needs fixing.
        let is_movable = (barrier.doors.is_empty() && !barrier.is_deadly) || check != Check::UnreachableExit;
        let to = is_movable.then(|| self.exploration.safe_place_near(barrier.before.unwrap_or(position))).flatten();
        let fix = to.map(|to| Fix::moving("Move it within reach", id, to));
        let problem = Problem::new(check, message).about([id]).involving(cause.items.iter().copied());
        (problem.at(cause.place.filter(is_elsewhere).unwrap_or(position)).fix(fix), barrier)
    }

    fn check_key(&self, id: Id, object: &Object, key: &str) -> Problem {
        let context = self.exploration.context;
        let (is_pickup, name) = (matches!(object.kind, ObjectKind::Pickup(_)), context.name(id));
        let prefix = if is_pickup { String::new() } else { format!("the key \"{key}\" can't be had: ") };
        let (mut problem, Barrier { doors, .. }) = self.problem(Check::UnreachableKey, &prefix, id);
        let lock = |door: &Id| context.level.objects[door].motion().and_then(|motion| motion.key.as_deref());
        let Some(&door) = doors.iter().find(|door| lock(door) == Some(key)) else { return problem };
        let Exploration { explainer, story, .. } = self.exploration;
        let is_spare = |(other, object): (Id, &Object)| {
            let has_key = context.world.items_from(object).any(|items| items.keys.contains(key));
            has_key && story.may_appear(other) && !explainer.barrier(other).doors.contains(&door)
        };
        // The door is not at fault if another such key lies before it.
        if context.dynamic().any(is_spare) {
            return problem;
        }
        let holder = if is_pickup { name } else { format!("{name}, who holds the key \"{key}\",") };
        let message = format!("{holder} is behind its own door, {}", context.name(door));
        let own = Problem::new(Check::KeyBehindDoor, message);
        let unlock = motion_fix("Unlock the door", door, |motion| motion.key = None);
        own.about([id]).involving([door]).at(object.position).fix(problem.fixes.pop()).fix(unlock)
    }

    /// For a trigger that waits on `object`, which is out of reach.
    fn check_trigger(&self, id: Id, trigger: &Trigger, object: Id, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Exploration { context, story, explainer, .. } = self.exploration;
        let is_never_done = |name: &&String| {
            let mut completers = context.level.triggers.values().filter(|other| {
                other.all_actions().any(|action| matches!(action, Action::CompleteObjective(done) if done == *name))
            });
            completers.all(|other| missed_object(other, is_missed).is_some())
        };
        let objectives = trigger
            .all_actions()
            .filter_map(|it| if let Action::CompleteObjective(name) = it { Some(name) } else { None });
        let (check, prefix) = match objectives.into_iter().find(is_never_done) {
            _ if explainer.search.goal.is_none() && story.endings().contains(&id) => {
                (Check::UnreachableExit, format!("{} can't finish the level: ", context.name(id)))
            }
            Some(name) => (Check::UnreachableObjective, format!("the objective \"{name}\" can't be done: ")),
            None => (Check::DeadTrigger, format!("{} can never fire: ", context.name(id))),
        };
        let (problem, Barrier { doors, is_deadly, .. }) = self.problem(check, &prefix, object);
        let mut moved = trigger.all_actions().filter_map(target_of).flat_map(|target| context.members(target));
        let is_own_fault = (doors.is_empty() && !is_deadly) || moved.any(|moved| doors.contains(&moved));
        (is_own_fault || check != Check::DeadTrigger).then(|| problem.involving([id]))
    }

    /// Reports an objective whose target is a zone that the player can't reach. Any other target may be a landmark or
    /// an enemy.
    fn check_objective_target(&self, action: &Action, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Action::Objective(objective) = action else { return None };
        let level = &self.exploration.context.level;
        let zone = objective.target.filter(|id| level.objects.get(id).is_some_and(|it| it.kind == ObjectKind::Zone))?;
        let is_awaited = level.triggers.values().any(|trigger| trigger.when.object() == Some(zone));
        let prefix = format!("the objective \"{}\" leads nowhere: ", objective.name);
        (!is_awaited && is_missed(zone)).then(|| self.problem(Check::UnreachableObjective, &prefix, zone).0)
    }
}
