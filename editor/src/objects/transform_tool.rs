//! The Move, Rotate and Scale tools, which drag the selection by the gizmo, by a box's faces or by its body.

use eframe::egui::Shape;
use ridgeline_editor_core::{
    objects::{
        DirectDrag, copy_paste,
        faces::{BoxFace, FaceDrag},
        transform::TransformDrag,
    },
    tools::picking::Ray,
};

use super::{BUILD, gizmo::Gizmo, snap_settings};
use crate::base::prelude::*;

pub(crate) const MOVE: ToolDef = ToolDef::new("move", icon::ARROWS_OUT_CARDINAL, "Move", Key::W);
pub(crate) const ROTATE: ToolDef = ToolDef::new("rotate", icon::ARROW_CLOCKWISE, "Rotate", Key::E);
pub(crate) const SCALE: ToolDef = ToolDef::new("scale", icon::RESIZE, "Scale", Key::R);

/// Points from a face's dot within which a press grabs it.
const DOT_PICK_RADIUS: f32 = 9.0;

enum ActiveDrag {
    Gizmo(Option<TransformDrag>),
    Face(FaceDrag),
    Body(DirectDrag),
}

#[derive(Default)]
pub(crate) struct TransformTool {
    pub gizmo: Gizmo,
    active: Option<ActiveDrag>,
    hovered: Option<BoxFace>,
}

/// The faces that can be dragged now.
fn draggable_faces(session: &Session, tool: ToolDef, canvas: &ViewCanvas) -> Vec<BoxFace> {
    if ![SCALE, BUILD].contains(&tool) {
        return Vec::new();
    }
    let mut faces = faces::of_selection(session);
    let along = |at| canvas.ray(at).direction;
    faces.retain(|face| canvas.on_screen(face.centre).is_none_or(|at| face.can_be_dragged_along(along(at))));
    faces
}

/// A face by its dot, which also reaches those at the back. In the Scale tool, anywhere on it will do.
fn face_at(session: &Session, tool: ToolDef, canvas: &ViewCanvas, at: Pos2) -> Option<(BoxFace, Vec3)> {
    let faces = draggable_faces(session, tool, canvas);
    let dots = faces.iter().filter_map(|face| Some((*face, canvas.on_screen(face.centre)?.distance(at))));
    let dot = dots.filter(|(_, away)| *away < DOT_PICK_RADIUS).min_by(|a, b| a.1.total_cmp(&b.1));
    let anywhere = || faces::pick(&faces, canvas.ray(at)).filter(|_| tool == SCALE);
    dot.map(|(face, _)| (face, face.centre)).or_else(anywhere)
}

/// With Shift, a copy is dragged instead.
fn grab(session: &mut Session, tool: ToolDef, modifiers: Modifiers) -> Option<TransformDrag> {
    let gesture = Gesture::new(if modifiers.shift { "Duplicate" } else { tool.name });
    if modifiers.shift {
        copy_paste::duplicate_in_place(session, gesture);
    }
    TransformDrag::new(session, gesture)
}

impl TransformTool {
    pub(crate) fn is_hovered(&self) -> bool {
        self.hovered.is_some()
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.active.is_some()
    }

    pub(crate) fn release(&mut self) {
        self.gizmo.reset();
        (self.active, self.hovered) = (None, None);
    }

    pub(crate) fn hover(&mut self, editor: &EditorContext, canvas: &ViewCanvas, at: Option<Pos2>) {
        self.hovered = at.and_then(|at| face_at(&editor.session, editor.tool, canvas, at)).map(|(face, _)| face);
        self.gizmo.hover(editor, canvas, at);
    }

    /// True if the press grabbed a face or the gizmo.
    pub(crate) fn press(&mut self, editor: &EditorContext, canvas: &ViewCanvas, at: Pos2) -> bool {
        let face = face_at(&editor.session, editor.tool, canvas, at)
            .and_then(|(face, point)| FaceDrag::new(&editor.session, face, point, canvas.ray(at)));
        self.active = face
            .map(ActiveDrag::Face)
            .or_else(|| self.gizmo.press(editor, canvas, at).then_some(ActiveDrag::Gizmo(None)));
        self.hovered = None;
        self.active.is_some()
    }

    /// True if `ray` hits the selection, which now follows the pointer. `waypoints` is whether they can be hit.
    pub(crate) fn grab_body(&mut self, editor: &mut EditorContext, ray: Ray, keys: Modifiers, waypoints: bool) -> bool {
        let (session, tool) = (&mut editor.session, editor.tool);
        let is_free = tool == MOVE && !session.selection.is_empty();
        let hit = is_free.then(|| picking::pick_with_distance(session, ray, waypoints)).flatten();
        let Some((_, distance)) = hit.filter(|(id, _)| session.selection.contains(id)) else { return false };
        let grab_point = ray.origin + ray.direction * distance;
        self.active =
            grab(session, tool, keys).map(|grab| ActiveDrag::Body(DirectDrag::new(session, grab, ray, grab_point)));
        self.active.is_some()
    }

    pub(crate) fn drag(&mut self, editor: &mut EditorContext, canvas: &ViewCanvas, to: Pos2, modifiers: Modifiers) {
        let snap = editor.snap.inverted_if(modifiers.command);
        match &mut self.active {
            Some(ActiveDrag::Face(drag)) => drag.drag(&mut editor.session, canvas.ray(to), snap),
            Some(ActiveDrag::Body(drag)) => drag.drag(&mut editor.session, canvas.ray(to), snap),
            Some(ActiveDrag::Gizmo(active)) => {
                if let Some(change) = self.gizmo.drag(canvas, to, snap) {
                    *active = active.take().or_else(|| grab(&mut editor.session, editor.tool, modifiers));
                    if let Some(grab) = active {
                        change.apply(grab, &mut editor.session, snap);
                    }
                }
            }
            None => {}
        }
    }

    pub(crate) fn paint(&self, session: &Session, tool: ToolDef, canvas: &ViewCanvas) {
        let painter = &canvas.painter;
        if let Some(face) = self.hovered {
            painter.ctx().set_cursor_icon(CursorIcon::Grab);
            if let Some(corners) = face.corners.iter().map(|&corner| canvas.on_screen(corner)).collect() {
                painter.add(Shape::convex_polygon(corners, theme::ACCENT.gamma_multiply(0.25), Stroke::NONE));
            }
        }
        for face in draggable_faces(session, tool, canvas) {
            let Some(at) = canvas.on_screen(face.centre) else { continue };
            let is_behind = face.normal.dot(canvas.ray(at).direction) > 0.01;
            let (radius, fill) = match (self.hovered == Some(face), is_behind) {
                (true, _) => (6.5, Color32::WHITE),
                (false, true) => (3.5, theme::ACCENT.gamma_multiply(0.6)),
                (false, false) => (5.0, theme::ACCENT),
            };
            painter.circle(at, radius, fill, Stroke::new(1.0, Color32::from_black_alpha(200)));
        }
        if !matches!(self.active, Some(ActiveDrag::Body(_))) {
            self.gizmo.paint(painter);
        }
    }
}

impl ToolUi for TransformTool {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        None
    }

    fn hint(&self, editor: &EditorContext) -> &'static str {
        if editor.tool == SCALE {
            "Drag a side of a shape, brush or zone, or the gizmo of anything else  ·  Ctrl inverts snapping  ·  [ ] grid"
        } else {
            "Click or drag a box to select  ·  Shift adds, or drags a copy  ·  Ctrl inverts snapping  ·  F focuses  ·  Right button and WASD fly"
        }
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        snap_settings::grid(ui, &mut editor.snap, &mut editor.actions);
        snap_settings::angle(ui, &mut editor.snap);
        if editor.tool != SCALE {
            editor.actions.toggle(ui, ObjectAction::ToggleLocalAxes, self.gizmo.local_axes);
        }
    }
}
