//! The Ridgeline editor without its window: document, history, tools and export. Knows no egui or GPU.

pub mod commands;
pub mod document;
pub mod export;
#[cfg(test)]
mod fixture;
pub mod overlay;
pub mod picking;
pub mod project;
mod session;
pub mod terrain;
pub mod tools;

pub use session::{Refresh, Session};
