//! One brush as a collider, in the object's space.

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents},
};

use super::convex::Convex;

pub(crate) struct BrushCollider {
    pub(crate) bounds: Aabb,
    pub(super) is_clip: bool,
    /// None for a brush that fills its bounds.
    pub(super) polyhedron: Option<Box<Polyhedron>>,
}

pub(super) struct Polyhedron {
    pub(super) corners: Vec<Vec3>,
    /// Normals, and distances from the origin.
    planes: Vec<(Vec3, f32)>,
    pub(super) edges: Vec<[usize; 2]>,
    /// The directions of its faces and of its edges, without any that is parallel to another.
    pub(super) normals: Vec<Vec3>,
    pub(super) directions: Vec<Vec3>,
}

fn distinct(directions: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
    let mut kept: Vec<Vec3> = Vec::new();
    for direction in directions.filter_map(Vec3::try_normalize) {
        if kept.iter().all(|known| known.cross(direction).length_squared() > 1e-10) {
            kept.push(direction);
        }
    }
    kept
}

impl BrushCollider {
    pub(crate) fn new(brush: &Brush) -> Self {
        let is_box = brush.faces().iter().all(|face| face.normal().abs().element_sum() == 1.0);
        let polyhedron = (!is_box).then(|| {
            let (corners, edges) = (Vec::from_iter(brush.corners()), brush.edges());
            Box::new(Polyhedron {
                planes: brush.faces().iter().map(|face| (face.normal(), face.plane.distance as f32)).collect(),
                normals: distinct(brush.faces().iter().map(|face| face.normal())),
                directions: distinct(edges.iter().map(|&[from, to]| corners[to] - corners[from])),
                corners,
                edges,
            })
        });
        Self { bounds: brush.bounds(), is_clip: brush.contents == Contents::Clip, polyhedron }
    }

    pub(super) fn placed<'a>(&'a self, to_world: &'a Affine3A) -> Convex<'a> {
        match &self.polyhedron {
            Some(polyhedron) => Convex::Polyhedron { polyhedron, to_world },
            None => Convex::placed_box(self.bounds, to_world),
        }
    }
}

impl Polyhedron {
    /// The hit, in lengths of `direction`, and its normal. A ray that begins inside hits at once.
    pub(super) fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<(f32, Vec3)> {
        let (mut enter, mut leave) = ((0.0, Vec3::ZERO), max);
        for &(normal, distance) in &self.planes {
            let (height, rate) = (normal.dot(origin) - distance, normal.dot(direction));
            if height > 0.0 && rate >= 0.0 {
                return None;
            } else if rate > 0.0 {
                leave = leave.min(-height / rate);
            } else if height > 0.0 && -height / rate > enter.0 {
                enter = (-height / rate, normal);
            }
        }
        (enter.0 <= leave).then_some(enter)
    }
}
