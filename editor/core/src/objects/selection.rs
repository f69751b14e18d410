//! What a click or a box selects, and hiding and locking, which keep objects from being selected.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{Id, object::Object};

use crate::{Session, document::KindKey, tools::picking::local_bounds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectMode {
    Replace,
    /// Shift or Ctrl: adds, or takes away what was selected.
    Toggle,
    /// A double click: goes one group further in.
    Enter,
}

/// The outermost group around `id` that the selection is not already inside, if there is one.
fn group_to_select(session: &Session, id: Id, enters: bool) -> Option<&str> {
    let (index, selection) = (session.document.object_index(), &session.selection);
    session.document.level().objects.get(&id)?.groups().find(|group| {
        let members = index.members(group);
        let is_part = || enters || members.difference(selection).any(|id| !index.locked().contains(id));
        selection.is_empty() || !selection.is_subset(members) || !is_part()
    })
}

/// `ids` and the unlocked members of their groups.
fn with_groups(session: &Session, ids: impl IntoIterator<Item = Id>, enters: bool) -> BTreeSet<Id> {
    let (index, mut found) = (session.document.object_index(), BTreeSet::new());
    for id in ids {
        if found.insert(id)
            && let Some(group) = group_to_select(session, id, enters)
        {
            found.extend(index.members(group).difference(index.locked()));
        }
    }
    found
}

/// `hit` is what was under the pointer.
pub fn click(session: &mut Session, hit: Option<Id>, click: SelectMode) {
    let found = with_groups(session, hit, click == SelectMode::Enter);
    match click {
        SelectMode::Toggle if found.is_subset(&session.selection) => session.selection = &session.selection - &found,
        SelectMode::Toggle => session.selection.extend(found),
        SelectMode::Replace | SelectMode::Enter => session.selection = found,
    }
}

fn is_selectable(object: &Object) -> bool {
    !object.hidden && !object.locked
}

/// Selects the items whose centre or origin satisfies `contains`.
pub fn box_select(session: &mut Session, contains: impl Fn(Vec3) -> bool, waypoints_too: bool, adds: bool) {
    let level = session.document.level();
    let middle = |object: &Object| object.transform().transform_point3(local_bounds(session, object).centre());
    let contains = |point: Vec3| session.cut_above.is_none_or(|height| point.y <= height) && contains(point);
    let is_inside = |object: &Object| is_selectable(object) && (contains(object.position) || contains(middle(object)));
    let objects = level.objects.iter().filter(|(_, object)| is_inside(object)).map(|(&id, _)| id);
    let waypoints = level.waypoints.iter().filter(|(_, it)| waypoints_too && contains(it.position)).map(|(&id, _)| id);
    let mut found = with_groups(session, objects.chain(waypoints), false);
    if adds {
        found.append(&mut session.selection);
    }
    session.selection = found;
}

fn select_where(session: &mut Session, wanted: impl Fn(Id, &Object) -> bool) {
    let objects = session.document.level().objects.iter();
    session.selection = objects.filter(|&(&id, it)| is_selectable(it) && wanted(id, it)).map(|(&id, _)| id).collect();
}

pub fn all(session: &mut Session) {
    select_where(session, |_, _| true);
}

pub fn invert(session: &mut Session) {
    let before = std::mem::take(&mut session.selection);
    select_where(session, |id, _| !before.contains(&id));
}

/// Everything of the same model, texture or kind as something selected.
pub fn similar(session: &mut Session) {
    let objects = &session.document.level().objects;
    let kinds: BTreeSet<_> =
        session.selection.iter().filter_map(|id| Some(KindKey::of_object(objects.get(id)?))).collect();
    let alike = objects.iter().filter(|(_, it)| is_selectable(it) && kinds.contains(&KindKey::of_object(it)));
    session.selection = alike.map(|(&id, _)| id).collect();
}

/// The selection, except locked objects. A locked object can be selected in a list, but not changed.
pub fn editable(session: &Session) -> BTreeSet<Id> {
    let locked = session.document.object_index().locked();
    session.selection.iter().copied().filter(|id| !locked.contains(id)).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectFlag {
    Hidden,
    Locked,
}

impl ObjectFlag {
    /// The objects that have it.
    pub fn objects(self, session: &Session) -> &BTreeSet<Id> {
        let index = session.document.object_index();
        if self == Self::Hidden { index.hidden() } else { index.locked() }
    }

    /// One undo step. What is hidden or locked leaves the selection.
    pub fn set(self, session: &mut Session, ids: impl IntoIterator<Item = Id>, is_set: bool) {
        let names = if self == Self::Hidden { ["Show", "Hide"] } else { ["Unlock", "Lock"] };
        session.document.step(names[usize::from(is_set)], |edit| {
            for id in ids {
                edit.change_object(id, |object| {
                    *(if self == Self::Hidden { &mut object.hidden } else { &mut object.locked }) = is_set;
                    if is_set {
                        session.selection.remove(&id);
                    }
                });
            }
        });
    }

    pub fn clear_all(self, session: &mut Session) {
        self.set(session, self.objects(session).clone(), false);
    }
}

/// Hides everything but the selection.
pub fn isolate(session: &mut Session) {
    let others = session.document.level().objects.keys().filter(|id| !session.selection.contains(id));
    ObjectFlag::Hidden.set(session, others.copied().collect::<Vec<_>>(), true);
}
