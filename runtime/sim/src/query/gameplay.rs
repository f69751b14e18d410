//! Gameplay queries for the playtest bot and tests, beyond what is drawn.

use glam::Vec3;
use ridgeline_formats::project::{Id, definitions::Items, story::Target};

use crate::{
    collision::RayHit,
    state::{InventoryRules, Presence, State},
    view::MotionView,
    world::World,
};

impl State {
    /// Not dormant, dead, broken, taken or removed.
    pub fn is_in_play(&self, id: Id) -> bool {
        self.presence(id) == Presence::Present
    }

    /// The radius and height of a character, with its scale applied.
    pub fn character_size(&self, id: Id) -> Option<(f32, f32)> {
        self.character(id).map(|character| (character.size.radius, character.size.height))
    }

    /// Of a door or lift. Anything else is closed.
    pub fn motion_of(&self, id: Id) -> MotionView {
        let entity = self.entities.get(&id).copied().unwrap_or_default();
        MotionView { open: entity.open, opening: entity.opening, unlocked: entity.unlocked, rested: entity.rested }
    }

    /// The point of a platform's top that will be nearest to `place` in so many seconds, `inset` metres from the edge.
    pub fn platform_point(&self, world: &World, id: Id, seconds: f32, place: Vec3, inset: f32) -> Option<Vec3> {
        let (entity, MotionView { open, opening, .. }) = (world.entities.get(&id)?, self.motion_of(id));
        let travel = seconds / entity.object.motion()?.seconds;
        if entity.object.motion()?.is_looping() {
            return Some(entity.top_near((open + travel) % 1.0, place, inset));
        }
        Some(entity.top_near(if opening { (open + travel).min(1.0) } else { (open - travel).max(0.0) }, place, inset))
    }

    /// The zones that the player is in.
    pub fn zones(&self) -> &[Id] {
        &self.story.inside
    }

    /// The prop that the player stands on.
    pub fn floor_object(&self) -> Option<Id> {
        self.player.body.stands_on()
    }

    /// The object that pressing Use would act on.
    pub fn usable_object(&self, world: &World) -> Option<Id> {
        self.find_usable(world).map(|(id, _)| id)
    }

    /// The pickups that enemies and props have dropped, by name.
    pub fn drops(&self) -> &[(String, Vec3)] {
        &self.drops
    }

    /// Whether any of it would fit in the player's inventory.
    pub fn has_room_for(&self, world: &World, items: &Items) -> bool {
        self.inventory.has_room_for(items, world.definitions())
    }

    /// Whether a trigger is used up, or an object's behaviours will never do anything again.
    pub fn has_fired(&self, rule: Id) -> bool {
        let mut behaviours = self.behaviours.iter().filter(|(key, _)| key.0 == rule).peekable();
        let is_done = behaviours.peek().is_some() && behaviours.all(|(_, status)| status.done);
        self.story.spent.contains(&rule) || (is_done && self.scripts.iter().all(|it| it.owner.rule() != rule))
    }

    /// Whether a trigger has actions still to run.
    pub fn is_story_running(&self) -> bool {
        !self.story.running.is_empty() || !self.story.events.is_empty()
    }

    /// The objects of a target that are in play.
    pub fn members_in_play<'a>(&'a self, world: &'a World, target: &'a Target) -> impl Iterator<Item = Id> {
        world.members(target).filter(|&id| self.is_in_play(id))
    }

    /// The first hit on the terrain or a prop between two points, with doors as they are now.
    pub fn raycast_between(&self, world: &World, from: Vec3, to: Vec3) -> Option<RayHit> {
        let (direction, distance) = (to - from).normalize_and_length();
        (distance > 0.0 && distance.is_finite()).then(|| self.scene(world).raycast(from, direction, distance))?
    }
}
