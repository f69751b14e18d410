//! The handles and highlights that the brush tools show over the level, and how near a press must be to grab one.

use glam::Vec3;

use crate::tools::{
    overlay::{Overlay, Rgba},
    picking::Ray,
};

/// As a fraction of half the view's height.
const HANDLE_RADIUS: f32 = 0.03;

#[derive(Default)]
pub struct Marks {
    pub overlay: Overlay,
    /// Convex, and tinted.
    pub polygons: Vec<(Vec<Vec3>, Rgba)>,
    /// With their radius in points.
    pub dots: Vec<(Vec3, f32, Rgba)>,
    /// Shown at the foot of the view.
    pub caption: Option<String>,
    /// Why the last move was not made.
    pub refusal: Option<String>,
}

/// How large things look.
#[derive(Clone, Copy, Debug)]
pub enum Lens {
    /// Half the metres seen from top to bottom, a metre away.
    Perspective(f32),
    /// The same, at any distance.
    Orthographic(f32),
}

impl Default for Lens {
    fn default() -> Self {
        Self::Perspective(0.577)
    }
}

impl Lens {
    pub(super) fn is_flat(self) -> bool {
        matches!(self, Self::Orthographic(_))
    }

    /// In metres, for a handle this far away.
    pub(super) fn handle_radius(self, distance: f32) -> f32 {
        match self {
            Self::Perspective(slope) => slope * distance * HANDLE_RADIUS,
            Self::Orthographic(metres) => metres * HANDLE_RADIUS,
        }
    }

    /// How far a ray misses a point by, where 1 is the edge of a handle.
    pub(super) fn miss(self, ray: Ray, point: Vec3) -> f32 {
        let depth = (point - ray.origin).dot(ray.direction);
        let metres = point.distance(ray.origin + ray.direction * depth);
        if depth > 0.0 { metres / self.handle_radius(depth) } else { f32::INFINITY }
    }

    /// Whether the pointer has gone too far from where it was pressed for that to be a click.
    pub(super) fn has_moved(self, pressed: Ray, now: Ray) -> bool {
        self.miss(now, pressed.origin + pressed.direction * 10.0) > 0.4
    }
}
