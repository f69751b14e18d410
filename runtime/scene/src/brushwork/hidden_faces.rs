//! Finds the parts of a face that other brushes don't hide.

use glam::DVec3;
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Contents, Plane},
};

use super::placed_brush::{PlacedBrush, SurfaceKind};
use crate::polygon::{Polygon, subtract};

/// Metres within which two parallel faces are in one plane.
const FLUSH: f64 = 4e-4;
/// The cosine of the widest angle between faces that count as parallel.
const PARALLEL: f64 = 1.0 - 1e-8;

pub(super) fn touches(a: Aabb, b: Aabb) -> bool {
    (a.min - b.max).max(b.min - a.max).max_element() < 2e-3
}

/// Panes that touch are one sheet, with no faces inside it.
fn is_glass(placed: &PlacedBrush) -> bool {
    placed.surfaces.iter().flatten().all(|surface| surface.kind == SurfaceKind::Glass)
}

/// What is left of `polygon`, which is part of a face of `owner`.
pub(super) fn exposed_parts(
    polygon: Polygon,
    owner: &PlacedBrush,
    (plane, kind): (&Plane, SurfaceKind),
    neighbours: &[&PlacedBrush],
) -> Vec<Polygon> {
    let Some(bounds) = Aabb::from_points(polygon.iter().map(|corner| corner.as_vec3())) else { return Vec::new() };
    let middle = polygon.iter().sum::<DVec3>() / polygon.len() as f64;
    let (mut parts, mut planes) = (vec![polygon], Vec::new());
    'neighbours: for other in neighbours.iter().filter(|other| touches(bounds, other.bounds)) {
        let is_same_pool = [owner, other].iter().all(|placed| placed.brush.contents == Contents::Liquid);
        let mut hides = other.is_opaque || is_same_pool || (kind == SurfaceKind::Glass && is_glass(other));
        planes.clear();
        for (face, surface) in other.brush.faces().iter().zip(&other.surfaces) {
            let (cosine, height) = (face.plane.normal.dot(plane.normal), face.plane.height_of(middle));
            // A stored normal is of unit length only to a single's precision.
            let lengths = face.plane.normal.length_squared() * plane.normal.length_squared();
            if cosine * cosine < PARALLEL * PARALLEL * lengths {
                planes.push(face.plane);
            } else if height > FLUSH {
                continue 'neighbours;
            } else if cosine > 0.0 && height > -FLUSH * 2.0 {
                // Of two in one plane the later is drawn, as in Quake. The two may not agree that they are in one
                // plane, so there is a band in which both are drawn.
                let wins = surface.as_ref().is_some_and(|surface| (surface.kind, other.id) > (kind, owner.id));
                hides = wins && height > -FLUSH;
            }
        }
        if hides {
            subtract(&mut parts, &planes, &mut |_| {});
            if parts.is_empty() {
                break;
            }
        }
    }
    parts
}
