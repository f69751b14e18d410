//! Passes the gamepads' events to the game that is being played.

use std::sync::{Arc, Mutex, Once, PoisonError, Weak};

use egui::Context;

use crate::platform::{self, PadEvent};

type Queue = Mutex<Vec<PadEvent>>;

/// The queue that gets the events, and the window to wake for them.
static RECEIVER: Mutex<Option<(Weak<Queue>, Context)>> = Mutex::new(None);

/// The queue of events from all gamepads.
#[derive(Clone, Default)]
pub(crate) struct Gamepads(Arc<Queue>);

impl Gamepads {
    /// Gets the events, and wakes the window for each, until this is dropped or another connects.
    pub(crate) fn connect(&self, window: Context) {
        static LISTENER: Once = Once::new();
        *RECEIVER.lock().unwrap_or_else(PoisonError::into_inner) = Some((Arc::downgrade(&self.0), window));
        LISTENER.call_once(|| platform::watch_gamepads(deliver));
    }

    pub(crate) fn push(&self, events: impl IntoIterator<Item = PadEvent>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(events);
    }

    pub(crate) fn take(&self) -> Vec<PadEvent> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn deliver(event: PadEvent) {
    if let Some((queue, window)) = &*RECEIVER.lock().unwrap_or_else(PoisonError::into_inner)
        && let Some(queue) = queue.upgrade()
    {
        Gamepads(queue).push([event]);
        window.request_repaint();
    }
}
