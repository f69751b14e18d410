//! Gamepads, polled on their own thread since finding them is slow.

use std::sync::{Arc, Mutex, Once, PoisonError, Weak};

use eframe::egui::Context;
use gilrs::{Axis, Button, EventType, GilrsBuilder};
use ridgeline_formats::player::options::{PadControl, PadDirection};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadEvent {
    /// From 0 at rest to 1.
    Moved(PadControl, f32),
    Unplugged,
}

type Queue = Mutex<Vec<PadEvent>>;

/// The queue that gets the events, and the window to wake for them.
static RECEIVER: Mutex<Option<(Weak<Queue>, Context)>> = Mutex::new(None);

/// The queue of events from all gamepads.
#[derive(Clone, Default)]
pub(crate) struct Gamepads(Arc<Queue>);

impl Gamepads {
    /// Gets the events, and wakes the window for each, until this is dropped or another connects.
    pub(crate) fn connect(&self, window: Context) {
        // gilrs never ends its own threads, so one instance serves every Play.
        static LISTENER: Once = Once::new();
        *RECEIVER.lock().unwrap_or_else(PoisonError::into_inner) = Some((Arc::downgrade(&self.0), window));
        LISTENER.call_once(|| drop(std::thread::Builder::new().name("gamepads".into()).spawn(listen)));
    }

    pub(crate) fn push(&self, events: impl IntoIterator<Item = PadEvent>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(events);
    }

    pub(crate) fn take(&self) -> Vec<PadEvent> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn listen() {
    let Ok(mut system) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
    loop {
        match system.next_event_blocking(None).map(|event| event.event) {
            Some(EventType::ButtonChanged(button, value, _)) => {
                deliver(button_control(button).map(|control| PadEvent::Moved(control, value)));
            }
            Some(EventType::AxisChanged(axis, value, _)) => deliver(axis_events(axis, value).into_iter().flatten()),
            Some(EventType::Disconnected) => deliver([PadEvent::Unplugged]),
            _ => {}
        }
    }
}

fn deliver(events: impl IntoIterator<Item = PadEvent>) {
    if let Some((queue, window)) = &*RECEIVER.lock().unwrap_or_else(PoisonError::into_inner)
        && let Some(queue) = queue.upgrade()
    {
        Gamepads(queue).push(events);
        window.request_repaint();
    }
}

fn button_control(button: Button) -> Option<PadControl> {
    Some(match button {
        Button::South => PadControl::South,
        Button::East => PadControl::East,
        Button::North => PadControl::North,
        Button::West => PadControl::West,
        Button::LeftTrigger => PadControl::LeftBumper,
        Button::RightTrigger => PadControl::RightBumper,
        Button::LeftTrigger2 => PadControl::LeftTrigger,
        Button::RightTrigger2 => PadControl::RightTrigger,
        Button::Select => PadControl::Select,
        Button::Start => PadControl::Start,
        Button::LeftThumb => PadControl::LeftStickPress,
        Button::RightThumb => PadControl::RightStickPress,
        Button::DPadUp => PadControl::DPad(PadDirection::Up),
        Button::DPadDown => PadControl::DPad(PadDirection::Down),
        Button::DPadLeft => PadControl::DPad(PadDirection::Left),
        Button::DPadRight => PadControl::DPad(PadDirection::Right),
        _ => return None,
    })
}

/// Each half of an axis is a control of its own.
fn axis_events(axis: Axis, value: f32) -> Option<[PadEvent; 2]> {
    let (positive, negative) = match axis {
        Axis::LeftStickX => (PadControl::LeftStick(PadDirection::Right), PadControl::LeftStick(PadDirection::Left)),
        Axis::LeftStickY => (PadControl::LeftStick(PadDirection::Up), PadControl::LeftStick(PadDirection::Down)),
        Axis::RightStickX => (PadControl::RightStick(PadDirection::Right), PadControl::RightStick(PadDirection::Left)),
        Axis::RightStickY => (PadControl::RightStick(PadDirection::Up), PadControl::RightStick(PadDirection::Down)),
        _ => return None,
    };
    Some([PadEvent::Moved(positive, value.max(0.0)), PadEvent::Moved(negative, (-value).max(0.0))])
}
