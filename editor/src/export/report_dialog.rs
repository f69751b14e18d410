//! What an export wrote, and what was shown to work.

use eframe::egui::OpenUrl;
use ridgeline_editor_core::{
    export::{self, ExportReport, TargetOs},
    playtest::ChainGap,
};
use ridgeline_formats::io::process;

use crate::base::prelude::*;

const VERIFIED: Color32 = Color32::from_rgb(120, 215, 150);

pub(super) struct ReportDialog {
    pub report: ExportReport,
    /// Where a web game is being served.
    pub address: Option<String>,
}

impl Dialog for ReportDialog {
    fn title(&self) -> &'static str {
        if self.report.is_verified() { "The game is ready" } else { "The game is exported, but not verified" }
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        if let Some(play) = summary(ui, &self.report) {
            return Some(Reply::Perform(play.into()));
        }
        if let Some(address) = &self.address {
            ui.horizontal_wrapped(|ui| {
                ui.label("Until the editor is closed, this computer can play it at");
                ui.hyperlink(address);
            });
        }
        let ExportReport { site, executable, was_run, archive, .. } = &self.report;
        let can_run = site.is_some() || *was_run && archive.is_none();
        if buttons(ui, if can_run { &["Close", "Run it"] } else { &["Close"] })? == 0 {
            return Some(Reply::Close);
        }
        let started = match site {
            Some(site) => export::serve(site.clone()).map(|address| {
                ui.ctx().open_url(OpenUrl::new_tab(self.address.insert(address)));
                None
            }),
            None => run(executable).map(|()| Some(Reply::Close)),
        };
        started.unwrap_or_else(|error| Some(Reply::Fail("The game did not start", error)))
    }
}

fn run(game: &Path) -> Result<(), String> {
    let mut running = process::command(game).spawn().map_err(|error| format!("{}: {error}", game.display()))?;
    std::thread::spawn(move || running.wait());
    Ok(())
}

/// Gives what the designer chose to do about a chain of wins that stops short.
fn summary(ui: &mut Ui, exported: &ExportReport) -> Option<PlayAction> {
    let written = exported.written();
    ui.add(Label::new(written.display().to_string()).selectable(true));
    let advice = match exported.system {
        _ if exported.archive.is_some() => "Upload it as it is",
        TargetOs::MacOs => "Give players the app",
        TargetOs::Web => "Put the whole folder on a website",
        _ => "Give players the whole folder",
    };
    ui.weak(format!("{:.1} MB, for {}. {advice}.", exported.bytes as f64 / 1e6, exported.system));
    ui.add_space(6.0);
    ScrollArea::vertical().max_height(280.0).show(ui, |ui| {
        let ran = match exported.site {
            Some(_) => "Every asset loads, in the runtime for this system",
            None => "The exported game starts, and loads every asset",
        };
        let ran = exported.was_run.then(|| ran.to_owned());
        let levels = exported.levels.iter().filter(|level| level.is_verified).map(ToString::to_string);
        let game = exported.is_verified().then(|| exported.chain.to_string());
        for line in ran.into_iter().chain(game).chain(levels) {
            ui.colored_label(VERIFIED, format!("{}  {line}", icon::SEAL_CHECK));
        }
        for warning in &exported.warnings {
            ui.colored_label(theme::WARNING, format!("{}  {warning}", icon::WARNING));
        }
    });
    let Some(ChainGap::NotWon { level, progress, .. }) = &exported.chain.gap else { return None };
    let play = ui.button(format!("{} Play {level}", icon::PLAY));
    let play = play.on_hover_text("Win it yourself, with what the wins before it left, and export again");
    play.clicked().then(|| PlayAction::play_from(level, progress))
}
