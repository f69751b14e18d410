//! One mesh's vertices on the GPU, posed there by frame blending or skinning.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3, Mat4, Vec3, Vec4};
use ridgeline_formats::model::{Mesh, Model, MorphFrames, Pose, Vertices};
use three_d::{BufferDataType, Context, ElementBuffer, Program, VertexBuffer};

use super::gpu::{Gpu, set_vec4_array, vector};

pub(super) struct MeshBuffers {
    pub indices: ElementBuffer<u32>,
    uvs: VertexBuffer<[f32; 2]>,
    /// Uploaded when a shader first asks for them.
    colours: Option<VertexBuffer<[u8; 4]>>,
    vertices: VertexData,
}

enum VertexData {
    /// Uploaded once, in its resting pose.
    Static { positions: VertexBuffer<[f32; 3]>, normals: VertexBuffer<[f32; 3]>, skin: Option<SkinBuffers> },
    /// Posed on the processor for each draw, having more bones than the driver's uniforms hold.
    Posed { positions: VertexBuffer<[f32; 3]>, normals: VertexBuffer<[f32; 3]> },
    /// Each frame is uploaded when it is first shown, still quantised.
    Morphed(BTreeMap<usize, MorphBuffers>),
}

struct MorphBuffers {
    points: VertexBuffer<[u8; 4]>,
    normals: VertexBuffer<[i8; 4]>,
}

struct SkinBuffers {
    /// The model's bones that this mesh uses; `slots` index into it.
    palette: Vec<u16>,
    slots: VertexBuffer<[u8; 4]>,
    weights: VertexBuffer<[f32; 4]>,
}

/// A pose, evaluated once for all of a model's meshes.
pub(super) struct EvaluatedPose {
    frames: [(usize, f32); 4],
    skinning: Vec<Affine3A>,
}

impl EvaluatedPose {
    pub(super) fn new(model: &Model, pose: &Pose) -> Self {
        let bones = model.bone_transforms(pose).into_iter().zip(&model.bones);
        let skinning = bones.map(|(transform, bone)| transform * bone.inverse_bind).collect();
        Self { frames: model.frame_weights(pose), skinning }
    }

    fn bone(&self, index: u16) -> Affine3A {
        self.skinning.get(usize::from(index)).copied().unwrap_or_default()
    }

    /// A skinned vertex's position and normal, as `model.glsl` would find them.
    fn skin(&self, position: Vec3, normal: Vec3, bones: [u16; 4], weights: [f32; 4]) -> ([f32; 3], [f32; 3]) {
        let skin: Mat4 =
            bones.into_iter().zip(weights).map(|(bone, weight)| Mat4::from(self.bone(bone)) * weight).sum();
        let Mat3 { x_axis: x, y_axis: y, z_axis: z } = Mat3::from_mat4(skin);
        let normal = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * normal;
        ((skin * position.extend(1.0)).truncate().to_array(), normal.to_array())
    }
}

/// The first three rows of a transform, which is how the shader takes it.
pub(super) fn rows(transform: Affine3A) -> [Vec4; 3] {
    let matrix = Mat4::from(transform);
    [0, 1, 2].map(|row| matrix.row(row))
}

/// A rigid mesh's texture coordinates as the shader takes them, with each triangle's texture slid along it by `shift`.
pub(super) fn shifted_uvs(mesh: &Mesh, shift: Vec3) -> Vec<[f32; 2]> {
    let mut uvs = mesh.uvs.clone();
    if let Vertices::Fixed { positions, .. } = &mesh.vertices {
        for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.map(|vertex| vertex as usize)) {
            let (first, second) = (positions[b] - positions[a], positions[c] - positions[a]);
            let normal = first.cross(second);
            let along = (mesh.uvs[b] - mesh.uvs[a]) * shift.cross(second).dot(normal)
                + (mesh.uvs[c] - mesh.uvs[a]) * first.cross(shift).dot(normal);
            for vertex in [a, b, c] {
                uvs[vertex] = mesh.uvs[vertex] - along / normal.length_squared().max(f32::MIN_POSITIVE);
            }
        }
    }
    uvs.iter().map(|uv| [uv.x, 1.0 - uv.y]).collect()
}

impl MeshBuffers {
    pub(super) fn new(Gpu { context, driver, .. }: &Gpu, mesh: &Mesh) -> Self {
        let stored = |positions: &[Vec3], normals: &[Vec3], skin| {
            let [positions, normals] =
                [positions, normals].map(|values| upload(context, values.iter().map(Vec3::to_array)));
            VertexData::Static { positions, normals, skin }
        };
        let vertices = match &mesh.vertices {
            Vertices::Fixed { positions, normals } => stored(positions, normals, None),
            Vertices::Skinned { positions, normals, bones, weights } => {
                match SkinBuffers::new(context, bones, weights, driver.max_bones) {
                    Some(skin) => stored(positions, normals, Some(skin)),
                    None => {
                        VertexData::Posed { positions: VertexBuffer::new(context), normals: VertexBuffer::new(context) }
                    }
                }
            }
            Vertices::Morphed { .. } => VertexData::Morphed(BTreeMap::new()),
        };
        let uvs = upload(context, mesh.uvs.iter().map(|uv| [uv.x, 1.0 - uv.y]));
        Self {
            indices: ElementBuffer::new_with_data(context, mesh.triangles.as_flattened()),
            uvs,
            colours: None,
            vertices,
        }
    }

    pub(super) fn defines(&self, gpu: &Gpu) -> String {
        match &self.vertices {
            VertexData::Static { skin: None, .. } | VertexData::Posed { .. } => String::new(),
            VertexData::Static { skin: Some(_), .. } => format!("#define BONES {}\n", gpu.driver.max_bones),
            VertexData::Morphed(_) => "#define FRAMES\n".into(),
        }
    }

    pub(super) fn bind(&mut self, context: &Context, program: &Program, mesh: &Mesh, posed: &EvaluatedPose) {
        use_attribute(program, "uv", &self.uvs);
        if program.requires_attribute("colour") {
            let colours = mesh.colours.iter().copied().chain(std::iter::repeat([255; 4])).take(mesh.uvs.len());
            program.use_vertex_attribute("colour", self.colours.get_or_insert_with(|| upload(context, colours)));
        }
        match (&mut self.vertices, &mesh.vertices) {
            (VertexData::Static { positions, normals, skin }, _) => {
                use_attribute(program, "position", positions);
                use_attribute(program, "normal", normals);
                if let Some(skin) = skin {
                    set_vec4_array(program, "bone_rows", skin.palette.iter().flat_map(|&bone| rows(posed.bone(bone))));
                    use_attribute(program, "bones", &skin.slots);
                    use_attribute(program, "weights", &skin.weights);
                }
            }
            (
                VertexData::Posed { positions, normals },
                Vertices::Skinned { positions: at, normals: up, bones, weights },
            ) => {
                let skin = |index: usize| posed.skin(at[index], up[index], bones[index], weights[index]);
                let (at, up): (Vec<_>, Vec<_>) = (0..at.len()).map(skin).unzip();
                positions.fill(&at);
                normals.fill(&up);
                use_attribute(program, "position", positions);
                use_attribute(program, "normal", normals);
            }
            (VertexData::Morphed(uploaded), Vertices::Morphed { points, frames }) => {
                let (mut offset, mut scales) = (Vec3::ZERO, Vec::new());
                for (slot, &(index, weight)) in posed.frames.iter().enumerate() {
                    let index = index.min(frames.frames.len() - 1);
                    let frame = uploaded
                        .entry(index)
                        .or_insert_with(|| MorphBuffers::new(context, mesh, points, frames, index));
                    use_attribute(program, ["point0", "point1", "point2", "point3"][slot], &frame.points);
                    use_attribute(program, ["normal0", "normal1", "normal2", "normal3"][slot], &frame.normals);
                    offset += frames.frames[index].offset * weight;
                    scales.push(frames.frames[index].scale.extend(1.0) * weight);
                }
                program.use_uniform_if_required("frame_offset", vector(offset));
                set_vec4_array(program, "frame_scales", scales);
            }
            (VertexData::Posed { .. } | VertexData::Morphed(_), _) => {}
        }
    }
}

impl SkinBuffers {
    /// None if the mesh uses more than `max_bones`.
    fn new(context: &Context, bones: &[[u16; 4]], weights: &[[f32; 4]], max_bones: usize) -> Option<Self> {
        let mut palette = bones.as_flattened().to_vec();
        palette.sort_unstable();
        palette.dedup();
        if palette.len() > max_bones {
            return None;
        }
        let slots = bones.iter().map(|four| four.map(|bone| palette.binary_search(&bone).unwrap_or(0) as u8));
        Some(Self { slots: upload(context, slots), weights: VertexBuffer::new_with_data(context, weights), palette })
    }
}

impl MorphBuffers {
    /// Normals come from the triangles, since those that old tools stored are often wrong.
    fn new(context: &Context, mesh: &Mesh, points: &[u32], frames: &MorphFrames, index: usize) -> Self {
        let mut normals = vec![Vec3::ZERO; frames.points_per_frame];
        for triangle in &mesh.triangles {
            let corners = triangle.map(|vertex| points[vertex as usize]);
            let [a, b, c] = corners.map(|point| frames.position(index, point));
            let normal = (b - a).cross(c - a);
            corners.iter().for_each(|&point| normals[point as usize] += normal);
        }
        let packed =
            |normal: Vec3| (normal.normalize_or(Vec3::Z) * 127.0).extend(0.0).to_array().map(|part| part as i8);
        let stored = &frames.points[index * frames.points_per_frame..];
        Self {
            points: upload(context, points.iter().map(|&point| stored[point as usize])),
            normals: upload(context, points.iter().map(|&point| packed(normals[point as usize]))),
        }
    }
}

fn upload<T: BufferDataType>(context: &Context, values: impl Iterator<Item = T>) -> VertexBuffer<T> {
    VertexBuffer::new_with_data(context, &values.collect::<Vec<_>>())
}

pub(super) fn use_attribute<T: BufferDataType>(program: &Program, name: &str, buffer: &VertexBuffer<T>) {
    if program.requires_attribute(name) {
        program.use_vertex_attribute(name, buffer);
    }
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec3};

    use super::*;

    #[test]
    fn a_texture_slides_along_its_face_and_not_through_it() {
        let positions = vec![Vec3::ZERO, vec3(1.0, 0.0, 4.0), vec3(3.0, 0.0, 0.0)];
        let uv = |point: Vec3| vec2(point.z * 0.5, point.x * -0.25);
        let vertices = Vertices::Fixed { positions: positions.clone(), normals: vec![Vec3::Y; 3] };
        let mesh = Mesh::new(0, vec![[0, 1, 2]], positions.iter().map(|&it| uv(it)).collect(), vertices);
        let shift = vec3(2.0, 7.0, -1.0);
        for (point, [u, v]) in positions.into_iter().zip(shifted_uvs(&mesh, shift)) {
            assert!(vec2(u, 1.0 - v).abs_diff_eq(uv(point - shift), 1e-5), "{point}: {u} {v}");
        }
    }
}
