//! Ready-made behaviours, as an object stores them. What each does is in a file of its own in the simulation.

mod hazards;
mod movement;
mod rewards;
mod setting;
mod switches;

pub use hazards::{Camera, Collapse, Countdown, Hurt, Spawner, Trap, Turret, Wave};
pub use movement::{Conveyor, JumpPad, Teleporter, Wind};
pub use rewards::{Note, PowerUp, PowerUpEffect, Score, Secret, Sign};
pub use setting::{Setting, SettingValue};
pub use switches::{Button, Keypad, SequenceLock};

use serde::{Deserialize, Serialize};

macro_rules! behaviours {
    ($($name:ident $title:literal,)*) => {
        /// An object has at most one of each kind.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Behaviour {
            $($name($name),)*
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum BehaviourKind {
            $($name,)*
        }

        impl Behaviour {
            pub fn kind(&self) -> BehaviourKind {
                match self { $(Self::$name(_) => BehaviourKind::$name,)* }
            }

            pub fn settings(&mut self) -> Vec<Setting<'_>> {
                match self { $(Self::$name(it) => it.settings(),)* }
            }
        }

        impl BehaviourKind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title,)* }
            }

            pub fn description(self) -> &'static str {
                match self { $(Self::$name => $name::ABOUT.trim_start(),)* }
            }

            pub fn with_defaults(self) -> Behaviour {
                match self { $(Self::$name => Behaviour::$name($name::default()),)* }
            }
        }
    };
}

behaviours! {
    Teleporter "Teleporter",
    JumpPad "Jump pad",
    Conveyor "Conveyor",
    Wind "Wind",
    Hurt "Hurt zone",
    Collapse "Collapsing floor",
    Turret "Turret",
    Trap "Trap",
    Camera "Security camera",
    Spawner "Enemy spawner",
    Countdown "Countdown",
    Button "Button",
    SequenceLock "Sequence lock",
    Keypad "Keypad",
    Secret "Secret",
    Score "Score",
    PowerUp "Power-up",
    Note "Note",
    Sign "Sign",
}
