//! Gamepads, polled on their own thread since finding them is slow.

use std::{
    sync::{Arc, Mutex, PoisonError, Weak},
    time::Duration,
};

use eframe::egui::Context;
use gilrs::{Axis, Button, EventType, Gilrs};
use ridgeline_formats::player::options::{PadControl, PadDirection};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadEvent {
    /// From 0 at rest to 1.
    Moved(PadControl, f32),
    Unplugged,
}

/// The queue of events from all gamepads.
#[derive(Clone, Default)]
pub(crate) struct Gamepads(Arc<Mutex<Vec<PadEvent>>>);

impl Gamepads {
    /// Listens, and wakes the window for each event, until this is dropped.
    pub(crate) fn connect(&self, window: Context) {
        let queue = Arc::downgrade(&self.0);
        std::thread::spawn(move || listen(&queue, &window));
    }

    pub(crate) fn push(&self, events: impl IntoIterator<Item = PadEvent>) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).extend(events);
    }

    pub(crate) fn take(&self) -> Vec<PadEvent> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn listen(queue: &Weak<Mutex<Vec<PadEvent>>>, window: &Context) {
    let Ok(mut system) = Gilrs::new() else { return };
    loop {
        let event = system.next_event_blocking(Some(Duration::from_millis(250)));
        let Some(pads) = queue.upgrade().map(Gamepads) else { return };
        match event.map(|event| event.event) {
            Some(EventType::ButtonChanged(button, value, _)) => {
                pads.push(button_control(button).map(|control| PadEvent::Moved(control, value)));
            }
            Some(EventType::AxisChanged(axis, value, _)) => pads.push(axis_events(axis, value).into_iter().flatten()),
            Some(EventType::Disconnected) => pads.push([PadEvent::Unplugged]),
            _ => continue,
        }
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
