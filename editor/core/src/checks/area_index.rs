//! A spatial index of the area that each check looked at, so that an edit there invalidates the right checks.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{bounds::Aabb, project::Id};

const CELL_METRES: f32 = 16.0;
/// An area wider than this many cells is kept in a separate list, which every query tests.
const MAX_SPAN: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub(super) fn around(place: Vec3, metres: f32) -> Self {
        Self { min: place.xz() - metres, max: place.xz() + metres }
    }

    pub(super) fn under(bounds: Aabb) -> Self {
        Self { min: bounds.min.xz(), max: bounds.max.xz() }
    }

    pub(super) fn include(&mut self, other: Self) {
        *self = Self { min: self.min.min(other.min), max: self.max.max(other.max) };
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// None if it is too wide.
    fn cells(&self) -> Option<impl Iterator<Item = [i32; 2]> + use<>> {
        let [min, max] = [self.min, self.max].map(|corner| (corner / CELL_METRES).floor().as_ivec2());
        let is_narrow = max.saturating_sub(min).cmplt(IVec2::splat(MAX_SPAN)).all();
        is_narrow.then(|| (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| [z, x])))
    }
}

/// Inserts or removes an item, and returns the old one.
pub(super) fn set<T>(items: &mut BTreeMap<Id, T>, id: Id, item: Option<T>) -> Option<T> {
    match item {
        Some(item) => items.insert(id, item),
        None => items.remove(&id),
    }
}

#[derive(Default)]
pub(super) struct AreaIndex {
    by_id: BTreeMap<Id, Area>,
    cells: BTreeSet<([i32; 2], Id)>,
    wide: BTreeSet<Id>,
}

impl AreaIndex {
    pub(super) fn set(&mut self, id: Id, area: Option<Area>) {
        let old = set(&mut self.by_id, id, area);
        if old == area {
            return;
        }
        self.wide.remove(&id);
        for cell in old.and_then(|old| old.cells()).into_iter().flatten() {
            self.cells.remove(&(cell, id));
        }
        match area.map(|area| area.cells()) {
            Some(Some(cells)) => self.cells.extend(cells.map(|cell| (cell, id))),
            Some(None) => _ = self.wide.insert(id),
            None => {}
        }
    }

    /// May hold duplicates.
    pub(super) fn overlapping(&self, area: Area) -> Vec<Id> {
        let within = |cell| self.cells.range((cell, Id(0))..=(cell, Id(u32::MAX))).map(|(_, id)| id);
        let overlaps = |id: &&Id| self.by_id[id].overlaps(&area);
        match area.cells() {
            Some(cells) => cells.flat_map(within).chain(&self.wide).filter(overlaps).copied().collect(),
            None => self.by_id.keys().filter(overlaps).copied().collect(),
        }
    }
}
