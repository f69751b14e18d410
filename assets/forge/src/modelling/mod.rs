//! Builds a model from simple solids, paints its skin, poses it, and writes it in one of the four formats.
//!
//! Everything here is in metres, with Y up and the model facing -Z, so its right hand is at +X.

mod atlas;
mod builder;
pub(crate) mod export;
mod occlusion;
mod paint;
pub(crate) mod primitives;
mod skeleton;
mod skin;

pub(crate) use builder::ModelBuilder;
pub(crate) use paint::{Paint, Pattern};
pub(crate) use skeleton::{ClipDef, Limb, Pose};
