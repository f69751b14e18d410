//! Long work, off the UI thread, with progress and Cancel.

use std::{
    sync::{
        Arc, Weak,
        atomic::{AtomicU32, Ordering},
        mpsc::{self, Receiver, TryRecvError},
    },
    task::Poll,
};

use eframe::egui::Context;

/// Dropping it cancels the work.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    share: Arc<AtomicU32>,
}

pub(crate) struct Progress(Weak<AtomicU32>);

impl Progress {
    /// False once the job has been cancelled.
    pub(crate) fn report(&self, share: f32) -> bool {
        self.0.upgrade().map(|stored| stored.store(share.to_bits(), Ordering::Relaxed)).is_some()
    }
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(context: &Context, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (share, context, (sender, result)) = (Arc::default(), context.clone(), mpsc::channel());
        let progress = Progress(Arc::downgrade(&share));
        std::thread::spawn(move || {
            // Nobody is waiting for the result of a cancelled job.
            let _ = sender.send(work(&progress));
            context.request_repaint();
        });
        Self { result, share }
    }

    pub(crate) fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Ordering::Relaxed))
    }

    /// Ready with nothing if the work panicked.
    pub(crate) fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}
