//! Key chords, and those that a designer has bound in place of the defaults.

use std::fmt;

use eframe::egui::KeyboardShortcut;
use serde::{Deserialize, Serialize};

use crate::base::prelude::*;

/// A key with its modifiers. It is stored as it is read, such as `Ctrl+Shift+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Chord {
    pub modifiers: Modifiers,
    pub key: Key,
}

/// Ctrl stands for Command on a Mac.
const MODIFIERS: [(&str, Modifiers); 3] =
    [("Ctrl+", Modifiers::COMMAND), ("Alt+", Modifiers::ALT), ("Shift+", Modifiers::SHIFT)];

impl Chord {
    /// What an event presses. None if a Mac's Control key is down, which is in no chord.
    pub(crate) fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, pressed: true, modifiers: held, .. } = event else { return None };
        let modifiers = Modifiers { alt: held.alt, shift: held.shift, command: held.command, ..Modifiers::NONE };
        (held.command || !held.ctrl).then_some(Self { modifiers, key })
    }

    /// What a press may stand for, likeliest first, on a layout that has its digits and symbols in other places.
    pub(crate) fn readings(event: &Event, on_mac: bool) -> Vec<Self> {
        let (Some(exact), &Event::Key { physical_key, .. }) = (Self::of(event), event) else { return Vec::new() };
        let Self { modifiers, key } = exact;
        let mut readings = vec![exact];
        // The French top row types symbols.
        let digit = physical_key.filter(|place| (Key::Num0..=Key::Num9).contains(place));
        readings.extend(digit.map(|key| Self { modifiers, key }));
        // Shift may only be how the symbol is typed, as for the German `=`. So may a Mac's Option, as for its `[`.
        if (Key::Colon..=Key::Num9).contains(&key) {
            let unshifted = Modifiers { shift: false, ..modifiers };
            readings.push(Self { modifiers: unshifted, key });
            readings.extend(on_mac.then_some(Self { modifiers: Modifiers { alt: false, ..unshifted }, key }));
        }
        readings
    }

    /// As this system writes it.
    pub(crate) fn text(self, context: &Context) -> String {
        context.format_shortcut(&KeyboardShortcut::new(self.modifiers, self.key))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = MODIFIERS.iter().filter(|(_, modifier)| self.modifiers.contains(*modifier));
        held.map(|(name, _)| *name).chain([self.key.name()]).try_for_each(|part| f.write_str(part))
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> Self {
        chord.to_string()
    }
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (mut rest, mut modifiers) = (text.as_str(), Modifiers::NONE);
        while let Some((after, held)) = MODIFIERS.iter().find_map(|(name, held)| Some((rest.strip_prefix(name)?, held)))
        {
            (rest, modifiers) = (after, modifiers.plus(*held));
        }
        let key = Key::from_name(rest).ok_or_else(|| format!("\"{text}\" is not a key, such as \"Ctrl+Shift+Z\""))?;
        Ok(Self { modifiers, key })
    }
}

/// By the id of the command. One that is not listed has its default keys.
pub(crate) type Keymap = BTreeMap<String, Vec<Chord>>;

/// Every button shows its keys, so they are kept where every widget can reach them.
pub(crate) fn install(context: &Context, keymap: &Keymap) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, Arc::new(keymap.clone())));
}

pub(crate) fn installed(context: &Context) -> Arc<Keymap> {
    context.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
}
