//! The Ridgeline game: drawing, sound, input and screens.

pub mod fonts;
pub mod window;

pub mod render;
