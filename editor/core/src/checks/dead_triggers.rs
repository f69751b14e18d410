//! Triggers that can never fire, doors that never open and objects that never appear, wherever the player goes.

use ridgeline_formats::project::{
    Id,
    object::{DoorMotion, Object, ObjectKind, OpenMode, Pickup},
    story::{Action, Trigger, TriggerEvent},
};

use super::{
    Check, Fix, Problem,
    context::CheckContext,
    references::{has_dangling_reference, trigger_position},
    start_and_exit::open_ground_near,
};
use crate::story::Possibilities;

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
    let (mut spawned, mut cleared) = (Vec::new(), Vec::new());
    for action in triggers.values().flat_map(|trigger| &trigger.actions) {
        if let Action::Spawn(target) = action {
            spawned.extend(context.members(target));
        } else if let Action::Open(target) | Action::Toggle(target) | Action::Remove(target) = action {
            cleared.extend(context.members(target));
        }
    }
    for (id, object) in context.dynamic().filter(|(_, object)| object.kind != ObjectKind::Start) {
        if object.dormant && !spawned.contains(&id) {
            let message = format!("{} is dormant, and no trigger spawns it", context.name(id));
            let fix = Fix::object("Put it in play from the start", id, |object| object.dormant = false);
            found.push(Problem::new(Check::NeverSpawned, message).about([id]).at(object.position).fix(fix));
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
