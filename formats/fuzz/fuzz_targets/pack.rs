#![no_main]

use ridgeline_formats::{
    io::{
        pack::{self, Pack},
        source::Source,
    },
    project::{Level, Project},
};
use ridgeline_formats_fuzz::game::{self, FOLDER};
use xxhash_rust::xxh3::xxh3_64;

const HEADER: usize = 24;

fn seed() -> Vec<u8> {
    let mut project = Project::default();
    project.game.levels = vec!["a".into()];
    let mut files = project.to_files().unwrap();
    files.extend(Level::default().to_files("a").unwrap());
    pack::write(&files).unwrap()
}

/// Makes the checksums right as far as it can, or nothing behind them would ever be read.
fn fix_checksums(bytes: &mut [u8]) -> Option<()> {
    let index_end = HEADER + u32::from_le_bytes(*bytes.get(12..)?.first_chunk()?) as usize;
    let (mut entry, mut file) = (HEADER, index_end);
    let mut fix_entry = |bytes: &mut [u8]| {
        let numbers = entry + 2 + usize::from(u16::from_le_bytes(*bytes.get(entry..index_end)?.first_chunk()?));
        let end = file.checked_add(usize::from_le_bytes(*bytes.get(numbers..)?.first_chunk()?))?;
        let checksum = xxh3_64(bytes.get(file..end)?).to_le_bytes();
        (entry, file) = (numbers + 24, end);
        bytes.get_mut(numbers + 16..entry).map(|field| field.copy_from_slice(&checksum))
    };
    while fix_entry(bytes).is_some() {}
    let checksum = xxh3_64(bytes.get(HEADER..index_end)?).to_le_bytes();
    bytes[16..HEADER].copy_from_slice(&checksum);
    Some(())
}

fn read_all(pack: &Pack, folder: &str, depth: usize) {
    for entry in pack.list(folder) {
        let path = ridgeline_formats::AssetPath::join(folder, &entry.name);
        match entry.is_folder {
            true if depth > 0 && !entry.name.is_empty() => read_all(pack, &path, depth - 1),
            _ => _ = pack.read(&path),
        }
    }
}

libfuzzer_sys::fuzz_target!(init: game::write_seeds([seed()]), |data: &[u8]| {
    let (mut bytes, file) = (data.to_vec(), FOLDER.path().join("game.pack"));
    if !data.len().is_multiple_of(16) {
        fix_checksums(&mut bytes);
    }
    std::fs::write(&file, bytes).unwrap();
    let Ok(pack) = Pack::open(&file) else { return };
    _ = pack.verify();
    read_all(&pack, "", 8);
    for name in Project::read(&pack).iter().flat_map(|project| &project.game.levels).take(3) {
        _ = Level::read(&pack, name);
    }
});
