//! Saves the open level, starts the tasks that dialogs ask for, and applies what they bring back.

use super::{EditorApp, workspace::Workspace};
use crate::{
    base::prelude::*,
    project::{
        dialogs::{ChangedFiles, ConflictDialog},
        start_screen::snapshots,
    },
};

impl EditorApp {
    /// False, with the reason shown, if it failed. `then` is done if the designer resolves a conflict by saving over it.
    pub(super) fn save(&mut self, then: Option<Box<Action>>) -> bool {
        let Some(Workspace { editor, .. }) = &mut self.workspace else { return true };
        if let Err(error) = editor.session.document.save(&RealDisk) {
            editor.messages.error(format!("Not saved. {error}"));
            explain_failed_save(&mut self.modals, &editor.session.document, &error, then);
            return false;
        }
        editor.messages.info("Saved");
        self.add_to_recent();
        true
    }

    pub(super) fn force_save(&mut self, then: Option<Box<Action>>) {
        let Some(Workspace { editor, .. }) = &mut self.workspace else { return };
        if let Err(error) = editor.session.document.force_save(&RealDisk) {
            return explain_failed_save(&mut self.modals, &editor.session.document, &error, None);
        }
        editor.messages.info("Saved. What it replaced is under File, Earlier versions");
        self.actions.extend(then.map(|then| *then));
    }

    /// Puts the open project first among the recent ones, with an image of its viewport.
    fn add_to_recent(&mut self) {
        let Some(Workspace { editor, .. }) = &self.workspace else { return };
        let dropped = self.preferences.add_recent(editor.session.document.root());
        if let Some(folder) = self.preferences.folder() {
            dropped.iter().for_each(|project| snapshots::remove(folder, project));
            if let Some(gl) = &self.gl {
                snapshots::capture(folder, editor, gl);
            }
        }
        self.start_screen.invalidate();
    }

    pub(super) fn handle_reply(&mut self, context: &Context, reply: Reply) {
        context.request_repaint();
        match reply {
            Reply::Close => self.modals.close(),
            Reply::Perform(action) => {
                self.modals.close();
                self.actions.push(action);
            }
            Reply::Start(tasks) => {
                let saves = tasks.iter().any(|task| task.info.needs_save) && self.has_unsaved_changes();
                if !saves || self.save(None) {
                    self.modals.start_for_dialog(tasks);
                }
            }
            Reply::Fail(title, reason) => self.modals.fail(title, reason),
        }
    }

    pub(super) fn update_tasks(&mut self, context: &Context) {
        match (self.modals.poll(), &mut self.workspace) {
            (Some(Ok(TaskOutput::Open(opened))), _) => self.open_level(context, *opened),
            (Some(Ok(TaskOutput::Show(dialog))), _) => self.modals.open(dialog),
            (Some(Ok(TaskOutput::Apply(change))), Some(workspace)) => change(&mut workspace.editor),
            (Some(Err(reason)), Some(workspace)) => workspace.editor.messages.error(reason),
            (None, _) | (_, None) => {}
        }
        self.modals.start_next(context);
    }

    fn open_level(&mut self, context: &Context, OpenedLevel { session, recovered_from, then }: OpenedLevel) {
        self.recovery.on_level_opened(recovered_from);
        let same_project =
            self.workspace.take().filter(|it| it.editor.session.document.root() == session.document.root());
        let playtest = same_project.map(|it| it.playtest.for_new_level(&session)).unwrap_or_default();
        let mut workspace = Workspace::new(context, session, self.gl.clone());
        if let Some(layout) = &self.preferences.layout {
            workspace.dock = layout.restore(workspace.dock);
        }
        (workspace.playtest, workspace.play.history.options) = (playtest, self.play_options.options.clone());
        self.workspace = Some(workspace);
        self.add_to_recent();
        self.actions.extend(then);
    }
}

fn explain_failed_save(modals: &mut Modals, document: &Document, error: &Error, then: Option<Box<Action>>) {
    match ChangedFiles::new(document, document.conflicts().into()) {
        Some(changed) => modals.open(Box::new(ConflictDialog { changed, then })),
        None => modals.fail("Not saved. Your changes are still here.", error),
    }
}
