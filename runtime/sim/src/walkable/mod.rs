//! The surfaces that a body can stand or swim on, and every way from one to another.
//!
//! The map is cut into tiles, and a tile into squares: large ones on open ground, and half a metre wide near anything
//! else. A square holds a spot for each floor above it. A link between spots exists only if the real mover made the
//! journey. Tiles and links are worked out when first asked for, and depend on nothing but the world.

mod access;
mod fittings;
mod floor_plan;
mod leaps;
mod links;
mod rehearsal;
mod search;
mod spot;
mod surfaces;
mod tile;
mod walker;

pub use access::Stand;
pub use floor_plan::FloorPlan;
pub use search::{Reach, Verdict};
pub use spot::{Link, Poses, Posture, Spot, SpotId, Way};
pub use surfaces::Surfaces;
pub use walker::{Walker, velocity_to_land};
