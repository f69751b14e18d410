//! WebP, TIFF, Radiance HDR and OpenEXR pictures, rewritten as PNG or JPEG.

pub(crate) mod float_image;
mod openexr;
mod radiance;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tiff_file;
pub(crate) mod tone_mapping;
mod webp;

use std::{fmt::Display, panic::catch_unwind};

use image::{
    DynamicImage,
    codecs::{
        jpeg::JpegEncoder,
        png::{CompressionType, FilterType, PngEncoder},
    },
};
use ridgeline_formats::{AssetPath, Error, Result, io::source::Source};

use self::{
    float_image::FloatImage,
    tiff_file::TiffFile,
    tone_mapping::{Brightness, ToneMap},
};
use crate::Converted;

/// Of the pictures that are converted.
pub const EXTENSIONS: &[&str] = &["webp", "tif", "tiff", "hdr", "exr"];
const JPEG_QUALITY: u8 = 95;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    WebP,
    Tiff,
    Radiance,
    OpenExr,
}

impl Format {
    /// None for any file that is not a picture to convert.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::Tiff),
            [0x76, 0x2f, 0x31, 0x01, ..] => Some(Self::OpenExr),
            _ => (bytes.starts_with(b"#?RADIANCE") || bytes.starts_with(b"#?RGBE")).then_some(Self::Radiance),
        }
    }
}

pub(crate) enum Decoded {
    Lossless(DynamicImage),
    /// Its compression has already cost detail, and a PNG of it would be many times larger.
    Lossy(DynamicImage),
    Float(FloatImage),
}

/// Converts a picture that the game doesn't read. HDR in the shape of a panorama is exposed as a sky.
pub fn convert(source: &dyn Source, path: &AssetPath) -> Result<Option<Converted>> {
    let Some(decoded) = decode(path, &source.read(path)?)? else { return Ok(None) };
    let tone_map = |image: &FloatImage| match image.width == image.height * 2 {
        true => ToneMap::for_sky(&Brightness::of(image)),
        false => ToneMap::for_texture(image),
    };
    decoded.write(path, tone_map).map(Some)
}

/// As [`convert`], for a texture that lies inside a model.
pub fn to_png(name: &str, bytes: &[u8]) -> Result<Option<Vec<u8>>> {
    decode(name, bytes)?.map(|decoded| encode_png(name, decoded.into_integers(ToneMap::for_texture))).transpose()
}

pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<Option<Decoded>> {
    let Some(format) = Format::of(bytes) else { return Ok(None) };
    let decoded = run_decoder(file, || match format {
        Format::WebP => webp::decode(bytes),
        Format::Tiff => TiffFile::open(bytes)?.decode(),
        Format::Radiance => radiance::decode(bytes).map(Decoded::Float),
        Format::OpenExr => openexr::decode(bytes).map(Decoded::Float),
    });
    decoded.map(Some)
}

/// The libraries assert on some malformed headers.
pub(crate) fn run_decoder<T>(
    file: &str,
    decode: impl FnOnce() -> Result<T, String> + std::panic::UnwindSafe,
) -> Result<T> {
    catch_unwind(decode)
        .unwrap_or_else(|_| Err(damaged("its header is wrong")))
        .map_err(|cause| Error::new(file, cause))
}

fn damaged(error: impl Display) -> String {
    format!("the picture is damaged or cut short ({error})")
}

fn unsupported(what: impl Display) -> String {
    format!("this kind of picture is not read ({what}); save it at 8, 16 or 32 bits, with Deflate (ZIP) compression")
}

impl Decoded {
    fn into_integers(self, tone_map: impl FnOnce(&FloatImage) -> ToneMap) -> DynamicImage {
        match self {
            Self::Lossless(image) | Self::Lossy(image) => image,
            Self::Float(image) => tone_map(&image).apply(&image),
        }
    }

    /// As a file beside `original`.
    pub(crate) fn write(
        self,
        original: &AssetPath,
        tone_map: impl FnOnce(&FloatImage) -> ToneMap,
    ) -> Result<Converted> {
        match self {
            Self::Lossy(image) if !image.has_alpha() => {
                let mut jpeg = Vec::new();
                let encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
                image.write_with_encoder(encoder).map_err(|error| Error::new(original, error))?;
                Ok(Converted::single(original, "jpg", jpeg))
            }
            other => Ok(Converted::single(original, "png", encode_png(original, other.into_integers(tone_map))?)),
        }
    }
}

/// The game shows 8 bits, so only grey keeps 16, in case it is a heightmap.
fn encode_png(file: &str, image: DynamicImage) -> Result<Vec<u8>> {
    let image = match image {
        DynamicImage::ImageRgb16(_) => image.into_rgb8().into(),
        DynamicImage::ImageRgba16(_) => image.into_rgba8().into(),
        _ => image,
    };
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
    image.write_with_encoder(encoder).map_err(|error| Error::new(file, error))?;
    Ok(png)
}
