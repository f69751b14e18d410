//! Pathfinding for characters: over the designer's waypoints, and by simulating a walk with the real mover.

mod graph;
mod search;
mod trial;

pub(crate) use graph::{Edge, Graph};
pub use search::PathSearch;
pub(crate) use trial::{Attempt, BOLDEST_DROP, DIRECT_RANGE, SHORTCUT_RANGE, Trial, WADING};
