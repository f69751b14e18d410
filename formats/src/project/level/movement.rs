//! How the player moves in one level, where that differs from the rest of the game.

use serde::{Deserialize, Serialize};

use crate::project::definitions::PlayerConfig;

/// Each field replaces the one of the same name in [`PlayerConfig`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Movement {
    pub height: f32,
    pub radius: f32,
    pub speed: f32,
    pub run_factor: f32,
    pub jump_height: f32,
    pub step_height: f32,
    pub gravity: f32,
    pub safe_fall: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self::of(&PlayerConfig::default())
    }
}

impl Movement {
    pub fn of(player: &PlayerConfig) -> Self {
        let PlayerConfig { height, radius, speed, run_factor, jump_height, step_height, gravity, safe_fall, .. } =
            *player;
        Self { height, radius, speed, run_factor, jump_height, step_height, gravity, safe_fall }
    }

    pub fn applied_to(self, player: &PlayerConfig) -> PlayerConfig {
        let Self { height, radius, speed, run_factor, jump_height, step_height, gravity, safe_fall } = self;
        PlayerConfig {
            height,
            radius,
            speed,
            run_factor,
            jump_height,
            step_height,
            gravity,
            safe_fall,
            ..player.clone()
        }
    }
}
