//! Turns a drawn outline into a room that fits among its neighbours.

use std::{collections::BTreeSet, f32::consts::TAU, fmt};

use glam::{Vec2, vec2};
use ridgeline_formats::project::{
    Id, Visit,
    brushwork::TerrainCut,
    object::{Object, ObjectKind},
    room::{MAX_CORNERS, Room},
};

use super::Style;
use crate::{
    document::{Kit, Transaction, install_missing, naming::unused_name},
    plan::{
        PlacedRoom, Plan, lights,
        outline::{self, tidy},
        placed::raised,
    },
};

/// In square metres.
const MIN_AREA: f32 = 0.9;
/// In metres.
const MAX_SIZE: f32 = 500.0;
/// A side that trimming leaves shorter than these metres is merged into the next.
const SLIVER: f32 = 0.3;
/// Half the metres of the flat side with which a round room meets a straight wall. An arch fits into it.
const HALF_FLAT: f32 = 1.75;
/// Metres over which a round room reaches for a wall.
const FLAT_REACH: f32 = 0.45;

/// Why the plan was not changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Crosses,
    TooSmall,
    TooLarge,
    TooManyCorners,
    Taken,
    Surrounds,
    Overlaps,
    NoSpace,
    Locked,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crosses => f.write_str("A room's walls can't cross each other"),
            Self::TooSmall => f.write_str("A room needs at least a square metre"),
            Self::TooLarge => write!(f, "A room can be at most {MAX_SIZE} m across"),
            Self::TooManyCorners => write!(f, "A room can have at most {MAX_CORNERS} corners"),
            Self::Taken => f.write_str("There is a room here already"),
            Self::Surrounds => f.write_str("A room can't go all the way round another. Draw it as two"),
            Self::Overlaps => f.write_str("Another room is in the way"),
            Self::NoSpace => f.write_str("The wall has no space for the opening"),
            Self::Locked => f.write_str("This would change a locked room"),
        }
    }
}

/// For an outline that should have a positive area.
pub(super) fn check(outline: &[Vec2]) -> Result<(), Refusal> {
    let [min, max] = outline::bounds(outline);
    match outline.len() {
        ..3 => Err(Refusal::TooSmall),
        corners if corners > MAX_CORNERS => Err(Refusal::TooManyCorners),
        _ if (max - min).max_element() > MAX_SIZE => Err(Refusal::TooLarge),
        _ if !outline::is_simple(outline) => Err(Refusal::Crosses),
        _ if outline::area(outline) < MIN_AREA => Err(Refusal::TooSmall),
        _ => Ok(()),
    }
}

/// What is left of an outline by the rooms that stand between two heights. One that crosses a room comes apart.
pub(super) fn trimmed(plan: &Plan, drawn: &[Vec2], heights: [f32; 2]) -> Result<Vec<Vec<Vec2>>, Refusal> {
    let drawn = outline::wound(outline::simplified(drawn.to_vec()));
    check(&drawn)?;
    let is_near =
        |room: &&PlacedRoom| room.spans(heights) && outline::bounds_meet(room.bounds, outline::bounds(&drawn), 0.1);
    let (near, mut pieces) = (Vec::from_iter(plan.rooms.iter().filter(is_near)), vec![drawn.clone()]);
    // One that lies wholly inside may still be joined to the edge by another, so it waits its turn.
    let mut waiting = near.clone();
    while !waiting.is_empty() {
        let without =
            |room: &PlacedRoom| Vec::from_iter(pieces.iter().flat_map(|it| outline::difference(it, &room.outline)));
        let mut results = waiting.iter().map(|room| without(room)).enumerate();
        let (index, left) =
            results.find(|(_, left)| left.iter().all(|it| outline::area(it) > 0.0)).ok_or(Refusal::Surrounds)?;
        pieces = left;
        waiting.remove(index);
    }
    let is_shared =
        |point: Vec2| near.iter().any(|room| outline::sides(&room.outline).any(|it| outline::is_on(it, point)));
    let tidied = |piece: Vec<Vec2>| {
        let is_sliver = |corner: Vec2| {
            !is_shared(corner) && piece.iter().any(|&other| other.distance(corner) < SLIVER && is_shared(other))
        };
        outline::simplified(piece.iter().filter(|&&corner| !is_sliver(corner)).map(|it| it.map(tidy)).collect())
    };
    let pieces = Vec::from_iter(pieces.into_iter().map(tidied).filter(|piece| check(piece).is_ok()));
    if pieces.is_empty() { Err(Refusal::Taken) } else { Ok(pieces) }
}

/// A circle with a side that faces along each axis, and a wider one wherever it comes up to a straight wall.
pub(super) fn round(plan: &Plan, centre: Vec2, radius: f32, heights: [f32; 2]) -> Vec<Vec2> {
    let sides = ((radius * 1.2).round() * 4.0).clamp(12.0, 32.0);
    let (step, half) = (TAU / sides, HALF_FLAT.min(radius * 0.7));
    let corner = |index: u8| centre + Vec2::from_angle((f32::from(index) + 0.5) * step) * radius / (step * 0.5).cos();
    let mut points = Vec::from_iter((0..sides as u8).map(corner));
    for wall in plan.rooms.iter().filter(|room| room.spans(heights)).flat_map(|room| &room.walls) {
        let (away, foot) = ((centre - wall.from).dot(wall.outwards), wall.nearest_point(centre));
        let is_facing =
            outline::is_same(foot + wall.outwards * away, centre) && wall.from.distance(wall.to) > half * 1.5;
        if is_facing && (radius * 0.5..radius + FLAT_REACH).contains(&away) {
            points.extend([-half, half].map(|side| foot + wall.direction() * side));
        }
    }
    outline::hull(points.into_iter().map(|it| it.map(tidy)).collect())
}

pub(super) fn rectangle(from: Vec2, to: Vec2) -> Vec<Vec2> {
    vec![from, vec2(to.x, from.y), to, vec2(from.x, to.y)]
}

/// A room and its lights, in a group of their own.
pub(super) fn room_with_lights(name: &str, corners: &[Vec2], [floor, ceiling]: [f32; 2], style: &Style) -> Vec<Object> {
    let [min, max] = outline::bounds(corners);
    let origin = (min.midpoint(max) * 2.0).round() / 2.0 + 0.0;
    let outline = corners.iter().map(|corner| (corner - origin).map(tidy)).collect();
    let room = Room { outline, height: tidy(ceiling - floor), style: style.room_style(), ..Room::default() };
    let mut object = Object { name: name.into(), group: name.into(), ..Object::room(room, raised(origin, floor)) };
    if let ObjectKind::Prop(prop) = &mut object.kind {
        prop.cuts_terrain = Some(TerrainCut::default().into());
    }
    let lights = lights::new(&object, &style.light());
    [object].into_iter().chain(lights).collect()
}

pub(super) fn add(
    edit: &mut Transaction,
    corners: &[Vec2],
    heights: [f32; 2],
    style: &Style,
    kit: Kit,
) -> BTreeSet<Id> {
    let index = edit.object_index();
    let is_taken =
        |name: &str| index.has_group(name) || index.rooms().iter().any(|id| edit.level().objects[id].name == name);
    let objects = room_with_lights(&unused_name(style.noun, is_taken), corners, heights, style);
    install_missing(edit, objects.asset_paths(), kit);
    objects.into_iter().map(|object| edit.add_object(object)).collect()
}
