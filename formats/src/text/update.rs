//! Saves a value into the text that it was read from, so that comments, order and layout survive the save.
//!
//! Three texts are compared: the file as it is, what it holds as we would write that (the base), and the new value as
//! we would write it. Only what differs between the last two is changed in the first.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::{
    merging::is_separator,
    syntax::{INDENT, RonContainer, RonEntry, RonNode, comments, split_lines},
};

pub(crate) fn update(old: &str, base: &str, new: &str) -> String {
    let root = RonNode::root(old);
    let before = &old[..root.span().start];
    match patch(root, RonNode::root(base), RonNode::root(new), 0) {
        Some(patched) => format!("{before}{patched}"),
        None => replace(old, new),
    }
}

/// The new text, below all the comments of the old.
pub(crate) fn replace(old: &str, new: &str) -> String {
    // As line comments, since a block comment in damaged text may never end.
    let lines = comments(old).filter(|comment| !is_separator(comment)).flat_map(str::lines).map(str::trim);
    lines.flat_map(|line| [if line.starts_with("//") { "" } else { "// " }, line, "\n"]).chain([new]).collect()
}

/// None if the value has to be replaced whole.
fn patch(old: RonNode, base: RonNode, new: RonNode, depth: usize) -> Option<String> {
    if base.text() == new.text() {
        return Some(old.text().into());
    }
    if !old.text().contains('\n') && comments(old.text()).next().is_none() {
        return None;
    }
    let (old, base, new) = (old.container()?, base.container()?, new.container()?);
    if base.head != new.head || old.head.chars().last() != new.head.chars().last() {
        return None;
    }
    let pairs = pair_up(&old, &base, &new)?;
    Some(Patch { old, base, new, pairs, depth }.write())
}

/// Where one of the new entries was in the old text, and in the base.
#[derive(Clone, Copy)]
struct Pair {
    old: Option<usize>,
    base: Option<usize>,
}

fn indices_by_key<'a>(container: &RonContainer<'a>) -> BTreeMap<&'a str, usize> {
    container.entries.iter().enumerate().filter_map(|(index, entry)| Some((entry.key?, index))).collect()
}

fn pair_up(old: &RonContainer, base: &RonContainer, new: &RonContainer) -> Option<Vec<Pair>> {
    let mut all = old.entries.iter().chain(&base.entries).chain(&new.entries);
    if all.clone().all(|entry| entry.key.is_some()) {
        let (old, base) = (indices_by_key(old), indices_by_key(base));
        let pair = |key| Pair { old: old.get(key).copied(), base: base.get(key).copied() };
        return Some(new.entries.iter().filter_map(|entry| entry.key).map(pair).collect());
    }
    if all.any(|entry| entry.key.is_some()) || old.entries.len() != base.entries.len() {
        return None;
    }
    // In a list, an entry is the one with the same text, or else the first that is left over.
    let mut by_text: BTreeMap<&str, VecDeque<usize>> = BTreeMap::new();
    for (index, entry) in base.entries.iter().enumerate() {
        by_text.entry(entry.value.text()).or_default().push_back(index);
    }
    let same: Vec<_> = new.entries.iter().map(|entry| by_text.get_mut(entry.value.text())?.pop_front()).collect();
    let mut left_over = BTreeSet::from_iter(by_text.into_values().flatten());
    let indices = same.into_iter().map(|index| index.or_else(|| left_over.pop_first()));
    Some(indices.map(|index| Pair { old: index, base: index }).collect())
}

struct Patch<'a> {
    old: RonContainer<'a>,
    base: RonContainer<'a>,
    new: RonContainer<'a>,
    /// One for each of the new entries.
    pairs: Vec<Pair>,
    depth: usize,
}

impl Patch<'_> {
    fn write(&self) -> String {
        // A level's items keep their order and new ones go last, since git can't merge lines that have moved.
        let is_item = |entry: &RonEntry| entry.key.is_some_and(|key| key.parse::<u32>().is_ok());
        let appends = self.depth == 1 && self.new.entries.iter().all(is_item);

        let mut newer = vec![None; self.old.entries.len()];
        let mut added: BTreeMap<Option<usize>, Vec<&RonEntry>> = BTreeMap::new();
        let mut previous = None;
        for (entry, pair) in self.new.entries.iter().zip(&self.pairs) {
            let base = pair.base.map(|index| &self.base.entries[index]);
            match pair.old {
                Some(index) => (newer[index], previous) = (Some((base, entry)), Some(index)),
                // A default that the file leaves out.
                None if base.is_some_and(|base| base.value.text() == entry.value.text()) => {}
                None => added.entry(previous).or_default().push(entry),
            }
        }

        let (mut text, in_base) = (format!("{}{}", self.old.head, self.old.opening), indices_by_key(&self.base));
        let mut add_after = |text: &mut String, index| {
            for entry in if appends { Vec::new() } else { added.remove(&index).unwrap_or_default() } {
                self.add(text, entry);
            }
        };
        add_after(&mut text, None);
        let order = self.order();
        for &index in &order {
            let old = &self.old.entries[index];
            match newer[index] {
                Some((base, new)) => {
                    let patched = base.and_then(|base| patch(old.value, base.value, new.value, self.depth + 1));
                    self.keep(&mut text, old, patched.as_deref().ok_or(new.value.text()));
                }
                // A default that the file spells out.
                None if old.key.is_some_and(|key| !in_base.contains_key(key)) => {
                    self.keep(&mut text, old, Ok(old.value.text()));
                }
                None => self.remove(&mut text, old),
            }
            // What follows the last entry goes below any comments there.
            if order.last() != Some(&index) {
                add_after(&mut text, Some(index));
            }
        }
        let (lines, closing) = split_lines(self.old.tail);
        text += lines;
        for entry in added.into_values().flatten() {
            self.add(&mut text, entry);
        }
        text + closing
    }

    /// The old entries' places, in their own order unless the change has put them in another.
    fn order(&self) -> Vec<usize> {
        let all = 0..self.old.entries.len();
        if self.pairs.iter().filter_map(|pair| pair.base).is_sorted() {
            return all.collect();
        }
        let kept: Vec<usize> = self.pairs.iter().filter_map(|pair| pair.old).collect();
        let is_kept = BTreeSet::from_iter(kept.iter().copied());
        kept.into_iter().chain(all.filter(|index| !is_kept.contains(index))).collect()
    }

    fn indent(&self) -> String {
        INDENT.repeat(self.depth + 1)
    }

    fn add(&self, text: &mut String, entry: &RonEntry) {
        *text += &match text.ends_with('\n') {
            true => format!("{}{},\n", self.indent(), entry.whole.text()),
            false => format!(" {},", entry.whole.text()),
        };
    }

    /// `value` is the old one patched, or else what replaces it. The comments in a replaced value go above it.
    fn keep(&self, text: &mut String, old: &RonEntry, value: Result<&str, &str>) {
        *text += old.leading;
        for comment in comments(if value.is_err() { old.value.text() } else { "" }) {
            *text += &format!("{comment}\n{}", self.indent());
        }
        let (Ok(value) | Err(value)) = value;
        text.extend([old.label(), value, if old.has_comma { "" } else { "," }, old.trailing]);
    }

    /// Its comments stay.
    fn remove(&self, text: &mut String, old: &RonEntry) {
        let (lines, own_line) = split_lines(old.leading);
        *text += lines;
        for comment in [own_line, old.whole.text(), old.trailing].into_iter().flat_map(comments) {
            *text += &format!("{}{comment}\n", self.indent());
        }
    }
}
