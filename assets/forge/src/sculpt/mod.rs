//! Builds a model from simple solids, paints its skin, poses it, and writes it in one of the four formats.
//!
//! Everything here is in metres, with Y up and the model facing -Z, so its right hand is at +X.

mod atlas;
pub(crate) mod export;
mod figure;
mod occlusion;
mod paint;
mod rig;
pub(crate) mod shape;
mod skin;

pub(crate) use figure::Figure;
pub(crate) use paint::{Paint, Pattern};
pub(crate) use rig::{Limb, Motion, Pose};
