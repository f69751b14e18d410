//! The gallery: one labelled room for each behaviour, each example script, and each thing that light can do.

pub(super) mod behaviours;
mod definitions;
pub(super) mod lights;
mod rooms;
pub(super) mod scripts;

pub(super) use definitions::project;
