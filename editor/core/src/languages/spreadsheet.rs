//! A language's table as CSV, for a translator to fill in with a spreadsheet.

use std::collections::BTreeMap;

use csv::{QuoteStyle, ReaderBuilder, StringRecord, Terminator, WriterBuilder};
use ridgeline_formats::{
    Error, Result,
    language::{Languages, TranslatedText, tag},
    text::with_plain_line_ends,
};
use xxhash_rust::xxh3::xxh3_64;

use super::{Entry, GameText, Row, Status, edit, read, rows};
use crate::document::{Document, Gesture};

const KEY: &str = "key";
const WHERE: &str = "where";
const ORIGINAL: &str = "original";
const NOTE: &str = "note";
const TEXT_KEY: &str = "text-";
const MAX_BYTES: usize = 64 << 20;
/// A spreadsheet leaves a cell that begins with this as text.
const GUARD: char = '\'';
/// What spreadsheets, in their various languages, take for true and false.
const TRUTH_VALUES: &str = "true false wahr falsch vrai faux verdadero verdadeiro falso vero waar onwaar истина ложь";

fn key(row: &Row) -> String {
    match &row.entry {
        Entry::Text(text) => format!("{TEXT_KEY}{:016x}", xxh3_64(text.original.as_bytes())),
        Entry::Word(id) => format!("word-{id}"),
    }
}

/// Marks as text whatever a spreadsheet would run as a formula, or rewrite as a number, a date or a truth value.
fn guarded(cell: &str) -> String {
    let is_formula = cell.starts_with(|first: char| first.is_whitespace() || "'=+-@#＝＋－＠".contains(first));
    let may_be_a_value = cell.contains(char::is_numeric) && cell.split_whitespace().count() <= 4;
    let is_truth_value = TRUTH_VALUES.split(' ').any(|value| value == cell.trim().to_lowercase());
    if is_formula || may_be_a_value || is_truth_value { format!("{GUARD}{cell}") } else { cell.into() }
}

/// An apostrophe that would not have been added, as that of "'Tis", is part of the text.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix(GUARD).filter(|rest| guarded(rest) == cell).unwrap_or(cell)
}

/// In UTF-8, with the byte order mark that Excel needs to read it so.
pub fn to_csv(languages: &Languages, tag: &str, texts: &[GameText]) -> Result<Vec<u8>> {
    let mut builder = WriterBuilder::new();
    let mut csv =
        builder.quote_style(QuoteStyle::Always).terminator(Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    let record = |row: Row| {
        let place = if let Entry::Text(text) = &row.entry { text.place() } else { "the game's own words".into() };
        // An old translation is kept out of its cell, or it would come back as if it had been checked.
        let (text, note) = match &row.status {
            Status::OutOfDate(former) => ("", format!("The original was: {former}\nIts translation was: {}", row.text)),
            _ if matches!(row.entry, Entry::Word(_)) && row.original.contains('{') => {
                (row.text.as_str(), "Keep the braces and the names in them. This is Fluent syntax.".into())
            }
            _ => (row.text.as_str(), String::new()),
        };
        [key(&row), guarded(&place), guarded(&row.original), guarded(text), note]
    };
    let header = [KEY, WHERE, ORIGINAL, tag, NOTE].map(String::from);
    let mut records = [header].into_iter().chain(rows(languages, tag, texts).into_iter().map(record));
    records.try_for_each(|record| csv.write_record(record)).map_err(|error| Error::new(tag, error))?;
    csv.into_inner().map_err(|error| Error::new(tag, error))
}

#[derive(Debug, Default, PartialEq)]
pub struct CsvImport {
    /// The languages that the file has a column for.
    pub tags: Vec<String>,
    pub changed: usize,
    /// One for each cell that was left out, or is out of date already.
    pub warnings: Vec<String>,
}

/// The header's cells, and each record below it with its row's number.
type Sheet = (StringRecord, Vec<(usize, StringRecord)>);

/// Spreadsheets separate cells by the custom of their country, and people put titles above the header.
fn read_sheet(file: &str, bytes: &[u8]) -> Result<Sheet> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(file, format!("a table of translations may hold at most {} MB", MAX_BYTES >> 20)));
    }
    let not_text =
        |_| Error::new(file, "this is not a CSV file in UTF-8; in the spreadsheet, save it as \"CSV UTF-8\"");
    let text = with_plain_line_ends(file, bytes).map_err(not_text)?;
    let with_delimiter = |delimiter: u8| {
        let reader =
            ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
        let mut records = (1..).zip(reader.into_records().flatten());
        let (_, header) = records.find(|(_, record)| record.len() > 1 && column(record, KEY).is_some())?;
        Some((header, records.collect()))
    };
    let no_header = || Error::new(file, "it has no column named `key`; start from a table that was exported here");
    b",;\t|".iter().copied().find_map(with_delimiter).ok_or_else(no_header)
}

fn column(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|cell| cell.trim().eq_ignore_ascii_case(name))
}

/// One undo step. An empty cell changes nothing, so a table that is partly filled in loses no translation.
pub fn import_csv(document: &mut Document, texts: &[GameText], file: &str, bytes: &[u8]) -> Result<CsvImport> {
    let (header, records) = read_sheet(file, bytes)?;
    let (languages, mut import) = (read(document), CsvImport::default());
    // A translator's own column, such as "ok", must not become a language.
    let known = |cell: &str| tag::parse(cell).ok().filter(|tag| languages.files.contains_key(tag));
    let columns = Vec::from_iter(header.iter().enumerate().filter_map(|(index, cell)| Some((index, known(cell)?))));
    if columns.is_empty() {
        let tags = Vec::from_iter(languages.files.keys().cloned()).join(", ");
        return Err(Error::new(
            file,
            format!("no column is named for one of the game's languages ({tags}); add the language first"),
        ));
    }
    let gesture = Gesture::new("Import translations");
    document.finish();
    for (index, tag) in columns {
        let rows = BTreeMap::from_iter(rows(&languages, &tag, texts).into_iter().map(|row| (key(&row), row)));
        let edited = edit(document, gesture, &tag, |files| {
            for (number, record) in &records {
                let named = |name| column(&header, name).and_then(|at| record.get(at)).map_or("", unguarded);
                let (key, text) = (named(KEY).trim().to_lowercase(), unguarded(record.get(index).unwrap_or_default()));
                let mut warn = |cause: &str| import.warnings.push(format!("{file}, row {number}: {cause}"));
                match rows.get(&key) {
                    _ if text.trim().is_empty() => {}
                    Some(row) if row.text == text && !row.needs_work() => {}
                    Some(row) => match row.translate(files, &tag, text) {
                        Ok(()) => import.changed += 1,
                        Err(cause) => warn(&format!("{cause}, so it was left out")),
                    },
                    None if key.starts_with(TEXT_KEY) && !texts.iter().any(|it| it.original == named(ORIGINAL)) => {
                        let (original, place) = (named(ORIGINAL).into(), named(WHERE).into());
                        files.translation.set(TranslatedText { original, text: text.into(), place });
                        warn("its original has been changed or removed since the table was exported");
                    }
                    None => warn(&format!("the game has no text with the key \"{key}\", so it was left out")),
                }
            }
            Ok(())
        });
        edited.inspect_err(|_| _ = document.cancel())?;
        import.tags.push(tag);
    }
    document.finish();
    Ok(import)
}
