//! Projectiles in flight.

use glam::Vec3;
use ridgeline_formats::project::definitions::{Delivery, Projectile};

use super::{
    Tick,
    explosions::Blast,
    shooting::{HitTarget, Trace},
};
use crate::{TICK, event::Combatant, scratch::ShotRequest, state::ProjectileState};

/// The padding round a body for a hit.
const MARGIN: f32 = 0.1;
const MAX_PROJECTILES: usize = 2048;
/// One that homes looks this many metres ahead, in a cone with this cosine.
const HOMING_RANGE: f32 = 60.0;
const HOMING_COSINE: f32 = 0.5;

impl Tick<'_> {
    /// A projectile leaves the muzzle for the point that the shooter aims at.
    pub(super) fn spawn_projectile(&mut self, request: ShotRequest, projectile: &Projectile) {
        let ShotRequest { source, by, origin, muzzle, direction, power, .. } = request;
        let distance = self
            .trace_shot(Trace { by, origin, direction, max: 60.0, width: 0.0, pierced: &[] })
            .map_or(60.0, |hit| hit.distance);
        let position = if distance < 2.0 { origin } else { muzzle };
        let mut direction = (origin + direction * distance - position).normalize_or(direction);
        if by == Combatant::Player {
            // A projectile with gravity is lobbed a little, so that it comes down near the crosshair.
            direction = (direction + Vec3::Y * 0.15 * projectile.gravity.min(1.0)).normalize_or(direction);
        }
        if self.state.projectiles.len() < MAX_PROJECTILES {
            let velocity = direction * projectile.speed;
            let (before, power, pierced) = (position, Some(power).filter(|&it| it != 1.0), Vec::new());
            self.state.projectiles.push(ProjectileState {
                source,
                by,
                position,
                before,
                velocity,
                age: 0.0,
                power,
                pierced,
            });
        }
    }

    pub(super) fn update_projectiles(&mut self) {
        let mut projectiles = std::mem::take(&mut self.state.projectiles);
        projectiles.retain_mut(|flying| self.update_projectile(flying));
        // A script may have fired more meanwhile.
        projectiles.append(&mut self.state.projectiles);
        self.state.projectiles = projectiles;
    }

    /// Turns it towards the foe in sight that is most nearly ahead of it.
    fn home_in(&self, flying: &mut ProjectileState, degrees: f32) {
        let (side, ahead, scene) =
            (self.side_of(flying.by), flying.velocity.normalize_or_zero(), self.state.scene(self.world));
        let player = side.is_hostile().then(|| (Combatant::Player, self.state.player_cylinder(self.world)));
        let characters = self.state.characters.iter().filter(|it| it.is_alive() && it.side != side);
        let foes = player.into_iter().chain(characters.map(|it| (Combatant::Character(it.id), it.cylinder())));
        let offsets = foes.filter(|it| !flying.pierced.contains(&it.0)).map(|it| it.1.point_at(0.6) - flying.position);
        let cosine = |offset: &Vec3| offset.normalize_or_zero().dot(ahead);
        let near = offsets.filter(|offset| offset.length() < HOMING_RANGE && cosine(offset) > HOMING_COSINE);
        let seen = near.filter(|&offset| scene.is_clear(flying.position, flying.position + offset));
        if let Some(offset) = seen.max_by_key(|offset| cosine(offset).to_bits()) {
            flying.velocity = flying.velocity.rotate_towards(offset, (degrees * TICK).to_radians());
        }
    }

    /// Returns whether it is still in flight.
    fn update_projectile(&mut self, flying: &mut ProjectileState) -> bool {
        let Some((shot, _)) = self.world.shot(flying.source) else { return false };
        let Delivery::Projectile(projectile) = &shot.delivery else { return false };
        (flying.before, flying.age) = (flying.position, flying.age + TICK);
        if projectile.homing > 0.0 {
            self.home_in(flying, projectile.homing);
        }
        let pull = Vec3::NEG_Y * (self.definitions.player.gravity * projectile.gravity * TICK);
        let (direction, distance) = ((flying.velocity + pull * 0.5) * TICK).normalize_and_length();
        flying.velocity += pull;
        let ProjectileState { source, by, position: origin, .. } = *flying;
        let hit =
            self.trace_shot(Trace { by, origin, direction, max: distance, width: MARGIN, pierced: &flying.pierced });
        let power = flying.power.unwrap_or(1.0);
        // Stopping just short keeps a bounce, and the centre of an explosion, on this side of the wall.
        flying.position += direction * hit.map_or(distance, |hit| (hit.distance - 0.03).max(0.0));
        self.splash_if_entering_water(flying.before, flying.position, true);

        let bounce = projectile.bounce.filter(|_| hit.is_none_or(|hit| !matches!(hit.target, HitTarget::Body { .. })));
        let (mut hit_someone, mut passes) = (false, false);
        match (hit, bounce) {
            (Some(hit), Some(fraction)) => {
                let speed = -flying.velocity.dot(hit.normal);
                let sliding = flying.velocity + hit.normal * speed;
                let hard = speed > 1.5;
                flying.velocity = if hard {
                    sliding * (0.5 + fraction * 0.5) + hit.normal * speed * fraction
                } else {
                    sliding * 0.9 + hit.normal * 0.3
                };
                self.play_sound(if hard { &projectile.bounce_sound } else { &None }, Some(flying.position));
            }
            (Some(hit), None) => {
                if projectile.explosion.is_none() {
                    self.show_impact(&hit, shot, true);
                }
                let request = ShotRequest::new(source, by, flying.position - direction * 3.0, direction);
                hit_someone = self.apply_hit(&hit, shot, ShotRequest { power, ..request });
                if let HitTarget::Body { who, .. } = hit.target {
                    passes = flying.pierced.len() < shot.pierces as usize;
                    flying.pierced.push(who);
                }
            }
            (None, _) => {}
        }
        let ends = (hit.is_some() && bounce.is_none() && !passes) || flying.age >= projectile.fuse;
        match &projectile.explosion {
            Some(explosion) if ends => {
                self.explode(Blast { shot: Some((shot, power)), ..Blast::new(flying.position, explosion, Some(by)) });
            }
            _ if hit_someone && flying.by == Combatant::Player => self.confirm_hit(),
            _ => {}
        }
        !ends
    }
}
