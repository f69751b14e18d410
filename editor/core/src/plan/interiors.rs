//! The interior that keeps a room's lamps off the ground outside, and the daylight out of it.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id, Terrain,
        object::{Interior, Object, ObjectKind},
        room::Room,
    },
};

use super::{
    outline::{self, tidy},
    placed::raised,
};
use crate::document::Transaction;

/// The box round `room`, along its longest wall and half way into its walls, where `object` stands.
fn around(object: &Object, room: &Room) -> Option<Object> {
    let longest = room.walls().into_iter().max_by_key(|wall| wall.from.distance(wall.to).to_bits())?.direction();
    let turned =
        Vec::from_iter(room.outline.iter().map(|&corner| Vec2::new(corner.dot(longest), longest.perp_dot(corner))));
    let [min, max] = outline::bounds(&turned);
    let scale = raised(max - min - room.thickness, room.height + room.thickness).map(tidy).max(Vec3::splat(0.1));
    let position = object.point(raised(longest.rotate(min.midpoint(max)), -room.thickness * 0.5)).map(tidy);
    let rotation = Vec3::ZERO.with_y(tidy((object.rotation.y - longest.to_angle().to_degrees()).rem_euclid(180.0)));
    let kind = ObjectKind::Interior(Interior { ambient: [112, 112, 130], ..Interior::default() });
    Some(Object { rotation, scale, fixed: true, group: object.group.clone(), ..Object::new(kind, position) })
}

/// None where it is not needed, or where a box would darken the ground beside a room of another shape.
pub(crate) fn new(object: &Object, terrain: &Terrain) -> Option<Object> {
    let room = object.as_room().filter(|room| room.style.ceiling.is_some() && !terrain.is_absent)?;
    let air = around(object, room)?;
    let is_box =
        outline::area(&room.outline).abs() > (air.scale.x + room.thickness) * (air.scale.z + room.thickness) * 0.995;
    let corners = Aabb::UNIT.corners().map(|corner| air.transform().transform_point3(corner));
    (is_box || corners.iter().all(|corner| corner.y < terrain.height_at(corner.x, corner.z))).then_some(air)
}

/// Fits it to a room that has changed, unless the designer has moved it.
pub(super) fn follow(edit: &mut Transaction, id: Id, before: &Room) {
    let objects = &edit.level().objects;
    let Some(object) = objects.get(&id).filter(|it| it.as_room().is_some_and(|now| now != before)) else { return };
    let Some(old) = around(object, before) else { return };
    let is_it = |it: &Object| {
        matches!(it.kind, ObjectKind::Interior(_))
            && it.position.distance(old.position) + it.scale.distance(old.scale) < 0.02
    };
    let members = edit.object_index().members(object.groups().last().unwrap_or_default());
    let Some(&air) = members.iter().find(|id| is_it(&objects[id])) else { return };
    match new(object, &edit.level().terrain) {
        Some(new) => {
            edit.change_object(air, |it| (it.position, it.rotation, it.scale) = (new.position, new.rotation, new.scale))
        }
        None => super::upkeep::remove(edit, [air].into()),
    }
}
