//! The convex shapes that every collider is made of, in world space.

use glam::{Affine3A, Mat3A, Mat4, Vec3};
use parry3d::{math::Pose, query::details::intersection_test_support_map_support_map, shape::SupportMap};
use ridgeline_formats::bounds::{Aabb, BoundingSphere};

use super::{broad_phase::overlap, brush::Polyhedron};
use crate::maths::flat;

/// Cosines of the multiples of a sixteenth of a turn.
const COSINES: [f32; 16] = {
    let [a, b, c] = [0.923_879_5, std::f32::consts::FRAC_1_SQRT_2, 0.382_683_43];
    [1.0, a, b, c, 0.0, -c, -b, -a, -1.0, -a, -b, -c, 0.0, c, b, a]
};

/// One of sixteen horizontal directions.
pub(super) fn compass_direction(point: usize) -> Vec3 {
    Vec3::new(COSINES[point % 16], 0.0, COSINES[(point + 12) % 16])
}

pub(super) enum Convex<'a> {
    /// `half` holds the three half extents.
    Box {
        centre: Vec3,
        half: Mat3A,
    },
    /// An ellipsoid of these `radii`, swept from one end to the other.
    Capsule {
        ends: [Vec3; 2],
        radii: Mat3A,
    },
    /// Of a mesh or the terrain.
    Triangle([Vec3; 3]),
    Polyhedron {
        polyhedron: &'a Polyhedron,
        to_world: &'a Affine3A,
    },
}

impl Convex<'_> {
    pub(super) fn placed_box(bounds: Aabb, transform: &Affine3A) -> Self {
        let half = transform.matrix3 * Mat3A::from_diagonal(bounds.size() * 0.5);
        Self::Box { centre: transform.transform_point3(bounds.centre()), half }
    }

    /// Its interval along `axis`, measured from `origin`.
    #[inline]
    pub(super) fn project(&self, origin: Vec3, axis: Vec3) -> (f32, f32) {
        let along = |point: Vec3| (point - origin).dot(axis);
        match self {
            Self::Box { centre, half } => {
                let (middle, reach) = (along(*centre), (half.transpose() * axis).abs().element_sum());
                (middle - reach, middle + reach)
            }
            Self::Capsule { ends, radii } => {
                let (a, b, reach) = (along(ends[0]), along(ends[1]), (radii.transpose() * axis).length());
                (a.min(b) - reach, a.max(b) + reach)
            }
            Self::Triangle([a, b, c]) => {
                let (a, b, c) = (along(*a), along(*b), along(*c));
                (a.min(b).min(c), a.max(b).max(c))
            }
            Self::Polyhedron { polyhedron, to_world } => {
                let (local, middle) = (to_world.matrix3.transpose() * axis, along(to_world.translation.into()));
                let reaches = polyhedron.corners.iter().map(|corner| corner.dot(local));
                let (low, high) = reaches.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
                (middle + low, middle + high)
            }
        }
    }

    /// Measured from `origin`.
    pub(super) fn bounds(&self, origin: Vec3) -> Aabb {
        if let Self::Triangle([a, b, c]) = *self {
            return Aabb { min: a.min(b).min(c) - origin, max: a.max(b).max(c) - origin };
        }
        let spans = Vec3::AXES.map(|axis| self.project(origin, axis));
        Aabb { min: spans.map(|span| span.0).into(), max: spans.map(|span| span.1).into() }
    }

    /// A quick test that rejects most of a mesh's triangles.
    #[inline]
    pub(super) fn may_overlap(&self, region: &Aabb) -> bool {
        let Self::Triangle([a, b, c]) = *self else { return true };
        let normal = (b - a).cross(c - a);
        overlap(&Aabb { min: a.min(b).min(c), max: a.max(b).max(c) }, region)
            && normal.dot(region.centre() - a).abs() <= normal.abs().dot(region.size() * 0.5)
    }

    /// The axes, of any length, that can separate it from an upright cylinder: its face normals, and bevels for its
    /// edges.
    pub(super) fn separating_axes(&self, mut visit: impl FnMut(Vec3)) {
        let mut polyhedron = |edges: [Vec3; 3], faces: &[Vec3]| {
            faces.iter().copied().chain(edges.into_iter().flat_map(bevels)).for_each(&mut visit);
        };
        match self {
            Self::Box { half, .. } => {
                let [x, y, z] =
                    [half.x_axis, half.y_axis, half.z_axis].map(|edge| Vec3::from(edge).normalize_or_zero());
                polyhedron([x, y, z], &[x.cross(y), y.cross(z), z.cross(x), x + z, x - z]);
            }
            Self::Triangle([a, b, c]) => {
                let edges = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
                polyhedron(edges, &[edges[0].cross(edges[1])]);
            }
            Self::Polyhedron { polyhedron, to_world } => {
                let (axes, normals) = (to_world.matrix3, to_world.matrix3.inverse().transpose());
                polyhedron.normals.iter().for_each(|&normal| visit((normals * normal).normalize_or_zero()));
                // An upright edge has no bevel, and a level one's would repeat Y.
                let edges = polyhedron.directions.iter().map(|&edge| (axes * edge).normalize_or_zero());
                edges.flat_map(bevels).filter(|axis| flat(*axis).length_squared() > 1e-8).for_each(&mut visit);
            }
            Self::Capsule { radii, .. } => {
                let normals = radii.inverse().transpose();
                for point in 0..16 {
                    for tilt in 0..if point < 8 { 4 } else { 3 } {
                        let local = compass_direction(point) * COSINES[3 - tilt] + Vec3::Y * COSINES[tilt + 1];
                        visit((normals * local).normalize_or_zero());
                    }
                }
            }
        }
        visit(Vec3::Y);
        [0, 2, 4, 6].map(compass_direction).into_iter().for_each(visit);
    }

    pub(super) fn intersects(&self, other: &impl SupportMap) -> bool {
        intersection_test_support_map_support_map(&Pose::IDENTITY, self, other)
    }
}

fn bevels(edge: Vec3) -> [Vec3; 3] {
    let beside = edge.cross(Vec3::Y);
    // Without the last, a corner would stick out of the wall that it belongs to.
    [beside, edge.cross(beside), flat(edge)]
}

fn farthest(points: impl IntoIterator<Item = Vec3>, direction: Vec3) -> Vec3 {
    points.into_iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).unwrap_or_default()
}

impl SupportMap for Convex<'_> {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        match self {
            Self::Box { centre, half } => centre + *half * (half.transpose() * direction).signum(),
            Self::Capsule { ends, radii } => {
                farthest(*ends, direction) + *radii * (radii.transpose() * direction).normalize_or_zero()
            }
            Self::Triangle(corners) => farthest(*corners, direction),
            Self::Polyhedron { polyhedron, to_world } => {
                let local = to_world.matrix3.transpose() * direction;
                to_world.transform_point3(farthest(polyhedron.corners.iter().copied(), local))
            }
        }
    }
}

/// A region to look for solid props in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum OverlapQuery {
    Point(Vec3),
    Sphere(BoundingSphere),
    /// A box, and the transform that places it.
    Box(Aabb, Affine3A),
    /// The inverse of a camera's projection and view, with OpenGL's depths and a far plane.
    Frustum(Mat4),
}

impl OverlapQuery {
    pub(crate) fn bounds(&self) -> Aabb {
        let reach =
            |sign: f32| Vec3::from_array([0, 1, 2].map(|axis| self.local_support_point(Vec3::AXES[axis] * sign)[axis]));
        Aabb { min: reach(-1.0), max: reach(1.0) }
    }
}

impl SupportMap for OverlapQuery {
    fn local_support_point(&self, direction: Vec3) -> Vec3 {
        match self {
            Self::Point(point) => *point,
            Self::Sphere(sphere) => sphere.centre + direction.normalize_or_zero() * sphere.radius,
            Self::Box(bounds, transform) => Convex::placed_box(*bounds, transform).local_support_point(direction),
            Self::Frustum(world_from_clip) => {
                let corners = Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners();
                farthest(corners.map(|corner| world_from_clip.project_point3(corner)), direction)
            }
        }
    }
}
