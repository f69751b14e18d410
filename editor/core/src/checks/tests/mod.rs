//! Each check has a test that breaks a valid level, finds the problem and applies the fix.

mod background;
mod behaviours;
mod harness;
mod lights;
mod mechanics;
mod placement;
mod reachability;
mod story;
mod waypoints;
