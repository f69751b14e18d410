//! Hands input to the editor in the order that it was given, however slow a frame is.
//!
//! Within a frame, shortcuts are read before the panels see anything. If all that came during one slow frame were
//! handed over at once, the letters typed after Ctrl+P would act as shortcuts, and Ctrl+S would save before the
//! click that came ahead of it. egui also aims a click at where the pointer is when the frame ends.

use std::collections::VecDeque;

use eframe::egui::{Event, Key, RawInput};

#[derive(Default)]
pub(crate) struct InputPacer(VecDeque<Event>);

impl InputPacer {
    pub(super) fn flush(&mut self, events: &mut Vec<Event>) {
        events.splice(..0, self.0.drain(..));
    }

    /// Keeps back all that follows a command or a mouse button. True if there is more for another frame.
    pub(super) fn pace(&mut self, input: &mut RawInput) -> bool {
        self.0.extend(input.events.drain(..));
        while let Some(event) = self.0.pop_front_if(|event| may_share_frame(&input.events, event)) {
            input.events.push(event);
        }
        // The keys that are down now may not be those that were down then.
        let held_then = input.events.iter().rev().chain(&self.0).find_map(|event| match event {
            Event::Key { modifiers, .. } | Event::PointerButton { modifiers, .. } => Some(*modifiers),
            _ => None,
        });
        input.modifiers = held_then.filter(|_| !self.0.is_empty()).unwrap_or(input.modifiers);
        !self.0.is_empty()
    }
}

fn may_share_frame(earlier: &[Event], event: &Event) -> bool {
    let follows_text = ends_frame(event) && earlier.iter().any(types);
    // egui would take the move to the place of a press for the start of a drag, and scroll a list by it.
    let follows_move = matches!(event, Event::PointerButton { pressed: true, .. })
        && earlier.iter().any(|it| matches!(it, Event::PointerMoved(_)));
    // A double click must stay within one frame, or a slow one would make it two clicks.
    let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
    let follows_end = earlier.last().is_some_and(|last| ends_frame(last) && !(is_button(last) && is_button(event)));
    !(follows_end || follows_text || follows_move)
}

fn types(event: &Event) -> bool {
    matches!(event, Event::Text(_) | Event::Paste(_) | Event::Ime(_))
}

fn ends_frame(event: &Event) -> bool {
    match event {
        Event::Key { key, pressed: true, modifiers, .. } => {
            modifiers.command || matches!(key, Key::Escape | Key::Enter | Key::Tab)
        }
        Event::PointerButton { .. } => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Modifiers, PointerButton::Primary, Pos2};

    use super::*;

    #[test]
    fn a_command_gets_a_frame_between_what_came_before_and_after_it() {
        let key = |modifiers, key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        let none = Modifiers::NONE;
        let click = Event::PointerButton { pos: Pos2::ZERO, button: Primary, pressed: false, modifiers: none };
        let frames = [
            vec![click],
            vec![key(Modifiers::COMMAND, Key::P)],
            vec![key(none, Key::T), Event::Text("t".into()), key(none, Key::E), Event::Text("e".into())],
            vec![key(none, Key::Enter)],
        ];
        let (mut pacing, mut input) =
            (InputPacer::default(), RawInput { events: frames.concat(), ..RawInput::default() });
        for (index, frame) in frames.iter().enumerate() {
            assert_eq!((pacing.pace(&mut input), &std::mem::take(&mut input.events)), (index < 3, frame));
        }
    }
}
