//! Particle effects: flashes, tracers, beams, sparks, smoke, decals, and what behaviours show. They follow the simulation and never affect it.

mod beams;
mod behaviours;
mod characters;
mod contact_shadows;
mod emitters;
mod exit_beacon;
mod glow;
mod particle;

pub(crate) use behaviours::draw_behaviours;
pub(crate) use characters::affliction_tint;
pub(crate) use contact_shadows::draw_contact_shadows;
pub(crate) use emitters::{ParticleEffects, charge_glow};
pub(crate) use exit_beacon::draw_exit_beacon;
pub(crate) use particle::Rng;
