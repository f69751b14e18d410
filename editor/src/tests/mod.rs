//! The whole editor, driven through its widgets with no window.

mod basics;
mod playing;
pub(crate) mod rig;
mod terrain;
