//! Normals for files that store none.

use glam::{Affine3A, Mat3A, Vec3};

/// Past this many smoothing groups at one point, faces smooth only with those of the very same groups.
const MAX_GROUPS_AT_A_POINT: usize = 32;

/// The normal of a triangle, which is zero if it has no area, and the angle at each corner.
fn shape(positions: &[Vec3], triangle: [u32; 3]) -> (Vec3, [f32; 3]) {
    let [a, b, c] = triangle.map(|index| positions[index as usize]);
    let [ab, bc, ca] = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
    let [at_a, at_b] = [ca.dot(ab), ab.dot(bc)].map(|cosine| libm::acosf((-cosine).clamp(-1.0, 1.0)));
    (ab.cross(bc).normalize_or_zero(), [at_a, at_b, (std::f32::consts::PI - at_a - at_b).max(0.0)])
}

/// A normal for each corner. Faces that share a position and a bit of `groups` are smooth; no bits means flat.
pub(super) fn of_corners(positions: &[Vec3], triangles: &[[u32; 3]], groups: impl Fn(usize) -> u32) -> Vec<[Vec3; 3]> {
    let shapes: Vec<(Vec3, [f32; 3])> = triangles.iter().map(|&triangle| shape(positions, triangle)).collect();
    let mut normals: Vec<[Vec3; 3]> = shapes.iter().map(|(normal, _)| [normal.normalize_or(Vec3::Z); 3]).collect();
    let places = shared_places(positions);
    let mut corners: Vec<(u64, u32)> = Vec::with_capacity(triangles.len() * 3);
    for (face, triangle) in triangles.iter().enumerate().filter(|(face, _)| groups(*face) != 0) {
        let key = |corner: usize| u64::from(places[triangle[corner] as usize]) << 32 | u64::from(groups(face));
        corners.extend((0..3).map(|corner| (key(corner), (face * 3 + corner) as u32)));
    }
    corners.sort_by_key(|(key, _)| *key);
    let mut sums: Vec<(u32, Vec3)> = Vec::new();
    for at_place in corners.chunk_by(|a, b| a.0 >> 32 == b.0 >> 32) {
        let runs = || at_place.chunk_by(|a, b| a.0 == b.0);
        let weighted = |&(_, corner): &(u64, u32)| {
            let (normal, angles) = shapes[corner as usize / 3];
            normal * angles[corner as usize % 3]
        };
        sums.clear();
        sums.extend(runs().map(|run| (run[0].0 as u32, run.iter().map(weighted).sum::<Vec3>())));
        for (run, &(bits, own)) in runs().zip(&sums) {
            let sharing = || sums.iter().filter(|(other, _)| other & bits != 0).map(|(_, sum)| *sum).sum();
            let sum: Vec3 = if sums.len() > MAX_GROUPS_AT_A_POINT { own } else { sharing() };
            // The two sides of a leaf cancel out, and each then keeps its own normal.
            if sum.length_squared() > 1e-6 {
                let normal = sum.normalize();
                run.iter().for_each(|&(_, corner)| normals[corner as usize / 3][corner as usize % 3] = normal);
            }
        }
    }
    normals
}

/// For each position, the index of one that is at the same place.
fn shared_places(positions: &[Vec3]) -> Vec<u32> {
    // Adding zero makes -0 and 0 the same.
    let bits = |position: &Vec3| (position + 0.0).to_array().map(f32::to_bits);
    let mut order: Vec<([u32; 3], u32)> = positions.iter().map(bits).zip(0..).collect();
    order.sort_unstable();
    let mut places = vec![0; positions.len()];
    for same in order.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, index)| places[index as usize] = same[0].1);
    }
    places
}

/// A normal for each vertex, smooth everywhere.
pub(in crate::model) fn of_vertices(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::Z; positions.len()];
    let corners = of_corners(positions, triangles, |_| 1);
    for (&index, &normal) in triangles.as_flattened().iter().zip(corners.as_flattened()) {
        normals[index as usize] = normal;
    }
    normals
}

/// Moves vertices for good.
pub(super) fn transform(by: &Affine3A, positions: &mut [Vec3], normals: &mut [Vec3]) {
    if *by == Affine3A::IDENTITY {
        return;
    }
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = by.matrix3;
    // The inverse transpose but for its size, and defined even for a flattened shape.
    let turn = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * by.matrix3.determinant().signum();
    positions.iter_mut().for_each(|position| *position = by.transform_point3(*position));
    normals.iter_mut().for_each(|normal| *normal = (turn * *normal).normalize_or(*normal));
}

/// Keeps front faces in front under a transform that may mirror.
pub(super) fn wind_for(transform: &Affine3A, triangles: &mut [[u32; 3]]) {
    if transform.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
}
