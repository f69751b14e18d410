//! Waypoints and patrol routes: their tool, their panel, filling a level with them, and their overlay.

mod actions;
pub(crate) mod overlay;
pub(crate) mod patrols_panel;
pub(crate) mod tool;
