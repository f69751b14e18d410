//! The scene's copy of the terrain, and which part of it is dirty on the GPU.

use std::sync::Arc;

use ridgeline_formats::{
    assets::Assets,
    images::Image,
    project::{Region, Terrain, TerrainLayer},
};

use super::placeholder::placeholder_texture;

#[derive(Clone)]
pub struct SceneTerrain {
    pub data: Terrain,
    /// Each layer's texture, with its mean green from 0 to 1.
    pub textures: Vec<(Arc<Image>, f32)>,
    pub dirty: Dirty,
}

#[derive(Clone, Copy, Default)]
pub enum Dirty {
    #[default]
    Nothing,
    Samples(Region),
    Everything,
}

impl Dirty {
    #[must_use]
    pub fn with(self, samples: Region) -> Self {
        match self {
            Self::Nothing => Self::Samples(samples),
            Self::Samples(earlier) => Self::Samples(earlier.union(samples)),
            Self::Everything => Self::Everything,
        }
    }
}

impl SceneTerrain {
    /// The patches built for `before` stay valid if only the layers' textures and rules differ.
    pub fn new(terrain: &Terrain, assets: &Assets, before: Option<Self>) -> Self {
        let image = |layer: &TerrainLayer| {
            let image = assets.texture(&layer.texture).unwrap_or_else(|_| placeholder_texture());
            let probes = image.pixels.iter().step_by((image.pixels.len() / 1000) | 1);
            let green = probes.clone().map(|pixel| f32::from(pixel[1])).sum::<f32>() / probes.len().max(1) as f32;
            (image, green / 255.0)
        };
        let is_compatible = |old: &Terrain| {
            (old.cell, old.range, &old.heights, &old.holes)
                == (terrain.cell, terrain.range, &terrain.heights, &terrain.holes)
                && old.layers.iter().map(|layer| &layer.paint).eq(terrain.layers.iter().map(|layer| &layer.paint))
        };
        let dirty =
            before.filter(|before| is_compatible(&before.data)).map_or(Dirty::Everything, |before| before.dirty);
        Self { data: terrain.clone(), textures: terrain.layers.iter().map(image).collect(), dirty }
    }

    /// Takes the heights, paint and holes of `samples`.
    pub fn update(&mut self, terrain: &Terrain, samples: Region) {
        self.data.update_from(terrain, samples);
        self.dirty = self.dirty.with(samples);
    }
}
