//! Images as a game's pack holds them: the pixels, and no text, thumbnail, trailer or EXIF data but
//! a photo's orientation.

use image::{
    ExtendedColorType,
    codecs::{jpeg::JpegEncoder, png::CompressionType},
};

use super::{Image, decode};
use crate::Result;

/// Tried in turn, until one is faithful enough.
const JPEG_QUALITIES: [u8; 2] = [82, 92];
/// Of a channel from 0 to 255: a peak signal-to-noise ratio of 36 dB.
const MAX_MEAN_SQUARED_ERROR: f64 = 16.0;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// These two say how a JPEG's colours are stored. The second lacks its last byte, which is the file's own.
const JFIF_SEGMENT: &[u8] = b"\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0";
const ADOBE_SEGMENT: &[u8] = b"\xff\xee\0\x0eAdobe\0\x64\0\0\0\0";
/// EXIF data with one field, up to that field's value.
const ORIENTATION_SEGMENT: &[u8] = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";

impl Image {
    /// Keeps the compressed pixels of `original` if it is a PNG or JPEG of this same image. A JPEG's would be many
    /// times larger as a PNG.
    pub(crate) fn cook(&self, file: &str, original: &[u8]) -> Result<Vec<u8>> {
        let stripped = strip_png(original).or_else(|| strip_jpeg(original));
        let is_same = |bytes: &Vec<u8>| Self::read(file, bytes).as_ref() == Ok(self);
        let kept = stripped.filter(is_same).or_else(|| strip_photo(file, original).filter(is_same));
        kept.map_or_else(|| self.encode_png(file, CompressionType::Default), Ok)
    }

    /// A JPEG that looks the same and is at most `max_bytes` long, if there is one. Never for an image with alpha.
    pub(crate) fn to_faithful_jpeg(&self, max_bytes: usize) -> Option<Vec<u8>> {
        self.pixels.iter().all(|pixel| pixel[3] == u8::MAX).then_some(())?;
        let colours = Vec::from_iter(self.pixels.iter().flat_map(|pixel| &pixel[..3]).copied());
        let encode = |quality| {
            let mut jpeg = Vec::new();
            let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, quality);
            encoder.encode(&colours, self.width, self.height, ExtendedColorType::Rgb8).ok()?;
            (jpeg.len() <= max_bytes).then_some(jpeg)
        };
        let is_faithful = |decoded: Self| {
            let pairs = decoded.pixels.as_flattened().iter().zip(self.pixels.as_flattened());
            let squared_error: u64 = pairs.map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum();
            squared_error as f64 <= MAX_MEAN_SQUARED_ERROR * colours.len() as f64
        };
        JPEG_QUALITIES.into_iter().map_while(encode).find(|jpeg| Self::read("", jpeg).is_ok_and(is_faithful))
    }
}

/// A stripped JPEG that still says which way up it is.
fn strip_photo(file: &str, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut kept = strip_jpeg(bytes)?;
    let orientation = decode::decode_as_stored(file, bytes).ok()?.1.to_exif();
    kept.splice(2..2, [ORIENTATION_SEGMENT, &[orientation], &[0; 6]].concat());
    Some(kept)
}

fn strip_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut rest) = (PNG_SIGNATURE.to_vec(), bytes.strip_prefix(PNG_SIGNATURE)?);
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let chunk = rest.split_off(..length.checked_add(12)?)?;
        match &chunk[4..8] {
            b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" => kept.extend(chunk),
            b"IEND" => return Some([&kept[..], b"\0\0\0\0IEND\xae\x42\x60\x82"].concat()),
            _ => {}
        }
    }
}

fn strip_jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut rest = bytes.strip_prefix(b"\xff\xd8")?;
    let mut kept = b"\xff\xd8".to_vec();
    loop {
        let segment = match *rest {
            [0xff, 0xd9, ..] => return Some([&kept[..], b"\xff\xd9"].concat()),
            [0xff, 0xff, ..] => rest.split_off(..1)?,
            [0xff, _, high, low, ..] => rest.split_off(..2 + usize::from(u16::from_be_bytes([high, low])))?,
            _ => return None,
        };
        match segment {
            // Frame headers and tables.
            [_, 0xc0..=0xcf | 0xdb..=0xdd, ..] => kept.extend(segment),
            // A scan runs on to the next marker that is not a restart.
            [_, 0xda, ..] => {
                let end = rest.windows(2).position(|pair| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7))?;
                kept.extend(segment.iter().chain(rest.split_off(..end)?));
            }
            [_, 0xe0, _, _, b'J', b'F', b'I', b'F', 0, ..] => kept.extend(JFIF_SEGMENT),
            [_, 0xee, _, _, b'A', b'd', b'o', b'b', b'e', ..] => {
                kept.extend(ADOBE_SEGMENT.iter().chain(segment.get(15)))
            }
            _ => {}
        }
    }
}
