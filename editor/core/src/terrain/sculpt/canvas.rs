//! The tiles that one stroke has touched, in `f32`, so that dabs too light to move a sample still add up.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{Region, TILE, Terrain, TerrainTile};

use crate::terrain::height_field::HeightField;

/// What a canvas holds for each sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CanvasKind {
    Metres,
    /// From 0 to 1, how thickly the stroke has covered it.
    Coverage,
}

pub(super) struct TouchedTile {
    /// As it was when the stroke began.
    pub before: TerrainTile,
    pub exact: Vec<f32>,
}

pub(super) struct Canvas {
    kind: CanvasKind,
    tiles: BTreeMap<[usize; 2], TouchedTile>,
    /// Those that the document has not been given yet.
    unwritten: BTreeSet<[usize; 2]>,
}

pub(super) fn index_in_tile([x, z]: [usize; 2]) -> usize {
    z % TILE * TILE + x % TILE
}

impl Canvas {
    pub(super) fn new(kind: CanvasKind) -> Self {
        Self { kind, tiles: BTreeMap::new(), unwritten: BTreeSet::new() }
    }

    pub(super) fn kind(&self) -> CanvasKind {
        self.kind
    }

    /// A copy of the values of `samples`, which lie within the terrain.
    pub(super) fn read(&mut self, terrain: &Terrain, samples: Region) -> HeightField {
        let [width, depth] = [0, 1].map(|axis| samples.max[axis] - samples.min[axis] + 1);
        let mut field = HeightField { width, depth, cell: terrain.cell, heights: vec![0.0; width * depth] };
        for at in samples.tiles().points() {
            let exact = &self.touch(terrain, at).exact;
            for point in overlap(terrain.heights.samples_of(at), samples).points() {
                field.heights[(point[1] - samples.min[1]) * width + point[0] - samples.min[0]] =
                    exact[index_in_tile(point)];
            }
        }
        field
    }

    /// Replaces the value of each of `samples` with what `change` makes of it.
    pub(super) fn change(&mut self, terrain: &Terrain, samples: Region, change: impl Fn([usize; 2], f32) -> f32) {
        for at in samples.tiles().points() {
            self.unwritten.insert(at);
            let exact = &mut self.touch(terrain, at).exact;
            for point in overlap(terrain.heights.samples_of(at), samples).points() {
                exact[index_in_tile(point)] = change(point, exact[index_in_tile(point)]);
            }
        }
    }

    pub(super) fn take_unwritten(&mut self) -> BTreeSet<[usize; 2]> {
        std::mem::take(&mut self.unwritten)
    }

    pub(super) fn touched(&self, at: [usize; 2]) -> Option<&TouchedTile> {
        self.tiles.get(&at)
    }

    fn touch(&mut self, terrain: &Terrain, at: [usize; 2]) -> &mut TouchedTile {
        self.tiles.entry(at).or_insert_with(|| {
            let before = terrain.tile(at);
            let exact = match self.kind {
                CanvasKind::Metres => before.heights.iter().map(|&sample| terrain.metres(sample)).collect(),
                CanvasKind::Coverage => vec![0.0; TILE * TILE],
            };
            TouchedTile { before, exact }
        })
    }
}

fn overlap(a: Region, b: Region) -> Region {
    Region {
        min: [0, 1].map(|axis| a.min[axis].max(b.min[axis])),
        max: [0, 1].map(|axis| a.max[axis].min(b.max[axis])),
    }
}
