//! Normals for files that store none.

use std::collections::HashMap;

use glam::{Affine3A, Mat3A, Vec3};

/// Only this many sets of smoothing groups are searched at one point, which keeps the cost of a corner fixed.
const MAX_GROUPS_AT_A_POINT: usize = 32;
const NONE: usize = usize::MAX;

/// The normal of a triangle, which is zero if it has no area, and about the angle at each corner in right angles.
fn normal_and_angles(positions: &[Vec3], triangle: [u32; 3]) -> (Vec3, [f32; 3]) {
    let [a, b, c] = triangle.map(|index| positions[index as usize]);
    let (ab, bc, ca) = (b - a, c - b, a - c);
    let across = ab.cross(bc);
    let area = across.length();
    let angle = |dot: f32| 1.0 + dot / (dot.abs() + area);
    let angles = [angle(ca.dot(ab)), angle(ab.dot(bc)), angle(bc.dot(ca))];
    let is_usable = area.is_normal() && angles.iter().all(|it| it.is_finite());
    if is_usable { (across / area, angles) } else { (Vec3::ZERO, [0.0; 3]) }
}

/// A normal for each corner. Faces that share a position and a bit of `groups` are smooth; no bits means flat.
pub(super) fn of_corners(positions: &[Vec3], triangles: &[[u32; 3]], groups: impl Fn(usize) -> u32) -> Vec<[Vec3; 3]> {
    let is_flat = (0..triangles.len()).all(|face| groups(face) == 0);
    let points = if is_flat { Vec::new() } else { first_duplicates(positions) };
    // At each place, a chain with the sum of the normals for each set of groups that meets there.
    let (mut newest, mut sums) = (vec![NONE; positions.len()], Vec::<Sum>::with_capacity(points.len()));
    let mut normals = Vec::with_capacity(triangles.len());
    let mut sum_of_corner = vec![NONE; triangles.len() * 3];
    for (face, &triangle) in triangles.iter().enumerate() {
        let ((normal, angles), bits) = (normal_and_angles(positions, triangle), groups(face));
        normals.push([if normal == Vec3::ZERO { Vec3::Z } else { normal }; 3]);
        for corner in (0..3).filter(|_| bits != 0) {
            let point = points[triangle[corner] as usize];
            let found = chain(&sums, newest[point]).find(|&index| sums[index].bits == bits);
            let index = found.unwrap_or_else(|| {
                sums.push(Sum { point, bits, normal: Vec3::ZERO, older: newest[point] });
                newest[point] = sums.len() - 1;
                newest[point]
            });
            sums[index].normal += normal * angles[corner];
            sum_of_corner[face * 3 + corner] = index;
        }
    }
    let smooth = |own: &Sum| {
        let sharing = chain(&sums, newest[own.point]).map(|index| &sums[index]).filter(|it| it.bits & own.bits != 0);
        // The two sides of a leaf cancel out, and each then keeps its own normal.
        Some(sharing.map(|it| it.normal).sum::<Vec3>()).filter(|sum| sum.length_squared() > 1e-6).map(Vec3::normalize)
    };
    let smoothed: Vec<Option<Vec3>> = sums.iter().map(smooth).collect();
    for (normal, index) in normals.as_flattened_mut().iter_mut().zip(sum_of_corner) {
        *normal = smoothed.get(index).copied().flatten().unwrap_or(*normal);
    }
    normals
}

struct Sum {
    point: usize,
    bits: u32,
    normal: Vec3,
    older: usize,
}

fn chain(sums: &[Sum], newest: usize) -> impl Iterator<Item = usize> {
    let present = |index: usize| (index != NONE).then_some(index);
    std::iter::successors(present(newest), move |&index| present(sums[index].older)).take(MAX_GROUPS_AT_A_POINT)
}

/// For each position, the index of the first that is at the same place.
fn first_duplicates(positions: &[Vec3]) -> Vec<usize> {
    let mut first = HashMap::with_capacity(positions.len());
    // Adding zero makes -0 and 0 the same key.
    let keys = positions.iter().map(|position| (position + 0.0).to_array().map(f32::to_bits));
    keys.enumerate().map(|(index, key)| *first.entry(key).or_insert(index)).collect()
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

/// Bakes a transform into the vertices.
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
pub(super) fn fix_winding(transform: &Affine3A, triangles: &mut [[u32; 3]]) {
    if transform.matrix3.determinant() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
}
