//! A GLB file in the making: its JSON, the bytes of each buffer view, and a limit on how large it may grow.

use ridgeline_formats::{AssetPath, Error, Result, io::source::MAX_FILE_BYTES};
use serde_json::{Value, json};

/// Compression lets a small file expand into a large model, but only this far.
const BASE_BUDGET: usize = 128 << 20;
const BUDGET_PER_BYTE: usize = 64;

pub(super) const UNSIGNED_SHORT: u32 = 5123;
pub(super) const UNSIGNED_INT: u32 = 5125;
pub(super) const FLOAT: u32 = 5126;

pub(super) struct Glb {
    /// An object. Where each buffer view lies is filled in last.
    pub json: Value,
    pub views: Vec<Vec<u8>>,
    file: AssetPath,
    budget: usize,
}

/// The memory that converting a file of this size may take.
pub(super) fn memory_budget(file_size: usize) -> usize {
    BASE_BUDGET.saturating_add(file_size.saturating_mul(BUDGET_PER_BYTE))
}

impl Glb {
    /// `file` is the one that is being converted.
    pub(super) fn new(file: &AssetPath, file_size: usize, json: Value) -> Self {
        let budget = memory_budget(file_size).min(MAX_FILE_BYTES as usize);
        Self { json, views: Vec::new(), file: file.clone(), budget }
    }

    pub(super) fn damaged(&self, location: &str, cause: impl std::fmt::Display) -> Error {
        Error::new(&self.file, format!("the file is damaged or cut short: {cause}")).at(location)
    }

    pub(super) fn too_large(&self) -> Error {
        let limit = MAX_FILE_BYTES >> 20;
        Error::new(&self.file, format!("the model would unfold past {limit} MB, or far past what its size can need"))
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.budget
    }

    /// Accounts for data before it is made.
    pub(super) fn reserve(&mut self, count: usize, bytes_each: usize) -> Result<()> {
        self.budget = self.budget.checked_sub(count.saturating_mul(bytes_each)).ok_or_else(|| self.too_large())?;
        Ok(())
    }

    /// Adds to one of the file's lists, and returns the item's index.
    pub(super) fn push(&mut self, list: &str, item: Value) -> usize {
        match &mut self.json[list] {
            Value::Array(items) => {
                items.push(item);
                items.len() - 1
            }
            absent => {
                *absent = json!([item]);
                0
            }
        }
    }

    pub(super) fn use_extension(&mut self, name: &str) {
        if !items(&self.json["extensionsUsed"]).iter().any(|used| used == name) {
            self.push("extensionsUsed", name.into());
        }
    }

    pub(super) fn add_view(&mut self, bytes: Vec<u8>) -> usize {
        self.views.push(bytes);
        self.push("bufferViews", json!({}))
    }

    /// Returns the index of an accessor for `bytes`, which hold elements of `width` components.
    pub(super) fn add_accessor(&mut self, bytes: Vec<u8>, component: u32, width: usize) -> usize {
        let count = bytes.len() / width / if component == UNSIGNED_SHORT { 2 } else { 4 };
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let view = self.add_view(bytes);
        self.push("accessors", json!({"bufferView": view, "componentType": component, "count": count, "type": shape}))
    }

    pub(super) fn add_floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.add_accessor(values.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect(), FLOAT, N)
    }

    /// glTF wants the range of positions and of times.
    pub(super) fn add_floats_with_range<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let index = self.add_floats(values);
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let ends = (0..N).map(|axis| values.iter().map(|value| value[axis]).reduce(pick));
            self.json["accessors"][index][key] = ends.collect();
        }
        index
    }

    pub(super) fn add_indices(&mut self, indices: &[u32]) -> usize {
        if indices.iter().all(|&index| index < u16::MAX.into()) {
            let bytes = indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect();
            return self.add_accessor(bytes, UNSIGNED_SHORT, 1);
        }
        self.add_accessor(indices.iter().flat_map(|index| index.to_le_bytes()).collect(), UNSIGNED_INT, 1)
    }

    pub(super) fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut binary = Vec::new();
        for (index, bytes) in std::mem::take(&mut self.views).into_iter().enumerate() {
            let view = &mut self.json["bufferViews"][index];
            (view["buffer"], view["byteOffset"], view["byteLength"]) =
                (0.into(), binary.len().into(), bytes.len().into());
            binary.extend(bytes);
            binary.resize(binary.len().next_multiple_of(4), 0);
        }
        if !binary.is_empty() {
            self.json["buffers"] = json!([{"byteLength": binary.len()}]);
        }
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let length = 28 + text.len() + binary.len();
        if length as u64 > MAX_FILE_BYTES {
            return Err(self.too_large());
        }
        let [version, length, text_length, binary_length] =
            [2, length, text.len(), binary.len()].map(|number| (number as u32).to_le_bytes());
        Ok([b"glTF", &version[..], &length, &text_length, b"JSON", &text, &binary_length, b"BIN\0", &binary].concat())
    }
}

/// Empty if `list` is absent, or is not a list.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// An index, count or offset.
pub(super) fn number(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}
