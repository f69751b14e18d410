//! Checks that what behaviours and scripts name exists, and that each behaviour has something to do.

use ridgeline_formats::project::{
    Visit,
    behaviours::{Behaviour, SettingValue},
    object::{Object, ObjectKind},
    story::Target,
};

use super::{
    Check, Fix, Problem,
    context::CheckContext,
    references::{missing_target, script_literals},
};
use crate::{
    objects::{behaviours::suits, references::retarget_all},
    triggers::{TargetFilter, targets},
};

pub(super) fn check(context: &CheckContext, found: &mut Vec<Problem>) {
    found.extend(dangling(context, "a script of this level", context.level.scripts.targets()));
    let with_logic = context.dynamic().filter(|(_, object)| object.has_logic());
    // An object that anything waits for or works is of use, even if it activates nothing itself.
    let mut named: Vec<Target> = with_logic.clone().flat_map(|(_, object)| object.logic_targets()).collect();
    named.extend(context.level.scripts.targets());
    named.extend(context.level.triggers.values().flat_map(|trigger| trigger.when.targets()));
    named.extend(script_literals(context).map(|text| Target::Group(text.into())));
    for (id, object) in with_logic {
        let name = context.name(id);
        let mut say = |problem: Problem| found.push(problem.about([id]).at(object.position));
        dangling(context, &name, object.logic_targets()).for_each(&mut say);
        let is_named = named.iter().any(|target| match target {
            Target::Object(other) => *other == id,
            Target::Group(group) => object.in_group(group),
        });
        for behaviour in &object.behaviours {
            let kind = behaviour.kind();
            let remove =
                || Fix::object("Remove the behaviour", id, move |it| it.behaviours.retain(|it| it.kind() != kind));
            if let Some(enemy) = undefined_enemy(context, behaviour) {
                say(Problem::new(Check::Undefined, format!("{name} sends {enemy}")).fix(remove()));
            } else if let Some(reason) = why_idle(context, object, behaviour, is_named) {
                say(Problem::new(Check::IdleAction, format!("{name} does nothing: {reason}")).fix(remove()));
            }
        }
    }
}

fn dangling(context: &CheckContext, owner: &str, targets: Vec<Target>) -> impl Iterator<Item = Problem> {
    targets.into_iter().filter_map(move |target| {
        let message = format!("{owner} names {}", missing_target(context, &target)?);
        let fix =
            Fix::new("Forget it", move |edit| _ = retarget_all(edit, |other| Some(other).filter(|it| *it != target)));
        Some(Problem::new(Check::DanglingLink, message).fix(fix))
    })
}

fn undefined_enemy(context: &CheckContext, behaviour: &Behaviour) -> Option<String> {
    let Behaviour::Spawner(spawner) = behaviour else { return None };
    let wave = spawner.waves.iter().find(|wave| !context.definitions().enemies.contains_key(&wave.enemy))?;
    Some(match wave.enemy.as_str() {
        "" => "an enemy that has not been chosen".into(),
        enemy => format!("the enemy \"{enemy}\", which is not defined"),
    })
}

fn why_idle(context: &CheckContext, object: &Object, behaviour: &Behaviour, is_named: bool) -> Option<String> {
    let title = behaviour.kind().title().to_lowercase();
    if !suits(behaviour.kind(), object) {
        return Some(format!("an object of its kind can't be a {title}"));
    }
    let is_empty = match behaviour {
        Behaviour::SequenceLock(lock) if lock.switches.is_empty() => Some("its lock has no switches"),
        Behaviour::Spawner(spawner) if spawner.waves.is_empty() => Some("it has no waves"),
        Behaviour::Button(button) if !(button.pressed || button.shot) => Some("it can be neither pressed nor shot"),
        _ => None,
    };
    if let Some(reason) = is_empty {
        return Some(reason.into());
    }
    let is_switch = matches!(behaviour, Behaviour::Button(_) | Behaviour::SequenceLock(_) | Behaviour::Keypad(_));
    let acts_itself = object.motion().is_some() || object.behaviours.len() > 1 || !object.scripts.is_empty();
    behaviour.clone().settings().into_iter().find_map(|setting| match setting.value {
        SettingValue::Activates(None) if is_switch && !is_named && !acts_itself => {
            Some("it activates nothing, and nothing waits for it".into())
        }
        SettingValue::Activates(Some(target)) => {
            let (&first, _) = targets::members(&context.level, target).next()?;
            let responds = |(_, object): (_, &Object)| {
                object.toggles_on_and_off() || (object.is_dynamic() && TargetFilter::Activatable.matches(object))
            };
            let is_deaf = !targets::members(&context.level, target).any(responds);
            is_deaf.then(|| format!("{} is not a door, is not dormant and has no behaviour", context.name(first)))
        }
        SettingValue::Zone(zone) => {
            let is_other = context.level.objects.get(zone)?.kind != ObjectKind::Zone;
            is_other.then(|| format!("{} is not a zone", context.name(*zone)))
        }
        _ => None,
    })
}
