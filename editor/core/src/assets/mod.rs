//! A project's asset files: moving and renaming them, and noticing when they change on disk.

pub mod asset_move;
pub mod importing;
pub mod watch;
