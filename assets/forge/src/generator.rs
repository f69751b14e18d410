//! How the kit's assets are listed, and turned into files.

use std::rc::Rc;

use ridgeline_formats::{Result, import_settings::ImportSettings, io::source::Files};

use crate::random::Random;

/// Generates one asset.
#[derive(Clone)]
pub(crate) struct AssetGenerator {
    /// From the kit's root.
    pub(crate) path: String,
    pub(crate) generate: Rc<GenerateFn>,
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
    functions: &[NamedFn<T>],
    finish: fn(&str, T) -> Result<GeneratedAsset>,
) -> Vec<AssetGenerator> {
    let generator = |&(name, function): &NamedFn<T>| AssetGenerator {
        path: format!("{folder}/{name}"),
        generate: Rc::new(move |path, random| finish(path, function(random))),
    };
    functions.iter().map(generator).collect()
}
