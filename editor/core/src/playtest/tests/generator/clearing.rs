//! Fills the clearings: start, exit, key, switches, enemies, supplies and clutter.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    brush::shape::ShapeKind,
    project::{
        Id,
        object::{Enemy, ObjectKind, Patrol, Pickup},
        story::{Action, Target, Trigger, TriggerEvent},
    },
};

use super::{
    builder::{Frame, LevelBuilder},
    canyon::BuiltObstacle,
    layout::Layout,
};

const CLUTTER: [&str; 7] = ["crate", "keg", "rock_small", "log", "sandbags", "lamp", "pillar"];

/// Returns the frame of the key.
pub(super) fn populate(builder: &mut LevelBuilder, layout: &Layout, built_obstacles: &[BuiltObstacle]) -> Frame {
    let mut slots: Vec<_> = (0..layout.clearings.len()).map(|index| find_free_places(builder, layout, index)).collect();
    let middle = |builder: &mut LevelBuilder, index: usize| on_ground(builder, layout.clearings[index].middle);
    let (start, exit) = (middle(builder, 0), middle(builder, layout.exit));
    builder.add(ObjectKind::Start, start, Vec3::ONE);
    builder.add(ObjectKind::Exit, exit, Vec3::new(2.0, 3.0, 2.0));

    let mut key = slots[layout.key].pop().unwrap();
    if builder.chance(0.3) {
        builder.shape(ShapeKind::Block, key.at(0.0, -0.5, 0.0), [1.2, 1.3, 1.2]);
        key = key.at(0.0, 0.8, 0.0);
    }
    builder.add(pickup("key"), key, Vec3::ONE);

    for built in built_obstacles {
        let &BuiltObstacle::Gate(gate, before) = built else { continue };
        let index = builder.random.usize(..=before);
        let when = match slots[index].pop().unwrap() {
            slot if index == 0 || builder.chance(0.6) => TriggerEvent::Used(builder.kit("switch", slot)),
            slot => TriggerEvent::Killed(enemy(builder, "trooper", slot)),
        };
        let (id, actions) = (builder.next_id(), vec![Action::Open(Target::Object(gate))]);
        builder.level.triggers.insert(id, Trigger { when, actions: actions.into(), ..Trigger::default() });
    }
    for (index, slots) in slots.into_iter().enumerate() {
        for slot in slots.into_iter().take(7) {
            let kind = builder.pick(&["trooper", "trooper", "stalker", "drone"]);
            let supply = builder.pick(&["health", "health", "bullets", "armour", "shotgun"]);
            let clutter = builder.pick(&CLUTTER);
            match builder.random.u8(..10) {
                0..2 if index > 0 => enemy(builder, kind, slot),
                2..4 => builder.add(pickup(supply), slot, Vec3::ONE),
                _ => builder.kit(clutter, slot),
            };
        }
    }
    key
}

/// Four walls and a roof.
pub(super) fn wall_in(builder: &mut LevelBuilder, around: Frame) {
    for side in 0..4_u8 {
        builder.shape(ShapeKind::Block, around.turned(f32::from(side) * 90.0).at(0.0, -1.5, 1.2), [2.7, 4.0, 0.3]);
    }
    builder.shape(ShapeKind::Block, around.at(0.0, 2.5, 0.0), [2.7, 0.3, 2.7]);
}

fn pickup(kind: &str) -> ObjectKind {
    ObjectKind::Pickup(Pickup { kind: kind.into() })
}

fn enemy(builder: &mut LevelBuilder, kind: &str, slot: Frame) -> Id {
    let height = if kind == "drone" { 2.0 } else { 0.0 };
    let enemy = Enemy { kind: kind.into(), patrol: Patrol::Stand };
    builder.add(ObjectKind::Enemy(enemy), slot.at(0.0, height, 0.0), Vec3::ONE)
}

fn on_ground(builder: &mut LevelBuilder, place: Vec2) -> Frame {
    let origin = place.extend(builder.level.terrain.height_at(place.x, place.y)).xzy();
    Frame { origin, yaw: builder.between(0.0, 360.0) }
}

/// At least four places, well apart, that leave the middle of a clearing and the ways out of it free.
fn find_free_places(builder: &mut LevelBuilder, layout: &Layout, index: usize) -> Vec<Frame> {
    let clearing = &layout.clearings[index];
    loop {
        let mut places = Vec::<Vec2>::new();
        for _ in 0..60 {
            let place = clearing.middle
                + Vec2::from_angle(builder.between(0.0, 6.3)) * builder.between(3.5, clearing.radius - 2.0);
            let in_a_lane = layout.canyons.iter().any(|canyon| {
                let offset = canyon.locate(place).abs();
                offset.x < 2.0 && offset.y < canyon.half_length
            });
            if !in_a_lane && places.iter().all(|other| other.distance(place) > 3.2) {
                places.push(place);
            }
        }
        if places.len() >= 4 {
            return places.into_iter().map(|place| on_ground(builder, place)).collect();
        }
    }
}
