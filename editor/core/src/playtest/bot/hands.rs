//! Turns the bot's intent into a player's commands, with a person's turning speed and aiming error.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    Command, Switch, TICK,
    angles::{flat, heading, pitch_of, right_of, turn_between, yaw_of},
};

use super::sight::Sight;

/// Degrees a second.
const FASTEST_TURN: f32 = 420.0;
/// The fraction of the remaining turn that is made in a tick, so that aim trails a moving target.
const EASING: f32 = 0.22;
/// Degrees by which the aim wanders, and seconds between two changes of its drift.
pub(super) const WANDER: f32 = 2.2;
const WANDER_SECONDS: f32 = 0.3;

/// How the bot wants to move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Stride {
    #[default]
    Still,
    /// At this horizontal velocity, whichever way it looks.
    At(Vec3),
    /// These fractions of forward and right, as on a ladder.
    Keys(f32, f32),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    pub(super) stride: Stride,
    pub(super) look: Option<Vec3>,
    /// The movement depends on looking that way, so aiming must wait.
    pub(super) needs_eyes: bool,
    pub(super) jump: bool,
    pub(super) crouch: bool,
    /// Presses Use, once it would act on this.
    pub(super) operate: Option<Id>,
    /// A prop that must be broken.
    pub(super) demolish: Option<Id>,
    pub(super) fire: bool,
    pub(super) reload: bool,
    pub(super) switch: Option<Switch>,
}

impl Intent {
    pub(super) fn moving(velocity: Vec3) -> Self {
        Self { stride: Stride::At(velocity), ..Self::default() }
    }

    #[must_use]
    pub(super) fn facing(self, direction: Vec3) -> Self {
        Self { look: Some(direction), needs_eyes: true, ..self }
    }

    #[must_use]
    pub(super) fn operating(self, sight: &Sight, id: Id) -> Self {
        Self { operate: Some(id), ..self.facing(sight.middle_of(id) - sight.eye) }
    }
}

pub(super) struct Hands {
    random: fastrand::Rng,
    /// Degrees of yaw and pitch: the error now, and where it is drifting.
    error: Vec2,
    drift: Vec2,
    /// When Use may be pressed again.
    rested_at: f32,
}

impl Hands {
    pub(super) fn new(random: fastrand::Rng) -> Self {
        Self { random, error: Vec2::ZERO, drift: Vec2::ZERO, rested_at: 0.0 }
    }

    pub(super) fn command(&mut self, sight: &Sight, intent: &Intent) -> Command {
        let (yaw, pitch) = self.turn(sight, intent);
        let (forward, right) = match intent.stride {
            Stride::Keys(forward, right) => (forward, right),
            Stride::Still => (0.0, 0.0),
            Stride::At(velocity) => {
                let wish = wish_for(sight, velocity);
                (wish.dot(heading(yaw)), wish.dot(right_of(heading(yaw))))
            }
        };
        let interact = sight.now >= self.rested_at
            && intent.operate.is_some_and(|id| sight.state.usable_object(sight.world) == Some(id));
        if interact {
            self.rested_at = sight.now + 0.4;
        }
        let Intent { jump, crouch, fire, reload, switch, .. } = *intent;
        let buttons = Command {
            run: sight.kind.run_factor > 1.0,
            jump,
            crouch,
            fire,
            reload,
            interact,
            switch,
            ..Command::default()
        };
        buttons.looking(yaw, pitch).moving(forward, right)
    }

    fn turn(&mut self, sight: &Sight, intent: &Intent) -> (f32, f32) {
        if self.random.f32() < TICK / WANDER_SECONDS {
            self.drift = (Vec2::new(self.random.f32(), self.random.f32()) * 2.0 - 1.0) * WANDER;
        }
        self.error += (self.drift - self.error) * 0.1;
        let (yaw, pitch) = (sight.player.yaw, sight.player.pitch);
        let ahead = match intent.stride {
            Stride::At(velocity) if velocity.length() > 1.0 => Some(velocity),
            _ => None,
        };
        let Some(look) = intent.look.or(ahead) else { return (yaw, pitch) };
        let wanted_yaw = if flat(look).length() > 0.02 { yaw_of(look) } else { yaw };
        // It pulls against only some of the recoil.
        let turn = Vec2::new(turn_between(yaw, wanted_yaw), pitch_of(look) - sight.recoil * 0.7 - pitch) + self.error;
        let turn = (turn * EASING).clamp_length_max(FASTEST_TURN * TICK);
        (yaw + turn.x, pitch + turn.y)
    }
}

/// The stick input that brings the player to a velocity.
fn wish_for(sight: &Sight, velocity: Vec3) -> Vec3 {
    let lack = velocity - flat(sight.player.velocity);
    match sight.is_settled() {
        true if sight.player.swimming => (velocity + lack) / (sight.top_speed() * sight.kind.swim_factor).max(0.1),
        true => (velocity + lack * 1.5) / sight.top_speed().max(0.1),
        false if lack.length() > 0.15 => lack.normalize(),
        false => Vec3::ZERO,
    }
    .clamp_length_max(1.0)
}
