//! Traverses the links that aren't plain walks: jumps, drops, ladders, banks and lifts.

use glam::Vec3;
use ridgeline_formats::project::object::{Kind, Opens};
use ridgeline_sim::{
    TICK,
    angles::{flat, heading, right_of},
    walkable::{Poses, Way, velocity_to_land},
};

use super::{
    hands::{Intent, Stride},
    route::Step,
    sight::Sight,
};

/// Seconds that any one may take, besides a second for each metre.
const ALLOWANCE: f32 = 3.0;
const STEPPING_OFF: f32 = 2.2;

pub(super) enum Progress {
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
pub(super) struct Manoeuvre {
    phase: Phase,
    elapsed: f32,
}

/// The velocity that arrives at a position at `speed`.
pub(super) fn towards(sight: &Sight, place: Vec3, speed: f32) -> Vec3 {
    let offset = flat(place - sight.player.feet);
    offset.normalize_or_zero() * (offset.length() * 6.0 + speed).min(sight.top_speed())
}

fn steering(sight: &Sight, landing: Vec3) -> Intent {
    let wanted = velocity_to_land(sight.player.feet, sight.player.velocity, landing, sight.kind.gravity);
    Intent::moving(wanted.clamp_length_max(sight.top_speed() * 1.1))
}

impl Manoeuvre {
    pub(super) fn has_begun(&self) -> bool {
        self.phase > Phase::Approach
    }

    pub(super) fn perform(&mut self, sight: &Sight, step: &Step) -> Progress {
        self.elapsed += TICK;
        let via = step.link.via().unwrap_or(step.end.feet);
        if step.link.way == Way::Ride {
            return self.ride(sight, step);
        }
        if self.elapsed > ALLOWANCE + step.start.distance(step.end.feet) {
            return Progress::Failed;
        }
        if self.phase == Phase::Approach {
            let start = step.link.run_up().unwrap_or(step.start);
            let offset = start - sight.player.feet;
            if sight.is_settled() && offset.y.abs() > 1.5 {
                return Progress::Failed;
            }
            let is_placed = flat(offset).length() <= 0.15 && (step.link.way != Way::Jump || sight.player.on_ground);
            if !(is_placed || (sight.player.climbing && step.link.way == Way::Ladder)) {
                return Progress::Going(Intent::moving(towards(sight, start, 0.6)));
            }
            self.phase = Phase::Launch;
        }
        match step.link.way {
            Way::Ladder => self.climb(sight, step, via),
            _ if self.phase == Phase::Underway => self.land(sight, step, via),
            Way::Jump => self.jump(sight, step, via),
            way => {
                let ahead = flat(via - step.start).normalize_or_zero();
                self.phase = if sight.is_settled() { Phase::Launch } else { Phase::Underway };
                let intent = Intent { crouch: sight.player.crouched, ..Intent::moving(ahead * STEPPING_OFF) };
                let is_there = sight.is_settled() && via.distance(sight.player.feet) < 0.4;
                if is_there {
                    Progress::Done
                } else {
                    Progress::Going(if way == Way::Swim { intent.facing(ahead) } else { intent })
                }
            }
        }
    }

    fn jump(&mut self, sight: &Sight, step: &Step, landing: Vec3) -> Progress {
        let ahead = flat(landing - step.start).normalize_or_zero();
        let short = (step.start - sight.player.feet).dot(ahead);
        let runs = step.link.run_up().is_some();
        let run =
            Intent::moving(flat(step.start + ahead - sight.player.feet).normalize_or_zero() * sight.top_speed() * 1.2);
        if runs && short > 0.05 && sight.player.on_ground {
            return Progress::Going(run);
        }
        self.phase = Phase::Underway;
        Progress::Going(Intent { jump: true, ..if runs { run } else { Intent::moving(flat(landing - step.start)) } })
    }

    fn land(&mut self, sight: &Sight, step: &Step, landing: Vec3) -> Progress {
        let offset = landing - sight.player.feet;
        match sight.is_settled() {
            false => Progress::Going(steering(sight, landing)),
            true if offset.y.abs() < 0.7 && flat(offset).length() < 2.0 => Progress::Done,
            // A slope may catch a fall half way.
            true if step.link.way == Way::Drop && offset.y < 0.0 => {
                Progress::Going(Intent::moving(towards(sight, landing, 2.0)))
            }
            true => Progress::Failed,
        }
    }

    fn climb(&mut self, sight: &Sight, step: &Step, hold: Vec3) -> Progress {
        let (player, end) = (&sight.player, step.end.feet);
        let is_ladder = |id| sight.course.objects.get(id).is_some_and(|object| object.kind == Kind::Ladder);
        let Some(&(ladder, _)) = step.link.needs().iter().find(|need| is_ladder(&need.0)) else {
            return Progress::Failed;
        };
        let (above, onwards) = (player.feet.y - end.y, flat(end - hold).normalize_or(heading(player.yaw)));
        if sight.is_settled() && above.abs() < 0.6 {
            return Progress::Done;
        }
        let keys = |forward: f32, right: f32| Intent { stride: Stride::Keys(forward, right), ..Intent::default() };
        // Only a sideways step leaves a ladder part of the way along it.
        let sidle = keys(0.0, right_of(heading(player.yaw)).dot(onwards).max(0.0)).facing(-right_of(onwards));
        let inwards = flat(sight.middle_of(ladder) - player.feet).normalize_or(onwards);
        Progress::Going(if end.y > step.start.y {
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
                false if above < 0.6 => Intent::moving(towards(sight, end, 0.0)),
                false if player.on_ground => {
                    down(Intent::moving(towards(sight, hold + outwards * 0.15, 0.5).clamp_length_max(1.8)))
                }
                // Steering backwards just as it takes hold would climb.
                false if flat(hold - player.feet).length() < 0.35 => down(keys(0.0, 0.0)),
                false => down(Intent::moving(towards(sight, hold + inwards * 0.1, 0.0))),
            }
        })
    }

    fn ride(&mut self, sight: &Sight, step: &Step) -> Progress {
        let Some(((lift, end), motion)) = step.end.floor.and_then(|floor| Some((floor, sight.motion(floor.0)?))) else {
            return Progress::Failed;
        };
        self.phase = Phase::Underway;
        let is_bound_there = sight.pose(lift) == end;
        if is_bound_there && !sight.is_moving(lift) {
            return if (sight.player.feet.y - step.end.feet.y).abs() < 1.0 { Progress::Done } else { Progress::Failed };
        }
        let returns = motion.opens == Opens::Always || (end == Poses::CLOSED && motion.opens != Opens::OnRide);
        let rest = if returns { motion.returns_after.unwrap_or(1.0) + motion.seconds } else { 0.0 };
        if self.elapsed > 1.5 + rest + if is_bound_there { motion.seconds + ALLOWANCE } else { 0.0 } {
            return Progress::Failed;
        }
        let aboard = Intent::moving(towards(sight, sight.middle_of(lift), 0.0).clamp_length_max(4.0));
        Progress::Going(if motion.opens == Opens::OnUse && !is_bound_there {
            aboard.operating(sight, lift)
        } else {
            aboard
        })
    }
}
