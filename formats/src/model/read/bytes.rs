//! Reads little-endian records. A table is checked against the file once, so its fields need no check of their own.

use std::fmt::Display;

use glam::Vec3;

use crate::{Error, Result, text};

/// A coordinate past this is damage, and sums of such would overflow.
pub(in crate::model) const MAX_COORDINATE: f32 = 1e9;

/// A slice of a file, with its offset for error messages.
#[derive(Clone, Copy)]
pub(super) struct Bytes<'a> {
    pub file: &'a str,
    /// Where it lies in the file.
    pub start: usize,
    pub data: &'a [u8],
}

impl<'a> Bytes<'a> {
    pub(super) fn new(file: &'a str, data: &'a [u8]) -> Self {
        Self { file, start: 0, data }
    }

    pub(super) fn error(&self, at: usize, cause: impl Display) -> Error {
        Error::new(self.file, cause).at(format!("byte {}", self.start.saturating_add(at)))
    }

    pub(super) fn damaged(&self, at: usize, cause: impl Display) -> Error {
        self.error(at, format!("the file is damaged: {cause}"))
    }

    /// `what` is such as "the header".
    pub(super) fn slice(&self, at: usize, length: usize, what: &str) -> Result<Self> {
        let data = if length == 0 { Some(&[][..]) } else { self.data.get(at..at.saturating_add(length)) };
        let Some(data) = data else {
            let end = self.start + self.data.len();
            let cause = format!("the file is cut short or damaged: there is no room for {what} before byte {end}");
            return Err(self.error(at, cause));
        };
        Ok(Self { file: self.file, start: self.start.saturating_add(at), data })
    }

    pub(super) fn table(&self, at: usize, count: usize, size: usize, what: &str) -> Result<Table<'a>> {
        Ok(Table { bytes: self.slice(at, count.saturating_mul(size), what)?, size, count })
    }

    fn array<const N: usize>(&self, at: usize) -> [u8; N] {
        self.data.get(at..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
    }

    pub(super) fn u16(&self, at: usize) -> u16 {
        u16::from_le_bytes(self.array(at))
    }

    pub(super) fn i16(&self, at: usize) -> i16 {
        i16::from_le_bytes(self.array(at))
    }

    pub(super) fn i32(&self, at: usize) -> i32 {
        i32::from_le_bytes(self.array(at))
    }

    /// A count, index or offset. A negative one comes out too large for any table.
    pub(super) fn size(&self, at: usize) -> usize {
        u32::from_le_bytes(self.array(at)) as usize
    }

    /// None for what is not a number, or is absurdly large.
    pub(super) fn try_f32(&self, at: usize) -> Option<f32> {
        Some(f32::from_le_bytes(self.array(at))).filter(|value| value.abs() <= MAX_COORDINATE)
    }

    pub(super) fn f32(&self, at: usize) -> Result<f32> {
        self.try_f32(at).ok_or_else(|| self.damaged(at, "this is not a usable number"))
    }

    pub(super) fn vec3(&self, at: usize) -> Result<Vec3> {
        Ok(Vec3::new(self.f32(at)?, self.f32(at + 4)?, self.f32(at + 8)?))
    }

    /// Checks that `index`, found at `at`, is one of `count` of `what`.
    pub(super) fn index(&self, at: usize, index: usize, count: usize, what: &str) -> Result<usize> {
        let missing = || self.damaged(at, format_args!("there is no {what} {index} among {count}"));
        (index < count).then_some(index).ok_or_else(missing)
    }

    /// The text of a field, up to its first NUL.
    pub(super) fn name(&self, at: usize, length: usize) -> String {
        let field = self.data.get(at..).unwrap_or_default();
        let field = field[..length.min(field.len())].split(|&byte| byte == 0).next().unwrap_or_default();
        text::decode_or_latin1(field).replace(char::is_control, "")
    }
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub bytes: Bytes<'a>,
    pub count: usize,
    size: usize,
}

impl<'a> Table<'a> {
    /// `index` is below `count`.
    pub(super) fn row(&self, index: usize) -> Bytes<'a> {
        let at = index * self.size;
        Bytes { file: self.bytes.file, start: self.bytes.start + at, data: &self.bytes.data[at..at + self.size] }
    }

    pub(super) fn rows(self) -> impl ExactSizeIterator<Item = Bytes<'a>> + Clone {
        (0..self.count).map(move |index| self.row(index))
    }
}
