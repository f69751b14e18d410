//! Teleporting, pushing and carrying bodies.

use glam::Vec3;
use ridgeline_formats::project::{behaviours::BehaviourKind, ranges::POSITION};

use super::Tick;
use crate::{
    TICK,
    collision::{AS_PLACED, Colliders, Scene},
    event::{Combatant, Event},
    maths::{angle_delta, flat, heading},
    mover::{self, Body, BodySize, MAX_SPEED, MoveMode, Mover},
    world::World,
};

/// Ticks that a predicted flight may take.
const LONGEST_FLIGHT: u32 = 900;

/// Where a body that nobody steers comes down, and how fast. Water catches it too.
pub(super) fn predict_landing(world: &World, scene: &Scene, size: BodySize, mut body: Body) -> Option<(Body, f32)> {
    let nearby = &mut Colliders::default();
    (0..LONGEST_FLIGHT).find_map(|_| {
        let mover = Mover::new(scene, nearby, size, body.feet, body.velocity.length() * TICK);
        let speed = mover.advance(&mut body, MoveMode::Walk, TICK).landing_speed;
        let is_afloat = body.velocity.y < 0.0 && world.water_depth(body.feet) > size.height * super::SWIMMING_DEPTH;
        (body.footing.is_some() || is_afloat).then_some((body, speed))
    })
}

impl World {
    /// Where the player lands if they are thrown from a place, with everything as it was placed.
    pub fn landing_after(&self, feet: Vec3, velocity: Vec3) -> Option<Vec3> {
        let (scene, size) = (self.scene(AS_PLACED), self.defs.player_size);
        let start = mover::place(&scene, &mut Colliders::default(), size, feet, MoveMode::Walk);
        let body = Body { velocity: velocity.clamp_length_max(MAX_SPEED), footing: None, ..start };
        Some(predict_landing(self, &scene, size, body)?.0.feet)
    }
}

impl Tick<'_> {
    /// None for a character that is dead or out of play.
    pub(super) fn body_mut(&mut self, who: Combatant) -> Option<&mut Body> {
        match who {
            Combatant::Player => Some(&mut self.state.player.body),
            Combatant::Character(id) => {
                let index = self.state.character_index(id)?;
                Some(&mut self.state.characters[index]).filter(|it| it.is_alive()).map(|it| &mut it.body)
            }
            Combatant::Object(_) => None,
        }
    }

    fn size_of(&self, who: Combatant) -> BodySize {
        let character = if let Combatant::Character(id) = who { self.state.character(id) } else { None };
        character.map_or_else(|| self.state.player_size(self.world), |it| it.size)
    }

    /// With a `yaw`, it faces that way and keeps its speed along it. Without, only its place changes.
    pub(super) fn teleport(&mut self, who: Combatant, to: Vec3, yaw: Option<f32>) {
        let Some(before) = self.body_mut(who).map(|body| *body) else { return };
        let (size, to) = (self.size_of(who), to.clamp(Vec3::splat(*POSITION.start()), Vec3::splat(*POSITION.end())));
        let mut body = mover::place(&self.state.scene(self.world), &mut Colliders::default(), size, to, MoveMode::Walk);
        let facing = yaw.map(|yaw| angle_delta(0.0, yaw));
        body.velocity = facing.map_or(flat(before.velocity), |yaw| heading(yaw) * flat(before.velocity).length());
        // Whoever arrives on a teleporter has not entered it, or two of them could never be linked both ways.
        let mut pads = Vec::new();
        let arrived = size.cylinder_at(body.feet).padded(0.05);
        self.world.sensors.query_bounds(&arrived.bounds(), |id, entity| {
            let is_pad = entity.object.behaviour(BehaviourKind::Teleporter).is_some();
            pads.extend((is_pad && entity.is_touched_by(arrived, &entity.transform)).then_some(id));
        });
        let state = &mut *self.state;
        let yaw = if let Combatant::Character(id) = who {
            let Some(index) = state.character_index(id) else { return };
            let character = &mut state.characters[index];
            (character.body, character.yaw, character.passage) = (body, facing.unwrap_or(character.yaw), None);
            character.before = (body.feet, character.yaw);
            character.nav.clear();
            state.story.occupants.extend(pads.into_iter().map(|pad| (pad, id)));
            character.yaw
        } else {
            let player = &mut state.player;
            (player.body, player.yaw, player.is_thrown) = (body, facing.unwrap_or(player.yaw), false);
            player.camera.eye += body.feet - before.feet;
            player.camera_before = player.camera;
            pads.retain(|pad| !state.story.inside.contains(pad));
            state.story.inside.extend(pads);
            player.yaw
        };
        self.events.push(Event::Teleported { who, from: before.feet, to: body.feet, yaw });
    }

    pub(super) fn push(&mut self, who: Combatant, velocity: Vec3) {
        let Some(body) = self.body_mut(who) else { return };
        body.add_impulse(velocity);
        if body.footing.is_some() {
            return;
        }
        if let Combatant::Character(id) = who
            && let Some(index) = self.state.character_index(id)
        {
            self.state.characters[index].nav.clear();
            self.state.characters[index].passage = None;
        } else if velocity.y > 1.0 {
            self.state.player.ground_grace = 0.0;
            self.events.push(Event::Launched);
            if !self.has_bodies {
                self.skip_flight();
            }
        }
    }

    /// With no bodies to move, the player lands at once.
    fn skip_flight(&mut self) {
        let (size, scene) = (self.state.player_size(self.world), self.state.scene(self.world));
        let Some((body, speed)) = predict_landing(self.world, &scene, size, self.state.player.body) else { return };
        let from = std::mem::replace(&mut self.state.player.body, Body { velocity: Vec3::ZERO, ..body }).feet;
        self.land(speed);
        self.state.player.is_thrown = false;
        self.events.push(Event::Teleported { who: Combatant::Player, from, to: body.feet, yaw: self.state.player.yaw });
    }

    /// Moves a body sideways for one tick, whatever its own velocity is.
    pub(super) fn carry(&mut self, who: Combatant, velocity: Vec3) {
        let Some(mut body) = self.body_mut(who).map(|body| *body) else { return };
        let (size, scene, velocity) = (self.size_of(who), self.world.scene(&self.state.moved), flat(velocity));
        let mover = Mover::new(&scene, &mut self.scratch.nearby, size, body.feet, velocity.length() * TICK);
        if body.footing.is_some() {
            let own = std::mem::replace(&mut body.velocity, velocity);
            mover.advance(&mut body, MoveMode::Walk, TICK);
            body.velocity = own;
        } else {
            body.feet = mover.push_by(body.feet, velocity * TICK);
        }
        self.body_mut(who).into_iter().for_each(|moved| *moved = body);
    }
}
