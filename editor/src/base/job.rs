//! Long work, off the UI thread, with progress and Cancel.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU32, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
    task::Poll,
};

use eframe::egui::Context;

/// Dropping it cancels the work.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    progress: Arc<JobProgress>,
}

#[derive(Default)]
pub(crate) struct JobProgress {
    fraction: AtomicU32,
    /// Whichever came first.
    decision: OnceLock<Decision>,
}

#[derive(Clone, Copy, PartialEq)]
enum Decision {
    Cancelled,
    Committed,
}

impl JobProgress {
    /// False once the job has been cancelled.
    pub(crate) fn report(&self, fraction: f32) -> bool {
        self.fraction.store(fraction.to_bits(), Ordering::Relaxed);
        !self.is_cancelled()
    }

    /// `report`, as the callback that long work takes.
    pub(crate) fn reporter(&self) -> impl Fn(f32) -> bool + Sync {
        |fraction| self.report(fraction)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.decision.get() == Some(&Decision::Cancelled)
    }

    /// False if it is too late to cancel.
    pub(crate) fn cancel(&self) -> bool {
        *self.decision.get_or_init(|| Decision::Cancelled) == Decision::Cancelled
    }

    /// Call it before a step that can't be taken back. False if the job was cancelled first; else it no longer can be.
    pub(crate) fn commit(&self) -> bool {
        *self.decision.get_or_init(|| Decision::Committed) == Decision::Committed
    }

    pub(crate) fn can_be_cancelled(&self) -> bool {
        self.decision.get().is_none()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(context: &Context, work: impl FnOnce(&JobProgress) -> T + Send + 'static) -> Self {
        let (progress, context, (sender, result)) = (Arc::<JobProgress>::default(), context.clone(), mpsc::channel());
        let for_worker = progress.clone();
        std::thread::spawn(move || {
            // Nobody is waiting for the result of a cancelled job.
            let _ = sender.send(work(&for_worker));
            context.request_repaint();
        });
        Self { result, progress }
    }

    pub(crate) fn progress(&self) -> &JobProgress {
        &self.progress
    }

    pub(crate) fn fraction(&self) -> f32 {
        f32::from_bits(self.progress.fraction.load(Ordering::Relaxed))
    }

    /// None if the work panicked.
    pub(crate) fn wait(self) -> Option<T> {
        self.result.recv().ok()
    }

    /// Ready with nothing if the work panicked.
    pub(crate) fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}
