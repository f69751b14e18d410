//! The list of tools. To add one, implement `ToolUi` in its feature's folder and add a line here.

use ridgeline_editor_core::{
    brushes::{Clip, Reshape},
    objects::{Build, Repeat, Scatter},
    terrain::Sculpt,
};

use crate::{
    base::prelude::*,
    brushes::{CLIP, RESHAPE, TEXTURE, TextureEditor},
    objects::{BUILD, MOVE, ObjectTools, PLACE, PlaceTool, REPEAT, ROTATE, SCALE, SCATTER, TransformTool},
    rooms::{FLOOR_PLAN, PlanTool},
    terrain::sculpt_tool::SCULPT,
    waypoints::tool::{WAYPOINTS, WaypointEditor},
};

macro_rules! tools {
    ($($field:ident: $state:ty = $definitions:expr,)*) => {
        /// Each tool's state, which it keeps while another is active.
        #[derive(Default)]
        pub(crate) struct Tools {
            $(pub $field: $state,)*
        }

        impl Tools {
            /// Those that have a button and a command.
            pub(crate) fn listed() -> impl Iterator<Item = ToolDef> {
                [$(&$definitions[..]),*].concat().into_iter().filter(|tool| tool.key.is_some())
            }

            pub(crate) fn get(&mut self, tool: ToolDef) -> &mut dyn ToolUi {
                $(if $definitions.contains(&tool) {
                    return &mut self.$field;
                })*
                &mut self.transform
            }

            pub(super) fn update(&mut self, editor: &EditorContext) {
                $(self.$field.update(editor);)*
            }
        }
    };
}

// In the toolbar's order.
tools! {
    transform: TransformTool = [MOVE, ROTATE, SCALE],
    plan: PlanTool = [FLOOR_PLAN],
    build: Build = [BUILD],
    reshape: Reshape = [RESHAPE],
    clip: Clip = [CLIP],
    texture: TextureEditor = [TEXTURE],
    sculpt: Sculpt = [SCULPT],
    scatter: Scatter = [SCATTER],
    waypoints: WaypointEditor = [WAYPOINTS],
    place: PlaceTool = [PLACE],
    repeat: Repeat = [REPEAT],
}

impl Tools {
    pub(crate) fn for_objects(&mut self) -> ObjectTools<'_> {
        let Self { transform, place, build, scatter, repeat, .. } = self;
        ObjectTools { gizmo: &mut transform.gizmo, place, build, scatter, repeat }
    }

    pub(crate) fn perform(&mut self, action: ToolAction, editor: &mut EditorContext) {
        let active = self.get(editor.tool);
        match action {
            ToolAction::Use(tool) => {
                let previous = std::mem::replace(&mut editor.tool, tool);
                if let Some(panel) = tool.panel.or(previous.panel.and(Some(Tab::Inspector))) {
                    editor.actions.push(Action::ShowPanel(panel));
                }
                editor.actions.push(Action::ShowPanel(Tab::Viewport));
            }
            // A tool with anything to apply has taken it.
            ToolAction::Apply => {}
            ToolAction::Smaller => active.scale_size(0.8, &mut editor.snap),
            ToolAction::Larger => active.scale_size(1.25, &mut editor.snap),
            ToolAction::Weaker => active.scale_strength(0.8),
            ToolAction::Stronger => active.scale_strength(1.25),
        }
    }
}
