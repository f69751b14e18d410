//! Path following and steering: straight if that works, over the waypoints if not, and round any remaining obstacle.

use glam::Vec3;
use ridgeline_formats::project::definitions::Locomotion;

use super::{Intent, Mind};
use crate::{
    TICK,
    collision::{Door, Scene},
    maths::{flat, heading, right_of, turn_between, yaw_of},
    mover::{Body, Gait},
    nav::{DIRECT_RANGE, Edge, SHORTCUT_RANGE, Trial, WADING},
    state::{Detour, Journey, Presence},
};

/// Metres beyond its own radius that it probes ahead: in the open, and along an obstacle.
const LOOK_AHEAD: f32 = 1.6;
const FEELER: f32 = 0.8;
/// Degrees between the directions that it tries.
const FAN: f32 = 22.5;
/// Times that it replans over the waypoints before it relies on wall following.
const RETRIES: u8 = 2;
/// Steps to each side that it tries in search of a gap.
const GAP_STEPS: usize = 20;
/// Seconds that it queues at a gap without getting nearer.
const GAP_PATIENCE: f32 = 6.0;
/// Seconds without progress after which it skips a point, tries the other way round, and gives up.
const SKIP_AFTER: f32 = 3.0;
const REVERSE_AFTER: f32 = 14.0;
const GIVE_UP_AFTER: f32 = 40.0;
/// How far above the ground, or its goal, a flyer keeps.
const HOVER: f32 = 1.2;

impl<'a> Mind<'a> {
    /// Steers towards `goal`. None when it has arrived, or has given up.
    pub(super) fn go_to(&mut self, goal: Vec3, speed: f32) -> Option<Intent> {
        let feet = self.me.body.feet;
        let journey = &mut self.me.journey;
        match journey.path.first_mut() {
            Some(end) => *end = goal,
            None => journey.path.push(goal),
        }
        if journey.stalled > SKIP_AFTER
            && journey.retries < RETRIES
            && journey.detour.is_some()
            && self.world.graph().is_near(feet)
        {
            (journey.planned_for, journey.stalled, journey.retries) = (None, 0.0, journey.retries + 1);
        }
        let slack = (goal.distance_squared(feet) * 0.04).max(2.0);
        if self.thinks && journey.planned_for.is_none_or(|planned| planned.distance_squared(goal) > slack) {
            self.plan(goal);
        }

        let reach = 0.3 + self.me.build.radius * 0.5 + speed * 0.08;
        let (next, distance) = loop {
            let next = self.aim_point(*self.me.journey.path.last()?);
            let (distance, journey) = (flat(next - feet).length(), &self.me.journey);
            let level = (next.y - feet.y).abs() < self.me.build.height.max(1.5);
            let crowded_out =
                journey.stalled > SKIP_AFTER && journey.gap.is_none() && (distance < 2.5 || journey.path.len() > 1);
            if !((distance < reach && level) || crowded_out || journey.stalled > GIVE_UP_AFTER || speed <= 0.0) {
                break (next, distance);
            }
            if journey.path.len() == 1 {
                self.me.journey.clear();
                return None;
            }
            self.pass_point(!crowded_out && journey.path.len() > 2);
        };

        let journey = &mut self.me.journey;
        if journey.nearest.is_none_or(|nearest| distance < nearest - 0.25) {
            (journey.nearest, journey.stalled) = (Some(distance), 0.0);
        }
        journey.stalled += TICK;
        if self.thinks && !self.cut_corner() && !self.me.journey.trusted {
            self.feel_ahead(next);
        }
        if let Some((before, beyond)) = self.me.journey.gap {
            // It lines up with the gap, and the better it is lined up, the faster it goes through.
            let (through, offset) = (flat(beyond - before).normalize_or_zero(), flat(beyond - feet));
            let aside = offset.reject_from_normalized(through);
            if offset.dot(through) > 0.0 {
                let velocity = aside * 8.0 + through * speed * (1.0 - aside.length()).max(0.0);
                return Some(Intent { velocity: velocity.clamp_length_max(speed), facing: None });
            }
            self.me.journey.gap = None;
        }
        let way = match self.me.journey.detour {
            Some(Detour { boxed_in: true, .. }) => Vec3::ZERO,
            Some(detour) => heading(detour.bearing + detour.side * detour.turned),
            None => flat(next - feet) / distance.max(reach),
        };
        let climb = if self.floats() { ((next.y - feet.y) * 2.0).clamp(-speed, speed) * 0.6 } else { 0.0 };
        Some(Intent { velocity: way * speed + Vec3::Y * climb, facing: None })
    }

    /// Starts along one of the designer's links.
    pub(super) fn follow_link(&mut self, end: Vec3) {
        let journey = &mut self.me.journey;
        journey.clear();
        journey.path.push(end);
        (journey.planned_for, journey.trusted) = (Some(end), true);
    }

    fn pass_point(&mut self, trusted: bool) {
        let Journey { mut path, planned_for, retries, .. } = std::mem::take(&mut self.me.journey);
        path.pop();
        self.me.journey = Journey { path, planned_for, retries, trusted, ..Journey::default() };
    }

    /// Where its feet should be to be at `place`.
    fn aim_point(&self, place: Vec3) -> Vec3 {
        match self.kind.locomotion {
            Locomotion::Walk => place,
            Locomotion::Fly if place == self.me.home.0 || Some(place) == self.me.errand => place,
            Locomotion::Fly => place + Vec3::Y * HOVER,
            Locomotion::Swim => place.with_y(place.y.min(self.highest_feet())),
        }
    }

    /// Swimmers stay under water.
    pub(super) fn highest_feet(&self) -> f32 {
        match self.kind.locomotion {
            Locomotion::Swim => self.world.water.map_or(f32::MIN, |surface| surface - self.me.build.height * 0.8),
            _ => f32::MAX,
        }
    }

    fn trial(&mut self) -> Trial<'_> {
        let wading = self.world.water.map_or(f32::MIN, |surface| surface - self.me.build.height * WADING);
        let heights = match self.kind.locomotion {
            Locomotion::Walk => (wading, f32::MAX),
            Locomotion::Fly | Locomotion::Swim => (f32::MIN, self.highest_feet()),
        };
        let scene = Scene { through: self.kind.opens_doors.then_some(Door::Unlocked), ..self.scene };
        let gait = if self.floats() { Gait::Float } else { Gait::Walk };
        Trial { scene, nearby: &mut self.scratch.nearby, build: self.me.build, gait, heights }
    }

    /// Where going straight along `way` would bring it, if nothing is in the way.
    pub(super) fn try_way(&mut self, way: Vec3) -> Option<Vec3> {
        let body = self.me.body;
        self.trial().go(body, way)
    }

    fn reaches(&mut self, place: Vec3, range: f32) -> bool {
        let (body, place) = (self.me.body, self.aim_point(place));
        body.feet.distance_squared(place) < range * range && self.trial().reaches(body, place)
    }

    /// Whether it can take a link. One through a door needs the door open, or one that it can open.
    pub(super) fn passable(&self) -> impl Fn(&Edge) -> bool + use<'a> {
        let (fixtures, opens_doors) = (self.fixtures, self.kind.opens_doors);
        move |edge| {
            edge.door.is_none_or(|(id, door)| {
                let out_of_the_way =
                    fixtures.get(&id).is_none_or(|door| door.opening || door.presence != Presence::Present);
                out_of_the_way || (opens_doors && door == Door::Unlocked)
            })
        }
    }

    fn plan(&mut self, goal: Vec3) {
        let (graph, feet) = (self.world.graph(), self.me.body.feet);
        if self.reaches(goal, DIRECT_RANGE) {
            return self.follow_link(goal);
        }
        if *self.searches_left == 0 {
            return;
        }
        let scene = Scene { through: self.kind.opens_doors.then_some(Door::Unlocked), ..self.scene };
        let (passable, journey) = (self.passable(), &mut self.me.journey);
        let was_routed = journey.path.len() > 1;
        journey.path.truncate(1);
        if let Some(start) = graph.snap(&scene, feet) {
            *self.searches_left -= 1;
            let complete =
                self.scratch.search.run(graph, start, (graph.snap(&scene, goal), goal), passable, &mut journey.path);
            // A partial path is worth following only if it ends much nearer to the goal.
            let useful = if complete {
                journey.path.len() > 2
            } else {
                journey.path[1].distance(goal) < feet.distance(goal) - 4.0
            };
            if !useful {
                journey.path.truncate(1);
            } else if self.kind.locomotion == Locomotion::Walk {
                journey.path.push(feet);
                self.world.straighten(&mut journey.path, self.me.build.radius);
                journey.path.pop();
            }
        }
        if was_routed || journey.path.len() > 1 {
            (journey.detour, journey.gap, journey.stalled) = (None, None, 0.0);
        }
        (journey.planned_for, journey.trusted, journey.nearest) = (Some(goal), false, None);
    }

    /// Skips the next point if the one after it can be reached in a straight line.
    fn cut_corner(&mut self) -> bool {
        let path = &self.me.journey.path;
        let cuts = path.len() > 1 && self.reaches(path[path.len() - 2], SHORTCUT_RANGE);
        if cuts {
            self.pass_point(true);
        }
        cuts
    }

    /// The nearest point along the wall `ahead` from which it can go straight through, and the point beyond.
    fn find_gap(&mut self, ahead: Vec3, steps: usize) -> Option<(Vec3, Vec3)> {
        let (body, waist, radius) = (self.me.body, self.me.cylinder().at(0.4), self.me.build.radius);
        let hits = [0.0, 1.0, -1.0, 2.5, -2.5]
            .map(|side| self.scene.cast(waist + right_of(ahead) * radius * side, ahead, radius + LOOK_AHEAD + 1.0));
        let wall = hits
            .into_iter()
            .flatten()
            .filter(|hit| hit.object.is_some() && hit.distance > 0.0)
            .min_by(|a, b| a.normal.dot(ahead).total_cmp(&b.normal.dot(ahead)))?;
        let through = -flat(wall.normal).try_normalize()?;
        let (step, way) =
            (right_of(through) * radius * 0.7, through * (wall.distance * ahead.dot(through) + radius * 2.0));
        let (mut trial, mut sides) = (self.trial(), [(Some(body.feet), step), (Some(body.feet), -step)]);
        (0..steps * 2).find_map(|attempt| {
            let (spot, step) = &mut sides[attempt % 2];
            *spot = trial.go(Body { feet: (*spot)?, ..body }, *step);
            spot.zip(trial.go(Body { feet: (*spot)?, ..body }, way))
        })
    }

    /// Whether its last move, from `before`, took it off a ledge or into deep water by accident.
    pub(super) fn has_blundered(&mut self, before: &Body) -> bool {
        let (body, journey) = (self.me.body, &self.me.journey);
        let led_down = journey.trusted && journey.path.last().is_some_and(|next| next.y < before.feet.y - 0.3);
        let own_doing =
            self.me.is_alive() && before.velocity.length() < self.kind.run_speed.max(self.kind.walk_speed) + 0.1;
        let mut trial = self.trial();
        let (lowest, highest) = trial.heights;
        if trial.gait == Gait::Float {
            return body.feet.y > highest.max(before.feet.y);
        }
        let falls =
            |trial: &mut Trial| body.footing.is_none() && trial.fall(body).is_none_or(|landed| landed.feet.y < lowest);
        own_doing
            && !led_down
            && before.footing.is_some()
            && before.feet.y >= lowest
            && (body.feet.y < lowest || falls(&mut trial))
    }

    /// Wall following (the Pledge algorithm): it leaves an obstacle once its turns add up to zero. Counting turns,
    /// rather than leaving at the first opening, gets it out of concave shapes.
    fn feel_ahead(&mut self, next: Vec3) {
        let (offset, radius) = (next - self.me.body.feet, self.me.build.radius);
        let (bearing, distance) = (yaw_of(offset), flat(offset).length());
        let slope = Vec3::Y * (offset.y / distance.max(1.0)).clamp(-0.5, 0.5);
        let is_open = |mind: &mut Self, turn: f32, length: f32| {
            mind.try_way((heading(bearing + turn) + slope) * length).is_some()
        };

        let balked = std::mem::take(&mut self.me.journey.balked);
        let Some(Detour { mut side, turned, bearing: before, .. }) = self.me.journey.detour else {
            self.me.journey.gap = self.me.journey.gap.filter(|_| !balked && self.me.journey.stalled < GAP_PATIENCE);
            if self.me.journey.gap.is_some()
                || (!balked && is_open(self, 0.0, (radius + LOOK_AHEAD).min(distance - radius).max(0.0)))
            {
                return;
            }
            // The shorter way round is the one that opens at the smaller turn.
            let first = if self.me.id.0.is_multiple_of(2) { 1.0 } else { -1.0 };
            let mut choices = (1..=8).flat_map(|step| [first, -first].map(|side| (side, step as f32 * FAN)));
            let far =
                choices.clone().take(8).find(|(side, turned)| is_open(self, side * turned, distance.clamp(3.0, 7.0)));
            if far.is_none_or(|(_, turned)| turned > FAN * 2.0) && !balked && self.me.journey.stalled < GAP_PATIENCE {
                self.me.journey.gap = self.find_gap(heading(bearing), GAP_STEPS);
                if self.me.journey.gap.is_some() {
                    return;
                }
            }
            let found = far.or_else(|| choices.find(|(side, turned)| is_open(self, side * turned, radius + FEELER)));
            let (side, turned) = found.unwrap_or((first, 0.0));
            self.me.journey.detour = Some(Detour { side, bearing, turned, boxed_in: found.is_none() });
            return;
        };
        let mut turned = turned - side * turn_between(before, bearing);
        let stalled = self.me.journey.stalled;
        if (REVERSE_AFTER..REVERSE_AFTER + TICK * super::THINK_TICKS as f32).contains(&stalled) || turned > 540.0 {
            (side, turned) = (-side, 0.0);
        }
        // A doorway in the wall that it follows is too narrow for its probes to find.
        let (wallwards, waist) = (heading(bearing + side * (turned - 90.0)), self.me.cylinder().at(0.4));
        if (FAN..FAN * 7.0).contains(&turned)
            && !balked
            && self.scene.is_clear(waist, waist + wallwards * (radius + LOOK_AHEAD))
        {
            self.me.journey.gap =
                self.find_gap(wallwards, 3).filter(|(before, beyond)| (beyond - before).dot(offset) > 0.0);
            if self.me.journey.gap.is_some() {
                (self.me.journey.detour, self.me.journey.stalled) = (None, stalled.min(GAP_PATIENCE * 0.5));
                return;
            }
        }
        let least = if balked { turned + FAN } else { turned - FAN * 2.0 };
        let mut turns = (0..16).map(|step| least.max(0.0) + step as f32 * FAN);
        let length = |turned: f32| if turned == 0.0 { (radius + LOOK_AHEAD).min(distance) } else { radius + FEELER };
        self.me.journey.detour = match turns.find(|&turned| is_open(self, side * turned, length(turned))) {
            Some(0.0) => None,
            found => Some(Detour { side, bearing, turned: found.unwrap_or(0.0), boxed_in: found.is_none() }),
        };
    }
}
