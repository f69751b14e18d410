//! The ways in which light is measured at a target's samples.

mod direct;
mod gather;
mod smooth;

pub(crate) use direct::direct_light;
pub(crate) use gather::{Bounced, Gathered, Gatherer};
pub(crate) use smooth::{smoothed, smoothing_radius};
