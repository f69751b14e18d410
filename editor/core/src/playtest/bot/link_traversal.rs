//! Traverses the links that aren't plain walks: jumps, drops, ladders, banks and lifts.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, OpenMode},
};
use ridgeline_sim::{
    TICK,
    angles::{flat, heading, right_of},
    walkable::{LinkKind, Posture, PropStates, velocity_to_land},
};

use super::{
    input::{Intent, Movement},
    perception::Perception,
    platform_jump::PlatformJump,
    route::Step,
};

/// Seconds that any one may take, besides a second for each metre.
const TIMEOUT: f32 = 3.0;
/// Times that it lets a platform go by.
const MAX_PASSES: f32 = 3.0;
/// Metres a second across a jump's line at which it may take off.
const MAX_DRIFT: f32 = 1.6;
const STEP_OFF_SPEED: f32 = 2.2;

pub(super) enum Status {
    Going(Intent),
    Done,
    Failed,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Phase {
    /// Getting to where it begins.
    #[default]
    Approach,
    /// Still on the floor that it leaves.
    Launch,
    Underway,
}

#[derive(Default)]
pub(super) struct Traversal {
    phase: Phase,
    elapsed: f32,
    platform_jump: PlatformJump,
}

/// The velocity that arrives at a position at `speed`.
pub(super) fn velocity_towards(view: &Perception, place: Vec3, speed: f32) -> Vec3 {
    let offset = flat(place - view.player.feet);
    offset.normalize_or_zero() * (offset.length() * 6.0 + speed).min(view.top_speed())
}

fn air_steering(view: &Perception, landing: Vec3) -> Intent {
    let wanted = velocity_to_land(view.player.feet, view.player.velocity, landing, view.kind.gravity);
    Intent::moving(wanted.clamp_length_max(view.top_speed() * 1.1))
}

impl Traversal {
    pub(super) fn has_begun(&self) -> bool {
        self.phase > Phase::Approach
    }

    pub(super) fn update(&mut self, view: &Perception, step: &Step) -> Status {
        self.elapsed += TICK;
        let via = step.link.via().unwrap_or(step.end.feet);
        if step.link.kind == LinkKind::Ride {
            return self.ride(view, step);
        } else if step.link.kind == LinkKind::Transfer {
            return self.transfer(view, step);
        }
        // A jump into or out of a low place is made crouching, but not its run-up.
        let is_low = [view.grid.node(step.from), &step.end].iter().any(|node| node.posture == Posture::Crouching);
        match self.leap_or_climb(view, step, via) {
            Status::Going(intent) if is_low && (step.link.run_up().is_none() || self.phase == Phase::Underway) => {
                Status::Going(Intent { crouch: !view.player.swimming, ..intent })
            }
            status => status,
        }
    }

    fn transfer(&mut self, view: &Perception, step: &Step) -> Status {
        let motions = step.link.required_states().iter().filter_map(|need| view.motion(need.0));
        let periods: f32 = motions.map(|motion| (motion.seconds + motion.returns_after.unwrap_or(1.0)) * 2.0).sum();
        if self.elapsed > TIMEOUT + periods * MAX_PASSES {
            return Status::Failed;
        }
        let status = self.platform_jump.update(view, step);
        self.phase = if self.platform_jump == PlatformJump::Waiting { Phase::Approach } else { Phase::Underway };
        status
    }

    fn leap_or_climb(&mut self, view: &Perception, step: &Step, via: Vec3) -> Status {
        if self.elapsed > TIMEOUT + step.start.distance(step.end.feet) {
            return Status::Failed;
        }
        if self.phase == Phase::Approach {
            let start = step.link.run_up().unwrap_or(step.start);
            let offset = start - view.player.feet;
            if view.is_supported() && offset.y.abs() > 1.5 {
                return Status::Failed;
            }
            let drift = flat(view.player.velocity).reject_from_normalized(flat(via - step.start).normalize_or_zero());
            let can_jump = view.player.on_ground && drift.length() < MAX_DRIFT;
            let is_there = flat(offset).length() <= 0.15 && (step.link.kind != LinkKind::Jump || can_jump);
            if !(is_there || (view.player.climbing && step.link.kind == LinkKind::Ladder)) {
                return Status::Going(Intent::moving(velocity_towards(view, start, 0.6)));
            }
            self.phase = Phase::Launch;
        }
        match step.link.kind {
            LinkKind::Ladder => self.climb(view, step, via),
            _ if self.phase == Phase::Underway => self.land(view, step, via),
            LinkKind::Jump => self.jump(view, step, via),
            kind => {
                let ahead = flat(via - step.start).normalize_or_zero();
                self.phase = if view.is_supported() { Phase::Launch } else { Phase::Underway };
                let intent = Intent { crouch: view.player.crouched, ..Intent::moving(ahead * STEP_OFF_SPEED) };
                let is_there = view.is_supported() && via.distance(view.player.feet) < 0.4;
                let intent = if kind == LinkKind::Swim { intent.facing(ahead) } else { intent };
                if is_there { Status::Done } else { Status::Going(intent) }
            }
        }
    }

    fn jump(&mut self, view: &Perception, step: &Step, landing: Vec3) -> Status {
        let ahead = flat(landing - step.start).normalize_or_zero();
        let short = (step.start - view.player.feet).dot(ahead);
        let runs = step.link.run_up().is_some();
        let run =
            Intent::moving(flat(step.start + ahead - view.player.feet).normalize_or_zero() * view.top_speed() * 1.2);
        if runs && short > 0.05 && view.player.on_ground {
            return Status::Going(run);
        }
        self.phase = Phase::Underway;
        let intent = if runs { run } else { Intent::moving(flat(landing - step.start)) };
        Status::Going(Intent { jump: true, ..intent })
    }

    fn land(&mut self, view: &Perception, step: &Step, landing: Vec3) -> Status {
        let offset = landing - view.player.feet;
        match view.is_supported() {
            false => Status::Going(air_steering(view, landing)),
            true if offset.y.abs() < 0.7 && flat(offset).length() < 2.0 => Status::Done,
            // A slope may catch a fall half way.
            true if step.link.kind == LinkKind::Drop && offset.y < 0.0 => {
                Status::Going(Intent::moving(velocity_towards(view, landing, 2.0)))
            }
            true => Status::Failed,
        }
    }

    fn climb(&mut self, view: &Perception, step: &Step, hold: Vec3) -> Status {
        let (player, end) = (&view.player, step.end.feet);
        let is_ladder = |id: &Id| view.world.object(*id).is_some_and(|object| object.kind == ObjectKind::Ladder);
        let needs = step.link.required_states();
        let Some(&(ladder, _)) = needs.iter().find(|need| is_ladder(&need.0)) else { return Status::Failed };
        let (above, onwards) = (player.feet.y - end.y, flat(end - hold).normalize_or(heading(player.yaw)));
        if view.is_supported() && above.abs() < 0.6 {
            return Status::Done;
        }
        let keys = |forward: f32, right: f32| Intent { movement: Movement::Keys(forward, right), ..Intent::default() };
        // Only a sideways step leaves a ladder part of the way along it.
        let sidle = keys(0.0, right_of(heading(player.yaw)).dot(onwards).max(0.0)).facing(-right_of(onwards));
        let inwards = flat(view.centre_of(ladder) - player.feet).normalize_or(onwards);
        Status::Going(if end.y > step.start.y {
            match player.climbing {
                true if above > 0.15 => sidle,
                true => keys(1.0, 0.0).facing(if above > -0.4 { onwards } else { inwards }),
                false if above > -0.5 => Intent::moving(onwards * 1.5).facing(onwards),
                false => keys(if heading(player.yaw).dot(inwards) > 0.95 { 0.4 } else { 0.0 }, 0.0).facing(inwards),
            }
        } else {
            let outwards = flat(hold - step.start).normalize_or_zero();
            let down = |intent: Intent| intent.facing(heading(player.yaw) - Vec3::Y * 1.5);
            match player.climbing {
                true if above < -0.1 => keys(1.0, 0.0).facing(onwards),
                true if above < 0.4 && flat(end - player.feet).length() > 0.7 => sidle,
                true => down(keys(if player.pitch < -36.0 { 1.0 } else { 0.0 }, 0.0)),
                false if above < 0.6 => Intent::moving(velocity_towards(view, end, 0.0)),
                false if player.on_ground => {
                    down(Intent::moving(velocity_towards(view, hold + outwards * 0.15, 0.5).clamp_length_max(1.8)))
                }
                // Steering backwards just as it takes hold would climb.
                false if flat(hold - player.feet).length() < 0.35 => down(keys(0.0, 0.0)),
                false => down(Intent::moving(velocity_towards(view, hold + inwards * 0.1, 0.0))),
            }
        })
    }

    fn ride(&mut self, view: &Perception, step: &Step) -> Status {
        let Some((lift, end)) = step.end.floor else { return Status::Failed };
        let Some(motion) = view.motion(lift) else { return Status::Failed };
        self.phase = Phase::Underway;
        let is_bound_there = view.prop_state(lift) == end;
        if is_bound_there && !view.is_moving(lift) {
            return if (view.player.feet.y - step.end.feet.y).abs() < 1.0 { Status::Done } else { Status::Failed };
        }
        let returns =
            motion.opens == OpenMode::Always || (end == PropStates::CLOSED && motion.opens != OpenMode::OnRide);
        let rest = if returns { motion.returns_after.unwrap_or(1.0) + motion.seconds } else { 0.0 };
        if self.elapsed > 1.5 + rest + if is_bound_there { motion.seconds + TIMEOUT } else { 0.0 } {
            return Status::Failed;
        }
        let aboard = Intent::moving(velocity_towards(view, view.centre_of(lift), 0.0).clamp_length_max(4.0));
        let must_use = motion.opens == OpenMode::OnUse && !is_bound_there;
        Status::Going(if must_use { aboard.using(view, lift) } else { aboard })
    }
}
