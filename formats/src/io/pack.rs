//! The data file of a shipped game. A game on the web has several.
//!
//! Little-endian: magic, `u32` version, `u32` index length, `u64` index checksum, the index, then the files.
//! An index entry is a `u16` path length, the path, and `u64` stored length, real length and checksum.
//! A file whose two lengths differ is stored deflated.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{Cursor, Read, Seek, SeekFrom},
    path::Path,
    sync::{Mutex, PoisonError},
};

use xxhash_rust::xxh3::xxh3_64;

use super::source::{DirEntry, Files, MAX_FILE_BYTES, Source, entries_below};
use crate::{Error, Result, text::versioned::check_version};

/// The pack's name, beside the game's executable.
pub const FILE_NAME: &str = "game.pack";
pub const VERSION: u32 = 1;
const MAGIC: &[u8; 8] = b"RIDGEPAK";
const HEADER_BYTES: usize = 24;

pub fn is_pack(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The same files always give the same bytes.
pub fn write(files: &Files) -> Result<Vec<u8>> {
    // Barely smaller is not worth the time to inflate.
    write_deflated(files, 6, 0.9)
}

/// For a pack that is downloaded, where any saving is worth its time.
pub fn write_smallest(files: &Files) -> Result<Vec<u8>> {
    write_deflated(files, 9, 1.0)
}

/// A file is deflated, with this `effort`, if that leaves less than `worthwhile` of its size.
fn write_deflated(files: &Files, effort: u8, worthwhile: f64) -> Result<Vec<u8>> {
    let (mut index, mut body) = (Vec::new(), Vec::new());
    for (path, bytes) in files {
        let deflated = miniz_oxide::deflate::compress_to_vec(bytes, effort);
        let stored = if (deflated.len() as f64) < bytes.len() as f64 * worthwhile { &deflated } else { bytes };
        let length = u16::try_from(path.len()).map_err(|_| Error::new(path, "the path is too long"))?;
        index.extend(length.to_le_bytes());
        index.extend(path.as_bytes());
        index.extend([stored.len() as u64, bytes.len() as u64, xxh3_64(stored)].map(u64::to_le_bytes).as_flattened());
        body.extend_from_slice(stored);
    }
    let sizes = [VERSION, index.len() as u32].map(u32::to_le_bytes);
    Ok([MAGIC, sizes.as_flattened(), &xxh3_64(&index).to_le_bytes(), &index, &body].concat())
}

struct IndexEntry {
    offset: u64,
    stored_length: u64,
    length: u64,
    checksum: u64,
}

trait Reader: Read + Seek + Send {}

impl<T: Read + Seek + Send> Reader for T {}

/// An open pack. Files are read, and checked, when they are asked for.
pub struct Pack {
    name: String,
    file: Mutex<Box<dyn Reader>>,
    index: BTreeMap<String, IndexEntry>,
}

impl Pack {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|error| Error::io(path, &error))?;
        let size = file.metadata().map_err(|error| Error::io(path, &error))?.len();
        Self::new(path.display().to_string(), Box::new(file), size)
    }

    /// `name` is what errors call it.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let size = bytes.len() as u64;
        Self::new(name.into(), Box::new(Cursor::new(bytes)), size)
    }

    fn new(name: String, mut file: Box<dyn Reader>, size: u64) -> Result<Self> {
        let mut header = [0; HEADER_BYTES];
        if file.read_exact(&mut header).is_err() || !is_pack(&header) {
            return Err(Error::new(&name, "this is not a Ridgeline pack"));
        }
        check_version(&name, number(&header[8..12]) as u32, VERSION)?;
        let mut index = Vec::new();
        (&mut file).take(number(&header[12..16])).read_to_end(&mut index).map_err(|error| Error::new(&name, error))?;
        let is_intact = xxh3_64(&index) == number(&header[16..]);
        let index = is_intact.then(|| read_index(&index, size)).flatten().ok_or_else(|| damaged(&name))?;
        Ok(Self { name, file: Mutex::new(file), index })
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.index.keys()
    }

    pub fn contains(&self, path: &str) -> bool {
        self.index.contains_key(path)
    }

    /// Checks every file against its checksum.
    pub fn verify(&self) -> Result<()> {
        self.index.iter().try_for_each(|(path, entry)| self.read_stored(path, entry).map(drop))
    }

    fn read_stored(&self, path: &str, entry: &IndexEntry) -> Result<Vec<u8>> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stored = vec![0; entry.stored_length as usize];
        let read = file.seek(SeekFrom::Start(entry.offset)).and_then(|_| file.read_exact(&mut stored));
        if read.is_err() || xxh3_64(&stored) != entry.checksum {
            return Err(damaged(&self.name).at(path));
        }
        Ok(stored)
    }
}

impl Source for Pack {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let entry = self.index.get(path).ok_or_else(|| Error::new(path, format!("it is not in {}", self.name)))?;
        let stored = self.read_stored(path, entry)?;
        if entry.stored_length == entry.length {
            return Ok(stored);
        }
        miniz_oxide::inflate::decompress_to_vec_with_limit(&stored, entry.length as usize)
            .map_err(|_| damaged(&self.name).at(path))
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        entries_below(self.index.keys(), folder)
    }
}

fn damaged(name: &str) -> Error {
    Error::new(name, "the game's data is damaged or incomplete; download or copy it again")
}

fn number(little_endian: &[u8]) -> u64 {
    little_endian.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

fn read_index(mut rest: &[u8], pack_size: u64) -> Option<BTreeMap<String, IndexEntry>> {
    let mut offset = (HEADER_BYTES + rest.len()) as u64;
    let mut index = BTreeMap::new();
    while !rest.is_empty() {
        let path_length = number(rest.split_off(..2)?) as usize;
        let path = std::str::from_utf8(rest.split_off(..path_length)?).ok()?;
        let mut next = || rest.split_off(..8).map(number);
        let entry = IndexEntry { offset, stored_length: next()?, length: next()?, checksum: next()? };
        if entry.length.max(entry.stored_length) > MAX_FILE_BYTES {
            return None;
        }
        offset += entry.stored_length;
        index.insert(path.to_owned(), entry);
    }
    (offset == pack_size).then_some(index)
}
