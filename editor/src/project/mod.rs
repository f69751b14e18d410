//! Making and opening projects, importing into them, and keeping the designer's work safe.

pub(crate) mod dialogs;
pub(crate) mod history_panel;
pub(crate) mod open;
pub(crate) mod recovery;
pub(crate) mod start_screen;

use ridgeline_editor_core::game::level_archive;
use ridgeline_formats::player::replay;

use self::{dialogs::BackupsDialog, open::open_task};
use crate::{
    assets::Importer, base::prelude::*, game::level_files::level_importer, play::replay_files::open_replay_task,
    terrain::heightmap_importer,
};

pub(crate) fn perform(action: ProjectAction, document: Option<&Document>, modals: &mut Modals) {
    use ProjectAction::*;
    match (action, document) {
        (New(template), _) => modals.open(open::new_project_dialog(template)),
        (Open, _) => modals.open(open::open_project_dialog()),
        (OpenRecent(root), _) => modals.start(open_task(root, None)),
        // The rest need an open project.
        (_, None) => {}
        (OpenLevel(level), Some(document)) => modals.start(open_task(document.root().into(), Some(level))),
        (OpenToWatch(replay), Some(document)) => modals.start(open::watch_task(document.root().into(), replay)),
        (EarlierVersions, Some(document)) => modals.open(Box::new(BackupsDialog::new(document))),
        (Import, Some(document)) => {
            let label = "A model, texture, sky or sound, or a zip file of them.";
            let prompt = PathPrompt { title: "Import an asset", label, button: "Import", browse: Browse::Files };
            modals.open(prompt.dialog(PathBuf::new(), importer(document)));
        }
        (ImportFolder, Some(document)) => {
            let label = "A downloaded folder of models, textures or sounds. It becomes a category of its own.";
            let prompt = PathPrompt { title: "Import a folder", label, button: "Import", browse: Browse::Folder };
            modals.open(prompt.dialog(PathBuf::new(), importer(document)));
        }
    }
}

/// Makes the task that takes in any file: a level, a Quake map, a replay, a heightmap, an asset or a pack.
pub(crate) fn importer(document: &Document) -> impl Fn(PathBuf) -> FileTask + use<> {
    let (import_level, assets) = (level_importer(document), Importer::new(document));
    let import_heightmap = heightmap_importer(document.level());
    move |file| match file.extension().and_then(|extension| extension.to_str()) {
        Some(level_archive::EXTENSION) => import_level(file),
        _ if ridgeline_editor_core::maps::is_map(&file) => crate::maps::import_task(file),
        Some(replay::EXTENSION) => open_replay_task(file),
        _ => {
            // Only its contents tell elevation data from a picture, and they are read off the UI thread.
            let (as_heightmap, as_asset) = (import_heightmap(file.clone()), assets.clone().task(file.clone()));
            FileTask::new(TaskInfo::IMPORT, move |progress, _| {
                if ridgeline_import::is_heightmap(&file) { as_heightmap } else { as_asset }.run(progress)
            })
        }
    }
}
