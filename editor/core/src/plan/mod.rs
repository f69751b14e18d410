//! What holds a floor plan together: shared walls, openings, doors, stairwells, lights and holes in the terrain.
//!
//! [`settle`] runs at the end of every gesture, as part of its undo step, so no tool needs to know about any of them.

pub(crate) mod doors;
pub(crate) mod lights;
pub(crate) mod openings;
pub(crate) mod outline;
pub(crate) mod placed;
mod stairwells;
pub(crate) mod terrain_cuts;
pub(crate) mod upkeep;

pub use placed::{PlacedRoom, Plan};

use crate::document::Transaction;

pub(crate) fn settle(edit: &mut Transaction) {
    upkeep::keep_rooms(edit);
    terrain_cuts::keep(edit);
}
