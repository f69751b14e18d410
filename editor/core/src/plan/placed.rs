//! Rooms as they lie in the level, where they can be compared with each other.

use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id, Level,
    object::{Object, ObjectKind},
    room::{Opening, Room, Wall},
};

use super::outline::{self, TOUCH, tidy};
use crate::document::{Document, ObjectIndex, Transaction};

/// Rooms whose heights overlap by more metres than this are on one storey.
const SHARED_HEIGHT: f32 = 0.3;

pub struct PlacedRoom {
    pub id: Id,
    pub floor: f32,
    pub ceiling: f32,
    pub thickness: f32,
    /// With a positive area.
    pub outline: Vec<Vec2>,
    pub walls: Vec<Wall>,
    /// In the room's own order. Each `at` is on a wall, and each `sill` is a height in the level.
    pub openings: Vec<Opening>,
    pub(crate) bounds: [Vec2; 2],
    pub(crate) to_level: Affine2,
}

/// Takes X and Z from an object's space to the level's. None if it is tilted.
pub(crate) fn map_transform(object: &Object) -> Option<Affine2> {
    let angle = -object.rotation.y.to_radians();
    (object.rotation.xz() == Vec2::ZERO)
        .then(|| Affine2::from_scale_angle_translation(object.scale.xz(), angle, object.position.xz()))
}

pub(crate) fn raised(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

pub(crate) fn change_room(edit: &mut Transaction, id: Id, change: impl FnOnce(&mut Room)) {
    edit.change_object(id, |object| {
        if let ObjectKind::Prop(prop) = &mut object.kind
            && let Some(room) = &mut prop.room
        {
            change(room);
        }
    });
}

impl PlacedRoom {
    /// None for anything but an upright room.
    pub fn new(id: Id, object: &Object) -> Option<Self> {
        let (room, to_level, floor) = (object.as_room()?, map_transform(object)?, object.position.y);
        let placed = |point: Vec2| to_level.transform_point2(point).map(tidy);
        let outline = outline::wound(room.walls().iter().map(|wall| placed(wall.from)).collect());
        let plain = Room { outline, ..Room::default() };
        let opening = |it: &Opening| {
            let at = plain.nearest_wall(placed(it.at)).map_or(it.at, |wall| wall.nearest_point(placed(it.at)));
            Opening { at, sill: floor + it.sill, ..it.clone() }
        };
        let (walls, openings) = (plain.walls(), room.openings.iter().map(opening).collect());
        let (ceiling, thickness, outline) = (floor + room.height * object.scale.y, room.thickness, plain.outline);
        let bounds = outline::bounds(&outline);
        (walls.len() > 2).then_some(Self { id, floor, ceiling, thickness, outline, walls, openings, bounds, to_level })
    }

    pub(crate) fn to_local(&self, point: Vec2) -> Vec2 {
        self.to_level.inverse().transform_point2(point).map(tidy)
    }

    /// As the room stores it.
    pub(crate) fn stored(&self, opening: &Opening) -> Opening {
        Opening { at: self.to_local(opening.at), sill: tidy(opening.sill - self.floor), ..opening.clone() }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        outline::contains(&self.outline, point)
    }

    pub fn nearest_wall(&self, point: Vec2) -> Wall {
        let nearest = self.walls.iter().min_by(|a, b| a.distance_to(point).total_cmp(&b.distance_to(point)));
        *nearest.unwrap_or(&self.walls[0])
    }

    /// Whether part of it lies between two heights.
    pub fn spans(&self, [low, high]: [f32; 2]) -> bool {
        self.ceiling.min(high) - self.floor.max(low) > SHARED_HEIGHT.min((high - low) * 0.5)
    }

    /// Whether it is on the storey whose floor is at this height.
    pub fn is_on(&self, floor: f32) -> bool {
        self.spans([floor, floor + 2.0])
    }

    /// The point of its outline that is straight in front of `point` or behind it, on a wall that faces about this way.
    /// The walls of a round room curve away, and count as one for a while.
    pub(crate) fn wall_point(&self, point: Vec2, outwards: Vec2) -> Option<Vec2> {
        self.walls.iter().filter(|wall| wall.outwards.dot(outwards) > 0.85).find_map(|wall| {
            let met = outline::meeting([point, point + outwards], [wall.from, wall.to])?;
            (wall.distance_to(met) < TOUCH && met.distance(point) < 0.45).then_some(met)
        })
    }
}

/// The level's rooms.
pub struct Plan {
    pub rooms: Vec<PlacedRoom>,
}

impl Plan {
    pub fn of(document: &Document) -> Self {
        Self::indexed(document.level(), document.object_index())
    }

    pub(crate) fn during(edit: &Transaction) -> Self {
        Self::indexed(edit.level(), edit.object_index())
    }

    fn indexed(level: &Level, index: &ObjectIndex) -> Self {
        Self { rooms: index.rooms().iter().filter_map(|id| PlacedRoom::new(*id, &level.objects[id])).collect() }
    }

    pub fn room(&self, id: Id) -> Option<&PlacedRoom> {
        self.rooms.iter().find(|room| room.id == id)
    }

    pub fn storey(&self, floor: f32) -> impl Iterator<Item = &PlacedRoom> + Clone {
        self.rooms.iter().filter(move |room| room.is_on(floor))
    }

    /// The other rooms between two heights that have a wall at this point.
    fn touching(&self, room: &PlacedRoom, point: Vec2, heights: [f32; 2]) -> impl Iterator<Item = &PlacedRoom> {
        let (own, is_near) = (room.id, move |other: &PlacedRoom| outline::bounds_meet(other.bounds, [point; 2], 0.1));
        let others = self.rooms.iter().filter(move |other| other.id != own && is_near(other) && other.spans(heights));
        others.filter(move |other| other.nearest_wall(point).distance_to(point) < TOUCH * 3.0)
    }

    /// The room on the other side of a point of a wall.
    pub(crate) fn behind(&self, room: &PlacedRoom, point: Vec2, heights: [f32; 2]) -> Option<&PlacedRoom> {
        let outwards = room.nearest_wall(point).outwards;
        self.touching(room, point, heights).find(|other| other.wall_point(point, -outwards).is_some())
    }

    /// The room that the whole of an opening leads into.
    pub(crate) fn beyond(&self, room: &PlacedRoom, opening: &Opening) -> Option<&PlacedRoom> {
        let (wall, other) = (room.nearest_wall(opening.at), self.behind(room, opening.at, heights(opening))?);
        let jambs = [-0.5, 0.5].map(|side| opening.at + wall.direction() * opening.width * side);
        jambs.iter().all(|&jamb| other.wall_point(jamb, -wall.outwards).is_some()).then_some(other)
    }

    /// The neighbour that has the other half of an opening, and its index there.
    pub(crate) fn twin(&self, room: &PlacedRoom, opening: &Opening) -> Option<(&PlacedRoom, usize)> {
        self.touching(room, opening.at, heights(opening))
            .find_map(|other| Some((other, other.openings.iter().position(|it| is_same_place(it, opening))?)))
    }
}

pub(crate) fn heights(opening: &Opening) -> [f32; 2] {
    [opening.sill, opening.sill + opening.height]
}

pub(crate) fn is_same_place(a: &Opening, b: &Opening) -> bool {
    a.at.distance(b.at) < TOUCH * 3.0 && (a.sill - b.sill).abs() < TOUCH
}
