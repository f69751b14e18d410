//! Particle effects: flashes, tracers, sparks, smoke and decals. They follow the simulation and never affect it.

mod beacon;
mod particle;
mod recipes;

pub(crate) use beacon::mark_exit;
pub(crate) use recipes::Effects;
