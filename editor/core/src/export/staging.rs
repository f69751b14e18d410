//! A folder in which a game is signed or run before it is put in place.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use ridgeline_formats::{
    Error, Result,
    io::{
        source::Files,
        store::{self, Disk},
    },
};

/// Inside the export's folder, since a system's temporary folder may forbid running programs.
const FOLDER: &str = ".ridgeline-trial";

/// Removes the paths that it gave out, and nothing else, however the work ends.
pub(super) struct StagingFolder<'a> {
    folder: PathBuf,
    used: BTreeSet<PathBuf>,
    disk: &'a dyn Disk,
}

impl<'a> StagingFolder<'a> {
    pub(super) fn write(out: &Path, game: &Files, program: &str, disk: &'a dyn Disk) -> Result<Self> {
        let mut staging = Self { folder: out.join(FOLDER), used: BTreeSet::new(), disk };
        for (name, bytes) in game {
            let path = staging.path(name);
            disk.write(&path, bytes)
                .and_then(|()| if name == program { disk.make_executable(&path) } else { Ok(()) })
                .map_err(|error| Error::io(&out.join(name), &error))?;
        }
        Ok(staging)
    }

    pub(super) fn path(&mut self, name: &str) -> PathBuf {
        self.used.extend(Path::new(name).ancestors().map(|path| self.folder.join(path)));
        self.folder.join(name)
    }
}

impl Drop for StagingFolder<'_> {
    fn drop(&mut self) {
        for path in self.used.iter().rev() {
            let _ = store::remove(self.disk, path);
        }
    }
}
