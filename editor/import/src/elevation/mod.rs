//! Heightmaps in every format, with the true size of those that hold real elevation data.

mod gaps;
mod geotiff;
mod grid;
mod srtm;
#[cfg(test)]
mod tests;
mod text_grid;

use std::fmt;

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::heightmap::{Heightmap, RawLayout},
    project::{MAX_SAMPLES, ranges},
};

use self::grid::Grid;
use crate::image::{self, Decoded, Format, tiff_file::TiffFile};

/// Of files that hold nothing but elevation data.
pub const EXTENSIONS: &[&str] = &["hgt", "asc"];
/// Land of unknown width is made this many times wider than it is high, which can be walked on.
const WIDTH_TO_RELIEF: f32 = 8.0;

/// What a file of real heights says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elevation {
    /// The file's own samples from west to east, and from north to south.
    pub size: [usize; 2],
    /// Metres between those samples in each direction, if it says.
    pub spacing: Option<[f32; 2]>,
    /// Metres above sea level, of the heightmap's black and white.
    pub lowest: f32,
    pub highest: f32,
    /// How many samples had no height, and were filled in from those around them.
    pub gaps: usize,
    /// Metres between the heightmap's samples, which are square and fit a level.
    pub cell: f32,
    /// What `cell` and the heights must be multiplied by to fit a level. It is 1 unless the land is too wide for one.
    pub scale: f32,
}

impl fmt::Display for Elevation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metres = |exact: f32| (exact * 100.0).round() / 100.0;
        write!(f, "{} by {} samples", self.size[0], self.size[1])?;
        match self.spacing.map(|steps| steps.map(metres)) {
            Some([east, south]) if east == south => write!(f, ", {east} m apart")?,
            Some([east, south]) => write!(f, ", {east} by {south} m apart")?,
            None => write!(f, " with no stated spacing")?,
        }
        write!(f, ", from {} to {} m high", metres(self.lowest), metres(self.highest))?;
        if self.gaps > 0 { write!(f, "; gaps filled in: {}", self.gaps) } else { Ok(()) }
    }
}

/// Reads any heightmap. `layout` is for a RAW file, and is guessed unless it is given.
pub fn read(file: &str, bytes: &[u8], layout: Option<RawLayout>) -> Result<(Heightmap, Option<Elevation>)> {
    if layout.is_some() {
        return Ok((Heightmap::read(file, bytes, layout)?, None));
    }
    let grid = if srtm::is_named(file) {
        srtm::read(file, bytes).map_err(|cause| Error::new(file, cause))?
    } else if text_grid::is_text_grid(bytes) {
        text_grid::read(file, bytes)?
    } else if is_geotiff(bytes) {
        image::run_decoder(file, || geotiff::read(bytes))?
    } else {
        match image::decode(file, bytes)? {
            Some(Decoded::Float(image)) => Grid::from_image(image),
            Some(Decoded::Lossless(image) | Decoded::Lossy(image)) => return Ok((Heightmap::from_image(image), None)),
            None => return Ok((Heightmap::read(file, bytes, None)?, None)),
        }
    };
    to_heightmap(grid).map_err(|cause| Error::new(file, cause))
}

/// Whether a file holds heights in metres, and is no picture.
pub fn is_elevation_data(path: &AssetPath, bytes: &[u8]) -> bool {
    srtm::is_named(path) || text_grid::is_text_grid(bytes) || is_geotiff(bytes)
}

fn is_geotiff(bytes: &[u8]) -> bool {
    let holds_heights = || Ok(geotiff::holds_heights(&mut TiffFile::open(bytes)?));
    Format::of(bytes) == Some(Format::Tiff) && image::run_decoder("", holds_heights) == Ok(true)
}

fn to_heightmap(mut grid: Grid) -> Result<(Heightmap, Option<Elevation>), String> {
    let size = [grid.width, grid.height];
    if size.contains(&1) {
        return Err(format!("a heightmap can't be {} by {}; it needs two samples a side", grid.width, grid.height));
    }
    let gaps = grid.heights.iter().filter(|height| height.is_nan()).count();
    if gaps == grid.heights.len() {
        return Err("it holds no heights: every sample is marked as missing".into());
    }
    if gaps > 0 {
        gaps::fill(&mut grid);
    }
    let range = |(low, high): (f32, f32), &height: &f32| (low.min(height), high.max(height));
    let (lowest, highest) = grid.heights.iter().fold((f32::MAX, f32::MIN), range);
    let spacing = grid.spacing;
    // Terrain generators write fractions of the whole height.
    if spacing.is_none() && lowest >= 0.0 && highest <= 1.0 {
        return Ok((grid.quantised(size, (0.0, 1.0)), None));
    }
    let (finest, coarsest) = ranges::CELL.into_inner();
    let walkable = ((highest - lowest) * WIDTH_TO_RELIEF / grid.width.max(grid.height) as f32).round();
    let steps = spacing.unwrap_or([walkable.clamp(1.0, coarsest); 2]);
    let metres = [0, 1].map(|axis| (size[axis] - 1) as f32 * steps[axis]);
    let longest = metres[0].max(metres[1]);
    // One cell's room is left for rounding.
    let scale = ((ranges::POSITION.end() - coarsest) / longest).min(1.0);
    // Whole numbers of samples are added or left out, so that the rows that stay are exact.
    let mut cell = steps[1] / (steps[1] * scale / coarsest).ceil();
    cell *= ((longest / (MAX_SAMPLES - 1) as f32).max(finest) / cell).ceil();
    let samples = metres.map(|metres| ((metres / cell).round() as usize).max(1) + 1);
    let highest = highest.max(lowest + 0.1);
    let elevation = Elevation { size, spacing, lowest, highest, gaps, cell, scale };
    Ok((grid.quantised(samples, (lowest, highest)), Some(elevation)))
}
