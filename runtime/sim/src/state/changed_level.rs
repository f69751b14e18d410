//! Resumes a save in a level that has been changed since.

use glam::Vec3;
use ridgeline_formats::project::{Id, story::TriggerEvent};

use super::{Presence, RunningTrigger, SaveError, State};
use crate::{
    TICK,
    collision::{Colliders, Scene},
    maths::flat,
    mover::{self, Body, BodySize, MoveMode},
    world::World,
};

/// Metres by which a body can overlap something in ordinary play.
const OVERLAP: f32 = 0.05;
/// Metres by which the player may be moved out of a solid. Any further could be the wrong side of a wall.
const MAX_NUDGE: f32 = 2.0;

/// Moves a body out of whatever is now in its way, and down onto a floor that has been lowered.
fn reseat_body(scene: &Scene, size: BodySize, body: Body) -> Body {
    let place = |feet: Vec3, mode| mover::place(scene, &mut Colliders::default(), size, feet, mode);
    if place(body.feet, MoveMode::Float).feet.distance(body.feet) > OVERLAP {
        return place(body.feet, MoveMode::Walk);
    }
    if body.footing.is_none() || place(body.feet, MoveMode::Walk).footing.is_some() {
        return body;
    }
    let floor = scene.raycast(body.feet, Vec3::NEG_Y, 1e5);
    floor.map_or(body, |floor| place(body.feet - Vec3::Y * floor.distance, MoveMode::Walk))
}

impl State {
    /// Fails if the level no longer has the place where the player was.
    pub(super) fn adapt_to_changed_level(&mut self, world: &World) -> Result<(), SaveError> {
        let ids = || self.characters.iter().map(|character| &character.id).chain(self.entities.keys());
        let is_another_level = ids().next().is_some() && !ids().any(|id| world.entities.contains_key(id));
        let (size, start) = world.map_layout();
        let has_shifted = self.map_layout.is_some_and(|saved| saved.0 != size && saved.1 != start);
        let feet = self.player.body.feet;
        if is_another_level || has_shifted || !world.is_on_map(feet) {
            return Err(SaveError::Outdated);
        }

        self.rebind(world);
        self.player.height = self.player.height.clamp(0.0, world.defs.player_size.height);
        let scene = world.scene(&self.moved);
        let body = reseat_body(&scene, self.player_size(world), self.player.body);
        // Ground that has risen may lift them any distance.
        let lifted = body.feet.y - feet.y.max(world.ground.height(body.feet));
        if flat(body.feet - feet).length().max(lifted) > MAX_NUDGE {
            return Err(SaveError::Outdated);
        }
        self.player.body = body;
        self.player.camera.eye += body.feet - feet;
        self.player.camera_before.eye += body.feet - feet;
        for character in &mut self.characters {
            if character.presence == Presence::Present || !world.is_on_map(character.body.feet) {
                character.body = reseat_body(&scene, character.size, character.body);
            }
        }
        self.fire_missed_triggers(world);
        Ok(())
    }

    /// Fires the triggers whose event has already happened. One with no conditions that hasn't fired can only be new,
    /// or have lost what it waited for, and would otherwise never fire.
    fn fire_missed_triggers(&mut self, world: &World) {
        for (&id, trigger) in &world.triggers {
            let is_waiting = !trigger.repeats && trigger.conditions.is_empty() && !self.story.spent.contains(&id);
            if is_waiting && self.has_happened(world, &trigger.when) {
                self.story.spent.insert(id);
                self.story.running.push(RunningTrigger::new(id));
            }
        }
    }

    fn has_happened(&self, world: &World, when: &TriggerEvent) -> bool {
        let is_killed =
            |id: Id| match (self.character(id), world.entities.get(&id).and_then(|it| it.object.breakable())) {
                (Some(character), _) => character.health <= 0.0,
                (None, Some(breakable)) => self
                    .entities
                    .get(&id)
                    .is_some_and(|it| it.presence == Presence::Gone && it.damage >= breakable.health),
                (None, None) => false,
            };
        use TriggerEvent::*;
        match when {
            TriggerEvent::LevelStarts => true,
            TriggerEvent::Timer(seconds) => self.tick as f32 * TICK > seconds + TICK,
            TriggerEvent::Killed(id) => is_killed(*id),
            TriggerEvent::GroupCleared(group) => {
                let members = world.killable_members(group);
                members.iter().any(|&id| is_killed(id))
                    && members.iter().all(|&id| self.presence(id) != Presence::Present)
            }
            // These leave no trace, or can happen again.
            Entered(_) | Left(_) | Used(_) | PickedUp(_) | VariableChanged(_) | Answered(..) => false,
            AnyoneEntered(_) | SteppedOn(_) | Damaged(_) | Seen(_) | Activated(_) => false,
            PlayerHurt | PlayerHealthBelow(_) => false,
            HealthBelow(id, fraction) => self.health_fraction(world, *id).is_some_and(|left| left < *fraction),
        }
    }
}
