//! The Repeat tool, which lays copies of the selection in a row or a ring.

use ridgeline_editor_core::{brushes::Marks, objects::Repeat};

use super::{MOVE, snap_settings};
use crate::base::prelude::*;

/// It is activated from the Object menu.
pub(crate) const REPEAT: ToolDef =
    ToolDef { id: "repeat-tool", icon: icon::DOTS_THREE_OUTLINE, name: "Repeat", key: None, panel: None };

const METRES: form::Limits = -1000.0..=1000.0;

impl ToolUi for Repeat {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        match self.is_round {
            true => "Click the centre of the ring  ·  - = fewer or more  ·  Enter makes the copies  ·  Esc cancels",
            false => "Click where the next one goes  ·  - = fewer or more  ·  Enter makes the copies  ·  Esc cancels",
        }
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        ui.separator();
        ui.selectable_value(&mut self.is_round, false, "Row");
        ui.selectable_value(&mut self.is_round, true, "Ring");
        let label = ui.weak("Copies");
        ui.add(form::drag(&mut self.copies, 1..=500, "")).labelled_by(label.id);
        if self.is_round {
            let (label, mut degrees) = (ui.weak("Every"), self.degrees_apart());
            if ui.add(form::drag(&mut degrees, -360.0..=360.0, "°").max_decimals(2)).labelled_by(label.id).changed() {
                self.degrees = Some(degrees);
            }
            let label = ui.weak("Rise");
            ui.add(form::drag(&mut self.rise, METRES, " m").max_decimals(2)).labelled_by(label.id);
        } else {
            ui.weak("Step");
            for (axis, name) in ["X", "Y", "Z"].into_iter().enumerate() {
                ui.add(form::drag(&mut self.step[axis], METRES, " m").max_decimals(2)).on_hover_text(name);
            }
        }
        editor.actions.button(ui, ToolAction::Apply);
    }

    fn update(&mut self, editor: &EditorContext) {
        self.snap = editor.snap;
    }

    fn scale_strength(&mut self, factor: f32) {
        self.copies = self.copies.saturating_add_signed(if factor > 1.0 { 1 } else { -1 }).clamp(1, 500);
    }

    fn marks(&mut self, editor: &mut EditorContext, _: Option<&Pointer>, _: bool) -> Marks {
        let mut marks = Marks::default();
        self.outline(&editor.session, &mut marks.overlay);
        marks
    }

    fn take(&mut self, action: &Action, editor: &mut EditorContext) -> bool {
        let applies = *action == Action::Tool(ToolAction::Apply);
        match applies.then(|| self.apply(&mut editor.session)) {
            Some(Ok(())) => editor.tool = MOVE,
            Some(Err(reason)) => editor.messages.warn(reason),
            None => {}
        }
        applies
    }
}
