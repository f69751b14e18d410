//! The Ridgeline editor without its window: document, history, tools and export. Knows no egui or GPU.

pub mod assets;
pub mod brushes;
pub mod checks;
pub mod document;
pub mod export;
#[cfg(test)]
mod fixture;
pub mod game;
pub mod languages;
pub mod maps;
pub mod objects;
pub mod plan;
pub mod playtest;
pub mod project;
pub mod rooms;
pub mod scripts;
mod session;
mod story;
pub mod terrain;
pub mod tools;
pub mod triggers;
pub mod waypoints;

pub use session::{Refresh, Session};
