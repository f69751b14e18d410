//! All of a level's lightmaps and probes, and finding the light at a point among them.

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Id, TILE, Terrain};
use serde::{Deserialize, Serialize};

use super::{ChannelLevels, Irradiance, Lightmap, probes};

/// Metres along the side of the squares that objects' probes are grouped in.
const SCENERY_BLOCK: f32 = 32.0;
/// What flies takes the light of the probes at most so many rows below it.
const MAX_PROBES_BELOW: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum LightmapKey {
    /// By a hash of its cell and its charts.
    Chunk(u64),
    /// With a hash of its charts.
    Model(Id, u64),
    /// A tile of the terrain. Its outermost texels lie on the tile's edges.
    Ground([u32; 2]),
    /// A probe for each billboard and small prop.
    Scenery([i32; 2]),
    Probes([i32; 3]),
}

impl LightmapKey {
    /// Of the object whose position this is.
    pub fn scenery(position: Vec3) -> Self {
        Self::Scenery((position.xz() / SCENERY_BLOCK).floor().as_ivec2().into())
    }
}

/// A new lightmap, or None for one that has gone.
pub type LightUpdate = (LightmapKey, Option<Arc<Lightmap>>);

#[derive(Clone, Default)]
pub struct LevelLight {
    pub(super) maps: BTreeMap<LightmapKey, Arc<Lightmap>>,
    pub(super) revision: u64,
}

impl PartialEq for LevelLight {
    fn eq(&self, other: &Self) -> bool {
        self.maps == other.maps
    }
}

impl LevelLight {
    pub fn get(&self, key: LightmapKey) -> Option<&Arc<Lightmap>> {
        self.maps.get(&key)
    }

    /// Goes up with each change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn apply(&mut self, updates: impl IntoIterator<Item = LightUpdate>) {
        for (key, map) in updates {
            self.revision += 1;
            match map {
                Some(map) => self.maps.insert(key, map),
                None => self.maps.remove(&key),
            };
        }
    }

    pub fn updates(&self) -> impl Iterator<Item = LightUpdate> {
        self.maps.iter().map(|(&key, map)| (key, Some(map.clone())))
    }

    /// The probe of a billboard or a small prop, as a lightmap and an index in it.
    pub fn scenery_probe(&self, id: Id, position: Vec3) -> Option<(&Arc<Lightmap>, usize)> {
        let map = self.get(LightmapKey::scenery(position))?;
        Some((map, map.places.binary_search(&id.0).ok()?))
    }

    /// For what moves. None where nothing is near enough to change the light.
    pub fn probe_at(&self, point: Vec3, terrain: Option<&Terrain>, levels: &ChannelLevels) -> Option<Irradiance> {
        let ground = terrain.map(|it| it.height_at(point.x, point.z)).filter(|&ground| point.y > ground - 0.5);
        let below = (1..=MAX_PROBES_BELOW).map(|row| point - Vec3::Y * probes::SPACING * row as f32);
        let mut points = [point].into_iter().chain(below.take_while(|at| ground.is_none_or(|ground| at.y > ground)));
        points.find_map(|point| self.between_probes(point, levels)).or_else(|| {
            let Irradiance { colour, sun, .. } =
                self.on_ground(terrain.filter(|_| ground.is_some())?, point.xz(), levels)?;
            Some(Irradiance { sun, ..Irradiance::arriving(colour * 0.78, Vec3::Y * 0.14) })
        })
    }

    fn between_probes(&self, point: Vec3, levels: &ChannelLevels) -> Option<Irradiance> {
        let in_grid = probes::in_grid(point);
        let (first, mut sum, mut total) = (in_grid.floor().as_ivec3(), Irradiance::default(), 0.0);
        for cell in (0..8).map(|corner| first + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2)) {
            let (block, place) = probes::block_of(cell);
            let Some(map) = self.get(LightmapKey::Probes(block.into())) else { continue };
            let Ok(index) = map.places.binary_search(&place) else { continue };
            // A wall's plane goes on past its end, so if all are behind one, the least far behind is taken.
            let behind = 1.0 + probes::depth_behind(&map.walls[index], cell, point) * 15.0;
            let squared = behind * behind * behind * behind;
            let weight = ((1.0 - (in_grid - cell.as_vec3()).abs()).element_product() + 0.01) / (squared * squared);
            (sum, total) = (sum + map.at(index, levels) * weight, total + weight);
        }
        (total > 0.0).then(|| sum * total.recip())
    }

    /// The tile's lightmap under a point, and the point in its texels. Past the edge, this gives the edge.
    pub fn ground_texel(&self, terrain: &Terrain, point: Vec2) -> Option<(&Arc<Lightmap>, Vec2)> {
        let last = Vec2::from(terrain.heights.region().max.map(|sample| sample as f32));
        let tiles = (point / terrain.cell).clamp(Vec2::ZERO, last) / TILE as f32;
        let tile = tiles.min((last - 1.0) / TILE as f32).floor();
        let map = self.get(LightmapKey::Ground(tile.as_uvec2().into()))?;
        Some((map, (tiles - tile) * (map.size[0] - 1) as f32))
    }

    pub fn on_ground(&self, terrain: &Terrain, point: Vec2, levels: &ChannelLevels) -> Option<Irradiance> {
        self.ground_texel(terrain, point).map(|(map, texel)| map.filtered(texel, levels))
    }
}

impl Lightmap {
    /// Between the four nearest texels, as a shader samples it.
    pub fn filtered(&self, texel: Vec2, levels: &ChannelLevels) -> Irradiance {
        let (first, along) = (texel.floor(), texel.fract_gl());
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().map(|corner| {
            let weight = (1.0 - (corner - along).abs()).element_product();
            if weight > 0.0 { self.at(self.index_of(first + corner), levels) * weight } else { Irradiance::default() }
        });
        corners.fold(Irradiance::default(), |sum, light| sum + light)
    }

    /// Of the nearest texel.
    #[inline]
    pub fn index_of(&self, texel: Vec2) -> usize {
        let [width, height] = self.size;
        (((texel.y + 0.5) as u32).min(height - 1) * width + ((texel.x + 0.5) as u32).min(width - 1)) as usize
    }
}
