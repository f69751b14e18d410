//! Placing, selecting, arranging and inspecting objects.

mod actions;
mod atmosphere_rows;
pub(crate) mod behaviour_handles;
mod behaviour_rows;
mod build_tool;
pub(crate) mod clipboard;
pub(crate) mod drag_drop;
mod gizmo;
pub(crate) mod grip;
pub(crate) mod inspector;
mod kind_forms;
mod light_rows;
pub(crate) mod menus;
mod multi_edit;
pub(crate) mod object_pick;
pub(crate) mod outliner;
mod place_tool;
mod repeat_tool;
mod scatter_tool;
pub(crate) mod settings_form;
pub(crate) mod snap_settings;
pub(crate) mod target_chip;
mod transform_tool;

use ridgeline_editor_core::objects::{Build, Repeat, Scatter};

use self::gizmo::Gizmo;

pub(crate) use self::{
    actions::{nudge_vector, perform},
    build_tool::BUILD,
    place_tool::{PLACE, PlaceTool},
    repeat_tool::REPEAT,
    scatter_tool::SCATTER,
    transform_tool::{MOVE, ROTATE, SCALE, TransformTool},
};

/// The state of the tools that work on objects.
pub(crate) struct ObjectTools<'a> {
    pub gizmo: &'a mut Gizmo,
    pub place: &'a mut PlaceTool,
    pub build: &'a mut Build,
    pub scatter: &'a mut Scatter,
    pub repeat: &'a mut Repeat,
}
