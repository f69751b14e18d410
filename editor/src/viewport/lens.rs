use eframe::egui::{Modifiers, Pos2, Rect, vec2};
use glam::{Vec2, Vec3};
use ridgeline_editor_core::tools::{Pointer, picking::Ray};
use ridgeline_runtime::render::Camera;

/// Converts between the window and the world.
pub(super) struct Lens {
    pub rect: Rect,
    pub camera: Camera,
}

impl Lens {
    pub(super) fn ray(&self, at: Pos2) -> Ray {
        let place = (at - self.rect.min) / self.rect.size();
        let (origin, direction) = self.camera.ray_through(Vec2::new(place.x, place.y), self.rect.aspect_ratio());
        Ray { origin, direction }
    }

    pub(super) fn pointer(&self, at: Pos2, modifiers: Modifiers, seconds: f32) -> Pointer {
        Pointer { ray: self.ray(at), invert: modifiers.shift, smooth: modifiers.command, seconds }
    }

    pub(super) fn on_screen(&self, point: Vec3) -> Option<Pos2> {
        let place = self.camera.project(point, self.rect.aspect_ratio())?;
        Some(self.rect.min + vec2(place.x, place.y) * self.rect.size())
    }
}
