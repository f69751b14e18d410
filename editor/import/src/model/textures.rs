//! Finds a model's textures, and converts those that the game doesn't read.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use ridgeline_formats::{
    AssetPath, images,
    io::{
        file_search::FileSearch,
        source::{Files, Source},
    },
    model,
};

use crate::image;

const ESCAPED_IN_URIS: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?').add(b':');

pub(super) struct Textures<'a> {
    source: &'a dyn Source,
    model: &'a AssetPath,
    search: FileSearch<'a>,
    /// Each file that was looked at, and the file to use for it.
    usable: BTreeMap<AssetPath, AssetPath>,
    pub converted: Files,
    pub warnings: BTreeSet<String>,
}

impl<'a> Textures<'a> {
    pub(super) fn new(source: &'a dyn Source, model: &'a AssetPath) -> Self {
        let search = FileSearch::new(source, model);
        Self { source, model, search, usable: BTreeMap::new(), converted: Files::new(), warnings: BTreeSet::new() }
    }

    /// None if the game reads it as it is, or if it is damaged. A bad texture doesn't keep its model out.
    pub(super) fn convert_embedded(&mut self, name: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        image::to_png(name, bytes).unwrap_or_else(|error| {
            self.warnings.insert(format!("the texture \"{name}\" can't be converted: {}", error.cause));
            None
        })
    }

    /// The file that the model calls `stated`, or the PNG made from it.
    pub(super) fn find(&mut self, stated: &str) -> Option<AssetPath> {
        let path = self.search.find(stated, &[images::EXTENSIONS, image::EXTENSIONS].concat())?;
        Some(self.make_usable(path))
    }

    pub(super) fn read(&self, path: &AssetPath) -> Option<Vec<u8>> {
        self.converted.read(path).or_else(|_| self.source.read(path)).ok()
    }

    /// The address of `path` from the model's folder.
    pub(super) fn uri(&self, path: &AssetPath) -> String {
        let folders: Vec<&str> = self.model.folder().split_terminator('/').collect();
        let steps: Vec<&str> = path.split('/').collect();
        let shared = folders.iter().zip(&steps).take_while(|(a, b)| a == b).count();
        escape(&("../".repeat(folders.len() - shared) + &steps[shared..].join("/")))
    }

    /// For a model that stays as it is: its reader takes `wall.png` for `wall.webp`.
    pub(super) fn convert_references(&mut self, model: &[u8]) {
        // What is wrong with the file is for its reader to say.
        let Ok(references) = model::references(self.source, self.model, model) else { return };
        for stated in references.missing_textures {
            self.find(&stated);
        }
        for path in references.found.into_iter().filter(has_usable_extension) {
            self.make_usable(path);
        }
    }

    fn make_usable(&mut self, path: AssetPath) -> AssetPath {
        if let Some(known) = self.usable.get(&path) {
            return known.clone();
        }
        let mut usable = path.clone();
        if let Some(png) = self.source.read(&path).ok().and_then(|it| self.convert_embedded(path.file_name(), &it)) {
            usable = self.converted_path(&path);
            self.converted.insert(usable.to_string(), png);
        }
        self.usable.insert(path, usable.clone());
        usable
    }

    fn converted_path(&self, path: &AssetPath) -> AssetPath {
        // Browsers save WebP under the name of a JPEG or PNG, and that is the name that the model's reader finds.
        if has_usable_extension(path) {
            return path.clone();
        }
        let plain = AssetPath::join(path.folder(), &format!("{}.png", path.stem()));
        if self.read(&plain).is_none() { plain } else { format!("{path}.png").into() }
    }
}

fn has_usable_extension(path: &AssetPath) -> bool {
    images::EXTENSIONS.contains(&path.extension().as_str())
}

pub(super) fn escape(path: &str) -> String {
    utf8_percent_encode(path, ESCAPED_IN_URIS).to_string()
}
