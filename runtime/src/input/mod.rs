//! Keyboard, mouse and gamepads, turned into game actions and menu inputs.

pub(crate) mod bindings;
mod controls;
mod gamepad;
mod menu_steps;
mod mouse_grab;
mod mouse_motion;

pub(crate) use controls::{Controls, MenuInput};
pub(crate) use gamepad::Gamepads;
pub(crate) use menu_steps::{KEYPAD_COLUMNS, menu_steps};
pub use mouse_grab::MouseGrab;
