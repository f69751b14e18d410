//! Repeats the selection in a row, or round a centre.

use glam::{Affine3A, Quat, Vec3};
use ridgeline_formats::bounds::Aabb;

use super::{Snap, copy_paste, remove_float_noise, selection, transform::TransformDrag};
use crate::{
    Session,
    document::Gesture,
    tools::{
        Phase, Pointer, Tool,
        overlay::{BRUSH, Overlay},
        picking::{local_bounds, world_bounds},
    },
};

/// The most objects that one repeat adds.
const MAX_ADDED: usize = 10_000;
const MAX_PREVIEW_LINES: usize = 20_000;

/// The pointer sets where the next of a row goes, or the centre of a ring.
pub struct Repeat {
    pub is_round: bool,
    /// Besides the original.
    pub copies: u32,
    /// From one of a row to the next.
    pub step: Vec3,
    pub centre: Vec3,
    /// From one of a ring to the next. None spaces them evenly.
    pub degrees: Option<f32>,
    /// Metres up from one of a ring to the next.
    pub rise: f32,
    pub snap: Snap,
}

impl Default for Repeat {
    fn default() -> Self {
        let (step, centre, snap) = (Vec3::X, Vec3::ZERO, Snap::default());
        Self { is_round: false, copies: 3, step, centre, degrees: None, rise: 0.0, snap }
    }
}

fn selection_bounds(session: &Session) -> Option<Aabb> {
    let around = |id| match session.document.level().objects.get(&id) {
        Some(object) => Some(world_bounds(session, object)),
        None => session.document.position(id).map(|at| Aabb { min: at, max: at }),
    };
    selection::editable(session).into_iter().filter_map(around).reduce(Aabb::union)
}

impl Repeat {
    /// Starts from a step and a centre that suit the selection's size.
    pub fn fit_to(&mut self, session: &Session) {
        let Some(bounds) = selection_bounds(session) else { return };
        let gap = self.snap.length(bounds.size().x).max(self.snap.metres);
        (self.step, self.degrees) = (remove_float_noise(Vec3::X * gap * 2.0), None);
        let ahead = Vec3::NEG_Z * (bounds.size().z * 0.5 + gap.max(3.0));
        self.centre = self.snap.point(bounds.centre() + ahead).with_y(bounds.min.y);
    }

    pub fn degrees_apart(&self) -> f32 {
        self.degrees.unwrap_or(360.0 / (self.copies as f32 + 1.0))
    }

    /// The degrees that a copy is turned about the centre, and how far it is then moved.
    fn placement(&self, copy: u32) -> (f32, Vec3) {
        let (degrees, step) =
            if self.is_round { (self.degrees_apart(), Vec3::Y * self.rise) } else { (0.0, self.step) };
        (degrees * copy as f32, step * copy as f32)
    }

    /// Makes the copies as one undo step, and selects them with the original.
    pub fn apply(&self, session: &mut Session) -> Result<(), String> {
        const GESTURE: Gesture = Gesture::new("Repeat");
        let original = selection::editable(session);
        if original.is_empty() {
            return Err("Select what to repeat.".into());
        } else if original.len().saturating_mul(self.copies as usize) > MAX_ADDED {
            return Err(format!("That would add more than {MAX_ADDED} objects. Ask for fewer copies."));
        } else if self.placement(1) == (0.0, Vec3::ZERO) {
            return Err("The copies would all be in one place. Give them a step.".into());
        }
        session.document.finish();
        let mut all = original.clone();
        for (degrees, shift) in (1..=self.copies).map(|copy| self.placement(copy)) {
            session.selection.clone_from(&original);
            copy_paste::duplicate_in_place(session, GESTURE);
            if let Some(grab) = TransformDrag::new(session, GESTURE) {
                grab.turn_and_move(session, if self.is_round { self.centre } else { Vec3::ZERO }, degrees, shift);
            }
            all.append(&mut session.selection);
        }
        session.selection = all;
        session.document.finish();
        Ok(())
    }

    /// Outlines where the copies would go.
    pub fn outline(&self, session: &Session, overlay: &mut Overlay) {
        let objects = session.selection.iter().filter_map(|id| session.document.level().objects.get(id));
        for (degrees, shift) in (1..=self.copies).map(|copy| self.placement(copy)) {
            let turn = Quat::from_rotation_y(degrees.to_radians());
            let moved = Affine3A::from_rotation_translation(turn, self.centre - turn * self.centre + shift);
            for object in objects.clone() {
                if overlay.lines.len() > MAX_PREVIEW_LINES {
                    return;
                }
                overlay.cuboid(local_bounds(session, object), &(moved * object.transform()), BRUSH);
            }
        }
        if self.is_round {
            overlay.line(self.centre, self.centre + Vec3::Y * 2.0, BRUSH);
            overlay.diamond(self.centre, BRUSH);
        }
    }
}

impl Tool for Repeat {
    fn pointer(&mut self, session: &mut Session, _: Phase, pointer: &Pointer) {
        let Some(base) = selection_bounds(session).map(|bounds| bounds.centre().with_y(bounds.min.y)) else { return };
        let (ray, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let axis = if ray.direction.y.abs() < 1e-3 { ray.direction.abs().max_position() } else { 1 };
        let Some(point) = ray.on_plane(base, Vec3::AXES[axis]) else { return };
        if self.is_round {
            self.centre = snap.point(point).with_y(base.y);
        } else {
            self.step = snap.point(remove_float_noise(point - base));
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let Some(point) = pointer.on_surface(session) {
            overlay.diamond(point, BRUSH);
        }
    }
}
