//! One reader for each format. Each fills a `RawModel` with what the file holds, in the file's own axes and units.

mod bytes;
mod context;
mod frame_names;
mod gltf;
mod goldsrc;
mod md2;
pub(super) mod normals;
mod obj;
mod obj_text;
mod polygon;
mod quake;
mod three_ds;
mod weld;

pub(super) use bytes::MAX_COORDINATE;
pub use context::ModelFormat;
pub(super) use context::{RawModel, ReadMode, TextureFiles};

use crate::{
    AssetPath, Error, Result,
    import_settings::ImportSettings,
    io::{file_type, source::Source},
    model::scale::Unit,
};
use bytes::{Bytes, Table};
use context::ReadContext;
use weld::Welder;

pub const EXTENSIONS: &[&str] = &["md2", "mdl", "3ds", "gltf", "glb", "obj"];
const MAX_BONES: usize = 4096;
const MAX_CLIPS: usize = 4096;
const MAX_MATERIALS: usize = 4096;
/// About what a triangle and its share of the vertices take.
const TRIANGLE_BYTES: usize = 100;

fn recognise(path: &AssetPath, bytes: &[u8]) -> Option<ModelFormat> {
    match bytes {
        [b'I', b'D', b'P', b'2', 8, 0, 0, 0, ..] => Some(ModelFormat::Md2),
        [b'I', b'D', b'P', b'O', 6, 0, 0, 0, ..] => Some(ModelFormat::Quake),
        [b'I', b'D', b'S', b'T', 10, 0, 0, 0, ..] | [b'I', b'D', b'S', b'Q', ..] => Some(ModelFormat::GoldSrc),
        [b'g', b'l', b'T', b'F', ..] => Some(ModelFormat::Gltf),
        _ if three_ds::recognise(bytes) => Some(ModelFormat::ThreeDs),
        _ if gltf::recognise(path, bytes) => Some(ModelFormat::Gltf),
        _ => obj_text::recognise(bytes).then_some(ModelFormat::Obj),
    }
}

pub fn is_model(path: &AssetPath, bytes: &[u8]) -> bool {
    recognise(path, bytes).is_some()
}

pub(super) fn read(
    source: &dyn Source,
    path: &AssetPath,
    data: &[u8],
    settings: &ImportSettings,
    mode: ReadMode,
) -> Result<RawModel> {
    // A game holds only cooked models, and the readers would be a tenth of a web game's runtime.
    if cfg!(target_family = "wasm") {
        return Err(Error::new(path, "this model is not one that an export has written"));
    }
    let Some(format) = recognise(path, data) else {
        if (1..8).contains(&data.len()) {
            return Err(Error::new(path, "the file is cut short").at(format!("byte {}", data.len())));
        }
        return Err(file_type::wrong_type(path, data, "a model", "MD2, Quake or GoldSrc MDL, 3DS, glTF or OBJ"));
    };
    let mut ctx = ReadContext::new(source, path, settings, mode, format, data.len());
    if format == ModelFormat::Obj {
        ctx.raw.unit = Unit::in_obj_comment(data);
    }
    let reader = match format {
        ModelFormat::Md2 => md2::read,
        ModelFormat::Quake => quake::read,
        ModelFormat::GoldSrc => goldsrc::read,
        ModelFormat::ThreeDs => three_ds::read,
        ModelFormat::Gltf | ModelFormat::Fbx => gltf::read,
        ModelFormat::Obj => obj::read,
    };
    reader(Bytes::new(path, data), &mut ctx)?;
    Ok(ctx.finish())
}
