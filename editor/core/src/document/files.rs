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

#[derive(Clone, Default)]
pub(super) struct ImportedFiles {
    present: BTreeMap<String, Bytes>,
    /// Imports that a save has written. One that is no longer present was undone.
    on_disk: BTreeMap<String, Bytes>,
    /// The files that a running or failed save may or may not have changed.
    uncertain: BTreeSet<String>,
}

impl ImportedFiles {
    fn is_undone(&self, path: &str) -> bool {
        (self.on_disk.contains_key(path) || self.uncertain.contains(path)) && !self.present.contains_key(path)
    }

    fn is_saved(&self, path: &str) -> bool {
        let is_same = match (self.present.get(path), self.on_disk.get(path)) {
            (Some(present), Some(on_disk)) => Arc::ptr_eq(present, on_disk) || present == on_disk,
            (present, on_disk) => present == on_disk,
        };
        is_same && !self.uncertain.contains(path)
    }

    fn unsaved(&self) -> BTreeSet<String> {
        let paths = self.present.keys().chain(self.on_disk.keys()).chain(&self.uncertain);
        paths.filter(|path| !self.is_saved(path)).cloned().collect()
    }

    pub(super) fn pending(&self) -> PendingFiles {
        let unsaved = self.unsaved();
        let among = |files: &BTreeMap<String, Bytes>| {
            unsaved.iter().filter_map(|path| Some((path.clone(), files.get(path)?.clone()))).collect()
        };
        let removed = unsaved.iter().filter(|path| self.is_undone(path)).cloned().collect();
        PendingFiles { written: among(&self.present), removed, replaced: among(&self.on_disk) }
    }
}

/// Whether two different paths lead to one file on Windows and macOS.
pub(crate) fn same_but_for_case(one: &str, other: &str) -> bool {
    one != other && one.to_lowercase() == other.to_lowercase()
}

/// The imports that the next save would write or remove.
pub(super) struct PendingFiles {
    pub written: BTreeMap<String, Bytes>,
    pub removed: Vec<String>,
    /// What those files held when they were last read or saved.
    pub replaced: BTreeMap<String, Bytes>,
}

impl ProjectFiles {
    pub(super) fn with_imports(root: &Path, imports: ImportedFiles) -> Self {
        Self { folder: FolderSource::new(root), imports: Mutex::new(imports) }
    }

    pub(super) fn imports(&self) -> ImportedFiles {
        self.lock().clone()
    }

    pub(super) fn is_saved(&self, path: &str) -> bool {
        self.lock().is_saved(path)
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
        // The folder would give the file that is being renamed.
        let is_recased = self.lock().on_disk.keys().any(|old| same_but_for_case(old, path));
        self.track_as(path, || self.folder.read(path).ok().filter(|_| !is_recased).map(Bytes::from));
    }

    pub(super) fn track_as(&self, path: &str, read: impl FnOnce() -> Option<Bytes>) {
        let mut imports = self.lock();
        if imports.is_saved(path)
            && let Some(bytes) = read()
        {
            imports.present.insert(path.into(), bytes.clone());
            imports.on_disk.insert(path.into(), bytes);
        }
    }

    pub(super) fn begin_save(&self) {
        let mut imports = self.lock();
        imports.uncertain = imports.unsaved();
    }

    /// `saved` are the imports as they were when the save began. It has removed the files in `gone`.
    pub(super) fn mark_written(&self, saved: &ImportedFiles, gone: &[String]) {
        let mut imports = self.lock();
        for path in std::mem::take(&mut imports.uncertain) {
            match saved.present.get(&path) {
                Some(bytes) => imports.on_disk.insert(path, bytes.clone()),
                None => imports.on_disk.remove(&path),
            };
        }
        imports.present.retain(|path, _| !gone.contains(path));
        imports.on_disk.retain(|path, _| !gone.contains(path));
    }

    fn lock(&self) -> MutexGuard<'_, ImportedFiles> {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Source for ProjectFiles {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let imports = self.lock();
        match imports.present.get(path) {
            Some(bytes) if !imports.is_saved(path) => Ok(bytes.to_vec()),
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
