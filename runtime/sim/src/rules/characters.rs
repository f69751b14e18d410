//! Summoning characters, and changing their kind, side and clip.

use glam::Vec3;
use ridgeline_formats::project::{Id, definitions::Faction};

use super::{Tick, increment};
use crate::{
    collision::Colliders,
    event::{Combatant, Event},
    maths::{flat, heading, yaw_of},
    mover::{self, MoveMode},
    state::{Character, FIRST_SUMMONED, Presence, State, Stimulus, Summons},
    view::{Activity, ActivityReason},
};

/// Summoned characters that may be alive at once, and whose bodies may lie about.
const MAX_SUMMONED: usize = 200;
const MAX_BODIES: usize = 24;

impl State {
    /// The living characters that an object has summoned.
    pub fn summoned_by(&self, summoner: Id) -> impl Iterator<Item = Id> {
        let summoned = self.characters.iter().rev().take_while(|it| it.id >= FIRST_SUMMONED);
        summoned.filter(move |it| it.is_alive() && it.summons.is_some_and(|it| it.by == summoner)).map(|it| it.id)
    }
}

impl Tick<'_> {
    /// Makes a character that the level doesn't have, facing the player. None if there is no such kind, or no room.
    pub(super) fn summon(&mut self, kind: &str, feet: Vec3, by: Id) -> Option<Id> {
        let (world, state) = (self.world, &mut *self.state);
        let living = state.characters.iter().filter(|it| it.id >= FIRST_SUMMONED && it.is_alive());
        (living.count() < MAX_SUMMONED && state.summoned < FIRST_SUMMONED.0 - 2).then_some(())?;
        let mut kind = kind.to_owned();
        world.definitions().apply_rename(ridgeline_formats::project::definitions::DefKind::Enemy, &mut kind);
        let (id, yaw) = (Id(FIRST_SUMMONED.0 + state.summoned), yaw_of(state.player.body.feet - feet));
        let blank = Character {
            id,
            presence: Presence::Present,
            summons: Some(Summons { by, feet, yaw }),
            ..Character::default()
        };
        let character =
            blank.bound_to(world, Some(&kind))?.at_home(world, &state.scene(world), &mut Colliders::default())?;
        if character.side.is_hostile() {
            increment(&mut state.statistics.enemies);
        }
        let to = character.body.feet;
        self.events.push(Event::Teleported { who: Combatant::Character(id), from: to, to, yaw });
        state.are_scripts_stale |= character.def(world).is_some_and(|def| !def.kind.scripts.is_empty());
        state.summoned += 1;
        state.kinds.insert(id, kind);
        state.characters.push(character);
        Some(id)
    }

    /// On the floor round a character, where they are in its sight.
    pub(super) fn summon_around(&mut self, id: Id, kinds: &[String]) {
        let Some(body) = self.state.character(id).map(Character::cylinder) else { return };
        for (index, kind) in kinds.iter().enumerate() {
            let (waist, way) = (body.point_at(0.3), heading(index as f32 * 137.5 + 60.0) * (body.radius + 2.0));
            let is_open = self.state.scene(self.world).is_clear(waist, waist + way);
            let offset = if is_open { way } else { flat(way).clamp_length_max(body.radius * 0.5) };
            self.summon(kind, body.feet + offset, id).into_iter().for_each(|helper| self.alert(helper));
        }
    }

    /// Forgets the summoned characters that are gone, and the oldest bodies.
    pub(super) fn forget_summoned(&mut self) {
        let state = &mut *self.state;
        let summoned = state.characters.iter().rev().take_while(|it| it.id >= FIRST_SUMMONED);
        let dead = summoned.filter(|it| !it.is_alive()).map(|it| it.id);
        if let Some(oldest) = dead.skip(MAX_BODIES).last() {
            state.characters.retain(|character| character.id != oldest);
            state.kinds.remove(&oldest);
            state.off.remove(&oldest);
            state.are_scripts_stale |= state.scripts.iter().any(|it| it.owner.object() == oldest);
        }
    }

    /// Sends a character after the player.
    pub(super) fn alert(&mut self, id: Id) {
        let (reason, place) = (ActivityReason::AlertedByTrigger, self.state.player.body.feet);
        if let Some(index) = self.state.character_index(id) {
            self.state.characters[index].stimulus = Some(Stimulus { reason, culprit: Some(Combatant::Player), place });
        }
    }

    /// It keeps its place, its target and the fraction of its health.
    pub(super) fn change_kind(&mut self, id: Id, kind: &str) {
        let (world, mut kind) = (self.world, kind.to_owned());
        world.definitions().apply_rename(ridgeline_formats::project::definitions::DefKind::Enemy, &mut kind);
        let Some(index) = self.state.character_index(id) else { return };
        let old = &self.state.characters[index];
        let Some((was, mut new)) = old.def(world).zip(old.clone().bound_to(world, Some(&kind))) else { return };
        let Some(def) = new.def(world).filter(|_| old.health > 0.0) else { return };
        new.health = (old.health / was.kind.health * def.kind.health).max(f32::MIN_POSITIVE);
        if new.size.radius > old.size.radius || new.size.height > old.size.height {
            let scene = self.state.scene(world);
            new.body = mover::place(&scene, &mut Colliders::default(), new.size, new.body.feet, MoveMode::Float);
        }
        let side = std::mem::replace(&mut new.side, old.side);
        self.state.characters[index] = new;
        self.state.are_scripts_stale |= !(was.kind.scripts.is_empty() && def.kind.scripts.is_empty());
        self.state.kinds.insert(id, kind);
        self.set_side(index, side);
    }

    pub(super) fn change_side(&mut self, id: Id, side: Faction) {
        if let Some(index) = self.state.character_index(id) {
            self.state.characters[index].changed_side = Some(side);
            self.set_side(index, side);
        }
    }

    fn set_side(&mut self, index: usize, side: Faction) {
        let state = &mut *self.state;
        let (id, before) = (state.characters[index].id, std::mem::replace(&mut state.characters[index].side, side));
        if before == side || !state.characters[index].is_alive() {
            return;
        }
        let (joins, leaves) = (u32::from(side.is_hostile()), u32::from(before.is_hostile()));
        state.statistics.enemies = state.statistics.enemies.saturating_add(joins).saturating_sub(leaves);
        // Nobody goes on fighting a new ally.
        let is_involved =
            |it: &&mut Character| it.is_alive() && (it.id == id || it.target == Some(Combatant::Character(id)));
        for character in state.characters.iter_mut().filter(is_involved) {
            (character.target, character.sees_target, character.stimulus) = (None, false, None);
            character.set_activity(Activity::Idle, ActivityReason::Ordered);
        }
    }

    /// Does nothing if its model has no such clip.
    pub(super) fn play_clip(&mut self, id: Id, name: &str) {
        let Some(index) = self.state.character_index(id) else {
            let model = self.world.entities.get(&id).and_then(|entity| entity.collider.as_ref()?.model.as_ref());
            if model.is_some_and(|model| model.clip_named(name).is_some()) {
                self.state.clips.insert(id, (name.into(), self.world_tick()));
            }
            return;
        };
        let character = &mut self.state.characters[index];
        let clip = character.def(self.world).and_then(|def| def.model.as_ref()?.clip_named(name));
        if clip.is_some() && character.is_alive() {
            character.set_activity(Activity::Perform, ActivityReason::Ordered);
            character.animation.start(clip);
        }
    }
}
