//! What the fuzz targets share.

pub mod game;
#[path = "../../src/tests/soundness.rs"]
mod soundness;

use ridgeline_formats::{import_settings::ImportSettings, io::source::Files, model};

/// `data` with its first bytes replaced, so that every input reaches the reader that is meant.
pub fn with_magic(magic: &[u8], data: &[u8]) -> Vec<u8> {
    [magic, data.get(magic.len()..).unwrap_or_default()].concat()
}

/// Loads the first file with the rest beside it. It must be refused with a message or be valid.
pub fn load(files: &[(&str, &[u8])]) {
    let source: Files = files.iter().map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect();
    let choice = files[0].1.len() % 2;
    let settings = ImportSettings { skin: choice, body_parts: vec![choice; 4], ..ImportSettings::default() };
    match model::Model::load(&source, &files[0].0.into(), &settings) {
        Ok(model) => soundness::assert_valid(&model),
        Err(error) => assert!(!error.file.is_empty() && !error.cause.is_empty()),
    }
}
