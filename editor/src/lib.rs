//! The Ridgeline editor: its window and its command line.
//!
//! Each feature's folder has its panels, dialogs, tools, state, and the code for its actions. A folder imports only
//! from those in the rows below its own, and asks for anything else by queueing an `Action`:
//!
//! ```text
//! cli
//! app
//! viewport  project
//! brushes  checks  game  rooms  terrain
//! assets  triggers
//! objects  waypoints  play  playtest  export  maps
//! base
//! ```

mod app;
mod assets;
mod base;
mod brushes;
mod checks;
mod cli;
mod export;
mod game;
mod languages;
mod maps;
mod objects;
mod play;
mod playtest;
mod project;
mod rooms;
mod scripts;
mod terrain;
#[cfg(test)]
mod tests;
mod triggers;
mod viewport;
mod waypoints;

pub use app::EditorApp;
pub use cli::run;
