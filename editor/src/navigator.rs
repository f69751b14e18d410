//! The viewport's camera: fly, orbit, pan and dolly.

use eframe::egui::{InputState, Key, Vec2};
use glam::Vec3;
use ridgeline_formats::{
    bounds::Sphere,
    project::{Level, Terrain, object::Kind},
};
use ridgeline_runtime::render::Camera;

const DEGREES_PER_POINT: f32 = 0.2;
const FAST: f32 = 3.5;

pub(crate) struct Navigator {
    pub camera: Camera,
    /// Metres a second.
    pub speed: f32,
}

impl Navigator {
    /// Looks over the player's shoulder from above, or at the middle of a level with no start.
    pub(crate) fn overlooking(level: &Level) -> Self {
        let start = level.objects.values().find(|object| object.kind == Kind::Start);
        let middle = level.terrain.size() * 0.5;
        let middle = Vec3::new(middle.x, level.terrain.height_at(middle.x, middle.y), middle.y);
        let (target, yaw) = start.map_or((middle, 0.0), |start| (start.position, start.rotation.y));
        let mut camera = Camera { yaw, pitch: -20.0, vertical_fov_degrees: 55.0, ..Camera::default() };
        camera.position = target + Vec3::Y * 7.0 - camera.forward() * 17.0;
        let mut navigator = Self { camera, speed: 16.0 };
        navigator.stay_above(&level.terrain, 6.0);
        navigator
    }

    pub(crate) fn look(&mut self, drag: Vec2) {
        self.camera.yaw -= drag.x * DEGREES_PER_POINT;
        self.camera.pitch = (self.camera.pitch - drag.y * DEGREES_PER_POINT).clamp(-89.5, 89.5);
    }

    pub(crate) fn orbit(&mut self, drag: Vec2, pivot: Vec3) {
        let offset = self.camera.orientation().inverse() * (self.camera.position - pivot);
        self.look(drag);
        self.camera.position = pivot + self.camera.orientation() * offset;
    }

    /// Keeps `anchor` under the pointer. `drag` is in heights of the viewport.
    pub(crate) fn pan(&mut self, drag: Vec2, anchor: Vec3) {
        let depth = (anchor - self.camera.position).dot(self.camera.forward());
        let metres = 2.0 * depth * (self.camera.vertical_fov_degrees.to_radians() * 0.5).tan();
        self.camera.position += self.camera.orientation() * Vec3::new(-drag.x, drag.y, 0.0) * metres;
    }

    pub(crate) fn dolly(&mut self, wheel: f32, target: Vec3) {
        let away = self.camera.position - target;
        let distance = (away.length() * (-wheel * 0.004).exp()).clamp(0.7, 8000.0);
        self.camera.position = target + away.normalize_or(Vec3::Y) * distance;
    }

    /// True while a key moves it.
    pub(crate) fn fly(&mut self, input: &InputState, seconds: f32) -> bool {
        self.speed = (self.speed * (input.smooth_scroll_delta.y * 0.004).exp()).clamp(1.0, 500.0);
        let axis = |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let along = self.camera.orientation() * Vec3::new(axis(Key::D, Key::A), 0.0, axis(Key::S, Key::W));
        let direction = (along + Vec3::Y * axis(Key::E, Key::Q)).normalize_or_zero();
        self.camera.position += direction * self.speed * seconds * if input.modifiers.shift { FAST } else { 1.0 };
        direction != Vec3::ZERO
    }

    pub(crate) fn focus(&mut self, sphere: Sphere) {
        self.camera = self.camera.framing(Sphere { radius: sphere.radius.max(1.0) * 1.8, ..sphere });
    }

    /// The ground is invisible from below, which only ever confuses.
    pub(crate) fn stay_above(&mut self, terrain: &Terrain, metres: f32) {
        let position = &mut self.camera.position;
        position.y = position.y.max(terrain.height_at(position.x, position.z) + metres);
    }
}
