//! A spatial index of objects and waypoints, and an index of each waypoint's links.

use std::collections::BTreeSet;

use glam::{Vec2, Vec2Swizzles, Vec3Swizzles};
use ridgeline_formats::project::{Id, Level, object::Object};

use super::{change::Change, object_index::ObjectIndex};

const CELL_METRES: f32 = 8.0;

#[derive(Default)]
pub(super) struct LevelIndex {
    /// Objects and waypoints, by row and column.
    cells: BTreeSet<([i32; 2], Id)>,
    /// A waypoint, and a link that starts or ends there.
    link_ends: BTreeSet<(Id, Id)>,
    pub objects: ObjectIndex,
}

fn cell(point: Vec2) -> [i32; 2] {
    (point.yx() / CELL_METRES).floor().to_array().map(|along| along as i32)
}

impl LevelIndex {
    pub(super) fn new(level: &Level) -> Self {
        let mut index = Self::default();
        let objects = level.objects.keys().copied().map(Change::Object);
        let waypoints = level.waypoints.keys().copied().map(Change::Waypoint);
        for item in objects.chain(waypoints).chain(level.links.keys().copied().map(Change::Link)) {
            index.insert(level, &item);
        }
        index
    }

    pub(super) fn insert(&mut self, level: &Level, item: &Change) {
        if let Some((id, object)) = object(level, item) {
            self.objects.insert(id, object);
        }
        self.cells.extend(cell_entry(level, item));
        self.link_ends.extend(link_ends(level, item));
    }

    pub(super) fn remove(&mut self, level: &Level, item: &Change) {
        if let Some((id, object)) = object(level, item) {
            self.objects.remove(id, object);
        }
        if let Some(entry) = cell_entry(level, item) {
            self.cells.remove(&entry);
        }
        for end in link_ends(level, item) {
            self.link_ends.remove(&end);
        }
    }

    /// The items in the rectangle, and some just outside it.
    pub(super) fn around(&self, min: Vec2, max: Vec2) -> impl Iterator<Item = Id> {
        let ([first_row, left], [last_row, right]) = (cell(min), cell(max.max(min)));
        let row = move |row| self.cells.range(([row, left], Id(0))..=([row, right], Id(u32::MAX)));
        (first_row..=last_row).flat_map(row).map(|&(_, id)| id)
    }

    pub(super) fn links_of(&self, waypoint: Id) -> impl Iterator<Item = Id> {
        self.link_ends.range((waypoint, Id(0))..=(waypoint, Id(u32::MAX))).map(|&(_, link)| link)
    }
}

fn object<'a>(level: &'a Level, item: &Change) -> Option<(Id, &'a Object)> {
    let Change::Object(id) = *item else { return None };
    Some((id, level.objects.get(&id)?))
}

fn cell_entry(level: &Level, item: &Change) -> Option<([i32; 2], Id)> {
    match *item {
        Change::Object(id) => Some((cell(level.objects.get(&id)?.position.xz()), id)),
        Change::Waypoint(id) => Some((cell(level.waypoints.get(&id)?.position.xz()), id)),
        _ => None,
    }
}

fn link_ends(level: &Level, item: &Change) -> impl Iterator<Item = (Id, Id)> {
    let ends = match *item {
        Change::Link(id) => level.links.get(&id).map(|link| [(link.from, id), (link.to, id)]),
        _ => None,
    };
    ends.into_iter().flatten()
}
