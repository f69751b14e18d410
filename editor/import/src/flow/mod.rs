//! The steps of an import: [`read`] a file or a pack, then [`Incoming::prepare`] it for a project. Neither writes.

mod bundle;
mod conversion;
mod destination;
mod incoming;
mod pack;
#[cfg(test)]
mod tests;

pub(crate) use bundle::HEIGHTMAPS;
pub use destination::KIT_AUTHOR;
pub use incoming::{Incoming, OnChange, PreparedImport};

use std::path::Path;

use ridgeline_formats::{
    AssetPath, Result,
    assets::{AssetKind, import::source_around},
    import_settings::ImportTable,
    io::source::{self, Source},
};

use crate::extensions::Family;
use bundle::Bundle;

/// Reads and converts a file with those that it needs, or else a whole folder or zip file. `progress` gets the fraction
/// done, and returns false to cancel.
pub fn read(file: &Path, progress: &dyn Fn(f32) -> bool) -> Result<Incoming> {
    if pack::is_pack(file) { pack::read(file, progress) } else { read_file(file, None) }
}

/// Whether a file holds heights, and can be nothing but a heightmap.
pub fn is_heightmap(file: &Path) -> bool {
    let path = AssetPath::from(&*file.file_name().unwrap_or_default().to_string_lossy());
    let may_be =
        ["tif", "tiff"].contains(&&*path.extension()) || Family::of(&path.extension()) == Some(Family::Heightmap);
    may_be && source::read_file(file).is_ok_and(|bytes| bundle::is_heightmap(&path, &bytes))
}

/// Reads and prepares one file, keeping any earlier version of it. `wanted` decides whether an image is a sky.
pub fn prepare_as(file: &Path, project: &dyn Source, wanted: Option<AssetKind>) -> Result<PreparedImport> {
    Ok(read_file(file, wanted)?.prepare(project, &ImportTable::new(), OnChange::KeepBoth))
}

fn read_file(file: &Path, wanted: Option<AssetKind>) -> Result<Incoming> {
    let (source, path) = source_around(file)?;
    Bundle::read(&source, &path, wanted).and_then(Incoming::of_file).map_err(|mut error| {
        if error.file == *path {
            error.file = file.display().to_string();
        }
        error
    })
}
