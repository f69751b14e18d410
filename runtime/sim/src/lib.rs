//! The rules of a Ridgeline game, as a pure simulation: no clock, file, window or global.

mod campaign;
mod collision;
mod event;
mod maths;
mod mover;
mod nav;
mod observe;
mod replay;
mod rules;
pub mod scout;
mod scratch;
mod state;
#[cfg(test)]
mod tests;
pub mod view;
pub mod walkable;
mod world;

pub use campaign::{Destination, what_follows};
pub use collision::{FittedVolume, Probe, RayHit};
pub use command::{Command, STEEPEST_PITCH, Switch};
pub use event::{Event, Outcome, Surface, Who};
pub use nav::PathSearch;
pub use replay::{Chronicle, Mismatch, Recorder, Spell, fits, proves, record, verify, verify_win};
use ridgeline_formats::command;
pub use ridgeline_formats::{
    project::definitions::Difficulty,
    replay::Replay,
    save::{Inventory, Save},
};
pub use state::{SaveError, Setup, State};
pub use world::World;

/// Deterministic angle maths in degrees, the same as the rules use.
pub mod angles {
    pub use crate::maths::{direction, flat, heading, pitch_of, right_of, turn_between, yaw_of};
}

pub const TICKS_PER_SECOND: u32 = 60;
/// Seconds in one tick.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Formats as minutes and seconds, such as 12:05.
pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Rises whenever the same commands could give another result, or `State` is stored differently.
pub const RULES_VERSION: u32 = 2;
/// The exit status of `GAME --verify` when nothing is damaged, but the stored wins stop short of the ending.
pub const UNVERIFIED_STATUS: u8 = 3;
/// An export looks for these bytes in a runtime, to know that it is compatible. The format versions are those of the
/// game, the definitions, the import settings, a level, its terrain, a pack and a replay.
pub const RUNTIME_MARK: &str =
    concat!("ridgeline-runtime rules 2; formats 2.2.1.2.1.1.1; version ", env!("CARGO_PKG_VERSION"), ";");
