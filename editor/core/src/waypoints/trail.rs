//! Places waypoints along a drawn or walked line: evenly in the open, and at the corners of obstacles.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Id, Terrain, waypoint::Waypoint};
use ridgeline_sim::{World, walk_tester::WalkTester};

use super::linking::{add_linked, link_if, waypoints_near};
use crate::{
    Session,
    document::{Document, Gesture},
};

/// Metres between samples of the line.
const STEP: f32 = 0.25;
/// The most samples for one move of the pointer, however far it jumped.
const MAX_STEPS: f32 = 2000.0;
/// Waypoints are never placed closer than this many metres.
const MIN_SPACING: f32 = 0.7;

pub(crate) struct Trail {
    gesture: Gesture<'static>,
    spacing: f32,
    /// A drawn line passes over crates and walls, where no waypoint is meant. A walked one was on them.
    is_drawn: bool,
    last: Option<Id>,
    /// How far the line has come, and the furthest point on it that is a straight walk from `last`.
    head: Option<Vec3>,
    in_sight: Option<Vec3>,
}

/// Places waypoints where the player's feet were, as one undo step. Returns how many it added.
pub fn place_along(session: &mut Session, footsteps: &[Vec3], spacing: f32) -> usize {
    let before = session.document.level().waypoints.len();
    let mut trail = Trail { is_drawn: false, ..Trail::drawn(Gesture::new("Lay waypoints by walking"), spacing) };
    session.document.finish();
    for (index, &feet) in footsteps.iter().enumerate() {
        // A jump, a fall or a respawn is not a line to follow.
        trail.head = trail.head.filter(|head| head.distance(feet) < 2.0);
        trail.extend(session, feet, index + 1 == footsteps.len());
    }
    session.document.finish();
    session.document.level().waypoints.len() - before
}

impl Trail {
    pub(crate) fn drawn(gesture: Gesture<'static>, spacing: f32) -> Self {
        Self { gesture, spacing, is_drawn: true, last: None, head: None, in_sight: None }
    }

    /// Extends the line to `goal`. If it `ends` there, a waypoint is placed there.
    pub(crate) fn extend(&mut self, session: &mut Session, goal: Vec3, ends: bool) {
        let (world, document) = (session.world().clone(), &mut session.document);
        let (mut tester, from) = (WalkTester::typical_enemy(&world), self.head.replace(goal).unwrap_or(goal));
        let steps = (from.xz().distance(goal.xz()) / STEP).ceil().min(MAX_STEPS) as u16;
        for step in u16::from(steps > 0)..=steps {
            let point = if step == steps { goal } else { from.lerp(goal, f32::from(step) / f32::from(steps)) };
            self.visit(document, &world, &mut tester, point, ends && step == steps);
        }
    }

    fn visit(&mut self, document: &mut Document, world: &World, tester: &mut WalkTester, point: Vec3, ends: bool) {
        let Some(last) = self.last.and_then(|id| document.position(id)) else {
            if let Some(feet) = floor_near(world, tester, point) {
                self.place(document, tester, feet, self.spacing * 0.6);
            }
            return;
        };
        // The line keeps to its floor when it is drawn across a roof or a bridge.
        let beneath = point.with_y(self.in_sight.unwrap_or(last).y);
        let floors = [point, beneath].map(|point| floor_near(world, tester, point));
        let mut onward = floors.into_iter().flatten().find(|&feet| tester.walks_straight(last, feet));
        if onward.is_none()
            && let Some(corner) = self.in_sight.filter(|corner| corner.distance(last) > MIN_SPACING)
            && let Some(feet) = floors.into_iter().flatten().find(|&feet| tester.walks_straight(corner, feet))
        {
            self.place(document, tester, corner, MIN_SPACING);
            onward = Some(feet);
        }
        let Some(feet) = onward.or(floors[0]) else { return };
        self.in_sight = onward.or(self.in_sight);
        let last = self.last.and_then(|id| document.position(id)).unwrap_or(last);
        let is_due = last.xz().distance(feet.xz()) >= self.spacing - STEP * 0.5;
        let is_on_prop = feet.y > world.terrain().height_at(feet.x, feet.z) + 0.3;
        if (is_due || ends) && (onward.is_some() || !(self.is_drawn && is_on_prop)) {
            self.place(document, tester, feet, self.spacing * 0.6);
        }
    }

    /// Links to a waypoint that is already within `slack`, or else to a new one.
    fn place(&mut self, document: &mut Document, tester: &mut WalkTester, position: Vec3, slack: f32) {
        let before = self.last.and_then(|id| document.position(id));
        let serves = |tester: &mut WalkTester, id: Id, at: Vec3| {
            let in_line = |tester: &mut WalkTester| before.is_none_or(|before| tester.walks_straight(before, at));
            (Some(id) == self.last || in_line(tester)) && tester.walks_straight(at, position)
        };
        let mut near = waypoints_near(document, position, slack).into_iter();
        let known = near.find(|&(id, at)| at.distance(position) < MIN_SPACING || serves(tester, id, at));
        let id = known.map(|(id, _)| id).unwrap_or_else(|| {
            let waypoint = waypoint_at(&document.level().terrain, position);
            add_linked(document, self.gesture, tester, waypoint, self.spacing * 1.25)
        });
        if let Some(last) = self.last.replace(id) {
            link_if(document, self.gesture, [last, id], |from, to| tester.walk(from, to).is_ok());
        }
        self.in_sight = None;
    }
}

/// One on a floor or a bridge stays there when the ground below is sculpted.
pub(crate) fn waypoint_at(terrain: &Terrain, position: Vec3) -> Waypoint {
    let fixed = (position.y - terrain.height_at(position.x, position.z)).abs() > 0.05;
    Waypoint { position, fixed, cover: false }
}

/// Where an enemy would stand at a point that is on, or a little above or below, a surface.
pub(crate) fn floor_near(world: &World, tester: &mut WalkTester, point: Vec3) -> Option<Vec3> {
    let above = point + Vec3::Y * 0.6;
    let floor = world.raycast(above, Vec3::NEG_Y, 1e4).filter(|hit| hit.distance > 0.0);
    let stance = tester.stand_ignoring_doors(floor.map_or(point, |hit| above - Vec3::Y * hit.distance));
    let is_aside = stance.feet.xz().distance(point.xz()) < tester.radius() * 1.5;
    let fits = stance.inside.is_none() || stance.feet.y < point.y + 0.6;
    (stance.is_supported && is_aside && fits).then_some(stance.feet)
}
