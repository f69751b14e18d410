//! Mesh levels of detail by vertex clustering: nearby vertices share one position, and each keeps its own UV.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    model::{Mesh, Vertices},
};

/// Cells across a mesh, at each level of detail after its own.
pub(super) const CELLS_ACROSS: [f32; 4] = [96.0, 48.0, 24.0, 12.0];
/// A mesh with fewer triangles costs little as it is.
const MIN_TRIANGLES: usize = 60;
/// Frames of a vertex-animated mesh in which two vertices must stay together.
const FRAMES_TRIED: usize = 6;

/// None if it would save little.
pub(super) fn simplified(mesh: &Mesh, cells_across: f32) -> Option<Mesh> {
    let representatives = (mesh.triangles.len() >= MIN_TRIANGLES).then(|| cluster_vertices(mesh, cells_across))??;
    let (mut seen, mut numbers, mut kept) = (BTreeSet::new(), BTreeMap::new(), Vec::new());
    let shows = |triangle: &&[u32; 3]| {
        let [a, b, c] = triangle.map(|vertex| representatives[vertex as usize]);
        a != b && b != c && a != c && seen.insert([a, b, c].min([b, c, a]).min([c, a, b]))
    };
    let mut number = |vertex: u32| {
        *numbers.entry(vertex).or_insert_with(|| {
            kept.push(vertex as usize);
            kept.len() as u32 - 1
        })
    };
    let triangles: Vec<_> = mesh.triangles.iter().filter(shows).map(|triangle| triangle.map(&mut number)).collect();
    if triangles.is_empty() || triangles.len() * 5 > mesh.triangles.len() * 4 {
        return None;
    }
    fn pick<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
        indices.iter().map(|&index| values[index]).collect()
    }
    let merged = pick(&representatives, &kept);
    let vertices = match &mesh.vertices {
        Vertices::Fixed { positions, normals } => {
            Vertices::Fixed { positions: pick(positions, &merged), normals: pick(normals, &kept) }
        }
        Vertices::Skinned { positions, normals, bones, weights } => Vertices::Skinned {
            positions: pick(positions, &merged),
            normals: pick(normals, &kept),
            bones: pick(bones, &merged),
            weights: pick(weights, &merged),
        },
        Vertices::Morphed { points, frames } => {
            Vertices::Morphed { points: pick(points, &merged), frames: frames.clone() }
        }
    };
    let colours = if mesh.colours.is_empty() { Vec::new() } else { pick(&mesh.colours, &kept) };
    Some(Mesh { name: String::new(), triangles, uvs: pick(&mesh.uvs, &kept), colours, vertices, ..*mesh })
}

/// For each vertex, the vertex whose position it takes.
fn cluster_vertices(mesh: &Mesh, cells_across: f32) -> Option<Vec<usize>> {
    let (poses, bones): (Vec<Vec<Vec3>>, &[[u16; 4]]) = match &mesh.vertices {
        Vertices::Fixed { positions, .. } => (vec![positions.clone()], &[]),
        Vertices::Skinned { positions, bones, .. } => (vec![positions.clone()], bones),
        Vertices::Morphed { points, frames } => {
            let tried = (0..frames.frames.len()).step_by(frames.frames.len().div_ceil(FRAMES_TRIED));
            (tried.map(|frame| points.iter().map(|&point| frames.position(frame, point)).collect()).collect(), &[])
        }
    };
    let bounds = Aabb::from_points(poses[0].iter().copied())?;
    let cell = Some(bounds.size().max_element() / cells_across).filter(|&cell| cell > 0.0)?;
    let mut cells = BTreeMap::<_, Vec<usize>>::new();
    let representative = |(vertex, &position): (usize, &Vec3)| {
        let cell_index = ((position - bounds.min) / cell).as_ivec3().to_array();
        let representatives = cells.entry((cell_index, bones.get(vertex).map(|bones| bones[0]))).or_default();
        let stays_near =
            |representative: &usize| poses.iter().all(|pose| pose[*representative].distance(pose[vertex]) < cell * 2.0);
        representatives.iter().copied().take(32).find(stays_near).unwrap_or_else(|| {
            representatives.push(vertex);
            vertex
        })
    };
    Some(poses[0].iter().enumerate().map(representative).collect())
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn a_fine_sheet_loses_most_triangles_but_not_its_area_or_its_uvs() {
        let uvs: Vec<Vec2> =
            (0..65 * 65).map(|index| Vec2::new((index % 65) as f32, (index / 65) as f32) / 64.0).collect();
        let cells = (0..64 * 65).filter(|index| index % 65 < 64);
        let triangles = cells.flat_map(|at| [[at, at + 1, at + 65], [at + 1, at + 66, at + 65]]).collect();
        let positions = uvs.iter().map(|uv| uv.extend(0.0)).collect();
        let vertices = Vertices::Fixed { positions, normals: vec![Vec3::Z; uvs.len()] };
        let mesh = Mesh::new(0, triangles, uvs, vertices);
        assert!(simplified(&mesh, 96.0).is_none());

        let coarse = simplified(&mesh, 12.0).unwrap();
        let Vertices::Fixed { positions, .. } = &coarse.vertices else { panic!() };
        let corners = coarse.triangles.iter().map(|triangle| triangle.map(|vertex| positions[vertex as usize]));
        let area: f32 = corners.map(|[a, b, c]| (b - a).cross(c - a).z * 0.5).sum();
        assert!(coarse.triangles.len() < 300 && (area - 1.0).abs() < 0.01, "{area}");
        assert!(positions.iter().zip(&coarse.uvs).all(|(position, uv)| position.truncate().distance(*uv) < 0.12));
    }
}
