//! Paints waypoints along a drag, linking those that the game's own mover can walk between.

use ridgeline_sim::walk_tester::WalkTester;

use crate::{
    Session,
    document::Gesture,
    tools::{
        Phase, Pointer, Tool,
        overlay::{ERASER, Overlay, WAYPOINT},
        picking::WAYPOINT_LIFT,
    },
    waypoints::{Trail, floor_near, waypoints_near},
};

pub struct PaintWaypoints {
    /// Metres from one waypoint to the next.
    pub spacing: f32,
    trail: Option<Trail>,
}

impl Default for PaintWaypoints {
    fn default() -> Self {
        Self { spacing: 4.0, trail: None }
    }
}

impl Tool for PaintWaypoints {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        // Shift can be pressed in the middle of a stroke, which stays one undo step.
        const GESTURE: Gesture = Gesture::new("Paint waypoints");
        if phase == Phase::Press || pointer.invert {
            self.trail = None;
        }
        match pointer.on_surface(session) {
            Some(point) if pointer.invert => {
                for (id, _) in waypoints_near(&session.document, point, self.spacing * 0.6) {
                    session.document.edit(GESTURE).set_waypoint(id, None);
                }
            }
            Some(point) => {
                let trail = self.trail.get_or_insert_with(|| Trail::drawn(GESTURE, self.spacing));
                trail.extend(session, point, phase == Phase::Release);
            }
            None => {}
        }
        if phase == Phase::Release {
            session.document.finish();
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        let Some(point) = pointer.on_surface(session) else { return };
        if pointer.invert {
            overlay.ring_on_ground(&session.document.level().terrain, point, self.spacing * 0.6, ERASER);
            for (_, erased) in waypoints_near(&session.document, point, self.spacing * 0.6) {
                overlay.diamond(erased + WAYPOINT_LIFT, ERASER);
            }
        } else {
            let floor = floor_near(session.world(), &mut WalkTester::typical_enemy(session.world()), point);
            overlay.diamond(floor.unwrap_or(point) + WAYPOINT_LIFT, if floor.is_some() { WAYPOINT } else { ERASER });
        }
    }
}
