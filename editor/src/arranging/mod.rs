//! The editor's side of arranging objects: carrying out the actions, their menus, and the tools' settings.

mod bar;
mod clipboard;
mod menus;
mod perform;
mod tools;

pub(crate) use bar::{build_bar, scatter_bar, transform_bar, view_buttons};
pub(crate) use clipboard::take_clipboard_events;
pub(crate) use menus::{context_menu, edit_items, object_menu, view_items};
pub(crate) use perform::{delete, paint_shapes, perform};
pub(crate) use tools::prepare_tools;
