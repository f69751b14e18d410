//! The player's body, camera and weapon.

use glam::Vec3;
use ridgeline_formats::project::Id;
use serde::{Deserialize, Serialize};

use super::Afflictions;
use crate::{command::Command, maths::direction, mover::Body, view::WeaponPhase};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum PlayerStance {
    #[default]
    Upright,
    Swimming,
    Climbing,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) body: Body,
    /// Shrinks and grows as they crouch.
    pub(crate) height: f32,
    pub(crate) stance: PlayerStance,
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
    /// The previous tick's command, which tells a press from a held button.
    pub(crate) held: Command,
    /// Seconds left of the jump buffer, and of coyote time.
    pub(crate) jump_wanted: f32,
    pub(crate) ground_grace: f32,
    /// Seconds after jumping off a ladder or out of water for which they can't climb or swim.
    pub(crate) leaping: f32,
    /// Seconds until the hurt sound may play again.
    #[serde(rename = "wincing")]
    pub(crate) hurt_cooldown: f32,
    /// The prop that they last stood on.
    pub(crate) last_floor: Option<Id>,
    /// Seconds under water.
    pub(crate) submerged: f32,
    /// How far the eye lags behind a step, and dips after a landing, with the dip's speed.
    pub(crate) lag: f32,
    pub(crate) dip: (f32, f32),
    pub(crate) camera: PlayerCamera,
    pub(crate) camera_before: PlayerCamera,
    pub(crate) invulnerable: bool,
    /// A jump pad has thrown them, so they will land unhurt.
    #[serde(default)]
    pub(crate) is_thrown: bool,
    #[serde(default)]
    pub(crate) afflictions: Afflictions,
}

/// What is blended from tick to tick for the first-person view.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PlayerCamera {
    pub(crate) eye: Vec3,
    pub(crate) recoil: f32,
    pub(crate) roll: f32,
    pub(crate) strides: f32,
    /// From 0, still, to 1 at a walk.
    pub(crate) bob: f32,
    /// From 0 to 1, at the weapon's full zoom.
    #[serde(default)]
    pub(crate) zoom: f32,
}

impl Player {
    pub(super) fn new(body: Body, yaw: f32, height: f32) -> Self {
        let mut player = Self { body, yaw, height, last_floor: body.stands_on(), ..Self::default() };
        player.camera.eye = body.feet + Vec3::Y * player.eye_height();
        Self { camera_before: player.camera, ..player }
    }

    pub(crate) fn eye_height(&self) -> f32 {
        (self.height - 0.15).max(self.height * 0.8)
    }

    pub(crate) fn aim(&self) -> Vec3 {
        direction(self.yaw, self.pitch + self.camera.recoil)
    }

    pub(crate) fn camera_at(&self, blend: f32) -> PlayerCamera {
        let (before, now) = (self.camera_before, self.camera);
        let mix = |before: f32, now: f32| before + (now - before) * blend;
        PlayerCamera {
            eye: before.eye.lerp(now.eye, blend),
            recoil: mix(before.recoil, now.recoil),
            roll: mix(before.roll, now.roll),
            strides: mix(before.strides, now.strides),
            bob: mix(before.bob, now.bob),
            zoom: mix(before.zoom, now.zoom),
        }
    }
}

/// The state of the weapon that the player holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WeaponState {
    pub(crate) phase: WeaponPhase,
    /// Seconds in this phase.
    pub(crate) elapsed: f32,
    /// Seconds since the last shot, while its clip may still be playing.
    pub(crate) since_shot: Option<f32>,
    /// An attack has begun whose shot has yet to be fired.
    pub(crate) swinging: bool,
    /// The weapon to change to.
    pub(crate) next: Option<String>,
    /// Seconds for which a press of Fire still counts.
    pub(crate) fire_wanted: f32,
    #[serde(default)]
    pub(crate) second_wanted: f32,
    /// The shot that is charging, or was last fired, is the second fire's.
    #[serde(default)]
    pub(crate) is_second: bool,
    /// Seconds for which that shot has been charged.
    #[serde(default)]
    pub(crate) charged: f32,
}
