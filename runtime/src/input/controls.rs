//! The state of every key, button and stick, gathered once a frame.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use egui::{Event, InputState, Key, Modifiers, MouseWheelUnit, Vec2};
use ridgeline_formats::player::options::{Control, InputAction, Options, PadControl, PadDirection};

use super::bindings::{binding, key};
use crate::platform::PadEvent;

/// How far a stick or trigger goes before it counts at all, and before it counts as a press.
const DEAD_ZONE: f32 = 0.12;
const PRESS_THRESHOLD: f32 = 0.5;
const POINTS_PER_WHEEL_STEP: f32 = 40.0;
/// Seconds before a held direction repeats in a menu, and between repeats. The system's own repeats are ignored,
/// or the key that walked into an exit would run through the summary's choices.
const REPEAT: (f32, f32) = (0.4, 0.1);

/// One menu input, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuInput {
    Move(PadDirection),
    Accept,
    Back,
    Clear,
}

#[derive(Default)]
pub(crate) struct Controls {
    held: BTreeMap<Control, f32>,
    /// Held, but of no effect until they are let go.
    consumed: BTreeSet<Control>,
    /// All that went down during this frame, even if it is up again.
    pub(crate) presses: Vec<Control>,
    /// Queued until a menu takes them, so that a slow frame loses none.
    pub(crate) menu_input: VecDeque<MenuInput>,
    /// Raw mouse counts during this frame.
    pub(crate) mouse_motion: Vec2,
    /// Whether the pad was the last device used.
    pub(crate) on_pad: bool,
    /// Whether the window lacks the focus, or the pad in use was unplugged during this frame.
    pub(crate) interrupted: bool,
    modifiers: Modifiers,
    wheel: f32,
    repeat: Option<(Control, f32)>,
}

impl Controls {
    pub(crate) fn update(&mut self, input: &InputState, pad: &[PadEvent], mouse_motion: Vec2, seconds: f32) {
        self.presses.clear();
        (self.mouse_motion, self.interrupted) = (mouse_motion, false);
        if !input.focused {
            return self.interrupt();
        }
        for event in &input.events {
            self.handle_event(event);
        }
        self.update_modifiers(input.modifiers);
        if self.wheel.abs() >= 1.0 {
            self.presses.push(if self.wheel > 0.0 { Control::WheelUp } else { Control::WheelDown });
            self.wheel = 0.0;
        }
        for &event in pad {
            match event {
                PadEvent::Moved(control, value) => self.set(Control::Pad(control), value),
                PadEvent::Unplugged => {
                    self.held.retain(|control, _| !matches!(control, Control::Pad(_)));
                    self.consumed.retain(|control| !matches!(control, Control::Pad(_)));
                    self.interrupted |= std::mem::take(&mut self.on_pad);
                }
            }
        }
        self.repeat_direction(seconds);
    }

    /// Lets go of everything, since releases are not reported to a window that the player has left.
    pub(crate) fn interrupt(&mut self) {
        *self = Self { interrupted: true, on_pad: self.on_pad, ..Self::default() };
    }

    fn handle_event(&mut self, event: &Event) {
        match *event {
            // egui's `repeat` goes by the letter, and is wrong once Shift has changed it between press and release.
            Event::Key { key: logical, physical_key, pressed, modifiers, .. } => {
                let control = key(physical_key.unwrap_or(logical).name());
                if !pressed && matches!(logical, Key::C | Key::X | Key::V) {
                    // Ctrl+V with an empty clipboard sends nothing until the key comes up.
                    let unseen = logical == Key::V && modifiers.command && !self.held.contains_key(&key("V"));
                    self.presses.extend(unseen.then(|| control.clone()));
                    self.set(key(logical.name()), 0.0);
                }
                self.set(control, f32::from(pressed));
            }
            // With Ctrl held for crouching, egui reports these three keys as clipboard commands.
            Event::Copy => self.set(key("C"), 1.0),
            Event::Cut => self.set(key("X"), 1.0),
            Event::Paste(_) => self.set(key("V"), 1.0),
            Event::PointerButton { button, pressed, .. } => {
                self.set(Control::Mouse(button as u8 + 1), f32::from(pressed))
            }
            Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                self.wheel += delta.y / POINTS_PER_WHEEL_STEP
            }
            Event::MouseWheel { delta, .. } => self.wheel += delta.y,
            // It may be back already: on Wayland, a hidden window gets no frame until it is shown again.
            Event::WindowFocused(false) => self.interrupt(),
            _ => {}
        }
    }

    /// egui sends no key events for these.
    fn update_modifiers(&mut self, now: Modifiers) {
        let before = std::mem::replace(&mut self.modifiers, now);
        let keys = [("Shift", before.shift, now.shift), ("Ctrl", before.ctrl, now.ctrl), ("Alt", before.alt, now.alt)];
        for (name, was, is) in keys {
            if was != is {
                self.set(key(name), f32::from(is));
            }
        }
    }

    fn set(&mut self, control: Control, value: f32) {
        let value = ((value - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0);
        if value <= 0.0 {
            self.consumed.remove(&control);
        } else if self.consumed.contains(&control) {
            return;
        }
        let before = if value > 0.0 { self.held.insert(control.clone(), value) } else { self.held.remove(&control) };
        if value >= PRESS_THRESHOLD && before.is_none_or(|before| before < PRESS_THRESHOLD) {
            self.on_pad = matches!(control, Control::Pad(_));
            let step = menu_input(&control);
            self.repeat = matches!(step, Some(MenuInput::Move(_))).then(|| (control.clone(), REPEAT.0));
            self.menu_input.extend(step);
            self.presses.push(control);
        }
    }

    fn repeat_direction(&mut self, seconds: f32) {
        self.repeat.take_if(|(control, _)| self.held.get(control).is_none_or(|&value| value < PRESS_THRESHOLD));
        if let Some((control, wait)) = self.repeat.as_mut().filter(|_| self.presses.is_empty()) {
            *wait -= seconds;
            if *wait <= 0.0 {
                *wait = REPEAT.1;
                self.menu_input.extend(menu_input(control));
            }
        }
    }

    /// Forgets this frame's presses, so that the click that closes a menu fires no shot.
    pub(crate) fn consume(&mut self) {
        self.consumed.extend(self.presses.drain(..).filter(|control| self.held.remove(control).is_some()));
        self.menu_input.clear();
        self.repeat = None;
    }

    pub(crate) fn has_pending_menu_input(&self) -> bool {
        !self.menu_input.is_empty() || self.repeat.is_some()
    }

    pub(crate) fn is_held(&self, control: &Control) -> bool {
        self.held.contains_key(control)
    }

    pub(crate) fn pause_pressed(&self) -> bool {
        self.presses.iter().any(|control| [key("Escape"), Control::Pad(PadControl::Start)].contains(control))
    }

    /// How far `action` is held, from 0 to 1.
    pub(crate) fn value(&self, options: &Options, action: InputAction) -> f32 {
        let bound = binding(options, action).into_iter().flatten();
        bound.filter_map(|control| self.held.get(&control)).fold(0.0, |most, &value| value.max(most))
    }

    pub(crate) fn pressed(&self, options: &Options, action: InputAction) -> bool {
        !self.presses.is_empty()
            && binding(options, action).iter().flatten().any(|control| self.presses.contains(control))
    }
}

/// Menus have fixed controls, so that no binding can lock the player out of them.
fn menu_input(control: &Control) -> Option<MenuInput> {
    Some(match control {
        Control::Key(name) => match name.as_str() {
            "Up" | "W" => MenuInput::Move(PadDirection::Up),
            "Down" | "S" => MenuInput::Move(PadDirection::Down),
            "Left" | "A" => MenuInput::Move(PadDirection::Left),
            "Right" | "D" => MenuInput::Move(PadDirection::Right),
            "Enter" | "Space" => MenuInput::Accept,
            "Escape" => MenuInput::Back,
            "Delete" | "Backspace" => MenuInput::Clear,
            _ => return None,
        },
        Control::Pad(PadControl::DPad(direction) | PadControl::LeftStick(direction)) => MenuInput::Move(*direction),
        Control::Pad(PadControl::South) => MenuInput::Accept,
        Control::Pad(PadControl::East | PadControl::Start) | Control::Mouse(2) => MenuInput::Back,
        Control::Pad(PadControl::West) => MenuInput::Clear,
        _ => return None,
    })
}
