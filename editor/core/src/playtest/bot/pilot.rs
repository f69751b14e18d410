//! Follows a route: walks and swims it, and opens the doors on the way.

use glam::Vec3;
use ridgeline_formats::project::{Id, object::Opens};
use ridgeline_sim::{
    TICK,
    angles::{flat, right_of},
    walkable::{Poses, Posture, SpotId, Way},
};

use super::{
    hands::{Intent, Stride},
    manoeuvres::{Manoeuvre, Progress, towards},
    route::{Route, Step},
    sight::Sight,
};

/// Seconds without getting nearer after which a step has failed, and the longest wait for a door or lift.
const PATIENCE: f32 = 1.2;
const LONGEST_WAIT: f32 = 4.0;
/// Metres ahead that it cuts corners to, and ticks between two looks for one.
const SHORTCUT: f32 = 14.0;
const SHORTCUT_TICKS: u32 = 15;
const LANE: f32 = 0.3;
/// Metres a second beside a ledge.
const CAREFUL: f32 = 4.0;

pub(super) enum Report {
    Going(Intent),
    /// It is at the route's end, and keeps to it.
    Arrived(Intent),
    /// A door has swung while it waited on this node, so the route must be planned again.
    Outdated(SpotId),
    /// It could not leave this node by this kind of link.
    Failed(SpotId, Way),
}

pub(super) struct Pilot<'a> {
    pub(super) route: Route<'a>,
    /// The step that it is making.
    at: usize,
    manoeuvre: Manoeuvre,
    /// The nearest that it has been to the step's end, and the seconds since.
    nearest: f32,
    stalled: f32,
    waited: f32,
    /// What it has waited for during this step.
    awaited: Option<Id>,
    /// Until when it looks down, to let go of a ladder that it took by mistake.
    shy_until: f32,
}

fn is_plain(step: &Step) -> bool {
    matches!(step.link.way, Way::Walk | Way::Swim) && step.link.via().is_none()
}

impl<'a> Pilot<'a> {
    pub(super) fn new(route: Route<'a>) -> Self {
        Self {
            route,
            at: 0,
            manoeuvre: Manoeuvre::default(),
            nearest: f32::MAX,
            stalled: 0.0,
            waited: 0.0,
            awaited: None,
            shy_until: 0.0,
        }
    }

    /// Whether it can be interrupted.
    pub(super) fn is_at_ease(&self, sight: &Sight) -> bool {
        sight.is_settled() && (self.route.steps.get(self.at).is_none_or(is_plain) || !self.manoeuvre.has_begun())
    }

    fn go_to(&mut self, step: usize) {
        (self.at, self.manoeuvre, self.nearest, self.stalled, self.waited) =
            (step, Manoeuvre::default(), f32::MAX, 0.0, 0.0);
    }

    pub(super) fn steer(&mut self, sight: &Sight) -> Report {
        self.catch_up(sight);
        let Some(step) = self.route.steps.get(self.at) else { return self.finish(sight) };
        let failure = Report::Failed(step.from, step.link.way);
        if step.link.way != Way::Ride
            && self.is_at_ease(sight)
            && let Some((id, intent, allowance)) = self.clear_the_way(sight)
        {
            self.awaited = Some(id);
            (self.waited, self.nearest) = (self.waited + TICK, f32::MAX);
            return if self.waited > allowance { failure } else { Report::Going(intent) };
        }
        // A door that has swung may have pushed it aside, or come to rest across the route.
        if let Some(door) = self.awaited.filter(|&id| sight.motion(id).is_some_and(|it| it.swing != Vec3::ZERO)) {
            self.waited += TICK;
            let is_swinging = sight.is_moving(door) && self.waited < LONGEST_WAIT;
            return if is_swinging { Report::Going(Intent::moving(Vec3::ZERO)) } else { Report::Outdated(step.from) };
        }
        if is_plain(step) {
            let (end, intent) = (step.end.feet, self.travel(sight, step));
            return if self.stalls(sight, end) { failure } else { Report::Going(self.shun_ladders(sight, intent)) };
        }
        match self.manoeuvre.perform(sight, step) {
            Progress::Going(intent) if step.link.way == Way::Ladder => Report::Going(intent),
            Progress::Going(intent) => Report::Going(self.shun_ladders(sight, intent)),
            Progress::Failed => failure,
            Progress::Done => {
                self.go_to(self.at + 1);
                self.steer(sight)
            }
        }
    }

    fn stalls(&mut self, sight: &Sight, end: Vec3) -> bool {
        let distance = end.distance(sight.player.feet);
        (self.nearest, self.stalled) =
            if distance < self.nearest - 0.1 { (distance, 0.0) } else { (self.nearest, self.stalled + TICK) };
        self.stalled > PATIENCE
    }

    fn finish(&mut self, sight: &Sight) -> Report {
        let (goal, posture) = (self.route.goal, sight.surfaces.spot(self.route.last).posture);
        let intent = with_posture(sight, Intent::moving(towards(sight, goal, 0.0)), goal, posture);
        let intent = self.shun_ladders(sight, intent);
        if goal.distance(sight.player.feet) < 0.3 || self.stalls(sight, goal) {
            Report::Arrived(intent)
        } else {
            Report::Going(intent)
        }
    }

    /// Passes over the steps that are done, or that can be cut out.
    fn catch_up(&mut self, sight: &Sight) {
        let (steps, feet, mut at) = (&self.route.steps, sight.player.feet, self.at);
        // A landing, or a shove, may have carried it a few steps on.
        let ahead = steps[at..].iter().take(5).take_while(|step| is_plain(step) && step.link.needs().is_empty());
        at += ahead
            .enumerate()
            .filter(|(_, step)| step.end.feet.distance(feet) < 0.3)
            .last()
            .map_or(0, |(count, _)| count);
        while let Some(step) = steps.get(at).filter(|step| is_plain(step)) {
            let offset = step.end.feet - feet;
            let near = if step.end.open { step.end.side * 0.4 } else { 0.22 };
            let is_past = flat(offset).length() < 0.6 && offset.dot(flat(step.end.feet - step.start)) < 0.0;
            let slack = if step.end.posture.is_wet() { 0.5 } else { 0.7 } + if step.end.open { near } else { 0.0 };
            if !((flat(offset).length() < near || is_past) && offset.y.abs() < slack) {
                break;
            }
            at += 1;
        }
        // A lift may set off as soon as it is stepped on.
        if let Some(lift) = sight.state.floor() {
            let aboard = steps[at..].iter().take_while(|step| step.end.floor.is_some_and(|floor| floor.0 == lift));
            at += aboard.take(64).position(|step| step.link.way == Way::Ride).unwrap_or(0);
        }
        if sight.is_settled() && (at != self.at || sight.state.tick().is_multiple_of(SHORTCUT_TICKS)) {
            at = self.shortcut(sight, at);
        }
        if at != self.at {
            self.go_to(at);
        }
    }

    fn shortcut(&self, sight: &Sight, at: usize) -> usize {
        let feet = sight.player.feet;
        let can_skip = |step: &&Step| {
            is_plain(step)
                && !step.by_brink
                && step.link.needs().is_empty()
                && matches!(step.end.posture, Posture::Standing | Posture::Swimming)
                && step.end.feet.distance(feet) < SHORTCUT
        };
        let mut count = self.route.steps[at..].iter().take(24).take_while(can_skip).count();
        while count > 1 {
            let end = self.route.steps[at + count - 1].end.feet;
            let is_safe = |part: u8| sight.hazard_at(feet.lerp(end, f32::from(part) / 10.0), 1.0, |_| true) == 0.0;
            // Lanes to either side keep the line from grazing a ledge.
            let aside = right_of(flat(end - feet).normalize_or_zero()) * LANE;
            let is_open = self.route.steps[at..at + count].iter().all(|step| step.end.open);
            let lanes = if is_open { &[Vec3::ZERO][..] } else { &[Vec3::ZERO, aside, -aside] };
            let is_clear = |&lane: &Vec3| sight.surfaces.walks_straight(feet + lane, end + lane, &|id| sight.pose(id));
            if (1..10).all(is_safe) && lanes.iter().all(is_clear) {
                return at + count - 1;
            }
            count /= 2;
        }
        at
    }

    fn travel(&self, sight: &Sight, step: &Step) -> Intent {
        let ahead = || self.route.steps[self.at..].iter().take(4);
        let stop = ahead().find(|step| !is_plain(step)).map(|step| step.start);
        let mut speed = if ahead().any(|step| step.by_brink && step.end.feet.distance(sight.player.feet) < 3.0) {
            CAREFUL
        } else {
            sight.top_speed()
        };
        if let Some(stop) = stop {
            speed = speed.min(flat(stop - sight.player.feet).length() * 6.0 + 2.0);
        }
        let offset = flat(step.end.feet - sight.player.feet);
        let velocity = if step.end.posture.is_wet() {
            (offset * 8.0).clamp_length_max(speed)
        } else {
            offset.normalize_or_zero() * speed
        };
        let ducks = ahead()
            .any(|step| step.end.posture == Posture::Crouching && step.end.feet.distance(sight.player.feet) < 1.8);
        let intent = Intent::moving(if step.by_brink { velocity } else { round_bodies(sight, velocity) });
        with_posture(sight, intent, step.end.feet, if ducks { Posture::Crouching } else { step.end.posture })
    }

    fn shun_ladders(&mut self, sight: &Sight, intent: Intent) -> Intent {
        if sight.player.climbing {
            self.shy_until = sight.now + 0.6;
        }
        let Stride::At(velocity) = intent.stride else { return intent };
        let down = intent.facing(velocity.normalize_or_zero() - Vec3::Y * 1.5);
        match sight.player.climbing {
            true => Intent { stride: Stride::Keys(if sight.player.pitch < -36.0 { 1.0 } else { -1.0 }, 0.0), ..down },
            false if sight.now < self.shy_until => down,
            false => intent,
        }
    }

    /// What to do about the first door, lift or crate ahead that blocks the route, and the timeout in seconds.
    fn clear_the_way(&self, sight: &Sight) -> Option<(Id, Intent, f32)> {
        let feet = sight.player.feet;
        for (count, step) in self.route.steps[self.at..].iter().enumerate().take(24) {
            let distance = if count == 0 { 0.0 } else { step.start.distance(feet) };
            if step.link.way == Way::Ride || distance > 8.0 {
                break;
            }
            for &(id, needed) in step.link.needs().iter().filter(|&&(id, needed)| !is_ready(sight, step, id, needed)) {
                let (still, motion) = (Intent::moving(Vec3::ZERO), sight.motion(id));
                let allowance =
                    LONGEST_WAIT + motion.map_or(0.0, |it| (it.seconds + it.returns_after.unwrap_or(0.0)) * 2.0);
                let can_move =
                    motion.is_some_and(|motion| motion.opens != Opens::ByTrigger) && sight.missing_key(id).is_none();
                let breakable = sight.breakable(id).filter(|_| needed.meets(Poses::GONE) && !can_move);
                if let Some(breakable) = breakable.filter(|_| !sight.pose(id).meets(needed)) {
                    let range = breakable.explosion.as_ref().map_or(1.0, |explosion| explosion.radius + 2.0);
                    if distance < 0.6 || (distance < range && sight.is_clear(sight.eye, sight.middle_of(id), Some(id)))
                    {
                        return Some((id, Intent { demolish: Some(id), ..still }, allowance + breakable.health * 0.05));
                    }
                } else if distance < if step.end.floor.is_some() { 1.4 } else { 0.9 } {
                    let by_hand =
                        motion.is_some_and(|motion| motion.opens == Opens::OnUse) && !sight.pose(id).meets(needed);
                    return Some((id, if by_hand { still.operating(sight, id) } else { still }, allowance));
                }
            }
            if !is_plain(step) {
                break;
            }
        }
        None
    }
}

fn is_ready(sight: &Sight, step: &Step, id: Id, needed: Poses) -> bool {
    // Once aboard, there is nothing to be gained by waiting.
    let is_aboard = sight.state.floor() == Some(id) && step.end.floor.is_some_and(|floor| floor.0 == id);
    is_aboard || (sight.pose(id).meets(needed) && !sight.is_moving(id))
}

/// Ducks, dives or rises for a place.
fn with_posture(sight: &Sight, intent: Intent, place: Vec3, posture: Posture) -> Intent {
    let rise = place.y - sight.player.feet.y;
    match sight.player.swimming {
        true => Intent { crouch: posture.is_wet() && rise < -0.2, jump: posture.is_wet() && rise > 0.3, ..intent },
        false => Intent { crouch: posture == Posture::Crouching, ..intent },
    }
}

/// Bends a velocity round whoever stands just ahead.
fn round_bodies(sight: &Sight, velocity: Vec3) -> Vec3 {
    let (ahead, speed) = velocity.normalize_and_length();
    let blocking = sight.state.characters(sight.world).find_map(|character| {
        let (offset, room) = (character.feet - sight.player.feet, character.kind.radius + sight.kind.radius);
        let aside = flat(offset).reject_from_normalized(ahead);
        let is_ahead = (0.0..room + 0.8).contains(&offset.dot(ahead)) && aside.length() < room && offset.y.abs() < 1.5;
        (character.health > 0.0 && is_ahead).then(|| aside.normalize_or(ahead.cross(Vec3::Y)))
    });
    blocking.map_or(velocity, |aside| (ahead - aside * 1.2).normalize_or_zero() * speed)
}
