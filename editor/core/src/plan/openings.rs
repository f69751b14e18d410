//! Fits an opening into a wall, and gives it to the rooms on both sides.

use glam::Vec2;
use ridgeline_formats::project::{
    Id,
    room::{MAX_OPENINGS, Opening},
};

use super::{
    PlacedRoom, Plan,
    outline::tidy,
    placed::{change_room, heights, is_same_place},
};
use crate::document::Transaction;

/// Metres between the points at which a wall is tried.
const STEP: f32 = 0.05;
/// The least metres of wall beside an opening, which its frame covers.
const JAMB: f32 = 0.15;
const MIN_WIDTH: f32 = 0.5;

pub(crate) fn collide(a: &Opening, b: &Opening) -> bool {
    share_height(a, b) && a.at.distance(b.at) < (a.width + b.width) * 0.5
}

fn share_height(a: &Opening, b: &Opening) -> bool {
    a.sill < b.sill + b.height && b.sill < a.sill + a.height
}

/// `wanted`, moved along the nearest wall and made smaller until it is clear of corners, ceilings and other openings,
/// and has the same room behind all of it. The opening `replaced` is no obstacle.
pub(crate) fn fit(plan: &Plan, room: &PlacedRoom, wanted: &Opening, replaced: Option<&Opening>) -> Option<Opening> {
    let wall = room.nearest_wall(wanted.at);
    let (along, start) = (wall.direction(), wall.nearest_point(wanted.at));
    let behind = |point: Vec2| plan.behind(room, point, heights(wanted));
    // Its very end may belong to the next room.
    let other = behind(start.move_towards(wall.from.midpoint(wall.to), STEP * 0.5));
    let is_obstacle = |it: &&Opening| share_height(it, wanted) && replaced.is_none_or(|old| !is_same_place(it, old));
    let obstacles = Vec::from_iter(room.openings.iter().filter(is_obstacle));
    let is_wall = |metres: f32| {
        let point = room.wall_point(start + along * metres, wall.outwards);
        point.is_some_and(|point| behind(point).map(|it| it.id) == other.map(|it| it.id))
    };
    let is_free = |metres: f32| obstacles.iter().all(|it| it.at.distance(start + along * metres) > it.width * 0.5);
    let reach = |side: f32| {
        let margin = room.thickness.max(other.map_or(0.0, |it| it.thickness));
        let most = wanted.width + margin + (JAMB + STEP) * 2.0;
        let tried = || (0..=((most + margin) / STEP) as u32 + 1).map(|step| (step as f32 + 0.5) * STEP);
        let corner = tried().find(|metres| !is_wall(metres * side)).map_or(most, |end| end - margin);
        corner.min(tried().find(|metres| !is_free(metres * side)).unwrap_or(f32::MAX)) - STEP * 0.5 - JAMB
    };
    let (low, high) = (-reach(-1.0), reach(1.0));
    let width =
        if high - low < wanted.width - STEP { tidy(((high - low) / STEP).floor() * STEP) } else { wanted.width };
    let shift =
        if high - low > width { 0.0_f32.clamp(low + width * 0.5, high - width * 0.5) } else { low.midpoint(high) };
    // On a short side it belongs in the middle, where both rooms agree on which wall it is in.
    let is_short = wall.from.distance(wall.to) < width + JAMB;
    let at = if is_short { wall.from.midpoint(wall.to) } else { wall.nearest_point(start + along * shift) };

    let [floor, ceiling] = other.map_or([room.floor, room.ceiling], |it| [it.floor, it.ceiling]);
    let sill = wanted.sill.max(floor).max(room.floor);
    let height = tidy(wanted.height.min(ceiling.min(room.ceiling) - sill));
    let fitted = Opening { at: at.map(tidy), width, height, sill, ..wanted.clone() };
    let has_space =
        [Some(room), other].iter().flatten().all(|it| replaced.is_some() || it.openings.len() < MAX_OPENINGS);
    let is_clear = !obstacles.iter().any(|it| collide(it, &fitted));
    (width >= MIN_WIDTH.min(wanted.width) && height >= 0.1 && has_space && is_clear).then_some(fitted)
}

/// Takes `old` out of a room and its neighbour, and puts `new` in. Both are in the level's space.
pub(crate) fn replace(edit: &mut Transaction, plan: &Plan, id: Id, old: Option<&Opening>, new: Option<&Opening>) {
    let Some(room) = plan.room(id) else { return };
    let had = old.and_then(|old| plan.twin(room, old)).map(|(other, _)| other);
    let gets = new.and_then(|new| plan.behind(room, new.at, heights(new)));
    for other in plan.rooms.iter().filter(|it| [Some(room), had, gets].iter().flatten().any(|one| one.id == it.id)) {
        let index = old.and_then(|old| other.openings.iter().position(|it| is_same_place(it, old)));
        let new = new.filter(|_| other.id == id || gets.is_some_and(|it| it.id == other.id)).map(|it| other.stored(it));
        change_room(edit, other.id, |room| match index {
            Some(index) => _ = room.openings.splice(index..=index, new),
            None => room.openings.extend(new),
        });
    }
}
