//! Triggers that can never fire, doors that never open and objects that never appear, wherever the player goes.

use std::collections::BTreeSet;

use ridgeline_formats::project::{
    Id, Visit,
    behaviours::{Behaviour, SettingValue},
    object::{DoorMotion, Object, ObjectKind, OpenMode, Pickup},
    story::{Action, Target, Trigger, TriggerEvent},
};
use ridgeline_sim::story::{Fact, StoryIndex};

use super::{
    Check, Fix, Problem,
    context::CheckContext,
    references::{has_dangling_reference, script_literals, trigger_position},
    start_and_exit::open_ground_near,
};
use crate::{story::Possibilities, triggers::TargetFilter};

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    let story = Possibilities::new(&context.world);
    let triggers = &context.level.triggers;
    for (&id, trigger) in triggers.iter().filter(|(_, trigger)| !has_dangling_reference(context, trigger)) {
        if let Some(reason) = story.why_cannot_fire(id, &|id| context.name(id)) {
            let message = format!("{} can never fire: {reason}", context.name(id));
            let problem = Problem::new(Check::DeadTrigger, message).about([id]).at(trigger_position(context, trigger));
            let delete = Fix::deleting("Delete the trigger", [id]);
            found.push(problem.fix(make_breakable_fix(context, trigger)).fix(delete));
        }
    }
    // What a dead trigger would have done is not a second problem.
    let mut spawned = activated(context);
    let (mut cleared, mut turned_on) = (spawned.clone(), spawned.clone());
    for action in triggers.values().flat_map(Trigger::all_actions) {
        if let Action::Toggle(target) = action {
            let members = context.members(target).into_iter();
            turned_on.extend(members.filter(|id| context.level.objects[id].toggles_on_and_off()));
        }
        if let Action::Spawn(target) = action {
            spawned.extend(context.members(target));
        } else if let Action::Open(target) | Action::Toggle(target) | Action::Remove(target) = action {
            cleared.extend(context.members(target));
        } else if let Action::TurnOn(target) = action {
            turned_on.extend(context.members(target));
        }
    }
    for (id, object) in context.dynamic().filter(|(_, object)| object.kind != ObjectKind::Start) {
        if object.dormant && !spawned.contains(&id) {
            let message = format!("{} is dormant, and no trigger spawns it", context.name(id));
            let fix = Fix::object("Put it in play from the start", id, |object| object.dormant = false);
            found.push(Problem::new(Check::NeverSpawned, message).about([id]).at(object.position).fix(fix));
        } else if object.off && TargetFilter::Switchable.matches(object) && !turned_on.contains(&id) {
            let message = format!("{} starts off, and nothing turns it on", context.name(id));
            let fix = Fix::object("Turn it on from the start", id, |object| object.off = false);
            found.push(Problem::new(Check::IdleAction, message).about([id]).at(object.position).fix(fix));
        } else if let Some(motion) = object.motion()
            && !(cleared.contains(&id) || object.breakable().is_some() || motion.opens == OpenMode::Always)
            && (motion.opens == OpenMode::ByTrigger || motion.key.as_ref().is_some_and(|key| !story.may_get_key(key)))
            && story.may_appear(id)
        {
            found.push(never_opens(context, id, motion).about([id]).at(object.position));
        }
    }
    let exit = context.dynamic().find(|(_, object)| object.kind == ObjectKind::Exit).map(|(id, _)| id);
    if let Some(first) = exit.or(story.endings().first().copied()).filter(|_| !story.may_finish()) {
        let never = if exit.is_none() { "can never fire" } else { "never appears" };
        let message = format!("this level can't be finished: {} {never}", context.name(first));
        found.push(Problem::new(Check::NoExit, message).about([first]).at(context.position(first)));
    }
}

/// The objects that a behaviour opens, spawns and turns on, and those to which a script might do so.
fn activated(context: &CheckContext) -> BTreeSet<Id> {
    let mut targets = context.level.scripts.targets();
    targets.extend(BTreeSet::from_iter(script_literals(context)).into_iter().map(|text| Target::Group(text.into())));
    for (id, object) in context.dynamic().filter(|(_, object)| object.has_logic()) {
        targets.extend(object.scripts.targets());
        for mut behaviour in object.behaviours.iter().cloned() {
            let is_lock = matches!(behaviour, Behaviour::SequenceLock(_) | Behaviour::Keypad(_));
            let is_button = matches!(behaviour, Behaviour::Button(_));
            for setting in behaviour.settings() {
                let SettingValue::Activates(target) = setting.value else { continue };
                // A button moves as it is pressed, and a lock with no target opens itself.
                let moves_itself = (is_button || (is_lock && target.is_none())) && !(object.dormant || object.off);
                targets.extend(target.take().into_iter().chain(moves_itself.then_some(Target::Object(id))));
            }
            // So does each of a lock's switches.
            if let Behaviour::SequenceLock(lock) = behaviour {
                let is_ready = |id: &Id| context.level.objects.get(id).is_some_and(|it| !(it.dormant || it.off));
                targets.extend(lock.switches.into_iter().filter(is_ready).map(Target::Object));
            }
        }
    }
    let mut activated: BTreeSet<Id> = targets.iter().flat_map(|target| context.members(target)).collect();
    let index = StoryIndex::new(&context.world);
    let is_scripted = |rule: &Id| match context.level.objects.get(rule) {
        Some(object) => !object.scripts.is_empty() || matches!(object.kind, ObjectKind::Enemy(_)),
        None => !context.level.triggers.contains_key(rule),
    };
    let is_changed = |id: &&Id| index.triggers_changing(&Fact::Object(**id)).iter().any(is_scripted);
    activated.extend(context.dynamic.iter().filter(is_changed));
    activated
}

/// A fix for a trigger that waits for an unbreakable prop to break.
fn make_breakable_fix(context: &CheckContext, trigger: &Trigger) -> Option<Fix> {
    let TriggerEvent::Killed(id) = trigger.when else { return None };
    let is_whole = matches!(&context.level.objects.get(&id)?.kind, ObjectKind::Prop(prop) if prop.breakable.is_none());
    is_whole.then(|| Fix::prop("Make the prop breakable", id, |prop| _ = prop.breakable.get_or_insert_default()))
}

pub(super) fn motion_fix(label: &str, door: Id, change: fn(&mut DoorMotion)) -> Fix {
    Fix::prop(label, door, move |prop| {
        if let Some(motion) = &mut prop.motion {
            change(motion);
        }
    })
}

fn never_opens(context: &CheckContext, id: Id, motion: &DoorMotion) -> Problem {
    let Some(key) = motion.key.as_ref().filter(|_| motion.opens != OpenMode::ByTrigger) else {
        let message = format!("{} opens only by trigger, and no trigger opens it", context.name(id));
        let fix = motion_fix("Let the player open it", id, |motion| motion.opens = OpenMode::OnUse);
        return Problem::new(Check::DoorNeverOpens, message).fix(fix);
    };
    let giver = context.definitions().pickups.iter().find(|(_, kind)| kind.gives.keys.contains(key));
    let add = giver.zip(context.start()).map(|((kind, _), (_, start))| {
        let place = open_ground_near(context, start.position + start.orientation() * glam::Vec3::NEG_Z * 3.0);
        Fix::adding("Put the key near the start", Object::new(ObjectKind::Pickup(Pickup { kind: kind.clone() }), place))
    });
    let message = format!("{} needs the key \"{key}\", which nothing in this level gives", context.name(id));
    Problem::new(Check::DoorNeverOpens, message).fix(add).fix(motion_fix("Unlock it", id, |motion| motion.key = None))
}
