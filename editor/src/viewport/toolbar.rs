//! The tools above the viewport, and the settings of the active one.

use ridgeline_editor_core::tools::overlay::OverlayOptions;

use super::tools::Tools;
use crate::{
    base::prelude::*,
    objects::{MOVE, ROTATE, SCALE},
    waypoints::tool::WAYPOINTS,
};

/// In a narrower viewport, the tools with the plainest icons have no names beside them.
const WIDTH_FOR_ALL_NAMES: f32 = 995.0;
/// In a narrower one still, only the active tool has.
const WIDTH_FOR_NAMES: f32 = 848.0;

pub(super) fn show(ui: &mut Ui, editor: &mut EditorContext, active: &mut dyn ToolUi, shown: OverlayOptions) {
    ui.spacing_mut().item_spacing.y = 0.0;
    Frame::new().inner_margin(Margin::symmetric(6, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.spacing_mut().slider_width = 70.0;
        ui.horizontal(|ui| tools(ui, &mut editor.actions, editor.tool, shown));
        ui.horizontal_wrapped(|ui| active.settings_ui(ui, editor));
    });
}

fn tools(ui: &mut Ui, actions: &mut ActionQueue, active: ToolDef, shown: OverlayOptions) {
    let width = ui.available_width();
    for tool in Tools::listed() {
        let needed =
            if [MOVE, ROTATE, SCALE, WAYPOINTS].contains(&tool) { WIDTH_FOR_ALL_NAMES } else { WIDTH_FOR_NAMES };
        if width >= needed || (tool == active && width < WIDTH_FOR_NAMES) {
            actions.toggle(ui, ToolAction::Use(tool), tool == active);
        } else {
            actions.add(ui, ToolAction::Use(tool), Button::selectable(tool == active, tool.icon));
        }
        if tool == SCALE {
            ui.separator();
        }
    }
    ui.separator();
    at_right(ui, |ui| {
        for (action, is_on) in [
            (ViewAction::ToggleColliders, shown.collision),
            (ViewAction::ToggleSpheres, shown.spheres),
            (ViewAction::ToggleBoxes, shown.boxes),
        ] {
            actions.add(ui, action, Button::selectable(is_on, Command::of(action).icon));
        }
    });
}

/// In the viewport's corner, in a layer of their own so that the tools never see their presses.
pub(super) fn show_views(ui: &Ui, actions: &mut ActionQueue, view: &CameraController, viewport: Rect) {
    let area =
        Area::new(ui.id().with("views")).pivot(Align2::RIGHT_TOP).fixed_pos(viewport.right_top() + vec2(-8.0, 8.0));
    area.fade_in(false).constrain_to(viewport).show(ui.ctx(), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let frame = Frame::new().fill(Color32::from_black_alpha(170)).corner_radius(5).inner_margin(2);
        frame.show(ui, |ui| ui.horizontal(|ui| view_buttons(ui, view, actions)));
    });
}

fn view_buttons(ui: &mut Ui, view: &CameraController, actions: &mut ActionQueue) {
    for (axis, name) in OrthoView::CHOICES.into_iter().zip(["3D", "Top", "Front", "Side"]) {
        actions.add(ui, ViewAction::Look(axis), Button::selectable(view.ortho() == axis, name));
    }
    if view.ortho().is_some() {
        let button = Button::selectable(view.is_cut(), format!("{} Cut away", icon::KNIFE));
        actions.add(ui, ViewAction::ToggleCutAway, button);
    }
}
