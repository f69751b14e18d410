//! Where files are read from. The editor reads a folder and the game a pack, through the same trait.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    journal::Journal,
    path::{ESCAPES_ROOT, escapes_root, is_safe_relative},
};
use crate::{AssetPath, Error, Result};

/// No single file may be larger than this.
pub const MAX_FILE_BYTES: u64 = 512 << 20;
/// A symlink to a parent folder would otherwise be followed for ever.
const MAX_FOLDER_DEPTH: usize = 12;

/// Files by relative path, in a stable order.
pub type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DirEntry {
    pub name: String,
    pub is_folder: bool,
}

/// A tree of files. Paths are relative, with `/`; the root folder is `""`.
pub trait Source: Send + Sync {
    fn read(&self, path: &str) -> Result<Vec<u8>>;

    /// What `folder` holds, sorted by name. A folder that can't be listed is empty.
    fn list(&self, folder: &str) -> Vec<DirEntry>;
}

/// A folder on disk. Paths and links that lead out of it are refused. As on Windows, case is ignored.
/// A commit that is not finished is seen as if it were.
pub struct FolderSource {
    root: PathBuf,
    follows_links: bool,
}

impl FolderSource {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), follows_links: false }
    }

    /// For a file that the user picked, which may well be a link into their library.
    pub(crate) fn following_links(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), follows_links: true }
    }

    /// `path` with the letter case that it has on disk.
    fn match_case(&self, path: &str) -> Option<String> {
        path.split('/').try_fold(String::new(), |folder, wanted| {
            let names: Vec<String> = self.list(&folder).into_iter().map(|entry| entry.name).collect();
            let alike = || names.iter().find(|name| name.to_lowercase() == wanted.to_lowercase());
            let name = names.iter().find(|name| *name == wanted).or_else(alike)?;
            Some(AssetPath::join(&folder, name).to_string())
        })
    }

    fn resolve(&self, path: &str) -> Result<PathBuf> {
        if !path.is_empty() && !is_safe_relative(path) {
            return Err(Error::new(path, "a path must stay inside the project, with / between folders"));
        }
        let on_disk = (!path.is_empty() && !self.root.join(path).exists()).then(|| self.match_case(path)).flatten();
        let path = on_disk.as_deref().unwrap_or(path);
        if !self.follows_links && !path.is_empty() && escapes_root(&self.root, path) {
            return Err(Error::new(path, ESCAPES_ROOT));
        }
        Ok(self.root.join(path))
    }
}

impl Source for FolderSource {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let (file, journal) = (self.resolve(path)?, Journal::read(&self.root).ok());
        let entry = journal.as_ref().and_then(|journal| journal.unfinished(|listed| listed == path).next_back());
        match entry.map(|entry| &entry.staged) {
            // It may be moved into place at any moment.
            Some(Some(staged)) => {
                read_file(staged).or_else(|error| if staged.exists() { Err(error) } else { read_file(&file) })
            }
            Some(None) => Err(Error::io(&file, &std::io::ErrorKind::NotFound.into())),
            None => read_file(&file),
        }
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        let Ok(on_disk) = self.resolve(folder) else { return Vec::new() };
        // Read first, so that a file that is moved into place meanwhile is not missed.
        let journal = Journal::read(&self.root).ok();
        let unfinished = journal.iter().flat_map(|journal| journal.unfinished(|path| path.starts_with(folder)));
        let (staged, removed): (Vec<_>, Vec<_>) = unfinished.partition(|entry| entry.staged.is_some());
        let found = fs::read_dir(on_disk).into_iter().flatten().flatten();
        let mut entries = BTreeSet::from_iter(found.filter_map(|entry| {
            Some(DirEntry { name: entry.file_name().into_string().ok()?, is_folder: entry.path().is_dir() })
        }));
        entries.retain(|entry| !removed.iter().any(|gone| gone.path == *AssetPath::join(folder, &entry.name)));
        entries.extend(entries_below(staged.iter().map(|entry| &entry.path), folder));
        entries.into_iter().collect()
    }
}

/// Reads an ordinary file of at most [`MAX_FILE_BYTES`].
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(|error| Error::io(path, &error))?;
    if !metadata.is_file() {
        return Err(Error::new(path.display(), "this is not a file"));
    }
    if metadata.len() > MAX_FILE_BYTES {
        return Err(Error::new(path.display(), format!("the file is larger than {} MB", MAX_FILE_BYTES >> 20)));
    }
    fs::read(path).map_err(|error| Error::io(path, &error))
}

impl Source for Files {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.get(path).cloned().ok_or_else(|| Error::new(path, "there is no such file"))
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        entries_below(self.keys(), folder)
    }
}

/// Lists `folder` in a tree that is known only by its files' paths.
pub fn entries_below<'a>(paths: impl Iterator<Item = &'a String>, folder: &str) -> Vec<DirEntry> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let entries = paths.filter_map(|path| path.strip_prefix(&prefix)).map(|rest| match rest.split_once('/') {
        Some((name, _)) => DirEntry { name: name.into(), is_folder: true },
        None => DirEntry { name: rest.into(), is_folder: false },
    });
    BTreeSet::from_iter(entries).into_iter().collect()
}

/// Keeps a copy of all that is read through it, so that loading an asset reveals exactly which files it needs.
pub struct RecordingSource {
    inner: Arc<dyn Source>,
    files: Mutex<Files>,
}

impl RecordingSource {
    pub fn new(inner: Arc<dyn Source>) -> Self {
        Self { inner, files: Mutex::default() }
    }

    pub fn take_files(&self) -> Files {
        std::mem::take(&mut self.files.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Source for RecordingSource {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let bytes = self.inner.read(path)?;
        self.files.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into(), bytes.clone());
        Ok(bytes)
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        self.inner.list(folder)
    }
}

/// Every file below `folder` that is not hidden.
pub fn list_files(source: &dyn Source, folder: &str) -> Vec<AssetPath> {
    let mut files = Vec::new();
    collect_files(source, folder, MAX_FOLDER_DEPTH, &mut files);
    files
}

fn collect_files(source: &dyn Source, folder: &str, depth: usize, files: &mut Vec<AssetPath>) {
    for entry in source.list(folder).into_iter().filter(|entry| !entry.name.starts_with('.')) {
        let path = AssetPath::join(folder, &entry.name);
        if !entry.is_folder {
            files.push(path);
        } else if depth > 0 {
            collect_files(source, &path, depth - 1, files);
        }
    }
}
