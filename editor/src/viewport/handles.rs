//! What the pointer can take hold of on the selection: the gizmo, a box's faces, and its body.

use eframe::egui::{Color32, CursorIcon, Modifiers, Pos2, Shape, Stroke, Ui};
use glam::Vec3;
use ridgeline_editor_core::{
    objects::{
        DirectDrag, copy_paste,
        faces::{self, BoxFace, FaceDrag},
        transform::TransformDrag,
    },
    tools::picking,
};

use super::{gizmo::Gizmo, lens::Lens};
use crate::{desk::Desk, theme::ACCENT, toolbox::Mode};

/// Points from a face's dot within which it is taken.
const DOT_REACH: f32 = 9.0;

enum Held {
    Gizmo(Option<TransformDrag>),
    Face(FaceDrag),
    Body(DirectDrag),
}

#[derive(Default)]
pub(super) struct Handles {
    gizmo: Gizmo,
    held: Option<Held>,
    hovered: Option<BoxFace>,
}

/// The faces that can be dragged now.
fn faces_of(desk: &Desk, lens: &Lens) -> Vec<BoxFace> {
    if !matches!(desk.toolbox.mode, Mode::Scale | Mode::Build) {
        return Vec::new();
    }
    let mut faces = faces::of_selection(&desk.session);
    faces.retain(|face| lens.on_screen(face.centre).is_none_or(|at| face.can_be_dragged_along(lens.ray(at).direction)));
    faces
}

/// A face by its dot, which also reaches those at the back. In the Scale tool, anywhere on it will do.
fn face_at(desk: &Desk, lens: &Lens, at: Pos2) -> Option<(BoxFace, Vec3)> {
    let faces = faces_of(desk, lens);
    let dots = faces.iter().filter_map(|face| Some((*face, lens.on_screen(face.centre)?.distance(at))));
    let dot = dots.filter(|(_, away)| *away < DOT_REACH).min_by(|a, b| a.1.total_cmp(&b.1));
    let anywhere = || faces::pick(&faces, lens.ray(at)).filter(|_| desk.toolbox.mode == Mode::Scale);
    dot.map(|(face, _)| (face, face.centre)).or_else(anywhere)
}

/// With Shift, it is a copy that is taken.
fn grab(desk: &mut Desk, modifiers: Modifiers) -> Option<TransformDrag> {
    let gesture = if modifiers.shift { "Duplicate" } else { desk.toolbox.mode.icon_and_name().1 };
    if modifiers.shift {
        copy_paste::duplicate_in_place(&mut desk.session, gesture);
    }
    TransformDrag::new(&desk.session, gesture)
}

impl Handles {
    pub(super) fn is_hovered(&self) -> bool {
        self.hovered.is_some()
    }

    pub(super) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn let_go(&mut self) {
        *self = Self::default();
    }

    pub(super) fn hover(&mut self, ui: &Ui, desk: &Desk, lens: &Lens, at: Option<Pos2>) {
        self.hovered = at.and_then(|at| face_at(desk, lens, at)).map(|(face, _)| face);
        self.gizmo.hover(ui, desk, lens, at);
    }

    /// True if the press took hold of a face or of the gizmo.
    pub(super) fn press(&mut self, ui: &Ui, desk: &Desk, lens: &Lens, at: Pos2) -> bool {
        let face =
            face_at(desk, lens, at).and_then(|(face, point)| FaceDrag::new(&desk.session, face, point, lens.ray(at)));
        self.held = face.map(Held::Face).or_else(|| self.gizmo.press(ui, desk, lens, at).then_some(Held::Gizmo(None)));
        self.hovered = None;
        self.held.is_some()
    }

    /// True if a drag that began at `from` began on the selection, which is now being carried.
    pub(super) fn lift(&mut self, desk: &mut Desk, lens: &Lens, from: Pos2, modifiers: Modifiers) -> bool {
        let (ray, session) = (lens.ray(from), &desk.session);
        let is_free = desk.toolbox.mode == Mode::Move && !session.selection.is_empty();
        let hit = is_free.then(|| picking::pick_with_distance(session, ray, desk.shown.waypoints)).flatten();
        let Some((_, distance)) = hit.filter(|(id, _)| session.selection.contains(id)) else { return false };
        let held_at = ray.origin + ray.direction * distance;
        self.held = grab(desk, modifiers).map(|grab| Held::Body(DirectDrag::new(&desk.session, grab, ray, held_at)));
        self.held.is_some()
    }

    pub(super) fn drag(&mut self, ui: &Ui, desk: &mut Desk, lens: &Lens, to: Pos2, modifiers: Modifiers) {
        let snap = desk.toolbox.snap.inverted_if(modifiers.command);
        match &mut self.held {
            Some(Held::Face(drag)) => drag.drag(&mut desk.session, lens.ray(to), snap),
            Some(Held::Body(carry)) => carry.drag(&mut desk.session, lens.ray(to), snap),
            Some(Held::Gizmo(held)) => {
                if let Some(change) = self.gizmo.hold(ui, desk, lens, to, snap) {
                    *held = held.take().or_else(|| grab(desk, modifiers));
                    held.iter().for_each(|grab| change.apply(grab, &mut desk.session, snap));
                }
            }
            None => {}
        }
    }

    pub(super) fn paint(&self, ui: &Ui, desk: &Desk, lens: &Lens) {
        let painter = ui.painter_at(lens.rect);
        if let Some(face) = self.hovered {
            ui.ctx().set_cursor_icon(CursorIcon::Grab);
            if let Some(corners) = face.corners.iter().map(|&corner| lens.on_screen(corner)).collect() {
                painter.add(Shape::convex_polygon(corners, ACCENT.gamma_multiply(0.25), Stroke::NONE));
            }
        }
        for face in faces_of(desk, lens) {
            let Some(at) = lens.on_screen(face.centre) else { continue };
            let is_behind = face.normal.dot(lens.ray(at).direction) > 0.01;
            let (radius, fill) = match (self.hovered == Some(face), is_behind) {
                (true, _) => (6.5, Color32::WHITE),
                (false, true) => (3.5, ACCENT.gamma_multiply(0.6)),
                (false, false) => (5.0, ACCENT),
            };
            painter.circle(at, radius, fill, Stroke::new(1.0, Color32::from_black_alpha(200)));
        }
        if !matches!(self.held, Some(Held::Body(_))) {
            self.gizmo.paint(ui, lens.rect);
        }
    }
}
