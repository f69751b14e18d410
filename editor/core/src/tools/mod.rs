//! What every tool shares: the pointer, picking and overlays. Tools take plain pointer data, so they are tested without
//! a window. Each lives in its feature's folder.

pub mod face_picking;
pub mod guides;
pub mod overlay;
pub mod picking;
mod pointer;

pub use pointer::{Phase, Pointer, Tool};
