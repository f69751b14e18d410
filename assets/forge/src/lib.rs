//! Makes the starter kit's art and sound, and the templates' levels, from a seed, with the same bytes on every system.

mod audio;
mod canvas;
mod colour;
mod encode;
mod generator;
mod levels;
mod maths;
mod modelling;
mod models;
mod prelude;
mod random;
#[cfg(test)]
mod tests;
mod textures;

pub use levels::lay_out;
use ridgeline_formats::{Result, import_settings::ImportSettings, io::source::Files, project::Project};

/// The seed of the committed kit.
pub const SEED: u32 = 7;
/// Holds the committed `kit`, and the templates `blank` and `demo`.
pub const ASSETS_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

const SETTINGS_FILE: &str = "assets.ron";

/// The files of each asset whose path is `wanted`, and `assets.ron` if all of them are.
pub fn forge(seed: u32, wanted: impl Fn(&str) -> bool) -> Result<Files> {
    let generators = [textures::all(), models::all(), audio::all()].concat();
    let (mut files, mut project) = (Files::new(), Project::default());
    for generator in generators.iter().filter(|generator| wanted(&generator.path)) {
        let asset = (generator.generate)(&generator.path, random::Random::new(seed, &generator.path))?;
        let settings = ImportSettings { author: "Ridgeline".into(), licence: "CC0-1.0".into(), ..asset.settings };
        project.imports.insert(format!("assets/{}", generator.path).into(), settings);
        files.extend(asset.files);
    }
    if project.imports.len() == generators.len() {
        files.extend(project.to_files()?.remove_entry(SETTINGS_FILE));
    }
    Ok(files)
}
