//! Generates terrain from a seed.

use fastrand::Rng;
use glam::Vec2;
use ridgeline_formats::project::{Mask, Terrain, TerrainLayer};

use super::{
    erosion,
    height_field::HeightField,
    landform::{Landform, LandformNoise, Noise},
    replace::{ProgressFn, TerrainReplacement, heights_from_fn},
};

/// Samples along the longer side of the grids that are eroded in turn, from valleys down to gullies.
const GRIDS: [usize; 4] = [65, 129, 257, 1025];
/// A preview leaves out the last.
const PREVIEW_GRIDS: usize = 3;
/// A grid with fewer cells across a hill than this would lose it.
const CELLS_PER_HILL: f32 = 12.0;
/// Drops of rain on each sample at full erosion.
const RAINFALL: f32 = 0.55;
const EROSION_PASSES: usize = 16;

/// The same settings always give the same terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainGenerator {
    pub form: Landform,
    pub seed: u32,
    /// Along x and z.
    pub samples: [usize; 2],
    /// Metres between samples.
    pub cell: f32,
    /// Metres from the water's edge, at zero, to the summits.
    pub height: f32,
    /// Metres across one hill.
    pub feature_size: f32,
    /// From 0 to 1.
    pub roughness: f32,
    pub erosion: f32,
}

impl TerrainGenerator {
    /// In proportions that suit the form and the map.
    pub fn new(form: Landform, samples: [usize; 2], cell: f32) -> Self {
        let side = (samples[0].min(samples[1]).max(2) - 1) as f32 * cell;
        let (default_size, side_fraction, steepness, erosion) = match form {
            Landform::Hills => (110.0, 0.4, 0.16, 0.35),
            Landform::Mountains => (260.0, 0.36, 0.55, 0.6),
            Landform::Island => (400.0, 0.3, 0.45, 0.5),
            Landform::Canyon => (220.0, 0.45, 0.22, 0.15),
        };
        let feature = (side * side_fraction).min(default_size * cell.max(1.0)).ceil();
        let height = (feature * steepness).ceil();
        Self { form, seed: 1, samples, cell, height, feature_size: feature, roughness: 0.5, erosion }
    }

    /// Metres along x and z.
    pub fn size(&self) -> Vec2 {
        Vec2::from(self.samples.map(|samples| (samples.max(2) - 1) as f32)) * self.cell
    }

    /// The land with at most 257 samples a side. None if `progress` cancelled it.
    pub fn preview(&self, progress: ProgressFn) -> Option<Terrain> {
        let field = self.height_field(&GRIDS[..PREVIEW_GRIDS], progress)?;
        let at = |it: Vec2| field.get((it.x / field.cell).round() as usize, (it.y / field.cell).round() as usize);
        Some(Terrain::shaped(field.width, field.depth, field.cell, self.range(), at))
    }

    /// New land with the layers of `before`, but none of its paint or holes. None if `progress` cancelled it.
    pub fn generate(&self, before: &Terrain, progress: ProgressFn) -> Option<TerrainReplacement> {
        let field = self.height_field(&GRIDS, &|fraction| progress(fraction * 0.75))?;
        let layers = before.layers.iter().map(|it| TerrainLayer { paint: Mask::default(), ..it.clone() }).collect();
        let mut terrain = Terrain { cell: self.cell, range: self.range(), layers, ..Terrain::default() };
        let last = self.size() / self.cell;
        terrain.heights = heights_from_fn(self.samples, &|fraction| progress(0.75 + fraction * 0.25), |x, z| {
            terrain.sample(field.sample(Vec2::new(x as f32, z as f32) / last))
        })?;
        let mut replacement = TerrainReplacement::centred("Generate terrain", before, terrain);
        replacement.needs_sea = self.form == Landform::Island;
        Some(replacement)
    }

    /// With room to sculpt below and above.
    fn range(&self) -> (f32, f32) {
        (-(self.height * 0.5).max(64.0).ceil(), (self.height * 2.0).max(256.0).ceil())
    }

    fn height_field(&self, sides: &[usize], progress: ProgressFn) -> Option<HeightField> {
        let mut cells: Vec<f32> =
            sides.iter().map(|&side| self.cell.max(self.size().max_element() / (side - 1) as f32)).collect();
        cells.dedup();
        let (mut land, mut eroded) = (None, None);
        for (index, &cell) in cells.iter().enumerate() {
            // Each grid takes about as long as all that came before it.
            let done = 0.5_f32.powi((cells.len() - index) as i32);
            if cell * CELLS_PER_HILL <= self.feature_size || index + 1 == cells.len() {
                let progress: ProgressFn = &|fraction| progress(done + fraction * done);
                let mut field = self.base_heights(cell, &|fraction| progress(fraction * 0.3))?;
                eroded = Some(self.erode(&mut field, eroded, &|fraction| progress(0.3 + fraction * 0.7))?);
                land = Some(field);
            }
        }
        land
    }

    fn base_heights(&self, cell: f32, progress: ProgressFn) -> Option<HeightField> {
        let (size, feature) = (self.size(), self.feature_size.max(self.cell));
        let last = (size / cell).round().max(Vec2::ONE);
        let land = LandformNoise {
            form: self.form,
            noise: Noise::new(self.seed),
            half: size * 0.5 / feature,
            octaves: ((feature / cell) as u32).clamp(4, 256).ilog2() as u8,
            gain: 0.25 + self.roughness * 0.3,
        };
        let mut is_running = true;
        let field = HeightField::from_fn(last.x as usize + 1, last.y as usize + 1, cell, |x, z| {
            is_running &= x > 0 || progress(z as f32 / last.y);
            let point = (Vec2::new(x as f32, z as f32) / last - 0.5) * size / feature;
            if is_running { land.height(point) * self.height } else { 0.0 }
        });
        is_running.then_some(field)
    }

    /// Adds a coarser grid's erosion, `eroded`, to `field` and erodes it further. Returns the total change in height.
    fn erode(&self, field: &mut HeightField, eroded: Option<HeightField>, progress: ProgressFn) -> Option<HeightField> {
        let (fresh, last) = (field.clone(), field.extent());
        let like_fresh =
            |height: &dyn Fn(usize, usize) -> f32| HeightField::from_fn(fresh.width, fresh.depth, fresh.cell, height);
        if let Some(eroded) = eroded {
            *field = like_fresh(&|x, z| fresh.get(x, z) + eroded.sample(Vec2::new(x as f32, z as f32) / last));
        }
        let mut random = Rng::with_seed(self.seed.into());
        let drops = fresh.heights.len() as f32 * self.erosion * RAINFALL;
        let steepest = if self.form == Landform::Canyon { 3.5 } else { 1.2 };
        for pass in 0..EROSION_PASSES {
            progress(pass as f32 / EROSION_PASSES as f32).then_some(())?;
            erosion::hydraulic(field, drops as usize / EROSION_PASSES, &mut random);
            erosion::thermal(field, steepest, self.erosion);
        }
        // Gullies one sample wide would only be a ripple underfoot.
        let (blurred, fraction) = (field.blurred(1), self.erosion.min(0.5));
        *field = like_fresh(&|x, z| field.get(x, z) * (1.0 - fraction) + blurred.get(x, z) * fraction);
        Some(like_fresh(&|x, z| field.get(x, z) - fresh.get(x, z)))
    }
}
