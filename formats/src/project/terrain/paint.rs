//! The terrain's paint and holes, and the tiles in which all of its grids are copied together.

use glam::Vec2;

use crate::project::{HeightTile, MAX_LAYERS, MaskTile, Region, Terrain};

/// Each layer's splat weight at one sample, out of 255. The remainder follows the layers' slope and height rules.
pub type LayerWeights = [u8; MAX_LAYERS];

/// All that a terrain holds for one square of `TILE` samples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerrainTile {
    pub heights: HeightTile,
    pub holes: Option<MaskTile>,
    pub paint: [Option<MaskTile>; MAX_LAYERS],
}

/// The weights after painting `layer` with an `opacity` from 0 to 1. None erases paint.
pub fn blend_layer(weights: LayerWeights, layer: Option<usize>, opacity: f32) -> LayerWeights {
    let opacity = opacity.clamp(0.0, 1.0);
    let mut blended = weights.map(|weight| (f32::from(weight) * (1.0 - opacity) + 0.5) as u8);
    if let Some(layer) = layer.filter(|&layer| layer < MAX_LAYERS) {
        let sum = |weights: &LayerWeights| weights.iter().map(|&weight| f32::from(weight)).sum::<f32>();
        // The layer takes what rounding leaves, so that fully painted ground stays so.
        let total = sum(&weights).min(255.0) * (1.0 - opacity) + 255.0 * opacity;
        blended[layer] = 0;
        blended[layer] = (total - sum(&blended) + 0.5) as u8;
    }
    blended
}

impl Terrain {
    pub fn layer_weights(&self, x: usize, z: usize) -> LayerWeights {
        std::array::from_fn(|index| self.layers.get(index).map_or(0, |layer| layer.paint.get(x, z)))
    }

    /// Paints one layer over the whole terrain, with the `opacity` given for each position in metres.
    pub fn paint(&mut self, layer: usize, mut opacity: impl FnMut(Vec2) -> f32) {
        for [x, z] in self.heights.region().points() {
            let opacity = opacity(Vec2::new(x as f32, z as f32) * self.cell);
            if opacity > 0.0 && layer < self.layers.len() {
                let weights = blend_layer(self.layer_weights(x, z), Some(layer), opacity);
                self.layers.iter_mut().zip(weights).for_each(|(layer, weight)| layer.paint.set(x, z, weight));
            }
        }
    }

    /// Whether the cell from sample (x, z) to (x + 1, z + 1) is cut out.
    #[inline]
    pub fn is_hole(&self, x: usize, z: usize) -> bool {
        self.is_absent || self.holes.get(x, z) >= 128
    }

    /// Whether the ground is cut out at this place. There are no holes past the edge.
    #[inline]
    pub fn is_hole_at(&self, x: f32, z: f32) -> bool {
        let on_map = || x >= 0.0 && z >= 0.0 && x < self.size().x && z < self.size().y;
        let is_cut = || on_map() && self.is_hole((x / self.cell) as usize, (z / self.cell) as usize);
        self.is_absent || (!self.holes.is_empty() && is_cut())
    }

    /// The cells whose middles lie within a rectangle of the world, if there are any.
    pub fn cells_within(&self, min: Vec2, max: Vec2) -> Option<Region> {
        let half = self.cell * 0.5;
        self.samples_within(min - half, (max - half).min(self.size() - half))
    }

    /// Cuts out the cells whose middles lie within a rectangle of the world.
    pub fn cut_hole(&mut self, min: Vec2, max: Vec2) {
        for [x, z] in self.cells_within(min, max).into_iter().flat_map(Region::points) {
            self.holes.set(x, z, u8::MAX);
        }
    }

    pub fn tile(&self, at: [usize; 2]) -> TerrainTile {
        let paint = std::array::from_fn(|index| self.layers.get(index)?.paint.tile(at).cloned());
        TerrainTile { heights: self.heights.tile(at).clone(), holes: self.holes.tile(at).cloned(), paint }
    }

    pub fn set_tile(&mut self, at: [usize; 2], tile: TerrainTile) {
        *self.heights.tile_mut(at) = tile.heights;
        self.holes.set_tile(at, tile.holes);
        self.layers.iter_mut().zip(tile.paint).for_each(|(layer, paint)| layer.paint.set_tile(at, paint));
    }

    /// Brings a copy up to date after `samples` of `original`, which has the same size and layers, were edited.
    pub fn update_from(&mut self, original: &Self, samples: Region) {
        for at in samples.tiles().points() {
            self.set_tile(at, original.tile(at));
        }
    }
}
