//! The rules of a Ridgeline game, as a pure simulation: no clock, file, window or global.

mod campaign;
mod collision;
mod event;
mod maths;
mod mover;
mod nav;
mod query;
mod replay;
mod rules;
mod scratch;
mod script;
mod state;
#[cfg(test)]
mod tests;
pub mod view;
pub mod walk_tester;
pub mod walkable;
mod world;

pub use campaign::{Destination, next_level};
pub use collision::{FittedVolume, OverlapQuery, RayHit};
pub use command::{Command, MAX_PITCH, WeaponSwitch};
pub use event::{Combatant, Event, ImpactSurface, Outcome};
pub use maths::throw_velocity;
pub use nav::PathSearch;
pub use replay::{
    ActivitySpan, ReplayMismatch, ReplayRecorder, RunHistory, check_compatible, record, verify, verify_proof,
    verify_win,
};
use ridgeline_formats::player::command;
pub use ridgeline_formats::{
    player::{
        replay::Replay,
        save::{Inventory, Save},
    },
    project::definitions::Difficulty,
};
pub use rules::{scripts::script_reference, story};
pub use script::{Script, ScriptError, ScriptParameter};
pub use state::{SaveError, Setup, State};
pub use world::World;

/// Deterministic angle maths in degrees, the same as the rules use.
pub mod angles {
    pub use crate::maths::{angle_delta, direction, flat, heading, pitch_of, right_of, yaw_of};
}

pub const TICKS_PER_SECOND: u32 = 60;
/// Seconds in one tick.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Formats as minutes and seconds, such as 12:05.
pub fn format_time(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Rises whenever the same commands could give another result, or `State` is stored differently.
pub const RULES_VERSION: u32 = 2;
/// The exit status of `GAME --verify` when nothing is damaged, but the stored wins stop short of the ending.
pub const UNVERIFIED_STATUS: u8 = 3;
/// An export looks for these bytes in a runtime, to know that it is compatible. The format versions are those of the
/// game, the definitions, the import settings, a level, its terrain, a pack and a replay.
pub const RUNTIME_MARK: &str =
    concat!("ridgeline-runtime rules 2; formats 2.2.2.2.1.1.2; version ", env!("CARGO_PKG_VERSION"), ";");
