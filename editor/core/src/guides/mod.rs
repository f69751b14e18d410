//! What the viewport draws to explain play: waypoints, routes, paths, and what enemies see and hear.

mod network;
mod reach;
mod senses;
mod sketch;

pub use sketch::{Label, Sketch, Tile};
