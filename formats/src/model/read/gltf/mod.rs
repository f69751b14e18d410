//! glTF 2 and GLB, with the JSON parsed by the `gltf` crate.

mod animation;
mod document;
mod extensions;
mod material;
mod primitive;
mod skeleton;

use glam::Affine3A;

use super::{Bytes, MAX_MATERIALS, ReadContext};
use crate::{AssetPath, Result};
use document::GltfFile;
use material::Materials;
pub(super) use material::to_srgb;
use primitive::{Binding, PrimitiveReader};
use skeleton::Skeleton;

pub(super) fn recognise(path: &AssetPath, bytes: &[u8]) -> bool {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start();
    text.starts_with(b"{") && (path.extension() == "gltf" || text.windows(7).any(|word| word == b"\"asset\""))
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
                let instances = extensions::instances(&document, index, ctx)?;
                Binding::Rigid { by: placed.to_bone, world: placed.world, bone, instances }
            }
        };
        let name = node.name.as_deref().or(mesh.name.as_deref()).unwrap_or_default();
        ctx.reserve_memory(mesh.primitives.len() + 1, 1024 + name.len())?;
        let part = ctx.add_part(name, Some(placed.world.translation.into()));
        let first = ctx.raw.model.meshes.len();
        let shape_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        for primitive in &mesh.primitives {
            let surface = materials.get(primitive.material, ctx)?;
            let reader = PrimitiveReader {
                document: &document,
                primitive,
                shape_weights,
                location: format!("mesh {mesh_index}"),
            };
            reader.add(&part, surface, &binding, ctx)?;
        }
        stored[mesh_index.value()] = ctx.raw.model.meshes[first..].iter().map(|mesh| mesh.triangles.len()).sum();
    }
    ctx.raw.counts.stored_triangles = Some(stored.iter().sum());
    ctx.raw.counts.textures = Some(root.images.len());
    extensions::warn_of_dropped(root, ctx);
    animation::read(&document, &skeleton, ctx)
}
