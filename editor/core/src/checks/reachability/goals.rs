//! The keys, exits, objectives, triggers and pickups that the player can't get to.
//!
//! One shut door cuts off many objects, so only the important ones behind it are reported.

use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    story::{Action, Condition, Trigger},
};
use ridgeline_sim::walkable::Reachable;

use super::{
    barrier::{Barrier, BarrierFinder, NoPath},
    exploration::Exploration,
};
use crate::checks::{
    Check, Fix, Problem,
    dead_triggers::motion_fix,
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
    keep_going: &'a dyn Fn() -> bool,
    found: &mut Vec<Problem>,
) {
    let Exploration { context, story, .. } = exploration;
    let mut checker = GoalChecker { exploration, safe, barriers: BarrierFinder::new(exploration, safe, keep_going) };
    let is_missed = |id: Id| story.is_present(id) && !exploration.can_reach(id) && keep_going();
    for (id, object) in context.dynamic() {
        let mut keys = items_from(context, object).flat_map(|items| &items.keys);
        let problem = match (keys.find(|key| !story.keys.contains(key.as_str())), &object.kind) {
            (Some(key), _) if is_missed(id) => Some(checker.check_key(id, object, key)),
            (_, ObjectKind::Exit) if is_missed(id) => Some(checker.problem(Check::UnreachableExit, "", id).0),
            (_, ObjectKind::Pickup(_)) if !is_reported(id) && is_missed(id) => {
                let (problem, doors) = checker.problem(Check::UnreachablePickup, "", id);
                doors.is_empty().then_some(problem)
            }
            _ => None,
        };
        found.extend(problem);
    }
    // Those that could not fire anyway have been named already.
    let unlimited = StoryAnalysis::ignoring_reach(context);
    for (&id, trigger) in &context.level.triggers {
        if unlimited.fired.contains(&id) && !story.fired.contains(&id) {
            found.extend(checker.check_trigger(id, trigger, &is_missed));
        } else if story.fired.contains(&id) {
            found.extend(trigger.actions.iter().filter_map(|it| checker.check_objective_target(it, &is_missed)));
        }
    }
    if unlimited.is_finished && !story.is_finished && !found.iter().any(|it| it.check == Check::UnreachableExit) {
        let message = "the player can't get to all that must be done before this level's exit appears";
        found.push(Problem::new(Check::UnreachableExit, message));
    }
}

impl GoalChecker<'_> {
    /// Also returns the shut doors on the way.
    fn problem(&mut self, check: Check, prefix: &str, id: Id) -> (Problem, Vec<Id>) {
        let (context, barrier) = (self.exploration.context, self.barriers.find(id));
        let position = context.level.objects[&id].position;
        let (text, object, place, wanted, doors) = match barrier {
            Barrier::ClosedDoors(doors, before) => {
                let text = doors.first().map_or("out of reach".into(), |&door| self.describe_door(door));
                (text, doors.first().copied(), position, before, doors)
            }
            Barrier::NoPath(NoPath { description: text, object, place }) => {
                let is_near = place.is_some_and(|place| place.distance(position) < 8.0);
                (text, object, place.filter(|_| !is_near).unwrap_or(position), place.unwrap_or(position), Vec::new())
            }
        };
        let message = format!("{prefix}the player can't get to {}: it is {text}", context.name(id));
        // With a door in the way, it is the door's key or switch that needs fixing.
        let is_movable = doors.is_empty() || check != Check::UnreachableExit;
        let to = self.exploration.safe_place_near(self.safe, wanted).filter(|_| is_movable);
        let fix = to.map(|to| Fix::moving("Move it within reach", id, to));
        (Problem::new(check, message).about([id]).involving(object).at(place).fix(fix), doors)
    }

    fn describe_door(&self, id: Id) -> String {
        let (context, name) = (self.exploration.context, self.exploration.context.name(id));
        let object = &context.level.objects[&id];
        match object.motion().map(|motion| &motion.key) {
            _ if !self.exploration.story.is_present(id) => format!("beyond {name}, which never appears"),
            Some(Some(key)) => format!("behind {name}, and they never get the key \"{key}\""),
            Some(None) => format!("beyond {name}, which they can't set moving"),
            None => format!("behind {name}, which is never removed"),
        }
    }

    fn check_key(&mut self, id: Id, object: &Object, key: &str) -> Problem {
        let context = self.exploration.context;
        let (is_pickup, name) = (matches!(object.kind, ObjectKind::Pickup(_)), context.name(id));
        let prefix = if is_pickup { String::new() } else { format!("the key \"{key}\" can't be had: ") };
        let (mut problem, doors) = self.problem(Check::UnreachableKey, &prefix, id);
        let lock = |door: &Id| context.level.objects[door].motion().and_then(|motion| motion.key.as_deref());
        let Some(&door) = doors.iter().find(|door| lock(door) == Some(key)) else { return problem };
        let holder = if is_pickup { name } else { format!("{name}, who holds the key \"{key}\",") };
        let message = format!("{holder} is behind its own door, {}", context.name(door));
        let own = Problem::new(Check::KeyBehindDoor, message);
        let unlock = motion_fix("Unlock the door", door, |motion| motion.key = None);
        own.about([id]).involving(door).at(object.position).fix(problem.fixes.pop()).fix(unlock)
    }

    fn check_trigger(&mut self, id: Id, trigger: &Trigger, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Exploration { context, story, .. } = self.exploration;
        let objective = trigger.actions.iter().find_map(|action| {
            let Action::CompleteObjective(name) = action else { return None };
            (!story.objectives_done.contains(name.as_str())).then_some(name)
        });
        let (check, prefix) = match objective {
            _ if !story.is_finished && trigger.actions.iter().any(finishes_level) => {
                (Check::UnreachableExit, format!("{} can't finish the level: ", context.name(id)))
            }
            Some(name) => (Check::UnreachableObjective, format!("the objective \"{name}\" can't be done: ")),
            None => (Check::DeadTrigger, format!("{} can never fire: ", context.name(id))),
        };
        let zone_of = |it: &Condition| if let Condition::Inside(zone) = it { Some(*zone) } else { None };
        let zones = trigger.conditions.iter().filter_map(zone_of);
        let Some(object) = event_object(&trigger.when).into_iter().chain(zones).find(|&id| is_missed(id)) else {
            let reason = story.why_cannot_fire(trigger).filter(|_| check == Check::UnreachableExit)?;
            return Some(Problem::new(check, prefix + &reason).about([id]).at(trigger_position(context, trigger)));
        };
        let (problem, doors) = self.problem(check, &prefix, object);
        let mut moved = trigger.actions.iter().filter_map(target_of).flat_map(|target| context.members(target));
        let matters = doors.is_empty() || check != Check::DeadTrigger || moved.any(|moved| doors.contains(&moved));
        matters.then(|| problem.involving(id))
    }

    /// Reports an objective whose target is a zone that the player can't reach. Any other target may be a landmark or
    /// an enemy.
    fn check_objective_target(&mut self, action: &Action, is_missed: &dyn Fn(Id) -> bool) -> Option<Problem> {
        let Action::Objective(objective) = action else { return None };
        let level = &self.exploration.context.level;
        let zone = objective.target.filter(|id| level.objects.get(id).is_some_and(|it| it.kind == ObjectKind::Zone))?;
        let is_awaited = level.triggers.values().any(|trigger| event_object(&trigger.when) == Some(zone));
        let prefix = format!("the objective \"{}\" leads nowhere: ", objective.name);
        (!is_awaited && is_missed(zone)).then(|| self.problem(Check::UnreachableObjective, &prefix, zone).0)
    }
}
