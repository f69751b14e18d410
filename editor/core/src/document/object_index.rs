//! Indexes the objects by group and by flag, so that no frame has to scan them all.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
};

#[derive(Default, PartialEq)]
pub struct ObjectIndex {
    groups: BTreeMap<String, BTreeSet<Id>>,
    markers: BTreeSet<Id>,
    hidden: BTreeSet<Id>,
    locked: BTreeSet<Id>,
    list_hash: u64,
}

impl ObjectIndex {
    /// A group's objects, including those in nested groups.
    pub fn members(&self, group: &str) -> &BTreeSet<Id> {
        static NOBODY: BTreeSet<Id> = BTreeSet::new();
        self.groups.get(group).unwrap_or(&NOBODY)
    }

    pub fn has_group(&self, group: &str) -> bool {
        self.groups.contains_key(group)
    }

    /// Objects with no model or texture, which the editor draws as lines.
    pub fn markers(&self) -> &BTreeSet<Id> {
        &self.markers
    }

    pub fn hidden(&self) -> &BTreeSet<Id> {
        &self.hidden
    }

    pub fn locked(&self) -> &BTreeSet<Id> {
        &self.locked
    }

    /// A hash of which objects there are, and of their names, groups and flags. Moving one leaves it as it is.
    pub fn list_hash(&self) -> u64 {
        self.list_hash
    }

    pub(super) fn insert(&mut self, id: Id, object: &Object) {
        self.list_hash ^= entry_hash(id, object);
        for group in object.groups() {
            self.groups.entry(group.into()).or_default().insert(id);
        }
        let is_drawn = matches!(
            object.kind,
            ObjectKind::Prop(_) | ObjectKind::Billboard(_) | ObjectKind::Enemy(_) | ObjectKind::Pickup(_)
        );
        self.markers.extend((!is_drawn).then_some(id));
        self.hidden.extend(object.hidden.then_some(id));
        self.locked.extend(object.locked.then_some(id));
    }

    pub(super) fn remove(&mut self, id: Id, object: &Object) {
        self.list_hash ^= entry_hash(id, object);
        for group in object.groups() {
            if self.groups.get_mut(group).is_some_and(|members| members.remove(&id) && members.is_empty()) {
                self.groups.remove(group);
            }
        }
        for set in [&mut self.markers, &mut self.hidden, &mut self.locked] {
            set.remove(&id);
        }
    }
}

/// Sorts and groups objects: equal for those with the same kind and the same model, texture or definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindKey<'a>(u8, &'a str, Option<&'a str>);

impl<'a> KindKey<'a> {
    /// Gameplay objects sort before scenery.
    pub fn of(kind: &'a ObjectKind) -> Self {
        match kind {
            ObjectKind::Start => Self(0, "", None),
            ObjectKind::Exit => Self(1, "", None),
            ObjectKind::Enemy(enemy) => Self(2, &enemy.kind, None),
            ObjectKind::Pickup(pickup) => Self(3, &pickup.kind, None),
            ObjectKind::Zone => Self(4, "", None),
            ObjectKind::Interior(_) => Self(5, "", None),
            ObjectKind::Ladder => Self(6, "", None),
            ObjectKind::Light(_) => Self(7, "", None),
            ObjectKind::Prop(prop) => match &prop.shape {
                Some(shape) => Self(8, shape.form.name(), None),
                None => Self(9, &prop.model, prop.part.as_deref()),
            },
            ObjectKind::Billboard(billboard) => Self(10, &billboard.texture, None),
        }
    }
}

fn entry_hash(id: Id, object: &Object) -> u64 {
    let mut hasher = DefaultHasher::new();
    (id, &object.name, &object.group, object.hidden, object.locked, KindKey::of(&object.kind)).hash(&mut hasher);
    hasher.finish()
}
