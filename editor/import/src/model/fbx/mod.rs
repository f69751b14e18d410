//! FBX, binary and text, read by `ufbx` and written as glTF. A node keeps its index.

mod animation;
mod material;
mod mesh;
mod nodes;
mod null_records;
mod pictures;

use glam::{Quat, Vec3};
use ridgeline_formats::{AssetPath, Error, Result};
use serde_json::json;
use ufbx::{AllocatorOpts, ErrorType, LoadOpts, Scene, SceneRoot, WarningType};

use super::{
    glb::{Glb, memory_budget},
    textures::Textures,
};

const BINARY_MAGIC: &[u8] = b"Kaydara FBX Binary";
const MAX_MEMORY: usize = 2 << 30;
const MAX_NODE_DEPTH: u32 = 1024;

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes)
}

pub(super) fn recognise(bytes: &[u8]) -> bool {
    let start = without_byte_order_mark(&bytes[..bytes.len().min(4096)]).trim_ascii_start();
    let is_header = |line: &[u8]| line.starts_with(b"FBXHeaderExtension:");
    start.starts_with(BINARY_MAGIC) || start.starts_with(b"; FBX") || start.split(|&byte| byte == b'\n').any(is_header)
}

pub(super) fn convert(
    path: &AssetPath,
    bytes: &[u8],
    textures: &mut Textures,
    warnings: &mut Vec<String>,
) -> Result<Glb> {
    let scene = load(path, bytes)?;
    let asset = json!({"version": "2.0", "generator": "Ridgeline"});
    let mut glb = Glb::new(path, bytes.len(), json!({"asset": asset, "scene": 0}));
    nodes::write(&scene, &mut glb, textures, warnings)?;
    for take in &scene.anim_stacks {
        animation::write(&scene, take, bytes.len(), &mut glb, warnings)?;
    }
    if glb.json["meshes"].is_null() && glb.json["animations"].is_null() {
        let cause = match scene.nurbs_surfaces.is_empty() {
            true => "this FBX file has no meshes and no animation; it may be cut short",
            false => "this FBX file has only NURBS surfaces; convert them to polygons and export it again",
        };
        return Err(Error::new(path, cause));
    }
    warnings.extend(losses(&scene).map(str::to_owned));
    warnings.sort();
    warnings.dedup();
    Ok(glb)
}

fn allocator(file_size: usize) -> AllocatorOpts {
    AllocatorOpts { memory_limit: memory_budget(file_size).min(MAX_MEMORY), ..AllocatorOpts::default() }
}

/// In glTF's axes and metres, with FBX's pivots and other extra transforms folded into plain ones.
fn load(path: &AssetPath, bytes: &[u8]) -> Result<SceneRoot> {
    if is_unfinished_text(bytes) {
        return Err(Error::new(path, "this FBX file is cut short"));
    }
    let options = LoadOpts {
        temp_allocator: allocator(bytes.len()),
        result_allocator: allocator(bytes.len()),
        node_depth_limit: MAX_NODE_DEPTH,
        file_format: ufbx::FileFormat::Fbx,
        load_external_files: false,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        pivot_handling: ufbx::PivotHandling::AdjustToRotationPivot,
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        generate_missing_normals: true,
        clean_skin_weights: true,
        ..LoadOpts::default()
    };
    let restored = null_records::restore(bytes);
    let bytes = restored.as_deref().unwrap_or(without_byte_order_mark(bytes));
    ufbx::load_memory(bytes, options).map_err(|error| Error::new(path, explain(&error)))
}

/// `ufbx` takes the end of the text to close whatever is open.
fn is_unfinished_text(bytes: &[u8]) -> bool {
    let is_statement = |line: &&[u8]| line.first().is_some_and(|&first| first != b';' && first.is_ascii_graphic());
    let last_statement = || bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).rfind(is_statement);
    !bytes.starts_with(BINARY_MAGIC) && !last_statement().is_some_and(|line| line.contains(&b'}'))
}

fn explain(error: &ufbx::Error) -> String {
    match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => {
            "this FBX file is damaged or too large: it would unfold to more memory than is allowed for its size".into()
        }
        ErrorType::NodeDepthLimit => format!("this FBX file nests its objects more than {MAX_NODE_DEPTH} deep"),
        ErrorType::UnsupportedVersion => "this version of FBX can't be read; export it as FBX 2020 or earlier".into(),
        ErrorType::TruncatedFile => "this FBX file is cut short".into(),
        _ => "this FBX file is damaged or cut short".into(),
    }
}

/// What the author saw and the game won't show.
fn losses(scene: &Scene) -> impl Iterator<Item = &'static str> {
    let damage = [WarningType::TruncatedArray, WarningType::MissingGeometryData, WarningType::IndexClamped];
    let has_lines = scene.meshes.iter().any(|mesh| mesh.num_line_faces + mesh.num_point_faces > 0);
    let is_damaged = scene.metadata.warnings.iter().any(|warning| damage.contains(&warning.type_));
    let losses = [
        (is_damaged, "some of its mesh data is damaged, so parts may look wrong"),
        (has_lines, "points and lines were left out"),
        (!scene.nurbs_surfaces.is_empty(), "NURBS surfaces were left out; convert them to polygons"),
        (!scene.cache_deformers.is_empty(), "geometry caches were left out; only bones and nodes animate"),
        (!scene.lights.is_empty(), "its lights were left out"),
    ];
    losses.into_iter().filter_map(|(applies, warning)| applies.then_some(warning))
}

fn vector(value: ufbx::Vec3) -> Vec3 {
    Vec3::new(value.x as f32, value.y as f32, value.z as f32)
}

fn rotation(value: ufbx::Quat) -> Quat {
    Quat::from_xyzw(value.x as f32, value.y as f32, value.z as f32, value.w as f32)
}
