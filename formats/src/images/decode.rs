//! Chooses a decoder by content, and checks an image's size before any memory is spent on it.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbImage, metadata::Orientation};

use crate::{Error, Result, io::file_type};

/// In order of preference, where a texture exists in several formats.
pub const EXTENSIONS: &[&str] = &["png", "tga", "bmp", "pcx", "jpg", "jpeg"];
pub const MAX_SIDE: u32 = 16_385;
pub const MAX_PIXELS: u64 = 16_384 * 8_192;

#[derive(Clone, Copy)]
enum Codec {
    Image(ImageFormat),
    Pcx,
}

fn codec(bytes: &[u8]) -> Option<Codec> {
    let has_tga_depth = matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32));
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some(Codec::Image(ImageFormat::Png)),
        [0xff, 0xd8, 0xff, ..] => Some(Codec::Image(ImageFormat::Jpeg)),
        [b'B', b'M', ..] => Some(Codec::Image(ImageFormat::Bmp)),
        [10, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => Some(Codec::Pcx),
        // TGA has no signature, only a header that makes sense.
        [_, 0 | 1, 1..=3 | 9..=11, ..] if has_tga_depth => Some(Codec::Image(ImageFormat::Tga)),
        _ => None,
    }
}

pub fn is_image(bytes: &[u8]) -> bool {
    codec(bytes).is_some()
}

/// Decodes at the file's own depth, and turns a photo upright.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<DynamicImage> {
    let (mut image, orientation) = decode_as_stored(file, bytes)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// The pixels, and the EXIF orientation that has yet to be applied to them.
pub(super) fn decode_as_stored(file: &str, bytes: &[u8]) -> Result<(DynamicImage, Orientation)> {
    let decoded = match codec(bytes) {
        Some(Codec::Image(format)) => decode_image(bytes, format),
        Some(Codec::Pcx) => decode_pcx(bytes).map(|image| (image, Orientation::NoTransforms)),
        None => return Err(file_type::wrong_type(file, bytes, "a picture", "PNG, JPEG, BMP, TGA or PCX")),
    };
    decoded.map_err(|cause| Error::new(file, cause))
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!("the picture is damaged or cut short ({})", error.to_string().trim())
}

fn decode_image(bytes: &[u8], format: ImageFormat) -> Result<(DynamicImage, Orientation), String> {
    if format == ImageFormat::Jpeg && !jpeg_is_complete(bytes) {
        return Err(damaged(format!("it ends at byte {} with no end mark", bytes.len())));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_PIXELS * 8);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    // Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
    check_size(decoder.dimensions(), bytes.len() as u64 * if format == ImageFormat::Png { 8256 } else { 512 })?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder).map_err(damaged)?, orientation))
}

/// The decoder would fill the rest of a file that is cut short with grey.
fn jpeg_is_complete(bytes: &[u8]) -> bool {
    // Step over the leading segments, since a thumbnail in one has an end mark of its own.
    let mut at = 2;
    while let Some(&[0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low]) = bytes.get(at..at + 4) {
        at += 2 + usize::from(u16::from_be_bytes([high, low]));
    }
    bytes.get(at..).is_some_and(|rest| rest.windows(2).rev().any(|pair| pair == [0xff, 0xd9]))
}

fn decode_pcx(bytes: &[u8]) -> Result<DynamicImage, String> {
    let mut reader = pcx::Reader::from_mem(bytes).map_err(damaged)?;
    let (width, height) = (u32::from(reader.width()), u32::from(reader.height()));
    check_size((width, height), bytes.len() as u64 * 256)?;
    let mut image = RgbImage::new(width, height);
    reader.read_rgb_pixels(&mut image).map_err(damaged)?;
    Ok(image.into())
}

/// `most_that_fit` is how many pixels a file of its length could hold.
pub fn check_size((width, height): (u32, u32), most_that_fit: u64) -> Result<(), String> {
    let pixels = u64::from(width) * u64::from(height);
    if width.max(height) > MAX_SIDE || pixels > MAX_PIXELS {
        let millions = MAX_PIXELS / 1_000_000;
        Err(format!("the picture is {width} by {height}; the limit is {MAX_SIDE} a side and {millions} million pixels"))
    } else if pixels == 0 || pixels > most_that_fit.max(1 << 20) {
        Err(damaged(format!("it can't hold the {width} by {height} pixels that it claims")))
    } else {
        Ok(())
    }
}
