//! Jumps onto a platform as it passes, or off one.

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    angles::{flat, right_of},
    walkable::{jump_range, velocity_to_land},
};

use super::{
    input::Intent,
    link_traversal::{Status, velocity_towards},
    perception::Perception,
    route::Step,
};

/// Metres from a platform's edge at which it takes off, and at which it lands.
const TAKE_OFF_INSET: f32 = 0.15;
const LANDING_INSET: f32 = 0.45;
/// The fraction of a jump's range that it counts on, and at most if the platform comes no nearer.
const SAFE_FRACTION: f32 = 0.72;
const FULL_FRACTION: f32 = 0.95;
/// Metres back from the edge at which it waits, for a running jump and any other, and the seconds from there.
const RUN_UP: f32 = 1.5;
const RUN_UP_SECONDS: f32 = 0.3;
const STEP_BACK: f32 = 0.5;
const STEP_BACK_SECONDS: f32 = 0.15;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum PlatformJump {
    #[default]
    Waiting,
    Running,
    Airborne,
}

/// The platforms that a step leaves and lands on.
fn platforms(view: &Perception, step: &Step) -> [Option<Id>; 2] {
    [view.grid.node(step.from).floor, step.end.floor].map(|floor| floor.map(|floor| floor.0))
}

/// Where it would take off, and where it would land, if it jumped in so many seconds.
fn ends(view: &Perception, step: &Step, delay: f32, flight: f32) -> [Vec3; 2] {
    let ([from, to], via) = (platforms(view, step), step.link.via().unwrap_or(step.end.feet));
    let point = |id: Option<Id>, seconds, near, inset| view.state.platform_point(view.world, id?, seconds, near, inset);
    let landing = |near: Vec3| point(to, delay + flight, near, LANDING_INSET).unwrap_or(via);
    let take_off = point(from, delay, landing(view.player.feet), TAKE_OFF_INSET).unwrap_or(step.start);
    [take_off, landing(take_off)]
}

impl PlatformJump {
    pub(super) fn update(&mut self, view: &Perception, step: &Step) -> Status {
        let (feet, runs) = (view.player.feet, step.link.run_up().is_some());
        let flight = jump_range(view.kind, 0.0, runs).map_or(0.0, |jump| jump.0);
        let [take_off, landing] = ends(view, step, 0.0, flight);
        let ahead = flat(landing - take_off).normalize_or_zero();
        match *self {
            Self::Waiting => {
                let (back, lead) = if runs { (RUN_UP, RUN_UP_SECONDS) } else { (STEP_BACK, STEP_BACK_SECONDS) };
                // The fraction of the range that the jump takes.
                let strain = |delay: f32| {
                    let [from, to] = ends(view, step, lead + delay, flight);
                    let range = jump_range(view.kind, to.y - from.y + 0.1, runs).filter(|_| from.y - to.y < 4.5);
                    range.map_or(f32::MAX, |(_, range)| flat(to - from).length() / range)
                };
                let aboard = platforms(view, step)[0].and_then(|id| {
                    view.state.platform_point(view.world, id, 0.0, take_off - ahead * back, TAKE_OFF_INSET)
                });
                let toward = flat(step.link.via().unwrap_or(landing) - step.start).normalize_or_zero();
                let stand = aboard.unwrap_or(take_off - toward * back);
                let is_clear = || {
                    let [from, to] = ends(view, step, lead, flight).map(|feet| feet + Vec3::Y * view.kind.height * 0.6);
                    let aside = right_of(flat(to - from).normalize_or_zero()) * (view.kind.radius + 0.15);
                    [aside, -aside].into_iter().all(|aside| view.is_clear(from + aside, to + aside, None))
                };
                let is_nearest = strain(0.0) < FULL_FRACTION && strain(0.1) >= strain(0.0);
                if flat(stand - feet).length() < 0.3
                    && view.player.on_ground
                    && (strain(0.0) < SAFE_FRACTION || is_nearest)
                    && is_clear()
                {
                    *self = Self::Running;
                }
                Status::Going(Intent::moving(velocity_towards(view, stand, 0.0).clamp_length_max(3.0)))
            }
            Self::Running => {
                let jump = flat(take_off - feet).length() < 0.2
                    || (take_off - feet).dot(ahead) < 0.05
                    || !view.player.on_ground;
                let course = if jump { ahead } else { flat(take_off - feet).normalize_or_zero() };
                *self = if jump { Self::Airborne } else { Self::Running };
                Status::Going(Intent {
                    jump,
                    ..Intent::moving(course * if runs { view.top_speed() * 1.2 } else { 3.0 })
                })
            }
            Self::Airborne if view.is_supported() => {
                let floor = view.state.floor_object().filter(|&id| view.motion(id).is_some());
                let has_landed = floor == platforms(view, step)[1] && (floor.is_some() || landing.distance(feet) < 2.0);
                if has_landed { Status::Done } else { Status::Failed }
            }
            Self::Airborne => {
                let (velocity, gravity) = (view.player.velocity, view.kind.gravity);
                let fall = (velocity.y * velocity.y + 2.0 * gravity * (feet.y - landing.y)).max(0.0).sqrt();
                let aim = |id| {
                    view.state.platform_point(view.world, id, (velocity.y + fall) / gravity, feet, LANDING_INSET * 1.5)
                };
                let landing = platforms(view, step)[1].and_then(aim).unwrap_or(landing);
                let wanted = velocity_to_land(feet, velocity, landing, gravity);
                Status::Going(Intent::moving(wanted.clamp_length_max(view.top_speed() * 1.1)))
            }
        }
    }
}
