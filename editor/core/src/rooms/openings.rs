//! Doorways, arches, doors and windows, as the designer adds and changes them.

use glam::{Vec2, Vec3Swizzles};
use ridgeline_formats::project::{Id, Visit, object::ObjectKind, room::Opening};

use super::{Refusal, STYLES, Style};
use crate::{
    document::{Document, Gesture, Kit, Transaction, install_missing},
    plan::{PlacedRoom, Plan, doors, openings},
};

const DOOR_SOUND: &str = "assets/sounds/door.wav";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningKind {
    Doorway,
    Arch,
    Door,
    Window,
}

impl OpeningKind {
    /// `floor` is the height from which the opening's sill is measured.
    pub fn of(opening: &Opening, floor: f32) -> Self {
        match opening {
            _ if opening.door != Id::NONE => Self::Door,
            _ if opening.sill > floor + 0.6 => Self::Window,
            Opening { arched: true, .. } => Self::Arch,
            Opening { arched: false, .. } => Self::Doorway,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Doorway => "Doorway",
            Self::Arch => "Arch",
            Self::Door => "Door",
            Self::Window => "Window",
        }
    }

    /// At its usual size, and with no door yet.
    pub(super) fn opening(self, at: Vec2, floor: f32) -> Opening {
        let (width, height, sill) = match self {
            Self::Doorway | Self::Door => (1.5, 2.5, 0.0),
            Self::Arch => (2.5, 3.0, 0.0),
            // Too low to climb through.
            Self::Window => (1.5, 1.0, 1.25),
        };
        Opening { at, width, height, sill: floor + sill, arched: self == Self::Arch, door: Id::NONE }
    }
}

/// The rooms that doorways and stairwells lead to from the player's start, nearest first.
fn rooms_from_start(edit: &Transaction, plan: &Plan) -> Vec<Id> {
    let objects = &edit.level().objects;
    let start = edit.object_index().markers().iter().map(|id| &objects[id]).find(|it| it.kind == ObjectKind::Start);
    let first = start.and_then(|it| plan.storey(it.position.y).find(|room| room.contains(it.position.xz())));
    let has_stairs_to = |lower: &PlacedRoom, upper: &PlacedRoom| {
        let mut holes = objects[&lower.id].as_room().into_iter().flat_map(|room| &room.ceiling_holes).flatten();
        (0.0..2.0).contains(&(upper.floor - lower.ceiling))
            && holes.any(|&corner| upper.contains(lower.to_level.transform_point2(corner)))
    };
    let (mut route, mut done) = (Vec::from_iter(first), 0);
    while let Some(&room) = route.get(done) {
        let ways = room.openings.iter().filter(|it| OpeningKind::of(it, room.floor) != OpeningKind::Window);
        let beside = ways.filter_map(|it| Some(plan.twin(room, it)?.0));
        for next in beside.chain(plan.rooms.iter().filter(|it| has_stairs_to(room, it) || has_stairs_to(it, room))) {
            if route.iter().all(|it| it.id != next.id) {
                route.push(next);
            }
        }
        done += 1;
    }
    route.iter().map(|room| room.id).collect()
}

/// Puts `wanted` in a room's wall, as nearly as it fits, in place of `old`. With a kit, it is given a door.
pub(super) fn put(
    edit: &mut Transaction,
    id: Id,
    old: Option<&Opening>,
    wanted: &Opening,
    door_from: Option<Kit>,
) -> Result<(), Refusal> {
    let plan = Plan::during(edit);
    let room = plan.room(id).ok_or(Refusal::NoSpace)?;
    let mut fitted = openings::fit(&plan, room, wanted, old).ok_or(Refusal::NoSpace)?;
    if let Some(kit) = door_from {
        let style = edit.level().objects[&id].as_room().and_then(|room| Style::of(&room.style)).unwrap_or(&STYLES[0]);
        // It swings away from the side that the player comes from, so that it doesn't push them aside.
        let (route, other) = (rooms_from_start(edit, &plan), plan.beyond(room, &fitted));
        let order = |room: Option<&PlacedRoom>| route.iter().position(|&it| Some(it) == room.map(|it| it.id));
        let is_met_inside = match (order(Some(room)), order(other)) {
            (Some(own), Some(other)) => own < other,
            (own, reached) => own.is_some() || reached.is_none() && other.is_some(),
        };
        let towards = room.nearest_wall(fitted.at).outwards * if is_met_inside { 1.0 } else { -1.0 };
        let door = doors::new(&fitted, towards, &style.door(), Some(DOOR_SOUND.into()));
        install_missing(edit, door.asset_paths(), kit);
        fitted.door = edit.add_object(door);
    }
    openings::replace(edit, &plan, id, old, Some(&fitted));
    Ok(())
}

/// Changes one of a room's openings, or removes it, on both sides of the wall. `new` is as [`Plan`] gives them.
pub fn change_opening(document: &mut Document, id: Id, index: usize, new: Option<&Opening>) -> Result<(), Refusal> {
    let plan = Plan::of(document);
    let Some(old) = plan.room(id).and_then(|room| room.openings.get(index)) else { return Ok(()) };
    match new {
        Some(new) => return put(&mut document.edit(Gesture::new("Change opening")), id, Some(old), new, None),
        None => document.step("Remove opening", |edit| openings::replace(edit, &plan, id, Some(old), None)),
    }
    Ok(())
}
