use ridgeline_formats::{Result, import_settings::ImportSettings, io::source::Files};

use crate::random::Random;

/// How to make one asset.
pub(crate) struct Recipe {
    /// From the kit's root.
    pub(crate) path: String,
    pub(crate) make: Box<Maker>,
}

type Maker = dyn Fn(&str, Random) -> Result<Product>;

/// An asset's own file, any skin that goes beside it, and how it is to be imported.
pub(crate) struct Product {
    pub(crate) files: Files,
    pub(crate) settings: ImportSettings,
}

impl Product {
    pub(crate) fn file(path: &str, bytes: Vec<u8>) -> Self {
        Self { files: Files::from([(path.into(), bytes)]), settings: ImportSettings::default() }
    }
}

/// A file name, and the function that designs what goes in it.
pub(crate) type Design<T> = (&'static str, fn(Random) -> T);

/// A recipe for each design, in `folder`, each turned into files by `finish`.
pub(crate) fn recipes<T: 'static>(
    folder: &str,
    designs: &[Design<T>],
    finish: fn(&str, T) -> Result<Product>,
) -> Vec<Recipe> {
    let recipe = |&(name, design): &Design<T>| Recipe {
        path: format!("{folder}/{name}"),
        make: Box::new(move |path, random| finish(path, design(random))),
    };
    designs.iter().map(recipe).collect()
}
