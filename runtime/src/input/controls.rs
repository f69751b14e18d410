//! The state of every key, button and stick, gathered once a frame.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use eframe::egui::{Event, InputState, Key, Modifiers, MouseWheelUnit, Vec2};
use ridgeline_formats::options::{Action, Control, Direction, Options, PadControl};

use super::{
    bindings::{binding, key},
    pad::PadEvent,
    pointer::Echoes,
};

/// How far a stick or trigger goes before it counts at all, and before it counts as a press.
const DEAD_ZONE: f32 = 0.12;
const PRESSED: f32 = 0.5;
const POINTS_PER_WHEEL_STEP: f32 = 40.0;
/// Seconds before a held direction repeats in a menu, and between repeats. The system's own repeats are ignored,
/// or the key that walked into an exit would run through the summary's choices.
const REPEAT: (f32, f32) = (0.4, 0.1);

/// One menu input, from any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Move(Direction),
    Accept,
    Back,
    Clear,
}

pub(crate) struct Controls {
    held: BTreeMap<Control, f32>,
    /// Held, but of no effect until they are let go.
    spent: BTreeSet<Control>,
    /// All that went down during this frame, even if it is up again.
    pub(crate) presses: Vec<Control>,
    /// Queued until a menu takes them, so that a slow frame loses none.
    pub(crate) nav: VecDeque<Nav>,
    /// Raw mouse counts during this frame.
    pub(crate) motion: Vec2,
    /// Whether the pad was the last device used.
    pub(crate) on_pad: bool,
    /// Whether the window lacks the focus, or the pad in use was unplugged during this frame.
    pub(crate) interrupted: bool,
    focused: bool,
    modifiers: Modifiers,
    wheel: f32,
    repeat: Option<(Control, f32)>,
    echoes: Option<Echoes>,
}

impl Controls {
    pub(crate) fn new() -> Self {
        Self {
            held: BTreeMap::new(),
            spent: BTreeSet::new(),
            presses: Vec::new(),
            nav: VecDeque::new(),
            motion: Vec2::ZERO,
            on_pad: false,
            interrupted: false,
            focused: true,
            modifiers: Modifiers::NONE,
            wheel: 0.0,
            repeat: None,
            echoes: Echoes::on_this_system(),
        }
    }

    pub(crate) fn gather(&mut self, input: &InputState, pad: &[PadEvent], aiming: bool, seconds: f32) {
        self.presses.clear();
        (self.motion, self.interrupted) = (Vec2::ZERO, false);
        for event in &input.events {
            self.take_event(event, aiming);
        }
        self.interrupted |= !self.focused;
        self.take_modifiers(input.modifiers);
        if self.wheel.abs() >= 1.0 {
            self.presses.push(if self.wheel > 0.0 { Control::WheelUp } else { Control::WheelDown });
            self.wheel = 0.0;
        }
        for &event in pad {
            match event {
                PadEvent::Moved(control, value) if self.focused => self.set(Control::Pad(control), value),
                PadEvent::Moved(..) => {}
                PadEvent::Unplugged => {
                    self.held.retain(|control, _| !matches!(control, Control::Pad(_)));
                    self.spent.retain(|control| !matches!(control, Control::Pad(_)));
                    self.interrupted |= std::mem::take(&mut self.on_pad);
                }
            }
        }
        self.repeat_direction(seconds);
    }

    fn take_event(&mut self, event: &Event, aiming: bool) {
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
            Event::MouseMoved(motion) if aiming => {
                let is_echo = self.echoes.as_mut().is_some_and(|echoes| echoes.is_echo(motion));
                self.motion += if is_echo { Vec2::ZERO } else { motion };
            }
            Event::WindowFocused(true) => self.focused = true,
            Event::WindowFocused(false) => {
                self.held.clear();
                self.spent.clear();
                (self.focused, self.interrupted) = (false, true);
            }
            _ => {}
        }
    }

    /// egui sends no key events for these.
    fn take_modifiers(&mut self, now: Modifiers) {
        let before = std::mem::replace(&mut self.modifiers, now);
        for (name, was, is) in
            [("Shift", before.shift, now.shift), ("Ctrl", before.ctrl, now.ctrl), ("Alt", before.alt, now.alt)]
        {
            if was != is {
                self.set(key(name), f32::from(is));
            }
        }
    }

    fn set(&mut self, control: Control, value: f32) {
        let value = ((value - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0);
        if value <= 0.0 {
            self.spent.remove(&control);
        } else if self.spent.contains(&control) {
            return;
        }
        let before = if value > 0.0 { self.held.insert(control.clone(), value) } else { self.held.remove(&control) };
        if value >= PRESSED && before.is_none_or(|before| before < PRESSED) {
            self.on_pad = matches!(control, Control::Pad(_));
            let step = nav(&control);
            self.repeat = matches!(step, Some(Nav::Move(_))).then(|| (control.clone(), REPEAT.0));
            self.nav.extend(step);
            self.presses.push(control);
        }
    }

    fn repeat_direction(&mut self, seconds: f32) {
        self.repeat.take_if(|(control, _)| self.held.get(control).is_none_or(|&value| value < PRESSED));
        if let Some((control, wait)) = self.repeat.as_mut().filter(|_| self.presses.is_empty()) {
            *wait -= seconds;
            if *wait <= 0.0 {
                *wait = REPEAT.1;
                self.nav.extend(nav(control));
            }
        }
    }

    /// Forgets this frame's presses, so that the click that closes a menu fires no shot.
    pub(crate) fn consume(&mut self) {
        self.spent.extend(self.presses.drain(..).filter(|control| self.held.remove(control).is_some()));
        self.nav.clear();
        self.repeat = None;
    }

    pub(crate) fn has_steps_coming(&self) -> bool {
        !self.nav.is_empty() || self.repeat.is_some()
    }

    pub(crate) fn is_held(&self, control: &Control) -> bool {
        self.held.contains_key(control)
    }

    pub(crate) fn asks_for_pause(&self) -> bool {
        self.presses.iter().any(|control| [key("Escape"), Control::Pad(PadControl::Start)].contains(control))
    }

    /// How far `action` is held, from 0 to 1.
    pub(crate) fn value(&self, options: &Options, action: Action) -> f32 {
        binding(options, action)
            .iter()
            .flatten()
            .filter_map(|control| self.held.get(control))
            .fold(0.0, |most, &value| value.max(most))
    }

    pub(crate) fn pressed(&self, options: &Options, action: Action) -> bool {
        !self.presses.is_empty()
            && binding(options, action).iter().flatten().any(|control| self.presses.contains(control))
    }
}

/// Menus have fixed controls, so that no binding can lock the player out of them.
fn nav(control: &Control) -> Option<Nav> {
    Some(match control {
        Control::Key(name) => match name.as_str() {
            "Up" | "W" => Nav::Move(Direction::Up),
            "Down" | "S" => Nav::Move(Direction::Down),
            "Left" | "A" => Nav::Move(Direction::Left),
            "Right" | "D" => Nav::Move(Direction::Right),
            "Enter" | "Space" => Nav::Accept,
            "Escape" => Nav::Back,
            "Delete" | "Backspace" => Nav::Clear,
            _ => return None,
        },
        Control::Pad(PadControl::DPad(direction) | PadControl::LeftStick(direction)) => Nav::Move(*direction),
        Control::Pad(PadControl::South) => Nav::Accept,
        Control::Pad(PadControl::East | PadControl::Start) | Control::Mouse(2) => Nav::Back,
        Control::Pad(PadControl::West) => Nav::Clear,
        _ => return None,
    })
}
