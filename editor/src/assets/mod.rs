//! The project's assets: the browser, the viewer with its import settings, thumbnails, importing and moving.

mod browser;
mod clip_form;
mod collider_form;
mod import_form;
pub(crate) mod model_preview;
mod move_dialog;
pub(crate) mod swatch;
pub(crate) mod thumbnails;
mod viewer;
pub(crate) mod watcher;

use ridgeline_formats::{assets::import::PreparedImport, io::source::Source};

use self::{browser::AssetBrowser, move_dialog::MoveDialog, viewer::AssetViewer};
use crate::base::prelude::*;

pub(crate) use self::{swatch::Swatch, thumbnails::Thumbnails};

#[derive(Default)]
pub(crate) struct AssetState {
    pub browser: AssetBrowser,
    pub viewer: AssetViewer,
}

impl AssetState {
    /// An import doesn't take the designer away from the Game screen.
    pub(crate) fn perform(
        &mut self,
        action: AssetAction,
        editor: &mut EditorContext,
        modals: &mut Modals,
        is_on_game_screen: bool,
    ) {
        match action {
            AssetAction::Find => {
                self.browser.begin_search();
                editor.actions.push(Action::ShowPanel(Tab::Assets));
            }
            AssetAction::View(path, kind) => {
                self.viewer.asset = Some((path, kind));
                editor.actions.push(Action::ShowPanel(Tab::AssetViewer));
            }
            AssetAction::Reveal(path, kind) => {
                if let Some(item) =
                    editor.library.items.iter().find(|item| item.asset.as_ref().is_some_and(|it| it.0 == path))
                {
                    self.browser.reveal(item);
                }
                editor.actions.push_if(!is_on_game_screen, AssetAction::View(path, kind));
            }
            AssetAction::Move(from) => modals.open(Box::new(MoveDialog::new(&editor.session.document, from))),
            AssetAction::FollowMove(from, to) => {
                if let Some((path, _)) = self.viewer.asset.as_mut().filter(|(path, _)| *path == from) {
                    *path = to;
                }
            }
        }
    }
}

pub(crate) fn import_task(file: PathBuf, project: Arc<dyn Source>) -> FileTask {
    FileTask::new(TaskInfo::IMPORT, move |_, _| {
        let PreparedImport { path, kind, files, warnings, .. } = import::prepare(&file, &*project)?;
        Ok(TaskOutput::apply(move |editor| {
            editor.session.document.step(&format!("Import {}", path.file_name()), |edit| edit.add_files(files));
            editor.refresh();
            editor.messages.info(format!("Imported {path}"));
            for warning in warnings {
                editor.messages.warn(format!("{}: {warning}", path.file_name()));
            }
            editor.actions.push(AssetAction::Reveal(path, kind));
        }))
    })
}
