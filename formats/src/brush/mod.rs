//! Convex brushes: the one kind of solid that a level is built from, and the operations on them.
//!
//! A brush is the space behind a set of planes. It can only be made by [`Brush::new`], so every one is closed, convex
//! and has volume. An edit that would give anything else returns an error, and changes nothing.

mod csg;
mod edit;
mod geometry;
mod hull;
mod plane;
pub mod shape;
mod shape_brushes;
mod stored;
#[cfg(test)]
mod tests;
mod texture;

pub use plane::Plane;
pub use stored::Brushes;
pub use texture::{FaceKind, FaceTexture};

use std::{fmt, sync::Arc};

use glam::{DAffine3, DVec3, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{bounds::Aabb, text::is_default};
use geometry::Geometry;

pub const MAX_FACES: usize = 256;
/// Metres within which two corners are the same, and a point is on a plane.
pub const TOLERANCE: f64 = 1e-4;
/// The least metres through a brush.
pub const MIN_THICKNESS: f64 = 1e-3;

/// What fills a brush.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Contents {
    #[default]
    Solid,
    /// Unseen. It stops bodies, but not shots or sight.
    Clip,
    /// Seen, but stops nothing.
    Decoration,
    /// Swum in. It stays where it was placed, whatever happens to its object.
    Liquid,
}

impl Contents {
    pub const ALL: [Self; 4] = [Self::Solid, Self::Clip, Self::Decoration, Self::Liquid];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solid => "Solid",
            Self::Clip => "Clip",
            Self::Decoration => "Decoration",
            Self::Liquid => "Liquid",
        }
    }

    pub fn stops_bodies(self) -> bool {
        matches!(self, Self::Solid | Self::Clip)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Face {
    pub plane: Plane,
    #[serde(default, skip_serializing_if = "is_default")]
    pub texture: FaceTexture,
}

impl Face {
    pub fn new(plane: Plane, texture: &FaceTexture) -> Self {
        Self { plane, texture: texture.clone() }
    }

    pub fn normal(&self) -> Vec3 {
        self.plane.normal.as_vec3()
    }

    /// The texture coordinates of a point. For a brush in the level's space.
    pub fn uv(&self, point: Vec3) -> Vec2 {
        self.texture.uv(self.normal(), point)
    }
}

/// Why a brush could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrushError {
    Open,
    Empty,
    TooManyFaces,
    /// The face that was moved would no longer touch the brush.
    FaceLost,
    /// A corner that was moved would lie inside the brush.
    Concave,
}

impl fmt::Display for BrushError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str("the brush's faces don't close it on every side"),
            Self::Empty => f.write_str("the brush is less than a millimetre thick, or has no inside at all"),
            Self::TooManyFaces => write!(f, "a brush may have at most {MAX_FACES} faces"),
            Self::FaceLost => f.write_str("the face would shrink to nothing"),
            Self::Concave => f.write_str("the brush would have a dent, and must stay convex"),
        }
    }
}

impl std::error::Error for BrushError {}

#[derive(Clone, Debug)]
pub struct Brush {
    faces: Vec<Face>,
    pub contents: Contents,
    geometry: Arc<Geometry>,
}

impl PartialEq for Brush {
    fn eq(&self, other: &Self) -> bool {
        self.contents == other.contents && self.faces == other.faces
    }
}

impl Brush {
    /// The space behind all of `faces`. Those that don't touch it are dropped, and the rest keep their order.
    pub fn new(mut faces: Vec<Face>, contents: Contents) -> Result<Self, BrushError> {
        let geometry = Geometry::enclosed_by(&mut faces)?.into();
        Ok(Self { faces, contents, geometry })
    }

    pub fn cuboid(bounds: Aabb, texture: &FaceTexture) -> Result<Self, BrushError> {
        let sides = Vec3::AXES.into_iter().flat_map(|axis| [(-axis, bounds.min), (axis, bounds.max)]);
        let faces = sides.map(|(normal, point)| Face::new(Plane::through(point, normal), texture));
        Self::new(faces.collect(), Contents::Solid)
    }

    /// The convex hull of some points.
    pub fn around(points: impl IntoIterator<Item = Vec3>, texture: &FaceTexture) -> Result<Self, BrushError> {
        let points = Vec::from_iter(points.into_iter().map(|point| point.as_dvec3()));
        hull::around(&points, &[], texture, Contents::Solid)
    }

    /// Upright between two heights, round the convex hull of an outline in X and Z.
    pub fn prism(outline: &[Vec2], [low, high]: [f32; 2], texture: &FaceTexture) -> Result<Self, BrushError> {
        Self::around(outline.iter().flat_map(|point| [low, high].map(|y| Vec3::new(point.x, y, point.y))), texture)
    }

    #[must_use]
    pub fn with_contents(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// Each face's normal and texture.
    pub fn textures_mut(&mut self) -> impl Iterator<Item = (Vec3, &mut FaceTexture)> {
        self.faces.iter_mut().map(|face| (face.normal(), &mut face.texture))
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.geometry.corners.iter().map(|corner| corner.as_vec3())
    }

    pub fn corner(&self, index: usize) -> Vec3 {
        self.geometry.corners[index].as_vec3()
    }

    /// The indices of a face's corners, counter-clockwise from outside.
    pub fn corners_of(&self, face: usize) -> &[usize] {
        &self.geometry.polygons[face]
    }

    /// A face's corners, counter-clockwise from outside.
    pub fn polygon(&self, face: usize) -> impl ExactSizeIterator<Item = Vec3> + Clone {
        self.corners_of(face).iter().map(|&corner| self.corner(corner))
    }

    /// Each edge once, as the indices of its corners.
    pub fn edges(&self) -> Vec<[usize; 2]> {
        let sides = self.geometry.polygons.iter().flat_map(|polygon| geometry::sides(polygon));
        let mut edges = Vec::from_iter(sides.map(|[from, to]| [from.min(to), from.max(to)]));
        edges.sort();
        edges.dedup();
        edges
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.corners()).unwrap_or(Aabb::UNIT)
    }

    /// In cubic metres.
    pub fn volume(&self) -> f64 {
        let apex = self.geometry.corners[0];
        let pyramid = |(index, face): (usize, &Face)| -face.plane.height_of(apex) * self.geometry.area(index) / 3.0;
        self.faces.iter().enumerate().map(pyramid).sum()
    }

    /// How far a point lies beyond the face that it is furthest in front of. Negative inside.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        self.faces.iter().map(|face| face.plane.height_of(point.as_dvec3())).fold(f64::MIN, f64::max) as f32
    }

    /// Where a ray enters it, in lengths of `direction`, and through which face. None from inside.
    pub fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<(f32, usize)> {
        let (mut enter, mut leave) = ((0.0, None), f64::INFINITY);
        for (index, Face { plane, .. }) in self.faces.iter().enumerate() {
            let (height, rate) = (plane.height_of(origin.as_dvec3()), plane.normal.dot(direction.as_dvec3()));
            if height > 0.0 && rate >= 0.0 {
                return None;
            } else if rate > 0.0 {
                leave = leave.min(-height / rate);
            } else if height > 0.0 && -height / rate > enter.0 {
                enter = (-height / rate, Some(index));
            }
        }
        Some((enter.0 as f32, enter.1?)).filter(|_| enter.0 <= leave)
    }

    /// The normal to light a point of a face by. Smooth faces blend theirs where they meet at less than 50 degrees.
    pub fn shading_normal(&self, face: usize, point: Vec3) -> Vec3 {
        let own = &self.faces[face];
        if !own.texture.smooth {
            return own.normal();
        }
        let meets = |other: &&Face| {
            other.texture.smooth
                && other.plane.normal.dot(own.plane.normal) > 0.64
                && other.plane.height_of(point.as_dvec3()).abs() < MIN_THICKNESS
        };
        self.faces.iter().filter(meets).map(Face::normal).sum::<Vec3>().normalize_or(own.normal())
    }

    /// Moved, turned or mirrored. Locked textures go with it, and the others stay where they are.
    #[must_use]
    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let mut brush = self.stretched(transform);
        for (face, old) in brush.faces.iter_mut().zip(&self.faces).filter(|(face, _)| face.texture.locked) {
            face.texture = old.texture.transformed(old.normal(), transform, face.normal());
        }
        brush
    }

    /// As [`Self::transformed`], but no texture goes with it, so that scaling stretches none.
    #[must_use]
    pub fn stretched(&self, transform: &DAffine3) -> Self {
        let normals = transform.matrix3.inverse().transpose();
        let moved = |face: &Face| {
            let normal = (normals * face.plane.normal).normalize();
            let point: DVec3 = transform.transform_point3(face.plane.normal * face.plane.distance);
            Face::new(Plane { normal, distance: normal.dot(point) }, &face.texture)
        };
        let geometry = self.geometry.transformed(transform).into();
        Self { faces: self.faces.iter().map(moved).collect(), contents: self.contents, geometry }
    }
}
