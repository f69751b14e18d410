//! The Waypoints tool: its modes, their hints and its settings.

use ridgeline_editor_core::waypoints::{
    DEFAULT_FILL_SPACING, FILL_SPACINGS, FillError, FillResult,
    WaypointMode::{self, *},
    WaypointTool,
};
use ridgeline_sim::PathSearch;

use crate::base::prelude::*;

pub(crate) const WAYPOINTS: ToolDef = ToolDef::new("waypoints", icon::PATH, "Waypoints", Key::P);

/// The toolbar's width, in points, from which every mode has room for its name.
const WIDE: f32 = 970.0;

/// Each with its icon and name.
const MODES: &[(WaypointMode, &str, &str)] = &[
    (Paint, icon::PAINT_BRUSH, "Paint"),
    (Erase, icon::ERASER, "Erase"),
    (Move, icon::HAND_GRABBING, "Drag"),
    (Link, icon::LINK, "Link"),
    (OneWay, icon::ARROW_ELBOW_RIGHT_DOWN, "One-way"),
    (Jump, icon::ARROW_ARC_RIGHT, "Jump"),
    (Cover, icon::SHIELD, "Cover"),
    (Route, icon::REPEAT, "Route"),
    (Fill, icon::DOTS_NINE, "Fill"),
    (Path, icon::SIGNPOST, "Path"),
];

fn hint(mode: WaypointMode) -> &'static str {
    match mode {
        Paint => "Drag to paint waypoints; enemies patrol those near them  ·  Shift erases  ·  [ ] spacing",
        Erase => "Drag to erase waypoints with their links  ·  [ ] size",
        Move => "Drag a waypoint over the ground and floors; a link that can't be walked turns red",
        Link => "Drag from one waypoint to another, or click both  ·  Shift unlinks",
        OneWay => "Drag from the top of a drop to its foot  ·  Shift unlinks",
        Jump => "Drag across a gap or up a ledge; only enemies that jump or fly take it  ·  Shift unlinks",
        Cover => "Click a waypoint or the ground behind something solid: hurt enemies hide there",
        Route => "Click the stops in order; the selected enemies patrol a new route  ·  Shift removes a stop",
        Fill => "Drag a rectangle to fill it with waypoints; those that are there stay",
        Path => "Click two places to see the way that an enemy takes between them",
    }
}

pub(crate) struct WaypointEditor {
    pub tool: WaypointTool,
    pub fill_spacing: f32,
    pub filling: Option<Job<Result<FillResult, FillError>>>,
    /// Where the player has been, during a play that is to lay waypoints.
    pub footsteps: Option<Vec<Vec3>>,
    /// Set by the Patrols panel in each frame that it shows, and cleared by the overlay.
    pub shows_selected_route: bool,
    pub search: PathSearch,
}

impl Default for WaypointEditor {
    fn default() -> Self {
        Self {
            tool: WaypointTool::default(),
            fill_spacing: DEFAULT_FILL_SPACING,
            filling: None,
            footsteps: None,
            shows_selected_route: false,
            search: PathSearch::default(),
        }
    }
}

impl ToolUi for WaypointEditor {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(&mut self.tool)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        hint(self.tool.mode())
    }

    fn settings_ui(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let (tool, is_wide) = (&mut self.tool, ui.available_width() > WIDE);
        ui.spacing_mut().item_spacing.x = 2.0;
        for &(mode, icon, name) in MODES {
            let is_on = tool.mode() == mode;
            let button = ui
                .add(Button::selectable(is_on, if is_on || is_wide { format!("{icon} {name}") } else { icon.into() }));
            button.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, name));
            if button.on_hover_text(format!("{name}: {}", hint(mode))).clicked() {
                tool.set_mode(mode);
                editor.actions.push_if(mode == Route, Action::ShowPanel(Tab::Patrols));
            }
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.separator();
        if let Some(job) = &self.filling {
            ui.add(ProgressBar::new(job.fraction()).desired_width(110.0).text("Filling"));
            self.filling.take_if(|_| ui.button("Cancel").clicked());
            return;
        }
        let (spacing, range, action, name) = match tool.mode() {
            Paint | Erase => (&mut tool.paint.spacing, 1.0..=32.0, WaypointAction::RecordWalk, "Walk"),
            Fill => (&mut self.fill_spacing, FILL_SPACINGS, WaypointAction::FillLevel, "Whole level"),
            _ => return,
        };
        let label = ui.weak("Spacing");
        ui.add(form::drag(spacing, range, " m").max_decimals(1)).labelled_by(label.id);
        let button = Button::new(format!("{} {name}", Command::of(action).icon));
        editor.actions.add(ui, action, button);
    }

    fn scale_size(&mut self, factor: f32, _: &mut Snap) {
        scale_within(&mut self.tool.paint.spacing, factor, BRUSH_RADII);
    }
}
