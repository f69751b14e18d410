//! The Ridgeline editor without its window: document, history, tools and export. Knows no egui or GPU.

pub mod checks;
pub mod commands;
pub mod document;
mod exits;
pub mod export;
#[cfg(test)]
mod fixture;
#[cfg(test)]
mod fixture_runs;
pub mod gamedata;
pub mod guides;
pub mod kind_info;
pub mod naming;
pub mod objects;
pub mod overlay;
mod partition;
pub mod picking;
pub mod plays;
pub mod playtest;
pub mod project;
pub mod safety;
mod session;
pub mod story;
pub mod terrain;
pub mod tools;
pub mod volumes;
pub mod watch;
pub mod waypoints;
mod world_update;

pub use session::{Refresh, Session};
