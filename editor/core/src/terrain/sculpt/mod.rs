//! The terrain brush. A stroke costs what it touches, whatever the size of the terrain.

mod brush;
mod canvas;
mod outline;
mod painting;
mod shaping;
mod stroke;
#[cfg(test)]
mod tests;

pub use brush::{Brush, SculptMode};

use glam::Vec3;

use crate::{
    Session,
    session::MAX_PICK_DISTANCE,
    tools::{Phase, Pointer, Tool, overlay::Overlay, picking::Ray},
};
use stroke::Stroke;

/// A click does as much as holding the brush this long.
const CLICK_SECONDS: f32 = 0.05;
/// A stall of the program must not become a spike in the ground.
const MAX_DAB_SECONDS: f32 = 0.25;

#[derive(Default)]
pub struct Sculpt {
    pub brush: Brush,
    /// With the pointer's latest ray.
    stroke: Option<(Stroke, Ray)>,
}

impl Sculpt {
    pub fn new(mode: SculptMode) -> Self {
        Self { brush: Brush { mode, ..Brush::default() }, stroke: None }
    }

    /// Where the brush is for this pointer. It also finds the ground in a hole, so that the hole can be filled.
    pub fn centre(&self, session: &Session, pointer: &Pointer) -> Option<Vec3> {
        let Ray { origin, direction } = pointer.ray;
        // A still pointer keeps its place, or a growing hill would draw the brush towards the camera.
        match self.stroke(session).filter(|(_, ray)| (ray.origin, ray.direction) == (origin, direction)) {
            Some((stroke, _)) => Some(stroke.latest),
            None => {
                Some(origin + direction * session.world().raycast_uncut_terrain(origin, direction, MAX_PICK_DISTANCE)?)
            }
        }
    }

    /// None once the caller has cancelled it.
    fn stroke(&self, session: &Session) -> Option<&(Stroke, Ray)> {
        self.stroke.as_ref().filter(|(stroke, _)| session.document.is_editing(stroke.gesture()))
    }

    fn press(&mut self, session: &Session, pointer: &Pointer, at: Vec3) -> Option<Stroke> {
        let layers = session.document.level().terrain.layers.len();
        match self.brush.mode {
            SculptMode::SetHeight if pointer.invert => {
                self.brush.height = (at.y * 100.0).round() / 100.0;
                None
            }
            SculptMode::Paint if self.brush.layer >= layers => None,
            _ => Some(Stroke::new(&self.brush, at, pointer.invert, pointer.smooth)),
        }
    }
}

impl Tool for Sculpt {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        if phase == Phase::Press || self.stroke(session).is_none() {
            self.stroke = None;
        }
        let at = self.centre(session, pointer);
        let (stroke, seconds) = match (phase, self.stroke.take()) {
            (Phase::Press, _) => (at.and_then(|at| self.press(session, pointer, at)), CLICK_SECONDS),
            (Phase::Drag, Some((stroke, _))) => (Some(stroke), pointer.seconds.min(MAX_DAB_SECONDS)),
            (Phase::Release, Some((stroke, _))) => return stroke.end(&mut session.document, &self.brush),
            (_, None) => return,
        };
        if let Some(mut stroke) = stroke {
            stroke.move_to(&mut session.document, &self.brush, at.unwrap_or(stroke.latest), seconds);
            self.stroke = Some((stroke, pointer.ray));
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        let Some(centre) = self.centre(session, pointer) else { return };
        let (terrain, unpressed) =
            (&session.document.level().terrain, Stroke::new(&self.brush, centre, pointer.invert, pointer.smooth));
        let stroke = self.stroke(session).map_or(&unpressed, |(stroke, _)| stroke);
        let brush = stroke.brush(&self.brush, terrain);
        outline::brush(overlay, terrain, &brush, centre, pointer.invert);
        if brush.mode == SculptMode::Ramp && stroke.first != centre {
            outline::ramp(overlay, &brush, [stroke.first, centre], session.world().definitions().player.steepest_slope);
        }
    }
}
