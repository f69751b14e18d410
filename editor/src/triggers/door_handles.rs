//! The selected door's open pose and path, with handles for its hinge and its far end.

use ridgeline_editor_core::triggers::doors::{DoorGizmo, GizmoHandle};

use super::{DoorPreview, TriggerState};
use crate::base::prelude::*;

const SIZE: f32 = 18.0;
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
    outline.cuboid(bounds, &door.transform_when_open(1.0), [0; 4]);
    for ([from, to], _) in outline.lines {
        painter.line(canvas.project_curve(|fraction| from.lerp(to, fraction)), Stroke::new(1.2, theme::EVENT));
    }
    canvas.arrow(&canvas.project_curve(|fraction| gizmo.path(fraction)), theme::EVENT);

    let mut dragged = None;
    for handle in gizmo.handles() {
        let (colour, name, value) = match handle {
            GizmoHandle::Slide(axis) => (AXES[axis], SLIDE_NAMES[axis], format!("{} m", motion.slide[axis])),
            GizmoHandle::Swing => (theme::EVENT, "How far it swings", format!("{}°", motion.swing.abs().max_element())),
            GizmoHandle::Pivot => (theme::CONDITION, "Its hinge", "Hinge".into()),
        };
        let ([root, end], area) = (gizmo.handle_line(handle), egui::Id::new(("door handle", handle)));
        canvas.line(root, end, colour);
        let is_held = ui.ctx().is_being_dragged(area.with("grip"));
        let Some(at) = canvas.on_screen(end).filter(|at| is_held || canvas.rect.shrink(SIZE).contains(*at)) else {
            continue;
        };
        // In a layer of its own, so that the viewport's tools never see its presses.
        let layer = Area::new(area).order(Order::Middle).fixed_pos(at - vec2(SIZE, SIZE) * 0.5).fade_in(false);
        let grip = |ui: &mut Ui| {
            let rect = ui.allocate_space(vec2(SIZE, SIZE)).1;
            ui.interact(rect, area.with("grip"), Sense::drag()).on_hover_cursor(CursorIcon::Grab)
        };
        let response = layer.show(ui.ctx(), grip).inner.on_hover_text(name);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        let radius = if response.hovered() || is_held { 8.0 } else { 6.0 };
        painter.circle(at, radius, colour, Stroke::new(1.5, Color32::BLACK));
        if response.drag_stopped() {
            state.preview = None;
        } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
            canvas.label(at - vec2(0.0, 22.0), &value, colour);
            state.preview = (handle != GizmoHandle::Pivot).then_some(DoorPreview::held(id, 1.0));
            dragged = gizmo.drag(handle, canvas.ray(pointer)).filter(|_| response.drag_delta() != vec2(0.0, 0.0));
        }
    }
    let mut door = door.clone();
    if let (Some(motion), ObjectKind::Prop(prop)) = (dragged, &mut door.kind) {
        prop.motion = Some(motion.into());
        session.document.edit(Gesture::new("Adjust door")).set_object(id, Some(door));
    }
}
