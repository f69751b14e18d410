//! Selecting, moving, copying and organising what stands in a level.

pub mod blocks;
pub mod copy_paste;
mod direct_drag;
pub mod faces;
mod ground_follow;
pub mod groups;
pub mod outliner;
pub(crate) mod perception_overlay;
pub mod selection;
mod snap;
#[cfg(test)]
mod tests;
pub mod transform;
mod trigger_references;
pub mod volume_overlay;

pub use direct_drag::DirectDrag;
pub use snap::Snap;
pub(crate) use snap::{remove_float_noise, round_to_step};
