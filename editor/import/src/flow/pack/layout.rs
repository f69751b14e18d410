//! Lays a pack's assets out in its folder, so that they share one copy of each texture and still find their own.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    AssetPath,
    assets::{AssetKind, import::display_name},
    images,
    io::source::Files,
};

use super::selection::telling_words;
use crate::flow::bundle::{Bundle, folder_name};

/// One of the folders in which a model's textures are looked for.
const TEXTURES: &str = "textures";

#[derive(Default)]
pub(super) struct Layout {
    pub files: Files,
    /// The file that has taken each name, by [`search_name`].
    taken: BTreeMap<String, String>,
}

impl Layout {
    /// Gives the asset's path, or None for a texture that is there already. `origin` is its path in the pack.
    pub(super) fn add(&mut self, bundle: Bundle, origin: &AssetPath) -> Option<AssetPath> {
        if bundle.kind == AssetKind::Texture && self.files.values().any(|bytes| *bytes == bundle.files[0].1) {
            return None;
        }
        let within =
            |folder: String| Vec::from_iter(bundle.files.iter().map(|(name, _)| AssetPath::join(&folder, name)));
        let (usual, apart) = match (bundle.kind, &bundle.folder) {
            (AssetKind::Model, Some(own)) if needs_own_folder(origin) => (None, own.clone()),
            (AssetKind::Model, _) => (shared_paths(&bundle), folder_label(origin)),
            (_, Some(own)) => (None, own.clone()),
            (AssetKind::Sound, None) => (Some(within(String::new())), folder_label(origin)),
            (_, None) => (Some(within(bundle.parent.into())), folder_label(origin)),
        };
        // Two folders down, a model can't come upon the shared textures in place of its own.
        let numbered = (1..).map(|number| match number {
            1 => within(format!("{}/{apart}", bundle.parent)),
            _ => within(format!("{}/{apart}-{number}", bundle.parent)),
        });
        let paths = usual.into_iter().chain(numbered).find(|paths| self.has_room(paths, &bundle))?;
        let placed = Vec::from_iter(paths.iter().zip(bundle.files).map(|(path, (_, bytes))| self.insert(path, bytes)));
        placed.into_iter().next()
    }

    /// Keeps a licence's text at the top, under a name that is free.
    pub(super) fn add_text(&mut self, name: &str, text: String) -> AssetPath {
        let (mut path, mut number) = (AssetPath::from(format!("{name}.txt")), 1);
        while !self.fits(&path, text.as_bytes()) {
            number += 1;
            path = format!("{name}-{number}.txt").into();
        }
        self.insert(&path, text.into_bytes())
    }

    fn has_room(&self, paths: &[AssetPath], bundle: &Bundle) -> bool {
        paths.iter().zip(&bundle.files).all(|(path, (_, bytes))| self.fits(path, bytes))
    }

    fn fits(&self, path: &AssetPath, bytes: &[u8]) -> bool {
        self.taken.get(&search_name(path)).is_none_or(|there| self.files[there] == bytes)
    }

    fn insert(&mut self, path: &AssetPath, bytes: Vec<u8>) -> AssetPath {
        let there = self.taken.entry(search_name(path)).or_insert_with(|| path.to_string());
        // Only one model's own files can differ in no more than their extensions, and then it needs both.
        let path = if self.files.get(there).is_some_and(|it| *it != bytes) { path.to_string() } else { there.clone() };
        self.files.insert(path.clone(), bytes);
        path.into()
    }
}

/// A texture is found by its name in any case, and with any extension.
fn search_name(path: &AssetPath) -> String {
    if is_image(path) { format!("{}/{}", path.folder(), path.stem()) } else { path.to_string() }.to_lowercase()
}

fn is_image(path: &AssetPath) -> bool {
    images::EXTENSIONS.contains(&path.extension().as_str())
}

/// The Quake family takes what lies beside a model for its skins, and a `scene.gltf` is named after its folder.
fn needs_own_folder(origin: &AssetPath) -> bool {
    let is_named_by_folder = !origin.stem().starts_with(display_name(origin)) && origin.folder().contains('/');
    is_named_by_folder || ["md2", "mdl"].contains(&origin.extension().as_str())
}

/// With the model at the top, and its textures among all the others. None if two of its files have one name.
fn shared_paths(bundle: &Bundle) -> Option<Vec<AssetPath>> {
    let path = |name: &AssetPath| AssetPath::join(if is_image(name) { TEXTURES } else { "" }, name.file_name());
    let paths = Vec::from_iter(bundle.files.iter().map(|(name, _)| path(name)));
    (BTreeSet::from_iter(paths.iter().map(search_name)).len() == paths.len()).then_some(paths)
}

/// For an asset whose name is taken: the nearest folder that tells it from the others.
fn folder_label(origin: &AssetPath) -> String {
    folder_name(origin.folder().rsplit('/').find(|name| !telling_words(name).is_empty()).unwrap_or_default())
}
