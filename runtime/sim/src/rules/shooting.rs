//! Melee attacks, bullets and projectiles, whoever fires them.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{Delivery, Projectile, Shot},
};

use super::{Tick, damage::Damage, explosions::Blast, increment};
use crate::{
    TICK,
    event::{Combatant, Event, ImpactSurface},
    maths::flat,
    scratch::ShotRequest,
    state::{Character, ProjectileState},
};

/// The padding round a body for melee hits, and for projectile hits.
const MELEE_MARGIN: f32 = 0.3;
const PROJECTILE_MARGIN: f32 = 0.1;
const MAX_PROJECTILES: usize = 2048;

#[derive(Clone, Copy, PartialEq)]
enum HitTarget {
    Ground,
    Prop(Id),
    Body { who: Combatant, head: bool },
}

#[derive(Clone, Copy)]
struct ShotHit {
    distance: f32,
    position: Vec3,
    normal: Vec3,
    target: HitTarget,
}

impl Tick<'_> {
    pub(super) fn fire_shot(&mut self, request: ShotRequest) {
        let ShotRequest { source, by, origin, muzzle, direction } = request;
        let Some((shot, _)) = self.world.defs.shot(source) else { return };
        if let Delivery::Blast(explosion) = &shot.delivery {
            return self.explode(Blast { centre: origin, explosion, by: Some(by), hurts_owner: false, ignored: &[] });
        }
        if shot.delivery != Delivery::Melee {
            self.events.push(Event::Fired { by, muzzle, direction });
        }
        let (spread, mut hit_someone) = (shot.spread * self.difficulty_for(Some(by)).enemy_spread, false);
        for pellet in 0..shot.pellets {
            let direction = self.state.random.in_cone(direction, spread);
            if let Delivery::Projectile(projectile) = &shot.delivery {
                self.spawn_projectile(ShotRequest { direction, ..request }, projectile);
                continue;
            }
            let melee = shot.delivery == Delivery::Melee;
            let (reach, width) =
                if melee { (shot.range + self.radius_of(by), MELEE_MARGIN) } else { (shot.range, 0.0) };
            let hit = self.trace_shot(by, origin, direction, reach, width);
            let end = hit.map_or(origin + direction * reach, |hit| hit.position);
            if !melee {
                self.events.push(Event::Tracer { by, from: muzzle, to: end });
                self.splash_if_entering_water(origin, end, pellet == 0);
            }
            if let Some(hit) = hit {
                self.show_impact(&hit, shot, pellet == 0);
                hit_someone |= self.apply_hit(&hit, shot, by, origin);
            }
        }
        if hit_someone && by == Combatant::Player {
            self.confirm_hit();
        }
    }

    pub(super) fn confirm_hit(&mut self) {
        let statistics = &mut self.state.statistics;
        if statistics.hits < statistics.shots {
            increment(&mut statistics.hits);
        }
        self.play_sound(&self.definitions.sounds.hit_marker, None);
    }

    fn radius_of(&self, who: Combatant) -> f32 {
        match who {
            Combatant::Player => self.world.defs.player_size.radius,
            Combatant::Character(id) => self.state.character(id).map_or(0.0, |character| character.size.radius),
        }
    }

    fn splash_if_entering_water(&mut self, from: Vec3, to: Vec3, with_sound: bool) {
        let (above, below) = (-self.world.water_depth(from), self.world.water_depth(to));
        if above > 0.0 && below >= 0.0 {
            let position = from.lerp(to, above / (above + below));
            if with_sound { self.splash(position) } else { self.events.push(Event::Splash { position }) }
        }
    }

    /// The first hit along a ray. Shots pass through the shooter's allies.
    fn trace_shot(&self, by: Combatant, origin: Vec3, direction: Vec3, max: f32, width: f32) -> Option<ShotHit> {
        let solid = self.state.scene(self.world).raycast(origin, direction, max);
        let mut nearest =
            solid.map(|hit| (hit.distance, hit.normal, hit.object.map_or(HitTarget::Ground, HitTarget::Prop)));
        let mut consider = |who: Combatant, hit: Option<(f32, bool)>| {
            if let Some((distance, head)) = hit.filter(|hit| hit.0 < nearest.map_or(max, |nearest| nearest.0)) {
                nearest = Some((distance, -direction, HitTarget::Body { who, head }));
            }
        };
        let side = self.side_of(by);
        if side != self.side_of(Combatant::Player) && self.state.is_alive() {
            let distance = self.state.player_cylinder(self.world).padded(width).raycast(origin, direction);
            consider(Combatant::Player, distance.map(|distance| (distance, false)));
        }
        for character in self.state.characters.iter().filter(|character| character.side != side && character.is_alive())
        {
            consider(Combatant::Character(character.id), self.hit_test(character, origin, direction, max, width));
        }
        let (distance, normal, target) = nearest?;
        Some(ShotHit { distance, position: origin + direction * distance, normal, target })
    }

    /// How far along a ray a character is hit, and whether in the head. A bullet must hit a hit box, if it has any.
    fn hit_test(&self, character: &Character, origin: Vec3, aim: Vec3, max: f32, width: f32) -> Option<(f32, bool)> {
        let body = character.cylinder();
        body.padded(body.height * 0.5 + width).raycast(origin, aim).filter(|&distance| distance <= max)?;
        let def = character.def(self.world)?;
        if let Some(model) = def.model.as_deref().filter(|model| width == 0.0 && !model.hit_boxes.is_empty()) {
            let bones = model.bone_transforms(&character.animation.pose(model, 1.0));
            let placed = character.transform(def, 1.0) * model.placement;
            let hits = model.hit_boxes.iter().filter_map(|hit_box| {
                let to_bone =
                    Some((placed * *bones.get(hit_box.bone)?).inverse()).filter(|inverse| inverse.is_finite())?;
                let (enter, _) =
                    hit_box.bounds.clip_ray(to_bone.transform_point3(origin), to_bone.transform_vector3(aim))?;
                Some((enter, hit_box.is_head))
            });
            return hits.min_by(|a, b| a.0.total_cmp(&b.0));
        }
        let distance = body.padded(width).raycast(origin, aim)?;
        let point = origin + aim * distance;
        let off_centre = flat(point - body.feet).reject_from_normalized(flat(aim).normalize_or_zero()).length();
        let high = def.kind.head_share > 0.0 && point.y >= body.point_at(1.0 - def.kind.head_share).y;
        Some((distance, width == 0.0 && high && off_centre < body.radius * 0.6))
    }

    fn show_impact(&mut self, hit: &ShotHit, shot: &Shot, with_sound: bool) {
        let sounds = &self.definitions.sounds;
        let is_dynamic = |id| self.state.entities.contains_key(&id);
        let (surface, sound) = match hit.target {
            HitTarget::Ground => (ImpactSurface::Ground, &sounds.impact),
            HitTarget::Prop(id) if is_dynamic(id) => (ImpactSurface::DynamicProp, &sounds.impact),
            HitTarget::Prop(_) => (ImpactSurface::Prop, &sounds.impact),
            // The player gets a `Hurt` event instead.
            HitTarget::Body { who: Combatant::Player, .. } => {
                return self.play_sound(if with_sound { &shot.hit_sound } else { &None }, None);
            }
            HitTarget::Body { .. } => (ImpactSurface::Flesh, &sounds.impact_flesh),
        };
        self.events.push(Event::Impact { position: hit.position, normal: hit.normal, surface });
        if with_sound {
            self.play_sound(if shot.hit_sound.is_some() { &shot.hit_sound } else { sound }, Some(hit.position));
        }
    }

    /// Returns whether it hurt a character.
    fn apply_hit(&mut self, hit: &ShotHit, shot: &Shot, by: Combatant, from: Vec3) -> bool {
        let push = (hit.position - from).normalize_or_zero() * shot.push;
        let damage = Damage { by: Some(by), from: Some(from), push, ..Damage::new(shot.damage) };
        match hit.target {
            HitTarget::Ground => {}
            HitTarget::Prop(id) => self.damage_prop(id, damage, 0.0),
            HitTarget::Body { who: Combatant::Player, .. } => self.damage_player(damage),
            HitTarget::Body { who: Combatant::Character(id), head } => {
                return self.damage_character(id, Damage { head, ..damage });
            }
        }
        false
    }

    /// A projectile leaves the muzzle for the point that the shooter aims at.
    fn spawn_projectile(&mut self, request: ShotRequest, projectile: &Projectile) {
        let ShotRequest { source, by, origin, muzzle, direction } = request;
        let distance = self.trace_shot(by, origin, direction, 60.0, 0.0).map_or(60.0, |hit| hit.distance);
        let position = if distance < 2.0 { origin } else { muzzle };
        let mut direction = (origin + direction * distance - position).normalize_or(direction);
        if by == Combatant::Player {
            // A projectile with gravity is lobbed a little, so that it comes down near the crosshair.
            direction = (direction + Vec3::Y * 0.15 * projectile.gravity.min(1.0)).normalize_or(direction);
        }
        if self.state.projectiles.len() < MAX_PROJECTILES {
            let velocity = direction * projectile.speed;
            self.state.projectiles.push(ProjectileState { source, by, position, before: position, velocity, age: 0.0 });
        }
    }

    pub(super) fn update_projectiles(&mut self) {
        let mut projectiles = std::mem::take(&mut self.state.projectiles);
        projectiles.retain_mut(|flying| self.update_projectile(flying));
        self.state.projectiles = projectiles;
    }

    /// Returns whether it is still in flight.
    fn update_projectile(&mut self, flying: &mut ProjectileState) -> bool {
        let Some((shot, _)) = self.world.defs.shot(flying.source) else { return false };
        let Delivery::Projectile(projectile) = &shot.delivery else { return false };
        (flying.before, flying.age) = (flying.position, flying.age + TICK);
        let pull = Vec3::NEG_Y * (self.definitions.player.gravity * projectile.gravity * TICK);
        let (direction, distance) = ((flying.velocity + pull * 0.5) * TICK).normalize_and_length();
        flying.velocity += pull;
        let hit = self.trace_shot(flying.by, flying.position, direction, distance, PROJECTILE_MARGIN);
        // Stopping just short keeps a bounce, and the centre of an explosion, on this side of the wall.
        flying.position += direction * hit.map_or(distance, |hit| (hit.distance - 0.03).max(0.0));
        self.splash_if_entering_water(flying.before, flying.position, true);

        let bounce = projectile.bounce.filter(|_| hit.is_none_or(|hit| !matches!(hit.target, HitTarget::Body { .. })));
        let mut hit_someone = false;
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
                hit_someone = self.apply_hit(&hit, shot, flying.by, flying.position - direction * 3.0);
            }
            (None, _) => {}
        }
        let ends = (hit.is_some() && bounce.is_none()) || flying.age >= projectile.fuse;
        match &projectile.explosion {
            Some(explosion) if ends => {
                let (centre, by) = (flying.position, Some(flying.by));
                self.explode(Blast { centre, explosion, by, hurts_owner: true, ignored: &[] });
            }
            _ if hit_someone && flying.by == Combatant::Player => self.confirm_hit(),
            _ => {}
        }
        !ends
    }
}
