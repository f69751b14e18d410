//! Exports the game: what to export for and where, and then what was written.

mod report_dialog;

use eframe::egui::Grid;
use ridgeline_editor_core::{
    export::{self, TargetOs, is_archive},
    project::NewPaths,
};

use self::report_dialog::ReportDialog;
use crate::base::{modals::path_dialog::PathField, prelude::*};

pub(crate) struct ExportDialog {
    project: PathBuf,
    system: TargetOs,
    path: PathField,
}

const TITLE: &str = "Export the game";

impl ExportDialog {
    pub(crate) fn new(document: &Document) -> Self {
        let label = "Where to put it. The project is saved first.";
        let prompt = PathPrompt { title: TITLE, label, button: "Export", browse: Browse::Folder };
        let path = PathField::new(prompt, &beside_project(document, &suffix(TargetOs::HOST)));
        Self { project: document.root().into(), system: TargetOs::HOST, path }
    }

    fn task(&self, out: PathBuf) -> FileTask {
        let (project, runtime) = (self.project.clone(), self.system.runtime_beside_editor());
        FileTask::new(TaskInfo { cleans_up: true, needs_save: true, ..TaskInfo::EXPORT }, move |progress, disk| {
            let new = NewPaths::of(&out, []);
            let exported = export::export(&project, &out, &runtime, disk, &progress.reporter());
            if progress.is_cancelled() {
                new.remove(&RealDisk);
            }
            Ok(TaskOutput::Show(Box::new(ReportDialog { report: exported?, address: None })))
        })
    }
}

impl Dialog for ExportDialog {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let before = self.path.text.clone();
        target_rows(ui, &mut self.system, &mut self.path.text);
        self.path.is_new |= self.path.text != before;
        let mut picked = self.path.show(ui);
        // Only a folder can be browsed for, so a zip file keeps its name and goes inside it.
        let archive = self.path.typed().filter(|path| is_archive(path));
        if let (Some([folder]), Some(name)) = (picked.as_deref_mut(), archive.as_deref().and_then(Path::file_name)) {
            folder.push(name);
        }
        self.path.buttons(ui, picked, |out| self.task(out))
    }

    fn error_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.path.error)
    }

    fn drop_files(&self, paths: &[PathBuf]) -> Option<Reply> {
        Some(Reply::Start(paths.iter().map(|out| self.task(out.clone())).collect()))
    }
}

/// Changes `path` to suit what is chosen: its end says whether it is a zip file.
fn target_rows(ui: &mut Ui, system: &mut TargetOs, path: &mut String) {
    let was = (*system, is_archive(Path::new(path.trim())));
    let mut zips = was.1;
    Grid::new("export").spacing([18.0, 8.0]).show(ui, |ui| {
        ui.label("For");
        ui.horizontal(|ui| {
            TargetOs::EXPORT_TARGETS.map(|offered| ui.radio_value(system, offered, offered.to_string()))
        });
        ui.end_row();
        ui.label("As");
        ui.horizontal(|ui| {
            ui.radio_value(&mut zips, false, "A folder");
            ui.radio_value(&mut zips, true, "A zip file, ready for itch.io");
        });
        ui.end_row();
    });
    if (*system, zips) != was {
        let stem = &path.trim()[..path.trim().len() - if was.1 { ".zip".len() } else { 0 }];
        let renamed = stem.strip_suffix(&suffix(was.0)).map(|start| format!("{start}{}", suffix(*system)));
        *path = renamed.unwrap_or(stem.into()) + if zips { ".zip" } else { "" };
    }
    if !system.runtime_beside_editor().exists() {
        let advice = system.how_to_get_runtime();
        ui.colored_label(theme::WARNING, format!("The runtime for {system} is missing. {advice}."));
    }
    ui.add_space(6.0);
}

/// What the suggested name ends with.
fn suffix(system: TargetOs) -> String {
    format!("for {system}")
}
