//! Edits to the whole terrain, and the grids, noise and erosion that the brushes share with them.

mod chart;
pub(crate) mod erosion;
pub(crate) mod field;
mod generate;
mod heightmap;
mod landform;
mod replace;
mod resize;
#[cfg(test)]
mod tests;

pub use chart::chart;
pub use generate::Recipe;
pub use heightmap::{Survey, import, to_heightmap};
pub use landform::Landform;
pub(crate) use landform::Noise;
pub(crate) use replace::follower;
pub use replace::{GoOn, Replacement};
pub use resize::{Fit, relief, resize, set_range};
