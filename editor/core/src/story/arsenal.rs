//! What the player's weapons can kill, if every shot hits.

use ridgeline_formats::project::{
    Id,
    definitions::{Delivery, PlayerConfig, WeaponConfig},
};
use ridgeline_sim::{World, story::StorySim};

use super::observed::Refusal;

/// The metres that a weapon reaches.
pub(crate) fn reach_of(weapon: &WeaponConfig, player: &PlayerConfig) -> f32 {
    match &weapon.shot.delivery {
        Delivery::Melee => weapon.shot.range + player.radius,
        Delivery::Hitscan => weapon.shot.range,
        Delivery::Blast(explosion) => explosion.radius,
        Delivery::Projectile(it) => {
            (it.speed * it.fuse).min(it.speed * it.speed / (player.gravity * it.gravity).max(0.01))
        }
    }
}

fn damage_of(weapon: &WeaponConfig) -> f32 {
    let pellets = weapon.shot.pellets as f32;
    match &weapon.shot.delivery {
        Delivery::Melee | Delivery::Hitscan => weapon.shot.damage * pellets,
        Delivery::Blast(explosion) => explosion.damage,
        Delivery::Projectile(it) => (weapon.shot.damage + it.explosion.as_ref().map_or(0.0, |it| it.damage)) * pellets,
    }
}

pub(crate) fn shots_to_kill(weapon: &WeaponConfig, health: f32) -> u32 {
    (health / damage_of(weapon)).ceil().max(1.0) as u32
}

/// The weapons in hand that do harm.
fn weapons<'a>(world: &'a World, story: &StorySim) -> Vec<&'a WeaponConfig> {
    let held = story.state().inventory().weapons.keys();
    held.filter_map(|name| world.definitions().weapons.get(name)).filter(|weapon| damage_of(weapon) > 0.0).collect()
}

/// The metres that the longest weapon with something to fire reaches.
pub(super) fn longest_reach(world: &World, story: &StorySim) -> f32 {
    let loaded = weapons(world, story).into_iter().filter(|weapon| story.shots(weapon) != Some(0));
    loaded.map(|weapon| reach_of(weapon, &world.definitions().player)).fold(0.0, f32::max)
}

/// The damage of all the ammunition that there is a weapon for.
pub(super) fn firepower(world: &World, story: &StorySim) -> f32 {
    weapons(world, story).into_iter().map(|weapon| story.shots(weapon).unwrap_or(0) as f32 * damage_of(weapon)).sum()
}

/// Spends the ammunition that killing a target from `range` takes, and returns the seconds.
pub(super) fn shoot(world: &World, story: &mut StorySim, target: Id, range: f32) -> Result<f32, Refusal> {
    let mut weapons = weapons(world, story);
    weapons.retain(|weapon| reach_of(weapon, &world.definitions().player) >= range);
    if weapons.is_empty() {
        return Err(Refusal::OutOfRange(range));
    }
    // What is free comes first, and the longest guns are kept for last.
    let reach = |weapon: &WeaponConfig| reach_of(weapon, &world.definitions().player).to_bits();
    weapons.sort_by_key(|weapon| (story.shots(weapon).is_some(), reach(weapon)));
    let (mut health, mut seconds) = (story.health_of(target).max(0.01), 0.0);
    for weapon in weapons {
        let shots = shots_to_kill(weapon, health).min(story.shots(weapon).unwrap_or(u32::MAX));
        health -= shots as f32 * damage_of(weapon);
        seconds += shots.saturating_sub(1) as f32 * weapon.interval;
        if let Some(ammunition) = &weapon.ammunition {
            story.spend_ammunition(ammunition, shots);
        }
        if health <= 0.0 {
            return Ok(seconds);
        }
    }
    Err(Refusal::OutOfAmmunition)
}
