//! What the player's weapons can kill, if every shot hits.

use ridgeline_formats::project::{
    Id,
    definitions::{Charge, DamageKind, Delivery, EnemyConfig, PlayerConfig, Shot, WeaponConfig},
};
use ridgeline_sim::{World, story::StorySim};

use super::observed::Refusal;

/// One way of firing a weapon.
#[derive(Clone, Copy)]
struct FireMode<'a> {
    weapon: &'a WeaponConfig,
    shot: &'a Shot,
    interval: f32,
    /// In ammunition.
    cost: u32,
    charge: Option<&'a Charge>,
}

impl<'a> FireMode<'a> {
    fn first(weapon: &'a WeaponConfig) -> Self {
        Self { weapon, shot: &weapon.shot, interval: weapon.interval, cost: 1, charge: weapon.charge.as_ref() }
    }

    fn all(weapon: &'a WeaponConfig) -> impl Iterator<Item = Self> {
        let second = weapon.second_fire.as_ref().map(|it| Self {
            weapon,
            shot: &it.shot,
            interval: it.interval,
            cost: it.cost,
            charge: it.charge.as_ref(),
        });
        [Self::first(weapon)].into_iter().chain(second)
    }

    fn reach(self, player: &PlayerConfig) -> f32 {
        match &self.shot.delivery {
            Delivery::Melee => self.shot.range + player.radius,
            Delivery::Hitscan => self.shot.range,
            Delivery::Blast(explosion) => explosion.radius,
            Delivery::Projectile(it) => {
                (it.speed * it.fuse).min(it.speed * it.speed / (player.gravity * it.gravity).max(0.01))
            }
        }
    }

    fn damage(self, victim: Option<&EnemyConfig>) -> f32 {
        let (shot, factor) = (self.shot, |kind| victim.map_or(1.0, |it| it.resistances.factor(kind)));
        let weak_points = victim.into_iter().flat_map(|it| &it.weak_points);
        let direct = shot.damage * weak_points.map(|it| it.factor).fold(factor(shot.damage_kind()), f32::max);
        let hit = match &shot.delivery {
            Delivery::Melee | Delivery::Hitscan => direct * shot.pellets as f32,
            Delivery::Blast(explosion) => explosion.damage * factor(DamageKind::Blast),
            Delivery::Projectile(it) => {
                let blast = it.explosion.as_ref().map_or(0.0, |it| it.damage * factor(DamageKind::Blast));
                (direct + blast) * shot.pellets as f32
            }
        };
        let burn = shot.burn.as_ref().filter(|_| victim.is_some());
        hit * self.charge.map_or(1.0, |it| it.factor.max(1.0))
            + burn.map_or(0.0, |it| it.damage * it.seconds * factor(DamageKind::Fire))
    }

    /// None if it needs no ammunition.
    fn shots(self, story: &StorySim) -> Option<u32> {
        story.shots(self.weapon)?.checked_div(self.cost)
    }
}

/// The metres that a weapon reaches, fired either way.
pub(crate) fn reach_of(weapon: &WeaponConfig, player: &PlayerConfig) -> f32 {
    FireMode::all(weapon).map(|mode| mode.reach(player)).fold(0.0, f32::max)
}

fn shots_for(health: f32, damage: f32) -> u32 {
    (health / damage).ceil().max(1.0) as u32
}

/// Of a prop.
pub(crate) fn shots_to_kill(weapon: &WeaponConfig, health: f32) -> u32 {
    shots_for(health, FireMode::first(weapon).damage(None))
}

/// Those of the weapons in hand that do harm.
fn fire_modes<'a>(world: &'a World, story: &StorySim) -> Vec<FireMode<'a>> {
    let held = story.state().inventory().weapons.keys().filter_map(|name| world.definitions().weapons.get(name));
    held.flat_map(FireMode::all).filter(|mode| mode.damage(None) > 0.0 || mode.shot.burn.is_some()).collect()
}

/// The metres that the longest weapon with something to fire reaches.
pub(super) fn longest_reach(world: &World, story: &StorySim) -> f32 {
    let loaded = fire_modes(world, story).into_iter().filter(|mode| mode.shots(story) != Some(0));
    loaded.map(|mode| mode.reach(&world.definitions().player)).fold(0.0, f32::max)
}

/// The damage of all the ammunition that there is a weapon for.
pub(super) fn firepower(world: &World, story: &StorySim) -> f32 {
    let held = story.state().inventory().weapons.keys().filter_map(|name| world.definitions().weapons.get(name));
    let total = |mode: FireMode| mode.shots(story).unwrap_or(0) as f32 * mode.damage(None);
    held.map(|weapon| FireMode::all(weapon).map(total).fold(0.0, f32::max)).sum()
}

/// For each kind of enemy that resists some damage altogether, a bit that says whether the player can hurt it.
pub(super) fn immunities_overcome(world: &World, story: &StorySim) -> u32 {
    let resistant = world.definitions().enemies.values().filter(|kind| kind.resistances != Default::default());
    let can_hurt =
        |kind| fire_modes(world, story).iter().any(|it| it.shots(story) != Some(0) && it.damage(Some(kind)) > 0.0);
    resistant.fold(0, |bits, kind| bits.rotate_left(1) ^ u32::from(can_hurt(kind)))
}

/// Spends the ammunition that killing a target from `range` takes, and returns the seconds.
pub(super) fn shoot(world: &World, story: &mut StorySim, target: Id, range: f32) -> Result<f32, Refusal> {
    let (mut modes, player, character) =
        (fire_modes(world, story), &world.definitions().player, story.character(target));
    if character.is_some_and(|(_, side)| !side.is_hostile()) {
        return Err(Refusal::Friend);
    }
    modes.retain(|mode| mode.reach(player) >= range);
    modes.first().ok_or(Refusal::OutOfRange(range))?;
    let damage = |mode: &FireMode| mode.damage(character.map(|(kind, _)| kind));
    modes.retain(|mode| damage(mode) > 0.0);
    modes.first().ok_or(Refusal::Immune)?;
    // What is free comes first, and the longest guns are kept for last.
    modes.sort_by_key(|mode| (mode.shots(story).is_some(), mode.reach(player).to_bits()));
    let (mut health, mut seconds) = (story.health_of(target).max(0.01), 0.0);
    for mode in modes {
        let shots = shots_for(health, damage(&mode)).min(mode.shots(story).unwrap_or(u32::MAX));
        health -= shots as f32 * damage(&mode);
        seconds += shots.saturating_sub(1) as f32 * mode.interval;
        if let Some(ammunition) = &mode.weapon.ammunition {
            story.spend_ammunition(ammunition, shots.saturating_mul(mode.cost));
        }
        if health <= 0.0 {
            return Ok(seconds);
        }
    }
    Err(Refusal::OutOfAmmunition)
}
