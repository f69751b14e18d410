//! An FBX mesh as glTF primitives, one for each material, with its skin.

use std::collections::HashMap;

use glam::Vec3;
use ridgeline_formats::Result;
use serde_json::{Value, json};
use ufbx::{Matrix, Mesh, MeshPart, Node, SkinDeformer, VertexVec2, VertexVec4};

use super::{
    material::{Materials, to_linear},
    vector,
};
use crate::model::glb::{Glb, UNSIGNED_SHORT};

/// About what a triangle and its share of the vertices take.
const TRIANGLE_BYTES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Written {
    pub mesh: usize,
    pub skin: Option<usize>,
}

/// None if the mesh has no triangles.
pub(super) fn write(
    node: &Node,
    mesh: &Mesh,
    glb: &mut Glb,
    materials: &mut Materials,
    warnings: &mut Vec<String>,
) -> Result<Option<Written>> {
    if mesh.num_triangles == 0 {
        return Ok(None);
    }
    glb.reserve(mesh.num_triangles + mesh.num_vertices / 4, TRIANGLE_BYTES)?;
    let location = format!("object \"{}\"", node.element.name);
    let mut points = mesh.vertices.to_vec();
    for shapes in &mesh.blend_deformers {
        ufbx::add_blend_vertex_offsets(shapes, &mut points, 1.0);
    }
    let points: Vec<Vec3> = points.into_iter().map(vector).collect();
    if !points.iter().all(|point| point.is_finite()) {
        return Err(glb.damaged(&location, "a vertex is not a usable number"));
    }
    let skin = mesh.skin_deformers.into_iter().find(|skin| !skin.weights.is_empty());
    if skin.is_some_and(|skin| skin.clusters.len() >= u16::MAX.into()) {
        return Err(glb.damaged(&location, "it has an absurd number of bones"));
    }
    // Programs fill a colour layer that nobody painted with black.
    let is_painted = mesh.vertex_color.values.iter().any(|colour| colour.x.max(colour.y).max(colour.z) > 0.0);
    let colours = Some(&mesh.vertex_color).filter(|colours| colours.exists && is_painted);

    let mut primitives = Vec::new();
    for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let material = node.materials.get(part.index as usize).map(|it| materials.get(it, glb, warnings));
        let named =
            material.as_ref().and_then(|material| mesh.uv_sets.iter().find(|set| *set.name == *material.uv_set));
        let uvs = Some(named.map_or(&mesh.vertex_uv, |set| &set.vertex_uv)).filter(|uvs| uvs.exists);
        let mut primitive = Attributes { mesh, points: &points, uvs, colours, skin }.write(part, glb);
        material.into_iter().for_each(|material| primitive["material"] = material.index.into());
        primitives.push(primitive);
    }
    Ok(Some(Written {
        mesh: glb.push("meshes", json!({"name": *mesh.element.name, "primitives": primitives})),
        skin: skin.map(|skin| write_skin(node, skin, glb)),
    }))
}

struct Attributes<'a> {
    mesh: &'a Mesh,
    points: &'a [Vec3],
    uvs: Option<&'a VertexVec2>,
    colours: Option<&'a VertexVec4>,
    skin: Option<&'a SkinDeformer>,
}

/// FBX gives a normal, a texture coordinate and a colour to each corner of each face.
impl Attributes<'_> {
    fn point(&self, corner: usize) -> usize {
        self.mesh.vertex_indices[corner] as usize
    }

    fn normal(&self, corner: usize) -> [f32; 3] {
        vector(self.mesh.vertex_normal[corner]).normalize_or(Vec3::Y).into()
    }

    fn uv(&self, corner: usize) -> [f32; 2] {
        self.uvs.map_or([0.0; 2], |uvs| [uvs[corner].x as f32, 1.0 - uvs[corner].y as f32])
    }

    fn colour(&self, corner: usize) -> [f32; 4] {
        self.colours.map_or([1.0; 4], |colours| {
            let ufbx::Vec4 { x, y, z, w } = colours[corner];
            [to_linear(x), to_linear(y), to_linear(z), w.clamp(0.0, 1.0) as f32]
        })
    }

    /// A corner to stand for each distinct vertex, and the triangles' indices among those.
    fn triangulate(&self, part: &MeshPart) -> (Vec<usize>, Vec<u32>) {
        let (mut vertices, mut indices, mut known) = (Vec::new(), Vec::new(), HashMap::new());
        let mut corners = vec![0; self.mesh.max_face_triangles * 3];
        for &face in &part.face_indices {
            let triangles = self.mesh.triangulate_face(&mut corners, self.mesh.faces[face as usize]);
            for corner in corners[..triangles as usize * 3].iter().map(|&corner| corner as usize) {
                let (normal, uv, colour) = (self.normal(corner), self.uv(corner), self.colour(corner));
                let key =
                    (self.point(corner), normal.map(f32::to_bits), uv.map(f32::to_bits), colour.map(f32::to_bits));
                indices.push(*known.entry(key).or_insert_with(|| {
                    vertices.push(corner);
                    vertices.len() as u32 - 1
                }));
            }
        }
        (vertices, indices)
    }

    fn write(&self, part: &MeshPart, glb: &mut Glb) -> Value {
        let (vertices, mut indices) = self.triangulate(part);
        let corners = || vertices.iter().copied();
        let positions = Vec::from_iter(corners().map(|corner| self.points[self.point(corner)].to_array()));
        let mut attributes = json!({
            "POSITION": glb.add_floats_with_range(&positions),
            "NORMAL": glb.add_floats(&Vec::from_iter(corners().map(|corner| self.normal(corner)))),
        });
        if self.uvs.is_some() {
            attributes["TEXCOORD_0"] = glb.add_floats(&Vec::from_iter(corners().map(|at| self.uv(at)))).into();
        }
        if self.colours.is_some() {
            attributes["COLOR_0"] = glb.add_floats(&Vec::from_iter(corners().map(|at| self.colour(at)))).into();
        }
        if let Some(skin) = self.skin {
            let (joints, weights): (Vec<_>, Vec<_>) = corners().map(|at| influences(skin, self.point(at))).unzip();
            let joints = joints.as_flattened().iter().flat_map(|joint| joint.to_le_bytes()).collect();
            attributes["JOINTS_0"] = glb.add_accessor(joints, UNSIGNED_SHORT, 4).into();
            attributes["WEIGHTS_0"] = glb.add_floats(&weights).into();
            // A skinned mesh's own transform is ignored, so nothing else would turn a mirrored one right side out.
            if ufbx::matrix_determinant(&skin.clusters[0].geometry_to_world) < 0.0 {
                indices.chunks_mut(3).for_each(<[u32]>::reverse);
            }
        }
        json!({"attributes": attributes, "indices": glb.add_indices(&indices)})
    }
}

/// The four strongest, which `ufbx` lists first. A vertex with none follows the joint after the last cluster.
fn influences(skin: &SkinDeformer, point: usize) -> ([u16; 4], [f32; 4]) {
    let stored = skin.vertices.get(point).map_or(&[][..], |vertex| {
        &(*skin.weights)[vertex.weight_begin as usize..][..vertex.num_weights.min(4) as usize]
    });
    let total: f64 = stored.iter().map(|influence| influence.weight).sum();
    if !total.is_normal() {
        return ([skin.clusters.len() as u16, 0, 0, 0], [1.0, 0.0, 0.0, 0.0]);
    }
    let joints = std::array::from_fn(|n| stored.get(n).map_or(0, |influence| influence.cluster_index as u16));
    (joints, std::array::from_fn(|n| stored.get(n).map_or(0.0, |influence| (influence.weight / total) as f32)))
}

fn write_skin(node: &Node, skin: &SkinDeformer, glb: &mut Glb) -> usize {
    let bound =
        skin.clusters.iter().map(|cluster| (cluster.bone_node.as_deref().unwrap_or(node), cluster.geometry_to_bone));
    let points = node.mesh.as_ref().map_or(0, |mesh| mesh.num_vertices);
    let has_loose_points = (0..points).any(|point| usize::from(influences(skin, point).0[0]) == skin.clusters.len());
    let all = bound.chain(has_loose_points.then_some((node, node.geometry_to_node)));
    let (joints, matrices): (Vec<_>, Vec<_>) = all.map(|(bone, bind)| (bone.element.typed_id, columns(&bind))).unzip();
    let matrices = glb.add_floats(&matrices);
    glb.push("skins", json!({"joints": joints, "inverseBindMatrices": matrices}))
}

fn columns(m: &Matrix) -> [f32; 16] {
    [m.m00, m.m10, m.m20, 0.0, m.m01, m.m11, m.m21, 0.0, m.m02, m.m12, m.m22, 0.0, m.m03, m.m13, m.m23, 1.0]
        .map(|value| value as f32)
}
