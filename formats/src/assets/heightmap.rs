//! Heightmaps as other programs write and read them: images, and RAW files with no header at all.

use image::{DynamicImage, ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};

use crate::{
    AssetPath, Error, Result,
    images::{self, MAX_PIXELS, MAX_SIDE},
    io::file_type,
    project,
};

/// The extensions of files with no header.
pub const RAW_EXTENSIONS: &[&str] = &["raw", "r16", "r8", "r32"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heightmap {
    pub width: usize,
    pub height: usize,
    /// 8 or 16. Samples run from 0 to `full_scale`.
    pub bits: u8,
    /// Row by row, from the top left.
    pub samples: Vec<u16>,
}

/// The size and sample type of a RAW file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawLayout {
    pub width: usize,
    pub height: usize,
    pub sample: RawSample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawSample {
    LittleEndian16,
    Byte,
    BigEndian16,
    /// Three bytes of grey.
    Rgb,
    /// A whole grid of bytes for each of red, green and blue. The first is used.
    RgbPlanes,
    /// Little-endian 32-bit floats: 0 to 1, or else stretched from the lowest to the highest.
    Float,
}

impl RawSample {
    /// The most usual first.
    pub const ALL: [Self; 6] =
        [Self::LittleEndian16, Self::Byte, Self::BigEndian16, Self::Rgb, Self::RgbPlanes, Self::Float];

    pub fn bytes(self) -> usize {
        [2, 1, 2, 3, 3, 4][self as usize]
    }

    fn value(self, bytes: &[u8], index: usize) -> f32 {
        let at = &bytes[index * self.bytes()..];
        match self {
            Self::Byte | Self::RgbPlanes => bytes[index].into(),
            Self::LittleEndian16 => u16::from_le_bytes([at[0], at[1]]).into(),
            Self::BigEndian16 => u16::from_be_bytes([at[0], at[1]]).into(),
            Self::Rgb => grey([at[0], at[1], at[2]].map(u16::from)).into(),
            Self::Float => f32::from_le_bytes([at[0], at[1], at[2], at[3]]),
        }
    }
}

fn grey([red, green, blue]: [u16; 3]) -> u16 {
    ((u32::from(red) * 299 + u32::from(green) * 587 + u32::from(blue) * 114 + 500) / 1000) as u16
}

impl RawLayout {
    /// Of all the layouts that fill the file exactly, the one that gives the smoothest ground.
    /// None if the file is an image, or if nothing fits.
    pub fn guess(file: &str, bytes: &[u8]) -> Option<Self> {
        if !is_raw(file, bytes) {
            return None;
        }
        let named: &[RawSample] = match AssetPath::from(file).extension().as_str() {
            "r16" => &[RawSample::LittleEndian16, RawSample::BigEndian16],
            "r8" => &[RawSample::Byte],
            "r32" => &[RawSample::Float],
            _ => &RawSample::ALL,
        };
        let layouts = named.iter().filter(|sample| bytes.len().is_multiple_of(sample.bytes())).flat_map(|&sample| {
            let count = bytes.len() / sample.bytes();
            let widths = (2..=MAX_SIDE as usize).filter(move |&width| count.is_multiple_of(width));
            widths.map(move |width| Self { width, height: count / width, sample })
        });
        let scored = layouts.filter(|it| it.size_is_allowed()).map(|layout| (layout.misfit_score(bytes), layout));
        scored.filter(|(score, _)| score.is_finite()).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, layout)| layout)
    }

    fn size_is_allowed(self) -> bool {
        let sides = [self.width, self.height].iter().all(|side| (2..=MAX_SIDE as usize).contains(side));
        sides && (self.width * self.height) as u64 <= MAX_PIXELS
    }

    /// Lower is likelier: roughness relative to the relief, with penalties for odd shapes and rare sample types.
    fn misfit_score(self, bytes: &[u8]) -> f64 {
        const PROBES: u64 = 4096;
        let (mut steps, mut sum, mut squares, mut halves_differ) = (0.0, 0.0, 0.0, 0.0);
        let cells = ((self.width - 1) * (self.height - 1)) as u64;
        for probe in 0..PROBES {
            let cell = ((probe.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20) % cells) as usize;
            let index = cell / (self.width - 1) * self.width + cell % (self.width - 1);
            let [here, right, below] = [0, 1, self.width].map(|step| f64::from(self.sample.value(bytes, index + step)));
            let spread = |at: usize, apart: usize| f64::from(bytes[at].abs_diff(bytes[at + apart]));
            steps += match self.sample {
                RawSample::Float if here != 0.0 && !(1e-12..1e6).contains(&here.abs()) => return f64::INFINITY,
                RawSample::Rgb => 4.0 * spread(index * 3, 1).max(spread(index * 3, 2)),
                RawSample::RgbPlanes => 0.5 * spread(index, bytes.len() / 3),
                _ => 0.0,
            };
            if self.sample.bytes() == 2 {
                halves_differ += spread(index * 2, 1) / PROBES as f64;
            }
            steps += (right - here).abs() + (below - here).abs();
            (sum, squares) = (sum + here, squares + here * here);
        }
        let count = PROBES as f64;
        let relief = libm::sqrt((squares / count - (sum / count) * (sum / count)).max(0.0));
        let roughness = if steps == 0.0 { 0.0 } else { steps / count / relief.max(1e-12) };
        let aspect = self.width.max(self.height) as f64 / self.width.min(self.height) as f64;
        let shape = if self.width == self.height { 1.0 } else { 1.25 + aspect / 4.0 };
        // The two bytes of a true 16-bit sample are unrelated, or equal if it was widened from 8 bits.
        let misread = (halves_differ > 0.0 && halves_differ < 16.0) || self.has_seam(bytes);
        let rarity = [1.0, 1.1, 1.05, 1.15, 1.15, 1.2][self.sample as usize];
        (roughness + 1e-3) * shape * rarity * if misread { 3.0 } else { 1.0 }
    }

    /// A width that is two or three times the true one shows copies side by side, with a cliff between them.
    fn has_seam(self, bytes: &[u8]) -> bool {
        let step_into = |column: usize| -> f32 {
            let indices = (0..self.height).step_by(self.height.div_ceil(256)).map(|row| row * self.width + column);
            indices.map(|at| (self.sample.value(bytes, at) - self.sample.value(bytes, at - 1)).abs()).sum()
        };
        let divides = |&copies: &usize| self.width.is_multiple_of(copies) && self.width >= copies * 4;
        let mut columns = [2, 3].into_iter().filter(divides).map(|copies| self.width / copies);
        columns.any(|it| step_into(it) > 2.0 * (step_into(it - 1) + step_into(it + 1)))
    }
}

/// A RAW file's first samples can happen to look like the start of an image, so its name counts too.
fn is_raw(file: &str, bytes: &[u8]) -> bool {
    let extension = AssetPath::from(file).extension();
    if RAW_EXTENSIONS.contains(&extension.as_str()) {
        return !bytes.starts_with(b"\x89PNG\r\n");
    }
    !images::is_image(bytes) && ["", "bin", "dat", "data", "height"].contains(&extension.as_str())
}

impl Heightmap {
    /// Reads an image, or a RAW file whose layout is guessed unless it is given.
    pub fn read(file: &str, bytes: &[u8], layout: Option<RawLayout>) -> Result<Self> {
        if let Some(heights) = project::read_heights(file, bytes).transpose()? {
            let samples = heights.region().points().map(|[x, z]| heights.get(x, z)).collect();
            return Ok(Self { width: heights.width(), height: heights.depth(), bits: 16, samples });
        }
        if let Some(layout) = layout.or_else(|| RawLayout::guess(file, bytes)) {
            return Self::from_raw(file, bytes, layout);
        }
        if is_raw(file, bytes) {
            let cause = format!("no grid of samples fills its {} bytes, so it may be cut short", bytes.len());
            return Err(Error::new(file, cause));
        }
        if !images::is_image(bytes) {
            let formats = "a picture, a RAW file, or elevation data (GeoTIFF, HGT or ASC)";
            return Err(file_type::wrong_type(file, bytes, "a heightmap", formats));
        }
        images::decode(file, bytes).map(Self::from_image)
    }

    /// Brightness is height.
    pub fn from_image(image: DynamicImage) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let deep = image.color().bytes_per_pixel() > image.color().channel_count();
        let samples = match image {
            DynamicImage::ImageLuma16(image) => image.into_raw(),
            DynamicImage::ImageLuma8(image) => image.iter().map(|&sample| sample.into()).collect(),
            _ if deep => image.into_rgb16().pixels().map(|pixel| grey(pixel.0)).collect(),
            _ => image.into_rgb8().pixels().map(|pixel| grey(pixel.0.map(u16::from))).collect(),
        };
        Self { width, height, bits: if deep { 16 } else { 8 }, samples }
    }

    fn from_raw(file: &str, bytes: &[u8], layout: RawLayout) -> Result<Self> {
        let RawLayout { width, height, sample } = layout;
        if !layout.size_is_allowed() {
            let limit = format!("from 2 to {MAX_SIDE} samples a side and {} million in all", MAX_PIXELS / 1_000_000);
            return Err(Error::new(file, format!("a heightmap can't be {width} by {height}; it may have {limit}")));
        }
        let (needed, found) = (width * height * sample.bytes(), bytes.len());
        if needed != found {
            let cause = format!("{width} by {height} such samples take {needed} bytes, but the file has {found}");
            return Err(Error::new(file, cause));
        }
        let values = (0..width * height).map(|index| sample.value(bytes, index));
        let samples = if sample == RawSample::Float {
            if let Some(index) = values.clone().position(|value| !value.is_finite()) {
                return Err(Error::new(file, "this height is not a number").at(format!("byte {}", index * 4)));
            }
            let (low, high) = (values.clone().fold(f32::MAX, f32::min), values.clone().fold(f32::MIN, f32::max));
            let (low, high) = if low >= 0.0 && high <= 1.0 { (0.0, 1.0) } else { (low, high) };
            values.map(|value| ((value - low) / (high - low) * 65535.0 + 0.5) as u16).collect()
        } else {
            values.map(|value| value as u16).collect()
        };
        let bits = if sample.bytes() % 2 == 1 { 8 } else { 16 };
        Ok(Self { width, height, bits, samples })
    }

    /// The sample that stands for the greatest height.
    pub fn full_scale(&self) -> u16 {
        if self.bits == 8 { 255 } else { u16::MAX }
    }

    /// The lowest and highest sample.
    pub fn range(&self) -> (u16, u16) {
        self.samples.iter().fold((u16::MAX, 0), |(low, high), &sample| (low.min(sample), high.max(sample)))
    }

    /// A grey PNG of the same depth.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let failed = |cause: &dyn std::fmt::Display| Error::new("a PNG heightmap", cause);
        if self.width.checked_mul(self.height) != Some(self.samples.len()) {
            return Err(failed(&"the samples don't fill the grid"));
        }
        let colour = if self.bits == 8 { ExtendedColorType::L8 } else { ExtendedColorType::L16 };
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(&self.to_bytes(u16::to_ne_bytes), self.width as u32, self.height as u32, colour)
            .map_err(|error| failed(&error))?;
        Ok(png)
    }

    /// One byte a sample at 8 bits, otherwise two with the low one first.
    pub fn to_raw(&self) -> Vec<u8> {
        self.to_bytes(u16::to_le_bytes)
    }

    fn to_bytes(&self, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        match self.bits {
            8 => self.samples.iter().map(|&sample| sample.min(255) as u8).collect(),
            _ => self.samples.iter().flat_map(|&sample| order(sample)).collect(),
        }
    }
}
