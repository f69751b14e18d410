//! Keyboard, mouse and gamepads, turned into game actions and menu inputs.

pub(crate) mod bindings;
mod controls;
mod pad;
mod pointer;

pub(crate) use controls::{Controls, Nav};
#[cfg(test)]
pub(crate) use pad::PadEvent;
pub(crate) use pad::Pads;
pub(crate) use pointer::Grab;
