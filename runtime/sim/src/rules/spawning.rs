//! Spawning and despawning objects, and dropping pickups.

use glam::Vec3;
use ridgeline_formats::project::Id;

use super::{Tick, increment};
use crate::{
    maths::heading,
    mover::{self, Body, BodySize, MoveMode, Mover},
    state::{Character, EntityState, Presence},
};

/// Beyond this many dropped pickups the oldest vanish, unless they hold a key.
const MAX_DROPS: usize = 256;

impl Tick<'_> {
    /// Brings a dormant or gone object into play, as it was placed.
    pub(super) fn spawn(&mut self, id: Id) {
        if self.state.presence(id) == Presence::Present || self.state.is_left_out(self.world, id) {
            return;
        }
        self.reset_behaviours(id);
        self.state.clips.remove(&id);
        self.state.scripts.iter_mut().filter(|it| it.owner.object() == id).for_each(|it| it.has_started = false);
        if let Some(index) = self.state.character_index(id) {
            let fresh = Character::spawn(self.world, id, &self.state.scene(self.world), &mut self.scratch.nearby);
            if let Some(fresh) = fresh {
                self.state.are_scripts_stale |=
                    self.state.kinds.remove(&id).is_some() && !self.world.scripts.is_empty();
                if fresh.side.is_hostile() {
                    increment(&mut self.state.statistics.enemies);
                }
                self.state.characters[index] = Character { presence: Presence::Present, ..fresh };
            }
            return;
        }
        self.edit_entity(id, |entity| *entity = EntityState { presence: Presence::Present, ..EntityState::default() });
        let (state, nearby) = (&mut *self.state, &mut self.scratch.nearby);
        let scene = self.world.scene(&state.moved);
        let mut make_room = |body: &mut Body, size: BodySize| {
            if Mover::new(&scene, nearby, size, body.feet, 0.0).clearance(body.feet, |other| other == id) <= 0.0 {
                *body = mover::place(&scene, nearby, size, body.feet, MoveMode::Walk);
            }
        };
        let player_size = state.player_size(self.world);
        make_room(&mut state.player.body, player_size);
        for character in state.characters.iter_mut().filter(|character| character.is_alive()) {
            make_room(&mut character.body, character.size);
        }
    }

    pub(super) fn despawn(&mut self, id: Id) {
        let was_present = self.state.presence(id) == Presence::Present;
        match self.state.character_index(id) {
            Some(index) => self.state.characters[index].presence = Presence::Gone,
            None => self.edit_entity(id, |entity| entity.presence = Presence::Gone),
        }
        if was_present {
            self.check_group_cleared(id);
        }
    }

    pub(super) fn drop_pickups(&mut self, names: &[String], from: Vec3) {
        let scene = self.world.scene(&self.state.moved);
        for (index, name) in names.iter().enumerate().filter(|(_, name)| self.world.defs.pickup(name).is_some()) {
            let aside = from + heading(index as f32 * 137.5) * (0.5 * (index as f32).sqrt());
            let above = if scene.is_clear(from, aside) { aside } else { from };
            let drop = scene.raycast(above, Vec3::NEG_Y, 1e6).map_or(0.0, |hit| hit.distance);
            self.state.drops.push((name.clone(), above - Vec3::Y * drop));
        }
        let (defs, mut excess) = (&self.world.defs, self.state.drops.len().saturating_sub(MAX_DROPS));
        self.state.drops.retain(|(name, _)| {
            let kept = excess == 0 || defs.pickup(name).is_some_and(|def| !def.kind.gives.keys.is_empty());
            excess -= usize::from(!kept);
            kept
        });
    }
}
