//! Editing the waypoint graph that enemies' pathfinding uses. Every link made here is first tested with their mover.

mod fill;
mod jumping;
mod linking;
pub(crate) mod overlay;
mod paint_tool;
mod path;
mod routes;
mod tool;
#[cfg(test)]
mod tool_tests;
mod trail;
pub(crate) mod union_find;

pub use fill::{DEFAULT_FILL_SPACING, FILL_SPACINGS, Fill, FillError, FillResult};
pub(crate) use jumping::{can_cross, can_jump, jump_height};
pub(crate) use linking::{add_linked, link_between, set_link, waypoints_near};
pub use paint_tool::PaintWaypoints;
pub use path::PathPreview;
pub use routes::{add_route, assign_route, change_route, delete_route};
pub use tool::{WaypointMode, WaypointTool};
pub use trail::place_along;
pub(crate) use trail::{Trail, floor_near, waypoint_at};
