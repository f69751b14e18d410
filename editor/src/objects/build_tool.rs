//! The Build tool, which draws blocks, ramps, stairs and cylinders.

use ridgeline_editor_core::objects::Build;
use ridgeline_formats::brush::shape::{PropShape, ShapeKind};

use super::{menus, snap_settings};
use crate::base::prelude::*;

pub(crate) const BUILD: ToolDef = ToolDef::new("build", icon::CUBE_TRANSPARENT, "Build", Key::C);

impl ToolUi for Build {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        "Drag out a footprint; Shift sets its height  ·  Drag the dots to resize  ·  Click a texture to cover it  ·  [ ] grid"
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        ui.separator();
        for form in ShapeKind::ALL {
            ui.selectable_value(&mut self.shape.form, form, form.name());
        }
        ui.separator();
        let is_from_side = matches!(editor.view.ortho(), Some(OrthoView::Front | OrthoView::Side));
        let label = ui.weak(if is_from_side { "Depth" } else { "Height" });
        ui.add(form::drag(&mut self.height, 0.05..=200.0, " m").max_decimals(2)).labelled_by(label.id);
        ui.separator();
        let has_block = menus::is_enabled(&editor.session, &ObjectAction::Hollow);
        let flat = |text| Button::selectable(false, text);
        ui.add_enabled_ui(has_block, |ui| block_buttons(ui, &mut editor.actions, flat));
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

pub(super) fn block_buttons(ui: &mut Ui, actions: &mut ActionQueue, button: fn(String) -> Button<'static>) {
    for (action, name) in [(ObjectAction::Hollow, "Hollow"), (ObjectAction::Carve, "Carve")] {
        let label = format!("{}  {name}", Command::of(action.clone()).icon);
        actions.add(ui, action, button(label));
    }
}

/// Gives a texture to those of `ids` that are shapes, and to the next one that is built.
pub(super) fn set_texture(build: &mut Build, session: &mut Session, ids: BTreeSet<Id>, texture: &AssetPath) {
    build.shape.texture = texture.clone();
    session.document.step("Change texture", |edit| {
        for id in ids {
            let Some(mut object) = edit.level().objects.get(&id).cloned() else { continue };
            if let ObjectKind::Prop(prop) = &mut object.kind
                && let Some(shape) = &mut prop.shape
            {
                shape.texture = texture.clone();
                edit.set_object(id, Some(object));
            }
        }
    });
}
