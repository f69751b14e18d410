//! The game's own words: the supplied Fluent files, and a project's `languages/TAG.ftl`, which overrides them.

use std::{ops::Range, sync::Arc};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use fluent_syntax::{ast::Entry, parser};

use super::{FOLDER, tag};
use crate::{Error, Result, text};

pub type Argument<'a> = fluent_bundle::FluentValue<'a>;

pub const LANGUAGE_NAME: &str = "language-name";
pub(super) const EXTENSION: &str = "ftl";
const SUPPLIED: [(&str, &str); 8] = [
    (tag::ENGLISH, include_str!("../../words/en.ftl")),
    ("de", include_str!("../../words/de.ftl")),
    ("es", include_str!("../../words/es.ftl")),
    ("fr", include_str!("../../words/fr.ftl")),
    ("ja", include_str!("../../words/ja.ftl")),
    ("pt", include_str!("../../words/pt.ftl")),
    ("ru", include_str!("../../words/ru.ftl")),
    ("zh-Hans", include_str!("../../words/zh-Hans.ftl")),
];
/// Fluent's parser recurses at each bracket, and its plural rules panic on a number that they can't hold.
const MAX_BRACKETS: usize = 200;
const MAX_DIGITS: usize = 15;
const INDENT: &str = "    ";

pub(super) fn supplied_tags() -> impl Iterator<Item = &'static str> {
    SUPPLIED.into_iter().map(|(tag, _)| tag)
}

/// The text of a Fluent file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WordsFile(String);

impl WordsFile {
    pub fn path(tag: &str) -> String {
        format!("{FOLDER}/{tag}.{EXTENSION}")
    }

    /// Those that Ridgeline supplies for this language or one close to it. Empty if there are none.
    pub fn supplied(tag: &str) -> Self {
        let closest = tag::closest(tag, supplied_tags());
        Self(SUPPLIED.iter().find(|(tag, _)| Some(*tag) == closest).map_or("", |(_, text)| text).into())
    }

    pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let words = Self(text::with_plain_line_ends(file, bytes)?.into());
        let excess = words.entries().find_map(|entry| Some((beyond_limits(&words.0[entry.clone()])?, entry.start)));
        match excess {
            Some((cause, at)) => Err(Error::new(file, cause).at(text::location_of(&words.0, at))),
            None => Ok(words),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Each begins at a line that starts with a letter or a term's dash, and runs to the next, or to a comment.
    fn entries(&self) -> impl Iterator<Item = Range<usize>> {
        let lines = self.0.match_indices('\n').map(|(at, _)| at + 1);
        let begins_entry =
            |&at: &usize| self.0[at..].starts_with(|it: char| it.is_ascii_alphabetic() || "-#".contains(it));
        let starts = Vec::from_iter([0].into_iter().chain(lines.filter(begins_entry)).chain([self.0.len()]));
        let spans = Vec::from_iter(starts.windows(2).map(|pair| pair[0]..pair[1]));
        let trimmed = spans.into_iter().map(|span| span.start..span.start + self.0[span].trim_end().len());
        trimmed.filter(|span| !span.is_empty() && !self.0[span.start..].starts_with('#'))
    }

    fn split(&self, entry: Range<usize>) -> Option<(&str, &str)> {
        self.0[entry].split_once('=').map(|(id, value)| (id.trim(), value))
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &str> {
        self.entries().filter_map(|entry| Some(self.split(entry)?.1))
    }

    /// Each id with its value in Fluent's syntax, in the file's order.
    pub fn messages(&self) -> impl Iterator<Item = (&str, String)> {
        let unindent = |value: &str| Vec::from_iter(value.trim().lines().map(str::trim)).join("\n");
        self.entries().filter_map(|entry| self.split(entry)).map(move |(id, value)| (id, unindent(value)))
    }

    /// Changes one message and leaves the rest of the file alone. An empty value removes it. The error says what is
    /// wrong with the value.
    pub fn set(&mut self, id: &str, value: &str) -> Result<(), String> {
        let lines = Vec::from_iter(value.trim().lines().map(str::trim));
        let written = match lines[..] {
            [] => String::new(),
            [line] => format!("{id} = {line}\n"),
            _ => format!("{id} =\n{}", String::from_iter(lines.iter().map(|line| format!("{INDENT}{line}\n")))),
        };
        if let Some(cause) = beyond_limits(&written).or_else(|| fault_in(&written, id)).filter(|_| !lines.is_empty()) {
            return Err(cause);
        }
        if !self.0.is_empty() && !self.0.ends_with('\n') {
            self.0.push('\n');
        }
        let is_it = |entry: &Range<usize>| self.split(entry.clone()).is_some_and(|(found, _)| found == id);
        let line_end = |at: usize| self.0[at..].find('\n').map_or(self.0.len(), |length| at + length + 1);
        let old = self.entries().filter(is_it).last().map(|entry| entry.start..line_end(entry.end));
        self.0.replace_range(old.unwrap_or(self.0.len()..self.0.len()), &written);
        Ok(())
    }

    /// Without its comments.
    pub fn for_shipping(&self) -> Self {
        Self(self.entries().map(|entry| format!("{}\n", &self.0[entry])).collect())
    }

    /// Only the entries that are valid by themselves, so that a faulty one can't run on into the next.
    fn parse(&self) -> FluentResource {
        let valid = self.entries().map(|entry| &self.0[entry]).filter(|entry| syntax_fault(entry).is_none());
        FluentResource::try_new(Vec::from_iter(valid).join("\n")).unwrap_or_else(|(part, _)| part)
    }

    /// One for each entry that the game can't use. It shows the supplied word in its place.
    pub fn errors(&self, file: &str) -> Vec<Error> {
        let error = |entry: Range<usize>| {
            let cause = match self.split(entry.clone()) {
                Some((id, _)) if id.starts_with('-') => syntax_fault(&self.0[entry.clone()]),
                Some((id, _)) => fault_in(&self.0[entry.clone()], id),
                None => Some("an entry is written as `id = text`".into()),
            };
            Some(Error::new(file, cause?).at(text::location_of(&self.0, entry.start)))
        };
        self.entries().filter_map(error).collect()
    }
}

fn beyond_limits(entry: &str) -> Option<String> {
    if entry.matches(['{', '(']).count() > MAX_BRACKETS {
        return Some(format!("one entry may hold at most {MAX_BRACKETS} brackets"));
    }
    let is_long = |number: &str| number.bytes().filter(u8::is_ascii_digit).count() > MAX_DIGITS;
    let mut numbers = entry.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    numbers.any(is_long).then(|| format!("a number may have at most {MAX_DIGITS} digits"))
}

/// Fluent's parser panics where a letter outside ASCII cuts short an escape in a string.
fn has_broken_escape(line: &str) -> bool {
    let Some((_, quoted)) = line.split_once('"') else { return false };
    [("\\u", 4), ("\\U", 6)].into_iter().any(|(escape, digits)| {
        let mut ends =
            quoted.split(escape).skip(1).map(|rest| rest.bytes().take(digits).find(|it| !it.is_ascii_hexdigit()));
        ends.any(|end| end.is_some_and(|it| !it.is_ascii()))
    })
}

fn syntax_fault(entry: &str) -> Option<String> {
    if entry.contains('{') && entry.lines().any(has_broken_escape) {
        return Some("this is not valid Fluent (\\u needs 4 hexadecimal digits, and \\U needs 6)".into());
    }
    match parser::parse_runtime(entry) {
        Ok(resource) if matches!(resource.body[..], [Entry::Message(_) | Entry::Term(_)]) => None,
        Ok(_) => Some("this is not one Fluent message".into()),
        Err((_, errors)) => Some(format!("this is not valid Fluent ({})", errors.first()?)),
    }
}

fn fault_in(entry: &str, id: &str) -> Option<String> {
    let english = WordsFile::supplied(tag::ENGLISH);
    let Some((_, original)) = english.messages().find(|(found, _)| *found == id) else {
        return Some(format!("the game has no word called `{id}`"));
    };
    let unknown = variables(entry).find(|name| !variables(&original).any(|known| known == *name));
    syntax_fault(entry).or_else(|| Some(format!("`{id}` is given no ${}", unknown?)))
}

pub(super) fn variables(value: &str) -> impl Iterator<Item = &str> {
    let names = value.split('{').skip(1).filter_map(|placeable| placeable.trim_start().strip_prefix('$'));
    names.filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next())
}

/// Each word comes from the first bundle that can format it.
pub(super) struct Words {
    /// The designer's over the supplied, then the supplied alone; then the same for English.
    bundles: Vec<FluentBundle<Arc<FluentResource>>>,
    files: Vec<WordsFile>,
}

impl Words {
    pub(super) fn new(languages: [(&str, &WordsFile); 2]) -> Self {
        let (mut bundles, mut files) = (Vec::new(), Vec::new());
        for (tag, own) in languages {
            let both = [WordsFile::supplied(tag), own.clone()];
            let resources = both.each_ref().map(|file| Arc::new(file.parse()));
            for count in [2, 1] {
                let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(tag::identifier(tag)));
                // The marks that keep right-to-left text apart have no glyphs.
                bundle.set_use_isolating(false);
                resources[..count].iter().for_each(|resource| bundle.add_resource_overriding(resource.clone()));
                bundles.push(bundle);
            }
            files.extend(both);
        }
        Self { bundles, files }
    }

    pub(super) fn format(&self, id: &str, arguments: &[(&str, Argument)]) -> String {
        let found = format_with(&self.bundles, id, arguments);
        debug_assert!(found.is_some(), "en.ftl has no {id}, or it needs other arguments");
        found.unwrap_or_else(|| id.into())
    }

    /// None where it would be in English for want of a translation.
    pub(super) fn translated(&self, id: &str) -> Option<String> {
        format_with(&self.bundles[..2], id, &[])
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().flat_map(WordsFile::values)
    }
}

fn format_with(
    bundles: &[FluentBundle<Arc<FluentResource>>],
    id: &str,
    arguments: &[(&str, Argument)],
) -> Option<String> {
    let arguments = FluentArgs::from_iter(arguments.iter().cloned());
    bundles.iter().find_map(|bundle| {
        let mut errors = Vec::new();
        let text = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(&arguments), &mut errors);
        errors.is_empty().then(|| text.into_owned())
    })
}
