//! Draws an enemy's perception: its sight cone and its hearing range.

use glam::{Quat, Vec3};
use ridgeline_formats::project::{
    definitions::{EnemyConfig, Faction},
    object::{Object, ObjectKind},
};
use ridgeline_sim::World;

use crate::{
    Session,
    tools::{guides::GuideDrawing, overlay::Rgba},
};

const SIGHT: Rgba = [255, 150, 70, 230];
const SIGHT_RAY: Rgba = [255, 150, 70, 60];
const HEARING: Rgba = [150, 190, 255, 200];
const MUFFLED: Rgba = [150, 190, 255, 90];
/// Degrees between the sight rays, and the number of samples along each.
const RAY_SPACING: f32 = 3.0;
const SAMPLES_PER_RAY: u8 = 24;

impl GuideDrawing {
    /// Nothing for an object that is not a character. `named` adds labels with the ranges.
    pub fn perception(&mut self, session: &Session, object: &Object, named: bool) {
        let (world, definitions) = (session.world(), session.world().definitions());
        let ObjectKind::Enemy(enemy) = &object.kind else { return };
        let Some(kind) = definitions.enemies.get(&enemy.kind) else { return };
        self.sight_cone(world, object, kind, named);
        let loudest = definitions.weapons.iter().max_by(|a, b| a.1.noise.total_cmp(&b.1.noise));
        let listens = kind.side == Faction::Hostile && kind.hearing > 0.0;
        let Some((name, weapon)) = loudest.filter(|_| listens) else { return };
        let (range, terrain) = (weapon.noise * kind.hearing, world.terrain());
        let name = if weapon.title.is_empty() { name } else { &weapon.title };
        let rings = [
            (range, HEARING, format!("Hears {name}: {range:.0} m")),
            (range * 0.5, MUFFLED, "Hears it through walls".into()),
        ];
        for (radius, colour, text) in rings {
            self.overlay.ring_on_ground(terrain, object.position, radius, colour);
            let behind = object.position + Quat::from_rotation_y(object.rotation.y.to_radians()) * Vec3::Z * radius;
            if named {
                let y = if terrain.is_absent { behind.y } else { terrain.height_at(behind.x, behind.z) };
                self.label(behind.with_y(y), text, HEARING);
            }
        }
    }

    fn sight_cone(&mut self, world: &World, object: &Object, kind: &EnemyConfig, named: bool) {
        let eye = object.position + Vec3::Y * kind.eye_height * object.scale.y;
        let lines = (kind.sight_angle / RAY_SPACING).ceil().max(1.0) as u8;
        let turn = |line: u8| object.rotation.y + kind.sight_angle * (f32::from(line) / f32::from(lines) - 0.5);
        let heading = |line: u8| Quat::from_rotation_y(turn(line).to_radians()) * Vec3::NEG_Z;
        let end_of = |line| furthest_seen(world, object.position, eye, heading(line) * kind.sight_range);
        let ends: Vec<Vec3> = (0..=lines).map(end_of).collect();
        for (line, &end) in ends.iter().enumerate() {
            let is_edge = (line == 0 || line + 1 == ends.len()) && kind.sight_angle < 360.0;
            let colour = if is_edge { SIGHT } else { SIGHT_RAY };
            self.ground_line(world.terrain(), [object.position, end], 0.3, 2.0, colour);
        }
        ends.windows(2).for_each(|side| self.ground_line(world.terrain(), [side[0], side[1]], 0.3, 2.0, SIGHT));
        if named {
            let text = format!("Sees {:.0} m, {:.0}°", kind.sight_range, kind.sight_angle);
            self.label(ends[ends.len() / 2], text, SIGHT);
        }
    }
}

/// The last point along `reach` before a standing player would first be hidden.
fn furthest_seen(world: &World, feet: Vec3, eye: Vec3, reach: Vec3) -> Vec3 {
    let (terrain, head) = (world.terrain(), world.definitions().player.height * 0.92);
    let is_underground = terrain.is_absent || feet.y < terrain.height_at(feet.x, feet.z) - 0.5;
    let mut seen = feet;
    for point in (1..=SAMPLES_PER_RAY).map(|step| feet + reach * f32::from(step) / f32::from(SAMPLES_PER_RAY)) {
        let ground = if is_underground { seen.y } else { terrain.height_at(point.x, point.z) };
        let above = point.with_y(seen.y.max(ground) + 0.6);
        let floor = world.raycast(above, Vec3::NEG_Y, 1e3).map_or(ground, |hit| above.y - hit.distance);
        let (heading, distance) = (point.with_y(floor + head) - eye).normalize_and_length();
        if let Some(hit) = world.raycast(eye, heading, distance) {
            // Up to the wall itself, where that is what hides them.
            let wall = (eye + heading * hit.distance).with_y(seen.y);
            return if wall.distance(feet) > seen.distance(feet) { wall } else { seen };
        }
        seen = point.with_y(floor);
    }
    seen
}
