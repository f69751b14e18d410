//! The broad phase: a 2D grid that wraps round, so that one table serves a level of any size.

use glam::Vec3;
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::grid_traversal::GridTraversal;
use crate::maths::floor;

/// In metres.
const CELL_SIZE: f32 = 8.0;
/// Cells along each axis before the table wraps.
const PERIOD: i32 = 128;
/// Anything wider than this many cells is kept in a separate list, which every query tests.
const MAX_SPAN: i32 = 24;

#[inline]
pub(crate) fn overlap(a: &Aabb, b: &Aabb) -> bool {
    // One branch instead of six, since no one comparison is easy to predict.
    (a.min.cmple(b.max) & b.min.cmple(a.max)).bitmask() == 0b111
}

/// Bounds laid out for SIMD, for lists that are culled again and again.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct PackedBounds {
    min: [f32; 4],
    max: [f32; 4],
}

impl PackedBounds {
    #[inline]
    pub(super) fn new(Aabb { min, max }: Aabb) -> Self {
        Self { min: [min.x, min.y, min.z, 0.0], max: [max.x, max.y, max.z, 0.0] }
    }

    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let mut apart = 0;
        for lane in 0..4 {
            apart |= u32::from((self.min[lane] > other.max[lane]) | (other.min[lane] > self.max[lane]));
        }
        apart == 0
    }
}

#[inline]
pub(crate) fn expanded(bounds: Aabb, by: Vec3) -> Aabb {
    Aabb { min: bounds.min - by, max: bounds.max + by }
}

/// A cube that reaches this far from a point along each axis.
pub(crate) fn cube_at(centre: Vec3, reach: f32) -> Aabb {
    Aabb { min: centre - reach, max: centre + reach }
}

#[derive(Clone, Copy)]
struct CellRange {
    min: [i32; 2],
    max: [i32; 2],
}

impl CellRange {
    fn covering(bounds: &Aabb) -> Self {
        let column = |point: Vec3| [floor(point.x / CELL_SIZE), floor(point.z / CELL_SIZE)];
        Self { min: column(bounds.min), max: column(bounds.max) }
    }

    fn wider_than(self, columns: i32) -> bool {
        (0..2).any(|axis| self.max[axis].saturating_sub(self.min[axis]) >= columns)
    }

    fn contains(self, [x, z]: [i32; 2]) -> bool {
        self.min[0] <= x && x <= self.max[0] && self.min[1] <= z && z <= self.max[1]
    }
}

fn slot([x, z]: [i32; 2]) -> usize {
    ((z & (PERIOD - 1)) * PERIOD + (x & (PERIOD - 1))) as usize
}

#[derive(Clone)]
struct GridEntry<T> {
    id: Id,
    bounds: Aabb,
    columns: CellRange,
    item: T,
}

/// Lists are kept in order of id, so no answer depends on the order of edits.
#[derive(Clone)]
pub(crate) struct SpatialGrid<T> {
    /// Empty until something is added.
    table: Vec<Vec<GridEntry<T>>>,
    wide: Vec<GridEntry<T>>,
    /// The bounds of everything that was ever added.
    extent: Option<Aabb>,
}

impl<T> Default for SpatialGrid<T> {
    fn default() -> Self {
        Self { table: Vec::new(), wide: Vec::new(), extent: None }
    }
}

impl<T: Clone> SpatialGrid<T> {
    /// Whether nothing was ever added.
    #[inline]
    pub(crate) fn is_unused(&self) -> bool {
        self.table.is_empty()
    }

    pub(crate) fn insert(&mut self, id: Id, bounds: Aabb, item: &T) {
        self.extent = Some(self.extent.map_or(bounds, |extent| extent.union(bounds)));
        let columns = CellRange::covering(&bounds);
        let entry = GridEntry { id, bounds, columns, item: item.clone() };
        self.edit_lists(columns, |list| list.insert(list.partition_point(|other| other.id < id), entry.clone()));
    }

    /// `bounds` are those that it was inserted with.
    pub(crate) fn remove(&mut self, id: Id, bounds: Aabb) {
        self.edit_lists(CellRange::covering(&bounds), |list| list.retain(|entry| entry.id != id));
    }

    fn edit_lists(&mut self, columns: CellRange, mut edit: impl FnMut(&mut Vec<GridEntry<T>>)) {
        self.table.resize_with((PERIOD * PERIOD) as usize, Vec::new);
        if columns.wider_than(MAX_SPAN) {
            return edit(&mut self.wide);
        }
        for z in columns.min[1]..=columns.max[1] {
            for x in columns.min[0]..=columns.max[0] {
                edit(&mut self.table[slot([x, z])]);
            }
        }
    }

    /// Visits, once each, the items whose bounds overlap these.
    pub(crate) fn query_bounds<'a>(&'a self, bounds: &Aabb, mut visit: impl FnMut(Id, &'a T)) {
        if self.is_unused() {
            return;
        }
        for entry in self.wide.iter().filter(|entry| overlap(&entry.bounds, bounds)) {
            visit(entry.id, &entry.item);
        }
        let asked = CellRange::covering(bounds);
        let last = |axis: usize| asked.max[axis].min(asked.min[axis].saturating_add(PERIOD - 1));
        for z in asked.min[1]..=last(1) {
            for x in asked.min[0]..=last(0) {
                let here = slot([x, z]);
                for entry in self.table[here].iter().filter(|entry| overlap(&entry.bounds, bounds)) {
                    if slot([0, 1].map(|axis| entry.columns.min[axis].max(asked.min[axis]))) == here {
                        visit(entry.id, &entry.item);
                    }
                }
            }
        }
    }

    /// Visits the items near a ray, roughly from near to far. `visit` returns the ray's new maximum distance.
    pub(crate) fn query_ray(&self, origin: Vec3, direction: Vec3, mut max: f32, mut visit: impl FnMut(Id, &T) -> f32) {
        let Some((_, leave)) = self.extent.and_then(|extent| extent.clip_ray(origin, direction)) else { return };
        let mut consider = |entry: &GridEntry<T>, max: &mut f32| {
            if entry.bounds.clip_ray(origin, direction).is_some_and(|(enter, _)| enter <= *max) {
                *max = visit(entry.id, &entry.item);
            }
        };
        for entry in &self.wide {
            consider(entry, &mut max);
        }
        let mut previous = [i32::MIN; 2];
        for (column, enter, _) in GridTraversal::new(origin, direction, CELL_SIZE, (0.0, max.min(leave + 1.0))) {
            if enter > max {
                break;
            }
            for entry in &self.table[slot(column)] {
                if entry.columns.contains(column) && !entry.columns.contains(previous) {
                    consider(entry, &mut max);
                }
            }
            previous = column;
        }
    }
}
