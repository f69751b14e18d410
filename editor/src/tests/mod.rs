//! The whole editor, driven through its widgets with no window.

mod basics;
pub(crate) mod objects;
mod playing;
mod rig;
mod terrain;
