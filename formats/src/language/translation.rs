//! `languages/TAG.ron`: the designer's texts in one language.

use serde::{Deserialize, Serialize};

use super::FOLDER;
use crate::{
    Result,
    io::source::Source,
    text::{
        is_default,
        versioned::{self, Version, Versioned},
    },
};

pub(super) const EXTENSION: &str = "ron";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Translation {
    pub version: Version<1>,
    /// Whether players can choose this language.
    pub offered: bool,
    pub texts: Vec<TranslatedText>,
}

/// It is used wherever the game shows exactly its original.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TranslatedText {
    pub original: String,
    pub text: String,
    /// Where the original stood, by which the editor finds this again once that has been rewritten.
    #[serde(skip_serializing_if = "is_default")]
    pub place: String,
}

impl Default for Translation {
    fn default() -> Self {
        Self { version: Version, offered: true, texts: Vec::new() }
    }
}

impl Versioned for Translation {}

impl Translation {
    pub fn path(tag: &str) -> String {
        format!("{FOLDER}/{tag}.{EXTENSION}")
    }

    pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        versioned::read(file, bytes)
    }

    /// Keeps the comments and the layout of the file in `source`.
    pub fn to_bytes_over(&self, source: &dyn Source, tag: &str) -> Result<Vec<u8>> {
        let path = Self::path(tag);
        versioned::write_over(&path, self, source.read(&path).ok().as_deref())
    }

    pub fn get(&self, original: &str) -> Option<&TranslatedText> {
        self.texts.iter().rfind(|text| text.original == original)
    }

    /// An empty text removes the translation. The list stays in order, so that two people's additions merge.
    pub fn set(&mut self, translated: TranslatedText) {
        self.texts.retain(|text| text.original != translated.original);
        if !translated.text.is_empty() {
            let at = self.texts.partition_point(|text| text.original < translated.original);
            self.texts.insert(at, translated);
        }
    }
}
