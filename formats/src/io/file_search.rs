//! Finds the files that a model refers to. The stored paths are often from another machine, or truncated.

use std::{collections::BTreeMap, rc::Rc};

use super::source::{DirEntry, Source};
use crate::{AssetPath, portable_name};

const COMMON_FOLDERS: [&str; 9] =
    ["textures", "texture", "tex", "maps", "skins", "images", "materials", "sound", "sounds"];
/// How many of the last folders of a stored path may have been copied with the model.
const KEPT_FOLDERS: usize = 3;

/// Searches one file's folder, and the subfolders of that folder and of its parent.
pub struct FileSearch<'a> {
    source: &'a dyn Source,
    file: &'a AssetPath,
    listings: BTreeMap<String, Rc<[DirEntry]>>,
}

impl<'a> FileSearch<'a> {
    pub fn new(source: &'a dyn Source, file: &'a AssetPath) -> Self {
        Self { source, file, listings: BTreeMap::new() }
    }

    /// The files in the same folder that have one of `extensions`.
    pub(crate) fn siblings(&mut self, extensions: &[&str]) -> Vec<AssetPath> {
        self.files_in(self.file.folder(), extensions)
    }

    /// The file of this name in the same folder, whatever its letter case.
    pub(crate) fn sibling(&mut self, name: &str) -> Option<AssetPath> {
        self.child(self.file.folder(), name, false).map(AssetPath::from)
    }

    /// The best match for `stated` among files with one of `extensions`, which are in order of preference.
    pub fn find(&mut self, stated: &str, extensions: &[&str]) -> Option<AssetPath> {
        let mut steps: Vec<&str> = stated.trim().split(['/', '\\', ':']).collect();
        let wanted = AssetPath::from(steps.pop().filter(|name| !name.is_empty())?);
        let (name, stem) = (wanted.to_lowercase(), wanted.stem().to_lowercase());
        // An import changes a name that Windows forbids, but not the model that refers to it.
        let imported = portable_name(stated.trim().rsplit(['/', '\\']).next()?).to_lowercase();
        let mut shortened = None;
        for folder in self.folders_to_search(&steps) {
            let files = self.files_in(&folder, extensions);
            let first = |matches: &dyn Fn(&AssetPath) -> bool| files.iter().find(|file| matches(file)).cloned();
            let found = first(&|file| file.file_name() == &*wanted)
                .or_else(|| first(&|file| [&name, &imported].contains(&&file.file_name().to_lowercase())))
                .or_else(|| first(&|file| [&stem, &name].contains(&&file.stem().to_lowercase())));
            if found.is_some() {
                return found;
            }
            shortened = shortened.or_else(|| match_short_name(&stem, &files));
        }
        shortened
    }

    fn folders_to_search(&mut self, stated: &[&str]) -> Vec<String> {
        let tails = (1..=stated.len().min(KEPT_FOLDERS)).rev().map(|count| &stated[stated.len() - count..]);
        let own = [self.file.stem().to_owned(), format!("{}.fbm", self.file.stem())];
        let named = COMMON_FOLDERS.into_iter().chain(own.iter().map(String::as_str));
        let below: Vec<Vec<&str>> = tails.map(<[_]>::to_vec).chain(named.map(|name| vec![name])).collect();
        let beside = below.iter().map(|steps| [&[".."], &steps[..]].concat());
        let mut folders = Vec::new();
        for steps in [stated.to_vec(), Vec::new()].into_iter().chain(below.iter().cloned()).chain(beside) {
            if let Some(folder) = self.descend(&steps).filter(|folder| !folders.contains(folder)) {
                folders.push(folder);
            }
        }
        folders
    }

    /// Follows `steps` from the file's folder. Only the first step may lead up.
    fn descend(&mut self, steps: &[&str]) -> Option<String> {
        let mut folder = self.file.folder().to_owned();
        for (index, &step) in steps.iter().filter(|&&step| step != ".").enumerate() {
            folder = match step {
                ".." if index == 0 && !folder.is_empty() => AssetPath::from(folder).folder().to_owned(),
                _ => self.child(&folder, step, true)?,
            };
        }
        Some(folder)
    }

    fn child(&mut self, folder: &str, name: &str, is_folder: bool) -> Option<String> {
        let (entries, alike) = (self.entries(folder), [name.to_lowercase(), portable_name(name).to_lowercase()]);
        let mut candidates = entries.iter().filter(|entry| entry.is_folder == is_folder);
        let exact = candidates.clone().find(|entry| entry.name == name);
        let entry = exact.or_else(|| candidates.find(|entry| alike.contains(&entry.name.to_lowercase())))?;
        Some(AssetPath::join(folder, &entry.name).to_string())
    }

    fn files_in(&mut self, folder: &str, extensions: &[&str]) -> Vec<AssetPath> {
        let entries = self.entries(folder);
        // macOS leaves a "._NAME" of its own beside each file in an archive.
        let files = entries.iter().filter(|entry| !entry.is_folder && !entry.name.starts_with("._"));
        let mut ranked = Vec::from_iter(files.filter_map(|entry| {
            let (_, extension) = entry.name.rsplit_once('.')?;
            let rank = extensions.iter().position(|wanted| wanted.eq_ignore_ascii_case(extension))?;
            Some((rank, AssetPath::join(folder, &entry.name)))
        }));
        ranked.sort();
        ranked.into_iter().map(|(_, path)| path).collect()
    }

    fn entries(&mut self, folder: &str) -> Rc<[DirEntry]> {
        self.listings.entry(folder.into()).or_insert_with(|| self.source.list(folder).into()).clone()
    }
}

/// The file that `stem` names in eight letters, as `LONGNA~2` or `LONGNAME`, or in 3DS's twelve.
fn match_short_name(stem: &str, files: &[AssetPath]) -> Option<AssetPath> {
    let (start, index) = match stem.rsplit_once('~') {
        Some((start, number)) => (start, number.parse::<usize>().ok()?.checked_sub(1)?),
        None if (8..=12).contains(&stem.len()) => (stem, 0),
        None => return None,
    };
    let plain = |name: &str| name.to_lowercase().replace([' ', '.', '_'], "");
    let begins = |file: &&AssetPath| plain(file.stem()).starts_with(&plain(start));
    let matches: Vec<&AssetPath> = files.iter().filter(begins).filter(|_| !plain(start).is_empty()).collect();
    matches.get(index).or(matches.first()).map(|&file| file.clone())
}
