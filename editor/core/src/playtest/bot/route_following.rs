//! Follows a route: walks and swims it, and opens the doors on the way.

use glam::Vec3;
use ridgeline_formats::project::{Id, object::OpenMode};
use ridgeline_sim::{
    TICK,
    angles::{flat, right_of},
    walkable::{LinkKind, NavLink, NodeId, Posture, PropStates},
};

use super::{
    input::{Intent, Movement},
    link_traversal::{self, Traversal, velocity_towards},
    perception::Perception,
    route::{Route, Step},
};

/// Seconds without getting nearer after which a step has failed, and the longest wait for a door or lift.
const STALL_TIMEOUT: f32 = 1.2;
const MAX_WAIT: f32 = 4.0;
/// Metres ahead that it cuts corners to, and ticks between two looks for one.
const SHORTCUT: f32 = 14.0;
const SHORTCUT_TICKS: u32 = 15;
const LANE: f32 = 0.3;
/// Metres a second beside a ledge.
const LEDGE_SPEED: f32 = 4.0;
/// Seconds that it allows for getting under a crusher.
const CRUSHER_SECONDS: f32 = 1.0;
/// How much longer than the best swimmer it expects to take.
const BREATH_MARGIN: f32 = 1.6;

pub(super) enum Status {
    Going(Intent),
    /// It is at the route's end, and keeps to it.
    Arrived(Intent),
    /// A door has swung while it waited on this node, so the route must be planned again.
    Outdated(NodeId),
    /// It could not leave this node by this kind of link.
    Failed(NodeId, LinkKind),
}

pub(super) struct RouteFollower<'a> {
    pub(super) route: Route<'a>,
    /// The step that it is making.
    at: usize,
    traversal: Traversal,
    /// The nearest that it has been to the step's end, and the seconds since.
    nearest: f32,
    stalled: f32,
    waited: f32,
    /// What it has waited for during this step.
    awaited: Option<Id>,
    /// Until when it looks down, to let go of a ladder that it took by mistake.
    look_down_until: f32,
    /// It has come up for air since it last swam where there is none.
    has_breathed: bool,
}

fn is_walk_or_swim(step: &Step) -> bool {
    matches!(step.link.kind, LinkKind::Walk | LinkKind::Swim) && step.link.via().is_none()
}

/// It waits for its lift or platform by itself.
fn is_carried(step: &Step) -> bool {
    matches!(step.link.kind, LinkKind::Ride | LinkKind::Transfer)
}

impl<'a> RouteFollower<'a> {
    pub(super) fn new(route: Route<'a>) -> Self {
        Self {
            route,
            at: 0,
            traversal: Traversal::default(),
            nearest: f32::MAX,
            stalled: 0.0,
            waited: 0.0,
            awaited: None,
            look_down_until: 0.0,
            has_breathed: false,
        }
    }

    pub(super) fn is_interruptible(&self, view: &Perception) -> bool {
        view.is_supported()
            && (self.route.steps.get(self.at).is_none_or(is_walk_or_swim) || !self.traversal.has_begun())
    }

    fn start_step(&mut self, step: usize) {
        (self.at, self.traversal, self.nearest, self.stalled, self.waited) =
            (step, Traversal::default(), f32::MAX, 0.0, 0.0);
    }

    pub(super) fn steer(&mut self, view: &Perception) -> Status {
        self.skip_steps(view);
        if let Some(intent) = self.come_up_for_air(view).or_else(|| self.stay_aboard(view)) {
            self.nearest = f32::MAX;
            return Status::Going(intent);
        }
        let Some(step) = self.route.steps.get(self.at) else { return self.finish(view) };
        let failure = Status::Failed(step.from, step.link.kind);
        if !is_carried(step)
            && self.is_interruptible(view)
            && let Some((id, intent, timeout)) = self.handle_blocker(view)
        {
            self.awaited = Some(id);
            (self.waited, self.nearest) = (self.waited + TICK, f32::MAX);
            return if self.waited > timeout { failure } else { Status::Going(intent) };
        }
        // A door that has swung may have pushed it aside, or come to rest across the route.
        if let Some(door) = self.awaited.filter(|&id| view.motion(id).is_some_and(|it| it.swing != Vec3::ZERO)) {
            self.waited += TICK;
            let is_swinging = view.is_moving(door) && self.waited < MAX_WAIT;
            return if is_swinging { Status::Going(Intent::moving(Vec3::ZERO)) } else { Status::Outdated(step.from) };
        }
        if is_walk_or_swim(step) {
            let (end, intent) = (step.end.feet, self.walk_step(view, step));
            let is_stalled = self.update_stall(view, end);
            return if is_stalled { failure } else { Status::Going(self.avoid_ladders(view, intent)) };
        }
        match self.traversal.update(view, step) {
            link_traversal::Status::Going(intent) if step.link.kind == LinkKind::Ladder => Status::Going(intent),
            link_traversal::Status::Going(intent) => Status::Going(self.avoid_ladders(view, intent)),
            link_traversal::Status::Failed => failure,
            link_traversal::Status::Done => {
                self.start_step(self.at + 1);
                self.steer(view)
            }
        }
    }

    /// Surfaces where it can, if the next stretch under water is longer than the breath that is left.
    fn come_up_for_air(&mut self, view: &Perception) -> Option<Intent> {
        let (steps, breath) = (self.route.steps.get(self.at..)?, view.kind.breath_seconds?);
        let is_under = |node: NodeId| view.grid.node(node).posture == Posture::Diving;
        let has_air = |node: NodeId| !is_under(node) || view.grid.links(node).iter().any(|link| !is_under(link.to));
        let is_here = view.player.swimming && has_air(steps.first()?.from);
        self.has_breathed = is_here && (self.has_breathed || view.player.breath >= 1.0);
        if !is_here || self.has_breathed || has_air(steps.get(1)?.link.to) {
            return None;
        }
        let airless = steps[1..].iter().take_while(|step| !has_air(step.link.to));
        let seconds: f32 = airless.map(|step| view.grid.seconds_for(step.from, step.link)).sum();
        let rising = Intent { jump: true, ..Intent::moving(velocity_towards(view, steps[0].start, 0.0)) };
        self.waited += TICK;
        (seconds * BREATH_MARGIN + 3.0 > breath * view.player.breath && self.waited < MAX_WAIT).then_some(rising)
    }

    /// Keeps to the middle of a platform until it is where the route walks off it.
    fn stay_aboard(&self, view: &Perception) -> Option<Intent> {
        let step = self.route.steps.get(self.at).filter(|step| !is_carried(step) && self.is_interruptible(view))?;
        let (lift, state) =
            view.grid.node(step.from).floor.filter(|floor| view.state.floor_object() == Some(floor.0))?;
        let is_away = view.motion(lift)?.opens == OpenMode::Always
            && (view.is_moving(lift) || !view.prop_state(lift).intersects(state));
        is_away.then(|| Intent::moving(velocity_towards(view, view.centre_of(lift), 0.0).clamp_length_max(4.0)))
    }

    fn update_stall(&mut self, view: &Perception, end: Vec3) -> bool {
        let distance = end.distance(view.player.feet);
        (self.nearest, self.stalled) =
            if distance < self.nearest - 0.1 { (distance, 0.0) } else { (self.nearest, self.stalled + TICK) };
        self.stalled > STALL_TIMEOUT
    }

    fn finish(&mut self, view: &Perception) -> Status {
        let (goal, posture) = (self.route.goal, view.grid.node(self.route.last).posture);
        let intent = with_posture(view, Intent::moving(velocity_towards(view, goal, 0.0)), goal, posture);
        let intent = self.avoid_ladders(view, intent);
        let has_arrived = goal.distance(view.player.feet) < 0.3 || self.update_stall(view, goal);
        if has_arrived { Status::Arrived(intent) } else { Status::Going(intent) }
    }

    /// Passes over the steps that are done, or that can be cut out.
    fn skip_steps(&mut self, view: &Perception) {
        let (steps, feet, mut at) = (&self.route.steps, view.player.feet, self.at);
        // A landing, or a shove, may have carried it a few steps on.
        let is_free = |step: &&Step| is_walk_or_swim(step) && step.link.required_states().is_empty();
        let ahead = steps[at..].iter().take(5).take_while(is_free).enumerate();
        at += ahead.filter(|(_, step)| step.end.feet.distance(feet) < 0.3).last().map_or(0, |(count, _)| count);
        while let Some(step) = steps.get(at).filter(|step| is_walk_or_swim(step)) {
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
        if let Some(lift) = view.state.floor_object() {
            let is_aboard =
                |step: &&Step| view.grid.node(step.from).floor.or(step.end.floor).is_some_and(|it| it.0 == lift);
            let aboard = steps[at..].iter().take_while(is_aboard);
            at += aboard.take(64).position(is_carried).unwrap_or(0);
        }
        if view.is_supported() && (at != self.at || view.state.tick().is_multiple_of(SHORTCUT_TICKS)) {
            at = self.shortcut(view, at);
        }
        if at != self.at {
            self.start_step(at);
        }
    }

    fn shortcut(&self, view: &Perception, at: usize) -> usize {
        let feet = view.player.feet;
        let can_skip = |step: &&Step| {
            is_walk_or_swim(step)
                && !step.by_ledge
                && step.link.required_states().is_empty()
                && matches!(step.end.posture, Posture::Standing | Posture::Swimming)
                && step.end.feet.distance(feet) < SHORTCUT
        };
        let mut count = self.route.steps[at..].iter().take(24).take_while(can_skip).count();
        while count > 1 {
            let end = self.route.steps[at + count - 1].end.feet;
            let is_safe = |part: u8| view.is_safe_at(feet.lerp(end, f32::from(part) / 10.0));
            // Lanes to either side keep the line from grazing a ledge.
            let aside = right_of(flat(end - feet).normalize_or_zero()) * LANE;
            let is_open = self.route.steps[at..at + count].iter().all(|step| step.end.open);
            let lanes = if is_open { &[Vec3::ZERO][..] } else { &[Vec3::ZERO, aside, -aside] };
            let is_clear = |&lane: &Vec3| view.grid.walks_straight(feet + lane, end + lane, &|id| view.prop_state(id));
            if (1..10).all(is_safe) && lanes.iter().all(is_clear) {
                return at + count - 1;
            }
            count /= 2;
        }
        at
    }

    fn walk_step(&self, view: &Perception, step: &Step) -> Intent {
        let ahead = || self.route.steps[self.at..].iter().take(4);
        let stop = ahead().find(|step| !is_walk_or_swim(step)).map(|step| step.start);
        let is_near_ledge = ahead().any(|step| step.by_ledge && step.end.feet.distance(view.player.feet) < 3.0);
        let mut speed = if is_near_ledge && !view.constraints.is_hurried { LEDGE_SPEED } else { view.top_speed() };
        if let Some(stop) = stop {
            speed = speed.min(flat(stop - view.player.feet).length() * 6.0 + 2.0);
        }
        let offset = flat(step.end.feet - view.player.feet);
        let is_wet = step.end.posture.is_wet();
        let velocity =
            if is_wet { (offset * 16.0).clamp_length_max(speed) } else { offset.normalize_or_zero() * speed };
        let is_low = |step: &Step, metres: f32| {
            step.end.posture == Posture::Crouching && step.end.feet.distance(view.player.feet) < metres
        };
        // It stands up only when it is well past what it ducked under.
        let behind = &self.route.steps[self.at.saturating_sub(3)..self.at];
        let ducks = ahead().any(|step| is_low(step, 1.8)) || behind.iter().any(|step| is_low(step, 0.9));
        let intent = Intent::moving(if step.by_ledge { velocity } else { steer_round_characters(view, velocity) });
        with_posture(view, intent, step.end.feet, if ducks { Posture::Crouching } else { step.end.posture })
    }

    fn avoid_ladders(&mut self, view: &Perception, intent: Intent) -> Intent {
        if view.player.climbing {
            self.look_down_until = view.now + 0.6;
        }
        let Movement::Velocity(velocity) = intent.movement else { return intent };
        let down = intent.facing(velocity.normalize_or_zero() - Vec3::Y * 1.5);
        match view.player.climbing {
            true if view.player.pitch < -36.0 => Intent { movement: Movement::Keys(1.0, 0.0), ..down },
            true => Intent { movement: Movement::Keys(-1.0, 0.0), ..down },
            false if view.now < self.look_down_until => down,
            false => intent,
        }
    }

    /// What to do about the first door, lift or crate ahead that blocks the route, and the timeout in seconds.
    fn handle_blocker(&self, view: &Perception) -> Option<(Id, Intent, f32)> {
        let feet = view.player.feet;
        for (count, step) in self.route.steps[self.at..].iter().enumerate().take(24) {
            let distance = if count == 0 { 0.0 } else { step.start.distance(feet) };
            if is_carried(step) || distance > 8.0 {
                break;
            }
            let needs = step.link.required_states().iter();
            let needs = needs.filter(|need| !is_under_crusher(view, self.route.steps[self.at].from, need.0));
            for &(id, needed) in needs.filter(|&&(id, needed)| !is_ready(view, step, id, needed)) {
                let (still, motion) = (Intent::moving(Vec3::ZERO), view.motion(id));
                let timeout = MAX_WAIT + motion.map_or(0.0, |it| (it.seconds + it.returns_after.unwrap_or(0.0)) * 2.0);
                let can_move =
                    motion.is_some_and(|motion| motion.opens != OpenMode::ByTrigger) && view.missing_key(id).is_none();
                let breakable = view.breakable(id).filter(|_| needed.intersects(PropStates::GONE) && !can_move);
                if let Some(breakable) = breakable.filter(|_| !view.prop_state(id).intersects(needed)) {
                    let range = breakable.explosion.as_ref().map_or(1.0, |explosion| explosion.radius + 2.0);
                    let in_sight = || view.is_clear(view.eye, view.centre_of(id), Some(id));
                    if distance < 0.6 || (distance < range && in_sight()) {
                        let intent = Intent { break_prop: Some(id), ..still };
                        return Some((id, intent, timeout + breakable.health * 0.05));
                    }
                } else if distance < if step.end.floor.is_some() { 1.4 } else { 0.9 } {
                    let by_hand = motion.is_some_and(|motion| motion.opens == OpenMode::OnUse)
                        && !view.prop_state(id).intersects(needed);
                    return Some((id, if by_hand { still.using(view, id) } else { still }, timeout));
                }
            }
            if !is_walk_or_swim(step) {
                break;
            }
        }
        None
    }
}

fn is_ready(view: &Perception, step: &Step, id: Id, needed: PropStates) -> bool {
    // Once aboard, there is nothing to be gained by waiting.
    let is_aboard = view.state.floor_object() == Some(id) && step.end.floor.is_some_and(|floor| floor.0 == id);
    let is_about_to_crush = view.motion(id).is_some_and(|motion| {
        let rested = view.state.motion_of(id).rested;
        let is_crusher = motion.crush > 0.0 && motion.opens == OpenMode::Always && !motion.is_looping();
        is_crusher && rested > (motion.returns_after.unwrap_or(1.0) - CRUSHER_SECONDS).max(0.1)
    });
    is_aboard
        || view.is_looping(id)
        || (view.prop_state(id).intersects(needed) && !view.is_moving(id) && !is_about_to_crush)
}

/// There, waiting is the worst that it could do.
fn is_under_crusher(view: &Perception, node: NodeId, id: Id) -> bool {
    let is_covered = |link: &NavLink| link.required_states().iter().any(|need| need.0 == id);
    view.motion(id).is_some_and(|motion| motion.crush > 0.0)
        && view.state.floor_object() != Some(id)
        && view.grid.links(node).iter().all(is_covered)
}

/// Ducks, dives or rises for a place.
fn with_posture(view: &Perception, intent: Intent, place: Vec3, posture: Posture) -> Intent {
    let rise = place.y - view.player.feet.y;
    match view.player.swimming {
        true => Intent { crouch: posture.is_wet() && rise < -0.2, jump: posture.is_wet() && rise > 0.3, ..intent },
        false => Intent { crouch: posture == Posture::Crouching, ..intent },
    }
}

/// Bends a velocity round whoever stands just ahead.
fn steer_round_characters(view: &Perception, velocity: Vec3) -> Vec3 {
    let (ahead, speed) = velocity.normalize_and_length();
    let blocking = view.state.characters(view.world).find_map(|character| {
        let (offset, room) = (character.feet - view.player.feet, character.kind.radius + view.kind.radius);
        let aside = flat(offset).reject_from_normalized(ahead);
        let is_ahead = (0.0..room + 0.8).contains(&offset.dot(ahead)) && aside.length() < room && offset.y.abs() < 1.5;
        (character.health > 0.0 && is_ahead).then(|| aside.normalize_or(ahead.cross(Vec3::Y)))
    });
    blocking.map_or(velocity, |aside| (ahead - aside * 1.2).normalize_or_zero() * speed)
}
