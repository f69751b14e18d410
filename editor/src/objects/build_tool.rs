//! The Build tool, which draws shapes on the ground or on any face.

use ridgeline_editor_core::{brushes::texturing, objects::Build};
use ridgeline_formats::brush::shape::{PropShape, ShapeKind};

use super::snap_settings;
use crate::base::prelude::*;

pub(crate) const BUILD: ToolDef = ToolDef::new("build", icon::CUBE_TRANSPARENT, "Build", Key::C);

impl ToolUi for Build {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        "Drag on the ground or a face; Shift sets its height  ·  Drag the dots to resize  ·  Click a texture to cover it  ·  [ ] grid"
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        ui.separator();
        for form in ShapeKind::ALL {
            if ui.selectable_label(self.shape.form.name() == form.name(), form.name()).clicked() {
                self.shape.form = form;
            }
        }
        ui.separator();
        let is_from_side = matches!(editor.view.ortho(), Some(OrthoView::Front | OrthoView::Side));
        let label = ui.weak(if is_from_side { "Depth" } else { "Height" });
        ui.add(form::drag(&mut self.height, 0.05..=200.0, " m").max_decimals(2)).labelled_by(label.id);
        if editor.view.ortho().is_none() {
            let label = ui.weak("From a wall");
            ui.add(form::drag(&mut self.depth, 0.05..=200.0, " m").max_decimals(2)).labelled_by(label.id);
        }
    }

    fn update(&mut self, editor: &EditorContext) {
        let session = &editor.session;
        (self.snap, self.working_distance) = (editor.snap, editor.view.working_distance());
        // The next shape looks like the one that is selected, which is usually the last one built.
        if let Some(selected) =
            session.selection.last().and_then(|id| session.document.level().objects.get(id)?.as_shape())
        {
            self.shape = PropShape { form: self.shape.form, ..selected.clone() };
        } else if self.shape.texture.is_empty() && self.shape.colour == PropShape::default().colour {
            let surface = editor.library.textures.iter().find(|path| path.folder().ends_with("/surfaces"));
            self.shape.texture = surface.cloned().unwrap_or_default();
        }
    }
}

/// Gives a texture to those of `ids` that are brushwork, and to the next shape that is built.
pub(super) fn set_texture(build: &mut Build, session: &mut Session, ids: BTreeSet<Id>, texture: &AssetPath) {
    build.shape.texture = texture.clone();
    texturing::cover(session, &ids, texture);
}
