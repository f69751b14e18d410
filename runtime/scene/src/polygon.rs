//! Cutting convex polygons by planes, for hidden faces and for occlusion culling.

use glam::DVec3;
use ridgeline_formats::brush::Plane;

pub type Polygon = Vec<DVec3>;

/// A corner this near to a plane is on it.
const ON_PLANE: f64 = 2e-5;

/// Each corner, with the next.
pub fn sides(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    (0..polygon.len()).map(|at| (polygon[at], *polygon.get(at + 1).unwrap_or(&polygon[0])))
}

/// Whether one of the planes has none of the polygon behind it.
pub fn is_outside(polygon: &[DVec3], planes: &[Plane]) -> bool {
    planes.iter().any(|plane| polygon.iter().all(|&corner| plane.height_of(corner) > -ON_PLANE))
}

/// Keeps the part that is behind the plane, and returns the rest. Either may be empty.
pub fn cut_off(polygon: &mut Polygon, plane: &Plane) -> Polygon {
    if polygon.iter().all(|&corner| plane.height_of(corner) <= ON_PLANE) {
        return Polygon::new();
    } else if is_outside(polygon, std::slice::from_ref(plane)) {
        return std::mem::take(polygon);
    }
    let [mut behind, mut in_front] = [(); 2].map(|()| Polygon::with_capacity(polygon.len() + 1));
    for (from, to) in sides(polygon) {
        let (start, end) = (plane.height_of(from), plane.height_of(to));
        if start <= ON_PLANE {
            behind.push(from);
        }
        if start >= -ON_PLANE {
            in_front.push(from);
        }
        if start.min(end) < -ON_PLANE && start.max(end) > ON_PLANE {
            let crossing = from.lerp(to, start / (start - end));
            behind.push(crossing);
            in_front.push(crossing);
        }
    }
    *polygon = behind;
    in_front
}

/// Takes what is behind all of `planes` out of `pieces`, and shows `removed` each part of it.
pub fn subtract(pieces: &mut Vec<Polygon>, planes: &[Plane], removed: &mut dyn FnMut(&[DVec3])) {
    for index in (0..pieces.len()).rev() {
        if is_outside(&pieces[index], planes) {
            continue;
        }
        let (mut inside, count) = (pieces[index].clone(), pieces.len());
        for plane in planes {
            let outside = cut_off(&mut inside, plane);
            if !outside.is_empty() {
                pieces.push(outside);
            }
        }
        if inside.is_empty() {
            pieces.truncate(count);
        } else {
            removed(&inside);
            pieces.swap_remove(index);
        }
    }
}

/// With each side moved outwards. It runs counter-clockwise about `normal`.
pub fn grown(polygon: &[DVec3], normal: DVec3, metres: f64) -> Polygon {
    let Some(&last) = polygon.last() else { return Polygon::new() };
    let (mut grown, mut before) = (Polygon::with_capacity(polygon.len()), (polygon[0] - last).normalize_or_zero());
    for (corner, next) in sides(polygon) {
        let after = (next - corner).normalize_or(before);
        let (first, second, turn) = (before.cross(normal), after.cross(normal), before.dot(after));
        if turn > -0.9 {
            grown.push(corner + (first + second) * (metres / (1.0 + turn)));
        } else {
            // A mitre would make a long spike of so sharp a corner.
            grown.extend([corner + (first + before) * metres, corner + (second - after) * metres]);
        }
        before = after;
    }
    grown
}
