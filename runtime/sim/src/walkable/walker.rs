//! The size and abilities of the body that a grid is built for.

use glam::Vec3;

use crate::{
    maths::{flat, within},
    mover::Build,
    rules::SWIMMING_DEPTH,
    world::World,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    /// The radius and height of a character. None is the player, as the definitions describe them.
    size: Option<(f32, f32)>,
}

impl Walker {
    /// Walks, crouches, jumps, drops, climbs, swims and rides.
    pub const PLAYER: Self = Self { size: None };

    /// Only walks, and keeps out of deep water.
    pub fn character(radius: f32, height: f32) -> Self {
        Self { size: Some((within(radius, 0.05, 20.0), within(height, 0.1, 60.0))) }
    }

    pub(super) fn in_world(self, world: &World) -> Physique {
        let (kind, player) = (&world.definitions().player, world.catalogue.build);
        let build = self.size.map_or(player, |(radius, height)| Build {
            radius,
            height,
            step: player.step.max(height * 0.25),
            ..player
        });
        Physique {
            build,
            athletic: self.size.is_none(),
            crouched: if self.size.is_none() { kind.crouched_height.min(build.height) } else { build.height },
            steepest: (1.0 / (build.floor * build.floor) - 1.0).max(0.0).sqrt(),
            wading: world.water.map_or(f32::MIN, |water| water - build.height * SWIMMING_DEPTH),
            run_speed: kind.speed * kind.run_factor.max(1.0),
            jump_height: kind.jump_height,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Physique {
    pub(super) build: Build,
    /// It can do all that the player can.
    pub(super) athletic: bool,
    /// Its smallest height.
    pub(super) crouched: f32,
    /// The steepest slope that it can stand on, as rise over run.
    pub(super) steepest: f32,
    /// With its feet below this height, it swims.
    pub(super) wading: f32,
    pub(super) run_speed: f32,
    pub(super) jump_height: f32,
}

impl Physique {
    /// Where the feet of a swimmer rest.
    pub(super) fn afloat(&self) -> f32 {
        self.wading - 0.05
    }
}

/// Seconds until a body that rises at `speed` comes down through a level `above` it. None if it never gets so high.
pub(super) fn seconds_in_air(speed: f32, above: f32, gravity: f32) -> Option<f32> {
    let square = speed * speed - 2.0 * gravity * above;
    (square >= 0.0).then(|| (speed + square.sqrt()) / gravity)
}

/// The horizontal velocity that brings an airborne body down on `landing`. Jump links were simulated by steering for
/// this.
pub fn velocity_to_land(feet: Vec3, velocity: Vec3, landing: Vec3, gravity: f32) -> Vec3 {
    let seconds = seconds_in_air(velocity.y, landing.y - feet.y, gravity).unwrap_or(0.0);
    flat(landing - feet) / seconds.max(0.08)
}
