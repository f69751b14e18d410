//! The steps of an import: [`read`] a file or a pack, then [`Incoming::prepare`] it for a project. Neither writes.

mod bundle;
mod destination;
mod incoming;
mod pack;
#[cfg(test)]
mod tests;

pub use destination::KIT_AUTHOR;
pub use incoming::{Incoming, OnChange, PreparedImport};

use std::path::Path;

use ridgeline_formats::{
    Result,
    assets::{AssetKind, import::source_around},
    import_settings::ImportTable,
    io::source::Source,
};

use bundle::Bundle;

/// Reads and converts a file with those that it needs, or else a whole folder or zip file. `progress` gets the fraction
/// done, and returns false to cancel.
pub fn read(file: &Path, progress: &dyn Fn(f32) -> bool) -> Result<Incoming> {
    if pack::is_pack(file) { pack::read(file, progress) } else { read_file(file, None) }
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
