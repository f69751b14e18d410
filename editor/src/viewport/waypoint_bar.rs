//! The waypoint tool's row of the toolbar.

use eframe::egui::{Button, ProgressBar, Ui, WidgetInfo, WidgetType};
use ridgeline_editor_core::{tools::WaypointMode, waypoints::FILL_SPACINGS};

use crate::{action::Action, desk::Desk, form, guides::GuideAction, tab::Tab, waypoint_modes::MODES};

/// Points from which every mode has room for its name.
const WIDE: f32 = 900.0;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (tool, is_wide) = (&mut desk.toolbox.waypoints, ui.available_width() > WIDE);
    ui.spacing_mut().item_spacing.x = 2.0;
    for &(mode, icon, name, hint) in MODES {
        let is_on = tool.mode() == mode;
        let button =
            ui.add(Button::selectable(is_on, if is_on || is_wide { format!("{icon} {name}") } else { icon.into() }));
        button.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_on, name));
        if button.on_hover_text(format!("{name}: {hint}")).clicked() {
            tool.set_mode(mode);
            desk.actions.extend((mode == WaypointMode::Route).then_some(Action::ShowPanel(Tab::Patrols)));
        }
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    ui.separator();
    if let Some(job) = &desk.guides.filling {
        ui.add(ProgressBar::new(job.share()).desired_width(110.0).text("Filling"));
        desk.guides.filling.take_if(|_| ui.button("Cancel").clicked());
        return;
    }
    let (spacing, range, action, name) = match tool.mode() {
        WaypointMode::Paint | WaypointMode::Erase => {
            (&mut tool.paint.spacing, 1.0..=32.0, GuideAction::LayByWalking, "Walk")
        }
        WaypointMode::Fill => (&mut desk.guides.fill_spacing, FILL_SPACINGS, GuideAction::FillLevel, "Whole level"),
        _ => return,
    };
    let label = ui.weak("Apart");
    ui.add(form::drag(spacing, range, " m").max_decimals(1)).labelled_by(label.id);
    let button = Button::new(format!("{} {name}", action.icon_and_name().0));
    Action::Guide(action).add(ui, button, &mut desk.actions);
}
