//! The grey images beside a level's text: `height.png`, `holes.png`, and `paint-1.png` to `paint-8.png`.

use image::{DynamicImage, ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use super::{
    heights::{Heights, TILE},
    mask::Mask,
    terrain::{MAX_LAYERS, MAX_SAMPLES, Terrain},
};
use crate::{
    Error, Result,
    source::{Files, Source},
};

/// The holes' image, then each layer's.
fn mask_files(folder: &str) -> impl Iterator<Item = String> {
    let paint = (1..=MAX_LAYERS).map(move |number| format!("{folder}/paint-{number}.png"));
    std::iter::once(format!("{folder}/holes.png")).chain(paint)
}

fn masks(terrain: &Terrain) -> impl Iterator<Item = &Mask> {
    std::iter::once(&terrain.holes).chain(terrain.layers.iter().map(|layer| &layer.paint))
}

pub(super) fn read(terrain: &mut Terrain, source: &dyn Source, folder: &str) -> Result<()> {
    let image = decode(source, &format!("{folder}/height.png"))?.into_luma16();
    let (width, depth) = (image.width() as usize, image.height() as usize);
    let samples = image.into_raw();
    terrain.heights = Heights::from_fn(width, depth, |x, z| samples[z.min(depth - 1) * width + x.min(width - 1)]);

    let masks = std::iter::once(&mut terrain.holes).chain(terrain.layers.iter_mut().map(|layer| &mut layer.paint));
    for (mask, file) in masks.zip(mask_files(folder)).filter(|(mask, _)| mask.awaits_image()) {
        let image = decode(source, &file)?.into_luma8();
        let (found, wanted) =
            ((image.width() as usize, image.height() as usize), (terrain.heights.width(), terrain.heights.depth()));
        if found != wanted {
            let cause = format!("it is {} by {}, but the terrain is {} by {}", found.0, found.1, wanted.0, wanted.1);
            return Err(Error::new(&file, cause));
        }
        let values = image.into_raw();
        *mask = Mask::from_fn(terrain.heights.region(), |x, z| values[z * found.0 + x]);
    }
    Ok(())
}

pub(super) fn write(terrain: &Terrain, folder: &str) -> Result<Files> {
    let heights = &terrain.heights;
    let encode = |file: String, pixels: &[u8], colour| {
        let mut bytes = Vec::new();
        match PngEncoder::new(&mut bytes).write_image(pixels, heights.width() as u32, heights.depth() as u32, colour) {
            Ok(()) => Ok((file, bytes)),
            Err(error) => Err(Error::new(file, error)),
        }
    };
    let samples: Vec<u8> = heights.region().points().flat_map(|[x, z]| heights.get(x, z).to_ne_bytes()).collect();
    let painted = masks(terrain).zip(mask_files(folder)).filter(|(mask, _)| !mask.is_empty());
    let painted = painted.map(|(mask, file)| encode(file, &pixels(mask, heights), ExtendedColorType::L8));
    painted.chain([encode(format!("{folder}/height.png"), &samples, ExtendedColorType::L16)]).collect()
}

/// The images that an earlier save may have written, and that this terrain has no use for.
pub(super) fn unused(terrain: &Terrain, folder: &str) -> Vec<String> {
    let used = masks(terrain).map(|mask| !mask.is_empty()).chain(std::iter::repeat(false));
    mask_files(folder).zip(used).filter(|(_, used)| !used).map(|(file, _)| file).collect()
}

fn pixels(mask: &Mask, heights: &Heights) -> Vec<u8> {
    let mut pixels = vec![0; heights.width() * heights.depth()];
    for (at, tile) in mask.tiles_within(heights.region()) {
        for [x, z] in heights.samples_of(at).points() {
            pixels[z * heights.width() + x] = tile[z % TILE * TILE + x % TILE];
        }
    }
    pixels
}

fn decode(source: &dyn Source, file: &str) -> Result<DynamicImage> {
    let mut reader = image::ImageReader::with_format(std::io::Cursor::new(source.read(file)?), image::ImageFormat::Png);
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SAMPLES as u32), Some(MAX_SAMPLES as u32));
    reader.limits(limits);
    reader.decode().map_err(|error| Error::new(file, error))
}
