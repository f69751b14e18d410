//! Hashes of the files as they were last read or written, to detect changes made by other programs.

use std::{collections::BTreeMap, path::Path, time::SystemTime};

use ridgeline_formats::io::source::{Files, read_file};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of each file's bytes, by its path in the project.
pub(super) type Hashes = BTreeMap<String, u64>;

pub(super) fn hashes(files: &Files) -> Hashes {
    files.iter().map(|(path, bytes)| (path.clone(), xxh3_64(bytes))).collect()
}

#[derive(Default)]
pub(super) struct DiskState {
    pub known: Hashes,
    /// Hashes of what failed saves may have written.
    pub attempted: Vec<(String, u64)>,
    /// Each file's size and time at the last poll, so that an untouched file is not read again.
    last_polled: BTreeMap<String, Option<(u64, SystemTime)>>,
}

impl DiskState {
    pub(super) fn new(known: Hashes) -> Self {
        Self { known, ..Self::default() }
    }

    pub(super) fn was_attempted(&self, path: &str) -> bool {
        self.attempted.iter().any(|(attempted, _)| attempted == path)
    }

    pub(super) fn is_known(&self, path: &str, bytes: &[u8]) -> bool {
        let hash = xxh3_64(bytes);
        self.known.get(path) == Some(&hash) || self.attempted.iter().any(|it| it.0 == path && it.1 == hash)
    }

    /// The files changed or removed since the last poll. Each change is reported once.
    pub(super) fn poll(&mut self, root: &Path) -> Vec<String> {
        let mut changed = Vec::new();
        for path in self.known.keys() {
            let file = root.join(path);
            let outside = file.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok();
            let is_touched = self.last_polled.insert(path.clone(), outside) != Some(outside);
            if is_touched && !read_file(&file).is_ok_and(|bytes| self.is_known(path, &bytes)) {
                changed.push(path.clone());
            }
        }
        changed
    }
}
