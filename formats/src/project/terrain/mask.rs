//! One byte for each of the terrain's samples, mostly zero: a layer's paint, or the holes.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::heights::{Region, TILE};

/// Rows of `TILE` values.
pub type MaskTile = Arc<[u8; TILE * TILE]>;

/// Holds only the tiles that aren't all zero, copy-on-write. It has no size of its own.
///
/// A level's text says only whether there is one. The values are in a file beside it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mask {
    tiles: Arc<BTreeMap<[usize; 2], MaskTile>>,
    /// The text names a file for it, whatever it holds. True only while a level is being read or written.
    has_file: bool,
}

impl Mask {
    pub fn from_fn(samples: Region, mut value: impl FnMut(usize, usize) -> u8) -> Self {
        let mut mask = Self::default();
        for at in samples.tiles().points() {
            let values = std::array::from_fn(|index| {
                let [x, z] = [at[0] * TILE + index % TILE, at[1] * TILE + index / TILE];
                if samples.contains([x, z]) { value(x, z) } else { 0 }
            });
            mask.set_tile(at, Some(Arc::new(values)));
        }
        mask
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> u8 {
        self.tile([x / TILE, z / TILE]).map_or(0, |tile| tile[z % TILE * TILE + x % TILE])
    }

    pub fn set(&mut self, x: usize, z: usize, value: u8) {
        if self.get(x, z) == value {
            return;
        }
        let (at, tiles) = ([x / TILE, z / TILE], Arc::make_mut(&mut self.tiles));
        let tile = Arc::make_mut(tiles.entry(at).or_insert_with(|| Arc::new([0; TILE * TILE])));
        tile[z % TILE * TILE + x % TILE] = value;
        if value == 0 && is_blank(tile) {
            tiles.remove(&at);
        }
    }

    #[inline]
    pub fn tile(&self, at: [usize; 2]) -> Option<&MaskTile> {
        self.tiles.get(&at)
    }

    pub fn set_tile(&mut self, at: [usize; 2], tile: Option<MaskTile>) {
        let tile = tile.filter(|tile| !is_blank(tile));
        if self.tile(at) != tile.as_ref() {
            let tiles = Arc::make_mut(&mut self.tiles);
            match tile {
                Some(tile) => tiles.insert(at, tile),
                None => tiles.remove(&at),
            };
        }
    }

    /// The tiles that aren't all zero, in a stable order.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = ([usize; 2], &MaskTile)> {
        self.tiles.iter().map(|(&at, tile)| (at, tile))
    }

    /// The tiles within `samples` that aren't all zero.
    pub fn tiles_within(&self, samples: Region) -> impl Iterator<Item = ([usize; 2], &MaskTile)> {
        let Region { min, max } = samples.tiles();
        let columns = (min[0]..=max[0]).filter(move |_| min[1] <= max[1] && !self.is_empty());
        columns.flat_map(move |x| self.tiles.range([x, min[1]]..=[x, max[1]])).map(|(&at, tile)| (at, tile))
    }

    /// Whether a level's text has no need to mention it.
    pub(crate) fn is_absent(&self) -> bool {
        self.is_empty() && !self.has_file
    }

    pub(crate) fn require_file(&mut self) {
        self.has_file = true;
    }

    pub(crate) fn has_file(&self) -> bool {
        self.has_file
    }
}

fn is_blank(values: &[u8; TILE * TILE]) -> bool {
    *values == [0; TILE * TILE]
}

impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bool(!self.is_absent())
    }
}

impl<'de> Deserialize<'de> for Mask {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self { has_file: bool::deserialize(deserializer)?, ..Self::default() })
    }
}
