//! One file for each step, named for the format and the version that it leads to. A released step never changes.

pub(super) mod assets_2;
pub(super) mod level_2;
