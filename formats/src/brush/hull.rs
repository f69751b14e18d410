//! The convex hull of a set of points, as a brush.

use std::collections::BTreeSet;

use glam::DVec3;

use super::{Brush, BrushError, Contents, Face, FaceTexture, MIN_THICKNESS, Plane, TOLERANCE, geometry::sides};

type Triangle = ([usize; 3], Plane);

/// A face of `like` that the hull still has is kept exactly. Any other takes the texture of the one that looks most
/// nearly its way, or `fallback` if there are none.
pub(super) fn around(
    points: &[DVec3],
    like: &[Face],
    fallback: &FaceTexture,
    contents: Contents,
) -> Result<Brush, BrushError> {
    let supports = |plane: &Plane| points.iter().all(|&point| plane.height_of(point) < TOLERANCE);
    let mut faces = Vec::from_iter(like.iter().filter(|face| supports(&face.plane)).cloned());
    let mut triangles = triangulate(points).ok_or(BrushError::Empty)?;
    // The largest triangle of a face gives its plane most exactly.
    let area = |([a, b, c], _): &Triangle| (points[*b] - points[*a]).cross(points[*c] - points[*a]).length();
    triangles.sort_by(|a, b| area(b).total_cmp(&area(a)));
    for (corners, plane) in triangles {
        let holds = |face: &Face| corners.iter().all(|&corner| face.plane.height_of(points[corner]).abs() < TOLERANCE);
        if !faces.iter().any(holds) && supports(&plane) {
            let likeness = |face: &&Face| face.plane.normal.dot(plane.normal);
            let nearest = like.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
            faces.push(Face::new(plane, nearest.map_or(fallback, |face| &face.texture)));
        }
    }
    Brush::new(faces, contents)
}

/// Quickhull. None if the points are flat.
fn triangulate(points: &[DVec3]) -> Option<Vec<Triangle>> {
    let furthest = |distance: &dyn Fn(DVec3) -> f64| {
        let distances = points.iter().map(|&point| distance(point)).enumerate();
        distances.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, distance)| *distance > MIN_THICKNESS).map(|it| it.0)
    };
    let triangle = |corners: [usize; 3]| Some((corners, Plane::from_points(corners.map(|corner| points[corner]))?));
    points.iter().all(|point| point.is_finite()).then_some(())?;
    let a = furthest(&|point| point.distance(points[0]))?;
    let b = furthest(&|point| point.distance(points[a]))?;
    let c = furthest(&|point| (point - points[a]).reject_from(points[b] - points[a]).length())?;
    let mut triangles = vec![triangle([a, b, c])?, triangle([a, c, b])?];
    let mut outside = Vec::from_iter(0..points.len());
    loop {
        let mut next = (TOLERANCE * 0.5, None);
        outside.retain(|&index| {
            let height = triangles.iter().map(|(_, plane)| plane.height_of(points[index])).fold(f64::MIN, f64::max);
            if height > next.0 {
                next = (height, Some(index));
            }
            // While the hull is flat, a point in its plane may yet be a corner.
            triangles.len() == 2 || height > TOLERANCE * 0.5
        });
        let Some(apex) = next.1 else { return Some(triangles).filter(|triangles| triangles.len() > 2) };
        outside.retain(|&index| index != apex);
        let seen = triangles.extract_if(.., |(_, plane)| plane.height_of(points[apex]) > 1e-9);
        let edges = BTreeSet::from_iter(seen.flat_map(|([a, b, c], _)| Vec::from_iter(sides(&[a, b, c]))));
        let horizon = edges.iter().filter(|[from, to]| !edges.contains(&[*to, *from]));
        triangles.extend(horizon.filter_map(|&[from, to]| triangle([from, to, apex])));
        if triangles.len() > points.len() * 4 {
            return None;
        }
    }
}
