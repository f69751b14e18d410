//! Particle effects: flashes, tracers, sparks, smoke and decals. They follow the simulation and never affect it.

mod emitters;
mod exit_beacon;
mod particle;

pub(crate) use emitters::ParticleEffects;
pub(crate) use exit_beacon::draw_exit_beacon;
