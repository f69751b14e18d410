//! Finds the files that were copied straight into a project, and are of no use until they are imported.

use std::collections::BTreeSet;

use ridgeline_formats::{
    AssetPath,
    assets::import::ROOT,
    audio, images,
    io::source::{Source, list_files},
    model, portable_name,
};

use crate::{extensions::Family, flow::HEIGHTMAPS};

/// Whether its name is that of a file that the game reads only once it is converted or unpacked.
pub fn needs_import(path: &AssetPath) -> bool {
    let extension = path.extension();
    let readable = match Family::of(&extension) {
        Some(Family::Model) => model::EXTENSIONS,
        Some(Family::Image) => images::EXTENSIONS,
        Some(Family::Sound) => audio::EXTENSIONS,
        Some(Family::Heightmap | Family::Font) => return false,
        None => return extension == "zip",
    };
    // Elevation data is kept as the TIFF that it came in.
    !readable.contains(&extension.as_str()) && !path.folder().split('/').any(|folder| folder == HEIGHTMAPS)
}

/// Those of which the project has no imported version, going by name.
pub fn unconverted_files(project: &dyn Source) -> BTreeSet<AssetPath> {
    let (mut waiting, ready): (BTreeSet<_>, BTreeSet<_>) =
        list_files(project, ROOT).into_iter().partition(needs_import);
    // A zip file has no family, and becomes a folder. So do a sky's faces, and any model.
    let family = |path: &AssetPath| Family::of(&path.extension());
    let mut names = BTreeSet::new();
    for path in ready.iter().filter(|path| family(path).is_some()) {
        names.insert((family(path), path.stem().to_lowercase()));
        names.insert((family(path), path.folder().rsplit('/').next().unwrap_or_default().to_lowercase()));
        names.extend(path.folder().split('/').nth(1).map(|pack| (None, pack.to_lowercase())));
    }
    waiting.retain(|path| !names.contains(&(family(path), portable_name(path.stem()).to_lowercase())));
    waiting
}
