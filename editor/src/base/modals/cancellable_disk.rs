//! The disk of a job that can be cancelled.

use std::{
    io,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use ridgeline_formats::io::store::{Disk, RealDisk};

use crate::base::job::JobProgress;

/// Files are always written aside and then renamed into place, and a failure before that leaves nothing behind. So a
/// cancelled job's writes fail, and the first rename after a write is the point from which it can't be cancelled.
pub(crate) struct CancellableDisk<'a> {
    progress: &'a JobProgress,
    has_written: AtomicBool,
}

impl<'a> CancellableDisk<'a> {
    pub(crate) fn new(progress: &'a JobProgress) -> Self {
        Self { progress, has_written: AtomicBool::new(false) }
    }
}

fn cancelled() -> io::Error {
    io::Error::other("it was cancelled")
}

impl Disk for CancellableDisk<'_> {
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.has_written.store(true, Relaxed);
        if self.progress.is_cancelled() { Err(cancelled()) } else { RealDisk.write(path, bytes) }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        // One that comes before any write is finishing an earlier save that was cut short.
        if self.has_written.load(Relaxed) && !self.progress.commit() {
            Err(cancelled())
        } else {
            RealDisk.rename(from, to)
        }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        RealDisk.remove(path)
    }

    fn make_executable(&self, path: &Path) -> io::Result<()> {
        RealDisk.make_executable(path)
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::io::{source::Files, store};

    use super::*;

    #[test]
    fn a_job_is_either_cancelled_and_writes_nothing_or_written_and_not_cancelled() {
        let (folder, files) = (tempfile::tempdir().unwrap(), Files::from([("a".into(), vec![1])]));
        let (early, late) = (JobProgress::default(), JobProgress::default());
        let disk = CancellableDisk::new(&early);
        disk.write(&folder.path().join("staged"), &[1]).unwrap();
        assert!(early.cancel());
        assert!(disk.rename(&folder.path().join("staged"), &folder.path().join("b")).is_err());
        assert!(store::commit(&disk, folder.path(), &files).is_err());
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

        store::commit(&CancellableDisk::new(&late), folder.path(), &files).unwrap();
        assert!(!late.cancel() && folder.path().join("a").exists());
    }
}
