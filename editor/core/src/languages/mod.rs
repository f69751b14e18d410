//! Translating a game: listing its texts, editing a language's files, and sending them out and back as CSV.

mod spreadsheet;
mod table;
#[cfg(test)]
mod tests;
mod texts;

use std::collections::BTreeSet;

use ridgeline_formats::{
    Error, Result,
    io::source::{Files, Source},
    language::{LanguageFiles, Languages, TranslatedText, Translation, WordsFile, tag},
};
pub use spreadsheet::{CsvImport, import_csv, to_csv};
pub use table::{Entry, Row, Status, rows};
pub use texts::{GameText, GameTexts};

use crate::document::{Document, Gesture};

pub fn read(document: &Document) -> Languages {
    Languages::read(&*document.source(), &document.project().game)
}

/// Changes a language's files as they are at this moment, and makes them if need be. One that can't be read is never
/// replaced.
pub fn edit(
    document: &mut Document,
    gesture: Gesture,
    tag: &str,
    change: impl FnOnce(&mut LanguageFiles) -> Result<(), String>,
) -> Result<()> {
    let Languages { mut files, errors, .. } = read(document);
    let paths = [Translation::path(tag), WordsFile::path(tag)];
    errors.into_iter().find(|error| paths.contains(&error.file)).map_or(Ok(()), Err)?;
    let before = files.remove(tag);
    let mut after = before.clone().unwrap_or_default();
    change(&mut after).map_err(|cause| Error::new(&paths[1], cause))?;
    if before.as_ref().is_none_or(|before| before.translation != after.translation) {
        let bytes = after.translation.to_bytes_over(&*document.source(), tag)?;
        document.edit(gesture).set_file(&paths[0], Some(bytes));
    }
    if before.unwrap_or_default().words != after.words {
        document.edit(gesture).set_file(&paths[1], Some(after.words.as_str().into()));
    }
    Ok(())
}

/// Returns its tag in the standard spelling.
pub fn add(document: &mut Document, typed: &str) -> Result<String> {
    let tag = tag::parse(typed).map_err(|cause| Error::new("The new language", cause))?;
    edit(document, Gesture::new("Add a language"), &tag, |_| Ok(()))?;
    document.finish();
    Ok(tag)
}

/// Deletes the project's files for it. A supplied language stays, with only its supplied words.
pub fn remove(document: &mut Document, tag: &str) {
    document.step("Remove a language", |edit| {
        [Translation::path(tag), WordsFile::path(tag)].iter().for_each(|path| edit.set_file(path, None));
    });
}

/// The files that a game carries: no comments, and no translation that it would not show.
pub(crate) fn for_shipping(languages: &Languages, texts: &[GameText]) -> Result<Files> {
    let (mut files, offered) = (Files::new(), BTreeSet::from_iter(languages.offered()));
    let nothing: &dyn Source = &Files::new();
    for (tag, LanguageFiles { translation, words }) in &languages.files {
        let mut shipped = Translation { offered: offered.contains(tag.as_str()), ..Translation::default() };
        if shipped.offered && *tag != languages.original {
            let in_use = texts.iter().filter_map(|text| translation.get(&text.original));
            in_use.for_each(|translated| shipped.set(TranslatedText { place: String::new(), ..translated.clone() }));
        }
        // English stands in for the words that any other language lacks.
        if (shipped.offered || tag == tag::ENGLISH) && *words != WordsFile::default() {
            files.insert(WordsFile::path(tag), words.for_shipping().as_str().into());
        }
        if Languages::default().files.get(tag).map_or(shipped.offered, |supplied| supplied.translation != shipped) {
            files.insert(Translation::path(tag), shipped.to_bytes_over(nothing, tag)?);
        }
    }
    Ok(files)
}
