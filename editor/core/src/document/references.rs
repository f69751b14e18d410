//! Keeps triggers, behaviours and scripts pointing at the right objects, as those are copied, regrouped and deleted.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{
    Id, Visit,
    object::Object,
    story::{Target, Trigger},
    visit::{Field, ItemKind, NameKind},
};

use super::{Document, LevelSettings, Transaction};

/// The object or group that a field names, if one has been chosen.
fn target(field: &Field) -> Option<Target> {
    match field {
        Field::Reference(ItemKind::Object, id) if **id != Id::NONE => Some(Target::Object(**id)),
        Field::Name(NameKind::Group, name) if !name.is_empty() => Some(Target::Group((*name).clone())),
        _ => None,
    }
}

/// False if it has lost a target that it can't do without.
fn retarget(part: &mut impl Visit, replace: &impl Fn(Target) -> Option<Target>) -> bool {
    fn count_unset(part: &impl Visit) -> usize {
        let mut count = 0;
        part.inspect(|field| {
            let is_target = matches!(field, Field::Reference(ItemKind::Object, _) | Field::Name(NameKind::Group, _));
            count += usize::from(is_target && target(&field).is_none());
        });
        count
    }
    let before = count_unset(part);
    part.visit(&mut |field| match (target(&field).map(replace), field) {
        (Some(Some(Target::Object(new))), Field::Reference(_, id)) => *id = new,
        (Some(Some(Target::Group(new))), Field::Name(_, name)) => *name = new,
        (Some(_), Field::Reference(_, id)) => *id = Id::NONE,
        (Some(_), Field::Name(_, name)) => name.clear(),
        _ => {}
    });
    count_unset(part) == before
}

/// Replaces each target. A condition or action that loses its target is removed. None if the event loses its own.
pub(crate) fn retargeted(trigger: &Trigger, replace: impl Fn(Target) -> Option<Target>) -> Option<Trigger> {
    let mut trigger = trigger.clone();
    trigger.conditions.retain_mut(|condition| retarget(condition, &replace));
    trigger.actions.retain_mut(|action| retarget(action, &replace));
    trigger.otherwise.retain_mut(|action| retarget(action, &replace));
    retarget(&mut trigger.when, &replace).then_some(trigger)
}

/// Replaces the targets of an object's behaviours and scripts. One that loses its target stays, with none chosen.
pub(crate) fn retarget_logic(object: &mut Object, replace: &impl Fn(Target) -> Option<Target>) {
    retarget(&mut object.behaviours, replace);
    retarget(&mut object.scripts, replace);
}

/// All that the level's triggers, behaviours and scripts name.
pub(crate) fn all_targets(document: &Document) -> Vec<Target> {
    let level = document.level();
    let of_objects = document.object_index().with_logic().iter().flat_map(|id| level.objects[id].logic_targets());
    of_objects.chain(level.triggers.targets()).chain(level.scripts.targets()).collect()
}

/// Replaces targets throughout the level. Returns how many triggers changed.
pub(crate) fn retarget_all(edit: &mut Transaction, replace: impl Fn(Target) -> Option<Target>) -> usize {
    for id in edit.object_index().with_logic().clone() {
        edit.change_object(id, |object| retarget_logic(object, &replace));
    }
    let mut settings = LevelSettings::of(edit.level());
    retarget(&mut settings.scripts, &replace);
    edit.set_settings(settings);
    let mut changes: Vec<_> = edit.level().triggers.iter().map(|(&id, old)| (id, retargeted(old, &replace))).collect();
    changes.retain(|(id, new)| new.as_ref() != edit.level().triggers.get(id));
    let count = changes.len();
    changes.into_iter().for_each(|(id, trigger)| edit.set_trigger(id, trigger));
    count
}

fn variables_in(part: &impl Visit) -> impl Iterator<Item = String> {
    part.names().into_iter().filter(|(kind, _)| *kind == NameKind::Variable).map(|(_, name)| name)
}

pub(crate) fn variables<'a>(triggers: impl IntoIterator<Item = &'a Trigger>) -> BTreeSet<String> {
    triggers.into_iter().flat_map(variables_in).collect()
}

/// The variables that these triggers both set and test, which are treated as local to them.
pub(crate) fn local_variables<'a>(triggers: impl IntoIterator<Item = &'a Trigger>) -> BTreeSet<String> {
    let (mut set, mut tested) = (BTreeSet::new(), BTreeSet::new());
    for trigger in triggers {
        set.extend(trigger.all_actions().flat_map(variables_in));
        tested.extend(variables_in(&trigger.when).chain(variables_in(&trigger.conditions)));
    }
    &set & &tested
}

pub(crate) fn map_positions(items: &mut impl Visit, moved: impl Fn(Vec3) -> Vec3) {
    items.visit(&mut |field| {
        if let Field::Position(point) = field {
            *point = moved(*point);
        }
    });
}
