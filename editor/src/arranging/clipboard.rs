//! Ctrl+C, Ctrl+X and Ctrl+V, which reach the editor as events of their own and not as keys.

use eframe::egui::{Event, Ui, text_selection::LabelSelectionState};
use ridgeline_editor_core::{
    objects::copy_paste,
    tools::{Phase, Place, Pointer, Tool},
};

use crate::{action::Action, desk::Desk, messages::Tone, object_action::ObjectAction, toolbox::Mode};

/// What is pasted lands where `pointer` points.
pub(crate) fn take_clipboard_events(ui: &Ui, desk: &mut Desk, pointer: Pointer) {
    if ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let copies_text = ui.ctx().with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true);
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy if !copies_text => desk.actions.push(Action::Object(ObjectAction::Copy)),
            Event::Cut => desk.actions.push(Action::Object(ObjectAction::Cut)),
            Event::Paste(text) => paste(desk, &text, pointer),
            _ => {}
        }
    }
}

fn paste(desk: &mut Desk, text: &str, pointer: Pointer) {
    let mut place = match copy_paste::read("The clipboard", text.as_bytes()) {
        Ok(prefab) => Place::prefab(prefab.into()),
        Err(_) if !text.contains("version") => {
            return desk.messages.say(Tone::Warning, "The clipboard holds no objects.");
        }
        Err(error) => return desk.messages.say(Tone::Error, format!("Nothing was pasted. {error}")),
    };
    (place.snap, place.gesture) = (desk.toolbox.snap, "Paste");
    desk.session.document.finish();
    desk.session.selection.clear();
    // Ctrl is down for the paste, and does not mean to invert snapping.
    for phase in [Phase::Press, Phase::Release] {
        place.pointer(&mut desk.session, phase, &Pointer { smooth: false, ..pointer });
    }
    if desk.session.selection.is_empty() {
        // There was nothing under the pointer to stand on, so it waits for a click.
        (desk.toolbox.place, desk.toolbox.mode) = (Some(place), Mode::Place);
    } else if desk.toolbox.tool().is_some() {
        desk.toolbox.mode = Mode::Move;
    }
}
