//! Which keys ask for which action, once the designer's own choices are laid over the usual ones.

use eframe::egui::Context;

use super::{Action, KEYS};
use crate::{
    keymap::{self, Chord, Keymap},
    object_action::ObjectAction,
};

impl Action {
    /// What menus call it, and what its keys are stored under.
    pub(crate) fn name(&self) -> &'static str {
        self.icon_and_name().1.trim_end_matches('…')
    }

    /// The window system takes the clipboard's keys before egui sees them as keys.
    pub(crate) fn has_fixed_keys(&self) -> bool {
        matches!(self, Self::Object(ObjectAction::Cut | ObjectAction::Copy | ObjectAction::Paste))
    }

    fn usual_chords(&self) -> Vec<Chord> {
        KEYS.iter().filter(|row| row.2 == *self).map(|&(modifiers, key, _)| Chord { modifiers, key }).collect()
    }

    /// The first is the one that menus show.
    pub(crate) fn chords(&self, keymap: &Keymap) -> Vec<Chord> {
        // Whatever starts play also stops it.
        let name = if *self == Self::Stop { Self::Play.name() } else { self.name() };
        keymap.get(name).cloned().unwrap_or_else(|| self.usual_chords())
    }

    pub(crate) fn keys(&self, context: &Context) -> String {
        self.chords(&keymap::installed(context)).first().map(|chord| chord.text(context)).unwrap_or_default()
    }

    pub(super) fn for_chord(keymap: &Keymap, chord: Chord) -> Option<Self> {
        Self::all().into_iter().find(|action| action.chords(keymap).contains(&chord))
    }

    /// Makes `chord` its one key. Gives the action that loses it, if any.
    pub(crate) fn bind(&self, keymap: &mut Keymap, chord: Chord) -> Option<Self> {
        let robbed = self.take(keymap, chord);
        self.set_chords(keymap, vec![chord]);
        robbed
    }

    pub(crate) fn rebind_as_usual(&self, keymap: &mut Keymap) {
        for chord in self.usual_chords() {
            self.take(keymap, chord);
        }
        keymap.remove(self.name());
    }

    fn take(&self, keymap: &mut Keymap, chord: Chord) -> Option<Self> {
        let other = Self::for_chord(keymap, chord).filter(|other| other != self)?;
        let kept = other.chords(keymap).into_iter().filter(|own| *own != chord).collect();
        other.set_chords(keymap, kept);
        Some(other)
    }

    /// Only what differs is stored, so that a later release's usual keys still reach the designer.
    fn set_chords(&self, keymap: &mut Keymap, chords: Vec<Chord>) {
        if chords == self.usual_chords() {
            keymap.remove(self.name());
        } else {
            keymap.insert(self.name().into(), chords);
        }
    }
}
