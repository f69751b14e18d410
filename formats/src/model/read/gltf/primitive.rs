//! The triangles of one glTF primitive.

use glam::{Affine3A, Vec2, Vec3, Vec4};
use gltf::json::{
    self,
    mesh::{Mode, MorphTarget, Primitive, Semantic},
    validation::Checked,
};

use super::{
    GltfFile,
    material::{MaterialBinding, to_srgb},
};
use crate::{
    Result,
    model::{
        Material, Mesh, Vertices,
        mesh::ONE_BONE,
        read::{ReadContext, TRIANGLE_BYTES, Welder, normals},
    },
};

/// How a mesh follows the skeleton.
pub(super) enum Binding {
    /// Baked by `by` into the space of the bone, or of the file. `world` takes it to where it rests.
    Rigid { by: Affine3A, world: Affine3A, bone: Option<u16>, instances: Vec<Affine3A> },
    /// The bone of each joint.
    Skin(Vec<u16>),
}

pub(super) struct PrimitiveReader<'a> {
    pub document: &'a GltfFile<'a>,
    pub primitive: &'a Primitive,
    pub shape_weights: &'a [f32],
    pub location: String,
}

impl PrimitiveReader<'_> {
    fn damaged(&self, cause: &str) -> crate::Error {
        self.document.damaged(&self.location, cause)
    }

    fn accessor(&self, semantic: Semantic) -> Option<json::Index<json::Accessor>> {
        self.primitive.attributes.get(&Checked::Valid(semantic)).copied()
    }

    /// A value for each of `count` vertices, or None if the mesh has no such attribute.
    fn attribute<const N: usize, T: Copy>(
        &self,
        semantic: Semantic,
        count: usize,
        ctx: &mut ReadContext,
        make: impl Fn([f32; N]) -> T,
    ) -> Result<Option<Vec<T>>> {
        match self.accessor(semantic).map(|accessor| self.document.floats(accessor, ctx, make)).transpose()? {
            Some(values) if values.len() < count => Err(self.damaged("its attributes differ in length")),
            values => Ok(values),
        }
    }

    fn faces(&self, count: usize, ctx: &mut ReadContext) -> Result<Vec<[u32; 3]>> {
        let indices = match self.primitive.indices {
            Some(accessor) => self.document.values(accessor, ctx, |[index]| index as u32)?,
            None => (0..count as u32).collect(),
        };
        if indices.iter().any(|&index| index as usize >= count) {
            return Err(self.damaged("a triangle uses a vertex that is not there"));
        }
        let is_list = self.primitive.mode == Checked::Valid(Mode::Triangles);
        ctx.reserve_memory(if is_list { indices.len() / 3 } else { indices.len() }, TRIANGLE_BYTES)?;
        let runs = indices.windows(3);
        Ok(match self.primitive.mode {
            Checked::Valid(Mode::Triangles) => indices.as_chunks().0.to_vec(),
            Checked::Valid(Mode::TriangleStrip) => {
                runs.enumerate().map(|(n, run)| [run[0], run[1 + n % 2], run[2 - n % 2]]).collect()
            }
            Checked::Valid(Mode::TriangleFan) => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
            _ => {
                ctx.warn("points and lines were left out".into());
                Vec::new()
            }
        })
    }

    pub(super) fn add(
        &self,
        part: &str,
        surface: MaterialBinding,
        binding: &Binding,
        ctx: &mut ReadContext,
    ) -> Result<()> {
        let Some(points) = self.accessor(Semantic::Positions) else { return Ok(()) };
        let points = self.document.values(points, ctx, |point| Vec3::from_array(point.map(|it| it as f32)))?;
        if !points.iter().all(|point| point.is_finite()) {
            return Err(self.damaged("a vertex is not a usable number"));
        }
        let count = points.len();
        let points = self.with_shape_keys(points, |target| target.positions, ctx)?;
        let faces = self.faces(count, ctx)?;
        let corner_normals = match self.attribute(Semantic::Normals, count, ctx, Vec3::from_array)? {
            Some(stored) => {
                let stored = self.with_shape_keys(stored, |target| target.normals, ctx)?;
                faces.iter().map(|face| face.map(|at| stored[at as usize].normalize_or(Vec3::Y))).collect()
            }
            None => normals::of_corners(&points, &faces, |_| 0),
        };
        let to_uv = |uv| Some(surface.to_uv.transform_point2(Vec2::from_array(uv))).filter(|uv| uv.is_finite());
        let stored_uvs = self.attribute(Semantic::TexCoords(surface.uv_set), count, ctx, to_uv)?;
        let uv = |point: u32| stored_uvs.as_ref().and_then(|uvs| uvs[point as usize]).unwrap_or_default();
        let corner_uvs: Vec<[Vec2; 3]> = faces.iter().map(|face| face.map(uv)).collect();
        let colours = self.attribute(Semantic::Colors(0), count, ctx, |[red, green, blue, alpha]| {
            let alpha = if surface.uses_alpha { alpha } else { 1.0 };
            [to_srgb(red), to_srgb(green), to_srgb(blue), alpha].map(|channel| (channel * 255.0).round() as u8)
        })?;
        let is_faded = colours.iter().flatten().any(|colour| colour[3] < 255);
        let material = surface.faded.filter(|_| is_faded).map_or(surface.material, |blend| {
            ctx.add_material(Material { blend, ..ctx.raw.model.materials[surface.material].clone() })
        });

        let mut welder = Welder::new(count);
        let mut corners = |face: usize| {
            [0, 1, 2].map(|n| welder.vertex(faces[face][n] as usize, (corner_normals[face][n], corner_uvs[face][n])))
        };
        let triangles: Vec<[u32; 3]> = (0..faces.len()).map(&mut corners).collect();
        let (used, (normals, uvs)): (Vec<usize>, (Vec<Vec3>, Vec<Vec2>)) = welder.take().into_iter().unzip();
        let positions: Vec<Vec3> = used.iter().map(|&point| points[point]).collect();
        let colours: Vec<[u8; 4]> = colours.iter().flat_map(|all| used.iter().map(|&point| all[point])).collect();
        let (triangles, vertices, copies) = match binding {
            Binding::Rigid { by, world, bone, instances } => {
                ctx.reserve_memory(instances.len().saturating_sub(1), triangles.len().max(1) * TRIANGLE_BYTES)?;
                let (mut all_triangles, mut all_positions, mut all_normals) = (Vec::new(), Vec::new(), Vec::new());
                for &instance in instances {
                    let (first_triangle, first) = (all_triangles.len(), all_positions.len());
                    all_triangles.extend(triangles.iter().map(|triangle| triangle.map(|vertex| vertex + first as u32)));
                    all_positions.extend(&positions);
                    all_normals.extend(&normals);
                    normals::transform(&(*by * instance), &mut all_positions[first..], &mut all_normals[first..]);
                    normals::fix_winding(&(*world * instance), &mut all_triangles[first_triangle..]);
                }
                (all_triangles, Vertices::rigid(all_positions, all_normals, *bone), instances.len())
            }
            Binding::Skin(joints) => match self.weights(joints, count, &used, ctx)? {
                Some((bones, weights)) => (triangles, Vertices::Skinned { positions, normals, bones, weights }, 1),
                None => (triangles, Vertices::Fixed { positions, normals }, 1),
            },
        };
        ctx.add_coloured_mesh(
            part,
            Mesh::new(material, triangles, uvs.repeat(copies), vertices),
            colours.repeat(copies),
        );
        Ok(())
    }

    /// Adds the `offsets` of each shape key, at the weight that the file gives it.
    fn with_shape_keys(
        &self,
        mut values: Vec<Vec3>,
        offsets: impl Fn(&MorphTarget) -> Option<json::Index<json::Accessor>>,
        ctx: &mut ReadContext,
    ) -> Result<Vec<Vec3>> {
        for (target, &weight) in self.primitive.targets.iter().flatten().zip(self.shape_weights) {
            let Some(accessor) = offsets(target).filter(|_| weight != 0.0) else { continue };
            for (value, offset) in values.iter_mut().zip(self.document.floats(accessor, ctx, Vec3::from_array)?) {
                *value = Some(*value + offset * weight).filter(|sum| sum.is_finite()).unwrap_or(*value);
            }
        }
        Ok(values)
    }

    /// The four most heavily weighted bones of each of the `used` vertices.
    fn weights(&self, joints: &[u16], count: usize, used: &[usize], ctx: &mut ReadContext) -> Result<Option<Weights>> {
        let mut sets = Vec::new();
        for set in 0..2 {
            let indices = self.attribute(Semantic::Joints(set), count, ctx, Vec4::from_array)?;
            sets.extend(indices.zip(self.attribute(Semantic::Weights(set), count, ctx, Vec4::from_array)?));
        }
        let Some(&first) = joints.first().filter(|_| !sets.is_empty()) else { return Ok(None) };
        let strongest = |&point: &usize| {
            let mut influences = [(first, 0.0); 8];
            for ((indices, weights), influences) in sets.iter().zip(influences.chunks_mut(4)) {
                for (n, influence) in influences.iter_mut().enumerate() {
                    let weight = weights[point][n].clamp(0.0, 1e6);
                    *influence = joints.get(indices[point][n] as usize).map_or(*influence, |&bone| (bone, weight));
                }
            }
            influences.sort_by(|a, b| b.1.total_cmp(&a.1));
            let total: f32 = influences[..4].iter().map(|(_, weight)| weight).sum();
            let weights = if total > 0.0 { std::array::from_fn(|n| influences[n].1 / total) } else { ONE_BONE };
            (std::array::from_fn(|n| influences[n].0), weights)
        };
        Ok(Some(used.iter().map(strongest).unzip()))
    }
}

type Weights = (Vec<[u16; 4]>, Vec<[f32; 4]>);
