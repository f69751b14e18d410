//! The game as a player gets it: in a window of its own, or on a web page.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
pub mod verify;

#[cfg(target_family = "wasm")]
pub use browser::report_panics;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Failure, data_folder, play};
