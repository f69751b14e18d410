//! Moves a corner or a wall, in every room that shares it.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    object::{Object, ObjectKind},
    room::Opening,
};

use super::drawing::{self, Refusal};
use crate::{
    document::Transaction,
    objects::transform::add_yaw,
    plan::{
        PlacedRoom, Plan, openings,
        outline::{self, Side, is_on, is_same, tidy},
        placed::{change_room, heights, is_same_place, raised},
    },
};

/// The sine of the least angle at which a wall's end slides along the next wall. Below it, a step is made.
const SLIDES: f32 = 0.5;
/// A light or a prop hangs on a wall if it is within these metres of it, and at least as many above the floor.
const HANGS: f32 = 0.45;

fn storey<'a>(plan: &'a Plan, room: &'a PlacedRoom) -> impl Iterator<Item = &'a PlacedRoom> + Clone {
    plan.rooms.iter().filter(|other| other.spans([room.floor, room.ceiling]))
}

/// `from` may be any point of a wall, which then gains a corner. A corner that is moved onto the next is removed.
pub(super) fn move_corner(edit: &mut Transaction, id: Id, from: Vec2, to: Vec2) -> Result<(), Refusal> {
    let plan = Plan::during(edit);
    let Some(room) = plan.room(id) else { return Ok(()) };
    let sharing = storey(&plan, room).filter(|it| outline::sides(&it.outline).any(|side| is_on(side, from)));
    // Where a third room meets a wall, the wall bends and stays against it.
    let joints = Vec::from_iter(storey(&plan, room).flat_map(|it| it.outline.iter().copied()).chain([from]));
    let welded = Vec::from_iter(sharing.map(|it| (it, outline::with_corners(&it.outline, &joints))));
    let sides = welded.iter().flat_map(|(_, corners)| outline::sides(corners)).flat_map(|[a, b]| [[a, b], [b, a]]);
    let stretched = Vec::from_iter(sides.filter(|side| is_same(side[1], from)));
    // What lies on a wall that only grows or shrinks stays where it is.
    let carry = |point: Vec2| match stretched.iter().find(|&&side| is_on(side, point)) {
        Some(&[end, _]) if !is_on([end, to], point) => end.lerp(to, outline::fraction_along([end, from], point)),
        _ => point,
    };
    let moved = |corners: &[Vec2]| corners.iter().map(|&it| if is_same(it, from) { to } else { it }).collect();
    apply(edit, &plan, welded.iter().map(|(room, corners)| (*room, moved(corners))).collect(), carry)
}

/// Moves a side of a room by `shift`, which is square to it. The walls at its ends keep their directions.
pub(super) fn move_wall(edit: &mut Transaction, id: Id, wall: Side, shift: Vec2) -> Result<(), Refusal> {
    let plan = Plan::during(edit);
    let Some(room) = plan.room(id) else { return Ok(()) };
    let (along, shifted) = ((wall[1] - wall[0]).normalize_or_zero(), wall.map(|end| end + shift));
    let moved = |room: &PlacedRoom| {
        let corners = outline::with_corners(&room.outline, &wall);
        let place = |index: usize| {
            let [before, corner, after] = [corners.len() - 1, 0, 1].map(|step| corners[(index + step) % corners.len()]);
            let slid = |other: Vec2| {
                let is_steep = (other - corner).normalize_or_zero().perp_dot(along).abs() >= SLIDES;
                outline::meeting([corner, other], shifted).filter(|_| is_steep).map(|point| vec![point])
            };
            match [before, after].map(|other| is_on(wall, corner) && is_on(wall, other)) {
                [false, false] => vec![corner],
                [true, true] => vec![corner + shift],
                [true, false] => slid(after).unwrap_or(vec![corner + shift, corner]),
                [false, true] => slid(before).unwrap_or(vec![corner, corner + shift]),
            }
        };
        (0..corners.len()).flat_map(place).collect()
    };
    let near = storey(&plan, room).filter(|it| outline::bounds_meet(it.bounds, outline::bounds(&wall), 0.1));
    let carry = |point: Vec2| if is_on(wall, point) { point + shift } else { point };
    apply(edit, &plan, near.map(|it| (it, moved(it))).collect(), carry)
}

/// `carry` says where a point of a wall goes. After an error, the gesture must be cancelled.
fn apply(
    edit: &mut Transaction,
    plan: &Plan,
    mut changed: Vec<(&PlacedRoom, Vec<Vec2>)>,
    carry: impl Fn(Vec2) -> Vec2,
) -> Result<(), Refusal> {
    for (_, corners) in &mut changed {
        *corners = outline::simplified(corners.iter().map(|it| it.map(tidy)).collect());
    }
    let has = |corners: &[Vec2], point: Vec2| corners.iter().any(|&it| is_same(it, point));
    changed.retain(|(room, new)| new.len() != room.outline.len() || !new.iter().all(|&it| has(&room.outline, it)));
    for (room, corners) in &changed {
        drawing::check(corners)?;
        let outline_of = |other: &PlacedRoom| changed.iter().find(|it| it.0.id == other.id).map(|it| it.1.clone());
        let is_in_the_way = |other: &PlacedRoom| {
            outline::overlap(corners, outline_of(other).as_ref().unwrap_or(&other.outline))
                && !outline::overlap(&room.outline, &other.outline)
        };
        if storey(plan, room).any(|other| other.id != room.id && is_in_the_way(other)) {
            return Err(Refusal::Overlaps);
        } else if edit.object_index().locked().contains(&room.id) {
            return Err(Refusal::Locked);
        }
    }

    // The openings in walls that change are taken out, and fitted again afterwards.
    let mut lifted: Vec<(Id, Opening, Option<Id>)> = Vec::new();
    for (room, corners) in &changed {
        for opening in &room.openings {
            let wall = room.nearest_wall(opening.at);
            let stays = has(corners, wall.from)
                && has(corners, wall.to)
                && outline::sides(corners).any(|it| is_on(it, opening.at));
            if !stays && !lifted.iter().any(|it| is_same_place(&it.1, opening)) {
                lifted.push((room.id, opening.clone(), plan.twin(room, opening).map(|(other, _)| other.id)));
            }
        }
    }
    for (id, opening, _) in &lifted {
        openings::replace(edit, &Plan::during(edit), *id, Some(opening), None);
    }
    for (placed, corners) in &changed {
        change_room(edit, placed.id, |room| {
            room.outline = corners.iter().map(|&corner| placed.to_local(corner)).collect();
            for own in &mut room.wall_textures {
                let at = placed.to_level.transform_point2(own.at);
                own.at = placed.to_local(carry(placed.nearest_wall(at).nearest_point(at)));
            }
        });
    }
    changed.iter().for_each(|(room, _)| carry_hangings(edit, room, &carry));
    for (id, opening, twin) in lifted {
        let (plan, wanted) = (Plan::during(edit), Opening { at: carry(opening.at), ..opening.clone() });
        let room = plan.room(id).ok_or(Refusal::TooSmall)?;
        let still_joins =
            |it: &Opening| twin.is_none() || plan.behind(room, it.at, heights(it)).map(|it| it.id) == twin;
        let fitted =
            openings::fit(&plan, room, &wanted, None).filter(|it| it.width == opening.width && still_joins(it));
        openings::replace(edit, &plan, id, None, Some(&fitted.ok_or(Refusal::NoSpace)?));
    }
    Ok(())
}

/// Keeps the lights and props that hung on a room's walls on them. `before` is the room as it was.
fn carry_hangings(edit: &mut Transaction, before: &PlacedRoom, carry: &impl Fn(Vec2) -> Vec2) {
    let objects = &edit.level().objects;
    let Some(now) = PlacedRoom::new(before.id, &objects[&before.id]) else { return };
    let moved = BTreeSet::from_iter(edit.originals().map(|(id, _)| id));
    let hangs = |object: &Object| {
        let (point, heights) = (object.position.xz(), before.floor + HANGS..before.ceiling);
        let is_fitting = matches!(object.kind, ObjectKind::Light(_) | ObjectKind::Prop(_)) && !object.is_brushwork();
        let is_near = || before.nearest_wall(point).distance_to(point) < before.thickness + HANGS;
        is_fitting && !object.locked && heights.contains(&object.position.y) && before.contains(point) && is_near()
    };
    let hung = edit.around(before.bounds).filter(|id| !moved.contains(id) && objects.get(id).is_some_and(hangs));
    for id in Vec::from_iter(hung) {
        edit.change_object(id, |object| {
            let (point, old) = (object.position.xz(), before.nearest_wall(object.position.xz()));
            let (nail, gap) = (carry(old.nearest_point(point)), old.distance_to(point));
            let new = now.nearest_wall(nail);
            let hung = new.nearest_point(nail) - new.outwards * gap;
            if !is_same(hung, point) {
                object.position = raised(hung.map(tidy), object.position.y);
                add_yaw(object, tidy(new.outwards.angle_to(old.outwards).to_degrees()));
            }
        });
    }
}
