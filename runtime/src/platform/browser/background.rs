//! Work between frames, since threads would need the site to send special headers.

use std::{
    cell::RefCell,
    sync::mpsc::{Receiver, TryRecvError},
    time::Duration,
};

/// So that the frame that says what is being waited for is on the screen first.
const POLLS_BEFORE_WORK: u32 = 3;

thread_local! {
    /// Each returns whether it goes on.
    static WORKERS: RefCell<Vec<Box<dyn FnMut() -> bool>>> = RefCell::default();
}

pub(crate) struct Task<T> {
    work: Box<dyn FnOnce() -> T>,
    polls: u32,
}

impl<T> Task<T> {
    pub(crate) fn spawn(work: impl FnOnce() -> T + 'static) -> Self {
        Self { work: Box::new(work), polls: 0 }
    }

    pub(crate) fn poll(&mut self) -> bool {
        self.polls += 1;
        self.polls > POLLS_BEFORE_WORK
    }

    pub(crate) fn join(self) -> Option<T> {
        Some((self.work)())
    }
}

/// The page keeps the interval, by calling [`run_background_work`] after each frame and on a timer.
pub(crate) fn run_in_background<M: 'static, F: FnMut(Option<M>) + 'static>(
    _name: &str,
    (messages, _interval): (Receiver<M>, Duration),
    start: impl FnOnce() -> Option<F>,
) {
    let Some(mut handle) = start() else { return };
    WORKERS.with_borrow_mut(|workers| {
        workers.push(Box::new(move || {
            loop {
                let message = messages.try_recv();
                let ended = message.as_ref().err().copied();
                handle(message.ok());
                if let Some(ended) = ended {
                    return ended == TryRecvError::Empty;
                }
            }
        }));
    });
}

pub(crate) fn run_background_work() {
    WORKERS.with_borrow_mut(|workers| workers.retain_mut(|work| work()));
}
