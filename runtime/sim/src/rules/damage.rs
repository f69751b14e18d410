//! Damage to the player, characters and props, and their deaths.

use glam::Vec3;
use ridgeline_formats::{
    model::ClipRole,
    project::{
        Id,
        definitions::{DifficultyScale, Faction},
        story::TriggerEvent,
    },
};

use super::{Tick, explosions::Blast, increment};
use crate::{
    event::{Combatant, Event, Outcome},
    state::{Presence, Stimulus},
    view::{Activity, ActivityReason},
};

/// Knockback is given for a body of this mass.
const REFERENCE_MASS: f32 = 80.0;

#[derive(Clone, Copy)]
pub(super) struct Damage {
    pub(super) amount: f32,
    pub(super) by: Option<Combatant>,
    pub(super) from: Option<Vec3>,
    pub(super) push: Vec3,
    pub(super) head: bool,
}

impl Damage {
    /// Has no attacker and no direction, so armour does not absorb it.
    pub(super) fn new(damage: f32) -> Self {
        Self { amount: damage, by: None, from: None, push: Vec3::ZERO, head: false }
    }
}

impl Tick<'_> {
    pub(super) fn side_of(&self, who: Combatant) -> Faction {
        match who {
            Combatant::Player => Faction::Friendly,
            Combatant::Character(id) => self.state.character(id).map_or(Faction::Hostile, |character| character.side),
        }
    }

    /// The difficulty's multipliers, which apply only to hostile characters.
    pub(super) fn difficulty_for(&self, who: Option<Combatant>) -> DifficultyScale {
        match who.map(|who| self.side_of(who)) {
            Some(Faction::Hostile) => self.definitions.difficulties.get(self.state.progress.difficulty),
            _ => DifficultyScale::default(),
        }
    }

    pub(super) fn damage_player(&mut self, Damage { amount, by, from, push, .. }: Damage) {
        let (kind, damage) = (&self.definitions.player, amount * self.difficulty_for(by).enemy_damage);
        if !self.state.is_playing() {
            return;
        }
        self.state.player.body.add_impulse(push);
        if damage <= 0.0 || self.state.player.invulnerable {
            return;
        }
        let inventory = &mut self.state.inventory;
        let absorbed = if from.is_some() { (damage * kind.armour_share).min(inventory.armour) } else { 0.0 };
        let taken = (damage - absorbed).min(inventory.health);
        inventory.armour -= absorbed;
        inventory.health -= taken;
        self.state.statistics.damage_taken += taken;
        self.events.push(Event::Hurt { damage, from });
        if !self.state.is_alive() {
            self.play_sound(&kind.sounds.death, None);
            self.end_level(Outcome::Died);
        } else if self.state.player.hurt_cooldown <= 0.0 {
            self.state.player.hurt_cooldown = 0.4;
            self.play_sound(&kind.sounds.hurt, None);
        }
    }

    /// Returns whether it was hurt.
    pub(super) fn damage_character(&mut self, id: Id, damage: Damage) -> bool {
        let Some(index) = self.state.character_index(id) else { return false };
        let character = &mut self.state.characters[index];
        let Some(def) = character.def(self.world).filter(|_| character.is_alive()) else { return false };
        character.body.add_impulse(damage.push * (REFERENCE_MASS / def.kind.mass).min(3.0));
        if damage.amount <= 0.0 {
            return false;
        }
        character.health =
            (character.health - damage.amount * if damage.head { def.kind.head_factor } else { 1.0 }).max(0.0);
        character.flash = 1.0;
        let place = damage.from.unwrap_or(character.body.feet);
        character.stimulus = Some(Stimulus { reason: ActivityReason::WasHurt, culprit: damage.by, place });
        let killed = character.health <= 0.0;
        if damage.by == Some(Combatant::Player) {
            self.events.push(Event::Hit { character: id, head: damage.head, killed });
            if damage.head {
                increment(&mut self.state.statistics.head_shots);
            }
        }
        if killed {
            let clip = self.state.random.pick(Vec::from_iter(def.clips_for(ClipRole::Death)).into_iter());
            let character = &mut self.state.characters[index];
            character.set_activity(Activity::Dead, ActivityReason::Killed);
            character.animation.start(clip);
            (character.target, character.sees_target) = (None, false);
            let middle = character.cylinder().point_at(0.5);
            if character.side == Faction::Hostile {
                increment(&mut self.state.statistics.kills);
            }
            self.events.push(Event::Died { character: id });
            self.play_sound(&def.kind.sounds.death, Some(middle));
            self.drop_pickups(&def.kind.drops, middle);
            self.state.story.raise(TriggerEvent::Killed(id));
            self.check_group_cleared(id);
        }
        true
    }

    /// A prop that this destroys breaks after `delay`.
    pub(super) fn damage_prop(&mut self, id: Id, damage: Damage, delay: f32) {
        let Some(breakable) = self.world.entities.get(&id).and_then(|entity| entity.object.breakable()) else { return };
        let Some(status) = self.state.entities.get_mut(&id).filter(|status| status.fuse.is_none()) else { return };
        (status.damage, status.flash) = (status.damage + damage.amount, 1.0);
        if status.damage >= breakable.health {
            // The player gets the credit for a barrel, but an enemy's allies are not spared by it.
            status.fuse = Some((delay, damage.by.filter(|&by| by == Combatant::Player)));
        }
        self.state.awake.insert(id);
    }

    pub(super) fn break_prop(&mut self, id: Id, by: Option<Combatant>) {
        let Some(entity) = self.world.entities.get(&id) else { return };
        let (Some(breakable), Some(position)) = (entity.object.breakable(), self.state.position_of(self.world, id))
        else {
            return;
        };
        self.despawn(id);
        let radius = (entity.bounds().size() * entity.object.scale).max_element() * 0.5;
        self.events.push(Event::Broke { object: id, position, radius });
        self.play_sound(&breakable.sound, Some(position));
        if let Some(explosion) = &breakable.explosion {
            self.explode(Blast { centre: position, explosion, by, hurts_owner: true, ignored: &[] });
        }
        self.drop_pickups(&breakable.drops, position);
        self.state.story.raise(TriggerEvent::Killed(id));
    }

    /// Raises `GroupCleared` if `id` was the last of its group that could be killed.
    pub(super) fn check_group_cleared(&mut self, id: Id) {
        let Some(entity) = self.world.entities.get(&id).filter(|entity| entity.object.is_killable()) else { return };
        for group in entity.object.groups() {
            if self.world.killable_members(group).iter().all(|&id| self.state.presence(id) != Presence::Present) {
                self.state.story.raise(TriggerEvent::GroupCleared(group.into()));
            }
        }
    }
}
