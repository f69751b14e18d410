//! Flashes, tracers, sparks, smoke and marks. They follow the simulation's events and never affect it.

mod beacon;
mod particle;
mod recipes;

pub(crate) use beacon::mark_exit;
pub(crate) use recipes::Effects;
