//! What an export wrote, and what it showed to work.

use eframe::egui::{Color32, Label, ScrollArea, Ui};
use ridgeline_editor_core::export::Exported;

use crate::theme::{WARNING, icon};

const VERIFIED: Color32 = Color32::from_rgb(120, 215, 150);

pub(super) fn show(ui: &mut Ui, exported: &Exported) {
    ui.add(Label::new(exported.executable.display().to_string()).selectable(true));
    ui.weak(format!("{:.1} MB. Give players the whole folder.", exported.bytes as f64 / 1e6));
    ui.add_space(6.0);
    ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
        let ran = exported.was_run.then(|| "The exported game starts, and loads every asset".to_owned());
        let levels = exported.levels.iter().filter(|level| level.is_verified).map(|level| format!("Level {level}"));
        for line in ran.into_iter().chain(levels) {
            ui.colored_label(VERIFIED, format!("{}  {line}", icon::SEAL_CHECK));
        }
        for warning in &exported.warnings {
            ui.colored_label(WARNING, format!("{}  {warning}", icon::WARNING));
        }
    });
}
