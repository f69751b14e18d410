//! The one terrain that drawing, picking, collision and AI share.

pub(super) mod files;
pub(super) mod heights;
pub(super) mod mask;
pub(super) mod paint;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Heights, Id, Mask, Region, TerrainConflict};
use crate::AssetPath;

pub const MAX_LAYERS: usize = 8;
/// The most samples along either side.
pub const MAX_SAMPLES: usize = 8193;

/// Sample (0, 0) lies at the world's origin, and the grid runs along +X and +Z.
/// Each cell is split from (x + 1, z) to (x, z + 1).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    /// Metres between samples.
    pub cell: f32,
    /// The heights, in metres, of the samples 0 and 65535.
    pub range: (f32, f32),
    /// The first lies everywhere; each later one covers those before it where its rules hold. Paint covers them all.
    pub layers: Vec<TerrainLayer>,
    /// From 128 up, the cell that begins at a sample is cut out.
    #[serde(skip_serializing_if = "Mask::is_absent")]
    pub holes: Mask,
    /// Stored in a file beside the level's text.
    #[serde(skip)]
    pub heights: Heights,
    #[serde(skip)]
    pub conflicts: Vec<TerrainConflict>,
    /// See [`Self::absent`].
    #[serde(skip)]
    pub is_absent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Layer", default, deny_unknown_fields)]
pub struct TerrainLayer {
    /// Ties it to its paint, wherever it is in the list. One that has none is given one.
    pub id: Id,
    #[serde(rename = "picture")]
    pub texture: AssetPath,
    /// Metres that one copy of the texture covers.
    pub size: f32,
    /// Degrees between which it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slope: Option<(f32, f32)>,
    /// Metres between which it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<(f32, f32)>,
    /// Its painted weight at each sample, out of 255, which overrides the slope and height rules.
    #[serde(skip_serializing_if = "Mask::is_absent")]
    pub paint: Mask,
}

impl TerrainLayer {
    /// A layer with no rule, unless it is the first, shows only where it is painted.
    pub fn has_rule(&self) -> bool {
        self.slope.is_some() || self.height.is_some()
    }
}

impl Default for TerrainLayer {
    fn default() -> Self {
        let (texture, paint) = (AssetPath::default(), Mask::default());
        Self { id: Id::NONE, texture, size: 6.0, slope: None, height: None, paint }
    }
}

impl Default for Terrain {
    /// Flat ground at height zero, 64 metres square.
    fn default() -> Self {
        let heights = Heights::from_fn(65, 65, |_, _| 13107);
        let holes = Mask::default();
        Self {
            cell: 1.0,
            range: (-64.0, 256.0),
            layers: Vec::new(),
            holes,
            heights,
            conflicts: Vec::new(),
            is_absent: false,
        }
    }
}

/// A level's text says `terrain: None` for an absent one.
pub(super) mod optional {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Terrain;

    pub(crate) fn serialize<S: Serializer>(terrain: &Terrain, serializer: S) -> Result<S::Ok, S::Error> {
        Some(terrain).filter(|terrain| !terrain.is_absent).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Terrain, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or_else(Terrain::absent))
    }
}

impl Terrain {
    /// That of a level with no terrain. It is a hole everywhere, and its height is below all that a level can hold.
    pub fn absent() -> Self {
        let lowest = *super::ranges::POSITION.start();
        Self { range: (lowest, lowest + 1.0), heights: Heights::default(), is_absent: true, ..Self::default() }
    }

    /// `width` by `depth` samples, `cell` metres apart, with the height that `y` gives each place in metres.
    pub fn shaped(width: usize, depth: usize, cell: f32, range: (f32, f32), mut y: impl FnMut(Vec2) -> f32) -> Self {
        let empty = Self { cell, range, ..Self::default() };
        let heights = Heights::from_fn(width, depth, |x, z| empty.sample(y(Vec2::new(x as f32, z as f32) * cell)));
        Self { heights, ..empty }
    }

    /// Gives each layer that has no id the lowest that is free.
    pub fn assign_layer_ids(&mut self) {
        let taken: Vec<Id> = self.layers.iter().map(|layer| layer.id).collect();
        let free = (1..).map(Id).filter(|id| !taken.contains(id));
        for (layer, id) in self.layers.iter_mut().filter(|layer| layer.id == Id::NONE).zip(free) {
            layer.id = id;
        }
    }

    /// Metres along x and z.
    pub fn size(&self) -> Vec2 {
        Vec2::new((self.heights.width() - 1) as f32, (self.heights.depth() - 1) as f32) * self.cell
    }

    #[inline]
    pub fn metres(&self, sample: u16) -> f32 {
        self.range.0 + f32::from(sample) * ((self.range.1 - self.range.0) / 65535.0)
    }

    /// The sample nearest to a height.
    pub fn sample(&self, metres: f32) -> u16 {
        ((metres - self.range.0) / (self.range.1 - self.range.0) * 65535.0).round() as u16
    }

    #[inline]
    pub fn height_of(&self, x: usize, z: usize) -> f32 {
        self.metres(self.heights.get(x, z))
    }

    /// The height of the drawn surface. Past the edge, this gives the edge.
    #[inline]
    pub fn height_at(&self, x: f32, z: f32) -> f32 {
        self.surface_at(x, z).0
    }

    /// The normal of the triangle at this place.
    pub fn normal_at(&self, x: f32, z: f32) -> Vec3 {
        let rise = self.surface_at(x, z).1;
        Vec3::new(-rise.x, self.cell, -rise.y).normalize()
    }

    /// The height, and how much the triangle rises over one cell in x and z.
    #[inline]
    fn surface_at(&self, x: f32, z: f32) -> (f32, Vec2) {
        let split = |metres: f32, samples: usize| {
            let along = (metres / self.cell).clamp(0.0, (samples - 1) as f32);
            let cell = (along as usize).min(samples - 2);
            (cell, along - cell as f32)
        };
        let ((x, u), (z, v)) = (split(x, self.heights.width()), split(z, self.heights.depth()));
        let (east, south) = (self.height_of(x + 1, z), self.height_of(x, z + 1));
        if u + v <= 1.0 {
            let corner = self.height_of(x, z);
            let rise = Vec2::new(east - corner, south - corner);
            (corner + rise.x * u + rise.y * v, rise)
        } else {
            let corner = self.height_of(x + 1, z + 1);
            let rise = Vec2::new(corner - south, corner - east);
            (corner - rise.x * (1.0 - u) - rise.y * (1.0 - v), rise)
        }
    }

    /// The samples within a rectangle of the world, if there are any.
    pub fn samples_within(&self, min: Vec2, max: Vec2) -> Option<Region> {
        let last = Vec2::from(self.heights.region().max.map(|sample| sample as f32));
        let (min, max) = ((min / self.cell).ceil().max(Vec2::ZERO), (max / self.cell).floor().min(last));
        let index = |corner: Vec2| corner.to_array().map(|sample| sample as usize);
        min.cmple(max).all().then(|| Region { min: index(min), max: index(max) })
    }
}
