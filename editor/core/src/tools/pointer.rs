//! The pointer as a tool sees it, and the trait that every tool implements.

use glam::Vec3;

use super::{overlay::Overlay, picking::Ray};
use crate::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Press,
    /// Comes at least once a frame while the button is down.
    Drag,
    Release,
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub ray: Ray,
    /// Shift: does the opposite.
    pub invert: bool,
    /// Ctrl: smooths.
    pub smooth: bool,
    /// Since the last pointer of this drag.
    pub seconds: f32,
}

impl Pointer {
    /// On the ground or on a prop.
    pub(crate) fn on_surface(&self, session: &Session) -> Option<Vec3> {
        session.raycast_point(self.ray.origin, self.ray.direction, &[])
    }
}

/// One press, its drags and its release are one gesture of the document, which the caller may cancel instead.
pub trait Tool {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer);

    /// Shows what a press here would do.
    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay);
}
