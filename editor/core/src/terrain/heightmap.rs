//! Imports and exports heightmaps.

use ridgeline_formats::{
    assets::heightmap::Heightmap,
    project::{Heights, MAX_SAMPLES, Terrain},
};
use ridgeline_import::elevation::Elevation;

use super::{
    height_field::HeightField,
    replace::{Mapping, ProgressFn, TerrainReplacement, heights_from_fn},
    resize::resample_masks,
};

/// Room left to sculpt below and above an imported heightmap, as fractions of its height range.
const HEADROOM: (f32, f32) = (0.25, 0.5);

/// How a heightmap's samples are converted to terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightmapSettings {
    /// Metres between samples.
    pub cell: f32,
    /// The heights, in metres, of the darkest and the brightest possible sample.
    pub black: f32,
    pub white: f32,
    /// Widens the range beyond them, at the cost of coarser steps.
    pub headroom: bool,
    /// Evens out the terraces of an 8-bit image.
    pub smooth: bool,
}

impl Default for HeightmapSettings {
    fn default() -> Self {
        Self { cell: 1.0, black: 0.0, white: 50.0, headroom: true, smooth: false }
    }
}

/// The land at its true size, with sea level at zero.
impl From<Elevation> for HeightmapSettings {
    fn from(Elevation { cell, lowest, highest, scale, .. }: Elevation) -> Self {
        Self { cell: cell * scale, black: lowest * scale, white: highest * scale, ..Self::default() }
    }
}

impl HeightmapSettings {
    /// For a heightmap of the size of `terrain`, what it was exported with. Otherwise something walkable.
    pub fn guess(heightmap: &Heightmap, terrain: &Terrain) -> Self {
        let smooths = heightmap.bits == 8;
        if !smooths && [heightmap.width, heightmap.height] == [terrain.heights.width(), terrain.heights.depth()] {
            let (black, white) = terrain.range;
            return Self { cell: terrain.cell, black, white, headroom: false, smooth: smooths };
        }
        let relief = (heightmap.width.max(heightmap.height) as f32 / 8.0).round().max(4.0);
        // The lowest ground comes just above zero, which is where water usually is.
        let black = 1.0 - (relief * f32::from(heightmap.range().0) / f32::from(heightmap.full_scale())).floor();
        Self { black, white: black + relief, smooth: smooths, ..Self::default() }
    }

    /// The land that the heightmap would make, with at most `side` samples a side.
    pub fn preview(&self, heightmap: &Heightmap, side: usize) -> Terrain {
        let step = heightmap.width.max(heightmap.height).div_ceil(side);
        let field = self.read(heightmap, step);
        let scale = f32::from(u16::MAX / heightmap.full_scale());
        let heights = Heights::from_fn(field.width, field.depth, |x, z| (field.get(x, z) * scale) as u16);
        Terrain { cell: field.cell, range: (self.black, self.white), heights, ..Terrain::default() }
    }

    /// One sample in `step` along each side, still in the heightmap's own units.
    fn read(&self, heightmap: &Heightmap, step: usize) -> HeightField {
        let [width, depth] = [heightmap.width, heightmap.height].map(|samples| samples.div_ceil(step));
        let sample = |x: usize, z: usize| heightmap.samples[(z * heightmap.width + x) * step].into();
        let field = HeightField::from_fn(width, depth, self.cell * step as f32, sample);
        if self.smooth && step == 1 { field.blurred(1).blurred(1) } else { field }
    }
}

/// The heightmap as a terrain, with the paint and holes of `before` stretched over it. None if `progress` cancelled it.
pub fn import(
    before: &Terrain,
    heightmap: &Heightmap,
    settings: HeightmapSettings,
    progress: ProgressFn,
) -> Option<TerrainReplacement> {
    // A map with more samples than a level can store is thinned.
    let step = (heightmap.width.max(heightmap.height) - 1).div_ceil(MAX_SAMPLES - 1).max(1);
    let field = settings.read(heightmap, step);
    let (relief, (below, above)) =
        ((settings.white - settings.black).max(0.1), if settings.headroom { HEADROOM } else { (0.0, 0.0) });
    let scale = f64::from(u16::MAX) / f64::from(1.0 + below + above);
    let heights = heights_from_fn([field.width, field.depth], &|fraction| progress(fraction * 0.7), |x, z| {
        ((f64::from(field.get(x, z)) / f64::from(heightmap.full_scale()) + f64::from(below)) * scale).round() as u16
    })?;
    let range = (settings.black - relief * below, settings.black + relief * (1.0 + above));
    let mut terrain = Terrain { cell: field.cell, range, heights, ..Terrain::default() };
    let stretch = Mapping { scale: terrain.size() / before.size(), ..Mapping::IDENTITY };
    resample_masks(before, &mut terrain, stretch, &|fraction| progress(0.7 + fraction * 0.3))?;
    Some(TerrainReplacement::centred("Import heightmap", before, terrain))
}

/// The terrain's samples exactly, from the bottom of its range at 0 to the top at 65535.
pub fn to_heightmap(terrain: &Terrain) -> Heightmap {
    let heights = &terrain.heights;
    let samples = heights.region().points().map(|[x, z]| heights.get(x, z)).collect();
    Heightmap { width: heights.width(), height: heights.depth(), bits: 16, samples }
}
