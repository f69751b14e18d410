//! The lights that a room is given. They are ordinary lights in its group.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::{
    Id,
    object::{Light, Object, ObjectKind},
    room::Room,
};

use super::{outline, placed::raised};
use crate::document::Transaction;

/// The most metres between lights, until there are too many.
const SPACING: f32 = 13.0;
const MAX_IN_A_ROW: f32 = 4.0;
/// Metres from the walls that a light would like, and the least that it takes.
const CLEARANCE: [f32; 2] = [1.5, 0.45];

/// Where each hangs in the room's space, and their range.
fn layout(room: &Room) -> (Vec<Vec3>, f32) {
    let ([min, max], walls) = (outline::bounds(&room.outline), room.walls());
    let counts = ((max - min) / SPACING).ceil().clamp(Vec2::ONE, Vec2::splat(MAX_IN_A_ROW));
    let (cell, height) =
        ((max - min) / counts, (room.height - 1.0).clamp(room.height * 0.6, 4.0_f32.max(room.height * 0.6)));
    let clearance = |point: Vec2| match room.contains(point) {
        true => walls.iter().map(|wall| wall.distance_to(point)).fold(CLEARANCE[0], f32::min),
        false => 0.0,
    };
    let grid = |counts: Vec2| {
        (0..counts.y as u8).flat_map(move |z| (0..counts.x as u8).map(move |x| Vec2::new(x.into(), z.into())))
    };
    let place = |index: Vec2| {
        let middle = min + (index + 0.5) * cell;
        let merit = |point: &Vec2| clearance(*point) - point.distance(middle) * 0.01;
        let tried = grid(Vec2::splat(9.0)).map(|step| middle + (step - 4.0) / 9.0 * cell);
        let best = tried.max_by(|a, b| merit(a).total_cmp(&merit(b))).filter(|&it| clearance(it) >= CLEARANCE[1])?;
        Some(raised(best, height).map(|metres| (metres * 100.0).round() / 100.0 + 0.0))
    };
    let range = ((cell * 0.5).extend(height).length() * 1.6).clamp(5.0, 200.0);
    (grid(counts).filter_map(place).collect(), (range * 2.0).round() / 2.0)
}

/// Lights like `like` for a room object.
pub(crate) fn new(object: &Object, like: &Light) -> Vec<Object> {
    let Some((points, range)) = object.as_room().map(layout) else { return Vec::new() };
    let light = |point: Vec3| Object {
        group: object.group.clone(),
        fixed: true,
        ..Object::new(ObjectKind::Light(Light { range, ..*like }), object.point(point).map(outline::tidy))
    };
    points.into_iter().map(light).collect()
}

/// The lights in a room's own group.
pub(crate) fn of(edit: &Transaction, room: &Object) -> Vec<(Id, Light)> {
    let members = edit.object_index().members(room.groups().last().unwrap_or_default());
    let light = |id: &Id| match &edit.level().objects[id].kind {
        ObjectKind::Light(light) => Some((*id, *light)),
        ObjectKind::Prop(_) | ObjectKind::Billboard(_) | ObjectKind::Enemy(_) | ObjectKind::Pickup(_) => None,
        ObjectKind::Emitter(_) | ObjectKind::Decal(_) | ObjectKind::Sound(_) => None,
        ObjectKind::Interior(_) | ObjectKind::Zone | ObjectKind::Ladder | ObjectKind::Start | ObjectKind::Exit => None,
    };
    members.iter().filter_map(light).collect()
}

/// Lays out the lights of a room that has changed its shape, unless the designer has moved them.
pub(super) fn follow(edit: &mut Transaction, id: Id, before: &Room) {
    let is_reshaped =
        |it: &&Object| it.as_room().is_some_and(|now| (&now.outline, now.height) != (&before.outline, before.height));
    let Some(object) = edit.level().objects.get(&id).filter(is_reshaped).cloned() else { return };
    let lights = of(edit, &object);
    let at = |point: Vec3| {
        lights.iter().find(|(id, _)| edit.level().objects[id].position.distance(object.point(point)) < 0.02)
    };
    let Some(old) = layout(before).0.into_iter().map(at).collect::<Option<Vec<_>>>() else { return };
    let Some((_, like)) = old.first() else { return };
    let mut old_ids = old.iter().map(|(id, _)| *id);
    for light in new(&object, like) {
        match old_ids.next() {
            Some(id) => edit.change_object(id, |it| (it.position, it.kind) = (light.position, light.kind)),
            None => _ = edit.add_object(light),
        }
    }
    super::upkeep::remove(edit, old_ids.collect());
}
