//! One language's translations, beside the originals.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    language::{LanguageFiles, Languages, TranslatedText, WordsFile, tag},
    project::visit::TextKind,
};

use super::GameText;

/// How alike two originals must be for one to be taken as the other rewritten, if it has moved too.
const MIN_LIKENESS: f32 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Text(GameText),
    /// One of the game's own words, by its id.
    Word(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Translated,
    /// A word as Ridgeline supplies it, or a name that may stay as it is.
    Unchanged,
    Missing,
    /// The original has been rewritten from this since it was translated. The game shows the original.
    OutOfDate(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub entry: Entry,
    /// For a word, its English.
    pub original: String,
    pub text: String,
    pub status: Status,
}

impl Row {
    pub fn label(&self) -> String {
        match &self.entry {
            Entry::Text(text) => text.label(),
            Entry::Word(id) => id.clone(),
        }
    }

    pub fn needs_work(&self) -> bool {
        matches!(self.status, Status::Missing | Status::OutOfDate(_))
    }

    /// An empty text takes the translation away. The error says what is wrong with a word's Fluent syntax.
    pub fn translate(&self, files: &mut LanguageFiles, tag: &str, text: &str) -> Result<(), String> {
        match &self.entry {
            Entry::Text(game_text) => {
                if let Status::OutOfDate(former) = &self.status {
                    files.translation.texts.retain(|translated| translated.original != *former);
                }
                let (original, place) = (self.original.clone(), game_text.place());
                files.translation.set(TranslatedText { original, text: text.into(), place });
                Ok(())
            }
            Entry::Word(id) => {
                let supplied = WordsFile::supplied(tag);
                let is_supplied = supplied.messages().any(|(found, value)| found == id && value == text.trim());
                files.words.set(id, if is_supplied { "" } else { text })
            }
        }
    }
}

/// The designer's texts, unless this is their own language, and then the game's own words.
pub fn rows(languages: &Languages, tag: &str, texts: &[GameText]) -> Vec<Row> {
    let none = LanguageFiles::default();
    let LanguageFiles { translation, words } = languages.files.get(tag).unwrap_or(&none);
    let in_use = BTreeSet::from_iter(texts.iter().map(|text| &text.original));
    let mut unused = Vec::from_iter(translation.texts.iter().filter(|it| !in_use.contains(&it.original)));
    let translated = BTreeMap::from_iter(translation.texts.iter().map(|it| (&it.original, &it.text)));
    let mut text_row = |game_text: &GameText| {
        let (text, status) = match translated.get(&game_text.original).filter(|text| !text.is_empty()) {
            Some(&text) => (text.clone(), Status::Translated),
            None => match take_former(&mut unused, game_text) {
                Some(former) => (former.text.clone(), Status::OutOfDate(former.original.clone())),
                None if game_text.kind == TextKind::CreditName => (String::new(), Status::Unchanged),
                None => (String::new(), Status::Missing),
            },
        };
        Row { entry: Entry::Text(game_text.clone()), original: game_text.original.clone(), text, status }
    };
    let mut rows = Vec::from_iter(texts.iter().filter(|_| tag != languages.original).map(&mut text_row));

    let (english, supplied) = (WordsFile::supplied(tag::ENGLISH), WordsFile::supplied(tag));
    let [mut own, mut supplied] = [words, &supplied].map(|file| BTreeMap::from_iter(file.messages()));
    rows.extend(english.messages().map(|(id, original)| {
        let unchanged = || supplied.remove(id).map_or((String::new(), Status::Missing), |it| (it, Status::Unchanged));
        let (text, status) = own.remove(id).map_or_else(unchanged, |text| (text, Status::Translated));
        Row { entry: Entry::Word(id.into()), original, text, status }
    }));
    rows
}

/// The translation of what this text was before it was rewritten.
fn take_former<'a>(unused: &mut Vec<&'a TranslatedText>, text: &GameText) -> Option<&'a TranslatedText> {
    let place = text.place();
    let score = |former: &TranslatedText| f32::from(former.place == place) + likeness(&former.original, &text.original);
    let (index, best) = unused.iter().map(|former| score(former)).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
    (best >= MIN_LIKENESS).then(|| unused.remove(index))
}

/// From 0 to 1: the share of pairs of letters that they have in common.
fn likeness(a: &str, b: &str) -> f32 {
    let [a, b] = [a, b].map(|text| BTreeSet::from_iter(text.chars().zip(text.chars().skip(1))));
    2.0 * a.intersection(&b).count() as f32 / (a.len() + b.len()).max(1) as f32
}
