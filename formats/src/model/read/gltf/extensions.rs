//! Which of glTF's extensions are read, left out or refused. Also instancing.

use glam::{Affine3A, Vec3, Vec4};
use gltf::json::{self, Index, Root, animation::Property, validation::Checked};

use super::{GltfFile, ReadContext, skeleton::unit_rotation};
use crate::{Error, Result};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// Those that are read, or that change nothing that we draw. A texture that can't be read has a warning of its own.
const SUPPORTED: [&str; 16] = [
    INSTANCING,
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "MSFT_lod",
    "MSFT_texture_dds",
];

/// With what the model then lacks.
const DROPPED: [(&str, &str); 11] = [
    ("KHR_animation_pointer", "animated materials"),
    ("KHR_lights_punctual", "lights"),
    ("KHR_materials_anisotropy", "brushed highlights"),
    ("KHR_materials_clearcoat", "clear coats"),
    ("KHR_materials_diffuse_transmission", "backlighting effects"),
    ("KHR_materials_dispersion", "dispersion effects"),
    ("KHR_materials_iridescence", "iridescent colours"),
    ("KHR_materials_sheen", "sheens"),
    ("KHR_materials_variants", "material variants"),
    ("KHR_materials_volume", "refraction effects"),
    ("EXT_lights_image_based", "environment lights"),
];

/// An import unpacks these. Where one is not required, the file has the plain data too.
const COMPRESSION: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
];

fn find(table: &[(&str, &'static str)], extension: &str) -> Option<&'static str> {
    table.iter().find(|(name, _)| *name == extension).map(|(_, words)| *words)
}

pub(super) fn check_required(file: &str, root: &Root) -> Result<()> {
    if let Some(version) = root.asset.min_version.as_ref().filter(|version| *version != "2.0") {
        return Err(Error::new(file, format!("this model needs glTF {version}; export it as glTF 2.0")));
    }
    let is_unread = |name: &&String| !SUPPORTED.contains(&name.as_str()) && find(&DROPPED, name).is_none();
    let Some(name) = root.extensions_required.iter().find(is_unread) else { return Ok(()) };
    Err(match find(&COMPRESSION, name) {
        Some(packer) => Error::new(file, format!("this glTF model is packed with {packer}; import it to unpack it")),
        None => Error::new(file, format!("this glTF model needs the unknown extension {name}; export it without")),
    })
}

pub(super) fn warn_of_dropped(root: &Root, ctx: &mut ReadContext) {
    for name in root.extensions_used.iter().filter(|name| !SUPPORTED.contains(&name.as_str())) {
        match find(&DROPPED, name) {
            Some(what) => ctx.warn(format!("its {what} were left out ({name})")),
            None if find(&COMPRESSION, name).is_some() => {}
            None => ctx.warn(format!("whatever the unknown extension {name} adds was left out")),
        }
    }
    let mut channels = root.animations.iter().flat_map(|animation| &animation.channels);
    if channels.any(|channel| matches!(channel.target.path, Checked::Valid(Property::MorphTargetWeights))) {
        ctx.warn("its shape keys stay at their default weights; only bones and nodes animate".into());
    }
}

/// Where each copy of a node's mesh is, in the node's space.
pub(super) fn instances(document: &GltfFile, node: usize, ctx: &mut ReadContext) -> Result<Vec<Affine3A>> {
    let attributes = &document.untyped["nodes"][node]["extensions"][INSTANCING]["attributes"];
    let mut read = |name: &str| -> Result<Vec<Vec4>> {
        let accessor = attributes[name].as_u64().map(|index| Index::<json::Accessor>::new(index as u32));
        accessor.map_or(Ok(Vec::new()), |accessor| document.floats(accessor, ctx, Vec4::from_array))
    };
    let (translations, rotations, scales) = (read("TRANSLATION")?, read("ROTATION")?, read("SCALE")?);
    let instance = |index: usize| {
        Affine3A::from_scale_rotation_translation(
            scales.get(index).map_or(Vec3::ONE, |scale| scale.truncate()),
            unit_rotation(rotations.get(index).copied().unwrap_or(Vec4::W)),
            translations.get(index).map_or(Vec3::ZERO, |translation| translation.truncate()),
        )
    };
    let count = translations.len().max(rotations.len()).max(scales.len()).max(1);
    ctx.reserve_memory(count, size_of::<Affine3A>())?;
    Ok((0..count).map(instance).collect())
}
