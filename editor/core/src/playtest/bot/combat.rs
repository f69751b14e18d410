//! Notices enemies, picks a target, and aims, fires and switches weapons.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{Delivery, Explosion, Resistances},
};
use ridgeline_sim::{
    Event, TICK, WeaponSwitch,
    angles::{direction, flat},
    view::{CharacterView, HeldWeapon, WeaponPhase},
};

use super::{
    input::Intent,
    perception::Perception,
    weapon_choice::{self, AimTarget, MAX_SHOT_RANGE, expected_dps, usable_weapons},
};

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
    pub(super) aim: AimTarget,
    /// The distance to keep from it, in metres.
    pub(super) keep_away: f32,
    since: f32,
}

#[derive(Default)]
pub(super) struct Combat {
    pub(super) target: Option<CombatTarget>,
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
    pub(super) fn update(&mut self, view: &Perception, events: &[Event], kill_target: Option<Id>) {
        self.target = self.target.take().and_then(|target| {
            let aim = aim_target_of(view, target.id)?;
            let moved = flat(aim.point - target.aim.point) / TICK;
            let velocity = target.aim.velocity.lerp(moved.clamp_length_max(15.0), 0.15);
            Some(CombatTarget { aim: AimTarget { velocity, ..aim }, ..target })
        });
        if let Some(target) = &mut self.target {
            let seconds = self.seconds_missing.entry(target.id).or_default();
            *seconds = if events.iter().any(|it| matches!(it, Event::Hit { .. })) { 0.0 } else { *seconds + TICK };
            (self.fought_at, self.last_target) = (view.now, Some(target.id));
            if *seconds > MISS_TIMEOUT && target.aim.prop.is_none() {
                *seconds = MISS_TIMEOUT * 0.7;
                let pause = if kill_target == Some(target.id) { 2.0 } else { IGNORE_SECONDS };
                self.ignored_until.insert(target.id, view.now + pause);
            }
        }
        if view.state.tick().is_multiple_of(LOOK_TICKS) {
            self.choose_target(view, kill_target);
        }
    }

    fn choose_target(&mut self, view: &Perception, kill_target: Option<Id>) {
        let facing = direction(view.player.yaw, view.player.pitch);
        let held = self.target.as_ref().map(|target| target.id);
        let urgency = |character: CharacterView| {
            let (offset, id) = (character.feet - view.player.feet, character.id);
            let is_seen = offset.normalize_or_zero().dot(facing) > IN_VIEW && offset.length() < ENGAGE_RANGE;
            let is_noticed = character.fighting || is_seen || [kill_target, held].contains(&Some(id));
            let is_valid_target =
                character.side.is_hostile() && character.health > 0.0 && !view.constraints.spared.contains(&id);
            // Weak enemies come first, since they are quickly killed.
            let order =
                (offset.length() + character.health.min(400.0) * 0.04) * if held == Some(id) { 0.6 } else { 1.0 };
            let order = order + if character.fighting { 0.0 } else { 30.0 };
            (is_noticed && is_valid_target && (offset.length() < MAX_SHOT_RANGE || kill_target == Some(id)))
                .then_some((order, id))
        };
        let mut targets: Vec<_> = view.state.characters(view.world).filter_map(urgency).collect();
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ids = targets
            .into_iter()
            .map(|(_, id)| id)
            .chain(kill_target.filter(|&id| view.state.character_size(id).is_none()));
        let mut ids = ids.filter(|id| self.ignored_until.get(id).is_none_or(|&until| view.now > until));
        let can_hurt = |aim: &AimTarget| usable_weapons(view).any(|(_, kind)| expected_dps(view, kind, aim) > 0.0);
        let can_shoot = |id: Id, aim: &AimTarget| can_hurt(aim) && view.is_clear(view.eye, aim.point, Some(id));
        let chosen = ids.find_map(|id| Some((id, aim_target_of(view, id).filter(|aim| can_shoot(id, aim))?)));
        if chosen.map(|(id, _)| id) != held {
            let is_expected = chosen.map(|(id, _)| id) == self.last_target && view.now - self.fought_at < 3.0;
            let since = if is_expected { view.now - view.skill.reflexes().reaction } else { view.now };
            self.target = chosen.map(|(id, aim)| CombatTarget { id, aim, keep_away: keep_away(view, id), since });
        }
    }

    /// Adds aiming, firing, reloading and switching to an intent.
    pub(super) fn aim_and_fire(&mut self, view: &Perception, intent: Intent) -> Intent {
        let Some(held) = view.state.held_weapon(view.world, 1.0) else { return intent };
        let Some(target) = self
            .target
            .as_ref()
            .filter(|it| view.now - it.since > view.skill.reflexes().reaction && !intent.look_locked)
        else {
            let is_low = held.loaded.zip(held.kind.magazine).is_some_and(|(loaded, most)| loaded < most - most / 4);
            let is_calm = view.now - self.fought_at > 0.8;
            // Between fights it holds the best weapon for an ordinary enemy at close range.
            let point = view.eye + direction(view.player.yaw, 0.0) * 6.0;
            let usual = AimTarget::still(point, 0.4, 60.0);
            let is_due = is_calm && self.target.is_none() && view.state.tick().is_multiple_of(30);
            let switch = if is_due { self.choose_weapon(view, &held, &usual) } else { None };
            return Intent { reload: is_low && is_calm, switch, ..intent };
        };
        let (id, aim, dps) = (target.id, target.aim, expected_dps(view, held.kind, &target.aim));
        let switch = self.choose_weapon(view, &held, &aim);
        let look = weapon_choice::aim(view, held.kind, &aim);
        let facing = direction(view.player.yaw, view.player.pitch + view.recoil);
        let is_on = look.dot(facing) > 0.0
            && look.reject_from_normalized(facing).length() < aim.radius + if aim.prop.is_some() { -0.1 } else { 0.25 };
        let too_near = |explosion: &Explosion| !weapon_choice::clears_own_blast(view, facing, explosion.radius);
        let backfires =
            matches!(&held.kind.shot.delivery, Delivery::Projectile(it) if it.explosion.as_ref().is_some_and(too_near));
        // A person can't click more than six times a second.
        let presses = (held.kind.automatic && aim.prop.is_none()) || view.state.tick() % 10 < 5;
        let is_good = dps > 0.0 && is_on && !backfires && !would_hit_explosive(view, id, facing);
        // A charged shot goes off when the button is let go.
        let fire = held.charge.map_or(is_good && presses, |charge| charge < 1.0 || !is_good);
        Intent { look: Some(look), is_steady: aim.prop.is_some(), fire, switch, ..intent }
    }

    fn choose_weapon(&mut self, view: &Perception, held: &HeldWeapon, aim: &AimTarget) -> Option<WeaponSwitch> {
        let options = Vec::from_iter(usable_weapons(view).map(|(name, it)| (name, it, expected_dps(view, it, aim))));
        let dps = options.iter().find(|option| option.0 == held.name).map_or(0.0, |option| option.2);
        let is_free = !matches!(held.phase, WeaponPhase::Lowering | WeaponPhase::Drawing);
        let is_due = is_free && view.now - self.switched_at > if dps == 0.0 { 0.6 } else { 2.0 };
        let best = options.into_iter().max_by(|a, b| a.2.total_cmp(&b.2));
        let (_, kind, _) = best.filter(|best| is_due && best.2 > dps * WORTH_SWITCHING)?;
        self.switched_at = view.now;
        Some(WeaponSwitch::Slot(kind.slot))
    }
}

/// Whether a shot would hit something explosive that is near enough to hurt. With only a melee weapon, it accepts that.
fn would_hit_explosive(view: &Perception, target: Id, facing: Vec3) -> bool {
    let hit = view.state.raycast_between(view.world, view.eye, view.eye + facing * 8.0);
    hit.is_some_and(|hit| {
        let explosion = hit.object.and_then(|id| view.breakable(id)?.explosion.as_ref());
        let damage = explosion.map_or(0.0, |it| it.damage * 0.5 * (1.0 - (hit.distance - 0.5) / it.radius));
        let has_no_choice = hit.object == Some(target) && weapon_choice::attack_range(view) < 4.0;
        damage > if has_no_choice { view.state.inventory().health } else { 5.0 }
    })
}

fn aim_target_of(view: &Perception, id: Id) -> Option<AimTarget> {
    if !view.state.is_in_play(id) {
        return None;
    }
    let middle = view.centre_of(id);
    let Some((radius, height)) = view.state.character_size(id) else {
        let health = view.breakable(id).map(|it| it.health).or(view.survey.slice.shootable.get(&id).map(|_| 1.0))?;
        return Some(AimTarget { prop: Some(id), ..AimTarget::still(middle, 0.3, health) });
    };
    let character = view.state.characters(view.world).find(|character| character.id == id)?;
    let (health, resistances) = (character.health, character.kind.resistances);
    let weak_points = character.kind.weak_points.iter().map(|it| (character.transform.transform_point3(it.offset), it));
    let shows =
        |point: Vec3| flat(point - middle).dot(view.eye - middle) >= 0.0 && view.is_clear(view.eye, point, None);
    if let Some((point, weak)) = weak_points.into_iter().find(|it| resistances != Resistances::default() && shows(it.0))
    {
        return Some(AimTarget::still(point, weak.radius, health));
    }
    // The chest, or else the head or the legs if that is all that shows.
    let parts = [0.12, 0.38, -0.3].map(|fraction| middle + Vec3::Y * (height * fraction));
    let point = parts.into_iter().find(|&part| view.is_clear(view.eye, part, None)).unwrap_or(parts[0]);
    Some(AimTarget { resistances, ..AimTarget::still(point, radius.min(height * 0.5), health) })
}

fn keep_away(view: &Perception, id: Id) -> f32 {
    let blast = view.breakable(id).map(|it| it.explosion.as_ref().map_or(0.0, |explosion| explosion.radius + 2.5));
    let character = view.state.characters(view.world).find(|character| character.id == id);
    let mut attacks = character.iter().flat_map(|character| &character.kind.attacks);
    let is_close = attacks.any(|it| matches!(it.shot.delivery, Delivery::Melee | Delivery::Blast(_)));
    blast.unwrap_or(if is_close { 13.0 } else { 11.0 }).min(weapon_choice::attack_range(view) * 0.9)
}
