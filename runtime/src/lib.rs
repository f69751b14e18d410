//! The Ridgeline game: drawing, sound, input and screens.

// WebGL's objects stay on the page's one thread.
#![cfg_attr(target_family = "wasm", allow(clippy::arc_with_non_send_sync))]

pub mod atmosphere;
mod audio;
#[cfg(not(target_family = "wasm"))]
pub mod console;
#[cfg(not(target_family = "wasm"))]
pub mod crash_log;
#[cfg(windows)]
mod discrete_gpu;
mod effects;
mod hud;
mod input;
mod platform;
pub mod play;
pub mod render;
pub mod shipped;
mod ui;
#[cfg(not(target_family = "wasm"))]
pub mod window;

pub use audio::SoundPreview;
pub use input::MouseGrab;
