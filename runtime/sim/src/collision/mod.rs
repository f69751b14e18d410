//! Raycasts, overlap queries and swept bodies, against the terrain and the props.

mod cells;
mod clashes;
mod fit;
mod grid;
mod ground;
mod nearby;
mod piece;
mod scene;
mod shape;
mod study;

pub(crate) use grid::{Grid, grown, overlap};
pub(crate) use ground::{Faces, Ground};
pub(crate) use nearby::{CONTACT, Contact, Cylinder, Nearby, SKIN};
pub use piece::Probe;
pub use scene::RayHit;
pub(crate) use scene::{Door, Moved, Placement, Scene, Solid};
pub(crate) use shape::Shape;
pub use study::FittedVolume;
