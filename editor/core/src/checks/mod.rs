//! Finds what is wrong with a level by the game's own rules, and keeps that current while the level is edited.

mod area_index;
mod assets;
mod background;
mod behaviours;
mod body_placement;
mod campaign;
mod checker;
mod context;
mod dead_triggers;
mod floating_and_buried;
mod lights;
mod merge_conflicts;
pub(crate) mod overlay;
mod pending_edits;
mod problem;
mod project;
mod reachability;
mod references;
mod scripts;
mod start_and_exit;
#[cfg(test)]
mod tests;
mod translations;
mod waypoint_islands;
mod waypoint_links;
mod waypoint_patrols;

pub use background::LiveChecks;
pub use checker::CheckReport;
pub use problem::{Check, Fix, Problem};
#[cfg(test)]
pub(crate) use project::check_level;
pub(crate) use project::project_errors;
pub use project::{ProjectProblem, check_project};
pub use reachability::{ReachMap, ReachPatch};
pub use waypoint_links::BrokenLink;
