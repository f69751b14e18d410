//! Gamepads, polled on their own thread since finding them is slow.

use gilrs::{Axis, Button, EventType, GilrsBuilder};
use ridgeline_formats::player::options::{PadControl, PadDirection};

use crate::platform::PadEvent;

/// Call it once: gilrs never ends its own threads.
pub(crate) fn watch_gamepads(deliver: fn(PadEvent)) {
    let _ = std::thread::Builder::new().name("gamepads".into()).spawn(move || listen(deliver));
}

fn listen(deliver: fn(PadEvent)) {
    let Ok(mut system) = GilrsBuilder::new().with_force_feedback(false).build() else { return };
    loop {
        match system.next_event_blocking(None).map(|event| event.event) {
            Some(EventType::ButtonChanged(button, value, _)) => {
                button_control(button).into_iter().for_each(|control| deliver(PadEvent::Moved(control, value)));
            }
            Some(EventType::AxisChanged(axis, value, _)) => {
                axis_events(axis, value).into_iter().flatten().for_each(deliver)
            }
            Some(EventType::Disconnected) => deliver(PadEvent::Unplugged),
            _ => {}
        }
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
