//! The gallery: one labelled room for each behaviour, and one for each example script.

pub(super) mod behaviours;
mod definitions;
mod rooms;
pub(super) mod scripts;

pub(super) use definitions::project;
