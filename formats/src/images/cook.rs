//! Images as a game's pack holds them: the pixels, and no text, thumbnail, trailer or EXIF data but
//! a photo's orientation.

use image::codecs::png::CompressionType;

use super::{Image, decode};
use crate::Result;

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
