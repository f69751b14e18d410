//! The tools above the viewport, and the settings of the one in hand.

use eframe::egui::{Align, Button, Frame, Layout, Margin, Slider, Ui};
use ridgeline_formats::project::Terrain;

use crate::{
    action::Action,
    brushes,
    desk::Desk,
    form, library,
    theme::icon,
    toolbox::{BRUSH_RADII, Mode, Toolbox},
};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 0.0;
    Frame::new().inner_margin(Margin::symmetric(6, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.spacing_mut().slider_width = 70.0;
        ui.horizontal(|ui| tools(ui, desk));
        ui.horizontal(|ui| settings(ui, &mut desk.toolbox, &desk.session.document.level().terrain));
    });
}

fn tools(ui: &mut Ui, desk: &mut Desk) {
    for group in [[Mode::Move, Mode::Rotate, Mode::Scale], [Mode::Sculpt, Mode::Scatter, Mode::Waypoints]] {
        for mode in group {
            let action = Action::Use(mode);
            let button = Button::selectable(desk.toolbox.mode == mode, action.label());
            action.add(ui, button, &mut desk.actions);
        }
        ui.separator();
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let shown = desk.shown;
        for (action, is_on) in [
            (Action::ShowCollision, shown.collision),
            (Action::ShowSpheres, shown.spheres),
            (Action::ShowBoxes, shown.boxes),
        ] {
            let button = Button::selectable(is_on, action.icon_and_name().0);
            action.add(ui, button, &mut desk.actions);
        }
    });
}

fn settings(ui: &mut Ui, toolbox: &mut Toolbox, terrain: &Terrain) {
    let slider = |ui: &mut Ui, name: &str, slider: Slider| {
        let label = ui.weak(name);
        ui.add(slider).labelled_by(label.id);
    };
    let metres = |value| Slider::new(value, BRUSH_RADII).logarithmic(true).max_decimals(1).suffix(" m");
    match toolbox.mode {
        Mode::Sculpt => brushes::settings(ui, &mut toolbox.sculpt.brush, terrain),
        Mode::Scatter => {
            let scatter = &mut toolbox.scatter;
            ui.label(scatter.object.as_ref().map_or("Nothing chosen".into(), library::caption));
            ui.separator();
            slider(ui, "Size", metres(&mut scatter.radius));
            ui.weak("Apart");
            ui.add(form::drag(&mut scatter.spacing, 0.3..=50.0, " m").max_decimals(1));
            ui.weak("Scale");
            form::span(ui, &mut scatter.sizes, 0.1..=10.0, "");
            ui.weak("Steepest");
            ui.add(form::drag(&mut scatter.steepest, 0.0..=90.0, "°").max_decimals(0));
            ui.checkbox(&mut scatter.turns, "Turn");
        }
        Mode::Waypoints => slider(ui, "Spacing", metres(&mut toolbox.waypoints.spacing)),
        Mode::Move | Mode::Rotate | Mode::Scale | Mode::Place => {
            let steps = format!("By {} m and {}°. Ctrl inverts it.", Toolbox::GRID, Toolbox::ANGLE);
            ui.toggle_value(&mut toolbox.snaps, format!("{}  Snap", icon::MAGNET)).on_hover_text(steps);
            if let Some(place) = toolbox.place.as_ref().filter(|_| toolbox.mode == Mode::Place) {
                ui.separator();
                ui.weak("Placing");
                ui.label(library::caption(place.object()));
            } else if toolbox.mode != Mode::Scale {
                ui.toggle_value(&mut toolbox.local_axes, format!("{}  Local axes", icon::VECTOR_THREE));
            }
        }
    }
}
