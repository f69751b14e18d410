//! Lists and names the assets that a project has imported. `ridgeline-import` brings them in.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::AssetKind;
use crate::{
    AssetPath, Error, Result, audio,
    images::{self, skybox::FaceFinder},
    io::{
        path::is_safe_relative,
        source::{FolderSource, Source, list_files},
    },
    model,
};

/// The folder of a project that holds its assets.
pub const ROOT: &str = "assets";
pub const FONT_EXTENSIONS: &[&str] = &["ttf", "otf"];

/// A source rooted at the parent of the file's folder, where textures are searched for, and the file's path in it.
pub fn source_around(file: &Path) -> Result<(FolderSource, AssetPath)> {
    let whole = std::path::absolute(file).map_err(|error| Error::io(file, &error))?;
    whole.metadata().map_err(|error| Error::io(file, &error))?;
    let usable = |path: &Path| path.file_name()?.to_str().filter(|name| is_safe_relative(name)).map(str::to_owned);
    let (Some(folder), Some(name)) = (whole.parent(), usable(&whole)) else {
        return Err(Error::new(file.display(), "this name would not work on every system; rename the file"));
    };
    let folder = folder.canonicalize().map_err(|error| Error::io(folder, &error))?;
    Ok(match (folder.parent(), usable(&folder)) {
        (Some(parent), Some(inner)) => (FolderSource::following_links(parent), AssetPath::join(&inner, &name)),
        _ => (FolderSource::following_links(folder), name.into()),
    })
}

/// What to call an asset: its file's name, or its folder's where every such file is called `tris` or `scene`.
pub fn display_name(path: &AssetPath) -> &str {
    let folder = path.folder().rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
    let is_generic = ["tris", "scene", "model", ""].iter().any(|name| path.stem().eq_ignore_ascii_case(name));
    // Some exporters write `barrel.gltf.glb`.
    if is_generic && !folder.is_empty() { folder } else { path.stem().strip_suffix(".gltf").unwrap_or(path.stem()) }
}

/// What a designer can choose from: not the maps of textures, nor the textures and companions of models, and one face
/// for each sky.
pub fn list_assets(source: &dyn Source) -> Vec<(AssetPath, AssetKind)> {
    let files = list_files(source, ROOT);
    let has = |path: &AssetPath, extensions: &[&str]| extensions.contains(&path.extension().as_str());
    let models = files.iter().filter(|path| has(path, model::EXTENSIONS));
    let mut hidden: BTreeSet<AssetPath> = models.flat_map(|path| model::companions(source, path)).flatten().collect();
    hidden.extend(super::texture_maps::maps_among(&files));
    let (mut assets, mut finders) = (Vec::new(), BTreeMap::new());
    for path in files {
        let finder = finders.entry(path.folder().to_owned()).or_insert_with(|| FaceFinder::beside(source, &path));
        let kind = if has(&path, audio::EXTENSIONS) {
            AssetKind::Sound
        } else if crate::project::script::is_script(&path) {
            AssetKind::Script
        } else if has(&path, FONT_EXTENSIONS) {
            AssetKind::File
        } else if hidden.contains(&path) {
            continue;
        } else if has(&path, model::EXTENSIONS) {
            AssetKind::Model
        } else if !has(&path, images::EXTENSIONS) {
            continue;
        } else if let Some(faces) = finder.complete_set(&path) {
            assets.push((faces[0].clone(), AssetKind::Sky));
            hidden.extend(faces);
            continue;
        } else if path.folder().to_lowercase().split('/').any(|folder| ["skies", "sky"].contains(&folder)) {
            AssetKind::Sky
        } else {
            AssetKind::Texture
        };
        assets.push((path, kind));
    }
    assets.sort();
    assets.dedup();
    assets
}
