//! Finds the glow map and the normal map that go with a texture.

use std::collections::BTreeSet;

use crate::{AssetPath, images, import_settings::SurfaceSettings, io::source::DirEntry};

/// What is added to a texture's name. The earlier are preferred.
const GLOW_ENDINGS: [&str; 3] = ["_luma", "_emissive", "_glow"];
const NORMAL_ENDINGS: [&str; 2] = ["_normal", "_n"];
/// These could as well end the name of a picture in its own right.
const AMBIGUOUS_ENDINGS: [&str; 2] = ["_glow", "_n"];

/// The path at which a texture's glow map is found first.
pub fn glow_map_path(texture: &AssetPath) -> AssetPath {
    AssetPath::join(texture.folder(), &format!("{}{}.png", texture.stem(), GLOW_ENDINGS[0]))
}

fn is_named(file: &AssetPath, texture: &AssetPath, ending: &str) -> bool {
    let (name, stem) = (file.stem(), texture.stem());
    let parts = name.split_at_checked(stem.len());
    parts.is_some_and(|(start, end)| end.eq_ignore_ascii_case(ending) && start.eq_ignore_ascii_case(stem))
        && images::EXTENSIONS.contains(&file.extension().as_str())
}

/// Whether `file` is, or could be, one of the texture's maps.
pub(super) fn is_map_of(file: &AssetPath, texture: &AssetPath, surface: &SurfaceSettings) -> bool {
    let is_named = GLOW_ENDINGS.iter().chain(&NORMAL_ENDINGS).any(|ending| is_named(file, texture, ending));
    (is_named && file.folder() == texture.folder()) || surface.maps().any(|map| map == file)
}

/// Those of `files` whose names show them to be maps of others.
pub(super) fn maps_among(files: &[AssetPath]) -> Vec<AssetPath> {
    let pictures = || files.iter().filter(|file| images::EXTENSIONS.contains(&file.extension().as_str()));
    let name = |file: &AssetPath| AssetPath::join(file.folder(), file.stem()).to_lowercase();
    let names = BTreeSet::from_iter(pictures().map(name));
    let is_map = |file: &&AssetPath| {
        let mut endings = GLOW_ENDINGS.iter().chain(&NORMAL_ENDINGS).filter(|it| !AMBIGUOUS_ENDINGS.contains(it));
        endings.any(|ending| name(file).strip_suffix(ending).is_some_and(|owner| names.contains(owner)))
    };
    pictures().filter(is_map).cloned().collect()
}

impl SurfaceSettings {
    pub fn maps(&self) -> impl Iterator<Item = &AssetPath> {
        self.glow_map.iter().chain(&self.normal_map)
    }

    /// With only the maps that are drawn, and those that are not named found in `folder`, which is the texture's.
    pub(crate) fn with_found_maps(self, texture: &AssetPath, folder: &[DirEntry]) -> Self {
        let find = |endings: &[&str]| {
            let longer = folder.iter().filter(|entry| !entry.is_folder && entry.name.len() > texture.stem().len());
            let alike = longer.filter(|entry| entry.name.as_bytes()[texture.stem().len()] == b'_');
            let files = Vec::from_iter(alike.map(|entry| AssetPath::join(texture.folder(), &entry.name)));
            endings.iter().find_map(|ending| files.iter().find(|file| is_named(file, texture, ending)).cloned())
        };
        let glow_map = self.glow_map.or_else(|| find(&GLOW_ENDINGS)).filter(|_| self.glow.is_some_and(|it| it > 0.0));
        let normal_map = self.normal_map.or_else(|| find(&NORMAL_ENDINGS)).filter(|_| self.bumpiness != Some(0.0));
        Self { glow_map, normal_map, ..self }
    }
}
