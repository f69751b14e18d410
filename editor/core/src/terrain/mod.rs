//! The Sculpt tool, edits to the whole terrain, and the grids, noise and erosion that they share.

pub(crate) mod erosion;
mod generate;
pub(crate) mod height_field;
mod heightmap;
mod landform;
mod presence;
mod preview_map;
mod replace;
mod resize;
mod sculpt;
#[cfg(test)]
mod tests;

pub use generate::TerrainGenerator;
pub use heightmap::{HeightmapSettings, import, to_heightmap};
pub use landform::Landform;
pub(crate) use landform::Noise;
pub(crate) use presence::default_layers;
pub use presence::{add, remove};
pub use preview_map::shaded_map;
pub(crate) use replace::ground_follower_position;
pub use replace::{ProgressFn, TerrainReplacement};
pub use resize::{ResizeMode, height_extremes, resize, set_range};
pub use sculpt::{Brush, Sculpt, SculptMode};
