//! A disk that fails at a chosen step.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use ridgeline_formats::io::store::{Disk, RealDisk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fault {
    /// One step fails, and a write leaves half of its bytes.
    Once,
    /// From that step on writes fail like that, while files can still be moved and removed.
    Full,
    /// From that step on nothing can be changed.
    ReadOnly,
    /// A write stops half way, and nothing is ever done again: all that a kill can do to files.
    Killed,
    /// As on Windows, the file of that step can't be moved, replaced or removed for the next second.
    Scanned,
    /// As on Windows, the file of that step can never be changed.
    Open,
    /// The same, for the file that the step moves.
    SourceOpen,
    /// As [`Self::Open`], and then a kill after this many more steps.
    OpenThenKilled(usize),
    /// As on Windows, the file of that step can be moved, but never replaced or removed.
    Running,
}

pub(super) struct FaultyDisk {
    fault: Fault,
    at: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// A step that is refused for a file in use counts only the first time.
    steps: usize,
    in_use: Option<PathBuf>,
    waited: Duration,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Write,
    MoveFrom(&'a Path),
    Remove,
    MakeExecutable,
}

impl FaultyDisk {
    pub(super) fn new(fault: Fault, at: usize) -> Self {
        Self { fault, at, state: Mutex::default() }
    }

    /// One that never fails.
    pub(super) fn sound() -> Self {
        Self::new(Fault::Once, usize::MAX)
    }

    /// `file` is in use from the start.
    pub(super) fn using(fault: Fault, file: PathBuf) -> Self {
        Self { fault, at: usize::MAX, state: Mutex::new(State { in_use: Some(file), ..State::default() }) }
    }

    pub(super) fn was_reached(&self) -> bool {
        let more = if let Fault::OpenThenKilled(more) = self.fault { more } else { 0 };
        self.state.lock().unwrap().steps > self.at + more
    }

    /// Fails if this step should, saying whether a write gets half way first.
    fn step(&self, step: Step, file: &Path) -> Result<(), (io::Error, bool)> {
        let state = &mut *self.state.lock().unwrap();
        let (number, source) = (state.steps, if let Step::MoveFrom(from) = step { Some(from) } else { None });
        if number == self.at {
            state.in_use = match self.fault {
                Fault::SourceOpen => source.map(Path::to_owned),
                Fault::Running if !file.is_file() => None,
                _ => Some(file.into()),
            };
        }
        let is_target = state.in_use.as_deref() == Some(file);
        let is_source = source.is_some() && state.in_use.as_deref() == source;
        let killed = |at| (number >= at, io::ErrorKind::Interrupted, number == at);
        let refused = |is_refused| (is_refused, io::ErrorKind::PermissionDenied, false);
        let (fails, kind, is_half_done) = match self.fault {
            Fault::Once => (number == self.at, io::ErrorKind::Other, true),
            Fault::Full => (number >= self.at && matches!(step, Step::Write), io::ErrorKind::StorageFull, true),
            Fault::ReadOnly => (number >= self.at, io::ErrorKind::ReadOnlyFilesystem, false),
            Fault::Killed => killed(self.at),
            Fault::OpenThenKilled(more) if number >= self.at + more => killed(self.at + more),
            Fault::Open | Fault::SourceOpen | Fault::OpenThenKilled(_) => refused(is_target || is_source),
            Fault::Scanned => refused(
                (is_target || is_source)
                    && matches!(step, Step::MoveFrom(_) | Step::Remove)
                    && state.waited.as_secs() < 1,
            ),
            Fault::Running => refused(is_target),
        };
        state.steps += usize::from(number == self.at || !fails || kind != io::ErrorKind::PermissionDenied);
        if is_source && !fails {
            state.in_use = Some(file.into());
        }
        if fails { Err((kind.into(), is_half_done)) } else { Ok(()) }
    }

    fn other_step(&self, step: Step, file: &Path) -> io::Result<()> {
        self.step(step, file).map_err(|(error, _)| error)
    }
}

/// No test here cuts the power, so there is no need to wait for the drive.
fn write_unsynced(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    std::fs::write(path, bytes)
}

impl Disk for FaultyDisk {
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        match self.step(Step::Write, path) {
            Ok(()) => write_unsynced(path, bytes),
            Err((error, true)) => write_unsynced(path, &bytes[..bytes.len() / 2]).and(Err(error)),
            Err((error, false)) => Err(error),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.other_step(Step::MoveFrom(from), to).and_then(|()| RealDisk.rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.other_step(Step::Remove, path).and_then(|()| RealDisk.remove(path))
    }

    fn make_executable(&self, path: &Path) -> io::Result<()> {
        self.other_step(Step::MakeExecutable, path).and_then(|()| RealDisk.make_executable(path))
    }

    fn wait(&self, time: Duration) {
        self.state.lock().unwrap().waited += time;
    }
}
