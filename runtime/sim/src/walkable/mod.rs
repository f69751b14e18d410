//! The navigation grid, which the editor's checks and the playtest bot use for pathfinding: everywhere that a body can
//! stand or swim, and the links between those places.
//!
//! The map is cut into tiles, and a tile into squares: large ones on open ground, and half a metre wide near anything
//! else. A square holds a node for each floor above it. A link between nodes exists only if the real mover made the
//! move. Tiles and links are built when first asked for, and depend on nothing but the world.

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
