use glam::Vec3;

use crate::{Error, Result, bounds::Aabb};

/// A little-endian file as it grows.
#[derive(Default)]
pub(super) struct ByteWriter(pub(super) Vec<u8>);

impl ByteWriter {
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub(super) fn zeros(&mut self, count: usize) -> &mut Self {
        self.0.resize(self.len() + count, 0);
        self
    }

    pub(super) fn u16s(&mut self, values: &[u16]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    pub(super) fn u32s(&mut self, values: &[usize]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|&value| (value as u32).to_le_bytes()));
        self
    }

    pub(super) fn floats(&mut self, values: &[f32]) -> &mut Self {
        self.0.extend(values.iter().flat_map(|value| value.to_le_bytes()));
        self
    }

    pub(super) fn vectors(&mut self, vectors: &[Vec3]) -> &mut Self {
        vectors.iter().fold(self, |bytes, vector| bytes.floats(&vector.to_array()))
    }

    /// A field of `size` bytes that always ends in a NUL; a longer name is cut.
    pub(super) fn name(&mut self, name: &str, size: usize) -> &mut Self {
        let kept = &name.as_bytes()[..name.len().min(size - 1)];
        self.raw(kept).zeros(size - kept.len())
    }

    pub(super) fn text(&mut self, text: &str) -> &mut Self {
        self.name(text, text.len() + 1)
    }

    /// Pads to a multiple of four bytes and returns the offset reached.
    pub(super) fn align(&mut self) -> usize {
        self.zeros(self.len().next_multiple_of(4) - self.len()).len()
    }

    pub(super) fn patch(&mut self, at: usize, values: &[usize]) {
        let mut words = Self::default();
        words.u32s(values);
        self.0[at..at + words.len()].copy_from_slice(&words.0);
    }
}

pub(super) fn require(file: &str, holds: bool, cause: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(file, format!("{cause}, so it was not written"))) }
}

/// The least and greatest corners around `points`; both zero when there are none.
pub(super) fn extent(points: impl IntoIterator<Item = Vec3>) -> [Vec3; 2] {
    Aabb::from_points(points).map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max])
}
