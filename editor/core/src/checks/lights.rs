//! Finds the lights, emitters and sounds that play is meant to switch, and can't.

use ridgeline_formats::project::{
    Id, Visit,
    behaviours::SettingValue,
    object::{Object, ObjectKind},
    story::{Action, Target},
};

use super::{Check, Fix, Problem, context::CheckContext};
use crate::{
    document::Transaction,
    triggers::{scripts, targets},
};

/// Those that behaviours and scripts name. A trigger's are reported with its action.
pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    let objects = || context.dynamic().map(|(_, object)| object).filter(|object| object.has_logic());
    let mut named = Vec::new();
    for mut behaviour in objects().flat_map(|object| object.behaviours.clone()) {
        for setting in behaviour.settings() {
            if let SettingValue::Activates(Some(target)) = setting.value {
                named.extend(unswitched(context, target, Object::toggles_on_and_off));
            }
        }
    }
    let parameters = objects().flat_map(|object| object.scripts.targets()).chain(context.level.scripts.targets());
    let literals = scripts::literals(&context.world, &context.level, objects()).map(|text| Target::Group(text.into()));
    // A script may want a room's group for something else, but has no other use for one that holds only lights.
    let only_lights =
        |target: &Target| targets::members(&context.level, target).all(|(_, object)| has_switchable_flag(object));
    named.extend(
        parameters.chain(literals).filter(only_lights).flat_map(|it| unswitched(context, &it, has_switchable_flag)),
    );
    named.sort();
    named.dedup();
    for id in named {
        let message = format!("{} is named by a behaviour or a script, but is not switchable", context.name(id));
        let problem = Problem::new(Check::IdleAction, message).about([id]).at(context.position(id));
        found.push(problem.fix(switchable_fix(vec![id], false)));
    }
}

fn has_switchable_flag(object: &Object) -> bool {
    matches!(object.kind, ObjectKind::Light(_)) || object.is_emitter_or_sound()
}

fn unswitched(context: &CheckContext, target: &Target, is_meant: fn(&Object) -> bool) -> Vec<Id> {
    let members = targets::members(&context.level, target);
    members.filter(|(_, object)| is_meant(object) && !object.is_dynamic()).map(|(&id, _)| id).collect()
}

/// The lights that an action is aimed at, and leaves as they are.
pub(super) fn fixed_lights(context: &CheckContext, action: &Action) -> Vec<Id> {
    if let Action::TurnOn(target) | Action::TurnOff(target) | Action::Toggle(target) = action {
        unswitched(context, target, Object::toggles_on_and_off)
    } else if let Action::Spawn(target) | Action::Remove(target) = action {
        unswitched(context, target, has_switchable_flag)
    } else {
        Vec::new()
    }
}

pub(super) fn switchable_fix(lights: Vec<Id>, is_spawned: bool) -> Fix {
    let change = move |object: &mut Object| {
        object.make_switchable();
        object.dormant |= is_spawned;
    };
    Fix::new("Make it switchable", move |edit: &mut Transaction| {
        lights.iter().for_each(|&id| edit.change_object(id, change))
    })
}
