//! Hands each action to the feature that it belongs to.

use ridgeline_editor_core::document::OnConflict;

use super::{EditorApp, Popup, dock::default_layout, palette::Palette};
use crate::{
    base::prelude::*,
    export::ExportDialog,
    maps, objects,
    project::{self, dialogs::UnsavedDialog},
    rooms, terrain,
};

impl EditorApp {
    /// Also performs those that they queue in turn.
    pub(super) fn perform_queued(&mut self, context: &Context) {
        while let Some(action) =
            self.workspace.as_mut().and_then(|it| it.editor.actions.pop()).or_else(|| self.actions.pop())
        {
            context.request_repaint();
            if closes_level(&action) && self.is_saving() {
                self.modals.hold_for_save(Some(action));
            } else if closes_level(&action) && self.has_unsaved_changes() {
                self.modals.open(Box::new(UnsavedDialog(action)));
            } else {
                self.dispatch(context, action);
            }
        }
    }

    fn dispatch(&mut self, context: &Context, action: Action) {
        if self.workspace.as_mut().is_some_and(|it| it.tools.get(it.editor.tool).take(&action, &mut it.editor)) {
            return;
        }
        let modals = &mut self.modals;
        match (action, &mut self.workspace) {
            (Action::Save, _) => self.save(context, OnConflict::Refuse, None),
            (Action::ForceSave(then), _) => self.save(context, OnConflict::Overwrite, then),
            (Action::SaveThen(then), _) => self.save(context, OnConflict::Refuse, Some(then)),
            (Action::DiscardThen(then), _) => self.dispatch(context, *then),
            (Action::OfferOlderCopy, _) => self.recovery.offer_older_copy(),
            (Action::CloseProject, workspace) => *workspace = None,
            (Action::Quit, _) => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            (Action::Palette, workspace) => {
                let editor = workspace.as_ref().map(|it| &it.editor);
                self.popup = Some(Popup::Palette(Palette::new(editor, &self.preferences.recent)));
            }
            (Action::Preferences, _) => self.popup = Some(Popup::Preferences(Box::default())),
            (Action::Project(action), workspace) => {
                project::perform(action, workspace.as_ref().map(|it| &it.editor.session.document), modals)
            }
            // The rest need an open project.
            (_, None) => {}
            (Action::Undo, Some(it)) => it.editor.session.document.undo(),
            (Action::Redo, Some(it)) => it.editor.session.document.redo(),
            (Action::ShowPanel(tab), Some(it)) => it.show_panel(tab),
            (Action::ResetLayout, Some(it)) => it.dock = default_layout(),
            (Action::Export, Some(it)) => modals.open(Box::new(ExportDialog::new(&it.editor.session.document))),
            (Action::Asset(action), Some(it)) => it.assets.perform(action, &mut it.editor, modals, it.game.is_open),
            (Action::Check(action), Some(it)) => it.checks.perform(action, &mut it.editor),
            (Action::Game(action), Some(it)) => it.game.perform(action, &mut it.editor, modals),
            (Action::Map(action), Some(it)) => maps::perform(action, &it.editor.session.document, modals),
            (Action::Object(action), Some(it)) => objects::perform(action, &mut it.editor, it.tools.for_objects()),
            (Action::Play(action), Some(it)) => it.play.perform(action, &mut it.editor, modals),
            (Action::Playtest(action), Some(it)) => it.playtest.perform(action, &mut it.editor, modals),
            (Action::Script(action), Some(it)) => it.scripts.perform(action, &mut it.editor, modals),
            (Action::Storey(action), Some(it)) => {
                rooms::storeys::perform(action, &mut it.editor, it.tools.plan.plan.height)
            }
            (Action::Terrain(action), Some(it)) => {
                terrain::perform(action, &mut it.editor, modals, &mut it.tools.sculpt, &mut it.terrain)
            }
            (Action::Texture(action), Some(it)) => it.tools.texture.perform(action, &mut it.editor),
            (Action::Tool(action), Some(it)) => it.tools.perform(action, &mut it.editor),
            (Action::Trigger(action), Some(it)) => it.triggers.perform(action, &mut it.editor),
            (Action::View(action), Some(it)) => it.viewport.perform(action, &mut it.editor),
            (Action::Waypoint(action), Some(it)) => it.tools.waypoints.perform(action, &mut it.editor),
        }
    }
}

fn closes_level(action: &Action) -> bool {
    use ProjectAction::*;
    matches!(action, Action::CloseProject | Action::Quit)
        || matches!(action, Action::Project(New(_) | Open | OpenRecent(_) | OpenLevel(_) | OpenToWatch(_)))
}
