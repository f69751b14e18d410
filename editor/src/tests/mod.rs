//! The whole editor, driven through its widgets with no window.

mod basics;
mod checks;
mod comforts;
mod game;
mod logic;
pub(crate) mod objects;
mod playing;
mod playtest;
mod rig;
mod safety;
mod terrain;
