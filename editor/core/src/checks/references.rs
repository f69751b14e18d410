//! Checks that all that objects and triggers refer to exists, and can do what is asked of it.

use glam::Vec3;
use ridgeline_formats::project::{
    Definitions, Id, Visit,
    definitions::{DefKind, Items},
    object::{Object, ObjectKind},
    story::{Action, Subject, Target, Trigger},
    visit::{Field, ItemKind, NameKind},
};

use super::{
    Check, Fix, Problem,
    context::CheckContext,
    lights::{fixed_lights, switchable_fix},
};
use crate::{
    document::Transaction,
    triggers::{TargetFilter, scripts, targets},
};

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    for (id, object) in context.dynamic() {
        found.extend(undefined_kind(context, id, object).map(|problem| problem.about([id]).at(object.position)));
    }
    if let Some(name) = context.level.loadout.as_ref().and_then(|items| undefined_items(context.definitions(), items)) {
        found.push(Problem::new(Check::Undefined, format!("this level's loadout has {name}, which is not defined")));
    }
    for (&id, trigger) in &context.level.triggers {
        let mut say = |problem: Problem| found.push(problem.about([id]).at(trigger_position(context, trigger)));
        let name = context.name(id);
        if let Some(missing) = trigger.when.object().and_then(|object| missing_object(context, object)) {
            let problem = Problem::new(Check::DanglingLink, format!("{name} waits for {missing}"));
            say(problem.fix(Fix::deleting("Delete the trigger", [id])));
        }
        for condition in &trigger.conditions {
            if let Some((_, missing)) = dangling_reference(context, condition) {
                let faulty = condition.clone();
                let fix = Fix::trigger("Remove the condition", id, move |it| it.conditions.retain(|it| *it != faulty));
                say(Problem::new(Check::DanglingLink, format!("a condition of {name} names {missing}")).fix(fix));
            }
        }
        let numbered = |branch, actions| (1..).zip(actions).map(move |(number, action)| (branch, number, action));
        for (branch, number, action) in
            numbered("", &trigger.actions).chain(numbered("\"otherwise\" ", &trigger.otherwise))
        {
            if let Some((check, fault)) = action_problem(context, action) {
                let problem = Problem::new(check, format!("{branch}action {number} of {name} {fault}"));
                say(problem.fix(enable_target_fix(context, action)).fix(repair_action_fix(id, action)));
            }
        }
    }
}

pub(super) fn has_dangling_reference(context: &CheckContext, trigger: &Trigger) -> bool {
    trigger.when.object().is_some_and(|id| missing_object(context, id).is_some())
        || trigger.conditions.iter().any(|condition| dangling_reference(context, condition).is_some())
}

/// Where the first object that a trigger names is.
pub(super) fn trigger_position(context: &CheckContext, trigger: &Trigger) -> Option<Vec3> {
    let targets = trigger.all_actions().filter_map(target_of).flat_map(|target| context.members(target));
    trigger.when.object().into_iter().chain(targets).find_map(|id| context.position(id))
}

fn missing_object(context: &CheckContext, id: Id) -> Option<String> {
    match id {
        _ if context.level.objects.contains_key(&id) => None,
        Id(0) => Some("an object that has not been chosen".into()),
        Id(number) => Some(format!("object #{number}, which is not in the level")),
    }
}

fn missing_group(context: &CheckContext, group: &str) -> Option<String> {
    let target = &Target::Group(group.into());
    let is_empty = context.members(target).is_empty() && targets::members(&context.level, target).next().is_none();
    is_empty.then(|| format!("the group \"{group}\", which has no members"))
}

pub(super) fn missing_target(context: &CheckContext, target: &Target) -> Option<String> {
    match target {
        Target::Object(id) => missing_object(context, *id),
        Target::Group(group) => missing_group(context, group),
    }
}

pub(super) fn script_literals(context: &CheckContext) -> impl Iterator<Item = &str> {
    scripts::literals(&context.world, &context.level, context.dynamic().map(|(_, object)| object))
}

/// The first reference in a condition or an action to something that doesn't exist.
fn dangling_reference(context: &CheckContext, part: &impl Visit) -> Option<(Check, String)> {
    let mut first = None;
    part.inspect(|field| {
        let link = |missing: String| (Check::DanglingLink, missing);
        first = first.take().or_else(|| match field {
            Field::Reference(ItemKind::Object, id) => missing_object(context, *id).map(link),
            Field::Name(NameKind::Group, group) => missing_group(context, group).map(link),
            Field::Name(NameKind::Level, name) if !context.project.game.levels.contains(name) => {
                Some(link(format!("the level \"{name}\", which is not in the game")))
            }
            // Keys and ammunition work by name alone.
            Field::Name(NameKind::Definition(kind @ (DefKind::Weapon | DefKind::Enemy | DefKind::Pickup)), name) => {
                let undefined = || (Check::Undefined, format!("the {} \"{name}\", which is not defined", kind.noun()));
                kind.get(context.definitions(), name).is_none().then(undefined)
            }
            _ => None,
        });
    });
    first
}

pub(super) fn target_of(action: &Action) -> Option<&Target> {
    use Action::*;
    match action {
        Open(target) | Close(target) | Toggle(target) | Spawn(target) | Remove(target) | Alert(target) => Some(target),
        TurnOn(target) | TurnOff(target) | PlayClip(target, _) => Some(target),
        ChangeKind(target, _) | ChangeSide(target, _) => Some(target),
        Teleport { who, .. } | Push { who, .. } => match who {
            Subject::Characters(target) => Some(target),
            Subject::Player | Subject::Activator => None,
        },
        Say(_) | Objective(_) | CompleteObjective(_) | Give(_) | Take(_) | Set(..) | Add(..) | Music(_) => None,
        Sound { .. } | Explode { .. } | FlyThrough(_) | Wait(_) | Checkpoint => None,
        ChangeLevel(_) | FinishLevel | Win | Lose(_) | Ask(_) => None,
    }
}

fn action_problem(context: &CheckContext, action: &Action) -> Option<(Check, String)> {
    if let Some((check, missing)) = dangling_reference(context, action) {
        return Some((check, format!("names {missing}")));
    }
    if let Some(target) = target_of(action) {
        if let Some(&first) = fixed_lights(context, action).first() {
            return Some((
                Check::IdleAction,
                format!("does nothing to {}, which is not switchable", context.name(first)),
            ));
        }
        let (suits, otherwise): (fn(&Object) -> bool, _) = if let Action::Alert(_)
        | Action::ChangeKind(..)
        | Action::ChangeSide(..)
        | Action::Teleport { .. }
        | Action::Push { .. } = action
        {
            (|object| matches!(object.kind, ObjectKind::Enemy(_)), "is not a character")
        } else if let Action::Spawn(_) = action {
            (|_| true, "is not dormant")
        } else if let Action::Remove(_) = action {
            (|_| true, "is not removable")
        } else if let Action::PlayClip(..) = action {
            (|_| true, "is scenery, which play can't change")
        } else if let Action::TurnOn(_) | Action::TurnOff(_) = action {
            let is_switchable =
                |it: &Object| TargetFilter::Switchable.matches(it) || TargetFilter::Character.matches(it);
            (is_switchable, "has no light, behaviour, script or endless motion")
        } else if let Action::Toggle(_) = action {
            (|object| TargetFilter::Toggled.matches(object), "is not a door, a lift or a light")
        } else {
            (|object| object.motion().is_some(), "is not a door or a lift")
        };
        if matches!(action, Action::PlayClip(_, clip) if clip.is_empty()) {
            return Some((Check::IdleAction, "does nothing: no clip has been chosen".into()));
        } else if context.members(target).iter().any(|id| suits(&context.level.objects[id])) {
            return None;
        }
        let (&first, _) = targets::members(&context.level, target).next()?;
        return Some((Check::IdleAction, format!("does nothing: {} {otherwise}", context.name(first))));
    }
    if matches!(action, Action::Ask(question) if question.answers.is_empty()) {
        return Some((Check::IdleAction, "asks a question that has no answers".into()));
    }
    let Action::CompleteObjective(name) = action else { return None };
    let mut actions = context.level.triggers.values().flat_map(Trigger::all_actions);
    let is_given = actions.any(|action| matches!(action, Action::Objective(given) if given.name == *name))
        || script_literals(context).any(|text| text == name);
    (!is_given).then(|| (Check::IdleAction, format!("does nothing: no trigger gives the objective \"{name}\"")))
}

/// A fix that makes the props that an action names able to respond to it.
fn enable_target_fix(context: &CheckContext, action: &Action) -> Option<Fix> {
    let lights = fixed_lights(context, action);
    if !lights.is_empty() {
        return Some(switchable_fix(lights, matches!(action, Action::Spawn(_))));
    }
    let (label, target, change): (_, _, fn(&mut Object)) = if let Action::Spawn(target) = action {
        ("Make it dormant", target, |object| object.dormant = true)
    } else if let Action::Remove(target) | Action::PlayClip(target, _) = action {
        ("Make it removable", target, |object| {
            if let ObjectKind::Prop(prop) = &mut object.kind {
                prop.removable = true;
            }
        })
    } else {
        return None;
    };
    let members = targets::members(&context.level, target);
    let props: Vec<Id> = members.filter(|(_, it)| matches!(it.kind, ObjectKind::Prop(_))).map(|(&id, _)| id).collect();
    let has_props = !props.is_empty();
    let change_all = move |edit: &mut Transaction| props.iter().for_each(|&id| edit.change_object(id, change));
    has_props.then(|| Fix::new(label, change_all))
}

/// A fix that removes the faulty part of an action, or the whole action if nothing else is left.
fn repair_action_fix(trigger: Id, action: &Action) -> Fix {
    let mut repaired = action.clone();
    let label = if let Action::Objective(objective) = &mut repaired {
        objective.target.take().map(|_| "Point the compass at nothing")
    } else if let Action::Sound { at, .. } = &mut repaired {
        at.take().map(|_| "Play it from everywhere")
    } else if let Action::ChangeLevel(_) = repaired {
        repaired = Action::FinishLevel;
        Some("Go on to the next level")
    } else {
        None
    };
    let (faulty, repaired) = (action.clone(), label.map(|_| repaired));
    Fix::trigger(label.unwrap_or("Remove the action"), trigger, move |trigger| {
        for actions in [&mut trigger.actions, &mut trigger.otherwise] {
            actions.retain_mut(|action| *action != faulty || repaired.clone().map(|it| *action = it).is_some());
        }
    })
}

/// Keys and ammunition work by name alone, so only weapons must be defined.
pub(super) fn undefined_items(definitions: &Definitions, items: &Items) -> Option<String> {
    let undefined = items.weapons.iter().find(|name| !definitions.weapons.contains_key(*name));
    undefined.map(|name| format!("the weapon \"{name}\""))
}

fn undefined_kind(context: &CheckContext, id: Id, object: &Object) -> Option<Problem> {
    let definitions = context.definitions();
    let is_undefined = |name: &&String| !definitions.pickups.contains_key(*name);
    use ObjectKind::*;
    let what = match &object.kind {
        ObjectKind::Enemy(enemy) if !definitions.enemies.contains_key(&enemy.kind) => "enemy",
        ObjectKind::Pickup(pickup) if is_undefined(&&pickup.kind) => "pickup",
        ObjectKind::Prop(prop) => {
            let name = prop.breakable.as_ref()?.drops.iter().find(is_undefined)?.clone();
            let message = format!("{} drops the pickup \"{name}\", which is not defined", context.name(id));
            let fix = Fix::prop("Don't drop it", id, move |prop| {
                if let Some(breakable) = &mut prop.breakable {
                    breakable.drops.retain(|drop| *drop != name);
                }
            });
            return Some(Problem::new(Check::Undefined, message).fix(fix));
        }
        Emitter(_) | Decal(_) | Sound(_) => return None,
        Billboard(_) | Enemy(_) | Pickup(_) | Light(_) | Interior(_) | Zone | Ladder | Start | Exit => return None,
    };
    let message = format!("{} is a kind of {what} that is not defined", context.name(id));
    Some(Problem::new(Check::Undefined, message).fix(Fix::deleting("Delete it", [id])))
}
