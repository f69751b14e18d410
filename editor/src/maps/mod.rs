//! Importing Quake maps, and exporting for TrenchBroom.

mod report_dialog;

use ridgeline_editor_core::maps::{self, MapExport, MapImport};

use self::report_dialog::ReportDialog;
use crate::base::prelude::*;

pub(crate) fn perform(action: MapAction, document: &Document, modals: &mut Modals) {
    modals.open(match action {
        MapAction::Import => {
            let label = "A .map file. One that was imported before updates its level, and keeps what you have added.";
            PathPrompt { title: "Import a Quake map", label, button: "Import", browse: Browse::File }
                .dialog(PathBuf::new(), import_task)
        }
        MapAction::ShowReport(report) => {
            Box::new(ReportDialog { is_open_level: report.level == document.level_name(), report: *report })
        }
        MapAction::Export => export_dialog(document),
        MapAction::ExportGameConfig => game_config_dialog(document),
    });
}

pub(crate) fn import_task(file: PathBuf) -> FileTask {
    // Another import may be ahead of it in the queue, so the snapshot waits until its turn.
    let on_snapshot = move |document: &Document| {
        let snapshot = document.snapshot();
        FileTask::new(TaskInfo::IMPORT, move |progress, _| {
            let (report, steps) = snapshot.prepare(|document| MapImport::add_to(document, &file, &progress.reporter()));
            let report = report?;
            Ok(TaskOutput::apply(move |editor| {
                editor.session.document.apply_prepared(steps);
                editor.actions.push(MapAction::ShowReport(report.into()));
            }))
        })
    };
    FileTask::new(TaskInfo::IMPORT, move |_, _| Ok(TaskOutput::Continue(Box::new(on_snapshot))))
}

fn export_dialog(document: &Document) -> Box<dyn Dialog> {
    let label = "A Valve 220 .map file, with this level's brushes and the objects that have a Quake entity.";
    let prompt = PathPrompt { title: "Export as a map", label, button: "Export", browse: Browse::NewFile("level.map") };
    let (export, suggestion) = (MapExport::new(document), format!("{}.map", document.level_name()));
    prompt.running(document.root().with_file_name(suggestion), TaskInfo::EXPORT, move |file, _, disk| {
        let report = export.write(&file, disk)?;
        Ok(TaskOutput::apply(move |editor| editor.messages.info(format!("Wrote {}. {report}", file.display()))))
    })
}

fn game_config_dialog(document: &Document) -> Box<dyn Dialog> {
    let label =
        "A new folder in TrenchBroom's “games” folder. Then set it as the game's path in TrenchBroom's preferences.";
    let prompt = PathPrompt { title: "Export for TrenchBroom", label, button: "Export", browse: Browse::Folder };
    let (source, project) = (document.source(), document.project().clone());
    prompt.running(beside_project(document, "for TrenchBroom"), TaskInfo::EXPORT, move |folder, _, disk| {
        maps::export_game_config(&source, &project, &folder, disk)?;
        Ok(TaskOutput::wrote(folder))
    })
}
