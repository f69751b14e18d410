//! The Scatter tool, which paints many copies of plants and props.

use eframe::egui::{
    PopupCloseBehavior,
    containers::menu::{MenuButton, MenuConfig},
};
use ridgeline_editor_core::objects::Scatter;

use crate::base::prelude::*;

pub(crate) const SCATTER: ToolDef = ToolDef::new("scatter", icon::TREE_EVERGREEN, "Scatter", Key::G);

impl ToolUi for Scatter {
    fn tool(&mut self) -> Option<&mut dyn Tool> {
        Some(self)
    }

    fn hint(&self, _: &EditorContext) -> &'static str {
        if self.mix.is_empty() {
            "Choose a plant or prop among the assets  ·  Shift erases scenery"
        } else {
            "Drag to scatter  ·  Ctrl+click mixes assets  ·  Shift erases them, Shift+Ctrl all scenery  ·  [ ] size  ·  - = density"
        }
    }

    fn settings_ui(&mut self, ui: &mut Ui, _: &mut EditorContext) {
        ui.toggle_value(&mut self.erases, format!("{}  Erase", icon::ERASER));
        let label = ui.weak("Size");
        let radius = Slider::new(&mut self.radius, BRUSH_RADII).logarithmic(true).max_decimals(1).suffix(" m");
        ui.add(radius).labelled_by(label.id);
        let label = ui.weak("Density");
        let density = Slider::new(&mut self.density, Scatter::DENSITIES).logarithmic(true).max_decimals(2);
        ui.add(density).labelled_by(label.id).on_hover_text("Copies to 100 square metres");
        let menu = MenuButton::new(format!("Limits {}", icon::CARET_DOWN));
        let stays = PopupCloseBehavior::CloseOnClickOutside;
        menu.config(MenuConfig::new().close_behavior(stays)).ui(ui, |ui| {
            form::row(ui, "Scale", |ui| form::span(ui, &mut self.sizes, 0.1..=10.0, "×"));
            form::row(ui, "Slope", |ui| form::span(ui, &mut self.slopes, 0.0..=90.0, "°"));
            form::number(ui, "Turn up to", &mut self.turn, 0.0..=180.0, "°");
            form::toggle(ui, "Lean", &mut self.leans).on_hover_text("Props tilt with the ground");
        });
        let names: Vec<String> = self.mix.iter().map(object_kinds::name).collect();
        let mix = if names.is_empty() { "Nothing chosen".into() } else { names.join(", ") };
        ui.add(Label::new(mix).truncate());
    }

    fn scale_size(&mut self, factor: f32, _: &mut Snap) {
        scale_within(&mut self.radius, factor, BRUSH_RADII);
    }

    fn scale_strength(&mut self, factor: f32) {
        scale_within(&mut self.density, factor, Self::DENSITIES);
    }
}
