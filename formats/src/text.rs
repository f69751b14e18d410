//! RON files, read as people and Windows save them and written the same on every system.

use std::borrow::Cow;

use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};

use crate::{Error, Result, relay};

/// The version of every stored format.
pub const FORMAT_VERSION: u32 = 1;
const LARGEST_REAL: f64 = 1e9;
const MAX_TEXT_BYTES: usize = 256 << 20;

/// The `version` field that every file starts with. Reading it refuses files from a later release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version;

impl Serialize for Version {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(FORMAT_VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        check_version(u32::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}

pub(crate) fn check_version(version: u32) -> Result<Version, String> {
    match version {
        FORMAT_VERSION => Ok(Version),
        0 => Err("there is no format version 0".into()),
        _ => Err(format!(
            "this was made by a newer Ridgeline (format version {version}; this one reads up to {FORMAT_VERSION})"
        )),
    }
}

/// For `skip_serializing_if`, to keep files short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Parses `bytes`, naming `file` with a line and column in any error.
pub fn read<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T> {
    let text = with_plain_line_ends(file, bytes)?;
    let value = relay::parse(&options(), &text).map_err(|error| explain(file, &text, &error))?;
    refuse_absurd_numbers(file, &text).map(|()| value)
}

fn with_plain_line_ends<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(too_long(file));
    }
    let text = decode(bytes).ok_or_else(|| Error::new(file, "this is not UTF-8 or UTF-16 text; save it as UTF-8"))?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

fn explain(file: &str, text: &str, error: &SpannedError) -> Error {
    match text.lines().position(|line| line.starts_with("<<<<<<<")) {
        Some(line) => {
            Error::new(file, "a merge left a conflict here; keep one side and remove the marks").at(place(line + 1, 1))
        }
        None => Error::new(file, &error.code).at(place(error.span.start.line, error.span.start.col)),
    }
}

fn refuse_absurd_numbers(file: &str, text: &str) -> Result<()> {
    let Some((offset, word)) = absurd_number(text) else { return Ok(()) };
    let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let (line, column) = (text[..offset].matches('\n').count() + 1, text[line_start..offset].chars().count() + 1);
    Err(Error::new(file, format!("{word} is not a usable number")).at(place(line, column)))
}

fn place(line: usize, column: usize) -> String {
    format!("line {line}, column {column}")
}

/// Writes `value` with everything deeper than `depth` on one line, so that one change is one line of a diff.
pub fn write<T: Serialize>(file: &str, value: &T, depth: usize) -> Result<Vec<u8>> {
    let layout = PrettyConfig::new().new_line("\n").depth_limit(depth).escape_strings(true);
    let text = options()
        .to_string_pretty(value as &dyn erased_serde::Serialize, layout)
        .map_err(|error| Error::new(file, error))?;
    match absurd_number(&text) {
        Some((_, word)) => Err(Error::new(file, format!("{word} is not a usable number, so nothing was written"))),
        None if text.len() >= MAX_TEXT_BYTES => Err(too_long(file)),
        None => Ok((text + "\n").into_bytes()),
    }
}

fn too_long(file: &str) -> Error {
    Error::new(file, format!("a text file may hold at most {} MB", MAX_TEXT_BYTES >> 20))
}

pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty()).map(Cow::Owned)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [_, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, _, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => std::str::from_utf8(rest).ok().map(Cow::Borrowed),
    }
}

/// Finds NaN, infinity or a huge number outside strings and comments. RON itself accepts them all.
fn absurd_number(text: &str) -> Option<(usize, &str)> {
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_.+-".contains(&byte);
    let bytes = text.as_bytes();
    let past = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at..] {
            [b'/', b'/', ..] => at = past(at, "\n"),
            [b'/', b'*', ..] => at = past(at, "*/"),
            [b'r', b'#', b'"', ..] => at = past(at + 3, "\"#"),
            [b'r', b'"', ..] => at = past(at + 2, "\""),
            [b'"', ..] => {
                at += 1;
                while at < bytes.len() && bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
                at += 1;
            }
            [first, ..] if in_word(first) => {
                let length = bytes[at..].iter().take_while(|&&byte| in_word(byte)).count();
                let word = &text[at..at + length];
                if is_absurd(word) {
                    return Some((at, word));
                }
                at += length;
            }
            _ => at += 1,
        }
    }
    None
}

fn is_absurd(word: &str) -> bool {
    let plain = word.len() < 9 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b'-');
    if plain {
        return false;
    }
    let digits = word.trim_end_matches("f32").trim_end_matches("f64").replace('_', "");
    // Whole numbers may be seeds and hashes, which use all 64 bits.
    digits.parse::<u64>().is_err()
        && digits.parse::<f64>().is_ok_and(|value| value.is_nan() || value.abs() > LARGEST_REAL)
}
