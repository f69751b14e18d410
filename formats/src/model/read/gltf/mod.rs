//! glTF 2 and GLB, with the JSON parsed by the `gltf` crate.

mod animation;
mod document;
mod material;
mod skeleton;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use gltf::json::{
    self,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked,
};

use super::{Bytes, MAX_MATERIALS, ReadContext, TRIANGLE_BYTES, Welder, normals, vertex_colours};
use crate::{
    AssetPath, Result,
    model::{Vertices, mesh::ONE_BONE},
};
use document::GltfFile;
use material::{MaterialBinding, Materials, to_srgb};
use skeleton::Skeleton;

pub(super) fn recognise(path: &AssetPath, bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"{") && (path.extension() == "gltf" || text.windows(7).any(|word| word == b"\"asset\""))
}

/// How a mesh follows the skeleton.
enum Binding {
    /// Baked by `by` into the space of the bone, or of the file. `world` takes it to where it rests.
    Rigid { by: Affine3A, world: Affine3A, bone: Option<u16> },
    /// The bone of each joint.
    Skin(Vec<u16>),
}

pub(super) fn read(file: Bytes, ctx: &mut ReadContext) -> Result<()> {
    let document = GltfFile::read(file, ctx)?;
    let root = &document.root;
    ctx.check_limit(root.materials.len(), MAX_MATERIALS, "materials")?;
    let mut skeleton = Skeleton::read(&document, ctx)?;
    let mut materials = Materials::new(&document);
    let mut stored = vec![0; root.meshes.len()];
    for index in std::mem::take(&mut skeleton.shown) {
        let (node, placed) = (&root.nodes[index], skeleton.nodes[index]);
        let Some(mesh_index) = node.mesh else { continue };
        let mesh = document.get(mesh_index, "mesh")?;
        let binding = match node.skin {
            Some(skin) => Binding::Skin(skeleton.skin(skin, &document, ctx)?),
            None => {
                let bone = placed.bone.map(|bone| skeleton.bind(bone, Affine3A::IDENTITY, ctx)).transpose()?;
                Binding::Rigid { by: placed.to_bone, world: placed.world, bone }
            }
        };
        let name = node.name.as_deref().or(mesh.name.as_deref()).unwrap_or_default();
        ctx.reserve_memory(mesh.primitives.len() + 1, 1024 + name.len())?;
        let part = ctx.add_part(name, Some(placed.world.translation.into()));
        let first = ctx.raw.model.meshes.len();
        for primitive in &mesh.primitives {
            let surface = materials.get(primitive.material, ctx)?;
            let reader = PrimitiveReader { document: &document, primitive, location: format!("mesh {mesh_index}") };
            reader.add(&part, surface, &binding, ctx)?;
        }
        stored[mesh_index.value()] = ctx.raw.model.meshes[first..].iter().map(|mesh| mesh.triangles.len()).sum();
    }
    ctx.raw.counts.stored_triangles = Some(stored.iter().sum());
    ctx.raw.counts.textures = Some(root.images.len());
    animation::read(&document, &skeleton, ctx)
}

struct PrimitiveReader<'a> {
    document: &'a GltfFile<'a>,
    primitive: &'a Primitive,
    location: String,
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

    fn add(&self, part: &str, surface: MaterialBinding, binding: &Binding, ctx: &mut ReadContext) -> Result<()> {
        let Some(points) = self.accessor(Semantic::Positions) else { return Ok(()) };
        let points = self.document.values(points, ctx, |point| Vec3::from_array(point.map(|it| it as f32)))?;
        if !points.iter().all(|point| point.is_finite()) {
            return Err(self.damaged("a vertex is not a usable number"));
        }
        if self.primitive.targets.is_some() {
            ctx.warn("shape keys were left out; only bones and nodes animate".into());
        }
        let count = points.len();
        let faces = self.faces(count, ctx)?;
        let corner_normals = match self.attribute(Semantic::Normals, count, ctx, Vec3::from_array)? {
            Some(stored) => faces.iter().map(|face| face.map(|at| stored[at as usize].normalize_or(Vec3::Y))).collect(),
            None => normals::of_corners(&points, &faces, |_| 0),
        };
        let to_uv = |uv| Some(surface.to_uv.transform_point2(Vec2::from_array(uv))).filter(|uv| uv.is_finite());
        let stored_uvs = self.attribute(Semantic::TexCoords(surface.uv_set), count, ctx, to_uv)?;
        let uv = |point: u32| stored_uvs.as_ref().and_then(|uvs| uvs[point as usize]).unwrap_or_default();
        let mut corner_uvs: Vec<[Vec2; 3]> = faces.iter().map(|face| face.map(uv)).collect();
        let mut material = surface.material;
        if ctx.raw.model.materials[material].textures.is_empty()
            && let Some(colours) = self.attribute(Semantic::Colors(0), count, ctx, |rgb: [f32; 3]| rgb.map(to_srgb))?
        {
            (material, corner_uvs) = vertex_colours::bake(material, &faces, &colours, ctx)?;
        }

        let mut welder = Welder::new(count);
        let mut corners = |face: usize| {
            [0, 1, 2].map(|n| welder.vertex(faces[face][n] as usize, (corner_normals[face][n], corner_uvs[face][n])))
        };
        let mut triangles: Vec<[u32; 3]> = (0..faces.len()).map(&mut corners).collect();
        let (used, (mut normals, uvs)): (Vec<usize>, (Vec<Vec3>, Vec<Vec2>)) = welder.take().into_iter().unzip();
        let mut positions: Vec<Vec3> = used.iter().map(|&point| points[point]).collect();
        let vertices = match binding {
            Binding::Rigid { by, world, bone } => {
                normals::transform(by, &mut positions, &mut normals);
                normals::fix_winding(world, &mut triangles);
                Vertices::rigid(positions, normals, *bone)
            }
            Binding::Skin(joints) => match self.weights(joints, count, &used, ctx)? {
                Some((bones, weights)) => Vertices::Skinned { positions, normals, bones, weights },
                None => Vertices::Fixed { positions, normals },
            },
        };
        ctx.add_mesh(part, material, triangles, uvs, vertices);
        Ok(())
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
