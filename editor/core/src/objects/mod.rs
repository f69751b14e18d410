//! Selecting, moving, copying and organising what stands in a level.

pub mod blocks;
mod carry;
pub mod copies;
pub mod faces;
mod footing;
pub mod groups;
pub mod outline;
mod references;
pub mod selection;
mod snap;
#[cfg(test)]
mod tests;
pub mod transform;

pub use carry::Carry;
pub use snap::Snap;
pub(crate) use snap::{nearest, tidy};
