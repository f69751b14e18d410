//! Paints many copies of a billboard or prop, and erases them.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    object::{Kind, Object},
};

use super::pointer::{Phase, Pointer, Tool};
use crate::{
    Session,
    overlay::{BRUSH, ERASER, Overlay},
};

/// Keeps a wide, dense brush from stalling the editor.
const MOST_TRIES_PER_DAB: f32 = 400.0;

pub struct Scatter {
    /// What is painted. With nothing chosen, the brush only erases billboards.
    pub object: Option<Object>,
    pub radius: f32,
    /// The least metres between two copies.
    pub spacing: f32,
    /// The least and most that a copy is scaled by.
    pub sizes: (f32, f32),
    pub turns: bool,
    /// Degrees.
    pub steepest: f32,
    random: fastrand::Rng,
}

impl Default for Scatter {
    fn default() -> Self {
        let random = fastrand::Rng::with_seed(1);
        Self { object: None, radius: 8.0, spacing: 4.0, sizes: (0.75, 1.3), turns: true, steepest: 32.0, random }
    }
}

impl Scatter {
    fn is_copy(&self, other: &Object) -> bool {
        match (self.object.as_ref().map(|object| &object.kind), &other.kind) {
            (None, Kind::Billboard(_)) => true,
            (Some(Kind::Billboard(ours)), Kind::Billboard(theirs)) => ours.picture == theirs.picture,
            (Some(Kind::Prop(ours)), Kind::Prop(theirs)) => ours.model == theirs.model,
            (ours, theirs) => ours == Some(theirs),
        }
    }

    fn copies_near(&self, session: &Session, centre: Vec2, radius: f32) -> Vec<Id> {
        let is_copy = |id: &Id| session.document.level().objects.get(id).is_some_and(|object| self.is_copy(object));
        session.document.near(centre, radius).filter(is_copy).collect()
    }

    fn paint(&mut self, session: &mut Session, original: &Object, centre: Vec2) {
        for _ in 0..(self.radius / self.spacing).powi(2).ceil().min(MOST_TRIES_PER_DAB) as usize {
            let place = centre + Vec2::from_angle(self.random.f32() * TAU) * self.random.f32().sqrt() * self.radius;
            let level = session.document.level();
            let position = Vec3::new(place.x, level.terrain.height_at(place.x, place.y), place.y);
            let suits = place == place.clamp(Vec2::ZERO, level.terrain.size())
                && level.terrain.normal_at(place.x, place.y).y >= self.steepest.to_radians().cos()
                && level.environment.water.is_none_or(|water| position.y > water);
            if suits && self.copies_near(session, place, self.spacing).is_empty() {
                let size = self.sizes.0 + (self.sizes.1 - self.sizes.0) * self.random.f32();
                let rotation = Vec3::Y * if self.turns { self.random.u16(..360).into() } else { 0.0 };
                let copy = Object { position, rotation, scale: original.scale * size, ..original.clone() };
                session.document.edit("Scatter").add_object(copy);
            }
        }
    }
}

impl Tool for Scatter {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        if phase == Phase::Release {
            return session.document.finish();
        }
        let Some(centre) = pointer.on_ground(session).map(Vec3::xz) else { return };
        if pointer.invert {
            for id in self.copies_near(session, centre, self.radius) {
                session.document.edit("Scatter").set_object(id, None);
            }
        } else if let Some(original) = self.object.clone() {
            self.paint(session, &original, centre);
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let Some(centre) = pointer.on_ground(session) {
            let colour = if pointer.invert { ERASER } else { BRUSH };
            overlay.ring_on_ground(&session.document.level().terrain, centre.xz(), self.radius, colour);
        }
    }
}
