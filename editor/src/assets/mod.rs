//! The project's assets: the browser, the viewer with its import settings, thumbnails, importing and moving.

mod browser;
mod clip_files_form;
mod clip_form;
mod collider_form;
mod import_form;
mod importing;
pub(crate) mod model_preview;
mod move_dialog;
mod pack_form;
mod person;
mod size_form;
pub(crate) mod surface_form;
pub(crate) mod swatch;
pub(crate) mod thumbnails;
mod viewer;
pub(crate) mod watcher;

use self::{browser::AssetBrowser, move_dialog::MoveDialog, viewer::AssetViewer};
use crate::base::prelude::*;

pub(crate) use self::{importing::Importer, swatch::Swatch, thumbnails::Thumbnails};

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
            AssetAction::View(path, AssetKind::Script) => editor.actions.push(ScriptAction::Open(path, None)),
            AssetAction::View(path, kind) => {
                self.viewer.asset = Some((path, kind));
                editor.actions.push(Action::ShowPanel(Tab::AssetViewer));
            }
            AssetAction::Reveal(path, kind) => {
                self.browser.reveal(&path, &editor.library);
                editor.actions.push_if(!is_on_game_screen, Action::ShowPanel(Tab::Assets));
                editor.actions.push_if(!is_on_game_screen, AssetAction::View(path, kind));
            }
            AssetAction::ListRefused(errors) => {
                errors.iter().for_each(|error| modals.fail("The pack was imported, but for these files", error));
            }
            AssetAction::ImportCopied(paths) => {
                let (importer, root) = (Importer::new(&editor.session.document), editor.session.document.root());
                editor.library.unconverted.retain(|path| !paths.contains(path));
                paths.iter().for_each(|path| modals.start(importer.clone().task(root.join(&**path))));
            }
            AssetAction::Move(from) => modals.open(Box::new(MoveDialog::new(&editor.session.document, from))),
            AssetAction::FollowMove(from, to) => {
                editor.actions.push(ScriptAction::FollowMove(from.clone(), to.clone()));
                if let Some((path, _)) = self.viewer.asset.as_mut().filter(|(path, _)| *path == from) {
                    *path = to;
                }
            }
        }
    }
}
