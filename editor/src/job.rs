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
    progress: Arc<Progress>,
}

#[derive(Default)]
pub(crate) struct Progress {
    share: AtomicU32,
    /// Whichever came first.
    fate: OnceLock<Fate>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Cancelled,
    Committed,
}

impl Progress {
    /// False once the job has been cancelled.
    pub(crate) fn report(&self, share: f32) -> bool {
        self.share.store(share.to_bits(), Ordering::Relaxed);
        !self.is_cancelled()
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.fate.get() == Some(&Fate::Cancelled)
    }

    /// False if it is too late to cancel.
    pub(crate) fn cancel(&self) -> bool {
        *self.fate.get_or_init(|| Fate::Cancelled) == Fate::Cancelled
    }

    /// Call it before a step that can't be taken back. False if the job was cancelled first; else it no longer can be.
    pub(crate) fn commit(&self) -> bool {
        *self.fate.get_or_init(|| Fate::Committed) == Fate::Committed
    }

    pub(crate) fn can_be_cancelled(&self) -> bool {
        self.fate.get().is_none()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(context: &Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (progress, context, (sender, result)) = (Arc::<Progress>::default(), context.clone(), mpsc::channel());
        let for_worker = progress.clone();
        std::thread::spawn(move || {
            // Nobody is waiting for the result of a cancelled job.
            let _ = sender.send(work(&for_worker));
            context.request_repaint();
        });
        Self { result, progress }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn share(&self) -> f32 {
        f32::from_bits(self.progress.share.load(Ordering::Relaxed))
    }

    /// Ready with nothing if the work panicked.
    pub(crate) fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}
