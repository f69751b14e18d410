//! The game as a whole: its definitions, its list of levels, and how the levels lead to each other.

#[cfg(test)]
mod character_tests;
pub mod characters;
pub mod clip_libraries;
pub mod definition_edits;
pub mod level_archive;
pub(crate) mod level_graph;
pub mod levels;
pub mod model_fit;
pub(crate) mod new_enemy;
pub(crate) mod rewrite;
#[cfg(test)]
mod tests;
mod weapon_simulation;

pub use ridgeline_formats::project::definitions::DefKind;
pub use weapon_simulation::{WeaponAction, WeaponSimulation};
