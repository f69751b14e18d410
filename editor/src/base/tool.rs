//! What the viewport needs from a tool. Tools are registered in `viewport/tools.rs`.

use ridgeline_editor_core::brushes::Marks;

use super::prelude::*;

pub(crate) const BRUSH_RADII: RangeInclusive<f32> = 1.0..=128.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ToolDef {
    /// What its keys are stored under in the preferences. It never changes once it has been released.
    pub id: &'static str,
    pub icon: &'static str,
    pub name: &'static str,
    /// A tool with no default key also has no button or command, and is only activated by other code.
    pub key: Option<Key>,
    /// The panel that takes the inspector's place while it is active.
    pub panel: Option<Tab>,
}

impl ToolDef {
    pub(crate) const fn new(id: &'static str, icon: &'static str, name: &'static str, key: Key) -> Self {
        Self { id, icon, name, key: Some(key), panel: None }
    }
}

impl PartialEq for ToolDef {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

pub(crate) trait ToolUi {
    /// What receives the pointer. With none, the pointer selects and transforms.
    fn tool(&mut self) -> Option<&mut dyn Tool>;

    /// For the status bar.
    fn hint(&self, editor: &EditorContext) -> &'static str;

    /// Its row of the toolbar.
    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext);

    /// Called on every tool, active or not, before the viewport reads a frame's input.
    fn update(&mut self, _editor: &EditorContext) {}

    /// Its handles and highlights, once a frame while it is active.
    fn marks(&mut self, _editor: &mut EditorContext, _pointer: Option<&Pointer>, _is_dragging: bool) -> Marks {
        Marks::default()
    }

    /// While it is active it is offered each action first. True if it has dealt with it.
    fn take(&mut self, _action: &Action, _editor: &mut EditorContext) -> bool {
        false
    }

    /// For Esc: drops whatever it was in the middle of. False if there was nothing.
    fn back_out(&mut self) -> bool {
        false
    }

    /// For the Smaller and Larger keys. With no brush, they step the grid.
    fn scale_size(&mut self, factor: f32, snap: &mut Snap) {
        snap.step_grid(factor > 1.0);
    }

    /// For the Weaker and Stronger keys.
    fn scale_strength(&mut self, _factor: f32) {}
}

pub(crate) fn scale_within(value: &mut f32, factor: f32, range: RangeInclusive<f32>) {
    *value = (*value * factor).clamp(*range.start(), *range.end());
}
