//! What the selection's behaviours do, drawn in the viewport, with handles for their points, paths and velocities.

use ridgeline_editor_core::objects::behaviours::{guides, handles};

use super::grip::Grip;
use crate::base::prelude::*;

const COLOUR: Color32 = Color32::from_rgb(255, 140, 230);
/// Of a larger selection, the rest have no guides.
const MAX_OBJECTS: usize = 24;

/// Handles are shown only for a single object, and only if it `can_drag`.
pub(crate) fn show(ui: &Ui, session: &mut Session, canvas: &ViewCanvas, can_drag: bool) {
    let objects = &session.document.level().objects;
    for id in session.document.object_index().with_logic().intersection(&session.selection).take(MAX_OBJECTS) {
        for guide in guides::of(session, &objects[id]) {
            let points = canvas.project_curve(|fraction| guide.point_at(fraction));
            if guide.is_arrow {
                canvas.arrow(&points, COLOUR);
            } else {
                canvas.painter.line(points, Stroke::new(1.2, COLOUR));
            }
        }
    }
    let only = session.selection.first().filter(|_| session.selection.len() == 1 && can_drag);
    let Some((&id, object)) = only.and_then(|id| objects.get_key_value(id)).filter(|it| !it.1.locked) else { return };
    let mut dragged = None;
    for handle in handles::of(session, object) {
        let key = egui::Id::new(("behaviour handle", handle.field));
        let name = format!("{}: {}", handle.label, handle.hint());
        let Some(grip) = Grip::show(ui, canvas, key, handle.position, COLOUR, &name) else { continue };
        canvas.label(grip.at - vec2(0.0, 20.0), &handle.label, COLOUR);
        let is_vertical = ui.input(|input| input.modifiers.shift);
        dragged = grip.dragged_to().and_then(|to| handle.drag(session, id, canvas.ray(to), is_vertical)).or(dragged);
    }
    if let Some(object) = dragged {
        session.document.edit(Gesture::new("Drag a handle")).set_object(id, Some(object));
    }
}
