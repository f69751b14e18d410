//! Notices enemies, picks a target, and aims, fires and switches weapons.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{Delivery, Faction},
};
use ridgeline_sim::{
    Event, TICK, WeaponSwitch,
    angles::{direction, flat},
    view::{CharacterView, HeldWeapon, WeaponPhase},
};

use super::{
    input::Intent,
    perception::Perception,
    weapon_choice::{self, AimTarget, MAX_SHOT_RANGE},
};

/// Seconds from seeing a new target to turning on it.
const REACTION: f32 = 0.3;
/// The cosine of half the field of view. What is outside it is noticed only once it attacks.
const IN_VIEW: f32 = 0.5;
/// Metres within which it attacks an enemy that has not seen it.
const ENGAGE_RANGE: f32 = 30.0;
const LOOK_TICKS: u32 = 6;
/// Seconds of shooting without a hit after which an enemy is left alone, and for how long.
const MISS_TIMEOUT: f32 = 7.0;
const IGNORE_SECONDS: f32 = 10.0;
/// How much better another weapon must be to be worth drawing.
const WORTH_SWITCHING: f32 = 1.5;

pub(super) struct CombatTarget {
    pub(super) id: Id,
    pub(super) mark: AimTarget,
    /// The distance to keep from it, in metres.
    pub(super) keep_away: f32,
    since: f32,
}

#[derive(Default)]
pub(super) struct Combat {
    pub(super) foe: Option<CombatTarget>,
    ignored_until: BTreeMap<Id, f32>,
    /// Seconds spent on each enemy since it was last hit, however often it has dropped out of sight.
    seconds_missing: BTreeMap<Id, f32>,
    /// There is no reaction delay when this one comes back into sight.
    last_target: Option<Id>,
    /// When it last had a target, and last changed weapon.
    fought_at: f32,
    switched_at: f32,
}

impl Combat {
    /// Handles the tick's events, and keeps `target` up to date. `kill_target` is what its task is to kill or break.
    pub(super) fn update(&mut self, sight: &Perception, events: &[Event], quarry: Option<Id>) {
        if let Some(foe) = &mut self.foe {
            match aim_target_of(sight, foe.id) {
                Some(mark) => {
                    let moved = flat(mark.point - foe.mark.point) / TICK;
                    foe.mark =
                        AimTarget { velocity: foe.mark.velocity.lerp(moved.clamp_length_max(15.0), 0.15), ..mark };
                }
                None => self.foe = None,
            }
        }
        if let Some(foe) = &mut self.foe {
            let futile = self.seconds_missing.entry(foe.id).or_default();
            *futile = if events.iter().any(|event| matches!(event, Event::Hit { .. })) { 0.0 } else { *futile + TICK };
            (self.fought_at, self.last_target) = (sight.now, Some(foe.id));
            if *futile > MISS_TIMEOUT && sight.breakable(foe.id).is_none() {
                *futile = MISS_TIMEOUT * 0.7;
                self.ignored_until
                    .insert(foe.id, sight.now + if quarry == Some(foe.id) { 2.0 } else { IGNORE_SECONDS });
            }
        }
        if sight.state.tick().is_multiple_of(LOOK_TICKS) {
            self.choose_target(sight, quarry);
        }
    }

    fn choose_target(&mut self, sight: &Perception, quarry: Option<Id>) {
        let (facing, held) = (direction(sight.player.yaw, sight.player.pitch), self.foe.as_ref().map(|foe| foe.id));
        let urgency = |character: CharacterView| {
            let (offset, id) = (character.feet - sight.player.feet, character.id);
            let is_seen = offset.normalize_or_zero().dot(facing) > IN_VIEW && offset.length() < ENGAGE_RANGE;
            let is_noticed = character.fighting || is_seen || [quarry, held].contains(&Some(id));
            let is_fair_game =
                character.kind.side == Faction::Hostile && character.health > 0.0 && !sight.course.must_survive(id);
            // Weak enemies come first, since they are quickly killed.
            let order =
                (offset.length() + character.health.min(400.0) * 0.04) * if held == Some(id) { 0.6 } else { 1.0 };
            let order = order + if character.fighting { 0.0 } else { 30.0 };
            (is_noticed && is_fair_game && offset.length() < MAX_SHOT_RANGE).then_some((order, id))
        };
        let mut targets: Vec<_> = sight.state.characters(sight.world).filter_map(urgency).collect();
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ids = targets.into_iter().map(|(_, id)| id).chain(quarry.filter(|&id| sight.breakable(id).is_some()));
        let mut ids = ids.filter(|id| self.ignored_until.get(id).is_none_or(|&until| sight.now > until));
        let can_hurt = |mark: &AimTarget| {
            weapon_choice::usable_weapons(sight).any(|(_, kind)| weapon_choice::expected_dps(sight, kind, mark) > 0.0)
        };
        let chosen = ids.find_map(|id| {
            let mark = aim_target_of(sight, id)
                .filter(|mark| can_hurt(mark) && sight.has_line_of_sight(sight.eye, mark.point, Some(id)));
            Some((id, mark?))
        });
        if chosen.map(|(id, _)| id) != held {
            let is_expected = chosen.map(|(id, _)| id) == self.last_target && sight.now - self.fought_at < 3.0;
            let since = if is_expected { sight.now - REACTION } else { sight.now };
            self.foe = chosen.map(|(id, mark)| CombatTarget { id, mark, keep_away: keep_away(sight, id), since });
        }
    }

    /// Adds aiming, firing, reloading and switching to an intent.
    pub(super) fn aim_and_fire(&mut self, sight: &Perception, intent: Intent) -> Intent {
        let Some(held) = sight.state.held_weapon(sight.world, 1.0) else { return intent };
        let Some(foe) = self.foe.as_ref().filter(|foe| sight.now - foe.since > REACTION && !intent.look_locked) else {
            let is_low = held.loaded.zip(held.kind.magazine).is_some_and(|(loaded, most)| loaded < most - most / 4);
            let is_calm = sight.now - self.fought_at > 0.8;
            // Between fights it holds the best weapon for an ordinary enemy at close range.
            let point = sight.eye + direction(sight.player.yaw, 0.0) * 6.0;
            let usual = AimTarget { point, velocity: Vec3::ZERO, radius: 0.4, health: 60.0 };
            let is_due = is_calm && self.foe.is_none() && sight.state.tick().is_multiple_of(30);
            let switch = if is_due { self.choose_weapon(sight, &held, &usual) } else { None };
            return Intent { reload: is_low && is_calm, switch, ..intent };
        };
        let (id, mark, promise) = (foe.id, foe.mark, weapon_choice::expected_dps(sight, held.kind, &foe.mark));
        let switch = self.choose_weapon(sight, &held, &mark);
        let look = weapon_choice::aim(sight, Some(held.kind), &mark);
        let facing = direction(sight.player.yaw, sight.player.pitch + sight.recoil);
        let is_on = look.dot(facing) > 0.0 && look.reject_from_normalized(facing).length() < mark.radius + 0.25;
        let backfires = match &held.kind.shot.delivery {
            Delivery::Projectile(projectile) => projectile
                .explosion
                .as_ref()
                .is_some_and(|it| !weapon_choice::clears_own_blast(sight, facing, it.radius)),
            _ => false,
        };
        // A person can't click more than six times a second.
        let presses = held.kind.automatic || sight.state.tick() % 10 < 5;
        let fire = promise > 0.0 && is_on && presses && !backfires && !would_hit_explosive(sight, id, facing);
        Intent { look: Some(look), fire, switch, ..intent }
    }

    fn choose_weapon(&mut self, sight: &Perception, held: &HeldWeapon, mark: &AimTarget) -> Option<WeaponSwitch> {
        let options: Vec<_> = weapon_choice::usable_weapons(sight)
            .map(|(name, kind)| (name, kind, weapon_choice::expected_dps(sight, kind, mark)))
            .collect();
        let promise = options.iter().find(|option| option.0 == held.name).map_or(0.0, |option| option.2);
        let is_free = !matches!(held.phase, WeaponPhase::Lowering | WeaponPhase::Drawing);
        let is_due = is_free && sight.now - self.switched_at > if promise == 0.0 { 0.6 } else { 2.0 };
        let best = options.into_iter().max_by(|a, b| a.2.total_cmp(&b.2));
        let (_, kind, _) = best.filter(|best| is_due && best.2 > promise * WORTH_SWITCHING)?;
        self.switched_at = sight.now;
        Some(WeaponSwitch::Slot(kind.slot))
    }
}

/// Whether a shot would hit something explosive that is near enough to hurt. With only a melee weapon, it accepts that.
fn would_hit_explosive(sight: &Perception, foe: Id, facing: Vec3) -> bool {
    let hit = sight.state.raycast_between(sight.world, sight.eye, sight.eye + facing * 8.0);
    hit.is_some_and(|hit| {
        let explosion = hit.object.and_then(|id| sight.breakable(id)?.explosion.as_ref());
        let harm = explosion.map_or(0.0, |it| it.damage * 0.5 * (1.0 - (hit.distance - 0.5) / it.radius));
        harm > if hit.object == Some(foe) && weapon_choice::attack_range(sight) < 4.0 {
            sight.state.inventory().health
        } else {
            5.0
        }
    })
}

fn aim_target_of(sight: &Perception, id: Id) -> Option<AimTarget> {
    if !sight.state.is_in_play(id) {
        return None;
    }
    let middle = sight.centre_of(id);
    let Some((radius, height)) = sight.state.character_size(id) else {
        return Some(AimTarget {
            point: middle,
            velocity: Vec3::ZERO,
            radius: 0.3,
            health: sight.breakable(id)?.health,
        });
    };
    let health = sight.state.characters(sight.world).find(|character| character.id == id)?.health;
    // The chest, or else the head or the legs if that is all that shows.
    let parts = [0.12, 0.38, -0.3].map(|share| middle + Vec3::Y * (height * share));
    let point = parts.into_iter().find(|&part| sight.has_line_of_sight(sight.eye, part, None)).unwrap_or(parts[0]);
    Some(AimTarget { point, velocity: Vec3::ZERO, radius: radius.min(height * 0.5), health })
}

fn keep_away(sight: &Perception, id: Id) -> f32 {
    let blast = sight.breakable(id).map(|it| it.explosion.as_ref().map_or(0.0, |explosion| explosion.radius + 2.5));
    let character = sight.state.characters(sight.world).find(|character| character.id == id);
    let attacks = character.iter().flat_map(|character| &character.kind.attacks);
    let is_close = attacks.into_iter().any(|it| matches!(it.shot.delivery, Delivery::Melee | Delivery::Blast(_)));
    blast.unwrap_or(if is_close { 13.0 } else { 11.0 }).min(weapon_choice::attack_range(sight) * 0.9)
}
