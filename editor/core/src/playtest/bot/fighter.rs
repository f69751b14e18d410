//! Notices enemies, picks a target, and aims, fires and switches weapons.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{Delivery, Side},
};
use ridgeline_sim::{
    Event, Switch, TICK,
    angles::{direction, flat},
    view::{CharacterView, HeldWeapon, WeaponPhase},
};

use super::{
    arsenal::{self, FURTHEST_SHOT, Mark},
    hands::Intent,
    sight::Sight,
};

/// Seconds from seeing a new target to turning on it.
const REACTION: f32 = 0.3;
/// The cosine of half the field of view. What is outside it is noticed only once it attacks.
const IN_VIEW: f32 = 0.5;
/// Metres within which it attacks an enemy that has not seen it.
const PICKS_A_FIGHT: f32 = 30.0;
const LOOK_TICKS: u32 = 6;
/// Seconds of shooting without a hit after which an enemy is left alone, and for how long.
const FUTILE: f32 = 7.0;
const IGNORED: f32 = 10.0;
/// How much better another weapon must be to be worth drawing.
const WORTH_SWITCHING: f32 = 1.5;

pub(super) struct Foe {
    pub(super) id: Id,
    pub(super) mark: Mark,
    /// The distance to keep from it, in metres.
    pub(super) keep_away: f32,
    since: f32,
}

#[derive(Default)]
pub(super) struct Fighter {
    pub(super) foe: Option<Foe>,
    ignored_until: BTreeMap<Id, f32>,
    /// Seconds spent on each enemy since it was last hit, however often it has dropped out of sight.
    futile: BTreeMap<Id, f32>,
    /// There is no reaction delay when this one comes back into sight.
    familiar: Option<Id>,
    /// When it last had a target, and last changed weapon.
    fought_at: f32,
    switched_at: f32,
}

impl Fighter {
    /// Handles the tick's events, and keeps `target` up to date. `kill_target` is what its task is to kill or break.
    pub(super) fn watch(&mut self, sight: &Sight, events: &[Event], quarry: Option<Id>) {
        if let Some(foe) = &mut self.foe {
            match mark_of(sight, foe.id) {
                Some(mark) => {
                    let moved = flat(mark.point - foe.mark.point) / TICK;
                    foe.mark = Mark { velocity: foe.mark.velocity.lerp(moved.clamp_length_max(15.0), 0.15), ..mark };
                }
                None => self.foe = None,
            }
        }
        if let Some(foe) = &mut self.foe {
            let futile = self.futile.entry(foe.id).or_default();
            *futile = if events.iter().any(|event| matches!(event, Event::Hit { .. })) { 0.0 } else { *futile + TICK };
            (self.fought_at, self.familiar) = (sight.now, Some(foe.id));
            if *futile > FUTILE && sight.breakable(foe.id).is_none() {
                *futile = FUTILE * 0.7;
                self.ignored_until.insert(foe.id, sight.now + if quarry == Some(foe.id) { 2.0 } else { IGNORED });
            }
        }
        if sight.state.tick().is_multiple_of(LOOK_TICKS) {
            self.pick(sight, quarry);
        }
    }

    fn pick(&mut self, sight: &Sight, quarry: Option<Id>) {
        let (facing, held) = (direction(sight.player.yaw, sight.player.pitch), self.foe.as_ref().map(|foe| foe.id));
        let urgency = |character: CharacterView| {
            let (offset, id) = (character.feet - sight.player.feet, character.id);
            let is_seen = offset.normalize_or_zero().dot(facing) > IN_VIEW && offset.length() < PICKS_A_FIGHT;
            let is_noticed = character.fighting || is_seen || [quarry, held].contains(&Some(id));
            let is_fair_game =
                character.kind.side == Side::Hostile && character.health > 0.0 && !sight.course.must_survive(id);
            // Weak enemies come first, since they are quickly killed.
            let order =
                (offset.length() + character.health.min(400.0) * 0.04) * if held == Some(id) { 0.6 } else { 1.0 };
            let order = order + if character.fighting { 0.0 } else { 30.0 };
            (is_noticed && is_fair_game && offset.length() < FURTHEST_SHOT).then_some((order, id))
        };
        let mut targets: Vec<_> = sight.state.characters(sight.world).filter_map(urgency).collect();
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ids = targets.into_iter().map(|(_, id)| id).chain(quarry.filter(|&id| sight.breakable(id).is_some()));
        let mut ids = ids.filter(|id| self.ignored_until.get(id).is_none_or(|&until| sight.now > until));
        let can_hurt = |mark: &Mark| arsenal::loaded(sight).any(|(_, kind)| arsenal::promise(sight, kind, mark) > 0.0);
        let chosen = ids.find_map(|id| {
            let mark =
                mark_of(sight, id).filter(|mark| can_hurt(mark) && sight.is_clear(sight.eye, mark.point, Some(id)));
            Some((id, mark?))
        });
        if chosen.map(|(id, _)| id) != held {
            let is_expected = chosen.map(|(id, _)| id) == self.familiar && sight.now - self.fought_at < 3.0;
            let since = if is_expected { sight.now - REACTION } else { sight.now };
            self.foe = chosen.map(|(id, mark)| Foe { id, mark, keep_away: keep_away(sight, id), since });
        }
    }

    /// Adds aiming, firing, reloading and switching to an intent.
    pub(super) fn arm(&mut self, sight: &Sight, intent: Intent) -> Intent {
        let Some(held) = sight.state.held_weapon(sight.world, 1.0) else { return intent };
        let Some(foe) = self.foe.as_ref().filter(|foe| sight.now - foe.since > REACTION && !intent.needs_eyes) else {
            let is_low = held.loaded.zip(held.kind.magazine).is_some_and(|(loaded, most)| loaded < most - most / 4);
            let is_calm = sight.now - self.fought_at > 0.8;
            // Between fights it holds the best weapon for an ordinary enemy at close range.
            let point = sight.eye + direction(sight.player.yaw, 0.0) * 6.0;
            let usual = Mark { point, velocity: Vec3::ZERO, radius: 0.4, health: 60.0 };
            let is_due = is_calm && self.foe.is_none() && sight.state.tick().is_multiple_of(30);
            let switch = if is_due { self.choose_weapon(sight, &held, &usual) } else { None };
            return Intent { reload: is_low && is_calm, switch, ..intent };
        };
        let (id, mark, promise) = (foe.id, foe.mark, arsenal::promise(sight, held.kind, &foe.mark));
        let switch = self.choose_weapon(sight, &held, &mark);
        let look = arsenal::aim(sight, Some(held.kind), &mark);
        let facing = direction(sight.player.yaw, sight.player.pitch + sight.recoil);
        let is_on = look.dot(facing) > 0.0 && look.reject_from_normalized(facing).length() < mark.radius + 0.25;
        let backfires = match &held.kind.shot.delivery {
            Delivery::Projectile(projectile) => {
                projectile.explosion.as_ref().is_some_and(|it| !arsenal::has_room(sight, facing, it.radius))
            }
            _ => false,
        };
        // A person can't click more than six times a second.
        let presses = held.kind.automatic || sight.state.tick() % 10 < 5;
        let fire = promise > 0.0 && is_on && presses && !backfires && !is_by_a_bomb(sight, id, facing);
        Intent { look: Some(look), fire, switch, ..intent }
    }

    fn choose_weapon(&mut self, sight: &Sight, held: &HeldWeapon, mark: &Mark) -> Option<Switch> {
        let options: Vec<_> =
            arsenal::loaded(sight).map(|(name, kind)| (name, kind, arsenal::promise(sight, kind, mark))).collect();
        let promise = options.iter().find(|option| option.0 == held.name).map_or(0.0, |option| option.2);
        let is_free = !matches!(held.phase, WeaponPhase::Lowering | WeaponPhase::Drawing);
        let is_due = is_free && sight.now - self.switched_at > if promise == 0.0 { 0.6 } else { 2.0 };
        let best = options.into_iter().max_by(|a, b| a.2.total_cmp(&b.2));
        let (_, kind, _) = best.filter(|best| is_due && best.2 > promise * WORTH_SWITCHING)?;
        self.switched_at = sight.now;
        Some(Switch::Slot(kind.slot))
    }
}

/// Whether a shot would hit something explosive that is near enough to hurt. With only a melee weapon, it accepts that.
fn is_by_a_bomb(sight: &Sight, foe: Id, facing: Vec3) -> bool {
    let hit = sight.state.obstacle_between(sight.world, sight.eye, sight.eye + facing * 8.0);
    hit.is_some_and(|hit| {
        let explosion = hit.object.and_then(|id| sight.breakable(id)?.explosion.as_ref());
        let harm = explosion.map_or(0.0, |it| it.damage * 0.5 * (1.0 - (hit.distance - 0.5) / it.radius));
        harm > if hit.object == Some(foe) && arsenal::attack_range(sight) < 4.0 {
            sight.state.inventory().health
        } else {
            5.0
        }
    })
}

fn mark_of(sight: &Sight, id: Id) -> Option<Mark> {
    if !sight.state.is_in_play(id) {
        return None;
    }
    let middle = sight.middle_of(id);
    let Some((radius, height)) = sight.state.size_of(id) else {
        return Some(Mark { point: middle, velocity: Vec3::ZERO, radius: 0.3, health: sight.breakable(id)?.health });
    };
    let health = sight.state.characters(sight.world).find(|character| character.id == id)?.health;
    // The chest, or else the head or the legs if that is all that shows.
    let parts = [0.12, 0.38, -0.3].map(|share| middle + Vec3::Y * (height * share));
    let point = parts.into_iter().find(|&part| sight.is_clear(sight.eye, part, None)).unwrap_or(parts[0]);
    Some(Mark { point, velocity: Vec3::ZERO, radius: radius.min(height * 0.5), health })
}

fn keep_away(sight: &Sight, id: Id) -> f32 {
    let blast = sight.breakable(id).map(|it| it.explosion.as_ref().map_or(0.0, |explosion| explosion.radius + 2.5));
    let character = sight.state.characters(sight.world).find(|character| character.id == id);
    let attacks = character.iter().flat_map(|character| &character.kind.attacks);
    let is_close = attacks.into_iter().any(|it| matches!(it.shot.delivery, Delivery::Melee | Delivery::Blast(_)));
    blast.unwrap_or(if is_close { 13.0 } else { 11.0 }).min(arsenal::attack_range(sight) * 0.9)
}
