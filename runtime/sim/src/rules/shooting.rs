//! Blows, bullets and beams, whoever fires them.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{Delivery, Shot},
};

use super::{Tick, damage::Damage, explosions::Blast, increment, scripts::id_of};
use crate::{
    event::{Combatant, Event, ImpactSurface},
    maths::flat,
    scratch::{ScriptEvent, ShotRequest},
    state::Character,
    world::EnemyDef,
};

/// The padding round a body for melee hits.
const MELEE_MARGIN: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum HitTarget {
    Ground,
    Prop(Id),
    Body { who: Combatant, part: BodyPart },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BodyPart {
    Trunk,
    Head,
    /// With its factor.
    WeakPoint(f32),
}

#[derive(Clone, Copy)]
pub(super) struct ShotHit {
    pub(super) distance: f32,
    position: Vec3,
    pub(super) normal: Vec3,
    pub(super) target: HitTarget,
}

#[derive(Clone, Copy)]
pub(super) struct Trace<'a> {
    pub(super) by: Combatant,
    pub(super) origin: Vec3,
    pub(super) direction: Vec3,
    pub(super) max: f32,
    /// Pads each body.
    pub(super) width: f32,
    /// The bodies that it has already passed through.
    pub(super) pierced: &'a [Combatant],
}

impl Tick<'_> {
    pub(super) fn fire_shot(&mut self, request: ShotRequest) {
        let ShotRequest { source, by, origin, muzzle, direction, power, spread } = request;
        let Some((shot, _)) = self.world.shot(source) else { return };
        self.tell_scripts(ScriptEvent::Fired(by));
        if let Delivery::Blast(explosion) = &shot.delivery {
            let blast = Blast::new(origin, explosion, Some(by));
            return self.explode(Blast { hurts_owner: false, shot: Some((shot, power)), ..blast });
        }
        if shot.delivery != Delivery::Melee && shot.beam.is_none() {
            self.events.push(Event::Fired { by, muzzle, direction });
        }
        let (spread, mut hit_someone) = (shot.spread * self.difficulty_for(Some(by)).enemy_spread * spread, false);
        for pellet in 0..shot.pellets {
            let direction = self.state.random.in_cone(direction, spread);
            if let Delivery::Projectile(projectile) = &shot.delivery {
                self.spawn_projectile(ShotRequest { direction, ..request }, projectile);
            } else {
                hit_someone |= self.strike(shot, ShotRequest { direction, ..request }, pellet == 0);
            }
        }
        if hit_someone && by == Combatant::Player {
            self.confirm_hit();
        }
    }

    /// One bullet, beam or blow. Returns whether it hurt a character.
    fn strike(&mut self, shot: &Shot, request: ShotRequest, with_sound: bool) -> bool {
        let ShotRequest { by, origin, muzzle, direction, .. } = request;
        let is_melee = shot.delivery == Delivery::Melee;
        let (max, width) = if is_melee { (shot.range + self.radius_of(by), MELEE_MARGIN) } else { (shot.range, 0.0) };
        let (mut pierced, mut hit_someone) = (Vec::new(), false);
        loop {
            let hit = self.trace_shot(Trace { by, origin, direction, max, width, pierced: &pierced });
            let passed =
                hit.and_then(|hit| if let HitTarget::Body { who, .. } = hit.target { Some(who) } else { None });
            let passed = passed.filter(|_| pierced.len() < shot.pierces as usize);
            if passed.is_none() && !is_melee {
                let (from, to) = (muzzle, hit.map_or(origin + direction * max, |hit| hit.position));
                let beam = shot.beam.map(|beam| Event::Beam { by: Some(by), from, to, beam });
                self.events.push(beam.unwrap_or(Event::Tracer { by, from, to }));
                self.splash_if_entering_water(origin, to, with_sound);
            }
            if let Some(hit) = hit {
                self.show_impact(&hit, shot, with_sound);
                hit_someone |= self.apply_hit(&hit, shot, request);
            }
            let Some(who) = passed else { return hit_someone };
            pierced.push(who);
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
            Combatant::Object(_) => 0.0,
        }
    }

    pub(super) fn splash_if_entering_water(&mut self, from: Vec3, to: Vec3, with_sound: bool) {
        let Some(surface) = self.world.surface_at(to) else { return };
        let (above, below) = (from.y - surface, surface - to.y);
        if above > 0.0 && below >= 0.0 && self.world.water_depth(from) < 0.0 {
            let position = from.lerp(to, above / (above + below));
            if with_sound { self.splash(position) } else { self.events.push(Event::Splash { position }) }
        }
    }

    /// The first hit along a ray. Shots pass through the shooter's allies.
    pub(super) fn trace_shot(&self, Trace { by, origin, direction, max, width, pierced }: Trace) -> Option<ShotHit> {
        let own = if let Combatant::Object(id) = by { Some(id) } else { None };
        let solid = self.state.scene(self.world).ignoring(own.as_slice()).raycast(origin, direction, max);
        let mut nearest =
            solid.map(|hit| (hit.distance, hit.normal, hit.object.map_or(HitTarget::Ground, HitTarget::Prop)));
        let mut consider = |who: Combatant, hit: Option<(f32, BodyPart)>| {
            let hit = hit.filter(|hit| hit.0 < nearest.map_or(max, |nearest| nearest.0) && !pierced.contains(&who));
            if let Some((distance, part)) = hit {
                nearest = Some((distance, -direction, HitTarget::Body { who, part }));
            }
        };
        let side = self.side_of(by);
        if side != self.side_of(Combatant::Player) && self.state.is_alive() {
            let distance = self.state.player_cylinder(self.world).padded(width).raycast(origin, direction);
            consider(Combatant::Player, distance.map(|distance| (distance, BodyPart::Trunk)));
        }
        for character in self.state.characters.iter().filter(|character| character.side != side && character.is_alive())
        {
            consider(Combatant::Character(character.id), self.hit_test(character, origin, direction, max, width));
        }
        let (distance, normal, target) = nearest?;
        Some(ShotHit { distance, position: origin + direction * distance, normal, target })
    }

    /// How far along a ray a character is hit, and where. A bullet must hit a hit box, if it has any.
    fn hit_test(
        &self,
        character: &Character,
        origin: Vec3,
        aim: Vec3,
        max: f32,
        width: f32,
    ) -> Option<(f32, BodyPart)> {
        let body = character.cylinder();
        body.padded(body.height * 0.5 + width).raycast(origin, aim).filter(|&distance| distance <= max)?;
        let def = character.def(self.world)?;
        if let Some((distance, factor)) = weak_point_hit(character, def, origin, aim, width) {
            return Some((distance, BodyPart::WeakPoint(factor)));
        }
        let part = |is_head: bool| if is_head { BodyPart::Head } else { BodyPart::Trunk };
        if let Some(model) = def.model.as_deref().filter(|model| width == 0.0 && !model.hit_boxes.is_empty()) {
            let bones = model.bone_transforms(&character.animation.pose(model, 1.0));
            let placed = character.transform(def, 1.0) * model.placement;
            let hits = model.hit_boxes.iter().filter_map(|hit_box| {
                let to_bone =
                    Some((placed * *bones.get(hit_box.bone)?).inverse()).filter(|inverse| inverse.is_finite())?;
                let (enter, _) =
                    hit_box.bounds.clip_ray(to_bone.transform_point3(origin), to_bone.transform_vector3(aim))?;
                Some((enter, part(hit_box.is_head)))
            });
            return hits.min_by(|a, b| a.0.total_cmp(&b.0));
        }
        let distance = body.padded(width).raycast(origin, aim)?;
        let point = origin + aim * distance;
        let off_centre = flat(point - body.feet).reject_from_normalized(flat(aim).normalize_or_zero()).length();
        let high = def.kind.head_share > 0.0 && point.y >= body.point_at(1.0 - def.kind.head_share).y;
        Some((distance, part(width == 0.0 && high && off_centre < body.radius * 0.6)))
    }

    pub(super) fn show_impact(&mut self, hit: &ShotHit, shot: &Shot, with_sound: bool) {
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
    pub(super) fn apply_hit(&mut self, hit: &ShotHit, shot: &Shot, request: ShotRequest) -> bool {
        let ShotRequest { source, by, origin, power, .. } = request;
        let (push, kind) = ((hit.position - origin).normalize_or_zero() * shot.push, shot.damage_kind());
        let mut damage = Damage { by: Some(by), from: Some(origin), push, kind, ..Damage::new(shot.damage * power) };
        let who = match hit.target {
            HitTarget::Ground => Combatant::Object(Id::NONE),
            HitTarget::Prop(id) => Combatant::Object(id),
            HitTarget::Body { who, part } => {
                damage.head = part == BodyPart::Head;
                damage.weak_point = if let BodyPart::WeakPoint(factor) = part { Some(factor) } else { None };
                self.afflict(who, shot, by);
                who
            }
        };
        self.tell_scripts(ScriptEvent::Hit { by, source, object: id_of(who), point: hit.position });
        hit.target != HitTarget::Ground && self.damage_body(who, damage)
    }
}

/// The factor of the weak point that a ray passes through on the near side of a character, and how far along that is.
fn weak_point_hit(character: &Character, def: &EnemyDef, origin: Vec3, aim: Vec3, width: f32) -> Option<(f32, f32)> {
    let hits = def.kind.weak_points.iter().filter_map(|point| {
        let centre = character.transform(def, 1.0).transform_point3(point.offset);
        let (along, radius) = ((centre - origin).dot(aim), point.radius * character.scale.max_element() + width);
        let inside = radius * radius - (centre - origin - aim * along).length_squared();
        let is_near_side = flat(centre - character.body.feet).dot(aim) <= radius * 0.5;
        (inside >= 0.0 && along > 0.0 && is_near_side).then(|| ((along - inside.sqrt()).max(0.0), point.factor))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}
