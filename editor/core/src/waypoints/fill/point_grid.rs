//! Numbered points in a spatial grid, for radius queries.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};

#[derive(Clone)]
pub(super) struct PointGrid {
    pub spacing: f32,
    all: Vec<Vec3>,
    cells: BTreeMap<[i32; 2], Vec<u32>>,
}

impl PointGrid {
    pub(super) fn new(spacing: f32) -> Self {
        Self { spacing, all: Vec::new(), cells: BTreeMap::new() }
    }

    fn cell(&self, point: Vec2) -> [i32; 2] {
        (point / (self.spacing * 2.0)).floor().as_ivec2().to_array()
    }

    pub(super) fn count(&self) -> u32 {
        self.all.len() as u32
    }

    pub(super) fn at(&self, number: u32) -> Vec3 {
        self.all[number as usize]
    }

    pub(super) fn add(&mut self, point: Vec3) -> u32 {
        let (cell, number) = (self.cell(point.xz()), self.count());
        self.cells.entry(cell).or_default().push(number);
        self.all.push(point);
        number
    }

    /// With their distances, nearest first.
    pub(super) fn within(&self, point: Vec3, metres: f32) -> Vec<(f32, u32)> {
        let (min, max) = (self.cell(point.xz() - metres), self.cell(point.xz() + metres));
        let cells = (min[0]..=max[0]).flat_map(|x| self.cells.range([x, min[1]]..=[x, max[1]]));
        let near = cells.flat_map(|(_, numbers)| numbers).map(|&number| (self.at(number).distance(point), number));
        let mut near: Vec<_> = near.filter(|&(distance, _)| distance <= metres).collect();
        near.sort_unstable_by_key(|&(distance, number)| (distance.to_bits(), number));
        near
    }
}
