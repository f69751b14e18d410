//! Where one game keeps a player's options, saves and last replay.

use std::path::PathBuf;

use crate::{
    Result,
    io::{
        source::read_file,
        store::{self, Disk, RealDisk},
    },
};

/// Files by relative path: a folder on a desktop, and a database in a browser.
pub trait PlayerStorage {
    /// None if there is no such file.
    fn read(&self, name: &str) -> Option<Result<Vec<u8>>>;
    /// Leaves either the old bytes or the new.
    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()>;
    /// What an error calls the file.
    fn describe(&self, name: &str) -> String;
}

#[derive(Clone)]
pub struct PlayerFolder<'a> {
    pub path: PathBuf,
    pub disk: &'a dyn Disk,
}

impl PlayerFolder<'_> {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), disk: &RealDisk }
    }
}

impl PlayerStorage for PlayerFolder<'_> {
    fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        let file = self.path.join(name);
        file.exists().then(|| read_file(&file))
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        store::replace(self.disk, &self.path.join(name), bytes)
    }

    fn describe(&self, name: &str) -> String {
        self.path.join(name).display().to_string()
    }
}
