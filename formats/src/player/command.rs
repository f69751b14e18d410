//! The input to one tick of the simulation, from a player, a bot or a replay.

use serde::{Deserialize, Serialize};

use crate::text::is_default;

const STEPS_PER_DEGREE: f32 = 65536.0 / 360.0;
/// Degrees above or below the horizon that the player can look.
pub const MAX_PITCH: f32 = 89.0;

/// The controls during one tick, in whole numbers so that a recording is exact.
///
/// Buttons say what is held; the simulation finds the presses. A tap shorter than a tick must be held for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Command {
    /// 127 is full speed.
    pub forward: i8,
    pub right: i8,
    /// Where the player looks, not how far they turned, in 65536ths of a circle.
    pub yaw: u16,
    pub pitch: i16,
    pub run: bool,
    /// Also swims up, and skips a fly-through.
    pub jump: bool,
    /// Also dives.
    pub crouch: bool,
    pub fire: bool,
    pub reload: bool,
    /// The Use button.
    pub interact: bool,
    /// Also zooms.
    #[serde(skip_serializing_if = "is_default")]
    pub second_fire: bool,
    /// Does nothing but what a script makes of it.
    #[serde(skip_serializing_if = "is_default")]
    pub ability: bool,
    /// A press turns the torch on or off.
    #[serde(skip_serializing_if = "is_default")]
    pub torch: bool,
    /// Acts on every tick that carries it. While a question or a keypad is open, it chooses there instead.
    pub switch: Option<WeaponSwitch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponSwitch {
    Slot(u8),
    Next,
    Previous,
}

impl Command {
    /// Looks this way, in degrees.
    #[must_use]
    pub fn looking(self, yaw: f32, pitch: f32) -> Self {
        let steps = |degrees: f32| (degrees * STEPS_PER_DEGREE).round() as i32;
        let pitch = pitch.clamp(-MAX_PITCH, MAX_PITCH);
        Self { yaw: steps(yaw % 360.0) as u16, pitch: steps(pitch) as i16, ..self }
    }

    /// Moves this way, each from -1 to 1.
    #[must_use]
    pub fn moving(self, forward: f32, right: f32) -> Self {
        let steps = |amount: f32| (amount.clamp(-1.0, 1.0) * 127.0).round() as i8;
        Self { forward: steps(forward), right: steps(right), ..self }
    }

    pub fn yaw_degrees(&self) -> f32 {
        f32::from(self.yaw) / STEPS_PER_DEGREE
    }

    pub fn pitch_degrees(&self) -> f32 {
        (f32::from(self.pitch) / STEPS_PER_DEGREE).clamp(-MAX_PITCH, MAX_PITCH)
    }
}
