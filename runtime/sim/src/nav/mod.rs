//! Pathfinding for characters: over the designer's waypoints, and by simulating a walk with the real mover.

mod move_sim;
mod pathfinding;
mod waypoint_graph;

pub(crate) use move_sim::{DIRECT_RANGE, MAX_DROP, MoveSim, SHORTCUT_RANGE, WADING_DEPTH, WalkResult};
pub use pathfinding::PathSearch;
pub(crate) use waypoint_graph::{Edge, WaypointGraph};
