//! Groups: objects that are selected as one, and that a trigger can name together.

use std::collections::BTreeSet;

use ridgeline_formats::project::{Id, object::Object, story::Target};

use super::references;
use crate::{
    Session,
    document::{Document, Gesture, Transaction, naming::unused_name},
};

/// The groups that have all their members among `ids`.
pub(crate) fn contained_in(document: &Document, ids: &BTreeSet<Id>) -> BTreeSet<String> {
    let objects = ids.iter().filter_map(|id| document.level().objects.get(id));
    let touched: BTreeSet<&str> = objects.flat_map(Object::groups).collect();
    let is_contained = |group: &&str| document.object_index().members(group).is_subset(ids);
    touched.into_iter().filter(is_contained).map(String::from).collect()
}

/// The outermost groups that are wholly selected.
pub fn selected(session: &Session) -> BTreeSet<String> {
    let whole = contained_in(&session.document, &session.selection);
    let objects = session.selection.iter().filter_map(|id| session.document.level().objects.get(id));
    let outermost: BTreeSet<&str> = objects.filter_map(|it| it.groups().find(|group| whole.contains(*group))).collect();
    outermost.into_iter().map(String::from).collect()
}

/// The group that the selection is, if it is just one.
pub fn only_selected(session: &Session) -> Option<String> {
    let first = session.document.level().objects.get(session.selection.first()?)?;
    first.groups().find(|group| *session.document.object_index().members(group) == session.selection).map(String::from)
}

/// `wanted`, or else that with the first free number in place of any that it ends in.
pub(super) fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.rsplit_once(' ').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(wanted, |(stem, _)| stem);
    if is_taken(wanted) { unused_name(stem, |name| name == stem || is_taken(name)) } else { wanted.into() }
}

pub(super) fn path<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().collect::<Vec<_>>().join("/")
}

fn regroup(edit: &mut Transaction, ids: impl IntoIterator<Item = Id>, group: impl Fn(&Object) -> String) {
    for id in ids {
        edit.change_object(id, |object| object.group = group(object));
    }
}

/// Puts `ids` in a new group, inside any that they all belong to. Whole groups among them go in as they are.
pub(crate) fn create(document: &mut Document, gesture: Gesture, ids: &BTreeSet<Id>, wanted: &str) -> Option<String> {
    let whole = contained_in(document, ids);
    let mut objects = ids.iter().filter_map(|id| document.level().objects.get(id));
    let shared = objects.next()?.groups().filter(|group| !whole.contains(*group));
    let holds_all = |group: &&str| objects.clone().all(|object| object.in_group(group));
    let outer = path(shared.filter(holds_all));
    let name = free_name(wanted, |name| document.object_index().has_group(name));
    regroup(&mut document.edit(gesture), ids.iter().copied(), |object| {
        let inner = object.groups().filter(|group| whole.contains(*group));
        path([&*outer, &*name].into_iter().filter(|name| !name.is_empty()).chain(inner))
    });
    Some(name)
}

/// Returns the new group's name, or None if no object is selected.
pub fn group(session: &mut Session) -> Option<String> {
    session.document.finish();
    let name = create(&mut session.document, Gesture::new("Group"), &session.selection, "Group");
    session.document.finish();
    name
}

/// Dissolves the outermost selected groups. An object selected on its own leaves its innermost group.
/// Refuses, saying why, to dissolve one that a trigger or a behaviour names.
pub fn ungroup(session: &mut Session) -> Result<(), String> {
    let dissolved = selected(session);
    for target in references::all_targets(&session.document) {
        if let Target::Group(name) = target
            && dissolved.contains(&name)
        {
            return Err(format!(
                "A trigger or a behaviour names the group \"{name}\". Point it elsewhere before you ungroup."
            ));
        }
    }
    session.document.step("Ungroup", |edit| {
        regroup(edit, session.selection.iter().copied(), |object| {
            let leaves = object.groups().find(|group| dissolved.contains(*group)).or(object.groups().last());
            path(object.groups().filter(|group| Some(*group) != leaves))
        });
    });
    Ok(())
}

/// Also updates the triggers and behaviours that name the group. The error says why the new name can't be used.
pub fn rename(document: &mut Document, old: &str, new: &str) -> Result<(), String> {
    let new = new.trim();
    if new.is_empty() || new.contains('/') {
        return Err("A group needs a name, with no / in it.".into());
    }
    if new != old && document.object_index().has_group(new) {
        return Err(format!("There is a group called \"{new}\" already."));
    }
    let members = document.object_index().members(old).clone();
    document.step("Rename group", |edit| {
        regroup(edit, members, |object| path(object.groups().map(|group| if group == old { new } else { group })));
        references::retarget_all(edit, |target| {
            Some(if target == Target::Group(old.into()) { Target::Group(new.into()) } else { target })
        });
    });
    Ok(())
}
