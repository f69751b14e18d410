//! What the levels are laid out with. Places are in metres; north is -Z, and a yaw of 90 faces west.

mod area;
mod blocks;
mod buildings;
mod land;
mod planting;
pub(super) mod script;
mod site;
mod waypoints;

pub(super) use area::Area;
pub(super) use land::{Land, layer};
pub(super) use planting::Plant;
pub(super) use site::{Site, Spot, blast};
