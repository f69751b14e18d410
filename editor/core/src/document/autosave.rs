//! Autosave and crash recovery. Unsaved work is copied outside the project, and offered again after a crash.
//!
//! A copy is one file, `NAME.recovery`. Its editor holds a lock on `NAME.lock`, which the system releases however that
//! editor ends.

use std::{
    fs::{self, File, TryLockError},
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use ridgeline_formats::{
    Error, Result,
    io::{
        pack::{self, Pack},
        store::{self, RealDisk},
    },
};

use super::{Document, RecoveryHeader, Snapshot};

/// From the start of one copy to the start of the next. It leaves time to write one within ten seconds of a change.
pub const INTERVAL: Duration = Duration::from_secs(8);
const EXTENSION: &str = "recovery";

/// It is told of each edit at once, and its own thread keeps the time. So the copy is made even if the caller's thread
/// never runs again, as happens to a hidden window on Wayland.
///
/// Dropping it leaves the copy where it is, as a crash would.
pub struct Autosave {
    shared: Arc<Mutex<Shared>>,
    requests: Sender<Request>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
struct Shared {
    /// None while there is no unsaved work.
    snapshot: Option<Snapshot>,
    /// Why the last copy was not made.
    error: Option<Error>,
}

enum Request {
    WriteSoon,
    WriteNow(Sender<()>),
    Discard,
    Adopt(Box<RecoveryFile>),
    Stop,
}

impl Autosave {
    pub fn new(folder: &Path, interval: Duration) -> Self {
        let (shared, (requests, received)) = (Arc::<Mutex<Shared>>::default(), mpsc::channel());
        let file = folder.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..)));
        let writer = Writer { file, lock: None, shared: shared.clone() };
        Self { shared, requests, thread: Some(std::thread::spawn(move || writer.run(&received, interval))) }
    }

    /// Call it after every edit. True if there was anything new to copy.
    pub fn update(&mut self, document: &mut Document) -> bool {
        if !document.has_unsaved_changes() {
            document.content.uncopied = None;
            self.discard();
            return false;
        }
        let has_changed = document.update_snapshot(&mut lock_shared(&self.shared).snapshot);
        if has_changed {
            self.send(Request::WriteSoon);
        }
        has_changed
    }

    /// Why the last copy was not made. It is tried again after each interval.
    pub fn error(&self) -> Option<Error> {
        lock_shared(&self.shared).error.clone()
    }

    /// Copies the document and waits for it. Safe while the thread is panicking, since another does the work.
    pub fn write_now(&mut self, document: &Document) -> Result<()> {
        lock_shared(&self.shared).snapshot = Some(document.snapshot());
        self.flusher()();
        self.error().map_or(Ok(()), Err)
    }

    /// A function for any thread, which copies the last edit at once and waits for it.
    pub fn flusher(&self) -> impl Fn() + Send + Sync + use<> {
        let requests = self.requests.clone();
        move || {
            let (done, is_done) = mpsc::channel();
            let _ = requests.send(Request::WriteNow(done));
            let _ = is_done.recv();
        }
    }

    /// For when the work is saved, or the designer has chosen to lose it.
    pub fn discard(&mut self) {
        if std::mem::take(&mut *lock_shared(&self.shared)).snapshot.is_some() {
            self.send(Request::Discard);
        }
    }

    /// Takes over the recovery file that `document` was opened from, so that it stays until its work is saved.
    pub fn adopt(&mut self, abandoned: RecoveryFile, document: &Document) {
        *lock_shared(&self.shared) = Shared { snapshot: Some(document.snapshot()), error: None };
        self.send(Request::Adopt(Box::new(abandoned)));
    }

    fn send(&self, request: Request) {
        // The thread ends only when this is dropped.
        let _ = self.requests.send(request);
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.send(Request::Stop);
        self.thread.take().map(JoinHandle::join);
    }
}

fn lock_shared(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The autosave's thread.
struct Writer {
    file: PathBuf,
    lock: Option<File>,
    shared: Arc<Mutex<Shared>>,
}

impl Writer {
    fn run(mut self, requests: &Receiver<Request>, interval: Duration) {
        let (mut is_wanted, mut not_before) = (false, Instant::now());
        loop {
            let wait = if is_wanted { not_before.saturating_duration_since(Instant::now()) } else { Duration::MAX };
            match requests.recv_timeout(wait) {
                Ok(Request::WriteSoon) => is_wanted = true,
                Ok(Request::WriteNow(_done)) => is_wanted = !self.write(),
                Ok(Request::Discard) => {
                    self.discard();
                    (is_wanted, not_before) = (false, Instant::now());
                }
                Ok(Request::Adopt(abandoned)) => {
                    self.discard();
                    (self.file, self.lock) = (abandoned.file, Some(abandoned.lock));
                }
                Err(RecvTimeoutError::Timeout) => {
                    not_before = Instant::now() + interval;
                    is_wanted = !self.write();
                }
                Ok(Request::Stop) | Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// False if it failed.
    fn write(&mut self) -> bool {
        let Some(snapshot) = lock_shared(&self.shared).snapshot.clone() else { return true };
        let written = catch_unwind(AssertUnwindSafe(|| self.write_snapshot(&snapshot)))
            .unwrap_or_else(|_| Err(Error::new(self.file.display(), "Ridgeline hit an internal error")));
        lock_shared(&self.shared).error = written.clone().err();
        written.is_ok()
    }

    fn write_snapshot(&mut self, snapshot: &Snapshot) -> Result<()> {
        if self.lock.is_none() {
            self.lock = Some(lock(&self.file)?);
        }
        store::replace(&RealDisk, &self.file, &pack::write(&snapshot.to_recovery_files()?)?)
    }

    fn discard(&mut self) {
        if let Some(lock) = self.lock.take() {
            remove(&self.file, lock);
        }
    }
}

/// A failure means that the copy may belong to a running editor. The lock has a file to itself, since Windows lets
/// nobody else read a locked one.
fn lock(copy: &Path) -> Result<File> {
    let path = copy.with_extension("lock");
    let locked = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
        // Windows can't lock a file that is open only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(&path)?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            // Some network drives have no locks, and work must be copied there too.
            Err(TryLockError::Error(_)) if cfg!(unix) => Ok(file),
            Err(error) => Err(error.into()),
        }
    });
    locked.map_err(|error| Error::io(&path, &error))
}

/// A copy that can't be removed is only offered once more.
fn remove(copy: &Path, lock: File) {
    let _ = store::remove(&RealDisk, copy);
    let _ = store::remove(&RealDisk, &copy.with_added_extension("partial"));
    drop(lock);
    let _ = store::remove(&RealDisk, &copy.with_extension("lock"));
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
            // Its editor may have removed it just before letting go of the lock.
            Some(Self { label, lock: lock(&file).ok()?, written: file.metadata().ok()?.modified().ok()?, file })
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
