//! Images, as 8-bit sRGB with straight alpha, top row first.

mod cook;
mod decode;
pub mod skybox;

pub(crate) use decode::decode;
pub use decode::{EXTENSIONS, MAX_PIXELS, MAX_SIDE, check_size, is_image};

use std::borrow::Cow;

use glam::Vec2;
use image::{DynamicImage, ImageBuffer, ImageEncoder, Rgba, codecs::png, imageops};

use crate::{Error, Result, import_settings::ColourKey};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// A magenta checkerboard, shown in place of a missing texture.
    pub fn placeholder() -> Self {
        Self::from_fn(16, 16, |x, y| if (x / 4 + y / 4) % 2 == 0 { [230, 60, 200, 255] } else { [60, 30, 70, 255] })
    }

    /// Reads a PNG, JPEG, BMP, TGA or PCX file, going by its content. A photo is turned upright.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self::from_decoded(decode(file, bytes)?, bytes))
    }

    /// Ignores a photo's orientation, since a model's texture coordinates refer to the pixels as they are stored.
    pub(crate) fn read_as_stored(file: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self::from_decoded(decode::decode_as_stored(file, bytes)?.0, bytes))
    }

    fn from_decoded(image: DynamicImage, bytes: &[u8]) -> Self {
        let image = image.into_rgba8();
        let mut pixels = image.as_chunks().0.to_vec();
        // Many old programs wrote 32-bit BMP and TGA files with the fourth byte left at zero.
        if !bytes.starts_with(b"\x89PNG") && pixels.iter().all(|pixel| pixel[3] == 0) {
            pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
        }
        Self { width: image.width(), height: image.height(), pixels }
    }

    /// Stretched to this size. Pixels are averaged where it shrinks, and blended where it grows.
    pub fn resized(&self, width: u32, height: u32) -> Cow<'_, Self> {
        if (width, height) == (self.width, self.height) {
            return Cow::Borrowed(self);
        }
        let source = ImageBuffer::<Rgba<u8>, _>::from_raw(self.width, self.height, self.pixels.as_flattened());
        Cow::Owned(match source.filter(|_| width < self.width || height < self.height) {
            Some(source) => {
                Self { width, height, pixels: imageops::thumbnail(&source, width, height).as_chunks().0.to_vec() }
            }
            None => {
                let size = Vec2::new(width as f32, height as f32);
                Self::from_fn(width, height, |x, y| self.sample((Vec2::new(x as f32, y as f32) + 0.5) / size))
            }
        })
    }

    /// Scaled down, if need be, to `max_side` pixels on its longer side.
    pub fn fitted(&self, max_side: u32) -> Cow<'_, Self> {
        let longer = u64::from(self.width.max(self.height).max(max_side));
        let fit = |side: u32| ((u64::from(side) * u64::from(max_side) / longer) as u32).max(1);
        self.resized(fit(self.width), fit(self.height))
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        self.encode_png("a PNG picture", png::CompressionType::default())
    }

    fn encode_png(&self, file: &str, compression: png::CompressionType) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        png::PngEncoder::new_with_quality(&mut bytes, compression, png::FilterType::Adaptive)
            .write_image(self.pixels.as_flattened(), self.width, self.height, image::ExtendedColorType::Rgba8)
            .map_err(|error| Error::new(file, error))?;
        Ok(bytes)
    }

    /// `colour`, or else white, with its opacity from `mask`: that one's alpha if it has any, otherwise its brightness.
    pub fn masked(colour: Option<&Self>, mask: &Self) -> Self {
        let channel = if mask.pixels.iter().all(|pixel| pixel[3] == 255) { 1 } else { 3 };
        let Self { width, height, .. } = *colour.unwrap_or(mask);
        Self::from_fn(width, height, |x, y| {
            let [red, green, blue, _] = colour.map_or([255; 4], |colour| colour.pixel(x, y));
            [red, green, blue, mask.pixel(x * mask.width / width, y * mask.height / height)[channel]]
        })
    }

    /// `indices` holds `width` times `height` bytes.
    pub(crate) fn from_palette(width: usize, height: usize, indices: &[u8], palette: &[[u8; 4]; 256]) -> Self {
        let pixels = indices.iter().map(|&index| palette[usize::from(index)]).collect();
        Self { width: width as u32, height: height as u32, pixels }
    }

    pub(crate) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize]
    }

    /// A bilinear sample, where the image spans 0 to 1.
    pub(crate) fn sample(&self, at: Vec2) -> [u8; 4] {
        // The pixels on either side, and the second one's weight in 256ths.
        let split = |t: f32, side: u32| {
            let position = (((t * side as f32 - 0.5) * 256.0 + 0.5) as u32).min((side - 1) << 8);
            (position >> 8, (position >> 8) + 1, (position & 255) as u16)
        };
        let ((left, right, across), (top, bottom, down)) = (split(at.x, self.width), split(at.y, self.height));
        let mix = |a: [u8; 4], b: [u8; 4], t: u16| {
            std::array::from_fn(|n| ((u16::from(a[n]) * (256 - t) + u16::from(b[n]) * t + 128) >> 8) as u8)
        };
        let row = |y: u32| mix(self.pixel(left, y), self.pixel(right, y), across);
        mix(row(top), row(bottom), down)
    }

    /// Makes the pixels of the key's colour transparent.
    pub(crate) fn apply_colour_key(&mut self, key: ColourKey) {
        // JPEG and 16-bit files hold the key only roughly.
        const TOLERANCE: u8 = 8;
        let colour = match (key, self.pixels.first()) {
            (ColourKey::Colour(colour), _) => colour,
            (ColourKey::Corner, Some(&[red, green, blue, _])) => [red, green, blue],
            (ColourKey::Corner, None) => return,
        };
        for pixel in &mut self.pixels {
            if (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= TOLERANCE) {
                pixel[3] = 0;
            }
        }
        self.bleed_into_holes();
    }

    /// Gives transparent pixels their neighbours' colour, or filtering would draw a fringe of the key colour.
    pub(crate) fn bleed_into_holes(&mut self) {
        let solid = self.pixels.iter().step_by(7).copied().filter(|pixel| pixel[3] > 0);
        let far = mean(solid).unwrap_or([128; 4]);
        let (width, pixels) = (self.width as usize, &mut self.pixels[..]);
        for index in 0..pixels.len() {
            if pixels[index][3] == 0 {
                let solid = |at: usize| pixels.get(at).copied().filter(|pixel| pixel[3] > 0);
                let beside = solid(index.wrapping_sub(1)).or(solid(index + 1));
                let near = beside.or(solid(index.wrapping_sub(width))).or(solid(index + width));
                let [red, green, blue, _] = near.unwrap_or(far);
                pixels[index] = [red, green, blue, 0];
            }
        }
    }
}

pub(crate) fn mean(pixels: impl Iterator<Item = [u8; 4]>) -> Option<[u8; 4]> {
    let (mut sum, mut count) = ([0_u64; 4], 0);
    for pixel in pixels {
        sum = std::array::from_fn(|channel| sum[channel] + u64::from(pixel[channel]));
        count += 1;
    }
    (count > 0).then(|| sum.map(|total| (total / count) as u8))
}
