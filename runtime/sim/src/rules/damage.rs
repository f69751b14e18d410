//! Damage to the player, characters and props, and their deaths.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    model::ClipRole,
    project::{
        Id,
        definitions::{DifficultyScale, Explosion, Faction},
        object::ObjectKind,
        story::{Target, TriggerEvent},
    },
};

use super::{Tick, increment};
use crate::{
    collision::{Cylinder, expanded},
    event::{Combatant, Event, Outcome},
    maths::heading,
    state::{Presence, Stimulus},
    view::{Activity, ActivityReason},
};

/// Knockback is given for a body of this mass.
const REFERENCE_MASS: f32 = 80.0;
/// The fraction of their own explosion's damage that the player takes.
const SELF_DAMAGE: f32 = 0.5;
/// Between one barrel and the next of a chain.
const CHAIN_SECONDS: f32 = 0.15;
/// Beyond this many dropped pickups the oldest vanish, unless they hold a key.
const MAX_DROPS: usize = 256;
/// An explosion is heard this many times its radius away.
const BLAST_NOISE: f32 = 6.0;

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
    pub(super) fn environmental(damage: f32) -> Self {
        Self { amount: damage, by: None, from: None, push: Vec3::ZERO, head: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Blast<'a> {
    pub(super) centre: Vec3,
    pub(super) explosion: &'a Explosion,
    pub(super) by: Option<Combatant>,
    /// Whether it can hurt the player who set it off.
    pub(super) hurts_owner: bool,
    /// The prop that it goes off inside, which does not block it.
    pub(super) ignored: &'a [Id],
}

impl Tick<'_> {
    pub(super) fn side_of(&self, who: Combatant) -> Faction {
        match who {
            Combatant::Player => Faction::Friendly,
            Combatant::Character(id) => self.state.character(id).map_or(Faction::Hostile, |character| character.side),
        }
    }

    /// The difficulty's multipliers, which apply only to hostile characters.
    pub(super) fn handicap(&self, who: Option<Combatant>) -> DifficultyScale {
        match who.map(|who| self.side_of(who)) {
            Some(Faction::Hostile) => self.definitions.difficulties.get(self.state.progress.difficulty),
            _ => DifficultyScale::default(),
        }
    }

    pub(super) fn damage_player(&mut self, harm: Damage) {
        let (kind, damage) = (&self.definitions.player, harm.amount * self.handicap(harm.by).enemy_damage);
        if !self.state.is_playing() {
            return;
        }
        self.state.player.body.add_impulse(harm.push);
        if damage <= 0.0 || self.state.player.invulnerable {
            return;
        }
        let inventory = &mut self.state.inventory;
        let absorbed = if harm.from.is_some() { (damage * kind.armour_share).min(inventory.armour) } else { 0.0 };
        let taken = (damage - absorbed).min(inventory.health);
        inventory.armour -= absorbed;
        inventory.health -= taken;
        self.state.statistics.damage_taken += taken;
        self.events.push(Event::Hurt { damage, from: harm.from });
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
            let deaths = def.model.iter().flat_map(|model| model.clips_for(ClipRole::Death)).collect::<Vec<_>>();
            let clip = self.state.random.pick(deaths.into_iter());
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
        let Some(breakable) = self.world.entities.get(&id).and_then(|entity| entity.breakable()) else { return };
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
        let (Some(breakable), Some(position)) = (entity.breakable(), self.state.position_of(self.world, id)) else {
            return;
        };
        self.despawn(id);
        self.events.push(Event::Broke {
            object: id,
            position,
            radius: (entity.bounds().size() * entity.object.scale).max_element() * 0.5,
        });
        self.play_sound(&breakable.sound, Some(position));
        if let Some(explosion) = &breakable.explosion {
            self.explode(Blast { centre: position, explosion, by, hurts_owner: true, ignored: &[] });
        }
        self.drop_pickups(&breakable.drops, position);
        self.state.story.raise(TriggerEvent::Killed(id));
    }

    /// Raises `GroupCleared` if `id` was the last of its group that could be killed.
    pub(super) fn check_group_cleared(&mut self, id: Id) {
        let world = self.world;
        let is_killable = |id: &Id| {
            world.entities.get(id).is_some_and(|entity| {
                matches!(entity.object.kind, ObjectKind::Enemy(_)) || entity.breakable().is_some()
            })
        };
        let Some(entity) = world.entities.get(&id).filter(|_| is_killable(&id)) else { return };
        for group in entity.object.groups() {
            let members = Target::Group(group.into());
            if !world.members(&members).filter(is_killable).any(|id| self.state.presence(id) == Presence::Present) {
                self.state.story.raise(TriggerEvent::GroupCleared(group.into()));
            }
        }
    }

    fn drop_pickups(&mut self, names: &[String], from: Vec3) {
        let scene = self.world.scene(&self.state.moved);
        for (index, name) in names.iter().enumerate().filter(|(_, name)| self.world.defs.pickup(name).is_some()) {
            let aside = from + heading(index as f32 * 137.5) * (0.5 * (index as f32).sqrt());
            let above = if scene.has_line_of_sight(from, aside) { aside } else { from };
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

    pub(super) fn explode(&mut self, blast: Blast) {
        let Blast { centre, explosion, by, hurts_owner: backfires, ignored: within } = blast;
        let (world, radius) = (self.world, explosion.radius);
        let scene = self.state.scene(world).ignoring(within);
        let grid =
            [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y].into_iter().filter_map(|direction| {
                let hit = scene.raycast(centre, direction, radius * 0.3)?;
                let fixed = hit.object.is_none_or(|id| !self.state.entities.contains_key(&id));
                fixed.then_some((hit.distance, centre + direction * hit.distance, hit.normal))
            });
        let scorch = grid.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point, normal)| (point, normal));
        self.events.push(Event::Explosion { position: centre, radius, scorch });
        self.play_sound(&explosion.sound, Some(centre));
        if by == Some(Combatant::Player) {
            self.make_noise(centre, radius * BLAST_NOISE);
        }

        let spared = by.map(|by| self.side_of(by));
        let own = by == Some(Combatant::Player) && backfires;
        if let Some(damage) = self
            .blast_damage(&self.state.player_cylinder(world), blast)
            .filter(|_| own || spared != Some(Faction::Friendly))
        {
            self.damage_player(Damage { amount: damage.amount * if own { SELF_DAMAGE } else { 1.0 }, ..damage });
        }
        let mut hit_someone = false;
        for index in 0..self.state.characters.len() {
            let character = &self.state.characters[index];
            if character.is_alive()
                && Some(character.side) != spared
                && let Some(damage) = self.blast_damage(&character.cylinder(), blast)
            {
                hit_someone |= self.damage_character(character.id, damage);
            }
        }
        if hit_someone && by == Some(Combatant::Player) {
            self.confirm_hit();
        }
        self.blast_props(blast);
    }

    /// What an explosion does to a body, unless that is out of range or wholly behind cover.
    fn blast_damage(
        &self,
        body: &Cylinder,
        Blast { centre, explosion, by, ignored: within, .. }: Blast,
    ) -> Option<Damage> {
        let fraction = 1.0 - body.distance_to(&Cylinder { feet: centre, ..Cylinder::default() }) / explosion.radius;
        let scene = self.state.scene(self.world).ignoring(within);
        (fraction > 0.0
            && [0.5, 0.9, 0.15].into_iter().any(|height| scene.has_line_of_sight(centre, body.point_at(height))))
        .then(|| {
            let away = ((body.point_at(0.6) - centre).normalize_or_zero() + Vec3::Y * 0.25).normalize_or_zero();
            Damage {
                by,
                from: Some(centre),
                push: away * explosion.push * fraction,
                ..Damage::environmental(explosion.damage * fraction)
            }
        })
    }

    fn blast_props(&mut self, Blast { centre, explosion, by, ignored: within, .. }: Blast) {
        let (scene, mut reached) = (self.state.scene(self.world), Vec::new());
        scene.solids.query_bounds(
            &expanded(Aabb { min: centre, max: centre }, Vec3::splat(explosion.radius)),
            |id, solid| {
                let Some(placement) = scene.placement(id, solid).filter(|_| solid.is_dynamic) else { return };
                let bounds = solid.shape.bounds();
                let nearest = placement.to_local.transform_point3(centre).clamp(bounds.min, bounds.max);
                let [nearest, middle] =
                    [nearest, bounds.centre()].map(|point| placement.to_world.transform_point3(point));
                let fraction = 1.0 - nearest.distance(centre) / explosion.radius;
                if fraction > 0.0
                    && [middle, nearest].into_iter().any(|point| {
                        scene.ignoring(&[id, *within.first().unwrap_or(&id)]).has_line_of_sight(centre, point)
                    })
                {
                    reached.push((id, fraction));
                }
            },
        );
        for (id, fraction) in reached {
            self.damage_prop(id, Damage { by, ..Damage::environmental(explosion.damage * fraction) }, CHAIN_SECONDS);
        }
    }

    /// Alerts the hostile characters that hear it. Walls and hills halve the range.
    pub(super) fn make_noise(&mut self, place: Vec3, range: f32) {
        let scene = self.world.scene(&self.state.moved);
        let listens = |side, target: Option<Combatant>| side == Faction::Hostile && target.is_none();
        for character in &mut self.state.characters {
            if character.is_alive() && listens(character.side, character.target) && character.stimulus.is_none() {
                let (ear, distance) = (character.cylinder().point_at(0.9), character.body.feet.distance(place));
                let range = range * character.def(self.world).map_or(0.0, |def| def.kind.hearing);
                if distance < range * 0.5 || (distance < range && scene.has_line_of_sight(ear, place + Vec3::Y)) {
                    character.stimulus = Some(Stimulus { reason: ActivityReason::HeardNoise, culprit: None, place });
                }
            }
        }
    }
}
