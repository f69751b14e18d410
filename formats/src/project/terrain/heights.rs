//! The grid of height samples, in copy-on-write tiles so that snapshots and undo cost only what changed.

use std::sync::Arc;

/// Samples along the side of a tile.
pub const TILE: usize = 32;

/// Rows of `TILE` samples. Those beyond the grid's edge are zero.
pub type HeightTile = Arc<[u16; TILE * TILE]>;

/// A rectangle of samples or tiles, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub min: [usize; 2],
    pub max: [usize; 2],
}

impl Region {
    /// Every `[x, z]` in it, row by row.
    pub fn points(self) -> impl Iterator<Item = [usize; 2]> {
        (self.min[1]..=self.max[1]).flat_map(move |z| (self.min[0]..=self.max[0]).map(move |x| [x, z]))
    }

    pub fn contains(self, point: [usize; 2]) -> bool {
        (0..2).all(|axis| (self.min[axis]..=self.max[axis]).contains(&point[axis]))
    }

    /// The tiles that hold these samples.
    #[must_use]
    pub fn tiles(self) -> Self {
        Self { min: self.min.map(|sample| sample / TILE), max: self.max.map(|sample| sample / TILE) }
    }

    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heights {
    width: usize,
    depth: usize,
    tiles_across: usize,
    tiles: Vec<HeightTile>,
}

impl Heights {
    /// A grid of `width` samples along x and `depth` along z, at least two of each.
    pub fn from_fn(width: usize, depth: usize, mut sample: impl FnMut(usize, usize) -> u16) -> Self {
        let (width, depth) = (width.max(2), depth.max(2));
        let tiles = Region { min: [0, 0], max: [width - 1, depth - 1] }.tiles().points().map(|[across, down]| {
            Arc::new(std::array::from_fn(|index| {
                let (x, z) = (across * TILE + index % TILE, down * TILE + index / TILE);
                if x < width && z < depth { sample(x, z) } else { 0 }
            }))
        });
        Self { width, depth, tiles_across: width.div_ceil(TILE), tiles: tiles.collect() }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn region(&self) -> Region {
        Region { min: [0, 0], max: [self.width - 1, self.depth - 1] }
    }

    /// Past the edge, this gives the edge.
    #[inline]
    pub fn get(&self, x: usize, z: usize) -> u16 {
        let (x, z) = (x.min(self.width - 1), z.min(self.depth - 1));
        self.tiles[z / TILE * self.tiles_across + x / TILE][z % TILE * TILE + x % TILE]
    }

    /// Past the edge, this does nothing.
    pub fn set(&mut self, x: usize, z: usize, sample: u16) {
        if x < self.width && z < self.depth && self.get(x, z) != sample {
            Arc::make_mut(self.tile_mut([x / TILE, z / TILE]))[z % TILE * TILE + x % TILE] = sample;
        }
    }

    pub fn samples_of(&self, tile: [usize; 2]) -> Region {
        let (min, last) = (tile.map(|index| index * TILE), self.region().max);
        Region { min, max: [0, 1].map(|axis| (min[axis] + TILE - 1).min(last[axis])) }
    }

    #[inline]
    pub fn tile(&self, [across, down]: [usize; 2]) -> &HeightTile {
        &self.tiles[down * self.tiles_across + across]
    }

    pub fn tile_mut(&mut self, [across, down]: [usize; 2]) -> &mut HeightTile {
        &mut self.tiles[down * self.tiles_across + across]
    }
}

impl Default for Heights {
    fn default() -> Self {
        Self::from_fn(2, 2, |_, _| 0)
    }
}
