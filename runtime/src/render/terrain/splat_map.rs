//! A patch's splat maps: small textures with a weight for each layer that is painted on it.

use ridgeline_formats::project::{MAX_LAYERS, Mask, Terrain};

use super::patch::{CELLS, PatchKey};

/// A coarse patch has up to this many texels across each cell, so that a path still shows from afar.
const TEXELS_PER_CELL: i32 = 4;
/// Samples past the terrain's edge over which its paint fades.
const FADE: i32 = 48;

pub(super) struct SplatMaps {
    /// Which layers the channels hold, in order.
    pub layers: Vec<usize>,
    /// Texels along a side. The first and the last lie on the patch's edges.
    pub side: i32,
    /// Four channels to a map, with the row at +Z first.
    pub maps: Vec<Vec<[u8; 4]>>,
}

impl SplatMaps {
    pub(super) fn new(terrain: &Terrain, key: PatchKey) -> Self {
        let side = CELLS * key.stride.min(TEXELS_PER_CELL) + 1;
        let mut paint = Self { layers: Vec::new(), side, maps: Vec::new() };
        for (index, layer) in terrain.layers.iter().enumerate().take(MAX_LAYERS) {
            if layer.paint.tiles_within(key.samples(terrain)).next().is_some() {
                paint.add(index, &weights(terrain, &layer.paint, key, side));
            }
        }
        paint
    }

    fn add(&mut self, layer: usize, weights: &[u8]) {
        if weights.iter().any(|&weight| weight > 0) {
            let (map, channel) = (self.layers.len() / 4, self.layers.len() % 4);
            self.maps.resize_with(map + 1, || vec![[0; 4]; weights.len()]);
            self.maps[map].iter_mut().zip(weights).for_each(|(texel, &weight)| texel[channel] = weight);
            self.layers.push(layer);
        }
    }
}

fn weights(terrain: &Terrain, paint: &Mask, key: PatchKey, side: i32) -> Vec<u8> {
    let (step, last) = (key.span() / (side - 1), terrain.heights.region().max);
    let nearest = |texel: i32, axis: usize| {
        let sample = key.corner[axis] + texel * step;
        let on_map = sample.clamp(0, last[axis] as i32);
        (on_map as usize, (sample - on_map).abs())
    };
    let weight = |(x, beyond_x): (usize, i32), (z, beyond_z): (usize, i32)| match FADE - beyond_x.max(beyond_z) {
        ..=0 => 0,
        left => (i32::from(paint.get(x, z)) * left / FADE) as u8,
    };
    (0..side).rev().flat_map(|z| (0..side).map(move |x| weight(nearest(x, 0), nearest(z, 1)))).collect()
}
