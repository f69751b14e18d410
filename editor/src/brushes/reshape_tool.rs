//! The Reshape tool, which drags faces, edges and vertices.

use ridgeline_editor_core::brushes::{Marks, Reshape};

use crate::{
    base::prelude::*,
    objects::{menus, nudge_vector, snap_settings},
};

pub(crate) const RESHAPE: ToolDef = ToolDef::new("reshape", icon::POLYGON, "Reshape", Key::V);

impl ToolUi for Reshape {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        "Drag a face; Shift extrudes it  ·  Drag a dot for a vertex or an edge; Shift goes up and down  ·  Ctrl+click adds  ·  [ ] grid"
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        use ObjectAction::{Carve, Hollow, Join, Merge, Split};
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        ui.separator();
        menus::flat_buttons(ui, &editor.session, &mut editor.actions, &[Hollow, Carve, Merge, Join, Split]);
    }

    fn update(&mut self, editor: &EditorContext) {
        (self.snap, self.lens) = (editor.snap, super::lens(editor.view.camera));
    }

    fn marks(&mut self, editor: &mut EditorContext, pointer: Option<&Pointer>, is_dragging: bool) -> Marks {
        if !is_dragging {
            self.abandon();
            self.refusal.take().into_iter().for_each(|reason| editor.messages.warn(reason));
        }
        Reshape::marks(self, &editor.session, editor.view.camera.position, pointer)
    }

    fn take(&mut self, action: &Action, editor: &mut EditorContext) -> bool {
        let Action::Object(ObjectAction::Nudge(direction)) = action else { return false };
        let is_free = editor.window.memory(|memory| memory.focused().is_none());
        is_free && self.nudge(&mut editor.session, nudge_vector(*direction, editor.view.camera))
    }
}
