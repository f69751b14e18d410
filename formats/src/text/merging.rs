//! Lays a list out so that git can merge separate changes to it, and clears up after such a merge.
//!
//! Git joins two changes only if an unchanged line lies between them. Each entry therefore has its own line, and then
//! a line that never changes. For an entry with an id, that line names the id and stays when the entry is deleted:
//! were it blank or deleted too, git could not tell which neighbour a change belonged to.

use std::collections::BTreeMap;

use super::syntax::{Edit, INDENT, RonEntry, RonNode, comments, split_lines};

const SEPARATOR: &str = "// end ";

pub(super) fn is_separator(comment: &str) -> bool {
    comment.strip_prefix(SEPARATOR).is_some_and(|id| id.trim_end().parse::<u32>().is_ok())
}

/// The id of a map's entry, or of a struct in a list.
fn id_of<'a>(entry: &RonEntry<'a>) -> Option<&'a str> {
    let id = entry.key.or_else(|| Some(entry.value.field("id")?.text()))?;
    id.starts_with(|letter: char| letter.is_ascii_digit()).then_some(id)
}

/// An edit that puts each entry of `node`, which lies `depth` deep, on its own line with a separator after it.
/// `blank_lines` says how many blank or comment lines must come before a field.
pub(crate) fn add_separators(node: RonNode, depth: usize, blank_lines: fn(&str) -> usize) -> Option<Edit> {
    let (container, indent) = (node.container()?, INDENT.repeat(depth + 1));
    let mut text = format!("{}{}", container.head, container.opening);
    let mut previous: Option<&RonEntry> = None;
    for entry in container.entries.iter().map(Some).chain([None]) {
        if !text.ends_with('\n') {
            text.push('\n');
        }
        let (lines, rest) = split_lines(entry.map_or(container.tail, |entry| entry.leading));
        if let Some(marker) = previous.and_then(id_of).map(|id| format!("{SEPARATOR}{id}")) {
            if !comments(lines).any(|comment| comment.trim_end() == marker) {
                text += &format!("{indent}{marker}\n");
            }
        } else if let Some(key) = previous.and(entry).and_then(|entry| entry.key) {
            text += &"\n".repeat(blank_lines(key).saturating_sub(lines.matches('\n').count()));
        }
        text += lines;
        match entry {
            Some(entry) => {
                let comma = if entry.has_comma { "" } else { "," };
                text.extend([&indent, rest.trim_start(), entry.whole.text(), comma, entry.trailing]);
            }
            None => text.extend([&indent[INDENT.len()..], rest.trim_start()]),
        }
        previous = entry;
    }
    Some((node.span(), text))
}

/// Edits that remove the duplicate entries that a merge can leave: one that is identical to an earlier one, or one
/// whose text `is_outdated` matches.
pub(crate) fn remove_duplicates(node: RonNode, is_outdated: &dyn Fn(&str) -> bool) -> Vec<Edit> {
    let entries = node.container().map(|container| container.entries).unwrap_or_default();
    let (mut kept, mut edits) = (BTreeMap::<&str, &RonEntry>::new(), Vec::new());
    for entry in &entries {
        let Some(name) = entry.key.or_else(|| id_of(entry)) else { continue };
        let Some(earlier) = kept.insert(name, entry) else { continue };
        let dropped = if earlier.whole.text() == entry.whole.text() || is_outdated(entry.whole.text()) {
            kept.insert(name, earlier);
            entry
        } else if is_outdated(earlier.whole.text()) {
            earlier
        } else {
            continue;
        };
        // Newlines are kept, so that errors still report the file's line numbers.
        edits.push((dropped.span_with_comma(), "\n".repeat(dropped.whole.text().matches('\n').count())));
    }
    edits
}
