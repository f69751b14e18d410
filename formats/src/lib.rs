//! Every byte that Ridgeline reads or writes. Knows no window, GPU or sound device.

pub mod assets;
pub mod bounds;
mod clip;
mod error;
pub mod import_settings;
pub mod model;
pub mod options;
pub mod pack;
mod path;
pub mod picture;
pub mod project;
pub mod save;
pub mod sky;
pub mod slots;
pub mod source;
pub mod store;
pub mod text;

pub use error::{Error, Result};
pub use path::AssetPath;
