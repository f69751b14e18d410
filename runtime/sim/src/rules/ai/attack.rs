//! Choosing an attack, timing it by its clip, and aiming.

use glam::{Quat, Vec3};
use ridgeline_formats::project::definitions::{Attack, Delivery};

use super::{Ai, MoveIntent, TargetBody};
use crate::{
    event::Combatant,
    maths::{angle_delta, flat, yaw_of},
    scratch::{DeferredAction, ShotRequest},
    state::AttackState,
    view::{Activity, ActivityReason},
};

/// Bullets go where the target was this long ago, so that moving helps the player.
const AIM_LAG: f32 = 0.07;
/// Degrees within which it must face its target to begin.
const MAX_FACING_ERROR: f32 = 50.0;
/// Seconds between any two attacks.
const ATTACK_INTERVAL: f32 = 0.3;

impl Ai<'_> {
    /// Starts one of the attacks that are ready and in range, if there is one.
    pub(super) fn begin_attack(&mut self, gap: f32) -> bool {
        let me = &mut *self.me;
        if me.ready_in > 0.0 || !self.is_think_tick {
            return false;
        }
        let suits = |(index, attack): &(usize, &Attack)| {
            me.cooldowns[*index] <= 0.0 && (attack.range.0..=attack.range.1).contains(&gap)
        };
        let Some((index, _)) = self.random.pick(self.kind.attacks.iter().enumerate().filter(suits)) else {
            return false;
        };
        let offset = flat(me.last_known - me.body.feet);
        // A moving character turns during its wind-up.
        let faces_away = angle_delta(me.yaw, yaw_of(offset)).abs() > MAX_FACING_ERROR;
        if me.nav.path.is_empty() && offset.length() > me.size.radius && faces_away {
            return false;
        }
        me.set_activity(Activity::Attack, ActivityReason::TargetInRange);
        me.attack = AttackState { index, strikes: 0 };
        // The cooldown starts now as well, so that a flinch doesn't reset it.
        me.cooldowns[index] = self.kind.attacks[index].cooldown * self.difficulty.enemy_delay * 0.5;
        me.animation.start(self.def.attacks[index].clip.or(self.def.idle));
        true
    }

    pub(super) fn update_attack(&mut self) -> MoveIntent {
        let AttackState { index, strikes } = self.me.attack;
        let other = self.me.target.and_then(|target| self.body_of(target));
        let chosen = self.kind.attacks.get(index).zip(self.def.attacks.get(index));
        let Some(((attack, timing), other)) = chosen.zip(other) else {
            self.resume_chase_or_idle(ActivityReason::AttackFinished);
            return MoveIntent::default();
        };
        let due = timing.shot_times.iter().take_while(|&&seconds| seconds <= self.me.elapsed).count();
        let airborne =
            attack.leap.is_some() && self.me.body.footing.is_none() && self.me.elapsed < timing.seconds + 1.5;
        match attack.leap {
            Some(speed) if strikes == 0 && due > 0 => self.leap(&other, speed, attack),
            Some(_) if strikes == 1 && self.me.cylinder().distance_to(&other.cylinder) <= attack.shot.range * 0.8 => {
                self.me.attack.strikes = 2;
                self.fire_attack(&other, attack);
            }
            None if strikes < due => {
                self.me.attack.strikes += 1;
                self.play_sound(attack.sound.as_ref());
                self.fire_attack(&other, attack);
            }
            _ if self.me.elapsed >= timing.seconds && !airborne => {
                let delay = self.difficulty.enemy_delay * self.random.between(0.8, 1.2);
                (self.me.cooldowns[index], self.me.ready_in) =
                    (attack.cooldown * delay, ATTACK_INTERVAL.min(attack.cooldown) * delay);
                self.resume_chase_or_idle(ActivityReason::AttackFinished);
            }
            _ => {}
        }
        self.face(self.me.last_known)
    }

    fn leap(&mut self, target: &TargetBody, speed: f32, attack: &Attack) {
        let offset = target.cylinder.feet - self.me.body.feet;
        let seconds = (flat(offset).length() / speed).max(0.35);
        let (straight, against_gravity) = (offset.y / seconds, self.me.size.gravity * seconds * 0.5);
        let rise = if self.is_floating() { straight } else { (straight + against_gravity).max(2.0) };
        (self.me.body.velocity, self.me.body.footing) = (flat(offset) / seconds + Vec3::Y * rise.min(speed), None);
        self.me.attack.strikes = 1;
        self.play_sound(attack.sound.as_ref());
    }

    fn fire_attack(&mut self, target: &TargetBody, attack: &Attack) {
        let (eye, body) = (self.eye(), self.me.cylinder());
        // If it has just lost sight of its target, it fires at the cover, which stops the shot.
        let last_seen = self.me.last_known + Vec3::Y * target.cylinder.height * 0.65;
        let seen = self.visible_point(&target.cylinder, false).unwrap_or(last_seen);
        let muzzle = body.feet + Quat::from_rotation_y(self.me.yaw.to_radians()) * (self.kind.muzzle * self.me.scale);
        let usable = self.scene.is_clear(eye, muzzle)
            && self.scene.is_clear(muzzle, seen)
            && body.distance_to(&target.cylinder) > flat(muzzle - body.feet).length();
        let gun = if usable { muzzle } else { eye };
        let (origin, direction) = match &attack.shot.delivery {
            Delivery::Melee => (eye, seen.with_y(eye.y.min(seen.y).max(target.cylinder.feet.y)) - eye),
            Delivery::Blast(_) => (body.point_at(0.15), Vec3::Y),
            Delivery::Hitscan => (gun, seen - flat(target.velocity) * AIM_LAG - gun),
            Delivery::Projectile(projectile) => {
                let seconds = gun.distance(seen) / projectile.speed;
                (gun, seen - gun + Vec3::Y * (self.me.size.gravity * projectile.gravity * seconds * seconds * 0.5))
            }
        };
        let (source, by) = (self.def.attacks[self.me.attack.index].source, Combatant::Character(self.me.id));
        let is_hitscan = attack.shot.delivery == Delivery::Hitscan;
        let muzzle = if is_hitscan && self.scene.is_clear(eye, muzzle) { muzzle } else { gun };
        let request = ShotRequest { muzzle, ..ShotRequest::new(source, by, origin, direction.normalize_or(Vec3::Y)) };
        self.scratch.deferred.push(DeferredAction::Shoot(request));
    }
}
