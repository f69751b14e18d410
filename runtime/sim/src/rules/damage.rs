//! Damage to the player, characters and props, and their deaths.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    model::Role,
    project::{
        Id,
        definitions::{Explosion, Handicap, Side},
        object::Kind,
        story::{Target, When},
    },
};

use super::{Turn, tally};
use crate::{
    collision::{Cylinder, grown},
    event::{Event, Outcome, Who},
    maths::heading,
    state::{Presence, Stimulus},
    view::{Activity, Reason},
};

/// Knockback is given for a body of this mass.
const ORDINARY_MASS: f32 = 80.0;
/// The fraction of their own explosion's damage that the player takes.
const SELF_DAMAGE: f32 = 0.5;
/// Between one barrel and the next of a chain.
const CHAIN_SECONDS: f32 = 0.15;
/// Beyond this many dropped pickups the oldest vanish, unless they hold a key.
const MOST_DROPS: usize = 256;
/// An explosion is heard this many times its radius away.
const BLAST_NOISE: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Harm {
    pub(super) damage: f32,
    pub(super) by: Option<Who>,
    pub(super) from: Option<Vec3>,
    pub(super) push: Vec3,
    pub(super) head: bool,
}

impl Harm {
    /// Has no attacker and no direction, so armour does not absorb it.
    pub(super) fn of(damage: f32) -> Self {
        Self { damage, by: None, from: None, push: Vec3::ZERO, head: false }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Blast<'a> {
    pub(super) centre: Vec3,
    pub(super) explosion: &'a Explosion,
    pub(super) by: Option<Who>,
    /// Whether it can hurt the player who set it off.
    pub(super) backfires: bool,
    /// The prop that it goes off inside, which does not block it.
    pub(super) within: &'a [Id],
}

impl Turn<'_> {
    pub(super) fn side_of(&self, who: Who) -> Side {
        match who {
            Who::Player => Side::Friendly,
            Who::Character(id) => self.state.character(id).map_or(Side::Hostile, |character| character.side),
        }
    }

    /// The difficulty's multipliers, which apply only to hostile characters.
    pub(super) fn handicap(&self, who: Option<Who>) -> Handicap {
        match who.map(|who| self.side_of(who)) {
            Some(Side::Hostile) => self.definitions.difficulties.get(self.state.progress.difficulty),
            _ => Handicap::default(),
        }
    }

    pub(super) fn hurt_player(&mut self, harm: Harm) {
        let (kind, damage) = (&self.definitions.player, harm.damage * self.handicap(harm.by).enemy_damage);
        if !self.state.is_playing() {
            return;
        }
        self.state.player.body.push(harm.push);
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
            self.sound(&kind.sounds.death, None);
            self.end(Outcome::Died);
        } else if self.state.player.wincing <= 0.0 {
            self.state.player.wincing = 0.4;
            self.sound(&kind.sounds.hurt, None);
        }
    }

    /// Returns whether it was hurt.
    pub(super) fn hurt_character(&mut self, id: Id, harm: Harm) -> bool {
        let Some(index) = self.state.character_index(id) else { return false };
        let character = &mut self.state.characters[index];
        let Some(breed) = character.breed(self.world).filter(|_| character.is_alive()) else { return false };
        character.body.push(harm.push * (ORDINARY_MASS / breed.kind.mass).min(3.0));
        if harm.damage <= 0.0 {
            return false;
        }
        character.health =
            (character.health - harm.damage * if harm.head { breed.kind.head_factor } else { 1.0 }).max(0.0);
        character.flash = 1.0;
        let place = harm.from.unwrap_or(character.body.feet);
        character.stimulus = Some(Stimulus { reason: Reason::WasHurt, culprit: harm.by, place });
        let killed = character.health <= 0.0;
        if harm.by == Some(Who::Player) {
            self.events.push(Event::Hit { character: id, head: harm.head, killed });
            if harm.head {
                tally(&mut self.state.statistics.head_shots);
            }
        }
        if killed {
            let deaths = breed.model.iter().flat_map(|model| model.clips_for(Role::Death)).collect::<Vec<_>>();
            let clip = self.state.random.pick(deaths.into_iter());
            let character = &mut self.state.characters[index];
            character.begin(Activity::Dead, Reason::Killed);
            character.animation.start(clip);
            (character.target, character.sees_target) = (None, false);
            let middle = character.cylinder().at(0.5);
            if character.side == Side::Hostile {
                tally(&mut self.state.statistics.kills);
            }
            self.events.push(Event::Died { character: id });
            self.sound(&breed.kind.sounds.death, Some(middle));
            self.drop_pickups(&breed.kind.drops, middle);
            self.state.story.raise(When::Killed(id));
            self.check_group(id);
        }
        true
    }

    /// A prop that this destroys breaks after `delay`.
    pub(super) fn hurt_prop(&mut self, id: Id, harm: Harm, delay: f32) {
        let Some(breakable) = self.world.things.get(&id).and_then(|thing| thing.breakable()) else { return };
        let Some(fixture) = self.state.fixtures.get_mut(&id).filter(|fixture| fixture.fuse.is_none()) else { return };
        (fixture.damage, fixture.flash) = (fixture.damage + harm.damage, 1.0);
        if fixture.damage >= breakable.health {
            // The player gets the credit for a barrel, but an enemy's allies are not spared by it.
            fixture.fuse = Some((delay, harm.by.filter(|&by| by == Who::Player)));
        }
        self.state.busy.insert(id);
    }

    pub(super) fn break_prop(&mut self, id: Id, by: Option<Who>) {
        let Some(thing) = self.world.things.get(&id) else { return };
        let (Some(breakable), Some(position)) = (thing.breakable(), self.state.position_of(self.world, id)) else {
            return;
        };
        self.remove(id);
        self.events.push(Event::Broke {
            object: id,
            position,
            radius: (thing.bounds().size() * thing.object.scale).max_element() * 0.5,
        });
        self.sound(&breakable.sound, Some(position));
        if let Some(explosion) = &breakable.explosion {
            self.explode(Blast { centre: position, explosion, by, backfires: true, within: &[] });
        }
        self.drop_pickups(&breakable.drops, position);
        self.state.story.raise(When::Killed(id));
    }

    /// Raises `GroupCleared` if `id` was the last of its group that could be killed.
    pub(super) fn check_group(&mut self, id: Id) {
        let world = self.world;
        let mortal = |id: &Id| {
            world
                .things
                .get(id)
                .is_some_and(|thing| matches!(thing.object.kind, Kind::Enemy(_)) || thing.breakable().is_some())
        };
        let Some(thing) = world.things.get(&id).filter(|_| mortal(&id)) else { return };
        for group in thing.object.groups() {
            let members = Target::Group(group.into());
            if !world.members(&members).filter(mortal).any(|id| self.state.presence(id) == Presence::Present) {
                self.state.story.raise(When::GroupCleared(group.into()));
            }
        }
    }

    fn drop_pickups(&mut self, names: &[String], from: Vec3) {
        let scene = self.world.scene(&self.state.moved);
        for (index, name) in names.iter().enumerate().filter(|(_, name)| self.world.catalogue.prize(name).is_some()) {
            let aside = from + heading(index as f32 * 137.5) * (0.5 * (index as f32).sqrt());
            let above = if scene.is_clear(from, aside) { aside } else { from };
            let drop = scene.cast(above, Vec3::NEG_Y, 1e6).map_or(0.0, |hit| hit.distance);
            self.state.drops.push((name.clone(), above - Vec3::Y * drop));
        }
        let (catalogue, mut excess) = (&self.world.catalogue, self.state.drops.len().saturating_sub(MOST_DROPS));
        self.state.drops.retain(|(name, _)| {
            let kept = excess == 0 || catalogue.prize(name).is_some_and(|prize| !prize.kind.gives.keys.is_empty());
            excess -= usize::from(!kept);
            kept
        });
    }

    pub(super) fn explode(&mut self, blast: Blast) {
        let Blast { centre, explosion, by, backfires, within } = blast;
        let (world, radius) = (self.world, explosion.radius);
        let scene = self.state.scene(world).ignoring(within);
        let surfaces =
            [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y].into_iter().filter_map(|direction| {
                let hit = scene.cast(centre, direction, radius * 0.3)?;
                let fixed = hit.object.is_none_or(|id| !self.state.fixtures.contains_key(&id));
                fixed.then_some((hit.distance, centre + direction * hit.distance, hit.normal))
            });
        let scorch = surfaces.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point, normal)| (point, normal));
        self.events.push(Event::Explosion { position: centre, radius, scorch });
        self.sound(&explosion.sound, Some(centre));
        if by == Some(Who::Player) {
            self.make_noise(centre, radius * BLAST_NOISE);
        }

        let spared = by.map(|by| self.side_of(by));
        let own = by == Some(Who::Player) && backfires;
        if let Some(harm) =
            self.blast_on(&self.state.player_cylinder(world), blast).filter(|_| own || spared != Some(Side::Friendly))
        {
            self.hurt_player(Harm { damage: harm.damage * if own { SELF_DAMAGE } else { 1.0 }, ..harm });
        }
        let mut hit_someone = false;
        for index in 0..self.state.characters.len() {
            let character = &self.state.characters[index];
            if character.is_alive()
                && Some(character.side) != spared
                && let Some(harm) = self.blast_on(&character.cylinder(), blast)
            {
                hit_someone |= self.hurt_character(character.id, harm);
            }
        }
        if hit_someone && by == Some(Who::Player) {
            self.confirm_hit();
        }
        self.blast_props(blast);
    }

    /// What an explosion does to a body, unless that is out of range or wholly behind cover.
    fn blast_on(&self, body: &Cylinder, Blast { centre, explosion, by, within, .. }: Blast) -> Option<Harm> {
        let share = 1.0 - body.gap(&Cylinder { feet: centre, ..Cylinder::default() }) / explosion.radius;
        let scene = self.state.scene(self.world).ignoring(within);
        (share > 0.0 && [0.5, 0.9, 0.15].into_iter().any(|height| scene.is_clear(centre, body.at(height)))).then(|| {
            let away = ((body.at(0.6) - centre).normalize_or_zero() + Vec3::Y * 0.25).normalize_or_zero();
            Harm { by, from: Some(centre), push: away * explosion.push * share, ..Harm::of(explosion.damage * share) }
        })
    }

    fn blast_props(&mut self, Blast { centre, explosion, by, within, .. }: Blast) {
        let (scene, mut reached) = (self.state.scene(self.world), Vec::new());
        scene.solids.within(&grown(Aabb { min: centre, max: centre }, Vec3::splat(explosion.radius)), |id, solid| {
            let Some(placement) = scene.placement(id, solid).filter(|_| solid.loose) else { return };
            let bounds = solid.shape.bounds();
            let nearest = placement.to_local.transform_point3(centre).clamp(bounds.min, bounds.max);
            let [nearest, middle] = [nearest, bounds.centre()].map(|point| placement.to_world.transform_point3(point));
            let share = 1.0 - nearest.distance(centre) / explosion.radius;
            if share > 0.0
                && [middle, nearest]
                    .into_iter()
                    .any(|point| scene.ignoring(&[id, *within.first().unwrap_or(&id)]).is_clear(centre, point))
            {
                reached.push((id, share));
            }
        });
        for (id, share) in reached {
            self.hurt_prop(id, Harm { by, ..Harm::of(explosion.damage * share) }, CHAIN_SECONDS);
        }
    }

    /// Alerts the hostile characters that hear it. Walls and hills halve the range.
    pub(super) fn make_noise(&mut self, place: Vec3, range: f32) {
        let scene = self.world.scene(&self.state.moved);
        let listens = |side, target: Option<Who>| side == Side::Hostile && target.is_none();
        for character in &mut self.state.characters {
            if character.is_alive() && listens(character.side, character.target) && character.stimulus.is_none() {
                let (ear, distance) = (character.cylinder().at(0.9), character.body.feet.distance(place));
                let range = range * character.breed(self.world).map_or(0.0, |breed| breed.kind.hearing);
                if distance < range * 0.5 || (distance < range && scene.is_clear(ear, place + Vec3::Y)) {
                    character.stimulus = Some(Stimulus { reason: Reason::HeardNoise, culprit: None, place });
                }
            }
        }
    }
}
