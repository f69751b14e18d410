//! Damage to the player, characters and props, and their deaths.

use glam::Vec3;
use ridgeline_formats::{
    model::ClipRole,
    project::{
        Id,
        behaviours::{Behaviour, BehaviourKind, PowerUpEffect},
        definitions::{DamageKind, DifficultyScale, Faction},
        story::TriggerEvent,
    },
};

use super::{Tick, explosions::Blast, increment, out_of_bounds::FATAL_DAMAGE};
use crate::{
    event::{Combatant, Event, Outcome},
    script::PLAYER,
    state::{Presence, State, Stimulus},
    view::{Activity, ActivityReason},
    world::World,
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
    pub(super) kind: DamageKind,
    /// The factor of the weak point that it hit.
    pub(super) weak_point: Option<f32>,
}

impl Damage {
    /// Has no attacker and no direction, so armour does not absorb it.
    pub(super) fn new(damage: f32) -> Self {
        Self {
            amount: damage,
            by: None,
            from: None,
            push: Vec3::ZERO,
            head: false,
            kind: DamageKind::Other,
            weak_point: None,
        }
    }
}

impl State {
    /// What is left of the health of a character or a breakable prop, and the whole.
    pub(crate) fn health_of(&self, world: &World, id: Id) -> Option<(f32, f32)> {
        if id == PLAYER {
            return Some((self.inventory.health, world.definitions().player.health));
        } else if let Some(character) = self.character(id) {
            return Some((character.health, character.def(world)?.kind.health));
        }
        let whole = world.object(id)?.breakable()?.health;
        Some(((whole - self.entities.get(&id).map_or(0.0, |entity| entity.damage)).max(0.0), whole))
    }

    pub(crate) fn health_fraction(&self, world: &World, id: Id) -> Option<f32> {
        self.health_of(world, id).map(|(left, whole)| left / whole)
    }
}

impl Tick<'_> {
    pub(super) fn side_of(&self, who: Combatant) -> Faction {
        match who {
            Combatant::Player => Faction::Friendly,
            Combatant::Character(id) => self.state.character(id).map_or(Faction::Hostile, |character| character.side),
            Combatant::Object(id) => match self.world.object(id) {
                Some(object) if let Some(Behaviour::Turret(turret)) = object.behaviour(BehaviourKind::Turret) => {
                    turret.side
                }
                // A side that nobody else is on.
                Some(object) if object.behaviour(BehaviourKind::Trap).is_some() => Faction::Rival(u8::MAX),
                _ => Faction::Hostile,
            },
        }
    }

    /// Returns whether it hurt a character.
    pub(super) fn damage_body(&mut self, who: Combatant, damage: Damage) -> bool {
        match who {
            Combatant::Player => self.damage_player(damage),
            Combatant::Character(id) => return self.damage_character(id, damage),
            Combatant::Object(id) => self.damage_prop(id, damage, 0.0),
        }
        false
    }

    /// A power-up multiplies what the player deals.
    fn dealt(&self, damage: Damage) -> f32 {
        let boost =
            self.state.power_up(self.world, PowerUpEffect::Damage).filter(|_| damage.by == Some(Combatant::Player));
        damage.amount * boost.unwrap_or(1.0)
    }

    /// Raises the events of a hit that has taken `id` from this fraction of its health.
    fn note_damage(&mut self, id: Id, amount: f32, before: Option<f32>) {
        self.raise_if_heard(if id == PLAYER { TriggerEvent::PlayerHurt } else { TriggerEvent::Damaged(id) });
        if !self.state.scripts.is_empty() {
            *self.state.story.damage.entry(id).or_default() += amount;
        }
        let Some((before, after)) = before.zip(self.state.health_fraction(self.world, id)) else { return };
        for event in &self.world.wiring().awaited {
            let threshold = if let TriggerEvent::HealthBelow(of, fraction) = *event {
                (of == id).then_some(fraction)
            } else if let TriggerEvent::PlayerHealthBelow(fraction) = *event {
                (id == PLAYER).then_some(fraction)
            } else {
                None
            };
            if threshold.is_some_and(|threshold| before >= threshold && after < threshold) {
                self.state.story.raise(event.clone());
            }
        }
    }

    /// Starts each phase that a character's health has fallen into, from this fraction.
    fn start_phases(&mut self, id: Id, mut before: f32) {
        let Some(after) = self.state.health_fraction(self.world, id) else { return };
        while let Some(def) = self.state.character(id).and_then(|character| character.def(self.world)) {
            let crossed = def.kind.phases.iter().filter(|phase| before >= phase.below && after < phase.below);
            let Some(below) = crossed.map(|phase| phase.below).reduce(f32::max) else { return };
            for phase in def.kind.phases.iter().filter(|phase| phase.below == below) {
                self.play_sound(&phase.sound, self.state.position_of(self.world, id));
                self.summon_around(id, &phase.summons);
                phase.becomes.iter().for_each(|kind| self.change_kind(id, kind));
            }
            before = below.next_down();
        }
    }

    /// The difficulty's multipliers, which apply only to hostile characters.
    pub(super) fn difficulty_for(&self, who: Option<Combatant>) -> DifficultyScale {
        match who.map(|who| self.side_of(who)) {
            Some(side) if side.is_hostile() => self.definitions.difficulties.get(self.state.progress.difficulty),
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
        let damage = damage / self.state.power_up(self.world, PowerUpEffect::Protection).unwrap_or(1.0);
        let damage = self.absorb_damage(PLAYER, damage);
        if damage <= 0.0 || !self.state.is_playing() {
            return;
        }
        let before = self.state.health_fraction(self.world, PLAYER);
        let inventory = &mut self.state.inventory;
        let absorbed = if from.is_some() { (damage * kind.armour_share).min(inventory.armour) } else { 0.0 };
        let taken = (damage - absorbed).min(inventory.health);
        inventory.armour -= absorbed;
        inventory.health -= taken;
        self.state.statistics.damage_taken += taken;
        self.events.push(Event::Hurt { damage: if amount < FATAL_DAMAGE { damage } else { taken }, from, by });
        self.note_damage(PLAYER, taken, before);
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
        let resisted =
            || def.kind.resistances.factor(damage.kind) * if damage.head { def.kind.head_factor } else { 1.0 };
        let amount = self.absorb_damage(id, self.dealt(damage) * damage.weak_point.unwrap_or_else(resisted));
        // A script that absorbs damage may have killed it, or changed it.
        let character = &mut self.state.characters[index];
        let Some(def) = character.def(self.world).filter(|_| character.is_alive()) else { return false };
        let before = character.health / def.kind.health;
        character.health = (character.health - amount).max(0.0);
        character.flash = if amount > 0.0 { 1.0 } else { character.flash };
        let place = damage.from.unwrap_or(character.body.feet);
        character.stimulus = Some(Stimulus { reason: ActivityReason::WasHurt, culprit: damage.by, place });
        let killed = character.health <= 0.0;
        if amount <= 0.0 {
            return false;
        }
        self.note_damage(id, amount, Some(before));
        if damage.by == Some(Combatant::Player) {
            self.events.push(Event::Hit { character: id, head: damage.head || damage.weak_point.is_some(), killed });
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
            if character.side.is_hostile() {
                increment(&mut self.state.statistics.kills);
            }
            self.events.push(Event::Died { character: id });
            self.play_sound(&def.kind.sounds.death, Some(middle));
            self.drop_pickups(&def.kind.drops, middle);
            self.state.story.raise(TriggerEvent::Killed(id));
            self.check_group_cleared(id);
        } else {
            self.start_phases(id, before);
        }
        true
    }

    /// A prop that this destroys breaks after `delay`.
    pub(super) fn damage_prop(&mut self, id: Id, damage: Damage, delay: f32) {
        let (is_players, before) = (damage.by == Some(Combatant::Player), self.state.health_fraction(self.world, id));
        self.events.extend(is_players.then_some(Event::Struck { object: id }));
        let Some(breakable) = self.world.entities.get(&id).and_then(|entity| entity.object.breakable()) else {
            // Stray fire must not press a button.
            if is_players {
                self.note_damage(id, damage.amount, None);
            }
            return;
        };
        let amount = self.absorb_damage(id, self.dealt(damage));
        let Some(status) = self.state.entities.get_mut(&id).filter(|status| status.fuse.is_none()) else { return };
        (status.damage, status.flash) = (status.damage + amount, 1.0);
        if status.damage >= breakable.health {
            // The player gets the credit for a barrel, but an enemy's allies are not spared by it.
            status.fuse = Some((delay, damage.by.filter(|&by| by == Combatant::Player)));
        }
        self.state.awake.insert(id);
        self.note_damage(id, amount, before);
    }

    pub(super) fn break_prop(&mut self, id: Id, by: Option<Combatant>) {
        let Some(entity) = self.world.entities.get(&id) else { return };
        let (Some(breakable), Some(position)) = (entity.object.breakable(), self.state.position_of(self.world, id))
        else {
            return;
        };
        self.despawn(id);
        self.events.push(Event::Broke { object: id, position, radius: entity.radius() });
        self.play_sound(&breakable.sound, Some(position));
        if let Some(explosion) = &breakable.explosion {
            self.explode(Blast::new(position, explosion, by));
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
