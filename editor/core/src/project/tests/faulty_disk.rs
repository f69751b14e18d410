//! A disk that fails at a chosen step.

use std::{
    io,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

use ridgeline_formats::io::store::{Disk, RealDisk};

#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    /// One step fails, and a write leaves half of its bytes.
    Once,
    /// From that step on writes fail like that, while files can still be moved and removed.
    Full,
    /// From that step on nothing can be changed.
    ReadOnly,
    /// A write stops half way, and nothing is ever done again: all that a kill can do to files.
    Killed,
}

pub(super) struct FaultyDisk {
    fault: Fault,
    at: usize,
    steps: AtomicUsize,
}

impl FaultyDisk {
    pub(super) fn new(fault: Fault, at: usize) -> Self {
        Self { fault, at, steps: AtomicUsize::new(0) }
    }

    pub(super) fn was_reached(&self) -> bool {
        self.steps.load(Ordering::Relaxed) > self.at
    }

    /// Fails if this step should, saying whether a write gets half way first.
    fn step(&self, is_write: bool) -> Result<(), (io::Error, bool)> {
        let step = self.steps.fetch_add(1, Ordering::Relaxed);
        let (fails, kind, is_half_done) = match self.fault {
            Fault::Once => (step == self.at, io::ErrorKind::Other, true),
            Fault::Full => (step >= self.at && is_write, io::ErrorKind::StorageFull, true),
            Fault::ReadOnly => (step >= self.at, io::ErrorKind::ReadOnlyFilesystem, false),
            Fault::Killed => (step >= self.at, io::ErrorKind::Interrupted, step == self.at),
        };
        if fails { Err((kind.into(), is_half_done)) } else { Ok(()) }
    }

    fn other_step(&self) -> io::Result<()> {
        self.step(false).map_err(|(error, _)| error)
    }
}

/// No test here cuts the power, so there is no need to wait for the drive.
fn write_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(path, bytes)
}

impl Disk for FaultyDisk {
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match self.step(true) {
            Ok(()) => write_unsynced(path, bytes),
            Err((error, true)) => write_unsynced(path, &bytes[..bytes.len() / 2]).and(Err(error)),
            Err((error, false)) => Err(error),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.other_step().and_then(|()| RealDisk.rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.other_step().and_then(|()| RealDisk.remove(path))
    }

    fn make_executable(&self, path: &Path) -> io::Result<()> {
        self.other_step().and_then(|()| RealDisk.make_executable(path))
    }
}
