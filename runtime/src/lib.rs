//! The Ridgeline game: drawing, sound, input and screens.

mod audio;
pub mod console;
pub mod crash_log;
#[cfg(windows)]
mod discrete_gpu;
mod effects;
pub mod fonts;
mod hud;
mod input;
pub mod play;
pub mod render;
pub mod shipped;
mod ui;
pub mod window;

pub use audio::SoundPreview;
pub use input::MouseGrab;
