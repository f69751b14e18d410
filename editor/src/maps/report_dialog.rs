//! Says what an import of a map made, and what it had to leave out.

use ridgeline_editor_core::maps::{ImportReport, TABLE_FILE};

use crate::base::prelude::*;

const MAX_WARNINGS: usize = 200;

pub(super) struct ReportDialog {
    pub report: ImportReport,
    pub is_open_level: bool,
}

fn section(ui: &mut Ui, heading: &str, lines: &[String]) {
    if lines.iter().any(|line| !line.is_empty()) {
        ui.add_space(6.0);
        ui.strong(heading);
        lines.iter().for_each(|line| _ = ui.label(line));
    }
}

impl Dialog for ReportDialog {
    fn title(&self) -> &'static str {
        if self.report.is_update { "The level is up to date" } else { "The map is imported" }
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let ImportReport { level, brushes, entities, missing_textures, warnings, notes, .. } = &self.report;
        ui.label(format!("Level: {level}. Brushes: {brushes}. Entities: {entities}."));
        notes.iter().for_each(|note| _ = ui.label(format!("{note}.")));
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            section(ui, "Textures that were not found, and are grey", &[missing_textures.join(", ")]);
            section(ui, &format!("Entities with no match in {TABLE_FILE}"), &[self.report.unmatched_list()]);
            section(ui, &counted(warnings.len(), "warning"), &warnings[..warnings.len().min(MAX_WARNINGS)]);
        });
        if self.is_open_level {
            return buttons(ui, &["Close"]).map(|_| Reply::Close);
        }
        Some(match buttons(ui, &["Save and open it", "Close"])? {
            0 => Reply::Perform(Action::SaveThen(Box::new(ProjectAction::OpenLevel(level.clone()).into()))),
            _ => Reply::Close,
        })
    }

    fn holds_tasks(&self) -> bool {
        true
    }
}
