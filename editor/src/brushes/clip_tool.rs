//! The Clip tool, which cuts brushes by a plane.

use ridgeline_editor_core::brushes::{Clip, ClipKeep, Marks};

use crate::{base::prelude::*, objects::snap_settings};

pub(crate) const CLIP: ToolDef = ToolDef::new("clip", icon::SCISSORS, "Clip", Key::K);

impl ToolUi for Clip {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        "Drag a line across a brush, or click three points  ·  Red is cut off; K changes the side  ·  Enter clips  ·  Delete starts again"
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        ui.separator();
        ui.weak("Keep");
        for (keep, name) in
            [(ClipKeep::Larger, "Larger part"), (ClipKeep::Smaller, "Smaller part"), (ClipKeep::Both, "Both")]
        {
            ui.selectable_value(&mut self.keep, keep, name);
        }
        ui.separator();
        ui.add_enabled_ui(self.has_plane(), |ui| editor.actions.button(ui, ToolAction::Apply));
    }

    fn update(&mut self, editor: &EditorContext) {
        (self.snap, self.lens) = (editor.snap, super::lens(editor.view.camera));
        if editor.tool != CLIP {
            self.clear();
        }
    }

    fn marks(&mut self, editor: &mut EditorContext, _: Option<&Pointer>, _: bool) -> Marks {
        Clip::marks(self, &editor.session)
    }

    fn take(&mut self, action: &Action, editor: &mut EditorContext) -> bool {
        match action {
            Action::Tool(ToolAction::Apply) => {
                self.apply(&mut editor.session).unwrap_or_else(|reason| editor.messages.warn(reason));
            }
            Action::Tool(ToolAction::Use(tool)) if *tool == CLIP && self.has_plane() => self.keep = self.keep.next(),
            Action::Object(ObjectAction::Delete) if self.has_points() => self.clear(),
            _ => return false,
        }
        true
    }
}
