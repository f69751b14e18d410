//! Images, as 8-bit sRGB with straight alpha, top row first.

use image::{ImageEncoder, codecs::png::PngEncoder};

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width)).collect();
        Self { width, height, pixels }
    }

    /// Stands in for a picture that is missing, in colours that nobody would choose.
    pub fn placeholder() -> Self {
        Self::from_fn(16, 16, |x, y| if (x / 4 + y / 4) % 2 == 0 { [230, 60, 200, 255] } else { [60, 30, 70, 255] })
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let image = image::load_from_memory(bytes).map_err(|error| Error::new(file, error))?.into_rgba8();
        Ok(Self { width: image.width(), height: image.height(), pixels: image.as_chunks().0.to_vec() })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        PngEncoder::new(&mut bytes)
            .write_image(self.pixels.as_flattened(), self.width, self.height, image::ExtendedColorType::Rgba8)
            .map_err(|error| Error::new("a PNG picture", error))?;
        Ok(bytes)
    }
}
