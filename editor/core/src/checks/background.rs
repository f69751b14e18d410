//! Runs the checks on a background thread. An edit costs the editor only a copy of what it changed.

use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    thread::JoinHandle,
    time::Duration,
};

use super::{
    checker::{CheckReport, Checker},
    context::CheckContext,
    pending_edits::EditQueue,
};
use crate::{Refresh, Session};

/// Items that are checked before looking for new edits.
const BATCH: usize = 256;
/// How long the designer must pause before the whole-level checks run.
const PAUSE: Duration = Duration::from_millis(150);
/// And how much longer before reachability is checked.
const LONG_PAUSE: Duration = Duration::from_millis(450);

struct Mailbox {
    queue: EditQueue,
    /// Counts the edits that were queued.
    edits: u64,
    report: Arc<CheckReport>,
    /// The count of edits that the report is complete for.
    checked_edits: Option<u64>,
    is_closed: bool,
}

struct Shared {
    mailbox: Mutex<Mailbox>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// True if there is an edit after the first `seen`, or the editor closes, within `timeout`.
    fn wait_for_edits(&self, seen: u64, timeout: Duration) -> bool {
        let is_quiet = |mailbox: &mut Mailbox| mailbox.edits == seen && !mailbox.is_closed;
        self.changed.wait_timeout_while(self.lock(), timeout, is_quiet).is_ok_and(|(_, wait)| !wait.timed_out())
    }
}

/// Dropping it ends the thread.
pub struct LiveChecks {
    shared: Arc<Shared>,
    worker: JoinHandle<()>,
}

impl LiveChecks {
    /// `notify` is called, on another thread, whenever there is a new report.
    pub fn start(session: &Session, notify: impl Fn() + Send + 'static) -> Self {
        let queue = EditQueue::new(session);
        let mailbox = Mailbox { queue, edits: 0, report: Arc::default(), checked_edits: None, is_closed: false };
        let shared = Arc::new(Shared { mailbox: Mutex::new(mailbox), changed: Condvar::new() });
        let (project, level) = (session.document.project().clone(), session.document.level().clone());
        let (name, assets, for_worker) =
            (session.document.level_name().to_owned(), session.assets().clone(), shared.clone());
        let run =
            move || run_worker(Checker::new(CheckContext::new(project, name, level, assets)), &for_worker, &notify);
        Self { shared, worker: std::thread::spawn(run) }
    }

    /// Give it each result of `Session::refresh`.
    pub fn apply_changes(&self, session: &Session, refresh: &Refresh) {
        if refresh.anything {
            let mut mailbox = self.shared.lock();
            mailbox.queue.push(session, refresh);
            mailbox.edits += 1;
            self.shared.changed.notify_all();
        }
    }

    /// The latest, which may be from before the last edit.
    pub fn report(&self) -> Arc<CheckReport> {
        self.shared.lock().report.clone()
    }

    pub fn is_current(&self) -> bool {
        let mailbox = self.shared.lock();
        mailbox.checked_edits == Some(mailbox.edits)
    }

    /// The worker panicked, and the report will stay as it is.
    pub fn has_failed(&self) -> bool {
        self.worker.is_finished()
    }

    /// Waits until the report is current.
    pub fn wait_for_report(&self) -> Arc<CheckReport> {
        while !self.is_current() && !self.has_failed() {
            let is_behind = |mailbox: &mut Mailbox| mailbox.checked_edits != Some(mailbox.edits);
            drop(self.shared.changed.wait_timeout_while(self.shared.lock(), PAUSE, is_behind));
        }
        self.report()
    }
}

impl Drop for LiveChecks {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
    }
}

fn run_worker(mut checker: Checker, shared: &Shared, notify: &dyn Fn()) {
    loop {
        let mut mailbox = shared.lock();
        if mailbox.is_closed {
            return;
        }
        let (edits, seen) = (mailbox.queue.take(&mut checker.context.level.terrain), mailbox.edits);
        drop(mailbox);
        checker.apply_changes(edits);

        let publish = |checker: &Checker, is_complete: bool| {
            let (report, mut mailbox) = (Arc::new(checker.report()), shared.lock());
            mailbox.checked_edits = is_complete.then_some(seen);
            let old = std::mem::replace(&mut mailbox.report, report);
            drop((mailbox, old));
            shared.changed.notify_all();
            notify();
        };
        let is_wanted = || !shared.wait_for_edits(seen, Duration::ZERO);
        while (0..BATCH).all(|_| checker.check_next_item()) && is_wanted() {}
        publish(&checker, false);
        if seen > 0 && shared.wait_for_edits(seen, PAUSE) {
            continue;
        }
        while is_wanted() && checker.run_next_level_check() {}
        if is_wanted() && checker.is_reach_stale {
            publish(&checker, false);
            if shared.wait_for_edits(seen, LONG_PAUSE) {
                continue;
            }
            checker.check_reach(&is_wanted);
        }
        if is_wanted() {
            publish(&checker, true);
            while !shared.wait_for_edits(seen, Duration::from_secs(3600)) {}
        }
    }
}
