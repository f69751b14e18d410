//! A glTF file's JSON and buffers. The `gltf` crate's own accessors panic on damaged files, so these check each step.

use base64::Engine;
use gltf::json::{
    self, Index, Root,
    accessor::{ComponentType, sparse::Sparse},
    root::Get,
    validation::{Checked, USize64},
};

use super::{Bytes, ReadContext, extensions};
use crate::{Error, Result};

pub(super) struct GltfFile<'a> {
    file: &'a str,
    /// The same JSON, for the extensions that the crate leaves out. Null if the file uses none.
    pub untyped: json::Value,
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

fn number(value: USize64) -> usize {
    usize::try_from(value.0).unwrap_or(usize::MAX)
}

fn wrong_version(file: &str, version: usize) -> Error {
    Error::new(file, format!("this is a glTF model, version {version}; only version 2 is read"))
}

/// The JSON and the binary chunk of a GLB file.
fn split(file: Bytes<'_>) -> Result<(&[u8], &[u8])> {
    let header = file.slice(0, 20, "the header")?;
    if header.size(4) != 2 {
        return Err(wrong_version(file.file, header.size(4)));
    }
    let file = file.slice(0, header.size(8), "the length that it states")?;
    let json = file.slice(20, header.size(12), "the JSON")?.data;
    let rest = 20 + json.len();
    Ok((json, file.slice(rest + 8, file.size(rest), "the binary data")?.data))
}

fn parse(file: &str, text: &[u8]) -> Result<Root> {
    let error = match Root::from_slice(text) {
        Ok(root) => return Ok(root),
        Err(error) => error,
    };
    let mut all: json::Value = json::deserialize::from_slice(text).unwrap_or_default();
    if all["asset"]["version"].to_string().trim_matches('"').starts_with('1') {
        return Err(wrong_version(file, 1));
    }
    // The crate insists on two fields that the format lets go: a scene's nodes and a channel's node.
    for scene in list(&mut all, "scenes").into_iter().flatten().filter_map(json::Value::as_object_mut) {
        scene.entry("nodes").or_insert(json::Value::Array(Vec::new()));
    }
    for channels in list(&mut all, "animations").into_iter().flatten().filter_map(|it| list(it, "channels")) {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    json::deserialize::from_value(all).map_err(|_| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        let location = format!("line {}, column {}", error.line(), error.column());
        Error::new(file, format!("the file is damaged or cut short: {cause}")).at(location)
    })
}

fn list<'a>(object: &'a mut json::Value, key: &str) -> Option<&'a mut Vec<json::Value>> {
    object.get_mut(key)?.as_array_mut()
}

/// What a `data:` address holds, or None if it names a file.
pub(super) fn embedded(uri: &str) -> Option<Result<Vec<u8>, base64::DecodeError>> {
    let (_, encoded) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(base64::engine::general_purpose::STANDARD_NO_PAD.decode(encoded.trim_end_matches('=')))
}

/// Undoes escapes such as `%20`.
pub(super) fn file_name(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned()
}

impl<'a> GltfFile<'a> {
    pub(super) fn read(file: Bytes<'a>, ctx: &mut ReadContext) -> Result<Self> {
        let (json, binary) = if file.data.starts_with(b"glTF") { split(file)? } else { (file.data, &[][..]) };
        let json = json.strip_prefix(b"\xef\xbb\xbf").unwrap_or(json);
        let json = &json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let root = parse(file.file, json)?;
        extensions::check_required(file.file, &root)?;
        let untyped = if root.extensions_used.is_empty() { None } else { json::deserialize::from_slice(json).ok() };
        let mut document = Self { file: file.file, untyped: untyped.unwrap_or_default(), root, buffers: Vec::new() };
        for (index, buffer) in document.root.buffers.iter().enumerate() {
            let damaged = |error: base64::DecodeError| document.damaged(&format!("buffer {index}"), &error.to_string());
            let data = match (buffer.uri.as_deref(), buffer.uri.as_deref().and_then(embedded)) {
                (None, _) if index == 0 => binary.to_vec(),
                (None, _) => Vec::new(),
                (_, Some(decoded)) => decoded.map_err(damaged)?,
                (Some(uri), None) => {
                    let name = file_name(uri);
                    let missing = format!("its data is in \"{name}\", and no such .bin file is beside it");
                    let path = ctx.search.find(&name, &["bin", "glbin", "glbuf"]);
                    ctx.read_companion(&path.ok_or_else(|| Error::new(file.file, missing))?)?
                }
            };
            ctx.reserve_memory(data.len(), 1)?;
            document.buffers.push(data);
        }
        Ok(document)
    }

    pub(super) fn damaged(&self, location: &str, cause: &str) -> Error {
        Error::new(self.file, format!("the file is damaged or cut short: {cause}")).at(location)
    }

    /// `what` is such as "mesh".
    pub(super) fn get<T>(&self, index: Index<T>, what: &str) -> Result<&T>
    where
        Root: Get<T>,
    {
        self.root.get(index).ok_or_else(|| self.damaged(&format!("{what} {index}"), "it is used but is not there"))
    }

    pub(super) fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8]> {
        let view = self.get(index, "buffer view")?;
        let start = view.byte_offset.map_or(0, number);
        let range = start..start.saturating_add(number(view.byte_length));
        let data = self.buffers.get(view.buffer.value()).and_then(|buffer| buffer.get(range));
        data.ok_or_else(|| self.damaged(&format!("buffer view {index}"), "it runs past the end of its buffer"))
    }

    /// The first `N` components of each element; those that it lacks are one. Doubles hold any index exactly.
    pub(super) fn values<const N: usize, T: Copy>(
        &self,
        index: Index<json::Accessor>,
        ctx: &mut ReadContext,
        make: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let accessor = self.get(index, "accessor")?;
        let damaged = |cause: &str| self.damaged(&format!("accessor {index}"), cause);
        let (Checked::Valid(component), Checked::Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(damaged("its type is unknown"));
        };
        let count = number(accessor.count);
        let layout = Layout { component: component.0, width: shape.multiplicity(), normalized: accessor.normalized };
        let elements = |view: Index<json::buffer::View>, offset: usize, count: usize, layout: Layout| {
            let stride = self.get(view, "buffer view")?.byte_stride.map_or(0, |stride| stride.0).max(layout.size());
            let data = self.view(view)?.get(offset..).unwrap_or_default();
            let fits = count == 0 || (count - 1).saturating_mul(stride).saturating_add(layout.size()) <= data.len();
            fits.then(|| data.chunks(stride).take(count))
                .ok_or_else(|| damaged("it runs past the end of its buffer view"))
        };
        let offset = accessor.byte_offset.map_or(0, number);
        let stored = accessor.buffer_view.map(|view| elements(view, offset, count, layout)).transpose()?;
        ctx.reserve_memory(count, size_of::<T>())?;
        let mut values = match stored {
            Some(stored) => stored.map(|element| make(layout.read(element))).collect(),
            None => vec![make([0.0; N]); count],
        };
        if let Some(Sparse { count, indices, values: changes, .. }) = &accessor.sparse {
            let Checked::Valid(kind) = indices.component_type else { return Err(damaged("its type is unknown")) };
            let (index_layout, count) = (Layout { component: kind.0, width: 1, normalized: false }, number(*count));
            let indices = elements(indices.buffer_view, number(indices.byte_offset), count, index_layout)?;
            let changes = elements(changes.buffer_view, number(changes.byte_offset), count, layout)?;
            ctx.reserve_memory(count, size_of::<T>())?;
            for (index, element) in indices.zip(changes) {
                let value = values.get_mut(index_layout.read::<1>(index)[0] as usize);
                *value.ok_or_else(|| damaged("it changes an element that it lacks"))? = make(layout.read(element));
            }
        }
        Ok(values)
    }

    /// As [`Self::values`], with zero for what is not a number.
    pub(super) fn floats<const N: usize, T: Copy>(
        &self,
        index: Index<json::Accessor>,
        ctx: &mut ReadContext,
        make: impl Fn([f32; N]) -> T,
    ) -> Result<Vec<T>> {
        self.values(index, ctx, |values| make(values.map(|value| if value.is_finite() { value as f32 } else { 0.0 })))
    }
}

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

impl Layout {
    fn size(self) -> usize {
        self.component.size() * self.width
    }

    fn read<const N: usize>(self, element: &[u8]) -> [f64; N] {
        let element = Bytes::new("", element);
        std::array::from_fn(|index| {
            let at = index * self.component.size();
            let (value, full) = match self.component {
                _ if index >= self.width => return 1.0,
                ComponentType::I8 => (f64::from(element.data[at] as i8), 127.0),
                ComponentType::U8 => (element.data[at].into(), 255.0),
                ComponentType::I16 => (element.i16(at).into(), 32_767.0),
                ComponentType::U16 => (element.u16(at).into(), 65_535.0),
                ComponentType::U32 => return element.size(at) as f64,
                ComponentType::F32 => return f32::from_bits(element.size(at) as u32).into(),
            };
            if self.normalized { (value / full).max(-1.0) } else { value }
        })
    }
}
