//! The files beside a level's text that hold its terrain's grids: `heights.txt`, `holes.txt` and `paint-ID.txt`.
//!
//! A grey image takes the place of any of them, until a save converts it: `height.png`, `holes.png`, or `paint-N.png`
//! for the Nth layer.

mod grid;

pub use grid::VERSION as TERRAIN_VERSION;
use image::DynamicImage;

use crate::{
    Error, Result,
    io::source::{Files, Source},
    project::{Heights, Id, MAX_LAYERS, MAX_SAMPLES, Mask, TILE, Terrain},
};
use grid::{BLANK, SIDE, SampleBlock};

const HEIGHT_IMAGE: &str = "height.png";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum GridName {
    Heights,
    Holes,
    Paint(Id),
}

impl GridName {
    fn file(self, folder: &str) -> String {
        match self {
            Self::Heights => format!("{folder}/heights.txt"),
            Self::Holes => format!("{folder}/holes.txt"),
            Self::Paint(layer) => format!("{folder}/paint-{layer}.txt"),
        }
    }
}

/// The other version of a block of ground that both sides of a merge changed. It is saved with the terrain until the
/// designer chooses.
#[derive(Clone, Debug, PartialEq)]
pub struct TerrainConflict {
    grid: GridName,
    at: [usize; 2],
    block: SampleBlock,
}

impl TerrainConflict {
    /// The sample at its middle.
    pub fn centre(&self) -> [usize; 2] {
        self.at.map(|along| along + SIDE / 2)
    }
}

impl Terrain {
    /// Exchanges the ground at each conflict with its other version.
    pub fn swap_conflicts(&mut self) {
        let samples = self.heights.region();
        for TerrainConflict { grid, at, block } in &mut self.conflicts {
            for (index, other) in block.iter_mut().enumerate() {
                let (x, z) = (at[0] + index % SIDE, at[1] + index / SIDE);
                let mask = match *grid {
                    _ if !samples.contains([x, z]) => None,
                    GridName::Heights => {
                        let own = self.heights.get(x, z);
                        self.heights.set(x, z, std::mem::replace(other, own));
                        None
                    }
                    GridName::Holes => Some(&mut self.holes),
                    GridName::Paint(id) => self.layers.iter_mut().find(|it| it.id == id).map(|it| &mut it.paint),
                };
                if let Some(mask) = mask {
                    let own = mask.get(x, z);
                    mask.set(x, z, std::mem::replace(other, own.into()) as u8);
                }
            }
        }
    }
}

/// The names of the holes' image and of each layer's.
fn mask_images() -> impl Iterator<Item = String> {
    std::iter::once("holes.png".into()).chain((1..=MAX_LAYERS).map(|number| format!("paint-{number}.png")))
}

fn masks(terrain: &Terrain) -> impl Iterator<Item = (GridName, &Mask)> {
    let paint = terrain.layers.iter().map(|layer| (GridName::Paint(layer.id), &layer.paint));
    std::iter::once((GridName::Holes, &terrain.holes)).chain(paint)
}

/// `is_outdated` matches the lines that lose to another version after a merge.
pub(crate) fn read(
    terrain: &mut Terrain,
    source: &dyn Source,
    folder: &str,
    is_outdated: &dyn Fn(&str) -> bool,
) -> Result<()> {
    if terrain.is_absent {
        return Ok(());
    }
    let present = source.list(folder);
    let image_file = |name: &str| {
        present.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)).map(|it| format!("{folder}/{}", it.name))
    };
    let mut read_grid = |name: GridName| {
        let file = name.file(folder);
        let read = grid::read(&file, &source.read(&file)?, is_outdated)?;
        terrain.conflicts.extend(read.conflicts.iter().map(|&(at, block)| TerrainConflict { grid: name, at, block }));
        Ok::<_, Error>(read)
    };

    terrain.heights = match image_file(HEIGHT_IMAGE) {
        Some(file) => {
            let image = decode(source, &file)?.into_luma16();
            let (width, depth) = (image.width() as usize, image.height() as usize);
            let samples = image.into_raw();
            Heights::from_fn(width, depth, |x, z| samples[z.min(depth - 1) * width + x.min(width - 1)])
        }
        None => read_grid(GridName::Heights)?.to_heights(),
    };

    let (samples, [width, depth]) = (terrain.heights.region(), [terrain.heights.width(), terrain.heights.depth()]);
    let check_size = |file: &str, [x, z]: [usize; 2]| match [x, z] == [width, depth] {
        true => Ok(()),
        false => Err(Error::new(file, format!("it is {x} by {z}, but the terrain is {width} by {depth}"))),
    };
    let paint = terrain.layers.iter_mut().map(|layer| (GridName::Paint(layer.id), &mut layer.paint));
    let masks = std::iter::once((GridName::Holes, &mut terrain.holes)).chain(paint).zip(mask_images());
    for ((name, mask), image) in masks.filter(|((_, mask), _)| mask.has_file()) {
        *mask = match image_file(&image) {
            Some(file) => {
                let image = decode(source, &file)?.into_luma8();
                check_size(&file, [image.width() as usize, image.height() as usize])?;
                let values = image.into_raw();
                Mask::from_fn(samples, |x, z| values[z * width + x])
            }
            None => {
                let read = read_grid(name)?;
                check_size(&name.file(folder), read.size)?;
                if read.is_blank() { Mask::default() } else { Mask::from_fn(samples, |x, z| read.get(x, z) as u8) }
            }
        };
    }
    Ok(())
}

/// The heights in a `heights.txt`. None for any other kind of file.
pub(crate) fn read_heights(file: &str, bytes: &[u8]) -> Option<Result<Heights>> {
    bytes.starts_with(grid::HEADING.as_bytes()).then(|| Ok(grid::read(file, bytes, &|_| false)?.to_heights()))
}

pub(crate) fn has_height_image(source: &dyn Source, folder: &str) -> bool {
    source.list(folder).iter().any(|entry| entry.name.eq_ignore_ascii_case(HEIGHT_IMAGE))
}

/// A mask that is not [`Mask::is_absent`] gets a file, even if it is blank.
pub(crate) fn write(terrain: &Terrain, folder: &str) -> Files {
    if terrain.is_absent {
        return Files::new();
    }
    let size = [terrain.heights.width(), terrain.heights.depth()];
    let conflicts = |name: GridName| {
        let own = terrain.conflicts.iter().filter(|it| it.grid == name && terrain.heights.region().contains(it.at));
        own.map(|conflict| (conflict.at, conflict.block)).collect::<Vec<_>>()
    };
    let height = |at| grid::block_at(at, size, |x, z| terrain.heights.get(x, z));
    let heights = grid::write(size, height, &conflicts(GridName::Heights));
    let mut files = Files::from([(GridName::Heights.file(folder), heights)]);
    for (name, mask) in masks(terrain).filter(|(_, mask)| !mask.is_absent()) {
        let block = |at: [usize; 2]| match mask.tile(at.map(|sample| sample / TILE)) {
            Some(tile) => grid::block_at(at, size, |x, z| tile[z % TILE * TILE + x % TILE].into()),
            None => BLANK,
        };
        files.insert(name.file(folder), grid::write(size, block, &conflicts(name)));
    }
    files
}

/// Every image and grid that the folder may hold for this terrain.
pub(crate) fn present(terrain: &Terrain, source: &dyn Source, folder: &str) -> Vec<String> {
    let grids = masks(terrain).map(|(name, _)| name).chain([GridName::Heights]);
    grids.map(|name| name.file(folder)).chain(superseded(terrain, source, folder)).collect()
}

/// The images in the folder, and the grids that the terrain no longer has.
pub(crate) fn superseded(terrain: &Terrain, source: &dyn Source, folder: &str) -> Vec<String> {
    let is_image = |name: &str| mask_images().chain([HEIGHT_IMAGE.into()]).any(|it| it.eq_ignore_ascii_case(name));
    let layer_of = |name: &str| name.strip_prefix("paint-")?.strip_suffix(".txt")?.parse().ok().map(Id);
    let is_gone = |id: Id| terrain.layers.iter().all(|layer| layer.id != id);
    let is_dropped = |name: &str| terrain.is_absent && ["heights.txt", "holes.txt"].contains(&name);
    let names = source.list(folder).into_iter().filter(|entry| !entry.is_folder).map(|entry| entry.name);
    let names = names.filter(|name| is_image(name) || is_dropped(name) || layer_of(name).is_some_and(is_gone));
    names.map(|name| format!("{folder}/{name}")).collect()
}

fn decode(source: &dyn Source, file: &str) -> Result<DynamicImage> {
    let mut reader = image::ImageReader::with_format(std::io::Cursor::new(source.read(file)?), image::ImageFormat::Png);
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SAMPLES as u32), Some(MAX_SAMPLES as u32));
    reader.limits(limits);
    reader.decode().map_err(|error| Error::new(file, error))
}
