//! Keyboard, mouse and gamepads, turned into game actions and menu inputs.

pub(crate) mod bindings;
mod controls;
mod gamepad;
mod mouse_grab;
mod mouse_motion;

pub(crate) use controls::{Controls, MenuInput};
pub(crate) use gamepad::Gamepads;
pub use mouse_grab::MouseGrab;
