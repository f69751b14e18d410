//! Traverses the links that aren't plain walks: jumps, drops, ladders, banks and lifts.

use glam::Vec3;
use ridgeline_formats::project::object::{ObjectKind, OpenMode};
use ridgeline_sim::{
    TICK,
    angles::{flat, heading, right_of},
    nav_grid::{LinkKind, PropStates, velocity_to_land},
};

use super::{
    input::{Intent, Movement},
    perception::Perception,
    route::Step,
};

/// Seconds that any one may take, besides a second for each metre.
const TIMEOUT: f32 = 3.0;
const STEP_OFF_SPEED: f32 = 2.2;

pub(super) enum TraversalStatus {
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
}

/// The velocity that arrives at a position at `speed`.
pub(super) fn velocity_towards(sight: &Perception, place: Vec3, speed: f32) -> Vec3 {
    let offset = flat(place - sight.player.feet);
    offset.normalize_or_zero() * (offset.length() * 6.0 + speed).min(sight.top_speed())
}

fn air_steering(sight: &Perception, landing: Vec3) -> Intent {
    let wanted = velocity_to_land(sight.player.feet, sight.player.velocity, landing, sight.kind.gravity);
    Intent::moving(wanted.clamp_length_max(sight.top_speed() * 1.1))
}

impl Traversal {
    pub(super) fn has_begun(&self) -> bool {
        self.phase > Phase::Approach
    }

    pub(super) fn update(&mut self, sight: &Perception, step: &Step) -> TraversalStatus {
        self.elapsed += TICK;
        let via = step.link.via().unwrap_or(step.end.feet);
        if step.link.kind == LinkKind::Ride {
            return self.ride(sight, step);
        }
        if self.elapsed > TIMEOUT + step.start.distance(step.end.feet) {
            return TraversalStatus::Failed;
        }
        if self.phase == Phase::Approach {
            let start = step.link.run_up().unwrap_or(step.start);
            let offset = start - sight.player.feet;
            if sight.is_supported() && offset.y.abs() > 1.5 {
                return TraversalStatus::Failed;
            }
            let is_placed =
                flat(offset).length() <= 0.15 && (step.link.kind != LinkKind::Jump || sight.player.on_ground);
            if !(is_placed || (sight.player.climbing && step.link.kind == LinkKind::Ladder)) {
                return TraversalStatus::Going(Intent::moving(velocity_towards(sight, start, 0.6)));
            }
            self.phase = Phase::Launch;
        }
        match step.link.kind {
            LinkKind::Ladder => self.climb(sight, step, via),
            _ if self.phase == Phase::Underway => self.land(sight, step, via),
            LinkKind::Jump => self.jump(sight, step, via),
            way => {
                let ahead = flat(via - step.start).normalize_or_zero();
                self.phase = if sight.is_supported() { Phase::Launch } else { Phase::Underway };
                let intent = Intent { crouch: sight.player.crouched, ..Intent::moving(ahead * STEP_OFF_SPEED) };
                let is_there = sight.is_supported() && via.distance(sight.player.feet) < 0.4;
                if is_there {
                    TraversalStatus::Done
                } else {
                    TraversalStatus::Going(if way == LinkKind::Swim { intent.facing(ahead) } else { intent })
                }
            }
        }
    }

    fn jump(&mut self, sight: &Perception, step: &Step, landing: Vec3) -> TraversalStatus {
        let ahead = flat(landing - step.start).normalize_or_zero();
        let short = (step.start - sight.player.feet).dot(ahead);
        let runs = step.link.run_up().is_some();
        let run =
            Intent::moving(flat(step.start + ahead - sight.player.feet).normalize_or_zero() * sight.top_speed() * 1.2);
        if runs && short > 0.05 && sight.player.on_ground {
            return TraversalStatus::Going(run);
        }
        self.phase = Phase::Underway;
        TraversalStatus::Going(Intent {
            jump: true,
            ..if runs { run } else { Intent::moving(flat(landing - step.start)) }
        })
    }

    fn land(&mut self, sight: &Perception, step: &Step, landing: Vec3) -> TraversalStatus {
        let offset = landing - sight.player.feet;
        match sight.is_supported() {
            false => TraversalStatus::Going(air_steering(sight, landing)),
            true if offset.y.abs() < 0.7 && flat(offset).length() < 2.0 => TraversalStatus::Done,
            // A slope may catch a fall half way.
            true if step.link.kind == LinkKind::Drop && offset.y < 0.0 => {
                TraversalStatus::Going(Intent::moving(velocity_towards(sight, landing, 2.0)))
            }
            true => TraversalStatus::Failed,
        }
    }

    fn climb(&mut self, sight: &Perception, step: &Step, hold: Vec3) -> TraversalStatus {
        let (player, end) = (&sight.player, step.end.feet);
        let is_ladder = |id| sight.course.objects.get(id).is_some_and(|object| object.kind == ObjectKind::Ladder);
        let Some(&(ladder, _)) = step.link.required_states().iter().find(|need| is_ladder(&need.0)) else {
            return TraversalStatus::Failed;
        };
        let (above, onwards) = (player.feet.y - end.y, flat(end - hold).normalize_or(heading(player.yaw)));
        if sight.is_supported() && above.abs() < 0.6 {
            return TraversalStatus::Done;
        }
        let keys = |forward: f32, right: f32| Intent { movement: Movement::Keys(forward, right), ..Intent::default() };
        // Only a sideways step leaves a ladder part of the way along it.
        let sidle = keys(0.0, right_of(heading(player.yaw)).dot(onwards).max(0.0)).facing(-right_of(onwards));
        let inwards = flat(sight.centre_of(ladder) - player.feet).normalize_or(onwards);
        TraversalStatus::Going(if end.y > step.start.y {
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
                false if above < 0.6 => Intent::moving(velocity_towards(sight, end, 0.0)),
                false if player.on_ground => {
                    down(Intent::moving(velocity_towards(sight, hold + outwards * 0.15, 0.5).clamp_length_max(1.8)))
                }
                // Steering backwards just as it takes hold would climb.
                false if flat(hold - player.feet).length() < 0.35 => down(keys(0.0, 0.0)),
                false => down(Intent::moving(velocity_towards(sight, hold + inwards * 0.1, 0.0))),
            }
        })
    }

    fn ride(&mut self, sight: &Perception, step: &Step) -> TraversalStatus {
        let Some(((lift, end), motion)) = step.end.floor.and_then(|floor| Some((floor, sight.motion(floor.0)?))) else {
            return TraversalStatus::Failed;
        };
        self.phase = Phase::Underway;
        let is_bound_there = sight.prop_state(lift) == end;
        if is_bound_there && !sight.is_moving(lift) {
            return if (sight.player.feet.y - step.end.feet.y).abs() < 1.0 {
                TraversalStatus::Done
            } else {
                TraversalStatus::Failed
            };
        }
        let returns =
            motion.opens == OpenMode::Always || (end == PropStates::CLOSED && motion.opens != OpenMode::OnRide);
        let rest = if returns { motion.returns_after.unwrap_or(1.0) + motion.seconds } else { 0.0 };
        if self.elapsed > 1.5 + rest + if is_bound_there { motion.seconds + TIMEOUT } else { 0.0 } {
            return TraversalStatus::Failed;
        }
        let aboard = Intent::moving(velocity_towards(sight, sight.centre_of(lift), 0.0).clamp_length_max(4.0));
        TraversalStatus::Going(if motion.opens == OpenMode::OnUse && !is_bound_there {
            aboard.using(sight, lift)
        } else {
            aboard
        })
    }
}
