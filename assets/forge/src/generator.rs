//! How the kit's assets are listed, and turned into files.

use ridgeline_formats::{Result, import_settings::ImportSettings, io::source::Files};

use crate::random::Random;

/// Generates one asset.
pub(crate) struct AssetGenerator {
    /// From the kit's root.
    pub(crate) path: String,
    pub(crate) generate: Box<GenerateFn>,
}

type GenerateFn = dyn Fn(&str, Random) -> Result<GeneratedAsset>;

/// An asset's own file, any skin that goes beside it, and how it is to be imported.
pub(crate) struct GeneratedAsset {
    pub(crate) files: Files,
    pub(crate) settings: ImportSettings,
}

impl GeneratedAsset {
    pub(crate) fn file(path: &str, bytes: Vec<u8>) -> Self {
        Self { files: Files::from([(path.into(), bytes)]), settings: ImportSettings::default() }
    }
}

/// A file name, and the function that makes what goes in it.
pub(crate) type NamedFn<T> = (&'static str, fn(Random) -> T);

/// A generator for each function, in `folder`, each turned into files by `finish`.
pub(crate) fn generators<T: 'static>(
    folder: &str,
    designs: &[NamedFn<T>],
    finish: fn(&str, T) -> Result<GeneratedAsset>,
) -> Vec<AssetGenerator> {
    let generator = |&(name, design): &NamedFn<T>| AssetGenerator {
        path: format!("{folder}/{name}"),
        generate: Box::new(move |path, random| finish(path, design(random))),
    };
    designs.iter().map(generator).collect()
}
