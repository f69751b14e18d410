//! The selected door's open pose and path, with handles for its hinge and its far end.

use ridgeline_editor_core::triggers::doors::{DoorGizmo, GizmoHandle};

use super::{DoorPreview, TriggerState};
use crate::{base::prelude::*, objects::grip::Grip};

const SLIDE_NAMES: [&str; 3] = ["Slide along X", "Slide along Y", "Slide along Z"];
const AXES: [Color32; 3] =
    [Color32::from_rgb(255, 110, 110), Color32::from_rgb(160, 255, 110), Color32::from_rgb(110, 170, 255)];

pub(crate) fn show(ui: &Ui, session: &mut Session, state: &mut TriggerState, canvas: &ViewCanvas) {
    let painter = &canvas.painter;
    let only = session.selection.first().filter(|_| session.selection.len() == 1 && state.pick.is_none());
    let Some((&id, door)) = only.and_then(|id| session.document.level().objects.get_key_value(id)) else { return };
    let bounds = picking::local_bounds(session, door);
    let (Some(gizmo), Some(motion)) = (DoorGizmo::new(door, bounds), door.motion()) else { return };

    let mut outline = Overlay::default();
    outline.cuboid(bounds, &gizmo.open_transform(), [0; 4]);
    for ([from, to], _) in outline.lines {
        painter.line(canvas.project_curve(|fraction| from.lerp(to, fraction)), Stroke::new(1.2, theme::EVENT));
    }
    for [from, to] in gizmo.legs() {
        canvas.arrow(&canvas.project_curve(|fraction| gizmo.path(from + (to - from) * fraction)), theme::EVENT);
    }

    let mut dragged = None;
    for handle in gizmo.handles() {
        let (colour, name, value) = match handle {
            GizmoHandle::Slide(axis) => (AXES[axis], SLIDE_NAMES[axis], format!("{} m", motion.slide[axis])),
            GizmoHandle::Swing => (theme::EVENT, "How far it swings", format!("{}°", motion.swing.abs().max_element())),
            GizmoHandle::Pivot => (theme::CONDITION, "Its hinge", "Hinge".into()),
        };
        let ([root, end], area) = (gizmo.handle_line(handle), egui::Id::new(("door handle", handle)));
        canvas.line(root, end, colour);
        let Some(grip) = Grip::show(ui, canvas, area, end, colour, name) else { continue };
        if grip.response.drag_stopped() {
            state.preview = None;
        } else if grip.response.dragged() {
            canvas.label(grip.at - vec2(0.0, 22.0), &value, colour);
            state.preview =
                (handle != GizmoHandle::Pivot && !motion.is_looping()).then_some(DoorPreview::held(id, 1.0));
            dragged = grip.dragged_to().and_then(|pointer| gizmo.drag(handle, canvas.ray(pointer)));
        }
    }
    let mut door = door.clone();
    if let (Some(motion), ObjectKind::Prop(prop)) = (dragged, &mut door.kind) {
        prop.motion = Some(motion.into());
        session.document.edit(Gesture::new("Adjust door")).set_object(id, Some(door));
    }
}
