//! Hashes of the files as they were last read or written, to detect changes made by other programs.

use std::{
    collections::BTreeMap,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use ridgeline_formats::io::{
    journal,
    source::{Files, read_file},
};
use xxhash_rust::xxh3::xxh3_64;

/// A hash of each file's bytes, by its path in the project.
pub(super) type Hashes = BTreeMap<String, u64>;

pub(super) fn hashes(files: &Files) -> Hashes {
    files.iter().map(|(path, bytes)| (path.clone(), xxh3_64(bytes))).collect()
}

/// A file's size and time, if it is there.
type Stamp = Option<(u64, SystemTime)>;

#[derive(Clone, Default)]
pub(super) struct DiskState {
    pub known: Hashes,
    /// Hashes of what failed saves may have written.
    pub attempted: Vec<(String, u64)>,
    /// So that an untouched file is not read again. Clones share it.
    last_polled: Arc<Mutex<BTreeMap<String, Stamp>>>,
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
    pub(super) fn poll(&self, root: &Path) -> Vec<String> {
        let (mut changed, mut last_polled) =
            (Vec::new(), self.last_polled.lock().unwrap_or_else(PoisonError::into_inner));
        for path in self.known.keys() {
            let file = journal::locate(root, path);
            let outside = file.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok();
            let is_touched = last_polled.insert(path.clone(), outside) != Some(outside);
            if is_touched && !read_file(&file).is_ok_and(|bytes| self.is_known(path, &bytes)) {
                changed.push(path.clone());
            }
        }
        changed
    }
}
