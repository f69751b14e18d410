//! What every feature shares: the context, actions, widgets, dialogs and background work. It knows no feature.

pub(crate) mod actions;
pub(crate) mod baked_light;
pub(crate) mod behaviour_icons;
pub(crate) mod camera;
pub(crate) mod canvas;
mod context;
pub(crate) mod job;
pub(crate) mod keyboard;
pub(crate) mod library;
pub(crate) mod messages;
pub(crate) mod modals;
pub(crate) mod mouse_look;
pub(crate) mod object_kinds;
pub(crate) mod prelude;
pub(crate) mod template;
pub(crate) mod tool;
pub(crate) mod widgets;
