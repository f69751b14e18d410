//! Enemies, bosses and friends, which differ by data alone.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    defence::{Phase, Resistances, WeakPoint},
    weapon::Shot,
};
use crate::{AssetPath, bounds::Aabb, model::Model, project::script::AttachedScript, text::is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "EnemyKind", default, deny_unknown_fields)]
pub struct EnemyConfig {
    pub title: String,
    pub model: AssetPath,
    pub side: Faction,
    /// Shows its health on the screen while it fights.
    pub boss: bool,
    pub health: f32,
    /// Kilograms. The heavier, the less it is pushed.
    pub mass: f32,
    pub radius: f32,
    pub height: f32,
    pub eye_height: f32,
    /// Where shots leave, from its feet: +X is right, +Y up and -Z ahead.
    pub muzzle: Vec3,
    /// The fraction of its height, from the top, that is head, where the model has no hit boxes.
    pub head_share: f32,
    /// Multiplies the damage of a bullet to the head.
    pub head_factor: f32,
    pub locomotion: Locomotion,
    pub walk_speed: f32,
    pub run_speed: f32,
    /// Degrees a second.
    pub turn_speed: f32,
    pub sight_range: f32,
    /// Degrees from one edge of its sight to the other.
    pub sight_angle: f32,
    /// Multiplies the distance at which it notices a noise.
    pub hearing: f32,
    /// Metres within which it alerts its own side.
    pub alert_range: f32,
    /// From first sight to first attack.
    pub reaction_seconds: f32,
    /// How long it looks for someone it has lost.
    pub search_seconds: f32,
    /// It closes in until it is this near, and sees its target.
    pub preferred_range: f32,
    /// From 0 to 1: how often a hit makes it flinch.
    pub pain_chance: f32,
    /// From 0 to 1: how often a hit sends it to a waypoint marked as cover.
    pub cover_chance: f32,
    /// It runs away, once, when its health falls below this fraction.
    pub flee_below: f32,
    pub opens_doors: bool,
    /// It rides the lifts that the player can, between waypoints.
    #[serde(skip_serializing_if = "is_default")]
    pub uses_lifts: bool,
    /// Metres that it can jump up. With any, it also jumps gaps.
    #[serde(skip_serializing_if = "is_default")]
    pub jump_height: f32,
    /// A friend keeps near the player once it has seen them.
    pub follows: bool,
    pub attacks: Vec<Attack>,
    /// Names in `Definitions::pickups`, left where it dies.
    pub drops: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub resistances: Resistances,
    #[serde(skip_serializing_if = "is_default")]
    pub weak_points: Vec<WeakPoint>,
    #[serde(skip_serializing_if = "is_default")]
    pub phases: Vec<Phase>,
    #[serde(skip_serializing_if = "is_default")]
    pub scripts: Vec<AttachedScript>,
    pub sounds: EnemySounds,
}

impl Default for EnemyConfig {
    fn default() -> Self {
        Self {
            title: String::new(),
            model: AssetPath::default(),
            side: Faction::Hostile,
            boss: false,
            health: 60.0,
            mass: 80.0,
            radius: 0.4,
            height: 1.8,
            eye_height: 1.65,
            muzzle: Vec3::new(0.15, 1.35, -0.6),
            head_share: 0.17,
            head_factor: 2.5,
            locomotion: Locomotion::Walk,
            walk_speed: 1.6,
            run_speed: 4.0,
            turn_speed: 420.0,
            sight_range: 45.0,
            sight_angle: 140.0,
            hearing: 1.0,
            alert_range: 15.0,
            reaction_seconds: 0.6,
            search_seconds: 8.0,
            preferred_range: 10.0,
            pain_chance: 0.5,
            cover_chance: 0.0,
            flee_below: 0.0,
            opens_doors: true,
            uses_lifts: false,
            jump_height: 0.0,
            follows: false,
            attacks: Vec::new(),
            drops: Vec::new(),
            resistances: Resistances::default(),
            weak_points: Vec::new(),
            phases: Vec::new(),
            scripts: Vec::new(),
            sounds: EnemySounds::default(),
        }
    }
}

impl EnemyConfig {
    /// A working enemy with a gun, whose body fits `model`.
    pub fn for_model(path: AssetPath, model: &Model) -> Self {
        let bounds = model.bounds.unwrap_or(Aabb::UNIT);
        let centimetres = |metres: f32| (metres * 100.0).round() / 100.0;
        let height = centimetres(bounds.max.y.clamp(0.2, 30.0));
        // The narrower side, since arms, guns and tails stick out along the other.
        let radius = centimetres((bounds.size().x.min(bounds.size().z) * 0.5).clamp(height * 0.18, height * 0.6));
        Self {
            title: path.stem().to_owned(),
            model: path,
            radius,
            height,
            eye_height: centimetres(height * 0.9),
            muzzle: Vec3::new(0.0, centimetres(height * 0.72), -radius),
            uses_lifts: true,
            attacks: vec![Attack::default()],
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Faction {
    #[default]
    Hostile,
    /// Fights hostile characters if it has attacks. The player can't hurt it.
    Friendly,
    /// Fights the player, and every other side. Each number is a side of its own.
    Rival(u8),
}

impl Faction {
    /// Whether it fights the player.
    pub fn is_hostile(self) -> bool {
        self != Self::Friendly
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Locomotion {
    #[default]
    Walk,
    Fly,
    /// Never leaves the water.
    Swim,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    /// The clip to play, whose Strike markers time the shots. When absent, one with the role Attack.
    pub clip: Option<String>,
    /// The metres to the target between which it is chosen.
    pub range: (f32, f32),
    /// Seconds from its end until it can be chosen again.
    pub cooldown: f32,
    /// Seconds until the shot, where the clip has no marker.
    pub wind_up: f32,
    /// Shots for each marker.
    pub burst: u32,
    pub burst_interval: f32,
    /// Leaps at the target at up to this many metres a second, and strikes on reaching it.
    pub leap: Option<f32>,
    pub shot: Shot,
    pub sound: Option<AssetPath>,
}

impl Default for Attack {
    fn default() -> Self {
        Self {
            clip: None,
            range: (0.0, 30.0),
            cooldown: 1.2,
            wind_up: 0.35,
            burst: 1,
            burst_interval: 0.12,
            leap: None,
            shot: Shot { damage: 7.0, spread: 3.0, ..Shot::default() },
            sound: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EnemySounds {
    pub alert: Option<AssetPath>,
    pub pain: Option<AssetPath>,
    pub death: Option<AssetPath>,
    /// At each Footstep marker.
    pub footstep: Option<AssetPath>,
}
