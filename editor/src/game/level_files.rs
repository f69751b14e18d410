//! Imports and exports one level, with the assets and definitions that it uses.

use ridgeline_editor_core::game::level_archive::{self, LevelImport};

use crate::base::prelude::*;

pub(super) fn import_dialog(document: &Document) -> Box<dyn Dialog> {
    let label = "A .ridgelevel file. Nothing in this project is replaced.";
    PathPrompt { title: "Import a level", label, button: "Import", browse: Browse::File }
        .dialog(PathBuf::new(), level_importer(document))
}

/// Makes the task that imports a file into this document's project.
pub(crate) fn level_importer(document: &Document) -> impl Fn(PathBuf) -> FileTask + use<> {
    let (source, project) = (document.source(), document.project().clone());
    move |file| {
        let (source, project) = (source.clone(), project.clone());
        FileTask::new(TaskInfo::IMPORT, move |progress, _| {
            let level = LevelImport::read(&file, &*source, &project, &progress.reporter())?;
            Ok(TaskOutput::Continue(Box::new(|document| add_task(document, level))))
        })
    }
}

fn add_task(document: &Document, level: LevelImport) -> FileTask {
    FileTask::edit(TaskInfo::IMPORT, document.snapshot(), |document| {
        let name = level.add_to(document)?;
        Ok(|editor: &mut EditorContext| {
            editor.messages.info(format!("Imported the level {name}"));
            editor.actions.push(GameAction::ShowLevel(name));
        })
    })
}

pub(super) fn export_dialog(document: &Document, name: &str) -> Box<dyn Dialog> {
    let label = "A .ridgelevel file, with the assets and definitions that it uses.";
    let prompt =
        PathPrompt { title: "Export a level", label, button: "Export", browse: Browse::NewFile("level.ridgelevel") };
    let level = level_archive::LevelExport::new(document, name);
    prompt.running(
        document.root().with_file_name(format!("{name}.{}", level_archive::EXTENSION)),
        TaskInfo::EXPORT,
        move |file, progress, disk| {
            level.write(&file, disk, &progress.reporter())?;
            Ok(TaskOutput::wrote(file))
        },
    )
}
