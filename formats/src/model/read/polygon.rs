//! Triangulates a planar face by ear clipping. A fan would cover the notch of a concave one, such as a doorway.

use glam::Vec3;

/// Past this many corners, clipping ears would take too long, and the face is taken to be convex.
const MAX_CORNERS: usize = 128;

/// Triangles of indices into `outline`, wound as it is.
pub(super) fn triangulate(outline: &[Vec3]) -> Vec<[usize; 3]> {
    let mut left: Vec<usize> = (0..outline.len()).collect();
    let mut triangles = Vec::new();
    let normal: Vec3 = outline.windows(2).map(|edge| (edge[0] - outline[0]).cross(edge[1] - outline[0])).sum();
    let turn = |a: usize, b: usize, c: usize| (outline[b] - outline[a]).cross(outline[c] - outline[a]).dot(normal);
    let mut start = 0;
    while (4..=MAX_CORNERS).contains(&left.len()) {
        let corners = |at: usize| [0, 1, 2].map(|step| left[(at + step) % left.len()]);
        let is_ear = |&at: &usize| {
            let [a, b, c] = corners(at);
            let is_inside = |&p: &usize| {
                let sides = [turn(a, b, p), turn(b, c, p), turn(c, a, p)];
                sides.iter().all(|&side| side >= 0.0) && ![a, b, c].iter().any(|&corner| outline[corner] == outline[p])
            };
            turn(a, b, c) > 0.0 && !left.iter().any(is_inside)
        };
        let Some(ear) = (start..start + left.len()).find(is_ear) else { break };
        triangles.push(corners(ear));
        start = ear % left.len();
        left.remove((ear + 1) % left.len());
    }
    triangles.extend((2..left.len()).map(|index| [left[0], left[index - 1], left[index]]));
    triangles
}
