//! A script as an object, a definition or a level names it. The script itself is a file among the assets.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Id, behaviours::SettingValue, ranges, visit::TextKind};
use crate::{
    AssetPath, Error, Result,
    io::source::Source,
    text::{self, is_default},
};

pub const EXTENSION: &str = "rhai";
/// Where new ones go.
pub const FOLDER: &str = "assets/scripts";
const MAX_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttachedScript {
    pub file: AssetPath,
    /// The script's constants that have another value here, by name.
    #[serde(skip_serializing_if = "is_default")]
    pub parameters: BTreeMap<String, Parameter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Parameter {
    Number(f32),
    Whole(i32),
    Toggle(bool),
    Text(String),
    Vector(Vec3),
    Object(Id),
    Sound(Option<AssetPath>),
    Enemy(String),
}

impl Parameter {
    pub fn setting(&mut self) -> SettingValue<'_> {
        match self {
            Self::Number(number) => SettingValue::Number(number, ranges::PARAMETER, ""),
            Self::Whole(number) => SettingValue::Whole(number),
            Self::Toggle(is_on) => SettingValue::Toggle(is_on),
            Self::Text(text) => SettingValue::Text(text, TextKind::Script),
            Self::Vector(vector) => SettingValue::Offset(vector),
            Self::Object(id) => SettingValue::Object(id),
            Self::Sound(sound) => SettingValue::Sound(sound),
            Self::Enemy(kind) => SettingValue::Enemy(kind),
        }
    }
}

pub fn is_script(path: &AssetPath) -> bool {
    path.extension() == EXTENSION
}

pub fn read(source: &dyn Source, path: &AssetPath) -> Result<String> {
    let bytes = source.read(path)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(path, format!("a script may be at most {} kB long", MAX_BYTES >> 10)));
    }
    Ok(text::with_plain_line_ends(path, &bytes)?.into_owned())
}
