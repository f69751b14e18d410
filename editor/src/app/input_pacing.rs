//! Hands input to the editor in the order that it was given, however slow a frame is.
//!
//! Within a frame, shortcuts are read before the panels see anything. If all that came during one slow frame were
//! handed over at once, the letters typed after Ctrl+P would act as shortcuts, and Ctrl+S would save before the
//! click that came ahead of it.

use std::collections::VecDeque;

use eframe::egui::{Event, Key};

#[derive(Default)]
pub(crate) struct InputPacer(VecDeque<Event>);

impl InputPacer {
    pub(super) fn flush(&mut self, events: &mut Vec<Event>) {
        events.splice(..0, self.0.drain(..));
    }

    /// Keeps back all that follows a command. True if there is more for another frame.
    pub(super) fn pace(&mut self, events: &mut Vec<Event>) -> bool {
        self.0.extend(events.drain(..));
        let mut has_clicked = false;
        while let Some(event) = self.0.pop_front() {
            let is_key = matches!(event, Event::Key { pressed: true, .. });
            if is_key && has_clicked || is_command(&event) && events.iter().any(|it| matches!(it, Event::Text(_))) {
                self.0.push_front(event);
                break;
            }
            has_clicked |= matches!(event, Event::PointerButton { .. });
            let ends_frame = is_command(&event);
            events.push(event);
            if ends_frame {
                break;
            }
        }
        !self.0.is_empty()
    }
}

fn is_command(event: &Event) -> bool {
    matches!(event, Event::Key { key, pressed: true, repeat: false, modifiers, .. }
        if modifiers.command || matches!(key, Key::Escape | Key::Enter | Key::Tab))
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
        let (mut pacing, mut events) = (InputPacer::default(), frames.concat());
        for (index, frame) in frames.iter().enumerate() {
            assert_eq!((pacing.pace(&mut events), &std::mem::take(&mut events)), (index < 3, frame));
        }
    }
}
