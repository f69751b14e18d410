//! Turns the bot's intent into a player's commands, with a person's turning speed and aiming error.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    Command, TICK, WeaponSwitch,
    angles::{angle_delta, flat, heading, pitch_of, right_of, yaw_of},
};

use super::perception::Perception;

/// The fraction of the remaining turn that is made in a tick, so that aim trails a moving target.
const EASING: f32 = 0.22;
/// The fraction of its aiming error that is left when it takes its time over something that stands still.
pub(super) const STEADY_AIM: f32 = 0.1;
/// Seconds between two changes of the aim's drift.
const AIM_DRIFT_SECONDS: f32 = 0.3;

/// How the bot wants to move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Movement {
    #[default]
    Still,
    /// At this horizontal velocity, whichever way it looks.
    Velocity(Vec3),
    /// These fractions of forward and right, as on a ladder.
    Keys(f32, f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    pub(super) movement: Movement,
    pub(super) look: Option<Vec3>,
    /// The movement depends on looking that way, so aiming must wait.
    pub(super) look_locked: bool,
    /// It aims at something that stands still.
    pub(super) is_steady: bool,
    pub(super) jump: bool,
    pub(super) crouch: bool,
    /// Presses Use, once it would act on this.
    pub(super) use_object: Option<Id>,
    /// A prop that must be broken.
    pub(super) break_prop: Option<Id>,
    pub(super) fire: bool,
    pub(super) reload: bool,
    pub(super) switch: Option<WeaponSwitch>,
}

impl Intent {
    pub(super) fn moving(velocity: Vec3) -> Self {
        Self { movement: Movement::Velocity(velocity), ..Self::default() }
    }

    #[must_use]
    pub(super) fn facing(self, direction: Vec3) -> Self {
        Self { look: Some(direction), look_locked: true, ..self }
    }

    #[must_use]
    pub(super) fn using(self, view: &Perception, id: Id) -> Self {
        Self { use_object: Some(id), ..self.facing(view.centre_of(id) - view.eye) }
    }
}

pub(super) struct InputModel {
    random: fastrand::Rng,
    /// Degrees of yaw and pitch: the error now, and where it is drifting.
    error: Vec2,
    drift: Vec2,
    /// When Use may be pressed again.
    next_use_at: f32,
}

impl InputModel {
    pub(super) fn new(random: fastrand::Rng) -> Self {
        Self { random, error: Vec2::ZERO, drift: Vec2::ZERO, next_use_at: 0.0 }
    }

    pub(super) fn command(&mut self, view: &Perception, intent: &Intent) -> Command {
        let (yaw, pitch) = self.turn(view, intent);
        let (forward, right) = match intent.movement {
            Movement::Keys(forward, right) => (forward, right),
            Movement::Still => (0.0, 0.0),
            Movement::Velocity(velocity) => {
                let stick = stick_for(view, velocity);
                (stick.dot(heading(yaw)), stick.dot(right_of(heading(yaw))))
            }
        };
        let interact = view.now >= self.next_use_at
            && intent.use_object.is_some_and(|id| view.state.usable_object(view.world) == Some(id));
        if interact {
            self.next_use_at = view.now + 0.4;
        }
        let Intent { jump, crouch, fire, reload, switch, .. } = *intent;
        let run = view.kind.run_factor > 1.0;
        let buttons = Command { run, jump, crouch, fire, reload, interact, switch, ..Command::default() };
        buttons.looking(yaw, pitch).moving(forward, right)
    }

    fn turn(&mut self, view: &Perception, intent: &Intent) -> (f32, f32) {
        if self.random.f32() < TICK / AIM_DRIFT_SECONDS {
            self.drift =
                (Vec2::new(self.random.f32(), self.random.f32()) * 2.0 - 1.0) * view.skill.reflexes().aim_error;
        }
        self.error += (self.drift - self.error) * 0.1;
        let (yaw, pitch) = (view.player.yaw, view.player.pitch);
        let ahead = match intent.movement {
            Movement::Velocity(velocity) if velocity.length() > 1.0 => Some(velocity),
            _ => None,
        };
        let Some(look) = intent.look.or(ahead) else { return (yaw, pitch) };
        let wanted_yaw = if flat(look).length() > 0.02 { yaw_of(look) } else { yaw };
        let error = self.error * if intent.is_steady || intent.look_locked { STEADY_AIM } else { 1.0 };
        // It pulls against only some of the recoil.
        let pull = if intent.is_steady { 1.0 } else { 0.7 };
        let turn = Vec2::new(angle_delta(yaw, wanted_yaw), pitch_of(look) - view.recoil * pull - pitch) + error;
        let turn = (turn * EASING).clamp_length_max(view.skill.reflexes().turn_speed * TICK);
        (yaw + turn.x, pitch + turn.y)
    }
}

/// The stick input that brings the player to a velocity.
fn stick_for(view: &Perception, velocity: Vec3) -> Vec3 {
    let lack = velocity - flat(view.player.velocity);
    match view.is_supported() {
        true if view.player.swimming => (velocity + lack) / (view.top_speed() * view.kind.swim_factor).max(0.1),
        true => (velocity + lack * 1.5) / view.top_speed().max(0.1),
        false if lack.length() > 0.15 => lack.normalize(),
        false => Vec3::ZERO,
    }
    .clamp_length_max(1.0)
}
