//! The scene's copy of the terrain, and which part of it is dirty on the GPU.

use std::sync::Arc;

use ridgeline_formats::{
    assets::Assets,
    picture::Picture,
    project::{Layer, Region, Terrain},
};

use crate::render::placeholder::placeholder_picture;

pub(in crate::render) struct Ground {
    pub terrain: Terrain,
    /// Each layer's texture, with its mean green from 0 to 1.
    pub(super) pictures: Vec<(Arc<Picture>, f32)>,
    pub(super) stale: Stale,
}

#[derive(Clone, Copy, Default)]
pub(super) enum Stale {
    #[default]
    Nothing,
    Samples(Region),
    Everything,
}

impl Ground {
    /// The patches built for `before` stay valid if only the layers' textures and rules differ.
    pub(in crate::render) fn new(terrain: &Terrain, assets: &Assets, before: Option<Self>) -> Self {
        let picture = |layer: &Layer| {
            let picture = assets.picture(&layer.picture).unwrap_or_else(|_| placeholder_picture());
            let probes = picture.pixels.iter().step_by((picture.pixels.len() / 1000) | 1);
            let green = probes.clone().map(|pixel| f32::from(pixel[1])).sum::<f32>() / probes.len().max(1) as f32;
            (picture, green / 255.0)
        };
        let is_alike = |old: &Terrain| {
            (old.cell, old.range, &old.heights, &old.holes)
                == (terrain.cell, terrain.range, &terrain.heights, &terrain.holes)
                && old.layers.iter().map(|layer| &layer.paint).eq(terrain.layers.iter().map(|layer| &layer.paint))
        };
        let stale = before.filter(|before| is_alike(&before.terrain)).map_or(Stale::Everything, |before| before.stale);
        Self { terrain: terrain.clone(), pictures: terrain.layers.iter().map(picture).collect(), stale }
    }

    /// Takes the heights, paint and holes of `samples`.
    pub(in crate::render) fn update(&mut self, terrain: &Terrain, samples: Region) {
        self.terrain.update_from(terrain, samples);
        self.stale = match self.stale {
            Stale::Nothing => Stale::Samples(samples),
            Stale::Samples(earlier) => Stale::Samples(earlier.union(samples)),
            Stale::Everything => Stale::Everything,
        };
    }
}
