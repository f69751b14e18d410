//! Working on one storey, with all above it cut away.

use ridgeline_formats::project::{object::ObjectKind, room::Room};

use crate::{
    Session,
    plan::{Plan, outline::tidy},
};

/// Floors that are fewer metres apart than this are parts of one storey.
const SPLIT_LEVEL: f32 = 1.9;
/// Metres below the ceiling at which a storey is cut, which takes the cornice too.
const BELOW_CEILING: f32 = 0.2;

/// From one floor to the next, for rooms of this height.
fn pitch(room_height: f32) -> f32 {
    room_height + Room::default().thickness * 2.0
}

/// Puts the work plane on this floor, and cuts away the storey's ceiling and all above.
pub fn go_to(session: &mut Session, floor: f32) {
    let plan = Plan::of(&session.document);
    let ceiling =
        plan.storey(floor).map(|room| room.ceiling).reduce(f32::min).unwrap_or(floor + Room::default().height);
    (session.work_height, session.cut_above) = (tidy(floor), Some((ceiling - BELOW_CEILING).max(floor + 1.0)));
}

/// The floor of the next storey up, which is on top of this one if it has no rooms yet.
pub(super) fn above(plan: &Plan, floor: f32, room_height: f32) -> f32 {
    let built = plan.rooms.iter().map(|room| room.floor).filter(|&it| it > floor + SPLIT_LEVEL).reduce(f32::min);
    let on_top = plan.storey(floor).map(|room| room.ceiling + room.thickness * 2.0).reduce(f32::min);
    let on_top = on_top.unwrap_or(floor + pitch(room_height));
    built.filter(|&it| it < on_top + SPLIT_LEVEL).unwrap_or(on_top)
}

pub(super) fn below(plan: &Plan, floor: f32, room_height: f32) -> f32 {
    let is_next = |ceiling: f32| ceiling > floor - pitch(room_height);
    let built = plan.rooms.iter().filter(|room| room.floor < floor - SPLIT_LEVEL && is_next(room.ceiling));
    built.map(|room| room.floor).reduce(f32::max).unwrap_or(floor - pitch(room_height))
}

/// Goes up or down by a storey, and returns the metres gained. A new storey has space for rooms of `room_height`.
pub fn step(session: &mut Session, is_up: bool, room_height: f32) -> f32 {
    let (plan, floor) = (Plan::of(&session.document), session.work_height);
    go_to(session, if is_up { above(&plan, floor, room_height) } else { below(&plan, floor, room_height) });
    session.work_height - floor
}

/// The floor of the selected room, or else the work plane.
pub fn floor_of_selection(session: &Session) -> f32 {
    let selected = session.selection.intersection(session.document.object_index().rooms()).next();
    selected.and_then(|&id| session.document.position(id)).map_or(session.work_height, |position| position.y)
}

/// Puts the work plane where the player starts. A level of rooms and no terrain is opened up there.
pub fn begin(session: &mut Session) {
    let (level, index) = (session.document.level(), session.document.object_index());
    let start = index.markers().iter().map(|id| &level.objects[id]).find(|it| it.kind == ObjectKind::Start);
    let height = start.map_or(0.0, |start| start.position.y);
    let floor = Plan::of(&session.document).storey(height).next().map(|room| room.floor);
    match floor.filter(|_| level.terrain.is_absent) {
        Some(floor) => go_to(session, floor),
        None => session.work_height = floor.unwrap_or((height * 2.0).round() / 2.0),
    }
}
