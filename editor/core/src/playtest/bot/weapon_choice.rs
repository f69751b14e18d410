//! Which weapon suits a target, and where to point it.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{DamageKind, Delivery, Resistances, WeaponConfig},
};
use ridgeline_sim::angles::{flat, right_of};

use super::{input::STEADY_AIM, perception::Perception};
use crate::playtest::skill::Skill;

/// Metres beyond which the bot holds its fire.
pub(super) const MAX_SHOT_RANGE: f32 = 45.0;
/// The least fraction of shots that must be expected to hit.
const MIN_HIT_CHANCE: f32 = 0.2;

/// Something to be shot.
#[derive(Clone, Copy)]
pub(super) struct AimTarget {
    pub(super) point: Vec3,
    pub(super) velocity: Vec3,
    pub(super) radius: f32,
    pub(super) health: f32,
    /// The prop that it is, which stands still.
    pub(super) prop: Option<Id>,
    pub(super) resistances: Resistances,
}

impl AimTarget {
    pub(super) fn still(point: Vec3, radius: f32, health: f32) -> Self {
        Self { point, velocity: Vec3::ZERO, radius, health, prop: None, resistances: Resistances::default() }
    }
}

/// The weapons that have something to fire.
pub(super) fn usable_weapons<'a>(view: &Perception<'a>) -> impl Iterator<Item = (&'a String, &'a WeaponConfig)> {
    let owned = view.state.inventory();
    let has_shots = |it: &WeaponConfig| it.ammunition.as_ref().is_none_or(|name| owned.ammunition.get(name) > Some(&0));
    let weapons = view.world.definitions().weapons.iter();
    weapons.filter(move |(name, kind)| owned.weapons.contains_key(*name) && has_shots(kind))
}

/// Metres within which the bot would take on something that it must kill.
pub(super) fn attack_range(view: &Perception) -> f32 {
    let reach = |kind: &WeaponConfig| match &kind.shot.delivery {
        Delivery::Melee => kind.shot.range + view.kind.radius,
        Delivery::Blast(explosion) => explosion.radius * 0.6,
        Delivery::Hitscan => kind.shot.range.min(16.0),
        Delivery::Projectile(_) => 14.0,
    };
    usable_weapons(view).map(|(_, kind)| reach(kind)).fold(1.5, f32::max)
}

/// The damage per second that a weapon should do. Zero if it can't reach, or would hurt the one who fires it.
pub(super) fn expected_dps(view: &Perception, kind: &WeaponConfig, target: &AimTarget) -> f32 {
    let (shot, distance) = (&kind.shot, target.point.distance(view.eye));
    let is_kept = |name: &String| view.state.inventory().ammunition.get(name) <= view.constraints.reserve.get(name);
    if kind.ammunition.as_ref().is_some_and(is_kept)
        && target.prop.is_none_or(|id| !view.constraints.reserved_for.contains(&id))
    {
        return 0.0;
    }
    // Every skill chooses its weapons as an expert does, and so a novice wastes shots.
    let error = Skill::Expert.reflexes().aim_error * if target.prop.is_some() { STEADY_AIM } else { 0.6 };
    let scatter = (distance * (shot.spread + error).to_radians()).max(0.01);
    let share = |radius: f32| (radius / scatter).min(1.0);
    let factor = |kind: DamageKind| target.resistances.factor(kind);
    let direct = shot.damage * factor(shot.damage_kind());
    let (hits, damage) = match &shot.delivery {
        Delivery::Melee => (f32::from(distance - target.radius < shot.range + view.kind.radius), direct),
        Delivery::Blast(explosion) => {
            (f32::from(distance < explosion.radius), explosion.damage * 0.5 * factor(DamageKind::Blast))
        }
        Delivery::Hitscan if distance < shot.range => (share(target.radius) * share(target.radius * 2.0), direct),
        Delivery::Hitscan => (0.0, direct),
        Delivery::Projectile(projectile) => {
            let (blast, radius) = projectile.explosion.as_ref().map_or((0.0, 0.0), |it| (it.damage * 0.7, it.radius));
            let carries = projectile.speed * projectile.speed > distance * view.kind.gravity * projectile.gravity * 1.2;
            let is_safe =
                radius == 0.0 || (distance > radius + 2.0 && clears_own_blast(view, target.point - view.eye, radius));
            let strays = 1.0 + target.velocity.length() * distance / projectile.speed.max(0.1) * 0.25;
            let hits = if carries && is_safe { share(target.radius + radius * 0.2) / strays } else { 0.0 };
            (hits, direct + blast * factor(DamageKind::Blast))
        }
    };
    let (strength, charging) = kind.charge.as_ref().map_or((1.0, 0.0), |it| (it.factor, it.seconds));
    let burn =
        shot.burn.as_ref().map_or(0.0, |it| it.damage * it.seconds.min(kind.interval) * factor(DamageKind::Fire));
    let damage = (damage * strength * shot.pellets as f32 + burn) * hits;
    let seconds =
        kind.interval + charging + kind.magazine.map_or(0.0, |shots| kind.reload_seconds / shots.max(1) as f32);
    // Overkill is wasted, which keeps the heavy weapons for the heavy enemies.
    if hits < MIN_HIT_CHANCE * if target.prop.is_some() { 0.02 } else { 1.0 } {
        0.0
    } else {
        damage.min(target.health * 1.2) / seconds.max(0.02)
    }
}

/// Whether a projectile fired this way would get far enough for its explosion to miss the player.
pub(super) fn clears_own_blast(view: &Perception, direction: Vec3, radius: f32) -> bool {
    let (direction, right) = (direction.normalize_or_zero(), right_of(flat(direction).normalize_or_zero()));
    let offsets = [Vec3::Y * 0.15, right * 0.3 - Vec3::Y * 0.3, right * -0.15];
    let starts = offsets.map(|offset| view.eye + offset);
    starts.into_iter().all(|start| view.is_clear(start, start + direction * (radius + 1.0), None))
}

/// The direction to look in, leading the target and allowing for a projectile's fall.
pub(super) fn aim(view: &Perception, kind: &WeaponConfig, target: &AimTarget) -> Vec3 {
    // This much lead makes up for part of the lag in turning.
    let offset = target.point - view.eye + (target.velocity - view.player.velocity) * 0.04;
    let Delivery::Projectile(projectile) = &kind.shot.delivery else { return offset };
    let seconds = offset.length() / projectile.speed.max(0.1);
    let fall = 0.5 * view.kind.gravity * projectile.gravity * seconds * seconds;
    let lob = 0.15 * projectile.gravity.min(1.0) * offset.length();
    offset + flat(target.velocity) * seconds * 0.7 + Vec3::Y * (fall - lob)
}
