//! The settings of the move, place, build and scatter tools, above the viewport.

use eframe::egui::{ComboBox, Slider, Ui};
use ridgeline_editor_core::{objects::Snap, tools::Scatter};
use ridgeline_formats::model::shape::ShapeKind;

use super::menus::button;
use crate::{
    action::Action,
    desk::Desk,
    form, library,
    navigator::Plan,
    object_action::ObjectAction,
    theme::icon,
    toolbox::{BRUSH_RADII, Mode},
};

fn steps(ui: &mut Ui, name: &str, value: &mut f32, options: &[f32], unit: &str) {
    let menu = ComboBox::from_id_salt(name).width(50.0).selected_text(format!("{value}{unit}"));
    let list =
        |ui: &mut Ui| options.iter().for_each(|&step| _ = ui.selectable_value(value, step, format!("{step}{unit}")));
    menu.show_ui(ui, list).response.on_hover_text(name);
}

fn snapping(ui: &mut Ui, desk: &mut Desk) {
    button(ui, desk, ObjectAction::Snap, Action::Object(ObjectAction::Snap).label());
    steps(ui, "Grid   [ ]", &mut desk.toolbox.snap.metres, &Snap::GRIDS, " m");
}

pub(crate) fn transform_bar(ui: &mut Ui, desk: &mut Desk) {
    snapping(ui, desk);
    steps(ui, "Angle", &mut desk.toolbox.snap.degrees, &Snap::ANGLES, "°");
    if let Some(place) = desk.toolbox.place.as_ref().filter(|_| desk.toolbox.mode == Mode::Place) {
        ui.separator();
        ui.weak("Placing");
        ui.label(place.object().map_or_else(|| format!("{}  Prefab", icon::PUZZLE_PIECE), library::caption));
    } else if desk.toolbox.mode != Mode::Scale {
        button(ui, desk, ObjectAction::LocalAxes, Action::Object(ObjectAction::LocalAxes).label());
    }
}

pub(crate) fn build_bar(ui: &mut Ui, desk: &mut Desk) {
    snapping(ui, desk);
    ui.separator();
    let build = &mut desk.toolbox.build;
    for form in ShapeKind::ALL {
        ui.selectable_value(&mut build.shape.form, form, form.name());
    }
    ui.separator();
    let label =
        ui.weak(if matches!(desk.navigator.plan(), Some(Plan::Front | Plan::Side)) { "Depth" } else { "Height" });
    ui.add(form::drag(&mut build.height, 0.05..=200.0, " m").max_decimals(2)).labelled_by(label.id);
    ui.separator();
    button(ui, desk, ObjectAction::Hollow, format!("{}  Hollow", icon::HOUSE_LINE));
    button(ui, desk, ObjectAction::Carve, format!("{}  Carve", icon::SUBTRACT_SQUARE));
}

pub(crate) fn scatter_bar(ui: &mut Ui, desk: &mut Desk) {
    let scatter = &mut desk.toolbox.scatter;
    ui.toggle_value(&mut scatter.erases, format!("{}  Erase", icon::ERASER));
    let label = ui.weak("Size");
    let radius = Slider::new(&mut scatter.radius, BRUSH_RADII).logarithmic(true).max_decimals(1).suffix(" m");
    ui.add(radius).labelled_by(label.id);
    let label = ui.weak("Density");
    let density = Slider::new(&mut scatter.density, Scatter::DENSITIES).logarithmic(true).max_decimals(2);
    ui.add(density).labelled_by(label.id).on_hover_text("Copies to 100 square metres");
    let menu = eframe::egui::containers::menu::MenuButton::new(format!("Limits {}", icon::CARET_DOWN));
    let stays = eframe::egui::PopupCloseBehavior::CloseOnClickOutside;
    menu.config(eframe::egui::containers::menu::MenuConfig::new().close_behavior(stays)).ui(ui, |ui| {
        form::row(ui, "Scale", |ui| form::span(ui, &mut scatter.sizes, 0.1..=10.0, "×"));
        form::row(ui, "Slope", |ui| form::span(ui, &mut scatter.slopes, 0.0..=90.0, "°"));
        form::number(ui, "Turn up to", &mut scatter.turn, 0.0..=180.0, "°");
        form::toggle(ui, "Lean", &mut scatter.leans).on_hover_text("Props tilt with the ground");
    });
    let names: Vec<String> = scatter.mix.iter().map(library::name).collect();
    let mix = if names.is_empty() { "Nothing chosen".into() } else { names.join(", ") };
    ui.add(eframe::egui::Label::new(mix).truncate());
}

/// The views to choose from, in a corner of the viewport.
pub(crate) fn view_buttons(ui: &mut Ui, desk: &mut Desk) {
    for (plan, name) in
        [(None, "3D"), (Some(Plan::Top), "Top"), (Some(Plan::Front), "Front"), (Some(Plan::Side), "Side")]
    {
        button(ui, desk, ObjectAction::Look(plan), name);
    }
    if desk.navigator.plan().is_some() {
        button(ui, desk, ObjectAction::CutAway, format!("{} Cut away", icon::KNIFE));
    }
}
