//! Path following and steering: straight if that works, over the waypoints if not, and round any remaining obstacle.

use glam::Vec3;
use ridgeline_formats::project::definitions::Locomotion;

use super::{Ai, MoveIntent};
use crate::{
    TICK,
    collision::{DoorKind, Scene},
    maths::{angle_delta, flat, heading, right_of, yaw_of},
    mover::{Body, MoveMode},
    nav::{DIRECT_RANGE, Edge, MoveSim, SHORTCUT_RANGE, WADING_DEPTH},
    state::{Detour, PathState, Presence},
};

/// Metres beyond its own radius that it probes ahead: in the open, and along an obstacle.
const LOOK_AHEAD: f32 = 1.6;
/// The fraction of a swimmer's height that it keeps under water.
const SWIMMER_DEPTH: f32 = 0.8;
const WALL_PROBE: f32 = 0.8;
/// Degrees between the directions that it tries.
const PROBE_ANGLE: f32 = 22.5;
/// Times that it replans over the waypoints before it relies on wall following.
const RETRIES: u8 = 2;
/// Steps to each side that it tries in search of a gap.
const GAP_STEPS: usize = 20;
/// Seconds that it queues at a gap without getting nearer.
const GAP_TIMEOUT: f32 = 6.0;
/// Seconds without progress after which it skips a point, tries the other way round, and gives up.
const SKIP_AFTER: f32 = 3.0;
const REVERSE_AFTER: f32 = 14.0;
const GIVE_UP_AFTER: f32 = 40.0;
/// How far above the ground, or its goal, a flyer keeps.
const HOVER_HEIGHT: f32 = 1.2;

impl<'a> Ai<'a> {
    /// Steers towards `goal`. None when it has arrived, or has given up.
    pub(super) fn steer_to(&mut self, goal: Vec3, speed: f32) -> Option<MoveIntent> {
        let feet = self.me.body.feet;
        let nav = &mut self.me.nav;
        match nav.path.first_mut() {
            Some(end) => *end = goal,
            None => nav.path.push(goal),
        }
        let is_stuck = nav.stalled > SKIP_AFTER && nav.detour.is_some();
        if is_stuck && nav.retries < RETRIES && self.world.graph().has_node_near(feet) {
            (nav.planned_for, nav.stalled, nav.retries) = (None, 0.0, nav.retries + 1);
        }
        let slack = (goal.distance_squared(feet) * 0.04).max(2.0);
        if self.is_think_tick && nav.planned_for.is_none_or(|planned| planned.distance_squared(goal) > slack) {
            self.plan_path(goal);
        }

        let reach = 0.3 + self.me.size.radius * 0.5 + speed * 0.08;
        let (next, distance) = loop {
            let next = self.feet_for(*self.me.nav.path.last()?);
            let (distance, nav) = (flat(next - feet).length(), &self.me.nav);
            let level = (next.y - feet.y).abs() < self.me.size.height.max(1.5);
            let is_crowded_out =
                nav.stalled > SKIP_AFTER && nav.gap.is_none() && (distance < 2.5 || nav.path.len() > 1);
            if !((distance < reach && level) || is_crowded_out || nav.stalled > GIVE_UP_AFTER || speed <= 0.0) {
                break (next, distance);
            }
            if nav.path.len() == 1 {
                self.me.nav.clear();
                return None;
            }
            self.next_path_point(!is_crowded_out && nav.path.len() > 2);
        };

        let nav = &mut self.me.nav;
        if nav.nearest.is_none_or(|nearest| distance < nearest - 0.25) {
            (nav.nearest, nav.stalled) = (Some(distance), 0.0);
        }
        nav.stalled += TICK;
        // A jumper that is in the air has nothing to steer round.
        let can_steer = self.kind.jump_height == 0.0 || self.me.body.footing.is_some() || self.is_floating();
        if self.is_think_tick && can_steer && !self.cut_corner() && !self.me.nav.is_way_clear && !self.try_jump(next) {
            self.avoid_obstacles(next);
        }
        if let Some((before, beyond)) = self.me.nav.gap {
            // It lines up with the gap, and the better it is lined up, the faster it goes through.
            let (through, offset) = (flat(beyond - before).normalize_or_zero(), flat(beyond - feet));
            let aside = offset.reject_from_normalized(through);
            if offset.dot(through) > 0.0 {
                let velocity = aside * 8.0 + through * speed * (1.0 - aside.length()).max(0.0);
                return Some(MoveIntent { velocity: velocity.clamp_length_max(speed), facing: None });
            }
            self.me.nav.gap = None;
        }
        let way = match self.me.nav.detour {
            Some(Detour { boxed_in: true, .. }) => Vec3::ZERO,
            Some(detour) => heading(detour.bearing + detour.side * detour.turned),
            None => flat(next - feet) / distance.max(reach),
        };
        let climb = if self.is_floating() { ((next.y - feet.y) * 2.0).clamp(-speed, speed) * 0.6 } else { 0.0 };
        Some(MoveIntent { velocity: way * speed + Vec3::Y * climb, facing: None })
    }

    /// Starts along one of the designer's links.
    pub(super) fn follow_link(&mut self, end: Vec3) {
        let nav = &mut self.me.nav;
        nav.clear();
        nav.path.push(end);
        (nav.planned_for, nav.is_way_clear) = (Some(end), true);
    }

    fn next_path_point(&mut self, is_way_clear: bool) {
        let PathState { mut path, planned_for, retries, .. } = std::mem::take(&mut self.me.nav);
        path.pop();
        self.me.nav = PathState { path, planned_for, retries, is_way_clear, ..PathState::default() };
    }

    /// Where its feet should be to be at `place`.
    fn feet_for(&self, place: Vec3) -> Vec3 {
        match self.kind.locomotion {
            Locomotion::Walk => place,
            Locomotion::Fly if place == self.me.home.0 || Some(place) == self.me.move_goal => place,
            Locomotion::Fly => place + Vec3::Y * HOVER_HEIGHT,
            Locomotion::Swim => place.with_y(place.y.min(self.max_feet_height())),
        }
    }

    /// Swimmers stay under water.
    pub(super) fn max_feet_height(&self) -> f32 {
        match self.kind.locomotion {
            Locomotion::Swim => self
                .world
                .surface_at(self.me.body.feet)
                .map_or(f32::MIN, |surface| surface - self.me.size.height * SWIMMER_DEPTH),
            _ => f32::MAX,
        }
    }

    pub(super) fn move_sim(&mut self) -> MoveSim<'_> {
        let depths = match self.kind.locomotion {
            Locomotion::Walk => (f32::MIN, self.me.size.height * WADING_DEPTH),
            Locomotion::Fly => (f32::MIN, f32::MAX),
            Locomotion::Swim => (self.me.size.height * SWIMMER_DEPTH, f32::MAX),
        };
        let scene = Scene { ignored_doors: self.kind.opens_doors.then_some(DoorKind::Unlocked), ..self.scene };
        let mode = if self.is_floating() { MoveMode::Float } else { MoveMode::Walk };
        MoveSim { scene, nearby: &mut self.scratch.nearby, size: self.me.size, mode, depth_limits: depths }
    }

    /// Where going straight along `way` would bring it, if nothing is in the way.
    pub(super) fn probe_move(&mut self, way: Vec3) -> Option<Vec3> {
        let body = self.me.body;
        self.move_sim().move_straight(body, way)
    }

    fn reaches(&mut self, place: Vec3, range: f32) -> bool {
        let (body, place) = (self.me.body, self.feet_for(place));
        body.feet.distance_squared(place) < range * range && self.move_sim().reaches_straight(body, place)
    }

    /// Whether it can take a link. One through a door needs the door open, or one that it can open.
    pub(super) fn passable(&self) -> impl Fn(&Edge) -> bool + use<'a> {
        let (entities, opens_doors) = (self.entities, self.kind.opens_doors);
        let crosses_gaps = self.kind.jump_height > 0.0 || self.kind.locomotion == Locomotion::Fly;
        move |edge| {
            (crosses_gaps || !edge.is_jump)
                && edge.door.is_none_or(|(id, door)| {
                    let out_of_the_way =
                        entities.get(&id).is_none_or(|door| door.opening || door.presence != Presence::Present);
                    out_of_the_way || (opens_doors && door == DoorKind::Unlocked)
                })
        }
    }

    fn plan_path(&mut self, goal: Vec3) {
        let (graph, feet) = (self.world.graph(), self.me.body.feet);
        if self.reaches(goal, DIRECT_RANGE) {
            return self.follow_link(goal);
        }
        if *self.searches_left == 0 {
            return;
        }
        let scene = Scene { ignored_doors: self.kind.opens_doors.then_some(DoorKind::Unlocked), ..self.scene };
        let (passable, nav) = (self.passable(), &mut self.me.nav);
        let was_routed = nav.path.len() > 1;
        nav.path.truncate(1);
        if let Some(start) = graph.nearest_visible(&scene, feet) {
            *self.searches_left -= 1;
            let end = (graph.nearest_visible(&scene, goal), goal);
            let complete = self.scratch.search.find_path(graph, start, end, passable, &mut nav.path);
            // A partial path is worth following only if it ends much nearer to the goal.
            let useful =
                if complete { nav.path.len() > 2 } else { nav.path[1].distance(goal) < feet.distance(goal) - 4.0 };
            if !useful {
                nav.path.truncate(1);
            } else if self.kind.locomotion == Locomotion::Walk {
                nav.path.push(feet);
                self.world.smooth_path(&mut nav.path, self.me.size.radius);
                nav.path.pop();
            }
        }
        if was_routed || nav.path.len() > 1 {
            (nav.detour, nav.gap, nav.stalled) = (None, None, 0.0);
        }
        (nav.planned_for, nav.is_way_clear, nav.nearest) = (Some(goal), false, None);
    }

    /// Skips the next point if the one after it can be reached in a straight line.
    fn cut_corner(&mut self) -> bool {
        let path = &self.me.nav.path;
        let cuts = path.len() > 1 && self.reaches(path[path.len() - 2], SHORTCUT_RANGE);
        if cuts {
            self.next_path_point(true);
        }
        cuts
    }

    /// The nearest point along the wall `ahead` from which it can go straight through, and the point beyond.
    fn find_gap(&mut self, ahead: Vec3, steps: usize) -> Option<(Vec3, Vec3)> {
        let (body, waist, radius) = (self.me.body, self.me.cylinder().point_at(0.4), self.me.size.radius);
        let hits = [0.0, 1.0, -1.0, 2.5, -2.5]
            .map(|side| self.scene.raycast(waist + right_of(ahead) * radius * side, ahead, radius + LOOK_AHEAD + 1.0));
        let walls = hits.into_iter().flatten().filter(|hit| hit.object.is_some() && hit.distance > 0.0);
        let wall = walls.min_by(|a, b| a.normal.dot(ahead).total_cmp(&b.normal.dot(ahead)))?;
        let through = -flat(wall.normal).try_normalize()?;
        let (step, way) =
            (right_of(through) * radius * 0.7, through * (wall.distance * ahead.dot(through) + radius * 2.0));
        let (mut sim, mut sides) = (self.move_sim(), [(Some(body.feet), step), (Some(body.feet), -step)]);
        (0..steps * 2).find_map(|attempt| {
            let (feet, step) = &mut sides[attempt % 2];
            *feet = sim.move_straight(Body { feet: (*feet)?, ..body }, *step);
            feet.zip(sim.move_straight(Body { feet: (*feet)?, ..body }, way))
        })
    }

    /// Whether its last move, from `before`, took it off a ledge or into deep water by accident.
    pub(super) fn is_unsafe_move(&mut self, before: &Body) -> bool {
        let (body, nav) = (self.me.body, &self.me.nav);
        let led_down = nav.is_way_clear && nav.path.last().is_some_and(|next| next.y < before.feet.y - 0.3);
        let is_self_propelled =
            self.me.is_alive() && before.velocity.length() < self.kind.run_speed.max(self.kind.walk_speed) + 0.1;
        let mut sim = self.move_sim();
        let ((shallowest, deepest), liquids) = (sim.depth_limits, sim.scene.liquids);
        if sim.mode == MoveMode::Float {
            let depth = liquids.depth_at(body.feet);
            return depth < shallowest && depth < liquids.depth_at(before.feet);
        }
        let is_too_deep = |body: &Body| liquids.depth_at(body.feet) > deepest;
        let falls =
            |sim: &mut MoveSim| body.footing.is_none() && sim.drop_to_floor(body).is_none_or(|it| is_too_deep(&it));
        let was_safe = before.footing.is_some() && !is_too_deep(before);
        is_self_propelled && !led_down && was_safe && (is_too_deep(&body) || falls(&mut sim))
    }

    /// Wall following (the Pledge algorithm): it leaves an obstacle once its turns add up to zero. Counting turns,
    /// rather than leaving at the first opening, gets it out of concave shapes.
    fn avoid_obstacles(&mut self, next: Vec3) {
        let (offset, radius) = (next - self.me.body.feet, self.me.size.radius);
        let (bearing, distance) = (yaw_of(offset), flat(offset).length());
        let slope = Vec3::Y * (offset.y / distance.max(1.0)).clamp(-0.5, 0.5);
        let is_open =
            |ai: &mut Self, turn: f32, length: f32| ai.probe_move((heading(bearing + turn) + slope) * length).is_some();

        let at_ledge = std::mem::take(&mut self.me.nav.stopped_at_ledge);
        let Some(Detour { mut side, turned, bearing: before, .. }) = self.me.nav.detour else {
            self.me.nav.gap = self.me.nav.gap.filter(|_| !at_ledge && self.me.nav.stalled < GAP_TIMEOUT);
            let ahead = (radius + LOOK_AHEAD).min(distance - radius).max(0.0);
            if self.me.nav.gap.is_some() || (!at_ledge && is_open(self, 0.0, ahead)) {
                return;
            }
            // The shorter way round is the one that opens at the smaller turn.
            let first = if self.me.id.0.is_multiple_of(2) { 1.0 } else { -1.0 };
            let mut choices = (1..=8).flat_map(|step| [first, -first].map(|side| (side, step as f32 * PROBE_ANGLE)));
            let far =
                choices.clone().take(8).find(|(side, turned)| is_open(self, side * turned, distance.clamp(3.0, 7.0)));
            let is_long_way_round = far.is_none_or(|(_, turned)| turned > PROBE_ANGLE * 2.0);
            if is_long_way_round && !at_ledge && self.me.nav.stalled < GAP_TIMEOUT {
                self.me.nav.gap = self.find_gap(heading(bearing), GAP_STEPS);
                if self.me.nav.gap.is_some() {
                    return;
                }
            }
            let found =
                far.or_else(|| choices.find(|(side, turned)| is_open(self, side * turned, radius + WALL_PROBE)));
            let (side, turned) = found.unwrap_or((first, 0.0));
            self.me.nav.detour = Some(Detour { side, bearing, turned, boxed_in: found.is_none() });
            return;
        };
        let mut turned = turned - side * angle_delta(before, bearing);
        let stalled = self.me.nav.stalled;
        if (REVERSE_AFTER..REVERSE_AFTER + TICK * super::THINK_TICKS as f32).contains(&stalled) || turned > 540.0 {
            (side, turned) = (-side, 0.0);
        }
        // A doorway in the wall that it follows is too narrow for its probes to find.
        let (wallwards, waist) = (heading(bearing + side * (turned - 90.0)), self.me.cylinder().point_at(0.4));
        if (PROBE_ANGLE..PROBE_ANGLE * 7.0).contains(&turned)
            && !at_ledge
            && self.scene.is_clear(waist, waist + wallwards * (radius + LOOK_AHEAD))
        {
            self.me.nav.gap =
                self.find_gap(wallwards, 3).filter(|(before, beyond)| (beyond - before).dot(offset) > 0.0);
            if self.me.nav.gap.is_some() {
                (self.me.nav.detour, self.me.nav.stalled) = (None, stalled.min(GAP_TIMEOUT * 0.5));
                return;
            }
        }
        let least = if at_ledge { turned + PROBE_ANGLE } else { turned - PROBE_ANGLE * 2.0 };
        let mut turns = (0..16).map(|step| least.max(0.0) + step as f32 * PROBE_ANGLE);
        let length =
            |turned: f32| if turned == 0.0 { (radius + LOOK_AHEAD).min(distance) } else { radius + WALL_PROBE };
        self.me.nav.detour = match turns.find(|&turned| is_open(self, side * turned, length(turned))) {
            Some(0.0) => None,
            found => Some(Detour { side, bearing, turned: found.unwrap_or(0.0), boxed_in: found.is_none() }),
        };
    }
}
