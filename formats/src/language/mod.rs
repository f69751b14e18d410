//! A game's languages: its own words, in Fluent, and the translations of the designer's texts.
//!
//! Text is translated only as it is drawn, so no language ever reaches the simulation, a save or a replay.

pub mod tag;
#[cfg(test)]
mod tests;
pub mod translation;
pub mod words;

use std::collections::{BTreeMap, BTreeSet};

pub use translation::{TranslatedText, Translation};
pub use words::{Argument, WordsFile};

use self::words::Words;
use crate::{Error, io::source::Source, project::Game};

pub const FOLDER: &str = "languages";

/// What a project holds for one language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LanguageFiles {
    pub translation: Translation,
    /// The game's own words that the designer has changed or translated.
    pub words: WordsFile,
}

/// All that a game can be shown in: the supplied languages, and any that its designer has added.
#[derive(Clone, Debug, PartialEq)]
pub struct Languages {
    /// The tag of the one that the designer writes in.
    pub original: String,
    /// By tag.
    pub files: BTreeMap<String, LanguageFiles>,
    /// Why files were left out.
    pub errors: Vec<Error>,
}

impl Default for Languages {
    fn default() -> Self {
        let files = words::supplied_tags().map(|tag| (tag.into(), LanguageFiles::default())).collect();
        Self { original: tag::ENGLISH.into(), files, errors: Vec::new() }
    }
}

impl Languages {
    pub fn read(source: &dyn Source, game: &Game) -> Self {
        let mut languages = Self::default();
        match tag::parse(&game.language) {
            Ok(tag) => languages.original = tag,
            Err(_) if game.language.is_empty() => {}
            Err(cause) => languages.errors.push(Error::new(crate::project::GAME_FILE, cause)),
        }
        languages.files.entry(languages.original.clone()).or_default();
        for entry in source.list(FOLDER).into_iter().filter(|entry| !entry.is_folder && !entry.name.starts_with('.')) {
            if let Err(error) = languages.read_file(source, &entry.name) {
                languages.errors.push(error);
            }
        }
        languages
    }

    fn read_file(&mut self, source: &dyn Source, name: &str) -> crate::Result<()> {
        let Some((stem, extension @ (translation::EXTENSION | words::EXTENSION))) = name.rsplit_once('.') else {
            return Ok(());
        };
        let path = format!("{FOLDER}/{name}");
        let tag = tag::parse(stem).map_err(|cause| Error::new(&path, cause))?;
        if tag != stem {
            return Err(Error::new(&path, format!("name it {tag}.{extension}, as that language's tag is written")));
        }
        let (bytes, files) = (source.read(&path)?, self.files.entry(tag).or_default());
        if extension == words::EXTENSION {
            files.words = WordsFile::read(&path, &bytes)?;
        } else {
            files.translation = Translation::read(&path, &bytes)?;
        }
        Ok(())
    }

    /// The tags that a player may choose from, if their system can draw them.
    pub fn offered(&self) -> impl Iterator<Item = &str> {
        let is_offered = |(tag, files): &(&String, &LanguageFiles)| {
            **tag == self.original || files.translation.offered && !files.needs_shaping()
        };
        self.files.iter().filter(is_offered).map(|(tag, _)| tag.as_str())
    }

    /// The offered tags to try in turn, for a player who reads `wanted`, best first. The list is never empty.
    pub fn in_order_of(&self, wanted: &[String]) -> Vec<&str> {
        let matches = wanted.iter().filter_map(|wanted| tag::closest(wanted, self.offered()));
        let english = self.offered().find(|tag| *tag == tag::ENGLISH);
        // To most of the world a game that is translated into English is easier to follow than its original.
        let translated = english.filter(|tag| !self.files[*tag].translation.texts.is_empty());
        matches.chain(translated).chain([self.original.as_str()]).chain(english).collect()
    }

    pub fn load(&self, tag: &str) -> Language {
        let (none, own) = (LanguageFiles::default(), |tag| self.files.get(tag));
        // Whoever can't read the original is likelier to follow its English.
        let reads_original = tag::closest(tag, [self.original.as_str()].into_iter()).is_some();
        let english = own(tag::ENGLISH).filter(|files| files.translation.offered && !reads_original);
        let layers = english.into_iter().chain(own(tag)).filter(|_| tag != self.original);
        let texts = layers.flat_map(|files| &files.translation.texts).filter(|text| !text.text.is_empty());
        let texts = texts.map(|it| (it.original.clone(), it.text.clone()));
        let words = Words::new([tag, tag::ENGLISH].map(|tag| (tag, &own(tag).unwrap_or(&none).words)));
        Language { tag: tag.into(), words, texts: texts.collect() }
    }
}

impl LanguageFiles {
    /// Whether it is in a script that the game can't draw.
    pub fn needs_shaping(&self) -> bool {
        let texts = self.translation.texts.iter().map(|it| it.text.as_str());
        texts.chain(self.words.values()).flat_map(str::chars).any(tag::needs_shaping)
    }
}

/// One language, ready to show a game in.
pub struct Language {
    tag: String,
    words: Words,
    texts: BTreeMap<String, String>,
}

impl Default for Language {
    fn default() -> Self {
        Languages::default().load(tag::ENGLISH)
    }
}

impl Language {
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// As its speakers write it, or else its tag.
    pub fn name(&self) -> String {
        self.words.translated(words::LANGUAGE_NAME).unwrap_or_else(|| self.tag.clone())
    }

    /// One of the game's own words, by its id in `en.ftl`.
    pub fn word(&self, id: &str) -> String {
        self.words.format(id, &[])
    }

    pub fn word_with(&self, id: &str, arguments: &[(&str, Argument)]) -> String {
        self.words.format(id, arguments)
    }

    /// One of the designer's texts. With no translation, or one that is out of date, it is in English if it has been
    /// translated into that, and otherwise as it was written.
    pub fn text<'a>(&'a self, original: &'a str) -> &'a str {
        self.texts.get(original).map_or(original, String::as_str)
    }

    /// All that its words and translations can show, in capitals too.
    pub fn characters(&self) -> BTreeSet<char> {
        let written = self.words.texts().chain(self.texts.values().map(String::as_str)).flat_map(str::chars);
        written.flat_map(|letter| letter.to_uppercase().chain([letter])).filter(|letter| !letter.is_control()).collect()
    }
}
