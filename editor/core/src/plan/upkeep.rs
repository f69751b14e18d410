//! Brings openings, doors, stairwells and lights into line with rooms and stairs, whichever tool changed those.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine2, Vec2, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        object::Object,
        room::{MAX_HOLES, Opening, Room},
        story::Target,
    },
};

use super::{
    PlacedRoom, Plan, doors, lights, openings, outline,
    placed::{change_room, is_same_place},
    stairwells,
};
use crate::document::{Transaction, kind_info::is_stairs, references};

/// The rooms and stairs as they were when the gesture began.
struct Past {
    /// Of those that it has changed. None for a new one.
    changed: BTreeMap<Id, Option<Object>>,
    plan: Plan,
    /// The parts of the map in which anything may be out of line.
    areas: Vec<[Vec2; 2]>,
}

impl Past {
    fn of(edit: &Transaction) -> Option<Self> {
        let (objects, is_ours) = (&edit.level().objects, |it: &Object| it.as_room().is_some() || is_stairs(it));
        let matters = |&(id, old): &(Id, Option<&Object>)| match objects.get(&id) {
            Some(now) => is_ours(now) || old.is_some_and(is_ours),
            None => old.is_some_and(|old| is_ours(old) || old.motion().is_some()),
        };
        let changed = BTreeMap::from_iter(edit.originals().filter(matters).map(|(id, old)| (id, old.cloned())));
        if changed.is_empty() {
            return None;
        }
        let versions = changed.iter().flat_map(|(id, old)| old.iter().chain(objects.get(id)));
        let area = |object: &Object| {
            let placed = Aabb::UNIT.transformed(&object.transform());
            PlacedRoom::new(Id::NONE, object).map_or([placed.min.xz(), placed.max.xz()], |room| room.bounds)
        };
        let mut past = Self { areas: versions.map(area).collect(), changed, plan: Plan { rooms: Vec::new() } };
        let rooms = past.objects(edit, edit.object_index().rooms()).filter_map(|(id, it)| PlacedRoom::new(id, it));
        past.plan.rooms = rooms.collect();
        Some(past)
    }

    /// What `ids` were, and the others that have changed.
    fn objects<'a>(&'a self, edit: &'a Transaction, ids: &'a BTreeSet<Id>) -> impl Iterator<Item = (Id, &'a Object)> {
        let unchanged =
            ids.iter().filter(|id| !self.changed.contains_key(id)).map(|id| (*id, &edit.level().objects[id]));
        unchanged.chain(self.changed.iter().filter_map(|(id, old)| Some((*id, old.as_ref()?))))
    }

    fn room<'a>(&'a self, edit: &'a Transaction, id: Id) -> Option<&'a Room> {
        self.changed.get(&id).map_or(edit.level().objects.get(&id), Option::as_ref)?.as_room()
    }

    fn affects(&self, room: &PlacedRoom) -> bool {
        self.areas.iter().any(|&area| outline::bounds_meet(area, room.bounds, 0.1))
    }

    /// What a room was, or else the room that it is a copy of.
    fn origin(&self, edit: &Transaction, id: Id) -> Option<&PlacedRoom> {
        let now = edit.level().objects.get(&id)?.as_room()?;
        let places = |room: &Room| Vec::from_iter(room.openings.iter().map(|it| (it.at, it.sill)));
        let is_alike = |old: &Room| old.outline == now.outline && old.style == now.style && places(old) == places(now);
        let copied = || self.plan.rooms.iter().find(|old| self.room(edit, old.id).is_some_and(is_alike));
        self.plan.room(id).or_else(copied)
    }

    /// What an opening of the room `id` was in `origin`, unless it has been moved within the room.
    fn opening<'a>(&self, edit: &Transaction, origin: &'a PlacedRoom, id: Id, index: usize) -> Option<&'a Opening> {
        let now = edit.level().objects.get(&id)?.as_room()?.openings.get(index)?;
        let (old, stretch) = (&self.room(edit, origin.id)?.openings, self.stretch(edit, id));
        let is_it =
            |old: &Opening| is_same_place(&Opening { at: stretch.transform_point2(old.at), ..old.clone() }, now);
        origin.openings.get(old.iter().position(is_it).or_else(|| old.iter().position(|old| is_same_place(old, now)))?)
    }

    /// How a room has been scaled or mirrored within its own space, if it has.
    fn stretch(&self, edit: &Transaction, id: Id) -> Affine2 {
        let found = || {
            let (old, now) = (&self.room(edit, id)?.outline, &edit.level().objects.get(&id)?.as_room()?.outline);
            let (from, to) = (*old.first()?, *now.first()?);
            let factor = |axis: usize| {
                let far = old.iter().zip(now).max_by_key(|(old, _)| (old[axis] - from[axis]).abs().to_bits())?;
                Some((far.1[axis] - to[axis]) / (far.0[axis] - from[axis]))
            };
            let scale = Vec2::new(factor(0)?, factor(1)?);
            let stretch = Affine2::from_scale_angle_translation(scale, 0.0, to - from * scale);
            stairwells::is_same(&Vec::from_iter(old.iter().map(|&it| stretch.transform_point2(it))), now)
                .then_some(stretch)
        };
        found().unwrap_or(Affine2::IDENTITY)
    }
}

/// What has become plain brushes is as solid as it was, so all that fitted it is left alone.
fn is_converted(edit: &Transaction, id: Id) -> bool {
    edit.level().objects.get(&id).is_some_and(|now| now.as_room().is_none() && now.as_shape().is_none())
}

/// It can be called again in the same gesture, as a tool does to show the result during a drag.
pub(crate) fn keep_rooms(edit: &mut Transaction) {
    let Some(past) = Past::of(edit) else { return };
    let plan = Plan::during(edit);
    let affected = plan.rooms.iter().filter(|room| past.affects(room));
    let origins = Vec::from_iter(affected.map(|room| (room, past.origin(edit, room.id))));
    let updated = |&(room, origin): &(&PlacedRoom, Option<&PlacedRoom>)| {
        (room.id, kept_openings(edit, &past, &plan, room, origin), stairwells(edit, &past, room, origin))
    };
    for (id, openings, [floor, ceiling]) in Vec::from_iter(origins.iter().map(updated)) {
        change_room(edit, id, |room| {
            (room.openings, room.floor_holes, room.ceiling_holes) = (openings, floor, ceiling)
        });
    }
    copy_doors(edit, &past);
    join_openings(edit, &past);
    fit_doors(edit, &past);
    for (&id, old) in &past.changed {
        if let Some(before) = old.as_ref().and_then(Object::as_room) {
            lights::follow(edit, id, before);
        }
        follow_group_name(edit, id, old.as_ref());
    }
}

/// Without those that led to a room that has gone. A copy's doors are still those of its original.
fn kept_openings(
    edit: &Transaction,
    past: &Past,
    plan: &Plan,
    room: &PlacedRoom,
    origin: Option<&PlacedRoom>,
) -> Vec<Opening> {
    let stored = edit.level().objects[&room.id].as_room().map_or(&[][..], |it| &it.openings);
    let kept = |(index, (opening, stored)): (usize, (&Opening, &Opening))| {
        let Some((origin, was)) = origin.and_then(|it| Some((it, past.opening(edit, it, room.id, index)?))) else {
            return Some(stored.clone());
        };
        let is_copy = origin.id != room.id;
        let was_joined = past.plan.twin(origin, was).is_some_and(|(other, _)| !is_converted(edit, other.id));
        let has_stayed = !is_copy && is_same_place(was, opening) && plan.beyond(room, opening).is_some();
        let door = if is_copy && stored.door == Id::NONE { was.door } else { stored.door };
        (!was_joined || has_stayed || plan.twin(room, opening).is_some()).then(|| Opening { door, ..stored.clone() })
    };
    room.openings.iter().zip(stored).enumerate().filter_map(kept).collect()
}

/// Holes that no stairs made are the designer's own, and stay.
fn stairwells(
    edit: &Transaction,
    past: &Past,
    room: &PlacedRoom,
    origin: Option<&PlacedRoom>,
) -> [stairwells::Holes; 2] {
    let (objects, stairs) = (&edit.level().objects, edit.object_index().stairs());
    let stored = objects[&room.id].as_room().map(|it| [it.floor_holes.clone(), it.ceiling_holes.clone()]);
    let (mut holes, stretch) = (stored.unwrap_or_default(), past.stretch(edit, room.id));
    for (origin, (id, old)) in origin.into_iter().flat_map(|it| past.objects(edit, stairs).map(move |old| (it, old))) {
        for (holes, mut stale) in holes.iter_mut().zip(stairwells::holes(old, origin)) {
            stale
                .extend(stale.clone().iter().map(|hole| hole.iter().map(|&it| stretch.transform_point2(it)).collect()));
            holes.retain(|hole| is_converted(edit, id) || !stale.iter().any(|it| stairwells::is_same(it, hole)));
        }
    }
    for id in stairs {
        for (holes, needed) in holes.iter_mut().zip(stairwells::holes(&objects[id], room)) {
            holes.retain(|hole| !needed.iter().any(|it| stairwells::is_same(it, hole)));
            holes.extend(needed);
            holes.truncate(MAX_HOLES);
        }
    }
    holes
}

/// Gives a copied room doors of its own, and forgets the doors that have been deleted.
fn copy_doors(edit: &mut Transaction, past: &Past) {
    let old_doors = BTreeSet::from_iter(past.plan.rooms.iter().flat_map(|room| &room.openings).map(|it| it.door));
    let (plan, mut copies) = (Plan::during(edit), BTreeMap::new());
    for room in plan.rooms.iter().filter(|room| past.affects(room)) {
        for (index, opening) in room.openings.iter().enumerate().filter(|(_, it)| it.door != Id::NONE) {
            let is_new = past.plan.room(room.id).is_none();
            let twin = plan.twin(room, opening).filter(|(other, _)| past.plan.room(other.id).is_some());
            let door = match (edit.level().objects.get(&opening.door), twin) {
                (None, _) => Id::NONE,
                (Some(_), Some((other, index))) if is_new => other.openings[index].door,
                (Some(door), _) if is_new && old_doors.contains(&opening.door) => {
                    let (copy, place) = (door.clone(), (opening.at * 50.0).round().as_ivec2().to_array());
                    *copies.entry((opening.door, place)).or_insert_with(|| edit.add_object(copy))
                }
                (Some(_), _) => continue,
            };
            change_room(edit, room.id, |room| room.openings[index].door = door);
        }
    }
}

/// Opens the other half of the wall, where a room has come to stand behind an opening.
fn join_openings(edit: &mut Transaction, past: &Past) {
    let plan = Plan::during(edit);
    for room in plan.rooms.iter().filter(|room| past.affects(room)) {
        for opening in &room.openings {
            let is_shut = |other: &&PlacedRoom| !other.openings.iter().any(|it| openings::collide(it, opening));
            if let Some(other) = plan.beyond(room, opening).filter(is_shut) {
                change_room(edit, other.id, |room| room.openings.push(other.stored(opening)));
            }
        }
    }
}

/// Moves each door whose opening has changed, and removes each whose opening has gone.
fn fit_doors(edit: &mut Transaction, past: &Past) {
    fn doors(plan: &Plan) -> BTreeMap<Id, (&PlacedRoom, &Opening)> {
        let openings = plan.rooms.iter().flat_map(|room| room.openings.iter().map(move |it| (it.door, (room, it))));
        openings.filter(|(door, _)| *door != Id::NONE).collect()
    }
    let plan = Plan::during(edit);
    let (old, now) = (doors(&past.plan), doors(&plan));
    for (id, (room, opening)) in &now {
        let before = old.get(id).map(|(_, opening)| *opening);
        if before.is_none_or(|it| !is_same_place(it, opening) || Opening { at: it.at, ..(*opening).clone() } != *it) {
            edit.change_object(*id, |door| doors::refit(door, opening, room.nearest_wall(opening.at), before));
        }
    }
    let gone = old.iter().filter(|(id, (room, _))| !now.contains_key(id) && !is_converted(edit, room.id));
    remove(edit, gone.map(|(id, _)| *id).collect());
}

/// With the parts of triggers that refer to them.
pub(super) fn remove(edit: &mut Transaction, mut ids: BTreeSet<Id>) {
    ids.retain(|id| edit.level().objects.contains_key(id));
    if !ids.is_empty() {
        ids.iter().for_each(|&id| edit.set_object(id, None));
        references::retarget_all(edit, |it| {
            Some(it).filter(|it| !matches!(it, Target::Object(id) if ids.contains(id)))
        });
    }
}

/// A room that shares its name with its group goes on doing so when that is renamed or copied.
fn follow_group_name(edit: &mut Transaction, id: Id, old: Option<&Object>) {
    let Some(now) = edit.level().objects.get(&id).filter(|it| it.as_room().is_some()) else { return };
    let Some(group) = now.groups().last().map(String::from) else { return };
    let is_shared = match old {
        Some(old) => old.name == now.name && old.groups().last() == Some(&old.name),
        None => !now.name.is_empty() && edit.object_index().has_group(&now.name),
    };
    let is_alone = edit.object_index().members(&group).intersection(edit.object_index().rooms()).count() == 1;
    if is_shared && is_alone {
        edit.change_object(id, |room| room.name = group);
    }
}
