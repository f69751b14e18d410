//! Every byte that Ridgeline reads or writes. Knows no window, GPU or sound device.

pub mod assets;
mod binary;
pub mod bounds;
pub mod build_paths;
mod clip;
pub mod command;
mod content;
pub mod cook;
mod error;
pub mod heightmap;
pub mod icon;
pub mod import;
pub mod import_settings;
pub mod model;
mod nearby;
pub mod notices;
pub mod options;
pub mod pack;
mod path;
pub mod picture;
pub mod prefab;
pub mod project;
pub mod replay;
pub mod save;
pub mod shape;
pub mod sky;
pub mod slots;
pub mod sound;
pub mod source;
pub mod store;
pub mod stored;
#[cfg(test)]
mod tests;
pub mod text;
mod unique;

pub use error::{Error, Result};
pub use path::{AssetPath, portable_name};
