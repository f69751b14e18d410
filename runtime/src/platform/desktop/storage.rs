//! The player's folder, written on other threads.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
};

use ridgeline_formats::{
    Error, Result,
    io::write_queue::WriteQueue,
    player::storage::{PlayerFolder, PlayerStorage},
};

use crate::platform::StorageError;

/// Dropping it waits for the writes.
pub(crate) struct Storage {
    folder: PlayerFolder<'static>,
    writes: WriteQueue,
}

impl Storage {
    pub(crate) fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: PlayerFolder::new(folder), writes: WriteQueue::default() }
    }

    /// The id of the word that says why nothing will be kept, if that is known before any write.
    pub(crate) fn warning(&self) -> Option<&'static str> {
        None
    }

    /// As they are after all the writes that were begun.
    pub(crate) fn files(&mut self) -> &dyn PlayerStorage {
        self.writes.finish();
        &self.folder
    }

    pub(crate) fn write(&mut self, write: impl FnOnce(&dyn PlayerStorage) -> Result<()> + Send + 'static) {
        let folder = self.folder.clone();
        self.writes.push(move || {
            let stopped = |_| Err(Error::new(folder.path.display(), "saving stopped unexpectedly"));
            catch_unwind(AssertUnwindSafe(|| write(&folder))).unwrap_or_else(stopped)
        });
    }

    /// One for each write that has ended since this was last asked, in the order that they were begun.
    pub(crate) fn take_results(&mut self) -> Vec<Result<(), StorageError>> {
        self.writes.take_results().into_iter().map(|result| Ok(result?)).collect()
    }
}
