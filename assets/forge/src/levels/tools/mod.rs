//! Helpers for building the levels. Positions are in metres; north is -Z, and a yaw of 90 faces west.

mod area;
mod atmosphere;
mod blocks;
mod builder;
mod buildings;
mod planting;
mod terrain;
pub(super) mod triggers;
mod waypoints;

pub(super) use area::Area;
pub(super) use builder::{LevelBuilder, Location, ObjectBuilder, explosion};
pub(super) use planting::Plant;
pub(super) use terrain::{TerrainBuilder, layer};
