//! Dragging the selection by its body, with no gizmo.

use glam::Vec3;

use super::{Snap, transform::TransformDrag};
use crate::{Session, tools::picking::Ray};

/// Architecture slides horizontally, and in a side view everything slides in the view's plane. Other objects stand on
/// the surface under the pointer.
pub struct DirectDrag {
    grab: TransformDrag,
    grab_point: Vec3,
    mode: DragMode,
}

enum DragMode {
    /// Holds the plane's normal.
    Plane(Vec3),
    /// From the grab point to the surface below the pivot, and the pivot's height above that.
    Surfaces { to_foot: Vec3, lift: f32 },
}

impl DirectDrag {
    /// `grab_point` is the point under the pointer. Nothing is changed until the first drag.
    pub fn new(session: &Session, grab: TransformDrag, ray: Ray, grab_point: Vec3) -> Self {
        let pivot = grab.pivot().position;
        let below = session.raycast(pivot + Vec3::Y * 0.05, Vec3::NEG_Y, |id| session.selection.contains(&id));
        let mode = match below.map(|hit| (hit.distance - 0.05).max(0.0)) {
            _ if ray.direction.y.abs() < 1e-3 => DragMode::Plane(Vec3::AXES[ray.direction.abs().max_position()]),
            _ if grab.is_architecture() => DragMode::Plane(Vec3::Y),
            lift => {
                let lift = lift.filter(|&lift| lift > 0.01).unwrap_or(0.0);
                DragMode::Surfaces { to_foot: pivot - Vec3::Y * lift - grab_point, lift }
            }
        };
        Self { grab, grab_point, mode }
    }

    pub fn drag(&self, session: &mut Session, Ray { origin, direction }: Ray, snap: Snap) {
        match self.mode {
            DragMode::Plane(normal) => {
                let distance = (self.grab_point - origin).dot(normal) / direction.dot(normal);
                let shift = (origin + direction * distance - self.grab_point).reject_from_normalized(normal);
                if distance > 0.0 && shift.length() < 2000.0 {
                    self.grab.move_by(session, shift, snap);
                }
            }
            DragMode::Surfaces { to_foot, lift } => {
                let from = origin + to_foot;
                let Some(hit) = session.raycast(from, direction, |id| session.selection.contains(&id)) else { return };
                // It stops at a wall instead of climbing it.
                if hit.object.is_none() || hit.normal.y > 0.5 {
                    self.grab.stand_at(session, from + direction * hit.distance, hit.object.is_none(), lift, snap);
                }
            }
        }
    }
}
