//! Placing, selecting, arranging and inspecting objects.

pub(crate) mod actions;
pub(crate) mod build_tool;
pub(crate) mod clipboard;
pub(crate) mod drag_drop;
mod gizmo;
pub(crate) mod inspector;
mod kind_forms;
pub(crate) mod menus;
mod multi_edit;
pub(crate) mod outliner;
pub(crate) mod place_tool;
pub(crate) mod scatter_tool;
mod snap_settings;
pub(crate) mod transform_tool;

use ridgeline_editor_core::objects::{Build, Scatter};

use self::{gizmo::Gizmo, place_tool::PlaceTool};

/// The state of the tools that work on objects.
pub(crate) struct ObjectTools<'a> {
    pub gizmo: &'a mut Gizmo,
    pub place: &'a mut PlaceTool,
    pub build: &'a mut Build,
    pub scatter: &'a mut Scatter,
}
