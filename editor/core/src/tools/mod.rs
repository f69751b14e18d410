//! What a drag in the viewport does. Tools take plain pointer data, so they are tested without a window.

mod build;
pub mod guides;
pub mod overlay;
pub mod picking;
mod place;
mod pointer;
mod scatter;
mod sculpt;
#[cfg(test)]
mod tests;
mod waypoint_modes;
#[cfg(test)]
mod waypoint_tests;
mod waypoints;

pub use build::Build;
pub use place::{Place, template};
pub use pointer::{Phase, Pointer, Tool};
pub use scatter::Scatter;
pub use sculpt::{Brush, Sculpt, SculptMode};
pub use waypoint_modes::{WaypointMode, WaypointTool};
pub use waypoints::PaintWaypoints;
