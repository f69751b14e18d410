//! Triggers: when something happens, and the conditions hold, the actions run in order.

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use super::actions::{ActionId, Actions};
use super::{
    Id,
    definitions::{Explosion, Items, Music},
};
use crate::{AssetPath, text::is_default};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Trigger {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    pub when: TriggerEvent,
    /// All must hold.
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition>,
    pub actions: Actions,
    /// Otherwise it fires only once.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// For `TriggerEvent::Used`: what the player is offered, such as "Lower the bridge".
    #[serde(skip_serializing_if = "is_default")]
    pub prompt: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum TriggerEvent {
    #[default]
    LevelStarts,
    /// The player enters this zone.
    Entered(Id),
    Left(Id),
    /// The player presses Use on this prop or character.
    Used(Id),
    /// This character dies, or this prop breaks.
    Killed(Id),
    /// The last character or breakable prop of this group that is in play is gone.
    GroupCleared(String),
    PickedUp(Id),
    /// This many seconds into the level, and as often again if the trigger repeats.
    Timer(f32),
    VariableChanged(String),
}

/// Variables are whole numbers that begin each level at zero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    Equals(String, i32),
    AtLeast(String, i32),
    Has(Items),
    /// These have all been killed, broken, picked up or removed.
    Gone(Target),
    /// The player is in this zone.
    Inside(Id),
    ObjectiveDone(String),
    Not(Box<Condition>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Object(Id),
    /// Every object with this `group`.
    Group(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    /// Queues a line of dialogue.
    Say(DialogueLine),
    /// Adds an objective, or rewords the one of the same name.
    Objective(Objective),
    CompleteObjective(String),
    /// Opens doors and lifts, even locked ones.
    Open(Target),
    Close(Target),
    Toggle(Target),
    /// Spawns dormant objects, and respawns those that were killed, broken or picked up.
    Spawn(Target),
    /// Takes objects out of play. A prop must be one that play can change.
    Remove(Target),
    /// Sends characters after the player.
    Alert(Target),
    Give(Items),
    /// Taking health hurts.
    Take(Items),
    Set(String, i32),
    Add(String, i32),
    Sound {
        sound: AssetPath,
        /// Heard from this object, or else from everywhere.
        #[serde(default, skip_serializing_if = "is_default")]
        at: Option<Id>,
    },
    /// Replaces all three loops; one that is left out falls silent.
    Music(Music),
    Explode {
        at: Id,
        #[serde(default)]
        explosion: Explosion,
    },
    /// Flies the camera through these views. The player can't act or be hurt meanwhile.
    FlyThrough(Vec<CameraStop>),
    /// Seconds before the next action.
    Wait(f32),
    Checkpoint,
    /// Ends the level, and goes on with the one of this name.
    ChangeLevel(String),
    /// Ends the level as an exit does.
    FinishLevel,
    /// Ends the whole game with its ending and credits.
    Win,
    /// Ends the attempt, with this message.
    Lose(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Line", default, deny_unknown_fields)]
pub struct DialogueLine {
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: String,
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub voice: Option<AssetPath>,
    /// When absent, long enough to read.
    #[serde(skip_serializing_if = "is_default")]
    pub seconds: Option<f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Objective {
    pub name: String,
    pub text: String,
    /// The object that the compass points to.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<Id>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CameraStop {
    pub position: Vec3,
    pub look_at: Vec3,
    /// Until the next stop; at the last, until the player has control again.
    pub seconds: f32,
}
