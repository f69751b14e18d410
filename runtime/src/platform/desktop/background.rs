//! Work on other threads.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    thread::JoinHandle,
    time::Duration,
};

pub(crate) struct Task<T>(JoinHandle<T>);

impl<T: Send + 'static> Task<T> {
    pub(crate) fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    /// Whether [`Self::join`] may be called in this frame.
    pub(crate) fn poll(&mut self) -> bool {
        self.0.is_finished()
    }

    /// None if it panicked.
    pub(crate) fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Calls what `start` makes with each message, and with None after `interval` with none, until the sender is dropped.
pub(crate) fn run_in_background<M: Send + 'static, F: FnMut(Option<M>)>(
    name: &str,
    (messages, interval): (Receiver<M>, Duration),
    start: impl FnOnce() -> Option<F> + Send + 'static,
) {
    let run = move || {
        let Some(mut handle) = start() else { return };
        loop {
            match messages.recv_timeout(interval) {
                Err(RecvTimeoutError::Disconnected) => return,
                message => handle(message.ok()),
            }
        }
    };
    let _ = std::thread::Builder::new().name(name.into()).spawn(run);
}
