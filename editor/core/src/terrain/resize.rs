//! Changes to the terrain's grid that keep its land: its size, its detail and its range of heights.

use glam::Vec2;
use ridgeline_formats::project::{Mask, Terrain, TerrainLayer};

use super::{
    height_field::bicubic,
    replace::{Mapping, ProgressFn, TerrainReplacement, heights_from_fn},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResizeMode {
    /// The land fills the new map.
    Stretch,
    /// The land keeps its size, and is cropped or extended. The anchor, from 0 to 1 across the map, stays in place.
    Anchor(Vec2),
}

/// The same land on a grid of `samples`, `cell` metres apart. None if `progress` cancelled it.
pub fn resize(
    before: &Terrain,
    samples: [usize; 2],
    cell: f32,
    fit: ResizeMode,
    progress: ProgressFn,
) -> Option<TerrainReplacement> {
    let size = Vec2::from(samples.map(|samples| (samples.max(2) - 1) as f32)) * cell;
    let mapping = match fit {
        ResizeMode::Stretch => Mapping { scale: size / before.size(), ..Mapping::IDENTITY },
        // By whole cells, so that no sample is blurred.
        ResizeMode::Anchor(anchor) => {
            Mapping { shift: ((size - before.size()) * anchor / cell).round() * cell, ..Mapping::IDENTITY }
        }
    };
    let heights = heights_from_fn(samples, &|fraction| progress(fraction * 0.7), |x, z| {
        let point = mapping.backwards(Vec2::new(x as f32, z as f32) * cell).min(before.size()) / before.cell;
        bicubic(point, |x, z| before.heights.get(x, z).into()).round() as u16
    })?;
    let mut terrain = Terrain { cell, range: before.range, heights, ..Terrain::default() };
    resample_masks(before, &mut terrain, mapping, &|fraction| progress(0.7 + fraction * 0.3))?;
    Some(TerrainReplacement::mapped("Resize terrain", terrain, mapping))
}

/// The same land between other limits. What lies beyond them is cut flat. None if `progress` cancelled it.
pub fn set_range(before: &Terrain, range: (f32, f32), progress: ProgressFn) -> Option<TerrainReplacement> {
    let mut terrain = Terrain { range, conflicts: Vec::new(), ..before.clone() };
    let samples = [before.heights.width(), before.heights.depth()];
    terrain.heights = heights_from_fn(samples, progress, |x, z| terrain.sample(before.height_of(x, z)))?;
    Some(TerrainReplacement::mapped("Change height range", terrain, Mapping::IDENTITY))
}

/// The heights of the lowest and the highest ground.
pub fn height_extremes(terrain: &Terrain) -> (f32, f32) {
    let samples = terrain.heights.region().points().map(|[x, z]| terrain.heights.get(x, z));
    let (lowest, highest) = samples.fold((u16::MAX, 0), |(low, high), sample| (low.min(sample), high.max(sample)));
    (terrain.metres(lowest), terrain.metres(highest))
}

/// Gives `after` the layers, paint and holes of `before`.
pub(super) fn resample_masks(before: &Terrain, after: &mut Terrain, map: Mapping, progress: ProgressFn) -> Option<()> {
    let (samples, cell) = (after.heights.region(), after.cell);
    let source = |x: usize, z: usize, inset: f32| map.backwards((Vec2::new(x as f32, z as f32) + inset) * cell);
    let carry = |mask: &Mask, value: &dyn Fn(usize, usize) -> u8| match mask.is_empty() {
        true => Mask::default(),
        false => Mask::from_fn(samples, value),
    };
    after.holes = carry(&before.holes, &|x, z| {
        let (point, is_cell) = (source(x, z, 0.5), x < samples.max[0] && z < samples.max[1]);
        if is_cell && before.is_hole_at(point.x, point.y) { u8::MAX } else { 0 }
    });
    after.layers.clear();
    for (done, layer) in before.layers.iter().enumerate() {
        progress(done as f32 / before.layers.len() as f32).then_some(())?;
        let paint = carry(&layer.paint, &|x, z| sample_bilinear(&layer.paint, source(x, z, 0.0) / before.cell));
        after.layers.push(TerrainLayer { paint, ..layer.clone() });
    }
    Some(())
}

fn sample_bilinear(paint: &Mask, point: Vec2) -> u8 {
    if point.min_element() < -0.5 {
        return 0;
    }
    let point = point.max(Vec2::ZERO);
    let (x, z, along) = (point.x as usize, point.y as usize, point.fract());
    let row = |z: usize| f32::from(paint.get(x, z)) * (1.0 - along.x) + f32::from(paint.get(x + 1, z)) * along.x;
    (row(z) * (1.0 - along.y) + row(z + 1) * along.y).round() as u8
}
