//! Keeps triggers pointing at the right objects, as those are copied, regrouped and deleted.

use std::collections::BTreeSet;

use ridgeline_formats::project::{
    Id,
    story::{Action, Target, Trigger},
};

use crate::{
    document::Transaction,
    story::{Operand, Part, clauses},
};

pub(super) fn targets(trigger: &Trigger) -> Vec<(Part, Target)> {
    let mut found = Vec::new();
    for (part, clause) in clauses(&mut trigger.clone()) {
        for operand in clause.operands {
            if let Operand::Objects(_, slot) = operand {
                found.extend(slot.get().map(|target| (part, target)));
            }
        }
    }
    found
}

/// Replaces each target. A condition or action that loses its own goes too, and with the event goes the trigger.
pub(super) fn retargeted(trigger: &Trigger, replace: impl Fn(Target) -> Option<Target>) -> Option<Trigger> {
    let (mut trigger, mut lost) = (trigger.clone(), Vec::new());
    for (part, clause) in clauses(&mut trigger) {
        for operand in clause.operands {
            let Operand::Objects(_, mut slot) = operand else { continue };
            let Some(new) = slot.get().map(&replace) else { continue };
            lost.extend((new.is_none() && !slot.is_optional()).then_some(part));
            slot.set(new);
        }
    }
    for part in lost.into_iter().rev() {
        match part {
            Part::When => return None,
            Part::Condition(index) => _ = trigger.conditions.remove(index),
            Part::Action(index) => _ = trigger.actions.remove(index),
        }
    }
    Some(trigger)
}

/// The same for every trigger of the level. Gives how many changed.
pub(super) fn retarget_all(edit: &mut Transaction, replace: impl Fn(Target) -> Option<Target>) -> usize {
    let changed =
        |(&id, old): (&Id, &Trigger)| Some((id, retargeted(old, &replace))).filter(|it| it.1.as_ref() != Some(old));
    let changes: Vec<_> = edit.level().triggers.iter().filter_map(changed).collect();
    let count = changes.len();
    changes.into_iter().for_each(|(id, trigger)| edit.set_trigger(id, trigger));
    count
}

pub(super) fn visit_variables(trigger: &mut Trigger, mut visit: impl FnMut(Part, &mut String)) {
    for (part, clause) in clauses(trigger) {
        for operand in clause.operands {
            if let Operand::Variable(name) = operand {
                visit(part, name);
            }
        }
    }
}

pub(super) fn variables<'a>(triggers: impl IntoIterator<Item = &'a Trigger>) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for trigger in triggers {
        visit_variables(&mut trigger.clone(), |_, name| _ = names.insert(name.clone()));
    }
    names
}

/// Those that these triggers both set and test, and so keep for themselves.
pub(super) fn inner_variables<'a>(triggers: impl IntoIterator<Item = &'a Trigger>) -> BTreeSet<String> {
    let (mut set, mut tested) = (BTreeSet::new(), BTreeSet::new());
    for trigger in triggers {
        visit_variables(&mut trigger.clone(), |part, name| {
            if matches!(part, Part::Action(_)) { &mut set } else { &mut tested }.insert(name.clone());
        });
    }
    &set & &tested
}

/// Moves the views of its fly-throughs, which are places in the level.
pub(super) fn move_views(trigger: &mut Trigger, place: impl Fn(glam::Vec3) -> glam::Vec3) {
    for action in &mut trigger.actions {
        if let Action::FlyThrough(stops) = action {
            stops
                .iter_mut()
                .for_each(|stop| (stop.position, stop.look_at) = (place(stop.position), place(stop.look_at)));
        }
    }
}
