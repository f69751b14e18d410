//! Which keys ask for which command, once the designer's own bindings are laid over the defaults.

use crate::{base::prelude::*, viewport::tools::Tools};

/// Those with default keys come first.
pub(crate) fn all_commands() -> Vec<Command> {
    let mut all = COMMANDS.clone();
    all.extend(Tools::listed().map(|tool| Command::of(ToolAction::Use(tool))));
    all.sort_by_key(|command| command.default_chords.is_empty());
    all
}

/// The designer's own binding wins over a default that a later release has added.
fn bound_to(keymap: &Keymap, chord: Chord) -> Option<Command> {
    let bound = all_commands().into_iter().filter(|command| command.chords(keymap).contains(&chord));
    bound.min_by_key(|command| !keymap.contains_key(command.id))
}

/// Those whose keys were pressed in this frame. Typing and flying the camera keep the keys that they use.
pub(super) fn pressed(context: &Context) -> Vec<Command> {
    let (is_typing, keymap) = (context.text_edit_focused(), keymap::installed(context));
    let on_mac = context.os().is_mac();
    context.input(|input| {
        let is_flying = input.pointer.secondary_down();
        let pressed = |event: &Event| {
            let mut readings = Chord::readings(event, on_mac).into_iter();
            let (chord, command) = readings.find_map(|chord| Some((chord, bound_to(&keymap, chord)?)))?;
            let is_repeat = matches!(event, Event::Key { repeat: true, .. });
            // Any command may be bound to a plain letter, which typing must keep.
            let types_nothing = chord.modifiers.command || (Key::F1..=Key::F35).contains(&chord.key);
            let is_free = !(is_typing || is_flying) || types_nothing && command.scope == Scope::Typing;
            (is_free && (command.repeats || !is_repeat)).then_some(command)
        };
        input.events.iter().filter_map(pressed).collect()
    })
}

/// The window system takes the clipboard's keys before egui sees them as keys.
pub(super) fn is_fixed(command: &Command) -> bool {
    matches!(command.action, Action::Object(ObjectAction::Cut | ObjectAction::Copy | ObjectAction::Paste))
}

/// Makes `chord` the command's one key. Gives the command that loses it, if any.
pub(super) fn bind(keymap: &mut Keymap, command: &Command, chord: Chord) -> Option<Command> {
    let previous = unbind_other(keymap, command, chord);
    set_chords(keymap, command, vec![chord]);
    previous
}

pub(super) fn reset(keymap: &mut Keymap, command: &Command) {
    for &chord in &command.default_chords {
        unbind_other(keymap, command, chord);
    }
    keymap.remove(command.id);
}

fn unbind_other(keymap: &mut Keymap, command: &Command, chord: Chord) -> Option<Command> {
    let other = bound_to(keymap, chord).filter(|other| other.id != command.id)?;
    let kept = other.chords(keymap).iter().copied().filter(|own| *own != chord).collect();
    set_chords(keymap, &other, kept);
    Some(other)
}

/// Only what differs is stored, so that a later release's default keys still reach the designer.
fn set_chords(keymap: &mut Keymap, command: &Command, chords: Vec<Chord>) {
    if chords == command.default_chords {
        keymap.remove(command.id);
    } else {
        keymap.insert(command.id.into(), chords);
    }
}
