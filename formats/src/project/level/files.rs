//! A level's folder: `level.ron`, laid out so that git can merge it, and the terrain's grids.

use std::{cell::OnceCell, collections::BTreeSet};

use xxhash_rust::xxh3::xxh3_64;

use super::Level;
use crate::{
    Error, Result,
    io::source::{Files, Source},
    project::{migrations, terrain},
    text::{
        self, merging,
        syntax::{RonNode, apply_edits},
        versioned::{self, Migration, Versioned},
    },
};

/// Has git keep both sides' lines where two people add to the same list.
pub const MERGE_SETTINGS: (&str, &str) = (
    "levels/.gitattributes",
    "# Lets git merge separate edits to a level. Ridgeline names anything that both sides changed.\n\
     level.ron merge=union\nheights.txt merge=union\nholes.txt merge=union\npaint-*.txt merge=union\n\
     win.replay merge=union\n",
);
const HEADER_COMMENT: &str = "// The blank lines and the \"// end\" lines let git merge separate edits to this file.\n";
const ITEM_LISTS: [&str; 5] = ["objects", "waypoints", "links", "routes", "triggers"];
/// Hashes of what a level held when it was upgraded. See [`Level::upgrade_record`].
const UPGRADE_RECORD: &str = "upgraded.txt";

impl Versioned for Level {
    const MIGRATIONS: &[Migration] = &[migrations::level_2::migrate];
}

fn folder(name: &str) -> String {
    format!("levels/{name}")
}

/// The structs and lists that have each entry on its own line, with how deep they lie. None contains another.
fn lists(text: &str) -> Vec<(RonNode<'_>, usize)> {
    let fields = RonNode::root(text).container().map(|root| root.entries).unwrap_or_default();
    let is_list = |key: &str| ITEM_LISTS.contains(&key) || ["environment", "terrain"].contains(&key);
    fields.iter().filter(|field| field.key.is_some_and(is_list)).map(|field| (field.value, 1)).collect()
}

fn layers(text: &str) -> Vec<(RonNode<'_>, usize)> {
    Vec::from_iter(RonNode::root(text).field("terrain").and_then(|terrain| Some((terrain.field("layers")?, 2))))
}

fn root(text: &str) -> Vec<(RonNode<'_>, usize)> {
    vec![(RonNode::root(text), 0)]
}

type Section = fn(&str) -> Vec<(RonNode<'_>, usize)>;
const SECTIONS: [Section; 3] = [root, lists, layers];

/// Adds the settings and lists that a text leaves out, so that two people who then change one don't both add it.
fn with_every_field(text: String) -> String {
    let full = text::pretty("", &Level::default(), 0).unwrap_or_default();
    [None, Some("environment"), Some("terrain")].into_iter().fold(text, |text, section| {
        fn within<'a>(text: &'a str, section: Option<&str>) -> Option<RonNode<'a>> {
            section.map_or(Some(RonNode::root(text)), |name| RonNode::root(text).field(name))
        }
        let addition = || within(&text, section)?.with_fields_of(within(&full, section)?);
        apply_edits(&text, addition())
    })
}

fn with_merge_layout(text: String) -> String {
    // Git runs two additions together if fewer than four lines lie between them, and so would mix two lists up.
    let blank_lines = |field: &str| if ITEM_LISTS.contains(&field) { 2 } else { 1 };
    let text = SECTIONS.into_iter().fold(text, |text, section| {
        let separate = |(node, depth)| merging::add_separators(node, depth, blank_lines);
        apply_edits(&text, section(&text).into_iter().filter_map(separate))
    });
    if text.contains(HEADER_COMMENT) { text } else { format!("{HEADER_COMMENT}{text}") }
}

fn line_hash(line: &str) -> String {
    format!("{:08x}", xxh3_64(line.as_bytes()) >> 32)
}

/// Tests whether an entry or terrain block is unchanged since the level was upgraded. Reads the record lazily.
fn outdated_in<'a>(source: &'a dyn Source, name: &str) -> impl Fn(&str) -> bool + 'a {
    let (file, hashes) = (format!("{}/{UPGRADE_RECORD}", folder(name)), OnceCell::new());
    move |line| {
        let read = || String::from_utf8_lossy(&source.read(&file).unwrap_or_default()).into_owned();
        let hashes = hashes.get_or_init(|| BTreeSet::from_iter(read().split_whitespace().map(String::from)));
        hashes.contains(&line_hash(line))
    }
}

/// The text in the newest version, without the duplicates that a merge can leave.
fn current_text(source: &dyn Source, name: &str) -> Result<String> {
    let (file, is_outdated) = (Level::text_file(name), outdated_in(source, name));
    let text = versioned::migrated::<Level>(&file, &source.read(&file)?)?.into_owned();
    Ok(SECTIONS.into_iter().fold(text, |text, section| {
        let edits = section(&text).into_iter().flat_map(|(node, _)| merging::remove_duplicates(node, &is_outdated));
        apply_edits(&text, edits)
    }))
}

/// `text` with each list of items swapped for `new`'s text of that name, and the lists that it had.
fn swap_item_lists(text: &str, new: impl Fn(&str) -> String) -> (String, Vec<(String, String)>) {
    let fields = RonNode::root(text).container().map(|root| root.entries).unwrap_or_default();
    let lists =
        fields.iter().filter_map(|field| Some((field.key.filter(|key| ITEM_LISTS.contains(key))?, field.value)));
    let edits = lists.clone().map(|(key, list)| (list.span(), new(key)));
    (apply_edits(text, edits), lists.map(|(key, list)| (key.into(), list.text().into())).collect())
}

/// The level's files with no items in them, and the lists that were taken out.
fn without_items(source: &dyn Source, name: &str) -> Result<(Files, Vec<(String, String)>)> {
    let (file, record) = (Level::text_file(name), format!("{}/{UPGRADE_RECORD}", folder(name)));
    let text = versioned::migrated::<Level>(&file, &source.read(&file)?)?.into_owned();
    let (emptied, lists) = swap_item_lists(&text, |_| "{}".into());
    // A text that a save would lay out or mend must be taken as a whole.
    let is_as_saved = text.contains(HEADER_COMMENT) && lists.iter().map(|(key, _)| key).eq(ITEM_LISTS);
    let (text, lists) = if is_as_saved { (emptied, lists) } else { (text, Vec::new()) };
    let mut files = Files::from([(file, text.into_bytes())]);
    files.extend(source.read(&record).map(|bytes| (record, bytes)));
    Ok((files, lists))
}

impl Level {
    /// As [`Self::read_text`], for the title, music and so on. It may skip the items, which can take seconds.
    pub fn read_settings(source: &dyn Source, name: &str) -> Result<Self> {
        Self::read_text(&without_items(source, name)?.0, name)
    }

    /// As [`Self::to_text`], after `change` has been given what [`Self::read_settings`] gives.
    pub fn change_settings(
        source: &dyn Source,
        name: &str,
        change: impl FnOnce(&mut Self),
    ) -> Result<(String, Vec<u8>)> {
        let (files, lists) = without_items(source, name)?;
        let mut level = Self::read_text(&files, name)?;
        change(&mut level);
        let (file, bytes) = level.to_text(&files, name)?;
        if lists.is_empty() {
            return Ok((file, bytes));
        }
        let old = |key: &str| lists.iter().filter(|(listed, _)| listed == key).map(|(_, list)| list.as_str()).collect();
        Ok((file, swap_item_lists(&String::from_utf8_lossy(&bytes), old).0.into_bytes()))
    }

    pub fn text_file(name: &str) -> String {
        format!("{}/level.ron", folder(name))
    }

    pub fn read(source: &dyn Source, name: &str) -> Result<Self> {
        let mut level = Self::read_text(source, name)?;
        terrain::files::read(&mut level.terrain, source, &folder(name), &outdated_in(source, name))?;
        Ok(level)
    }

    /// Without the terrain's grids, which can take seconds. Save it with [`Self::to_text`].
    pub fn read_text(source: &dyn Source, name: &str) -> Result<Self> {
        let file = Self::text_file(name);
        let mut level: Self = text::parse(&file, &current_text(source, name)?)?;
        level.validate().map_err(|cause| Error::new(&file, cause))?;
        level.deduplicate_ids();
        level.terrain.assign_layer_ids();
        Ok(level)
    }

    /// For a new folder. Refuses a level that could not be read back.
    pub fn to_files(&self, name: &str) -> Result<Files> {
        self.to_files_over(&Files::new(), name)
    }

    /// Keeps the comments and the order of the level that `source` has under this name.
    pub fn to_files_over(&self, source: &dyn Source, name: &str) -> Result<Files> {
        let mut level = self.clone();
        level.terrain.assign_layer_ids();
        // Even blank ones: git can't merge a file that both sides have added, or that one has removed.
        level.terrain.holes.require_file();
        for layer in &mut level.terrain.layers {
            layer.paint.require_file();
        }
        let text = level.to_text(source, name)?;
        Ok(terrain::files::write(&level.terrain, &folder(name)).into_iter().chain([text]).collect())
    }

    /// Only `level.ron`, with its path. Keeps the comments and the order of the one in `source`.
    pub fn to_text(&self, source: &dyn Source, name: &str) -> Result<(String, Vec<u8>)> {
        let file = Self::text_file(name);
        self.validate().map_err(|cause| Error::new(&file, cause))?;
        let old = current_text(source, name).ok().map(with_every_field);
        // Two clones that lay it out separately must do so alike, whatever each has changed.
        let old = old.map(|old| if old.contains(HEADER_COMMENT) { old } else { with_merge_layout(old) });
        let text = versioned::updated(&file, self, old.as_deref(), with_merge_layout)?;
        Ok((file, text.into_bytes()))
    }

    /// For a pack, which nobody merges or reads.
    pub fn to_packed_files(&self, name: &str) -> Result<Files> {
        let mut level = self.clone();
        level.terrain.assign_layer_ids();
        let (file, mut files) = (Self::text_file(name), terrain::files::write(&level.terrain, &folder(name)));
        files.insert(file.clone(), versioned::write(&file, &level)?);
        Ok(files)
    }

    /// The terrain files that a save would replace or remove.
    pub fn terrain_files(&self, source: &dyn Source, name: &str) -> Vec<String> {
        terrain::files::present(&self.terrain, source, &folder(name))
    }

    /// The files in `source` that a save of this level must remove.
    pub fn superseded_files(&self, source: &dyn Source, name: &str) -> Vec<String> {
        terrain::files::superseded(&self.terrain, source, &folder(name))
    }

    /// The file to add to the save that upgrades a level from version 1, or converts its images. Otherwise None.
    ///
    /// If two clones are upgraded separately, git has no common text to merge from, and keeps both sides' versions of
    /// whatever either changed. This record is the same in both, and tells which of the two is the unchanged one.
    pub fn upgrade_record(source: &dyn Source, name: &str) -> Option<(String, Vec<u8>)> {
        let is_old = versioned::version(&source.read(&Self::text_file(name)).ok()?) == Some(1);
        (is_old || terrain::files::has_height_image(source, &folder(name))).then_some(())?;
        let (mut files, mut hashes) = (Self::read(source, name).ok()?.to_files_over(source, name).ok()?, Vec::new());
        let text = String::from_utf8(files.remove(&Self::text_file(name))?).ok()?;
        for (node, _) in SECTIONS.into_iter().flat_map(|section| section(&text)) {
            hashes.extend(node.container()?.entries.iter().map(|entry| line_hash(entry.whole.text())));
        }
        for grid in files.into_values() {
            // A blank block always loses to the other version.
            hashes.extend(String::from_utf8(grid).ok()?.lines().filter(|it| it.split(' ').count() == 3).map(line_hash));
        }
        let lines: String = hashes.chunks(12).map(|line| line.join(" ") + "\n").collect();
        let advice = "# Lets git merge clones that converted this level separately. Delete it once all are merged.\n";
        Some((format!("{}/{UPGRADE_RECORD}", folder(name)), format!("{advice}{lines}").into_bytes()))
    }
}
