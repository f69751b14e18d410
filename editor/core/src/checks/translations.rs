//! Lists the translations that are missing, out of date or can't be used.

use std::collections::BTreeMap;

use ridgeline_formats::{
    io::source::Source,
    language::{Languages, WordsFile},
    project::Project,
};

use super::{Check, Problem};
use crate::languages::{self, Entry, GameTexts, Status};

const MAX_QUOTED_CHARS: usize = 60;

/// Only a language that is offered, and has some of the designer's texts, is expected to have them all. `texts` is
/// called only if there is such a one.
pub(super) fn check<'a>(
    project: &Project,
    source: &dyn Source,
    texts: impl FnOnce() -> &'a mut GameTexts,
    found: &mut Vec<Problem>,
) {
    let all = Languages::read(source, &project.game);
    found.extend(all.errors.iter().map(|error| Problem::verbatim(Check::UnreadableFile, error)));
    for (tag, files) in &all.files {
        let faults = files.words.errors(&WordsFile::path(tag));
        found.extend(faults.iter().map(|error| Problem::verbatim(Check::UnusableTranslation, error)));
        if files.translation.offered && files.needs_shaping() && *tag != all.original {
            let message = format!("the language {tag} is not offered, since the game can't yet draw its script");
            found.push(Problem::new(Check::UnusableTranslation, message));
        }
    }
    for tag in all.offered() {
        let missing = languages::rows(&all, tag, &[]).iter().filter(|row| row.needs_work()).count();
        let message =
            || format!("{missing} of the game's own words have no translation into {tag}, and show in English");
        found.extend((missing > 0).then(|| Problem::new(Check::MissingTranslation, message())));
    }
    let is_begun = |tag: &&str| *tag != all.original && !all.files[*tag].translation.texts.is_empty();
    let begun = Vec::from_iter(all.offered().filter(is_begun));
    if begun.is_empty() {
        return;
    }
    let Ok(texts) = texts().list(project, source) else {
        return found.push(Problem::not_checked("the translations", "a level can't be read"));
    };
    let mut lacking = BTreeMap::<_, Vec<&str>>::new();
    for tag in begun {
        for (index, row) in languages::rows(&all, tag, &texts).into_iter().enumerate() {
            let check = match (row.entry, row.status) {
                (Entry::Text(_), Status::Missing) => Check::MissingTranslation,
                (Entry::Text(_), Status::OutOfDate(_)) => Check::OutdatedTranslation,
                _ => continue,
            };
            lacking.entry((index, check)).or_default().push(tag);
        }
    }
    found.extend(lacking.into_iter().map(|((index, check), tags)| {
        let (text, tags) = (&texts[index], tags.join(", "));
        let mut quoted = String::from_iter(text.original.chars().take(MAX_QUOTED_CHARS)).replace('\n', " ");
        quoted += if text.original.chars().count() > MAX_QUOTED_CHARS { "…" } else { "" };
        let fault = match check == Check::MissingTranslation {
            true => format!("has no translation into {tags}"),
            false => format!("has changed since it was translated into {tags}"),
        };
        Problem::verbatim(check, format!("\"{quoted}\" ({}) {fault}", text.label()))
    }));
}
