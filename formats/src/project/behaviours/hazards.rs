//! Behaviours that put the player in danger.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::setting::settings;
use crate::{
    AssetPath,
    project::{
        Id,
        definitions::{Faction, Shot},
        ranges,
        story::Target,
        visit::TextKind,
    },
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wave {
    /// A name in `Definitions::enemies`.
    pub enemy: String,
    pub count: u32,
}

impl Default for Wave {
    fn default() -> Self {
        Self { enemy: String::new(), count: 3 }
    }
}

settings! {
    /// Hurts whoever touches it, as lava or acid does.
    Hurt {
        /// It is dealt twice a second, starting at the first touch.
        damage: f32 = 30.0 => Number("Damage", ranges::POINTS, " a second"),
        /// An enemy's resistance to fire counts.
        fire: bool = false => Toggle("Is fire"),
        enemies: bool = true => Toggle("Enemies too"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Shakes when it is stood on, and then breaks.
    Collapse {
        delay: f32 = 0.8 => Number("Breaks after", ranges::DURATION, " s"),
        /// Otherwise it is gone for good.
        returns_after: Option<f32> = Some(5.0) => OptionalSeconds("Returns after"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Turns to the nearest foe in sight, and shoots.
    Turret {
        side: Faction = Faction::Hostile => Side("Side"),
        range: f32 = 20.0 => Number("Sees", ranges::DISTANCE, " m"),
        turn_speed: f32 = 90.0 => Number("Turns at", ranges::TURN_SPEED, "°/s"),
        interval: f32 = 0.6 => Number("Between shots", ranges::WEAPON_SECONDS, " s"),
        muzzle: Vec3 = Vec3::new(0.0, 1.1, -0.6) => Offset("Muzzle"),
        sound: Option<AssetPath> = None => Sound("Sound"),
        shot: Shot = Shot { damage: 4.0, spread: 3.0, ..Shot::default() } => Shot("Shot"),
    }

    /// Shoots the way that it faces, again and again, and spares nobody.
    Trap {
        interval: f32 = 1.5 => Number("Between shots", ranges::WEAPON_SECONDS, " s"),
        muzzle: Vec3 = Vec3::new(0.0, 1.0, -0.6) => Offset("Muzzle"),
        sound: Option<AssetPath> = None => Sound("Sound"),
        shot: Shot = Shot::default() => Shot("Shot"),
    }

    /// Sweeps from side to side, and raises the alarm if it sees the player for long enough.
    Camera {
        range: f32 = 14.0 => Number("Sees", ranges::DISTANCE, " m"),
        angle: f32 = 50.0 => Number("Sight cone", ranges::SIGHT_ANGLE, "°"),
        /// From one end of its sweep to the other.
        sweep: f32 = 90.0 => Number("Sweeps", ranges::SIGHT_ANGLE, "°"),
        /// How long it must see the player.
        seconds: f32 = 1.0 => Number("Alarm after", ranges::SECONDS, " s"),
        /// The alarm sends the enemies within this distance after the player.
        alert_range: f32 = 30.0 => Number("Alerts within", ranges::DISTANCE, " m"),
        lens: Vec3 = Vec3::new(0.0, 2.5, -0.3) => Offset("Lens"),
        /// What the alarm opens, spawns and turns on.
        activates: Option<Target> = None => Activates("Activates"),
        sound: Option<AssetPath> = None => Sound("Alarm"),
    }

    /// Sends waves of enemies, each when the last is dead. On a zone, it waits for the player to enter.
    Spawner {
        waves: Vec<Wave> = Vec::new() => Waves("Waves"),
        /// Enemies appear at each in turn.
        points: Vec<Vec3> = vec![Vec3::new(0.0, 0.0, -10.0)] => Points("Spawn point"),
        interval: f32 = 0.7 => Number("One every", ranges::DURATION, " s"),
        pause: f32 = 2.0 => Number("Wave pause", ranges::DURATION, " s"),
        /// After the last wave, it starts again.
        endless: bool = false => Toggle("Endless"),
        /// What is opened, spawned and turned on when the last wave is dead.
        activates: Option<Target> = None => Activates("Activates"),
        sound: Option<AssetPath> = None => Sound("Sound"),
    }

    /// Shows a clock that runs down. On a zone, it waits for the player to enter. Turn it off to stop it.
    Countdown {
        seconds: f32 = 60.0 => Number("Lasts", ranges::DURATION, " s"),
        /// Shown beside the clock.
        title: String = String::new() => Text("Title", TextKind::Label),
        /// At zero, the attempt ends with the message.
        loses: bool = true => Toggle("Loses"),
        message: String = "Time ran out".into() => Text("Message", TextKind::Defeat),
        /// What is opened, spawned and turned on at zero.
        activates: Option<Target> = None => Activates("Activates"),
        /// Entering this zone stops the clock.
        finish: Id = Id::NONE => Zone("Finish zone"),
    }
}
