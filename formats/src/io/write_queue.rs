//! Small writes, made in order on another thread, so that a slow or busy drive costs no frame.

use std::{
    sync::{Arc, Mutex, PoisonError},
    thread::JoinHandle,
};

use crate::Result;

/// Dropping it waits for the writes.
pub struct WriteQueue<T = Result<()>> {
    /// Each thread waits for the one before it.
    last: Option<JoinHandle<()>>,
    results: Arc<Mutex<Vec<T>>>,
}

impl<T> Default for WriteQueue<T> {
    fn default() -> Self {
        Self { last: None, results: Arc::default() }
    }
}

impl<T: Send + 'static> WriteQueue<T> {
    pub fn push(&mut self, write: impl FnOnce() -> T + Send + 'static) {
        let (earlier, results) = (self.last.take(), self.results.clone());
        self.last = Some(std::thread::spawn(move || {
            earlier.map(JoinHandle::join);
            let result = write();
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        }));
    }

    /// How each write has ended, since this was last asked.
    pub fn take_results(&mut self) -> Vec<T> {
        std::mem::take(&mut self.results.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Waits for the writes.
    pub fn finish(&mut self) {
        self.last.take().map(JoinHandle::join);
    }

    pub fn is_writing(&self) -> bool {
        self.last.as_ref().is_some_and(|last| !last.is_finished())
    }
}

impl<T> Drop for WriteQueue<T> {
    fn drop(&mut self) {
        self.last.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::Error;

    #[test]
    fn a_write_that_blocks_holds_up_only_the_writes_after_it() {
        let (mut queue, (release, released)) = (<WriteQueue>::default(), mpsc::channel());
        queue.push(move || released.recv().unwrap());
        queue.push(|| Ok(()));
        assert!(queue.is_writing() && queue.take_results().is_empty());
        let (refused, results) = (Err(Error::new("first", "refused")), queue.results.clone());
        release.send(refused.clone()).unwrap();
        drop(queue);
        assert_eq!(*results.lock().unwrap(), [refused, Ok(())]);
    }
}
