//! Keys by their place on the keyboard, and what the designer's keyboard calls them.
//!
//! A place is named by the letter that a US keyboard has there.

use eframe::egui::{Plugin, RawInput};

use super::prelude::*;

/// What QWERTY, AZERTY, Dvorak and Colemak have at the places of W, A, S, D, Q and E.
const FLY_KEYS: [[Key; 6]; 4] = {
    use Key::*;
    [[W, A, S, D, Q, E], [Z, Q, S, D, A, E], [Comma, A, O, E, Quote, Period], [W, A, R, S, Q, F]]
};

#[derive(Default)]
struct Keyboard {
    /// By place, what each key that is down was when it was pressed.
    down: BTreeMap<Key, Key>,
    /// A row of `FLY_KEYS`. winit can't be asked for the layout, so it is learnt from the keys that are pressed.
    layout: usize,
}

impl Keyboard {
    fn learn(&mut self, place: Key, key: Key) {
        let Some(column) = FLY_KEYS[0].iter().position(|&fly_key| fly_key == place) else { return };
        if FLY_KEYS[self.layout][column] != key {
            self.layout = FLY_KEYS.iter().position(|row| row[column] == key).unwrap_or(self.layout);
        }
    }
}

impl Plugin for Keyboard {
    fn debug_name(&self) -> &'static str {
        "keyboard"
    }

    fn input_hook(&mut self, input: &mut RawInput) {
        for event in &mut input.events {
            match event {
                &mut Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                    let place = physical_key.unwrap_or(key);
                    // macOS sends no release for some keys that are pressed with Cmd.
                    if !modifiers.mac_cmd {
                        self.down.entry(place).or_insert(key);
                    }
                    if modifiers.is_none() {
                        self.learn(place, key);
                    }
                }
                // If Shift was let go first, it comes up as another symbol, and egui would hold the first for ever.
                Event::Key { key, physical_key, .. } => {
                    *key = self.down.remove(&physical_key.unwrap_or(*key)).unwrap_or(*key);
                }
                Event::WindowFocused(false) => self.down.clear(),
                _ => {}
            }
        }
    }
}

pub(crate) fn install(context: &Context) {
    context.add_plugin(Keyboard::default());
}

pub(crate) fn is_down(context: &Context, place: Key) -> bool {
    context.with_plugin(|keyboard: &mut Keyboard| keyboard.down.contains_key(&place)) == Some(true)
}

/// Rewrites "WASD" and "Ctrl" in a hint to what is printed on this keyboard.
pub(crate) fn localise(context: &Context, hint: &str) -> String {
    let layout = context.with_plugin(|keyboard: &mut Keyboard| keyboard.layout).unwrap_or_default();
    let letter = |key: &Key| if *key == Key::Comma { "," } else { key.name() };
    let hint = hint.replace("WASD", &String::from_iter(FLY_KEYS[layout][..4].iter().map(letter)));
    if context.os().is_mac() { hint.replace("Ctrl", "Cmd") } else { hint }
}
