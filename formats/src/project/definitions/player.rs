use serde::{Deserialize, Serialize};

use super::items::Items;
use crate::{
    AssetPath,
    project::{light::Torch, script::AttachedScript},
    text::is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "PlayerKind", default, deny_unknown_fields)]
pub struct PlayerConfig {
    pub health: f32,
    pub most_armour: f32,
    /// The fraction of damage that armour takes while it lasts.
    pub armour_share: f32,
    pub height: f32,
    pub crouched_height: f32,
    pub radius: f32,
    /// Metres a second at a walk. The factors multiply it.
    pub speed: f32,
    pub run_factor: f32,
    pub crouch_factor: f32,
    pub swim_factor: f32,
    pub jump_height: f32,
    /// The highest ledge that is walked up without a jump.
    pub step_height: f32,
    /// Degrees. Steeper ground can't be stood on.
    pub steepest_slope: f32,
    /// Metres a second squared, for everything in the game.
    pub gravity: f32,
    /// Metres that can be fallen unhurt.
    pub safe_fall: f32,
    /// Damage for each metre beyond that.
    pub fall_damage: f32,
    /// Seconds under water before drowning begins. None never drowns.
    pub breath_seconds: Option<f32>,
    /// What a new game begins with.
    pub loadout: Items,
    #[serde(skip_serializing_if = "is_default")]
    pub scripts: Vec<AttachedScript>,
    #[serde(skip_serializing_if = "is_default")]
    pub torch: Option<Torch>,
    pub sounds: PlayerSounds,
}

impl Default for PlayerConfig {
    fn default() -> Self {
        Self {
            health: 100.0,
            most_armour: 100.0,
            armour_share: 0.6,
            height: 1.8,
            crouched_height: 1.1,
            radius: 0.35,
            speed: 5.5,
            run_factor: 1.55,
            crouch_factor: 0.5,
            swim_factor: 0.7,
            jump_height: 1.15,
            step_height: 0.5,
            steepest_slope: 46.0,
            gravity: 20.0,
            safe_fall: 6.0,
            fall_damage: 7.0,
            breath_seconds: Some(20.0),
            loadout: Items::default(),
            scripts: Vec::new(),
            torch: None,
            sounds: PlayerSounds::default(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlayerSounds {
    /// Played in turn.
    pub footsteps: Vec<AssetPath>,
    pub jump: Option<AssetPath>,
    pub land: Option<AssetPath>,
    pub hurt: Option<AssetPath>,
    pub death: Option<AssetPath>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Difficulties {
    pub easy: DifficultyScale,
    pub normal: DifficultyScale,
    pub hard: DifficultyScale,
}

impl Difficulties {
    pub fn get(&self, difficulty: Difficulty) -> DifficultyScale {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => self.normal,
            Difficulty::Hard => self.hard,
        }
    }
}

impl Default for Difficulties {
    fn default() -> Self {
        Self {
            easy: DifficultyScale { enemy_damage: 0.5, enemy_delay: 1.4, enemy_spread: 1.3 },
            normal: DifficultyScale::default(),
            hard: DifficultyScale { enemy_damage: 1.4, enemy_delay: 0.7, enemy_spread: 0.8 },
        }
    }
}

/// Multipliers that a difficulty applies to hostile characters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Handicap", default, deny_unknown_fields)]
pub struct DifficultyScale {
    pub enemy_damage: f32,
    /// Multiplies the reaction time, and the time between attacks.
    pub enemy_delay: f32,
    pub enemy_spread: f32,
}

impl Default for DifficultyScale {
    fn default() -> Self {
        Self { enemy_damage: 1.0, enemy_delay: 1.0, enemy_spread: 1.0 }
    }
}
