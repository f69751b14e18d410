//! Converted files, seen among those that they came from.

use std::ops::Deref;

use ridgeline_formats::{
    Result,
    io::source::{DirEntry, Files, Source},
};

/// `files` hide those of `source` that have the same paths.
pub struct Overlay<S> {
    pub files: Files,
    pub source: S,
}

impl<S: Deref<Target: Source> + Send + Sync> Source for Overlay<S> {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.files.read(path).or_else(|_| self.source.read(path))
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        let mut entries = [self.files.list(folder), self.source.list(folder)].concat();
        entries.sort();
        entries.dedup();
        entries
    }
}
