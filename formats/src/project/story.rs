//! Triggers: when something happens, and the conditions hold, the actions run in order.

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use super::actions::{ActionId, Actions};
use super::{
    Id,
    definitions::{Explosion, Faction, Items, Music},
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
    /// Run instead when a condition doesn't hold. That never uses up a trigger that fires only once.
    #[serde(skip_serializing_if = "is_default")]
    pub otherwise: Actions,
    /// Otherwise it fires only once.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// For `TriggerEvent::Used`: what the player is offered, such as "Lower the bridge".
    #[serde(skip_serializing_if = "is_default")]
    pub prompt: String,
}

impl Trigger {
    /// Those of `otherwise` too.
    pub fn all_actions(&self) -> impl Iterator<Item = &Action> + Clone {
        self.actions.iter().chain(&self.otherwise)
    }

    pub fn branch(&self, is_otherwise: bool) -> &Actions {
        if is_otherwise { &self.otherwise } else { &self.actions }
    }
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
    /// The player or any character enters this zone.
    AnyoneEntered(Id),
    /// The player steps onto this prop.
    SteppedOn(Id),
    /// This character or prop is hit.
    Damaged(Id),
    /// The health of this character or breakable prop falls below a fraction of the whole.
    HealthBelow(Id, f32),
    PlayerHurt,
    PlayerHealthBelow(f32),
    /// This character, camera or turret catches sight of the player.
    Seen(Id),
    /// A behaviour of this object does what it is for, as when a button is pressed or a lock is solved.
    Activated(Id),
    /// The player gives the answer of this number, from 1, to the question that sets this variable.
    Answered(String, i32),
}

impl TriggerEvent {
    /// The object that it is about.
    pub fn object(&self) -> Option<Id> {
        use TriggerEvent::*;
        match *self {
            Entered(id) | Left(id) | Used(id) | Killed(id) | PickedUp(id) | AnyoneEntered(id) => Some(id),
            SteppedOn(id) | Damaged(id) | HealthBelow(id, _) | Seen(id) | Activated(id) => Some(id),
            LevelStarts | GroupCleared(_) | Timer(_) | VariableChanged(_) | Answered(..) => None,
            PlayerHurt | PlayerHealthBelow(_) => None,
        }
    }
}

/// Variables are whole numbers that begin each level at zero, unless `Definitions::variables` makes them last.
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
    /// Two variables are equal.
    Same(String, String),
    /// The first variable is greater than the second.
    Exceeds(String, String),
    /// Holds this fraction of the time.
    Chance(f32),
}

/// Whose body an action moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    #[default]
    Player,
    /// The character who entered the zone of `TriggerEvent::AnyoneEntered`, or else the player.
    Activator,
    Characters(Target),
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
    /// Starts behaviours, and motions that never stop.
    TurnOn(Target),
    TurnOff(Target),
    /// Puts them where an object was placed, facing as it does.
    Teleport {
        #[serde(default)]
        who: Subject,
        to: Id,
    },
    /// Adds metres a second along the level's axes.
    Push {
        #[serde(default)]
        who: Subject,
        velocity: Vec3,
    },
    /// A prop keeps to the clip. A character plays it once.
    PlayClip(Target, String),
    /// Makes characters another of `Definitions::enemies`, with the same fraction of their health.
    ChangeKind(Target, String),
    ChangeSide(Target, Faction),
    /// Waits for the player's answer.
    Ask(Question),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    #[serde(skip_serializing_if = "is_default")]
    pub speaker: String,
    pub text: String,
    /// The rules ignore any beyond `ranges::MAX_ANSWERS`.
    pub answers: Vec<String>,
    /// Is set to the answer's number, from 1.
    pub variable: String,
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
