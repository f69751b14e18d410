//! What to export for, and then what was written and shown to work.

use std::path::Path;

use eframe::egui::{Color32, Grid, Label, ScrollArea, Ui};
use ridgeline_editor_core::{
    export::{ExportReport, TargetOs, is_archive},
    playtest::ChainGap,
};

use crate::{
    action::Action,
    theme::{WARNING, icon},
};

const VERIFIED: Color32 = Color32::from_rgb(120, 215, 150);

/// Changes `path` to suit what is chosen: its end says whether it is a zip file.
pub(super) fn choose(ui: &mut Ui, system: &mut TargetOs, path: &mut String) {
    let was = (*system, is_archive(Path::new(path.trim())));
    let mut zips = was.1;
    Grid::new("export").spacing([18.0, 8.0]).show(ui, |ui| {
        ui.label("For");
        TargetOs::EXPORT_TARGETS
            .into_iter()
            .for_each(|offered| _ = ui.radio_value(system, offered, offered.to_string()));
        ui.end_row();
        ui.label("As");
        ui.radio_value(&mut zips, false, "A folder");
        ui.radio_value(&mut zips, true, "A zip file, ready for itch.io");
        ui.end_row();
    });
    if (*system, zips) != was {
        let stem = &path.trim()[..path.trim().len() - if was.1 { ".zip".len() } else { 0 }];
        let renamed = stem.strip_suffix(&suffix(was.0)).map(|start| format!("{start}{}", suffix(*system)));
        *path = renamed.unwrap_or(stem.into()) + if zips { ".zip" } else { "" };
    }
    if !system.runtime_beside_editor().exists() {
        ui.colored_label(WARNING, format!("The runtime for {system} is missing. {}.", system.how_to_get_runtime()));
    }
    ui.add_space(6.0);
}

/// What the suggested name ends with.
pub(crate) fn suffix(system: TargetOs) -> String {
    format!("for {system}")
}

pub(super) fn title(exported: &ExportReport) -> &'static str {
    if exported.is_verified() { "The game is ready" } else { "The game is exported, but not verified" }
}

/// Gives what the designer chose to do about a chain of wins that stops short.
pub(super) fn show_result(ui: &mut Ui, exported: &ExportReport) -> Option<Action> {
    ui.add(
        Label::new(exported.archive.as_ref().unwrap_or(&exported.executable).display().to_string()).selectable(true),
    );
    let advice = if exported.archive.is_some() { "Upload it as it is" } else { "Give players the whole folder" };
    ui.weak(format!("{:.1} MB, for {}. {advice}.", exported.bytes as f64 / 1e6, exported.system));
    ui.add_space(6.0);
    ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
        let ran = exported.was_run.then(|| "The exported game starts, and loads every asset".to_owned());
        let levels = exported.levels.iter().filter(|level| level.is_verified).map(ToString::to_string);
        let game = exported.is_verified().then(|| exported.chain.to_string());
        for line in ran.into_iter().chain(game).chain(levels) {
            ui.colored_label(VERIFIED, format!("{}  {line}", icon::SEAL_CHECK));
        }
        for warning in &exported.warnings {
            ui.colored_label(WARNING, format!("{}  {warning}", icon::WARNING));
        }
    });
    let Some(ChainGap::NotWon { level, progress, .. }) = &exported.chain.gap else { return None };
    let play = ui.button(format!("{} Play {level}", icon::PLAY));
    let play = play.on_hover_text("Win it yourself, with what the wins before it left, and export again");
    play.clicked().then(|| Action::play_from(level, progress))
}
