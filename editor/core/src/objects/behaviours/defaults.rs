//! What a new behaviour starts with, so that it works at once: the kit's sounds, the game's enemies, and points that
//! lie on the floor.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    AssetPath,
    project::{
        Definitions, Id, Terrain,
        behaviours::{Behaviour, BehaviourKind, SettingValue, Wave},
        definitions::{Delivery, Faction, Locomotion, Projectile, Shot},
        object::{Object, ObjectKind},
    },
};

use crate::{Session, document::kind_info::brushwork_bounds, objects::round_to_step};

/// Metres above the floor at which walls are looked for, and that a point keeps from one.
const CHEST: f32 = 1.5;

/// The hostile walker with the most ordinary health: neither a boss nor vermin. Empty if the game has no enemies.
pub fn usual_enemy(definitions: &Definitions) -> String {
    let hostile = definitions.enemies.iter().filter(|(_, kind)| kind.side == Faction::Hostile);
    let usual = hostile.min_by_key(|(_, kind)| {
        (kind.locomotion != Locomotion::Walk, (kind.health - definitions.player.health * 0.6).abs().to_bits())
    });
    usual.map(|(name, _)| name.clone()).unwrap_or_default()
}

pub(super) fn sound(name: &str) -> Option<AssetPath> {
    Some(AssetPath::join("assets/sounds", &format!("{name}.wav")))
}

fn bolt(damage: f32, speed: f32) -> Shot {
    let model = Some("assets/weapons/bolt.3ds".into());
    let projectile = Projectile { model, speed, fuse: 2.0, glow: Some([255, 140, 60]), ..Projectile::default() };
    Shot { delivery: Delivery::Projectile(projectile), damage, ..Shot::default() }
}

pub(super) fn working(kind: BehaviourKind, definitions: &Definitions) -> Behaviour {
    use BehaviourKind::*;
    let heard = match kind {
        Teleporter | Spawner => sound("teleport"),
        JumpPad => sound("jump_pad"),
        Collapse => sound("crumble"),
        Turret => sound("trooper_attack"),
        Trap => sound("drone_attack"),
        Camera => sound("alarm"),
        Button => sound("switch"),
        SequenceLock | Keypad => sound("key"),
        Secret => sound("secret"),
        Score => sound("coin"),
        PowerUp => sound("power_up"),
        Conveyor | Wind | Hurt | Countdown | Note | Sign => None,
    };
    let (mut behaviour, enemy) = (kind.with_defaults(), usual_enemy(definitions));
    for setting in behaviour.settings() {
        if let SettingValue::Sound(sound) = setting.value {
            sound.clone_from(&heard);
        }
    }
    if let Behaviour::Trap(trap) = &mut behaviour {
        trap.shot = bolt(15.0, 14.0);
    } else if let Behaviour::Spawner(spawner) = &mut behaviour {
        let counts = [2, 3].into_iter().filter(|_| !enemy.is_empty());
        spawner.waves = counts.map(|count| Wave { enemy: enemy.clone(), count }).collect();
        spawner.points = [-3.0, 3.0].map(|aside| Vec3::new(aside, 0.0, -10.0)).into();
    }
    behaviour
}

/// The floor at a point of an object, or short of any wall or edge of the map before that.
fn floor_towards(session: &Session, object: &Object, own: Option<Id>, offset: Vec3) -> Vec3 {
    let (terrain, is_own) = (&session.document.level().terrain, |id| Some(id) == own);
    let (start, wanted) = (object.position + Vec3::Y * CHEST, object.point(offset));
    let (way, mut length) = (wanted - object.position).with_y(0.0).normalize_and_length();
    if let Some(wall) = session.raycast(start, way, is_own).filter(|hit| hit.object.is_some()) {
        length = length.min(wall.distance - CHEST).max(0.0);
    }
    let mut above = start + way * length;
    let inside = |point: Vec3| point.xz().min(terrain.size() - CHEST).max(Vec2::splat(CHEST));
    if !terrain.is_absent && inside(start) == start.xz() {
        (above.x, above.z) = inside(above).into();
    }
    // In a cellar, the ground is the ceiling.
    if start.y > terrain.height_at(start.x, start.z) {
        above.y = above.y.max(terrain.height_at(above.x, above.z) + CHEST);
    }
    let floor = above - Vec3::Y * session.raycast(above, Vec3::NEG_Y, is_own).map_or(CHEST, |hit| hit.distance);
    offset_of(object, floor)
}

/// A place in the level as a point of an object, to the centimetre.
pub(super) fn offset_of(object: &Object, place: Vec3) -> Vec3 {
    (object.orientation().inverse() * (place - object.position)).map(|metres| round_to_step(metres, 0.01))
}

/// Puts the points of its behaviours on the floor. `own` is its id, if it is in the level already.
pub(super) fn fit_points(session: &Session, object: &mut Object, own: Option<Id>) {
    let mut behaviours = std::mem::take(&mut object.behaviours);
    for setting in behaviours.iter_mut().flat_map(Behaviour::settings) {
        let fit = |point: &mut Vec3| *point = floor_towards(session, object, own, *point);
        if let SettingValue::Point(point) = setting.value {
            fit(point);
        } else if let SettingValue::Points(points) = setting.value {
            points.iter_mut().for_each(fit);
        }
    }
    object.behaviours = behaviours;
}

/// Tilts a pad or a slab that stands on the ground to its slope, which would otherwise cover one side of it.
fn lay_on_slope(terrain: &Terrain, object: &mut Object) {
    use BehaviourKind::{Conveyor, Hurt, JumpPad, Teleporter};
    let is_flat = [Teleporter, JumpPad, Conveyor, Hurt].into_iter().any(|kind| object.behaviour(kind).is_some());
    let ground = |offset: Vec3| terrain.height_at(object.point(offset).x, object.point(offset).z);
    if is_flat && object.kind != ObjectKind::Zone && (ground(Vec3::ZERO) - object.position.y).abs() < 0.01 {
        let half = brushwork_bounds(object).map_or(Vec3::ONE, |bounds| bounds.size() * object.scale * 0.5);
        let slope = |way: Vec3| (ground(way) - ground(-way)).atan2(way.length() * 2.0).to_degrees();
        let degrees = [slope(Vec3::NEG_Z * half.z), slope(Vec3::X * half.x)].map(|it| round_to_step(it, 0.5));
        [object.rotation.x, object.rotation.z] = degrees;
    }
}

/// Suits an object that is about to be placed to the floor: its tilt, its points and its path.
pub(in crate::objects) fn fit_to_level(session: &Session, object: &mut Object) {
    lay_on_slope(&session.document.level().terrain, object);
    fit_points(session, object, None);
    let (terrain, placed) = (&session.document.level().terrain, object.clone());
    let depth = |at: Vec3| terrain.height_at(at.x, at.z) - at.y;
    if let ObjectKind::Prop(prop) = &mut object.kind
        && let Some(motion) = prop.motion.as_mut().filter(|it| !it.path.is_empty() && depth(placed.position) < CHEST)
    {
        for point in motion.path.iter_mut().chain([&mut motion.slide]) {
            point.y += round_to_step(depth(placed.point(*point)).max(0.0), 0.05);
        }
    }
}
