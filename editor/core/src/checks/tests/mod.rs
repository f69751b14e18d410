//! Each check has a test that breaks a valid level, finds the problem and applies the fix.

mod live;
mod network;
mod placing;
mod reach;
mod rig;
mod story;
