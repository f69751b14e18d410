//! RON files: read with any line ends or byte order mark, and written the same on every system.

pub(crate) mod merging;
pub mod syntax;
pub(crate) mod unique;
pub(crate) mod update;
pub mod versioned;

use std::borrow::Cow;

use ron::{Options, error::SpannedError, extensions::Extensions, ser::PrettyConfig};
use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use self::syntax::{Token, tokens};
use crate::{Error, Result};

const MAX_FLOAT: f64 = 1e9;
const MAX_TEXT_BYTES: usize = 256 << 20;

/// For `skip_serializing_if`, to keep files short.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}

/// Parses `bytes`, naming `file` with a line and column in any error. A file with a version is read by `versioned`.
pub fn read<T: DeserializeOwned>(file: &str, bytes: &[u8]) -> Result<T> {
    parse(file, &with_plain_line_ends(file, bytes)?)
}

pub(crate) fn parse<T: DeserializeOwned>(file: &str, text: &str) -> Result<T> {
    let value = options().from_str(text).map_err(|error| parse_error(file, text, &error))?;
    match find_unusable_number(text) {
        Some((at, word)) => Err(Error::new(file, format!("{word} is not a usable number")).at(location_of(text, at))),
        None => Ok(value),
    }
}

/// Decodes UTF-8, or what a byte order mark says.
pub fn with_plain_line_ends<'a>(file: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(too_long(file));
    }
    let text = decode(bytes).filter(|text| !text.contains('\0'));
    let text = text.ok_or_else(|| Error::new(file, "this is not UTF-8 text; save it as UTF-8"))?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text })
}

fn parse_error(file: &str, text: &str, error: &SpannedError) -> Error {
    if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        let cause = "a merge left a conflict here; keep the lines that you want from both sides, and remove the marks";
        return Error::new(file, cause).at(location(line + 1, 1));
    }
    let cause = match &error.code {
        ron::Error::DuplicateStructField { field, .. } => format!("`{field}` is given twice. {DUPLICATE_ADVICE}"),
        other => other.to_string(),
    };
    Error::new(file, cause).at(location(error.span.start.line, error.span.start.col))
}

/// Appended to every error about a duplicate.
pub(crate) const DUPLICATE_ADVICE: &str =
    "If two people changed it before a merge, delete the line that you don't want";

pub(crate) fn location_of(text: &str, offset: usize) -> String {
    let line_start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    location(text[..offset].matches('\n').count() + 1, text[line_start..offset].chars().count() + 1)
}

fn location(line: usize, column: usize) -> String {
    format!("line {line}, column {column}")
}

/// Writes `value` with everything deeper than `depth` on one line, so that one change is one line of a diff.
pub fn write<T: Serialize>(file: &str, value: &T, depth: usize) -> Result<Vec<u8>> {
    pretty(file, value, depth).map(String::into_bytes)
}

pub(crate) fn pretty<T: Serialize>(file: &str, value: &T, depth: usize) -> Result<String> {
    let layout = PrettyConfig::new().new_line("\n").depth_limit(depth).escape_strings(true);
    let text = options().to_string_pretty(value, layout).map_err(|error| Error::new(file, error))?;
    match find_unusable_number(&text) {
        Some((_, word)) => Err(Error::new(file, format!("{word} is not a usable number, so nothing was written"))),
        None if text.len() >= MAX_TEXT_BYTES => Err(too_long(file)),
        None => Ok(text + "\n"),
    }
}

/// On one line, with no spaces.
pub fn compact(value: &impl Serialize) -> String {
    // Only nesting past RON's limit fails, and that could never be read back either.
    options().to_string(value).unwrap_or_default()
}

/// A hash of all that would be stored of `value`, the same on every system.
pub fn stable_hash(value: &impl Serialize) -> u64 {
    xxh3_64(compact(value).as_bytes())
}

fn too_long(file: &str) -> Error {
    Error::new(file, format!("a text file may hold at most {} MB", MAX_TEXT_BYTES >> 20))
}

/// UTF-8, or what a byte order mark says. None for anything else, since a lossy text would be saved damaged.
fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    (!has_errors).then_some(text)
}

/// For names in model files, which state no encoding: new exporters write UTF-8, and old ones Latin-1.
pub(crate) fn decode_or_latin1(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes).unwrap_or_else(|| encoding_rs::mem::decode_latin1(bytes))
}

/// Finds NaN, infinity or a huge number outside strings and comments. RON itself accepts them all.
fn find_unusable_number(text: &str) -> Option<(usize, &str)> {
    let words = tokens(text, 0..text.len()).filter(|(token, _)| *token == Token::Word);
    words.map(|(_, span)| (span.start, &text[span])).find(|(_, word)| is_unusable_number(word))
}

fn is_unusable_number(word: &str) -> bool {
    let is_name = word.starts_with(|letter: char| letter.is_ascii_alphabetic() && !"iN".contains(letter));
    let is_short = word.len() < 9 && word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b'-');
    if is_name || is_short {
        return false;
    }
    let digits = word.trim_end_matches("f32").trim_end_matches("f64").replace('_', "");
    // Whole numbers may be seeds and hashes, which use all 64 bits, or variables, which may be negative.
    digits.parse::<u64>().is_err()
        && digits.parse::<i32>().is_err()
        && digits.parse::<f64>().is_ok_and(|value| value.is_nan() || value.abs() > MAX_FLOAT)
}
