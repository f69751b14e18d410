//! The project's folder as the editor sees it. Imports stay in memory until a save, so they undo like any edit.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use ridgeline_formats::{
    Error, Result,
    io::source::{DirEntry, FolderSource, Source, entries_below},
};

pub(super) type Bytes = Arc<[u8]>;

pub(super) struct ProjectFiles {
    folder: FolderSource,
    imports: Mutex<ImportedFiles>,
}

#[derive(Default)]
struct ImportedFiles {
    present: BTreeMap<String, Bytes>,
    /// Imports that a save has written. One that is no longer present was undone.
    on_disk: BTreeMap<String, Bytes>,
}

impl ImportedFiles {
    fn is_undone(&self, path: &str) -> bool {
        self.on_disk.contains_key(path) && !self.present.contains_key(path)
    }
}

/// The imports that the next save would write or remove.
pub(super) struct PendingFiles {
    pub written: BTreeMap<String, Bytes>,
    pub removed: Vec<String>,
    /// What those files held when they were last read or saved.
    pub replaced: BTreeMap<String, Bytes>,
}

impl ProjectFiles {
    pub(super) fn new(root: &Path) -> Self {
        Self { folder: FolderSource::new(root), imports: Mutex::default() }
    }

    pub(super) fn imported(&self, path: &str) -> Option<Bytes> {
        self.lock().present.get(path).cloned()
    }

    pub(super) fn replace(&self, path: &str, bytes: Option<Bytes>) -> Option<Bytes> {
        match bytes {
            Some(bytes) => self.lock().present.insert(path.into(), bytes),
            None => self.lock().present.remove(path),
        }
    }

    /// Tracks a file on disk as if it had been imported and saved, so that replacing or removing it can be undone.
    pub(super) fn track(&self, path: &str) {
        let mut imports = self.lock();
        if imports.present.get(path) == imports.on_disk.get(path)
            && let Ok(bytes) = self.folder.read(path).map(Bytes::from)
        {
            imports.present.insert(path.into(), bytes.clone());
            imports.on_disk.insert(path.into(), bytes);
        }
    }

    pub(super) fn pending(&self) -> PendingFiles {
        let imports = self.lock();
        let unlike = |these: &BTreeMap<String, Bytes>, those: &BTreeMap<String, Bytes>| {
            let unlike = these.iter().filter(|&(path, bytes)| those.get(path) != Some(bytes));
            unlike.map(|(path, bytes)| (path.clone(), bytes.clone())).collect()
        };
        PendingFiles {
            written: unlike(&imports.present, &imports.on_disk),
            removed: imports.on_disk.keys().filter(|path| imports.is_undone(path)).cloned().collect(),
            replaced: unlike(&imports.on_disk, &imports.present),
        }
    }

    /// Marks every import as saved. Returns the undone imports that are unchanged on disk, and so can be removed.
    /// The save has already removed those in `gone`.
    pub(super) fn mark_written(&self, gone: &[String]) -> Vec<String> {
        let mut imports = self.lock();
        imports.present.retain(|path, _| !gone.contains(path));
        let ours = |(path, bytes): &(&String, &Bytes)| {
            imports.is_undone(path) && self.folder.read(path).is_ok_and(|found| found == ***bytes)
        };
        let undone = imports.on_disk.iter().filter(ours).map(|(path, _)| path.clone()).collect();
        imports.on_disk = imports.present.clone();
        undone
    }

    fn lock(&self) -> MutexGuard<'_, ImportedFiles> {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for ProjectFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let imports = self.lock();
        match imports.present.get(path) {
            Some(bytes) if imports.on_disk.get(path) != Some(bytes) => Ok(bytes.to_vec()),
            _ if imports.is_undone(path) => Err(Error::new(path, "its import was undone")),
            _ => {
                drop(imports);
                self.folder.read(path)
            }
        }
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        let mut entries = BTreeSet::from_iter(self.folder.list(folder));
        let imports = self.lock();
        entries.retain(|entry| !imports.is_undone(&format!("{folder}/{}", entry.name)));
        entries.extend(entries_below(imports.present.keys(), folder));
        entries.into_iter().collect()
    }
}
