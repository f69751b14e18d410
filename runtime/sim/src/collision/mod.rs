//! Raycasts, overlap queries and swept bodies, against the terrain and the props.

mod box_decomposition;
mod broad_phase;
mod brush;
mod convex;
mod grid_traversal;
mod hull_cache;
mod liquids;
mod penetration;
mod scene;
mod shape;
mod slab;
mod sweep;
mod terrain;
mod volume_report;

pub(crate) use broad_phase::{SpatialGrid, cube_at, expanded, overlap};
pub(crate) use brush::BrushCollider;
pub use convex::OverlapQuery;
pub(crate) use hull_cache::HullCache;
pub(crate) use liquids::{Liquids, Pool};
pub use scene::RayHit;
pub(crate) use scene::{AS_PLACED, DoorKind, MovedSolids, Placement, Scene, Solid};
pub(crate) use shape::CollisionShape;
pub(crate) use sweep::{CONTACT_DISTANCE, Colliders, Contact, Cylinder, SKIN};
pub(crate) use terrain::{Faces, TerrainCollider};
pub use volume_report::FittedVolume;
