//! Autosave and crash recovery. Unsaved work is copied outside the project, and offered again after a crash.
//!
//! A copy is one file, `NAME.recovery`. Its editor holds a lock on `NAME.lock`, which the system releases however that
//! editor ends.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    thread::JoinHandle,
    time::{Duration, SystemTime},
};

use ridgeline_formats::{
    Error, Result,
    io::{
        pack::{self, Pack},
        store::{self, Disk, RealDisk},
    },
};

use super::{Document, RecoveryHeader, RecoverySnapshot};

/// A change waits no longer than this to be copied.
pub const INTERVAL: Duration = Duration::from_secs(10);
/// Marks a copy that failed, so that it is tried again.
const NO_REVISION: u64 = u64::MAX;
const EXTENSION: &str = "recovery";

/// Dropping it leaves the copy where it is, as a crash would.
pub struct Autosave {
    file: PathBuf,
    lock: Option<File>,
    writing: Option<JoinHandle<Result<()>>>,
    /// The document's revision in the last copy that was begun, and when that was.
    copied: Option<(u64, Duration)>,
}

impl Autosave {
    pub fn new(folder: &Path) -> Self {
        let file = folder.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..)));
        Self { file, lock: None, writing: None, copied: None }
    }

    /// Call it on every frame, with any steady clock. Returns how soon it must be called again, if it must.
    pub fn update(&mut self, document: &Document, now: Duration) -> Result<Option<Duration>> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing()?;
        }
        let waited = self.copied.map_or(INTERVAL, |(_, then)| now.saturating_sub(then));
        if self.writing.is_some() {
            return Ok(Some(INTERVAL.saturating_sub(waited).max(INTERVAL / 10)));
        }
        if !document.has_unsaved_changes() {
            self.discard();
            return Ok(None);
        }
        if self.copied.is_some_and(|(revision, _)| revision == document.revision()) {
            return Ok(None);
        }
        if waited < INTERVAL {
            return Ok(Some(INTERVAL - waited));
        }
        self.copied = Some((NO_REVISION, now));
        self.begin_writing(document.recovery_snapshot())?;
        self.copied = Some((document.revision(), now));
        Ok(Some(INTERVAL))
    }

    /// Copies the document and waits for it. Safe while the thread is panicking, since another does the work.
    pub fn write_now(&mut self, document: &Document) -> Result<()> {
        // Whatever became of the earlier copy, this one replaces it.
        let _ = self.finish_writing();
        self.begin_writing(document.recovery_snapshot())?;
        self.finish_writing()
    }

    fn begin_writing(&mut self, snapshot: RecoverySnapshot) -> Result<()> {
        if self.lock.is_none() {
            self.lock = lock(&self.file)?;
        }
        let file = self.file.clone();
        let write = move || store::replace(&RealDisk, &file, &pack::write(&snapshot.to_files()?)?);
        self.writing = Some(std::thread::spawn(write));
        Ok(())
    }

    pub(crate) fn finish_writing(&mut self) -> Result<()> {
        let Some(writing) = self.writing.take() else { return Ok(()) };
        let written = writing.join().unwrap_or_else(|_| Err(Error::new(self.file.display(), "copying stopped")));
        if let (Err(_), Some((revision, _))) = (&written, &mut self.copied) {
            *revision = NO_REVISION;
        }
        written
    }

    /// For when the work is saved, or the designer has chosen to lose it.
    pub fn discard(&mut self) {
        let _ = self.finish_writing();
        self.copied = None;
        if let Some(lock) = self.lock.take() {
            remove(&self.file, lock);
        }
    }

    /// Takes over a recovery file that has been opened, so that it stays until its work is saved.
    pub fn adopt(&mut self, abandoned: RecoveryFile) {
        self.discard();
        (self.file, self.lock) = (abandoned.file, Some(abandoned.lock));
    }
}

/// None if a running editor has it. A file system with no locks gives it to anyone.
fn lock(copy: &Path) -> Result<Option<File>> {
    let path = copy.with_extension("lock");
    let opened = path.parent().map_or(Ok(()), fs::create_dir_all);
    let file = opened.and_then(|()| File::options().create(true).append(true).open(&path));
    let file = file.map_err(|error| Error::io(&path, &error))?;
    Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
}

/// A copy that can't be removed is only offered once more.
fn remove(copy: &Path, lock: File) {
    let _ = RealDisk.remove(copy);
    let _ = RealDisk.remove(&copy.with_extension(format!("{EXTENSION}.partial")));
    drop(lock);
    let _ = RealDisk.remove(&copy.with_extension("lock"));
}

/// A copy left by an editor that is no longer running. While this exists, no other editor offers it.
pub struct RecoveryFile {
    pub label: RecoveryHeader,
    pub written: SystemTime,
    file: PathBuf,
    lock: File,
}

impl RecoveryFile {
    /// Newest first. Whatever else is in the folder is left alone.
    pub fn all(folder: &Path) -> Vec<Self> {
        let find = |file: PathBuf| {
            file.extension().filter(|extension| *extension == EXTENSION)?;
            let label = RecoveryHeader::read(&Pack::open(&file).ok()?).ok()?;
            Some(Self { label, written: file.metadata().ok()?.modified().ok()?, lock: lock(&file).ok()??, file })
        };
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut found: Vec<Self> = entries.filter_map(|entry| find(entry.path())).collect();
        found.sort_by_key(|abandoned| std::cmp::Reverse(abandoned.written));
        found
    }

    /// The work as unsaved changes. The project's files are not touched.
    pub fn open(&self) -> Result<Document> {
        Document::from_recovery_snapshot(&Pack::open(&self.file)?, &RealDisk)
    }

    pub fn discard(self) {
        remove(&self.file, self.lock);
    }
}
