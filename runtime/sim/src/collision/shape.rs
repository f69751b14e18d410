//! A prop's collision shape, in the object's space.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3};
use parry3d::{
    bounding_volume,
    query::{Ray, RayCast},
    shape::{Ball, Capsule, TriMesh},
};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    import_settings::{ColliderFit, ColliderKind},
    model::{Model, Pose},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    box_decomposition,
    broad_phase::{expanded, overlap},
    brush::BrushCollider,
    convex::{Convex, compass_direction},
};

/// A flat model's box is given this much thickness, so that it has faces to hit.
const MIN_THICKNESS: f32 = 0.01;

pub(crate) enum CollisionShape {
    /// Aligned with the object's axes.
    Boxes(Vec<Aabb>),
    /// A sphere if both ends are the same.
    Capsule { ends: [Vec3; 2], radius: f32 },
    /// Hollow: only its triangles collide.
    Mesh(Box<TriMesh>),
    /// Solid right through.
    Brushes(Vec<BrushCollider>),
}

fn to_parry(bounds: Aabb) -> bounding_volume::Aabb {
    bounding_volume::Aabb::new(bounds.min, bounds.max)
}

impl CollisionShape {
    /// None for a model that nothing collides with.
    pub(crate) fn from_model(model: &Model) -> Option<Self> {
        Self::fitted(model, model.volume, model.volume_fit)
    }

    pub(super) fn fitted(model: &Model, volume: ColliderKind, fit: ColliderFit) -> Option<Self> {
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        for mesh in model.meshes.iter().filter(|mesh| mesh.solid) {
            let first = points.len() as u32;
            points.extend(model.positions(mesh, &Pose::default()));
            triangles.extend(mesh.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        }
        if fit != ColliderFit::default() {
            let drawn = Aabb::from_points(points.iter().copied())?;
            let (base, scale) =
                (drawn.centre().with_y(drawn.min.y), fit.scale.clamp(Vec3::splat(0.01), Vec3::splat(100.0)));
            let offset = fit.offset.clamp(Vec3::splat(-1000.0), Vec3::splat(1000.0));
            points.iter_mut().for_each(|point| *point = base + (*point - base) * scale + offset);
        }
        let bounds = Aabb::from_points(points.iter().copied()).filter(|bounds| bounds.size().is_finite())?;
        let thick = |bounds: Aabb| expanded(bounds, (Vec3::splat(MIN_THICKNESS) - bounds.size()).max(Vec3::ZERO) * 0.5);
        match volume {
            ColliderKind::None => None,
            ColliderKind::Automatic | ColliderKind::Box => Some(Self::Boxes(vec![thick(bounds)])),
            ColliderKind::Boxes => {
                let triangles = triangles.iter().map(|triangle| triangle.map(|index| points[index as usize]));
                Some(Self::Boxes(box_decomposition::fit_boxes(triangles).into_iter().map(thick).collect()))
            }
            ColliderKind::Sphere => {
                let BoundingSphere { centre, radius } = BoundingSphere::from_points(&points)?;
                Some(Self::Capsule { ends: [centre; 2], radius: radius.max(MIN_THICKNESS) })
            }
            ColliderKind::Capsule => Some(Self::capsule(&points, bounds)),
            ColliderKind::Mesh => TriMesh::new(points, triangles).ok().map(|mesh| Self::Mesh(mesh.into())),
        }
    }

    /// Along the longest side, and just long enough to hold the points.
    fn capsule(points: &[Vec3], bounds: Aabb) -> Self {
        let (centre, axis) = (bounds.centre(), Vec3::AXES[bounds.size().max_position()]);
        let split = |point: &Vec3| ((point - centre).dot(axis), (point - centre).reject_from_normalized(axis).length());
        let radius = points.iter().map(|point| split(point).1).fold(MIN_THICKNESS, f32::max);
        let (low, high) = points.iter().map(split).fold((0.0_f32, 0.0_f32), |(low, high), (along, away)| {
            let cap = (radius * radius - away * away).max(0.0).sqrt();
            (low.min(along + cap), high.max(along - cap))
        });
        Self::Capsule { ends: [centre + axis * low, centre + axis * high], radius }
    }

    pub(crate) fn bounds(&self) -> Aabb {
        match self {
            Self::Boxes(boxes) => boxes.iter().copied().reduce(Aabb::union).unwrap_or(Aabb::UNIT),
            Self::Capsule { ends: [a, b], radius } => Aabb { min: a.min(*b) - *radius, max: a.max(*b) + *radius },
            Self::Mesh(mesh) => Aabb { min: mesh.local_aabb().mins, max: mesh.local_aabb().maxs },
            Self::Brushes(brushes) => brushes.iter().map(|it| it.bounds).reduce(Aabb::union).unwrap_or(Aabb::UNIT),
        }
    }

    pub(crate) fn hash(&self) -> u64 {
        let points = match self {
            Self::Boxes(boxes) => boxes.iter().flat_map(|bounds| [bounds.min, bounds.max]).collect(),
            Self::Capsule { ends: [a, b], radius } => vec![*a, *b, Vec3::splat(*radius)],
            Self::Mesh(mesh) => mesh.triangles().flat_map(|triangle| [triangle.a, triangle.b, triangle.c]).collect(),
            Self::Brushes(_) => self.edges().into_flattened(),
        };
        xxh3_64(&points.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes).collect::<Vec<_>>())
    }

    /// The hit, in lengths of `direction`, and its normal. A ray that begins inside hits at once.
    pub(super) fn raycast(&self, origin: Vec3, direction: Vec3, max: f32, hits_clip: bool) -> Option<(f32, Vec3)> {
        let cast = |shape: &dyn RayCast, origin: Vec3| {
            let hit = shape.cast_local_ray_and_get_normal(&Ray::new(origin, direction), max, true)?;
            Some((hit.time_of_impact, hit.normal))
        };
        match self {
            Self::Boxes(boxes) => {
                boxes.iter().filter_map(|&bounds| cast(&to_parry(bounds), origin)).min_by(|a, b| a.0.total_cmp(&b.0))
            }
            Self::Capsule { ends: [a, b], radius } if a == b => cast(&Ball::new(*radius), origin - a),
            Self::Capsule { ends: [a, b], radius } => cast(&Capsule::new(*a, *b, *radius), origin),
            Self::Mesh(mesh) => cast(&**mesh, origin),
            Self::Brushes(brushes) => {
                let hit = |brush: &BrushCollider| {
                    let on_bounds = cast(&to_parry(brush.bounds), origin)?;
                    brush.polyhedron.as_ref().map_or(Some(on_bounds), |it| it.raycast(origin, direction, max))
                };
                brushes.iter().filter(|it| hits_clip || !it.is_clip).filter_map(hit).min_by(|a, b| a.0.total_cmp(&b.0))
            }
        }
    }

    /// Visits the convex shapes that may overlap `region` of the object's space, transformed by `transform`. Each
    /// comes with its index in this shape.
    pub(super) fn for_each_convex(&self, region: Aabb, transform: &Affine3A, mut visit: impl FnMut(u32, &Convex)) {
        let place = |point: Vec3| transform.transform_point3(point);
        match self {
            Self::Boxes(boxes) => {
                for (index, &bounds) in (0..).zip(boxes).filter(|(_, bounds)| overlap(bounds, &region)) {
                    visit(index, &Convex::placed_box(bounds, transform));
                }
            }
            Self::Capsule { ends, radius } => {
                visit(0, &Convex::Capsule { ends: ends.map(place), radii: transform.matrix3 * *radius })
            }
            Self::Brushes(brushes) => {
                for (index, brush) in (0..).zip(brushes).filter(|(_, brush)| overlap(&brush.bounds, &region)) {
                    visit(index, &brush.placed(transform));
                }
            }
            Self::Mesh(mesh) => {
                for index in mesh.bvh().intersect_aabb(&to_parry(region)) {
                    let triangle = mesh.triangle(index);
                    visit(index, &Convex::Triangle([triangle.a, triangle.b, triangle.c].map(place)));
                }
            }
        }
    }

    pub(crate) fn edges(&self) -> Vec<[Vec3; 2]> {
        match self {
            Self::Boxes(boxes) => boxes.iter().copied().flat_map(box_edges).collect(),
            Self::Brushes(brushes) => {
                let edges = |brush: &BrushCollider| match &brush.polyhedron {
                    Some(it) => it.edges.iter().map(|edge| edge.map(|corner| it.corners[corner])).collect(),
                    None => box_edges(brush.bounds),
                };
                brushes.iter().flat_map(edges).collect()
            }
            Self::Capsule { ends, radius } => capsule_edges(*ends, *radius),
            Self::Mesh(mesh) => {
                let sides = mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
                let once: BTreeSet<_> = sides.map(|[a, b]| [a.min(b), a.max(b)]).collect();
                once.into_iter().map(|side| side.map(|index| mesh.vertices()[index as usize])).collect()
            }
        }
    }
}

fn box_edges(bounds: Aabb) -> Vec<[Vec3; 2]> {
    let pairs = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
    pairs.map(|pair| pair.map(|corner| bounds.corners()[corner])).collect()
}

/// A ring round each end, and two outlines over both.
fn capsule_edges([low, high]: [Vec3; 2], radius: f32) -> Vec<[Vec3; 2]> {
    let axis = (high - low).normalize_or(Vec3::Y);
    let (across, up) = axis.any_orthonormal_pair();
    let mut edges = Vec::new();
    let mut arc = |centre: Vec3, from: Vec3, towards: Vec3, steps: usize| {
        let point =
            |step: usize| centre + (from * compass_direction(step).x + towards * compass_direction(step).z) * radius;
        edges.extend((0..steps).map(|step| [point(step), point(step + 1)]));
    };
    for (end, outwards) in [(low, -axis), (high, axis)] {
        arc(end, across, up, 16);
        arc(end, across, outwards, 8);
        arc(end, up, outwards, 8);
    }
    edges.extend([across, up, -across, -up].map(|side| [low + side * radius, high + side * radius]));
    edges
}
