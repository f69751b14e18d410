//! The tools above the viewport, and the settings of the one in hand.

use eframe::egui::{Align, Align2, Area, Button, Color32, Frame, Layout, Margin, Rect, Ui, vec2};

use crate::{action::Action, arranging, brushes, desk::Desk, toolbox::Mode};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.y = 0.0;
    Frame::new().inner_margin(Margin::symmetric(6, 5)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.spacing_mut().slider_width = 70.0;
        ui.horizontal(|ui| tools(ui, desk));
        ui.horizontal(|ui| settings(ui, desk));
    });
}

fn tools(ui: &mut Ui, desk: &mut Desk) {
    for group in
        [&[Mode::Move, Mode::Rotate, Mode::Scale][..], &[Mode::Build, Mode::Sculpt, Mode::Scatter, Mode::Waypoints]]
    {
        for &mode in group {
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

fn settings(ui: &mut Ui, desk: &mut Desk) {
    match desk.toolbox.mode {
        Mode::Sculpt => brushes::settings(ui, &mut desk.toolbox.sculpt.brush, &desk.session.document.level().terrain),
        Mode::Build => arranging::build_bar(ui, desk),
        Mode::Scatter => arranging::scatter_bar(ui, desk),
        Mode::Waypoints => super::waypoint_bar::show(ui, desk),
        Mode::Move | Mode::Rotate | Mode::Scale | Mode::Place => arranging::transform_bar(ui, desk),
    }
}

/// In the viewport's corner, in a layer of their own so that the tools never see their presses.
pub(super) fn show_views(ui: &Ui, desk: &mut Desk, viewport: Rect) {
    let area =
        Area::new(ui.id().with("views")).pivot(Align2::RIGHT_TOP).fixed_pos(viewport.right_top() + vec2(-8.0, 8.0));
    area.fade_in(false).constrain_to(viewport).show(ui.ctx(), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let frame = Frame::new().fill(Color32::from_black_alpha(170)).corner_radius(5).inner_margin(2);
        frame.show(ui, |ui| ui.horizontal(|ui| arranging::view_buttons(ui, desk)));
    });
}
