//! Taking teleporters, jump pads and lifts, and jumping, where walking won't do or is much longer.

use glam::Vec3;
use ridgeline_formats::project::{Id, behaviours::Behaviour, definitions::Locomotion, object::OpenMode};

use super::{Ai, MoveIntent, THINK_TICKS};
use crate::{
    maths::{flat, yaw_of},
    mover::Body,
    nav::DIRECT_RANGE,
    rules::jumping::plan_jump,
    scratch::DeferredAction,
    state::{Passage, Presence},
    view::Activity,
};

/// Ticks between two looks for a better way.
const CHOICE_TICKS: u32 = THINK_TICKS * 8;
/// Metres that a passage must save, and beyond which none is looked at.
const LEAST_SAVING: f32 = 8.0;
const MAX_DISTANCE: f32 = 60.0;

/// The two ends of a passage, and the metres from either to its edge.
#[derive(Clone, Copy)]
struct Ends {
    entry: Vec3,
    exit: Vec3,
    reach: f32,
}

impl Ai<'_> {
    /// Heads for `goal`. None when it has arrived, or has given up.
    pub(super) fn go_to(&mut self, goal: Vec3, speed: f32) -> Option<MoveIntent> {
        let is_pursuing = matches!(self.me.activity, Activity::Chase | Activity::Follow | Activity::Investigate);
        if is_pursuing && self.tick.wrapping_add(self.me.id.0).is_multiple_of(CHOICE_TICKS) && !self.is_aboard() {
            let chosen = self.choose_passage(goal);
            if chosen.map(|it| it.object) != self.me.passage.map(|it| it.object) {
                self.me.nav.clear();
            }
            self.me.passage = chosen;
        }
        let intent = self.me.passage.filter(|_| is_pursuing).and_then(|passage| self.take_passage(passage, speed));
        if intent.is_none() {
            self.me.passage = None;
        }
        intent.or_else(|| self.steer_to(goal, speed))
    }

    fn is_aboard(&self) -> bool {
        self.me.passage.is_some_and(|passage| self.me.body.stands_on() == Some(passage.object))
    }

    fn ends_of(&self, Passage { object, from_far_end }: Passage) -> Option<Ends> {
        let entity = self.world.entities.get(&object)?;
        self.entities.get(&object).filter(|it| it.presence == Presence::Present && !self.off.contains(&object))?;
        let exit = entity.object.behaviours.iter().find_map(|behaviour| match behaviour {
            Behaviour::Teleporter(it) if it.enemies => Some(it.to),
            Behaviour::JumpPad(it) if it.enemies => Some(it.to),
            _ => None,
        });
        if let Some(exit) = exit {
            let ends = Ends { entry: entity.standing_point(), exit: entity.object.point(exit), reach: 0.0 };
            return (!from_far_end).then_some(ends);
        }
        let [near, far] = [0.0, 1.0].map(|open| entity.top_near(open, Vec3::ZERO, f32::MAX));
        let (entry, exit) = if from_far_end { (far, near) } else { (near, far) };
        let reach = flat(entity.bounds().size() * entity.object.scale).length() * 0.5 + self.me.size.radius + 0.2;
        (self.kind.uses_lifts && self.kind.locomotion == Locomotion::Walk).then_some(Ends { entry, exit, reach })
    }

    /// Whether it could walk from near one place to near another: straight, or over the waypoints.
    fn can_walk(&mut self, from: Vec3, to: Vec3, [skipped, short]: [f32; 2]) -> bool {
        let (way, distance) = flat(to - from).normalize_and_length();
        let length = (distance - skipped - short).max(0.0);
        let start = Body { feet: from + way * skipped.min(distance), ..self.me.body };
        let height = self.me.size.height.max(1.5);
        let mut sim = self.move_sim();
        let end = sim.drop_to_floor(start).and_then(|start| sim.move_straight(start, way * length.min(DIRECT_RANGE)));
        let graph = self.world.graph();
        end.is_some_and(|end| length > DIRECT_RANGE || (end.y - to.y).abs() < height)
            || graph.connects(&self.scene, [from, to], height)
    }

    fn choose_passage(&mut self, goal: Vec3) -> Option<Passage> {
        let (feet, objects) = (self.me.body.feet, &self.world.wiring().passages);
        let both_ways = |&object: &Id| [false, true].map(|from_far_end| Passage { object, from_far_end });
        let ways = objects.iter().flat_map(both_ways).filter_map(|passage| Some((passage, self.ends_of(passage)?)));
        let mut ways = Vec::from_iter(ways.filter(|(_, ends)| ends.entry.distance(feet) < MAX_DISTANCE));
        if ways.is_empty() {
            return None;
        }
        let length = |ends: &Ends| feet.distance(ends.entry) + ends.exit.distance(goal);
        ways.sort_by_key(|(_, ends)| length(ends).to_bits());
        let longest = if self.can_walk(feet, goal, [0.0, 1.0]) { feet.distance(goal) - LEAST_SAVING } else { f32::MAX };
        let mut ways = ways.into_iter().filter(|(_, ends)| length(ends) < longest).take(4);
        let found = ways.find(|&(_, Ends { entry, exit, reach })| {
            // One that only leads nearer may lead to another.
            let is_nearer = longest == f32::MAX && exit.distance(goal) < feet.distance(goal) * 0.5;
            self.can_walk(feet, entry, [0.0, reach]) && (is_nearer || self.can_walk(exit, goal, [reach, 1.0]))
        });
        found.map(|(passage, _)| passage)
    }

    /// None once it is no longer of use.
    fn take_passage(&mut self, passage: Passage, speed: f32) -> Option<MoveIntent> {
        let (Ends { entry, reach, .. }, id, feet) = (self.ends_of(passage)?, passage.object, self.me.body.feet);
        let straight_to = |place: Vec3| {
            let offset = flat(place - feet);
            MoveIntent {
                velocity: (offset * 4.0).clamp_length_max(speed),
                facing: (offset.length() > 0.3).then(|| yaw_of(offset)),
            }
        };
        // The lure of the goal must not run out on the way.
        self.me.tracking = self.me.tracking.max(f32::from(self.me.target.is_some()));
        if reach == 0.0 {
            return self.steer_to(entry, speed);
        }
        let (status, entity) = (self.entities.get(&id)?, self.world.entities.get(&id)?);
        let rests_at = |far: bool| status.open == f32::from(far) && status.opening == far;
        let is_called = entity.object.motion()?.opens != OpenMode::Always;
        let (is_here, has_arrived) = (rests_at(passage.from_far_end), rests_at(!passage.from_far_end));
        if self.is_aboard() {
            let middle = entity.top_near(status.open, Vec3::ZERO, f32::MAX);
            if is_here && is_called && flat(middle - feet).length() < reach * 0.35 {
                self.scratch.deferred.push(DeferredAction::SetOpening(id, !passage.from_far_end));
            }
            self.me.nav.clear();
            return (!has_arrived).then(|| straight_to(middle));
        } else if flat(entry - feet).length() > reach + 0.5 {
            return self.steer_to(entry + flat(feet - entry).normalize_or_zero() * (reach - 0.3), speed);
        } else if is_here {
            return Some(straight_to(entry));
        }
        // It never takes a lift from under the player.
        if has_arrived && is_called && self.player_floor != Some(id) {
            self.scratch.deferred.push(DeferredAction::SetOpening(id, passage.from_far_end));
        }
        Some(self.face(entry))
    }

    /// Jumps towards the next point of its path, if it can't walk there and can land.
    pub(super) fn try_jump(&mut self, next: Vec3) -> bool {
        let (body, size) = (self.me.body, self.me.size);
        let (way, distance) = flat(next - body.feet).normalize_and_length();
        let can_jump = self.kind.jump_height > 0.0 && body.footing.is_some() && !self.is_floating();
        if !can_jump || self.probe_move(way * distance.min(size.radius + 1.2)).is_some() {
            return false;
        }
        let Some((jump, _)) = plan_jump(self.world, &self.scene, size, body, next, self.kind.jump_height) else {
            return false;
        };
        self.me.body = jump;
        (self.me.nav.detour, self.me.nav.gap, self.me.nav.stopped_at_ledge) = (None, None, false);
        true
    }
}
