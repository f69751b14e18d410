//! Selecting, moving, copying and organising what stands in a level.

pub mod behaviours;
mod build_tool;
pub mod copy_paste;
mod direct_drag;
pub mod enemies;
pub mod faces;
mod ground_follow;
pub mod groups;
pub mod mirror;
mod on_surface;
pub mod outliner;
pub(crate) mod perception_overlay;
mod place_tool;
mod repeat_tool;
mod scatter_tool;
pub mod selection;
mod snap;
#[cfg(test)]
mod tests;
pub mod transform;
pub mod volume_overlay;

pub(crate) use crate::document::references;
pub use build_tool::Build;
pub use direct_drag::DirectDrag;
pub use place_tool::{Place, template};
pub use repeat_tool::Repeat;
pub use scatter_tool::Scatter;
pub use snap::Snap;
pub(crate) use snap::{remove_float_noise, round_to_step};
