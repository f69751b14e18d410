//! Finds what is wrong with a level by the game's own rules, and keeps that current while the level is edited.

mod areas;
mod assets;
mod bodies;
mod campaign;
mod checker;
mod ends;
mod islands;
mod links;
mod live;
mod news;
mod patrols;
mod problem;
mod progress;
mod project;
mod reach;
mod references;
mod story;
mod subject;
mod support;
#[cfg(test)]
mod tests;

pub use checker::Report;
pub use links::BrokenLink;
pub use live::LiveChecks;
pub use problem::{Check, Fix, Problem};
#[cfg(test)]
pub(crate) use project::check_level;
pub(crate) use project::project_errors;
pub use project::{Finding, check_project};
pub use reach::{Patch, ReachMap};
