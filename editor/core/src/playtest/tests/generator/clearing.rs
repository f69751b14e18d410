//! Fills the clearings: start, exit, key, switches, enemies, supplies and clutter.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    model::shape::ShapeKind,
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
pub(super) fn populate(site: &mut LevelBuilder, layout: &Layout, fittings: &[BuiltObstacle]) -> Frame {
    let mut nooks: Vec<_> = (0..layout.clearings.len()).map(|index| find_free_places(site, layout, index)).collect();
    let middle = |site: &mut LevelBuilder, index: usize| on_ground(site, layout.clearings[index].middle);
    let (start, exit) = (middle(site, 0), middle(site, layout.exit));
    site.add(ObjectKind::Start, start, Vec3::ONE);
    site.add(ObjectKind::Exit, exit, Vec3::new(2.0, 3.0, 2.0));

    let mut key = nooks[layout.key].pop().unwrap();
    if site.chance(0.3) {
        site.shape(ShapeKind::Block, key.at(0.0, -0.5, 0.0), [1.2, 1.3, 1.2]);
        key = key.at(0.0, 0.8, 0.0);
    }
    site.add(pickup("key"), key, Vec3::ONE);

    for fitting in fittings {
        let &BuiltObstacle::Gate(gate, before) = fitting else { continue };
        let index = site.random.usize(..=before);
        let when = match nooks[index].pop().unwrap() {
            nook if index == 0 || site.chance(0.6) => TriggerEvent::Used(site.kit("switch", nook)),
            nook => TriggerEvent::Killed(enemy(site, "trooper", nook)),
        };
        let (id, actions) = (site.next_id(), vec![Action::Open(Target::Object(gate))]);
        site.level.triggers.insert(id, Trigger { when, actions: actions.into(), ..Trigger::default() });
    }
    for (index, nooks) in nooks.into_iter().enumerate() {
        for nook in nooks.into_iter().take(7) {
            let (foe, supply, clutter) = (
                site.pick(&["trooper", "trooper", "stalker", "drone"]),
                site.pick(&["health", "health", "bullets", "armour", "shotgun"]),
                site.pick(&CLUTTER),
            );
            match site.random.u8(..10) {
                0..2 if index > 0 => enemy(site, foe, nook),
                2..4 => site.add(pickup(supply), nook, Vec3::ONE),
                _ => site.kit(clutter, nook),
            };
        }
    }
    key
}

/// Four walls and a roof.
pub(super) fn wall_in(site: &mut LevelBuilder, around: Frame) {
    for side in 0..4_u8 {
        site.shape(ShapeKind::Block, around.turned(f32::from(side) * 90.0).at(0.0, -1.5, 1.2), [2.7, 4.0, 0.3]);
    }
    site.shape(ShapeKind::Block, around.at(0.0, 2.5, 0.0), [2.7, 0.3, 2.7]);
}

fn pickup(kind: &str) -> ObjectKind {
    ObjectKind::Pickup(Pickup { kind: kind.into() })
}

fn enemy(site: &mut LevelBuilder, kind: &str, nook: Frame) -> Id {
    let height = if kind == "drone" { 2.0 } else { 0.0 };
    site.add(
        ObjectKind::Enemy(Enemy { kind: kind.into(), patrol: Patrol::Stand }),
        nook.at(0.0, height, 0.0),
        Vec3::ONE,
    )
}

fn on_ground(site: &mut LevelBuilder, place: Vec2) -> Frame {
    Frame { origin: place.extend(site.level.terrain.height_at(place.x, place.y)).xzy(), yaw: site.between(0.0, 360.0) }
}

/// At least four places, well apart, that leave the middle of a clearing and the ways out of it free.
fn find_free_places(site: &mut LevelBuilder, layout: &Layout, index: usize) -> Vec<Frame> {
    let clearing = &layout.clearings[index];
    loop {
        let mut places = Vec::<Vec2>::new();
        for _ in 0..60 {
            let place =
                clearing.middle + Vec2::from_angle(site.between(0.0, 6.3)) * site.between(3.5, clearing.radius - 2.0);
            let in_a_lane = layout.canyons.iter().any(|canyon| {
                let offset = canyon.locate(place).abs();
                offset.x < 2.0 && offset.y < canyon.half_length
            });
            if !in_a_lane && places.iter().all(|other| other.distance(place) > 3.2) {
                places.push(place);
            }
        }
        if places.len() >= 4 {
            return places.into_iter().map(|place| on_ground(site, place)).collect();
        }
    }
}
