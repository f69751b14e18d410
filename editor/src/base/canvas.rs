//! Converts between the window and the world, and draws world-space curves over a view.

use eframe::egui::Shape;
use glam::Vec2;
use ridgeline_editor_core::tools::picking::Ray;
use ridgeline_runtime::render::DebugLine;

use super::{prelude::*, widgets::labels};

pub(crate) struct ViewCanvas {
    pub rect: Rect,
    pub camera: Camera,
    /// Clipped to `rect`.
    pub painter: Painter,
}

impl ViewCanvas {
    pub(crate) fn new(ui: &Ui, rect: Rect, camera: Camera) -> Self {
        Self { rect, camera, painter: ui.painter_at(rect) }
    }

    pub(crate) fn ray(&self, at: Pos2) -> Ray {
        let place = (at - self.rect.min) / self.rect.size();
        let (origin, direction) = self.camera.ray_through(Vec2::new(place.x, place.y), self.rect.aspect_ratio());
        Ray { origin, direction }
    }

    pub(crate) fn pointer(&self, at: Pos2, modifiers: Modifiers, seconds: f32) -> Pointer {
        Pointer { ray: self.ray(at), invert: modifiers.shift, smooth: modifiers.command, seconds }
    }

    pub(crate) fn on_screen(&self, point: Vec3) -> Option<Pos2> {
        let place = self.camera.project(point, self.rect.aspect_ratio())?;
        Some(self.rect.min + vec2(place.x, place.y) * self.rect.size())
    }

    /// The part that is in front of the camera of a curve from 0 to 1.
    pub(crate) fn project_curve(&self, at: impl Fn(f32) -> Vec3) -> Vec<Pos2> {
        let is_near = |point: &Pos2| self.rect.expand(4000.0).contains(*point);
        (0..=24).filter_map(|step| self.on_screen(at(step as f32 / 24.0))).filter(is_near).collect()
    }

    /// With a dark edge, so that it shows against snow and sky.
    fn outlined(&self, points: &[Pos2], colour: Color32) {
        self.painter.line(points.to_vec(), Stroke::new(4.0, Color32::from_black_alpha(110)));
        self.painter.line(points.to_vec(), Stroke::new(2.0, colour));
    }

    pub(crate) fn line(&self, from: Vec3, to: Vec3, colour: Color32) {
        self.outlined(&self.project_curve(|fraction| from.lerp(to, fraction)), colour);
    }

    pub(crate) fn arrow(&self, points: &[Pos2], colour: Color32) {
        let [.., before, tip] = *points else { return };
        let back = (before - tip).normalized() * 12.0;
        self.outlined(points, colour);
        let head = vec![tip - back * 0.2, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
        self.painter.add(Shape::convex_polygon(head, colour, Stroke::NONE));
    }

    /// Centred on `at`, whatever else is there.
    pub(crate) fn label(&self, at: Pos2, text: &str, colour: Color32) {
        labels::paint(&self.painter, text, colour, |size| Some(Rect::from_center_size(at, size)));
    }
}

pub(crate) fn to_lines(overlay: Overlay) -> Vec<DebugLine> {
    overlay.lines.into_iter().map(|(ends, colour)| DebugLine { ends, colour }).collect()
}
