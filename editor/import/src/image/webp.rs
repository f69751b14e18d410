//! WebP pictures. Of an animation, the first frame.

use std::io::Cursor;

use image::{DynamicImage, RgbImage, RgbaImage, metadata::Orientation};
use image_webp::WebPDecoder;
use ridgeline_formats::images::check_size;

use super::{Decoded, damaged};

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded, String> {
    let stated = u32::from_le_bytes([bytes[4], bytes[5], bytes[6], bytes[7]]) as usize + 8;
    if stated > bytes.len() {
        return Err(damaged(format!("it has {} of its {stated} bytes", bytes.len())));
    }
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size((width, height), u64::MAX)?;
    decoder.set_memory_limit(bytes.len());
    let mut image: DynamicImage = if decoder.has_alpha() {
        let mut image = RgbaImage::new(width, height);
        decoder.read_image(&mut image).map_err(damaged)?;
        image.into()
    } else {
        let mut image = RgbImage::new(width, height);
        decoder.read_image(&mut image).map_err(damaged)?;
        image.into()
    };
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    if let Some(orientation) = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif)) {
        image.apply_orientation(orientation);
    }
    Ok(if decoder.is_lossy() { Decoded::Lossy(image) } else { Decoded::Lossless(image) })
}
