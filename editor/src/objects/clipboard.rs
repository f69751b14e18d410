//! Ctrl+C, Ctrl+X and Ctrl+V, which reach the editor as events of their own and not as keys.

use eframe::egui::text_selection::LabelSelectionState;
use ridgeline_editor_core::objects::{Place, copy_paste};

use super::{MOVE, PLACE, PlaceTool, ROTATE, SCALE};
use crate::base::prelude::*;

/// What is pasted lands where `pointer` points.
pub(crate) fn handle_events(ui: &Ui, editor: &mut EditorContext, place_tool: &mut PlaceTool, pointer: Pointer) {
    if ui.ctx().text_edit_focused() || ui.memory(|memory| memory.top_modal_layer().is_some()) {
        return;
    }
    let copies_text = ui.ctx().with_plugin(|labels: &mut LabelSelectionState| labels.has_selection()) == Some(true);
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::Copy if !copies_text => editor.actions.push(ObjectAction::Copy),
            Event::Cut => editor.actions.push(ObjectAction::Cut),
            Event::Paste(text) => paste(editor, place_tool, &text, pointer),
            _ => {}
        }
    }
}

fn paste(editor: &mut EditorContext, place_tool: &mut PlaceTool, text: &str, pointer: Pointer) {
    let mut place = match copy_paste::read("The clipboard", text.as_bytes()) {
        Ok(prefab) => Place::prefab(prefab.into()),
        Err(_) if !text.contains("version") => return editor.messages.warn("The clipboard holds no objects."),
        Err(error) => return editor.messages.error(format!("Nothing was pasted. {error}")),
    };
    (place.snap, place.gesture) = (editor.snap, Gesture::new("Paste"));
    editor.session.document.finish();
    editor.session.selection.clear();
    // Ctrl is down for the paste, and does not mean to invert snapping.
    for phase in [Phase::Press, Phase::Release] {
        place.pointer(&mut editor.session, phase, &Pointer { smooth: false, ..pointer });
    }
    if editor.session.selection.is_empty() {
        // There was nothing under the pointer to stand on, so it waits for a click.
        (place_tool.0, editor.tool) = (Some(place), PLACE);
    } else if ![ROTATE, SCALE].contains(&editor.tool) {
        editor.tool = MOVE;
    }
}
