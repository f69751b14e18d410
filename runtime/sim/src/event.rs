//! The events that a tick emits for drawing, sound and the HUD. The simulation never reads them.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{Id, definitions::Beam},
};
use serde::{Deserialize, Serialize};

use crate::script::ScriptError;

/// Someone who can deal or take damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Combatant {
    Player,
    Character(Id),
    /// A turret, a trap, or an object whose script fires.
    Object(Id),
}

/// Every sound is a separate `Sound` event, so the others need only be drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Without a position, it is not spatialised.
    Sound {
        sound: AssetPath,
        position: Option<Vec3>,
    },
    /// A gun went off. For the player, `HeldWeapon::muzzle` is where the flash belongs.
    Fired {
        by: Combatant,
        muzzle: Vec3,
        direction: Vec3,
    },
    /// The flight of one bullet.
    Tracer {
        by: Combatant,
        from: Vec3,
        to: Vec3,
    },
    /// A shot struck a surface.
    Impact {
        position: Vec3,
        normal: Vec3,
        surface: ImpactSurface,
    },
    /// `scorch` is a point and normal on something that never moves.
    Explosion {
        position: Vec3,
        radius: f32,
        scorch: Option<(Vec3, Vec3)>,
    },
    /// A breakable prop of about this radius broke.
    Broke {
        object: Id,
        position: Vec3,
        radius: f32,
    },
    /// Something went into the water.
    Splash {
        position: Vec3,
    },
    /// The player hurt a character.
    Hit {
        character: Id,
        head: bool,
        killed: bool,
    },
    /// The player was hurt, from this place if there is one.
    Hurt {
        damage: f32,
        from: Option<Vec3>,
        by: Option<Combatant>,
    },
    /// A character was killed, by anyone.
    Died {
        character: Id,
    },
    /// The title of what was picked up.
    PickedUp {
        title: Arc<str>,
    },
    /// The player tried a door without the key of this title.
    Locked {
        key: Arc<str>,
    },
    /// An objective was added, reworded or completed.
    Objective {
        text: Arc<str>,
        done: bool,
    },
    /// It is drawn for a moment.
    Beam {
        by: Option<Combatant>,
        from: Vec3,
        to: Vec3,
        beam: Beam,
    },
    /// The player's shot hit a prop.
    Struck {
        object: Id,
    },
    /// The player must look along `yaw` from now on, if they are the one.
    Teleported {
        who: Combatant,
        from: Vec3,
        to: Vec3,
        yaw: f32,
    },
    /// The player was thrown into the air.
    Launched,
    SecretFound,
    /// A script was stopped.
    ScriptFailed(Arc<ScriptError>),
    /// A script called `print`. The text begins with its file and line.
    Printed(Arc<str>),
    /// A trigger fired, and its actions have begun. For a behaviour or a script, this is its object.
    Triggered {
        trigger: Id,
    },
    /// The game should be saved now.
    Checkpoint,
    /// `State::outcome` now says how.
    Ended,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImpactSurface {
    Ground,
    Prop,
    /// A prop that can move or vanish, so a decal would not stay on it.
    DynamicProp,
    Flesh,
}

/// How a level ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// On to the level of this name, or else to the next in order.
    Finished { next: Option<String> },
    /// The whole game is won.
    Won,
    /// The player's health ran out.
    Died,
    /// A trigger ended the attempt with this message.
    Lost(String),
}
