//! The textures in Quake's WAD2 files, which share one palette, and in Half-Life's WAD3, which each have their own.

use std::collections::BTreeMap;

use ridgeline_formats::{
    Error, Result,
    images::{self, Image},
};

use super::MapTexture;

pub type Palette = [[u8; 3]; 256];
pub const QUAKE_PALETTE: Palette = quake_util::QUAKE_PALETTE;

const ENTRY_BYTES: usize = 32;
const PALETTE_LUMP: u8 = 0x40;
/// Quake draws the colours from here on at full brightness.
const FIRST_FULLBRIGHT: u8 = 224;
/// The colour that is a hole in a texture whose name begins with `{`.
const HOLE: u8 = 255;

pub struct Wad {
    file: String,
    bytes: Vec<u8>,
    /// Where each texture begins, by its name in lower case.
    lumps: BTreeMap<String, usize>,
    pub palette: Option<Palette>,
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

pub fn palette_in(bytes: &[u8]) -> Option<Palette> {
    bytes.as_chunks().0.first_chunk().copied()
}

impl Wad {
    pub fn parse(file: &str, bytes: Vec<u8>) -> Result<Self> {
        let texture_lump = match bytes.first_chunk() {
            Some(b"WAD2") => 0x44,
            Some(b"WAD3") => 0x43,
            Some(b"IWAD" | b"PWAD") => return Err(Error::new(file, "this is one of Doom's WADs, not a WAD2 or WAD3")),
            _ => return Err(Error::new(file, "this is not a WAD2 or WAD3 file")),
        };
        let directory = || bytes.get(word(&bytes, 8)?..)?.as_chunks::<ENTRY_BYTES>().0.get(..word(&bytes, 4)?);
        let entries = directory().ok_or_else(|| Error::new(file, "its list of textures is cut short"))?;
        let (mut lumps, mut palette) = (BTreeMap::new(), None);
        for entry in entries {
            let name = entry[16..].split(|&byte| byte == 0).next().unwrap_or_default();
            let (name, start) = (encoding_rs::mem::decode_latin1(name).to_lowercase(), word(entry, 0).unwrap_or(0));
            if entry[12] == PALETTE_LUMP && name == "palette" {
                palette = bytes.get(start..).and_then(palette_in);
            } else if entry[12] == texture_lump {
                lumps.entry(name).or_insert(start);
            }
        }
        Ok(Self { file: file.into(), bytes, lumps, palette })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.lumps.keys().map(String::as_str)
    }

    /// `name` is in lower case. `palette` is for a WAD2 that has none.
    pub fn texture(&self, name: &str, palette: &Palette) -> Option<Result<MapTexture>> {
        let lump = self.bytes.get(*self.lumps.get(name)?..).unwrap_or_default();
        let damaged = || Error::new(&self.file, format!("the texture {name} is damaged"));
        Some(self.decode(lump, name, self.palette.as_ref().unwrap_or(palette)).ok_or_else(damaged))
    }

    fn decode(&self, lump: &[u8], name: &str, shared: &Palette) -> Option<MapTexture> {
        let (width, height, is_wad3) = (word(lump, 16)?, word(lump, 20)?, self.bytes.starts_with(b"WAD3"));
        [width, height].iter().all(|side| (1..=images::MAX_SIDE as usize).contains(side)).then_some(())?;
        let indices = lump.get(word(lump, 24).filter(|start| *start > 0)?..)?.get(..width * height)?;
        let mut palette = *shared;
        if is_wad3 {
            // Its colours, and their count, follow the smallest of four mipmaps.
            let (count, colours) = lump.get(word(lump, 36)?..)?.get(width / 8 * (height / 8)..)?.split_first_chunk()?;
            let colours = colours.as_chunks::<3>().0.get(..usize::from(u16::from_le_bytes(*count)).min(256))?;
            palette[..colours.len()].copy_from_slice(colours);
        }
        let is_layered_sky = !is_wad3 && name.starts_with("sky") && width == height * 2;
        let is_hole = |at: usize| match is_layered_sky {
            true => indices[at] == 0 && at % width < height,
            false => indices[at] == HOLE && name.starts_with('{'),
        };
        // A hole takes the colour before it, or its own would show round the edges from afar.
        let mut colour = (0..indices.len()).find(|&at| !is_hole(at)).map_or([0; 3], |at| palette[indices[at] as usize]);
        let pixels = (0..indices.len()).map(|at| {
            colour = if is_hole(at) { colour } else { palette[usize::from(indices[at])] };
            [colour[0], colour[1], colour[2], if is_hole(at) { 0 } else { 255 }]
        });
        let image = Image { width: width as u32, height: height as u32, pixels: pixels.collect() };
        let is_bright = |at: usize| !is_wad3 && indices[at] >= FIRST_FULLBRIGHT && !is_hole(at);
        let glow = (0..indices.len()).map(|at| if is_bright(at) { image.pixels[at] } else { [0, 0, 0, 255] });
        let fullbright = (0..indices.len()).any(is_bright).then(|| Image { pixels: glow.collect(), ..image });
        Some(MapTexture { image, frames: 1, is_paletted: true, fullbright })
    }
}
