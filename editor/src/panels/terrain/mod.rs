//! The terrain's brushes, layers and overlays, and the changes to all of it.

mod layers;

use eframe::egui::{Button, RichText, Ui, vec2};
use ridgeline_editor_core::tools::SculptMode;

use super::{swatch, thumbnails::Thumbnails};
use crate::{action::Action, brushes, desk::Desk, form, toolbox::Mode};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, thumbnails: &mut Thumbnails) {
    form::section(ui, "Brushes", |ui| brush_buttons(ui, desk));
    form::section(ui, "Layers", |ui| layers::show(ui, desk, thumbnails));
    form::section(ui, "Overlays", |ui| overlays(ui, desk));
    form::section(ui, "Whole terrain", |ui| whole_terrain(ui, desk));
}

fn brush_buttons(ui: &mut Ui, desk: &mut Desk) {
    let in_hand = (desk.toolbox.mode == Mode::Sculpt).then_some(desk.toolbox.sculpt.brush.mode);
    let size = vec2(swatch::width(ui, 3), 24.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(swatch::GAP, swatch::GAP);
        ui.spacing_mut().button_padding.x = 4.0;
        for mode in SculptMode::ALL {
            let name = RichText::new(format!("{} {}", brushes::icon(mode), mode.name())).size(12.5);
            let button = Button::new(name).selected(in_hand == Some(mode)).min_size(size);
            if ui.add(button).on_hover_text(brushes::hint(mode).replace("  ·  ", "\n")).clicked() {
                desk.actions.push(Action::UseBrush(mode));
            }
        }
    });
}

fn overlays(ui: &mut Ui, desk: &mut Desk) {
    let steepest = desk.session.world().definitions().player.steepest_slope;
    form::toggle(ui, "Slope colours", &mut desk.shows_slopes)
        .on_hover_text(format!("Red is steeper than the {steepest}° that the player can walk up"));
    form::optional(ui, "Contours", &mut desk.contours, Desk::USUAL_CONTOURS, |ui, metres| {
        ui.add(form::drag(metres, 0.1..=500.0, " m").max_decimals(1).prefix("every "))
    });
}

fn whole_terrain(ui: &mut Ui, desk: &mut Desk) {
    let terrain = &desk.session.document.level().terrain;
    let (size, heights, (lowest, highest)) = (terrain.size(), &terrain.heights, terrain.range);
    ui.weak(format!("{:.0} by {:.0} m in {} by {} samples", size.x, size.y, heights.width(), heights.depth()));
    ui.weak(format!("Heights from {lowest:.0} to {highest:.0} m"));
    for action in Action::WHOLE_TERRAIN {
        let button = Button::new(action.label()).min_size(vec2(ui.available_width(), 0.0));
        action.add(ui, button, &mut desk.actions);
    }
}
