//! Indexes the objects by group and by flag, so that no frame has to scan them all.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{DefaultHasher, Hash, Hasher},
};

use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
};

use super::kind_info::{KindInfo, brushwork_name, is_stairs, terrain_cut};

#[derive(Default, PartialEq)]
pub struct ObjectIndex {
    groups: BTreeMap<String, BTreeSet<Id>>,
    markers: BTreeSet<Id>,
    hidden: BTreeSet<Id>,
    locked: BTreeSet<Id>,
    with_logic: BTreeSet<Id>,
    rooms: BTreeSet<Id>,
    stairs: BTreeSet<Id>,
    cutters: BTreeSet<Id>,
    list_hash: u64,
}

impl ObjectIndex {
    /// A group's objects, including those in nested groups.
    pub fn members(&self, group: &str) -> &BTreeSet<Id> {
        static EMPTY: BTreeSet<Id> = BTreeSet::new();
        self.groups.get(group).unwrap_or(&EMPTY)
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

    /// Objects with behaviours or scripts.
    pub fn with_logic(&self) -> &BTreeSet<Id> {
        &self.with_logic
    }

    pub fn rooms(&self) -> &BTreeSet<Id> {
        &self.rooms
    }

    pub(crate) fn stairs(&self) -> &BTreeSet<Id> {
        &self.stairs
    }

    /// Objects that cut the terrain.
    pub(crate) fn cutters(&self) -> &BTreeSet<Id> {
        &self.cutters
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
        self.markers.extend(KindInfo::of(&object.kind).marker.map(|_| id));
        self.hidden.extend(object.hidden.then_some(id));
        self.locked.extend(object.locked.then_some(id));
        self.with_logic.extend(object.has_logic().then_some(id));
        self.rooms.extend(object.as_room().map(|_| id));
        self.stairs.extend(is_stairs(object).then_some(id));
        self.cutters.extend(terrain_cut(object).map(|_| id));
    }

    pub(super) fn remove(&mut self, id: Id, object: &Object) {
        self.list_hash ^= entry_hash(id, object);
        for group in object.groups() {
            if self.groups.get_mut(group).is_some_and(|members| members.remove(&id) && members.is_empty()) {
                self.groups.remove(group);
            }
        }
        let Self { groups: _, markers, hidden, locked, with_logic, rooms, stairs, cutters, list_hash: _ } = self;
        for set in [markers, hidden, locked, with_logic, rooms, stairs, cutters] {
            set.remove(&id);
        }
    }
}

/// Sorts and groups objects: equal for those with the same kind and the same model, texture or definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindKey<'a>(u8, &'a str, Option<&'a str>);

impl<'a> KindKey<'a> {
    pub fn of(kind: &'a ObjectKind) -> Self {
        let KindInfo { order, asset, part, .. } = KindInfo::of(kind);
        Self(order, asset, part)
    }

    /// As [`Self::of`], but brushwork goes by what it is called, such as walls and floors.
    pub fn of_object(object: &'a Object) -> Self {
        brushwork_name(object).map_or_else(|| Self::of(&object.kind), |name| Self(8, name, None))
    }
}

fn entry_hash(id: Id, object: &Object) -> u64 {
    let mut hasher = DefaultHasher::new();
    (id, &object.name, &object.group, object.hidden, object.locked, KindKey::of_object(object)).hash(&mut hasher);
    hasher.finish()
}
