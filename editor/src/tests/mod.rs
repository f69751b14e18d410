//! The whole editor, driven through its widgets with no window.

mod app;
mod basics;
mod behaviours;
mod checks;
mod desktop;
mod game;
mod harness;
mod importing;
mod keyboards;
#[cfg(target_os = "linux")]
mod light_pixels;
mod objects;
mod play;
mod playtest;
mod project;
mod rooms;
mod saving;
mod scripts;
mod terrain;
mod triggers;
