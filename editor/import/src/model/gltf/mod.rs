//! Unpacks compressed glTF. The JSON is edited in place, so that all else in the file is kept.

mod draco;
mod images;
mod meshopt;

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use ridgeline_formats::{
    AssetPath, Error, Result,
    io::{
        file_search::FileSearch,
        source::{MAX_FILE_BYTES, Source},
    },
};
use serde_json::Value;

use super::{
    glb::{Glb, items, number},
    textures::Textures,
};

/// None unless this is a glTF file with something to unpack.
pub(super) fn convert(
    source: &dyn Source,
    path: &AssetPath,
    bytes: &[u8],
    textures: &mut Textures,
    warnings: &mut Vec<String>,
) -> Result<Option<Glb>> {
    let Some((mut json, binary)) = parse(bytes) else { return Ok(None) };
    let extensions =
        [&[draco::EXTENSION][..], &meshopt::EXTENSIONS, &images::EXTENSIONS.map(|(name, _)| name)].concat();
    let mut is_packed = false;
    for list in ["extensionsUsed", "extensionsRequired"] {
        let is_kept = |name: &&Value| !extensions.iter().any(|unpacked| name == unpacked);
        let kept: Vec<Value> = items(&json[list]).iter().filter(is_kept).cloned().collect();
        is_packed |= kept.len() < items(&json[list]).len();
        remove(&mut json, list);
        if !kept.is_empty() {
            json[list] = kept.into();
        }
    }
    let mut glb = match read_views(source, path, json, binary) {
        Ok(glb) => glb,
        // What is wrong with a plain file is for its reader to say.
        Err(_) if !is_packed => return Ok(None),
        Err(error) => return Err(error),
    };
    draco::decode_all(&mut glb)?;
    images::choose_sources(&mut glb, warnings);
    let had_other_images = images::convert_all(&mut glb, textures);
    Ok((is_packed || had_other_images).then_some(glb))
}

/// The JSON of a glTF 2 file, and the binary chunk of a GLB.
pub(super) fn parse(bytes: &[u8]) -> Option<(Value, &[u8])> {
    let (text, binary) = if bytes.starts_with(b"glTF") {
        let length = u32::from_le_bytes(*bytes.get(12..)?.first_chunk()?);
        let (text, rest) = bytes.get(20..)?.split_at_checked(length as usize)?;
        (text, rest.get(8..).unwrap_or_default())
    } else {
        (bytes, &[][..])
    };
    let text = text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text);
    // Only the first value is read, because some exporters pad with zeros.
    let json: Value = serde_json::Deserializer::from_slice(text).into_iter().next()?.ok()?;
    json["asset"]["version"].as_str()?.starts_with('2').then_some((json, binary))
}

fn read_buffers(source: &dyn Source, path: &AssetPath, list: &Value, binary: &[u8]) -> Result<Vec<Vec<u8>>> {
    let mut search = FileSearch::new(source, path);
    let (mut buffers, mut total) = (Vec::new(), 0);
    for (index, buffer) in items(list).iter().enumerate() {
        let bytes = match buffer["uri"].as_str() {
            _ if meshopt::is_fallback(buffer) => Vec::new(),
            None if index == 0 => binary.to_vec(),
            None => Vec::new(),
            Some(uri) if uri.starts_with("data:") => embedded(uri).unwrap_or_default(),
            Some(uri) => {
                let name = file_name(uri);
                let missing = format!("its data is in \"{name}\", and no such .bin file is beside it");
                let found = search.find(&name, &["bin", "glbin", "glbuf"]);
                source.read(&found.ok_or_else(|| Error::new(path, missing))?)?
            }
        };
        total += bytes.len() as u64;
        if total > MAX_FILE_BYTES {
            return Err(Error::new(path, format!("the model's data is larger than {} MB", MAX_FILE_BYTES >> 20)));
        }
        buffers.push(bytes);
    }
    Ok(buffers)
}

/// Decodes the views that meshopt packed.
fn read_views(source: &dyn Source, path: &AssetPath, mut json: Value, binary: &[u8]) -> Result<Glb> {
    let buffers = read_buffers(source, path, &remove(&mut json, "buffers"), binary)?;
    let views = remove(&mut json, "bufferViews");
    let mut glb = Glb::new(path, buffers.iter().map(Vec::len).sum(), json);
    for (index, mut view) in items(&views).iter().cloned().enumerate() {
        let location = format!("buffer view {index}");
        let packed = meshopt::EXTENSIONS.iter().find_map(|name| take_extension(&mut view, name));
        let stored = slice(&buffers, packed.as_ref().unwrap_or(&view));
        let stored = stored.ok_or_else(|| glb.damaged(&location, "it runs past the end of its buffer"))?;
        let bytes = match packed {
            Some(packed) => meshopt::decode(&mut glb, &location, &packed, stored)?,
            None => glb.reserve(stored.len(), 1).map(|()| stored.to_vec())?,
        };
        glb.views.push(bytes);
        glb.push("bufferViews", view);
    }
    Ok(glb)
}

fn slice<'a>(buffers: &'a [Vec<u8>], view: &Value) -> Option<&'a [u8]> {
    let buffer = buffers.get(number(&view["buffer"])?)?;
    buffer.get(number(&view["byteOffset"]).unwrap_or(0)..)?.get(..number(&view["byteLength"])?)
}

/// What a `data:` address holds.
fn embedded(uri: &str) -> Option<Vec<u8>> {
    STANDARD_NO_PAD.decode(uri.strip_prefix("data:")?.split_once(',')?.1.trim_end_matches('=')).ok()
}

fn file_name(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

fn remove(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.remove(key)).unwrap_or_default()
}

/// If this gives anything, `owner` is an object.
fn take_extension(owner: &mut Value, name: &str) -> Option<Value> {
    let extensions = owner.get_mut("extensions")?.as_object_mut()?;
    let taken = extensions.remove(name)?;
    if extensions.is_empty() {
        remove(owner, "extensions");
    }
    Some(taken)
}
