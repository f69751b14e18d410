//! Makes the starter kit's art and sound, and the templates' levels, from a seed, with the same bytes on every system.

mod audio;
mod canvas;
mod colour;
mod encode;
mod levels;
mod maths;
mod models;
mod pictures;
mod random;
mod recipe;
mod sculpt;
#[cfg(test)]
mod tests;

pub use levels::lay_out;
use ridgeline_formats::{Result, import_settings::ImportSettings, io::source::Files, project::Project};

/// The seed of the committed kit.
pub const SEED: u32 = 7;
/// Holds the committed `kit`, and the templates `blank` and `demo`.
pub const ASSETS_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

const SETTINGS_FILE: &str = "assets.ron";

/// The files of each asset whose path is `wanted`, and `assets.ron` if all of them are.
pub fn forge(seed: u32, wanted: impl Fn(&str) -> bool) -> Result<Files> {
    let recipes: Vec<_> = [pictures::all(), models::all(), audio::all()].into_iter().flatten().collect();
    let (mut files, mut project) = (Files::new(), Project::default());
    for recipe in recipes.iter().filter(|recipe| wanted(&recipe.path)) {
        let product = (recipe.make)(&recipe.path, random::Random::new(seed, &recipe.path))?;
        let settings = ImportSettings { author: "Ridgeline".into(), licence: "CC0-1.0".into(), ..product.settings };
        project.imports.insert(format!("assets/{}", recipe.path).into(), settings);
        files.extend(product.files);
    }
    if project.imports.len() == recipes.len() {
        files.extend(project.to_files()?.remove_entry(SETTINGS_FILE));
    }
    Ok(files)
}
