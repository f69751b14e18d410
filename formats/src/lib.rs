//! Every byte that Ridgeline reads or writes. Knows no window, GPU or sound device.

pub mod assets;
pub mod audio;
pub mod bounds;
pub mod brush;
mod error;
pub mod export;
pub mod images;
pub mod import_settings;
pub mod io;
pub mod language;
mod light;
pub mod model;
pub mod player;
pub mod project;
#[cfg(test)]
mod tests;
pub mod text;

pub use error::{Error, Result};
pub use io::path::{AssetPath, portable_name};
