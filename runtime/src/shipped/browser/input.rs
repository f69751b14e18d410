//! Gathers the page's input as egui's events.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, TouchPhase, ViewportId, vec2};

#[derive(Default)]
pub(super) struct PageInput {
    pub(super) events: Vec<Event>,
    pub(super) modifiers: Modifiers,
    pointer: Pos2,
}

impl PageInput {
    pub(super) fn take(&mut self, seconds: f64, focused: bool, is_hidden: bool) -> RawInput {
        // A page that has lost the focus is not told when they are let go.
        if !focused {
            self.modifiers = Modifiers::NONE;
        }
        let (events, modifiers) = (std::mem::take(&mut self.events), self.modifiers);
        let mut input = RawInput { events, modifiers, focused, time: Some(seconds), ..RawInput::default() };
        input.viewports.entry(ViewportId::ROOT).or_default().occluded = Some(is_hidden);
        input
    }

    pub(super) fn key(&mut self, code: &str, pressed: bool) {
        let name = match code {
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "NumpadEnter" => "Enter",
            "NumpadAdd" => "+",
            "NumpadSubtract" => "-",
            "NumpadDivide" => "/",
            _ => code.strip_prefix("Key").unwrap_or(code),
        };
        let modifiers = self.modifiers;
        let event = |key| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers };
        self.events.extend(Key::from_name(name).map(event));
    }

    pub(super) fn button(&mut self, number: usize, pressed: bool) {
        use PointerButton::*;
        let event = |&button| Event::PointerButton { pos: self.pointer, button, pressed, modifiers: self.modifiers };
        self.events.extend([Primary, Middle, Secondary, Extra1, Extra2].get(number).map(event));
    }

    pub(super) fn point_at(&mut self, at: Pos2) {
        self.pointer = at;
        self.events.push(Event::PointerMoved(at));
    }

    pub(super) fn wheel(&mut self, delta: f32, is_in_points: bool) {
        let unit = if is_in_points { MouseWheelUnit::Point } else { MouseWheelUnit::Line };
        let (delta, modifiers) = (vec2(0.0, delta), self.modifiers);
        self.events.push(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers });
    }
}
