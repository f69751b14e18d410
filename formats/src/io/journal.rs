//! The list of what a commit is to do. From the moment that it exists, readers see the commit as made, even if the
//! system won't let it be finished.

use std::path::{Path, PathBuf};

use super::{
    path::{escapes_root, is_safe_relative},
    source::read_file,
};
use crate::{Error, Result};

/// Holds the journal, and each new file under the number of its line there.
const PENDING_FOLDER: &str = ".ridgeline-pending";
const FILE_NAME: &str = "journal";
/// Begins the line of a file to remove. No path in a project does.
const REMOVE: char = '/';

pub(super) struct Journal<'a> {
    pub root: &'a Path,
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
}

pub(super) struct Entry {
    pub path: String,
    /// Where its new bytes wait. None if it is to be removed.
    pub staged: Option<PathBuf>,
}

impl<'a> Journal<'a> {
    /// Removals come first: where letter case is ignored, one might otherwise remove a file that has just been written.
    pub(super) fn new<'p>(
        root: &'a Path,
        removed: &[String],
        written: impl Iterator<Item = &'p String>,
    ) -> Result<Self> {
        Self::from_lines(root, removed.iter().map(|path| format!("{REMOVE}{path}")).chain(written.cloned()))
    }

    /// It has no entries unless a commit is unfinished.
    pub(super) fn read(root: &'a Path) -> Result<Self> {
        let file = root.join(PENDING_FOLDER).join(FILE_NAME);
        let bytes = read_file(&file).or_else(|error| if file.exists() { Err(error) } else { Ok(Vec::new()) })?;
        Self::from_lines(root, String::from_utf8_lossy(&bytes).lines().map(String::from))
    }

    fn from_lines(root: &'a Path, lines: impl Iterator<Item = String>) -> Result<Self> {
        let folder = root.join(PENDING_FOLDER);
        if folder.is_symlink() {
            let cause = "this is a link, where Ridgeline keeps a folder of its own; remove it";
            return Err(Error::new(folder.display(), cause));
        }
        let entry = |(number, line): (usize, String)| match line.strip_prefix(REMOVE) {
            Some(path) => Entry { path: path.into(), staged: None },
            None => Entry { path: line, staged: Some(folder.join(number.to_string())) },
        };
        Ok(Self { root, entries: lines.enumerate().map(entry).collect(), folder })
    }

    pub(super) fn file(&self) -> PathBuf {
        self.folder.join(FILE_NAME)
    }

    pub(super) fn text(&self) -> String {
        let line =
            |Entry { path, staged }: &Entry| if staged.is_some() { path.clone() } else { format!("{REMOVE}{path}") };
        Vec::from_iter(self.entries.iter().map(line)).join("\n")
    }

    /// The entries that are not carried out yet, of those whose paths are `wanted`.
    pub(super) fn unfinished(&self, wanted: impl Fn(&str) -> bool) -> impl DoubleEndedIterator<Item = &Entry> {
        let is_waiting = |staged: &PathBuf| staged.is_file() && !staged.is_symlink();
        let is_unfinished = move |&(number, Entry { path, staged }): &(usize, &Entry)| {
            // Entries are carried out in order, so a removal is done once any later file is in place.
            let mut later = self.entries[number..].iter().filter_map(|entry| entry.staged.as_ref());
            wanted(path)
                && staged.as_ref().map_or_else(|| later.all(is_waiting), is_waiting)
                && is_safe_relative(path)
                && !escapes_root(self.root, path)
        };
        self.entries.iter().enumerate().filter(is_unfinished).map(|(_, entry)| entry)
    }
}

/// Where the bytes of `path` are. That is its place below `root`, unless a commit has yet to move it there.
pub fn locate(root: &Path, path: &str) -> PathBuf {
    let staged = |journal: Journal| journal.unfinished(|listed| listed == path).next_back()?.staged.clone();
    Journal::read(root).ok().and_then(staged).unwrap_or_else(|| root.join(path))
}

/// The first file below `root` that a commit has yet to move into place or remove.
pub fn first_unfinished(root: &Path) -> Option<PathBuf> {
    let journal = Journal::read(root).ok()?;
    let mut unfinished = journal.unfinished(|_| true);
    unfinished.find(|entry| entry.staged.is_some() || root.join(&entry.path).exists()).map(|it| root.join(&it.path))
}
