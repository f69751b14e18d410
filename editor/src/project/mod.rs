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
            let label = "A model (MD2, MDL, 3DS, glTF, OBJ), texture, sky or sound.";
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

/// Makes the task that takes in any file: a level, a replay or an asset.
pub(crate) fn importer(document: &Document) -> impl Fn(PathBuf) -> FileTask + use<> {
    let (import_level, assets) = (level_importer(document), Importer::new(document));
    move |file| match file.extension().and_then(|extension| extension.to_str()) {
        Some(level_archive::EXTENSION) => import_level(file),
        Some(replay::EXTENSION) => open_replay_task(file),
        _ => assets.clone().task(file),
    }
}
