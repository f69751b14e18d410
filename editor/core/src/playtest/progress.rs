//! Reports a playtest's progress, and passes on its cancellation.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Is given the fraction that is done, and cancels by returning false.
pub(super) type OnProgress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

pub(super) struct RunCounter<'a> {
    done: AtomicUsize,
    expected: f32,
    on_progress: OnProgress<'a>,
}

impl<'a> RunCounter<'a> {
    pub(super) fn new(expected: f32, on_progress: OnProgress<'a>) -> Self {
        Self { done: AtomicUsize::new(0), expected, on_progress }
    }

    pub(super) fn count_run(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    pub(super) fn keep_going(&self) -> bool {
        (self.on_progress)((self.done.load(Relaxed) as f32 / self.expected.max(1.0)).min(1.0))
    }
}
