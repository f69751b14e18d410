//! Read-only views of a game in progress, for drawing, the HUD and the editor.
//!
//! `blend` interpolates from the previous tick, at 0, to the latest, at 1.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    AssetPath,
    model::{Model, Pose},
    project::{
        Colour, Id,
        behaviours::Behaviour,
        definitions::{EnemyConfig, Faction, Projectile, WeaponConfig},
    },
};
use serde::{Deserialize, Serialize};

/// A character, pickup, projectile or changing prop, to be drawn.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ActorView<'a> {
    /// None for projectiles and dropped pickups.
    pub object: Option<Id>,
    /// None where the model is missing.
    pub model: Option<&'a Arc<Model>>,
    pub transform: Affine3A,
    pub pose: Pose,
    /// From 1, just hit, down to 0.
    pub flash: f32,
}

/// For trails and glow. The model is among the actors.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct ProjectileView<'a> {
    pub kind: &'a Projectile,
    pub position: Vec3,
    pub velocity: Vec3,
}

/// The camera. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraView {
    /// With steps, crouching and landings smoothed.
    pub position: Vec3,
    /// As last commanded; at first, as the start faces. While `scripted` is false, newer input may replace these.
    pub yaw: f32,
    pub pitch: f32,
    /// To be added to the pitch. Shots go where the sum points.
    pub recoil: f32,
    pub roll: f32,
    /// How many times the view is magnified.
    pub zoom: f32,
    pub under_water: bool,
    /// A fly-through has the camera.
    pub scripted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerView {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub on_ground: bool,
    pub crouched: bool,
    pub swimming: bool,
    pub climbing: bool,
    /// A jump pad has thrown them, and they have yet to land.
    pub thrown: bool,
    pub burning: bool,
    pub slowed: bool,
    /// Footsteps taken, with the fraction of the next: the phase for a bobbing head.
    pub strides: f32,
    /// The fraction of breath that is left.
    pub breath: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeaponPhase {
    #[default]
    Drawing,
    Ready,
    Firing,
    Reloading,
    Lowering,
}

#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct HeldWeapon<'a> {
    pub name: &'a str,
    pub kind: &'a WeaponConfig,
    /// None where the model is missing.
    pub model: Option<&'a Arc<Model>>,
    /// In the camera's space, with the weapon's offset, its bob, and a procedural motion for any clip that it lacks.
    pub transform: Affine3A,
    pub pose: Pose,
    /// In the camera's space.
    pub muzzle: Vec3,
    pub phase: WeaponPhase,
    /// From 0 to 1 through the phase.
    pub progress: f32,
    /// Shots in the magazine, if it has one.
    pub loaded: Option<u32>,
    /// Shots in reserve, if it uses ammunition.
    pub spare: Option<u32>,
    /// From 0 to 1, while a shot is being charged.
    pub charge: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectiveView<'a> {
    pub text: &'a str,
    pub done: bool,
    /// Where the compass points.
    pub target: Option<Vec3>,
}

/// A door or lift.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MotionView {
    /// From 0, closed, to 1.
    pub open: f32,
    /// It is at its far end, or on its way there.
    pub opening: bool,
    /// It has been opened with its key.
    pub unlocked: bool,
    /// Seconds for which it has waited at one end.
    pub rested: f32,
}

/// What pressing Use would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UseAction<'a> {
    Open,
    Close,
    /// It needs the key of this title.
    Locked(&'a str),
    /// Fires a trigger with this prompt, which may be empty.
    Trigger(&'a str),
    Read,
    /// Opens a secret door, of which the player must be told nothing.
    Hidden,
}

/// A question, a keypad or a note.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuView<'a> {
    pub content: MenuContent<'a>,
    /// The number keys that it takes, in the order that they are shown.
    pub choices: Vec<u8>,
    pub highlighted: u8,
    /// Reload closes it, and so does walking away.
    pub can_close: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MenuContent<'a> {
    Question { speaker: &'a str, text: &'a str, answers: &'a [String] },
    Keypad { typed: String, length: usize },
    Note { title: &'a str, text: &'a str },
}

/// A line of the HUD that a variable, a behaviour or a script asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HudLine<'a> {
    Score(i32),
    Variable {
        title: &'a str,
        value: i32,
    },
    Countdown {
        title: &'a str,
        seconds: f32,
    },
    Text(&'a str),
    /// With no colour, it has the theme's.
    Bar {
        title: &'a str,
        fraction: f32,
        colour: Option<Colour>,
    },
}

/// A behaviour that is in play and turned on, for the effects that show it.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct BehaviourView<'a> {
    pub object: Id,
    pub behaviour: &'a Behaviour,
    /// Places its object's `bounds`.
    pub transform: Affine3A,
    pub bounds: ridgeline_formats::bounds::Aabb,
    /// From 0 to 1: how near a camera is to raising the alarm.
    pub alarm: f32,
}

/// The loops that should be heard now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Soundtrack<'a> {
    pub calm: Option<&'a AssetPath>,
    pub combat: Option<&'a AssetPath>,
    pub ambience: Option<&'a AssetPath>,
    pub in_combat: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Statistics {
    /// Until the level ended.
    pub ticks: u32,
    pub kills: u32,
    /// Hostile characters that have been in play.
    pub enemies: u32,
    pub shots: u32,
    /// Shots that hurt a character.
    pub hits: u32,
    pub head_shots: u32,
    pub pickups: u32,
    pub damage_taken: f32,
    #[serde(default)]
    pub secrets_found: u32,
    #[serde(default)]
    pub secrets: u32,
}

#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct CharacterView<'a> {
    pub id: Id,
    pub kind: &'a EnemyConfig,
    pub side: Faction,
    /// Places its model, and its kind's weak points.
    pub transform: Affine3A,
    pub burning: bool,
    pub slowed: bool,
    pub feet: Vec3,
    pub yaw: f32,
    pub health: f32,
    pub activity: Activity,
    /// Why it started that activity.
    pub reason: ActivityReason,
    /// Whether it has someone to fight.
    pub fighting: bool,
    /// Its remaining path, with the next point last.
    pub path: &'a [Vec3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Activity {
    #[default]
    Idle,
    Patrol,
    Follow,
    Investigate,
    Chase,
    Attack,
    TakeCover,
    Flee,
    Pain,
    /// Plays a clip that it has been told to.
    Perform,
    Dead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ActivityReason {
    #[default]
    Placed,
    SawTarget,
    HeardNoise,
    AlertedByAlly,
    AlertedByTrigger,
    WasHurt,
    LowHealth,
    TargetInRange,
    AttackFinished,
    Recovered,
    LostSight,
    TargetDied,
    FoundNothing,
    SawPlayer,
    Killed,
    Ordered,
}

impl ActivityReason {
    /// Text to show after the activity's name.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Placed => "placed so",
            Self::SawTarget => "saw its target",
            Self::HeardNoise => "heard a noise",
            Self::AlertedByAlly => "alerted by an ally",
            Self::AlertedByTrigger => "alerted by a trigger",
            Self::WasHurt => "was hurt",
            Self::LowHealth => "low on health",
            Self::TargetInRange => "target in range",
            Self::AttackFinished => "finished an attack",
            Self::Recovered => "recovered",
            Self::LostSight => "lost sight of its target",
            Self::TargetDied => "its target died",
            Self::FoundNothing => "found nothing",
            Self::SawPlayer => "saw the player",
            Self::Killed => "was killed",
            Self::Ordered => "told to by a trigger or a script",
        }
    }
}
