//! Paints waypoints along a drag, linking those that the game's own mover can walk between.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    waypoint::{Link, Waypoint},
};

use super::pointer::{Phase, Pointer, Tool};
use crate::{
    Session,
    overlay::{ERASER, Overlay, WAYPOINT},
    picking::WAYPOINT_LIFT,
};

const GESTURE: &str = "Paint waypoints";
/// Waypoints more than this far apart in height are on different floors.
const STOREY: f32 = 2.0;

pub struct PaintWaypoints {
    /// Metres from one waypoint to the next.
    pub spacing: f32,
    /// The latest of this drag.
    last: Option<Id>,
}

impl Default for PaintWaypoints {
    fn default() -> Self {
        Self { spacing: 4.0, last: None }
    }
}

/// Nearest first.
fn waypoints_near(session: &Session, point: Vec3, radius: f32) -> Vec<(Id, Vec3)> {
    let waypoint = |id: Id| Some((id, session.document.level().waypoints.get(&id)?.position));
    let mut found: Vec<(Id, Vec3)> = session.document.near(point.xz(), radius).filter_map(waypoint).collect();
    found.retain(|(_, position)| (position.y - point.y).abs() < STOREY.max(position.xz().distance(point.xz())));
    found.sort_by(|a, b| a.1.distance(point).total_cmp(&b.1.distance(point)));
    found
}

/// Links two waypoints in whichever directions can be walked.
fn link(session: &mut Session, a: Id, b: Id) {
    let document = &session.document;
    let (Some(start), Some(end)) = (document.position(a), document.position(b)) else { return };
    if a == b || document.links_of(a).any(|link| document.links_of(b).any(|other| other == link)) {
        return;
    }
    let link = match (session.world().can_walk(start, end), session.world().can_walk(end, start)) {
        (true, back) => Link { from: a, to: b, one_way: !back },
        (false, true) => Link { from: b, to: a, one_way: true },
        (false, false) => return,
    };
    let mut edit = session.document.edit(GESTURE);
    let id = edit.new_id();
    edit.set_link(id, Some(link));
}

impl PaintWaypoints {
    /// Goes on to the waypoint that is already here, or else to a new one.
    fn step_to(&mut self, session: &mut Session, position: Vec3) {
        let existing = waypoints_near(session, position, self.spacing * 0.6).first().map(|&(id, _)| id);
        let id = existing.unwrap_or_else(|| {
            let neighbours = waypoints_near(session, position, self.spacing * 1.25);
            let mut edit = session.document.edit(GESTURE);
            let id = edit.new_id();
            edit.set_waypoint(id, Some(Waypoint { position, ..Waypoint::default() }));
            neighbours.into_iter().for_each(|(other, _)| link(session, other, id));
            id
        });
        if let Some(last) = self.last.replace(id) {
            link(session, last, id);
        }
    }

    /// Fills the way from the last waypoint to `goal`, however far the pointer jumped.
    fn walk_to(&mut self, session: &mut Session, mut from: Vec3, goal: Vec3) {
        while from.xz().distance(goal.xz()) >= self.spacing {
            from = from.lerp(goal, self.spacing / from.xz().distance(goal.xz()));
            let ground = session.document.level().terrain.height_at(from.x, from.z);
            let above = from.with_y(from.y.max(ground) + 1.0);
            self.step_to(session, session.surface_along(above, Vec3::NEG_Y, &[]).unwrap_or(from.with_y(ground)));
        }
    }
}

impl Tool for PaintWaypoints {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        if phase == Phase::Press {
            self.last = None;
        }
        if let Some(point) = pointer.on_surface(session) {
            if pointer.invert {
                for (id, _) in waypoints_near(session, point, self.spacing * 0.6) {
                    session.document.edit(GESTURE).set_waypoint(id, None);
                }
            } else {
                if let Some(from) = self.last.and_then(|id| session.document.position(id)) {
                    self.walk_to(session, from, point);
                }
                if self.last.is_none() || phase == Phase::Release {
                    self.step_to(session, point);
                }
            }
        }
        if phase == Phase::Release {
            session.document.finish();
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        let Some(point) = pointer.on_surface(session) else { return };
        if pointer.invert {
            overlay.ring_on_ground(&session.document.level().terrain, point.xz(), self.spacing * 0.6, ERASER);
        } else {
            overlay.diamond(point + WAYPOINT_LIFT, WAYPOINT);
        }
    }
}
