//! The size and abilities of the body that a grid is built for.

use glam::Vec3;
use ridgeline_formats::project::definitions::PlayerConfig;

use crate::{
    maths::{clamp_or_min, flat},
    mover::BodySize,
    rules::{AIR_ACCELERATION, SWIMMING_DEPTH},
    world::World,
};

/// Metres by which a swimmer at rest is deeper than swimming needs.
pub(super) const SWIM_MARGIN: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NavAgent {
    /// The radius and height of a character. None is the player, as the definitions describe them.
    size: Option<(f32, f32)>,
}

impl NavAgent {
    /// Walks, crouches, jumps, drops, climbs, swims and rides.
    pub const PLAYER: Self = Self { size: None };

    /// Only walks, and keeps out of deep water.
    pub fn character(radius: f32, height: f32) -> Self {
        Self { size: Some((clamp_or_min(radius, 0.05, 20.0), clamp_or_min(height, 0.1, 60.0))) }
    }

    pub(super) fn params(self, world: &World) -> AgentParams {
        let (kind, player) = (&world.definitions().player, world.defs.player_size);
        let size = self.size.map_or(player, |(radius, height)| player.resized(radius, height));
        AgentParams {
            size,
            is_player: self.size.is_none(),
            crouched_height: if self.size.is_none() { kind.crouched_height.min(size.height) } else { size.height },
            max_slope: (1.0 / (size.min_floor_y * size.min_floor_y) - 1.0).max(0.0).sqrt(),
            run_speed: kind.speed * kind.run_factor.max(1.0),
            jump_height: kind.jump_height,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct AgentParams {
    pub(super) size: BodySize,
    /// It can do all that the player can.
    pub(super) is_player: bool,
    /// Its smallest height.
    pub(super) crouched_height: f32,
    /// The steepest slope that it can stand on, as rise over run.
    pub(super) max_slope: f32,
    pub(super) run_speed: f32,
    pub(super) jump_height: f32,
}

impl AgentParams {
    /// With its feet below this height, it swims in the liquid that is at or below a point.
    #[inline]
    pub(super) fn swim_below(&self, world: &World, point: Vec3) -> f32 {
        self.swim_below_surface(world.surface_at(point))
    }

    pub(super) fn swim_below_surface(&self, surface: Option<f32>) -> f32 {
        surface.map_or(f32::MIN, |surface| surface - self.size.height * SWIMMING_DEPTH)
    }

    /// Where the feet of a swimmer rest there.
    pub(super) fn swim_height(&self, world: &World, point: Vec3) -> f32 {
        self.swim_below(world, point) - SWIM_MARGIN
    }
}

/// Seconds until a body that rises at `speed` comes down through a level `above` it. None if it never gets so high.
pub(super) fn seconds_in_air(speed: f32, above: f32, gravity: f32) -> Option<f32> {
    let square = speed * speed - 2.0 * gravity * above;
    (square >= 0.0).then(|| (speed + square.sqrt()) / gravity)
}

/// The seconds that the player's jump to a floor so far `above` takes, and how far it carries them, running or from a
/// stand. None if it is too high.
pub fn jump_range(player: &PlayerConfig, above: f32, is_running: bool) -> Option<(f32, f32)> {
    let seconds = seconds_in_air((2.0 * player.gravity * player.jump_height).sqrt(), above, player.gravity)?;
    let speeding_up = if is_running { 0.0 } else { seconds.min(1.0 / AIR_ACCELERATION) };
    let lost = speeding_up - AIR_ACCELERATION * speeding_up * speeding_up * 0.5;
    Some((seconds, player.speed * player.run_factor.max(1.0) * (seconds - lost)))
}

/// The horizontal velocity that brings an airborne body down on `landing`. Jump links were simulated by steering for
/// this.
pub fn velocity_to_land(feet: Vec3, velocity: Vec3, landing: Vec3, gravity: f32) -> Vec3 {
    let seconds = seconds_in_air(velocity.y, landing.y - feet.y, gravity).unwrap_or(0.0);
    flat(landing - feet) / seconds.max(0.08)
}
