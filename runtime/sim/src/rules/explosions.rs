//! Explosions: their damage, knockback and chain reactions.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{DamageKind, Explosion, Faction, Shot},
};

use super::{Tick, damage::Damage};
use crate::{
    collision::{Cylinder, cube_at},
    event::{Combatant, Event},
};

/// The fraction of their own explosion's damage that the player takes.
const SELF_DAMAGE: f32 = 0.5;
/// Between one barrel and the next of a chain.
const CHAIN_SECONDS: f32 = 0.15;
/// An explosion is heard this many times its radius away.
const BLAST_NOISE: f32 = 6.0;

#[derive(Clone, Copy)]
pub(super) struct Blast<'a> {
    pub(super) centre: Vec3,
    pub(super) explosion: &'a Explosion,
    pub(super) by: Option<Combatant>,
    /// Whether it can hurt the player who set it off.
    pub(super) hurts_owner: bool,
    /// The prop that it goes off inside, which does not block it.
    pub(super) ignored: &'a [Id],
    /// The shot that it belongs to, which may burn or slow, and what multiplies its damage.
    pub(super) shot: Option<(&'a Shot, f32)>,
}

impl<'a> Blast<'a> {
    pub(super) fn new(centre: Vec3, explosion: &'a Explosion, by: Option<Combatant>) -> Self {
        Self { centre, explosion, by, hurts_owner: true, ignored: &[], shot: None }
    }

    fn damage(&self, fraction: f32) -> Damage {
        let amount = self.explosion.damage * fraction * self.shot.map_or(1.0, |(_, power)| power);
        Damage { by: self.by, kind: DamageKind::Blast, ..Damage::new(amount) }
    }
}

impl Tick<'_> {
    pub(super) fn explode(&mut self, blast: Blast) {
        let Blast { centre, explosion, by, hurts_owner, ignored, shot } = blast;
        let (world, radius) = (self.world, explosion.radius);
        let scene = self.state.scene(world).ignoring(ignored);
        let directions = [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::Y];
        let surfaces = directions.into_iter().filter_map(|direction| {
            let hit = scene.raycast(centre, direction, radius * 0.3)?;
            let fixed = hit.object.is_none_or(|id| !self.state.entities.contains_key(&id));
            fixed.then_some((hit.distance, centre + direction * hit.distance, hit.normal))
        });
        let scorch = surfaces.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point, normal)| (point, normal));
        self.events.push(Event::Explosion { position: centre, radius, scorch });
        self.play_sound(&explosion.sound, Some(centre));
        if by == Some(Combatant::Player) {
            self.make_noise(centre, radius * BLAST_NOISE);
        }

        let spared = by.map(|by| self.side_of(by));
        let own = by == Some(Combatant::Player) && hurts_owner;
        let hurts_player = own || spared != Some(Faction::Friendly);
        if hurts_player && let Some(damage) = self.blast_damage(&self.state.player_cylinder(world), blast) {
            self.damage_player(Damage { amount: damage.amount * if own { SELF_DAMAGE } else { 1.0 }, ..damage });
            shot.zip(by).into_iter().for_each(|((shot, _), by)| self.afflict(Combatant::Player, shot, by));
        }
        let mut hit_someone = false;
        for index in 0..self.state.characters.len() {
            let character = &self.state.characters[index];
            if character.is_alive()
                && Some(character.side) != spared
                && let Some(damage) = self.blast_damage(&character.cylinder(), blast)
            {
                let id = character.id;
                hit_someone |= self.damage_character(id, damage);
                shot.zip(by).into_iter().for_each(|((shot, _), by)| self.afflict(Combatant::Character(id), shot, by));
            }
        }
        if hit_someone && by == Some(Combatant::Player) {
            self.confirm_hit();
        }
        self.blast_props(blast);
    }

    /// What an explosion does to a body, unless that is out of range or wholly behind cover.
    fn blast_damage(&self, body: &Cylinder, blast @ Blast { centre, explosion, ignored, .. }: Blast) -> Option<Damage> {
        let fraction = 1.0 - body.distance_to(&Cylinder { feet: centre, ..Cylinder::default() }) / explosion.radius;
        let scene = self.state.scene(self.world).ignoring(ignored);
        let is_exposed = || [0.5, 0.9, 0.15].into_iter().any(|height| scene.is_clear(centre, body.point_at(height)));
        let away = ((body.point_at(0.6) - centre).normalize_or_zero() + Vec3::Y * 0.25).normalize_or_zero();
        let push = away * explosion.push * fraction;
        (fraction > 0.0 && is_exposed()).then_some(Damage { from: Some(centre), push, ..blast.damage(fraction) })
    }

    fn blast_props(&mut self, blast @ Blast { centre, explosion, ignored, .. }: Blast) {
        let (scene, mut reached) = (self.state.scene(self.world), Vec::new());
        scene.for_each_solid(&cube_at(centre, explosion.radius), |id, solid, placement| {
            if !solid.is_dynamic {
                return;
            }
            let bounds = solid.shape.bounds();
            let nearest = placement.to_local.transform_point3(centre).clamp(bounds.min, bounds.max);
            let [nearest, middle] = [nearest, bounds.centre()].map(|point| placement.to_world.transform_point3(point));
            let fraction = 1.0 - nearest.distance(centre) / explosion.radius;
            let not_cover = [id, *ignored.first().unwrap_or(&id)];
            let is_exposed = |point| scene.ignoring(&not_cover).is_clear(centre, point);
            if fraction > 0.0 && (is_exposed(middle) || is_exposed(nearest)) {
                reached.push((id, fraction));
            }
        });
        for (id, fraction) in reached {
            self.damage_prop(id, blast.damage(fraction), CHAIN_SECONDS);
        }
    }
}
