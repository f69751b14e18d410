//! A room of a floor plan: an outline, from which its floor, walls, ceiling and trim are made as brushes.
//!
//! Its walls stand inside the outline. Two rooms that share a line each build their own half of the wall there, in
//! their own style, and each has the opening that joins them.

mod build;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::{brush::FaceTexture, text::is_default};

/// The rules ignore any more.
pub const MAX_CORNERS: usize = 128;
pub const MAX_OPENINGS: usize = 64;
pub const MAX_HOLES: usize = 16;

/// Points are X and Z in the object's space. The top of the floor is at the object's height.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Room {
    /// Either way round.
    pub outline: Vec<Vec2>,
    /// From floor to ceiling.
    pub height: f32,
    /// Of its floor, its ceiling, and its half of each wall.
    pub thickness: f32,
    pub style: RoomStyle,
    #[serde(skip_serializing_if = "is_default")]
    pub openings: Vec<Opening>,
    /// Walls that differ from the style.
    #[serde(skip_serializing_if = "is_default")]
    pub wall_textures: Vec<WallTexture>,
    /// Convex outlines, as for stairs.
    #[serde(skip_serializing_if = "is_default")]
    pub floor_holes: Vec<Vec<Vec2>>,
    #[serde(skip_serializing_if = "is_default")]
    pub ceiling_holes: Vec<Vec<Vec2>>,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            outline: [[-3.0, -3.0], [3.0, -3.0], [3.0, 3.0], [-3.0, 3.0]].map(Vec2::from).into(),
            height: 3.5,
            thickness: 0.25,
            style: RoomStyle::default(),
            openings: Vec::new(),
            wall_textures: Vec::new(),
            floor_holes: Vec::new(),
            ceiling_holes: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RoomStyle {
    pub floor: FaceTexture,
    pub walls: FaceTexture,
    /// None is open to the sky.
    pub ceiling: Option<FaceTexture>,
    /// Skirting, a cornice, and a frame round each opening. Nothing collides with them.
    pub trim: Option<FaceTexture>,
}

impl Default for RoomStyle {
    fn default() -> Self {
        let plain = FaceTexture::default;
        Self { floor: plain(), walls: plain(), ceiling: Some(plain()), trim: None }
    }
}

/// A doorway or a window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Opening {
    /// Its middle. It is cut in the nearest wall.
    pub at: Vec2,
    pub width: f32,
    /// From its sill to its top.
    pub height: f32,
    /// The height of its lower edge above the floor.
    #[serde(skip_serializing_if = "is_default")]
    pub sill: f32,
    /// Its top is a half circle.
    #[serde(skip_serializing_if = "is_default")]
    pub arched: bool,
    /// The object that fills it, which the editor keeps in place.
    #[serde(skip_serializing_if = "is_default")]
    pub door: Id,
}

impl Default for Opening {
    fn default() -> Self {
        Self { at: Vec2::ZERO, width: 1.5, height: 2.5, sill: 0.0, arched: false, door: Id::NONE }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WallTexture {
    /// It goes on the nearest wall.
    pub at: Vec2,
    pub texture: FaceTexture,
}

/// One side of a room's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wall {
    pub from: Vec2,
    pub to: Vec2,
    /// Of unit length.
    pub outwards: Vec2,
}

impl Wall {
    pub fn direction(&self) -> Vec2 {
        (self.to - self.from).normalize_or_zero()
    }

    pub fn nearest_point(&self, point: Vec2) -> Vec2 {
        let (direction, length) = (self.to - self.from).normalize_and_length();
        self.from + direction * (point - self.from).dot(direction).clamp(0.0, length)
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        self.nearest_point(point).distance(point)
    }
}

impl Room {
    /// In the outline's order. A side of less than a centimetre has none.
    pub fn walls(&self) -> Vec<Wall> {
        let outline = &self.outline[..self.outline.len().min(MAX_CORNERS)];
        let sides = outline.iter().zip(outline.iter().cycle().skip(1)).map(|(&from, &to)| (from, to));
        let winding = sides.clone().map(|(from, to)| from.perp_dot(to)).sum::<f32>().signum();
        let wall = |(from, to): (Vec2, Vec2)| Wall { from, to, outwards: (from - to).perp().normalize() * winding };
        sides.filter(|(from, to)| from.distance(*to) >= 0.01).map(wall).collect()
    }

    pub fn nearest_wall(&self, point: Vec2) -> Option<Wall> {
        self.walls().into_iter().min_by(|a, b| a.distance_to(point).total_cmp(&b.distance_to(point)))
    }

    /// Whether a point is inside its outline.
    pub fn contains(&self, point: Vec2) -> bool {
        let is_crossed = |Wall { from, to, .. }: &&Wall| {
            (from.y > point.y) != (to.y > point.y)
                && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x)
        };
        self.walls().iter().filter(is_crossed).count() % 2 == 1
    }
}
