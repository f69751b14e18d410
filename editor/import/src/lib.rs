//! Brings a designer's files into a project. Formats that the game doesn't read are converted here, so that their
//! libraries stay out of it.

pub mod elevation;
mod extensions;
mod flow;
pub mod image;
pub mod map;
pub mod model;
mod overlay;
pub mod sky;
pub mod sound;
mod unconverted;

pub use flow::{Incoming, KIT_AUTHOR, OnChange, PreparedImport, is_heightmap, prepare_as, read};
pub use unconverted::{needs_import, unconverted_files};

pub use overlay::Overlay;

use ridgeline_formats::{AssetPath, io::source::Files};

/// A file, rewritten in a format that the game reads.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The new file's path in the source that the old one came from.
    pub path: AssetPath,
    /// That file, and any others that it now needs.
    pub files: Files,
    pub warnings: Vec<String>,
}

impl Converted {
    /// One file, named as `original` is but for its extension.
    fn single(original: &AssetPath, extension: &str, bytes: Vec<u8>) -> Self {
        let path = AssetPath::join(original.folder(), &format!("{}.{extension}", original.stem()));
        Self { files: Files::from([(path.to_string(), bytes)]), path, warnings: Vec::new() }
    }
}
