//! Versions and migrations. Each stored format has its own version, and a chain of steps that brings the text of any
//! earlier one up to date as it is read. All other code sees only the newest.
//!
//! To change a format, raise the number in its `Version`, and add a step to its `MIGRATIONS`.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use super::{
    syntax::{RonNode, apply_edits},
    update,
};
use crate::{Error, Result, text};

/// Rewrites the text of one version as the next, in place, so that comments and line numbers are kept. It leaves text
/// that it can't follow for the parser to report.
pub type Migration = fn(&str) -> String;

/// The step to a version that only adds optional fields.
pub fn unchanged(text: &str) -> String {
    text.into()
}

/// A RON file format with a version and migrations.
pub trait Versioned: Serialize + DeserializeOwned {
    /// From version 1 to 2, from 2 to 3, and so on.
    const MIGRATIONS: &[Migration] = &[];
    const VERSION: u32 = Self::MIGRATIONS.len() as u32 + 1;
    /// Anything nested deeper than this is written on one line.
    const PRETTY_DEPTH: usize = 2;
}

/// The `version` field that every file starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if version == NEWEST => Ok(Self),
            version => Err(serde::de::Error::custom(format!("expected format version {NEWEST}, not {version}"))),
        }
    }
}

/// Refuses a version that this release doesn't know.
pub(crate) fn check_version(file: &str, version: u32, newest: u32) -> Result<()> {
    let cause = format!("this was made by a newer Ridgeline (format version {version}; this one reads up to {newest})");
    match version {
        0 => Err(Error::new(file, "there is no format version 0")),
        _ if version <= newest => Ok(()),
        _ => Err(Error { is_newer: true, ..Error::new(file, cause) }),
    }
}

/// The version that a text states. With none, it is the first.
fn version_of(text: &str) -> Option<u32> {
    RonNode::root(text).field("version").map_or(Some(1), |version| version.text().parse().ok())
}

/// The version of a file. None if that can't be told.
pub fn version(bytes: &[u8]) -> Option<u32> {
    version_of(&text::decode(bytes)?)
}

/// A file's text in the newest version.
pub(crate) fn migrated<'a, T: Versioned>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let mut text = text::with_plain_line_ends(file, bytes)?;
    let Some(version) = version_of(&text).filter(|&version| version != T::VERSION) else { return Ok(text) };
    let stated = |text: &str| RonNode::root(text).field("version").map(RonNode::span);
    check_version(file, version, T::VERSION)
        .map_err(|error| error.at(text::location_of(&text, stated(&text).unwrap_or_default().start)))?;
    for step in &T::MIGRATIONS[version as usize - 1..] {
        text = step(&text).into();
    }
    Ok(apply_edits(&text, stated(&text).map(|span| (span, T::VERSION.to_string()))).into())
}

pub fn read<T: Versioned>(file: &str, bytes: &[u8]) -> Result<T> {
    text::parse(file, &migrated::<T>(file, bytes)?)
}

pub fn write<T: Versioned>(file: &str, value: &T) -> Result<Vec<u8>> {
    text::write(file, value, T::PRETTY_DEPTH)
}

/// As [`write`], but keeps the comments, order and layout of the file that it is to replace.
pub fn write_over<T: Versioned>(file: &str, value: &T, old: Option<&[u8]>) -> Result<Vec<u8>> {
    let old = old.and_then(|old| migrated::<T>(file, old).ok());
    updated(file, value, old.as_deref(), |text| text).map(String::into_bytes)
}

/// `old` is in the newest version. `lay_out` may add white space and comments.
pub(crate) fn updated<T: Versioned>(
    file: &str,
    value: &T,
    old: Option<&str>,
    lay_out: fn(String) -> String,
) -> Result<String> {
    let new = text::pretty(file, value, T::PRETTY_DEPTH)?;
    let Some(old) = old else { return Ok(lay_out(new)) };
    let root = RonNode::root(old);
    let version = root.field("version").is_none().then(|| root.with_first_field(&format!("version: {}", T::VERSION)));
    let old = apply_edits(old, version.flatten());

    let as_written = |text: &str| text::pretty(file, &text::parse::<T>(file, text).ok()?, T::PRETTY_DEPTH).ok();
    let base = as_written(&old);
    let patched = base.as_ref().map(|base| lay_out(update::update(&old, base, &new)));
    // There are many ways to spell one value, so a changed text is read back before it is trusted.
    let is_right =
        |text: &String| (*text == old && base.as_ref() == Some(&new)) || as_written(text).as_ref() == Some(&new);
    Ok(patched.filter(is_right).unwrap_or_else(|| lay_out(update::replace(&old, &new))))
}
