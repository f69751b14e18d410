//! Conveyors and wind.

use glam::Vec3;
use ridgeline_formats::project::behaviours::{Conveyor, Wind};

use super::{Host, Rules};
use crate::{
    TICK,
    maths::{flat, move_towards},
    rules::{Tick, story::Footprint},
    world::World,
};

/// An updraught gains this many times what gravity takes.
const LIFT: f32 = 2.5;

/// The navigation grid knows nothing of either, which matters only if the player can't walk against it.
fn note_strength(world: &World, velocity: Vec3, footprint: &mut Footprint) {
    let player = &world.definitions().player;
    if velocity.y > 0.0 || flat(velocity).length() > player.speed * player.run_factor.max(1.0) * 0.8 {
        footprint.move_player(None);
        footprint.doubt("it carries the player faster than they can run against it, or lifts them");
    }
}

impl Rules for Conveyor {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        note_strength(world, flat(host.entity.object.orientation() * self.velocity), footprint);
    }

    fn step(&self, tick: &mut Tick, host: Host) {
        for who in host.occupants(tick.state) {
            let footing = tick.body_mut(who).and_then(|body| body.footing);
            if footing.is_some_and(|footing| footing.object == Some(host.id) || host.entity.solid.is_none()) {
                tick.carry(who, host.entity.object.orientation() * self.velocity);
            }
        }
    }
}

impl Rules for Wind {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        note_strength(world, host.entity.object.orientation() * self.velocity, footprint);
    }

    fn step(&self, tick: &mut Tick, host: Host) {
        let velocity = host.entity.object.orientation() * self.velocity;
        let gain = tick.definitions.player.gravity * LIFT * TICK;
        for who in host.occupants(tick.state) {
            tick.carry(who, velocity);
            let Some(body) = tick.body_mut(who) else { continue };
            if velocity.y > 0.0 && body.velocity.y < velocity.y {
                (body.velocity.y, body.footing) = (move_towards(body.velocity.y, velocity.y, gain), None);
            } else if velocity.y < 0.0 && body.footing.is_none() && body.velocity.y > velocity.y {
                body.velocity.y = move_towards(body.velocity.y, velocity.y, gain);
            }
        }
    }
}
