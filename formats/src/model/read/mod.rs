//! One reader for each format. Each fills a `RawModel` with what the file holds, in the file's own axes and units.

mod bytes;
mod frame_names;
mod gltf;
mod goldsrc;
mod md2;
pub(super) mod normals;
mod obj;
mod polygon;
mod quake;
mod reading;
mod swatches;
mod three_ds;
mod weld;

pub(super) use bytes::LARGEST_NUMBER;
pub use reading::Format;
pub(super) use reading::{PictureFiles, Purpose, Scene};

use crate::{AssetPath, Error, Result, content, import_settings::ImportSettings, source::Source};
use bytes::Bytes;
use reading::Reading;

pub const EXTENSIONS: &[&str] = &["md2", "mdl", "3ds", "gltf", "glb", "obj"];

fn recognise(path: &AssetPath, bytes: &[u8]) -> Option<Format> {
    match bytes {
        [b'I', b'D', b'P', b'2', 8, 0, 0, 0, ..] => Some(Format::Md2),
        [b'I', b'D', b'P', b'O', 6, 0, 0, 0, ..] => Some(Format::Quake),
        [b'I', b'D', b'S', b'T', 10, 0, 0, 0, ..] | [b'I', b'D', b'S', b'Q', ..] => Some(Format::GoldSrc),
        [b'g', b'l', b'T', b'F', ..] => Some(Format::Gltf),
        _ if three_ds::recognise(bytes) => Some(Format::ThreeDs),
        _ if content::describe(bytes).is_some() => None,
        _ if gltf::recognise(path, bytes) => Some(Format::Gltf),
        _ => obj::recognise(bytes).then_some(Format::Obj),
    }
}

pub(crate) fn is_model(path: &AssetPath, bytes: &[u8]) -> bool {
    recognise(path, bytes).is_some()
}

pub(super) fn read(
    source: &dyn Source,
    path: &AssetPath,
    data: &[u8],
    settings: &ImportSettings,
    purpose: Purpose,
) -> Result<Scene> {
    let Some(format) = recognise(path, data) else {
        if (1..8).contains(&data.len()) {
            return Err(Error::new(path, "the file is cut short").at(format!("byte {}", data.len())));
        }
        return Err(content::refusal(path, data, "a model", "MD2, Quake or GoldSrc MDL, 3DS, glTF or OBJ"));
    };
    let mut reading = Reading::new(source, path, settings, purpose, format, data.len());
    let reader = match format {
        Format::Md2 => md2::read,
        Format::Quake => quake::read,
        Format::GoldSrc => goldsrc::read,
        Format::ThreeDs => three_ds::read,
        Format::Gltf => gltf::read,
        Format::Obj => obj::read,
    };
    reader(Bytes::new(path, data), &mut reading)?;
    Ok(reading.into_scene())
}
