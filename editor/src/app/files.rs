//! Starts the tasks that dialogs ask for, and applies what they bring back.

use std::time::Duration;

use ridgeline_editor_core::document::OnConflict;
use ridgeline_formats::io::journal;

use super::{EditorApp, workspace::Workspace};
use crate::{base::prelude::*, project::start_screen::snapshots};

/// How soon to look again at small writes, which don't wake the window when they end.
const WRITE_POLL_INTERVAL: Duration = Duration::from_millis(250);

impl EditorApp {
    /// Puts the open project first among the recent ones, with an image of its viewport.
    pub(super) fn add_to_recent(&mut self) {
        let Some(Workspace { editor, .. }) = &self.workspace else { return };
        let dropped = self.preferences.add_recent(editor.session.document.root());
        if let Some(folder) = self.preferences.folder() {
            dropped.iter().for_each(|project| snapshots::remove(folder, project));
        }
        self.is_snapshot_due = true;
        self.take_due_snapshot();
        self.start_screen.invalidate();
    }

    pub(crate) fn has_small_writes(&self) -> bool {
        let plays = self.workspace.as_ref().is_some_and(|workspace| workspace.play.win_writes.is_writing());
        plays || self.thumbnail_writes.is_writing() || self.preferences.writes.is_writing()
    }

    /// It waits for the light, which waits for the viewport's shaders.
    pub(super) fn take_due_snapshot(&mut self) {
        if let Some(Workspace { editor, .. }) = &self.workspace
            && editor.light.is_finished()
            && std::mem::take(&mut self.is_snapshot_due)
            && let Some((folder, gl)) = self.preferences.folder().zip(self.gl.as_ref())
            && let Some(write) = snapshots::capture(folder, editor, gl)
        {
            self.thumbnail_writes.push(write);
        }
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
                if tasks.iter().any(|task| task.info.needs_save) && self.has_unsaved_changes() {
                    self.save(context, OnConflict::Refuse, None);
                }
                self.modals.start_for_dialog(tasks);
            }
            Reply::Fail(title, reason) => self.modals.fail(title, reason),
        }
    }

    pub(super) fn update_tasks(&mut self, context: &Context) {
        self.update_save(context);
        if self.has_small_writes() {
            context.request_repaint_after(WRITE_POLL_INTERVAL);
        }
        // A project is no worse off without its image, so a failure is not reported.
        if !self.thumbnail_writes.take_results().is_empty() {
            self.start_screen.invalidate();
        }
        match (self.modals.poll(), &mut self.workspace) {
            (Some(Ok(TaskOutput::Open(opened))), _) => self.open_level(context, *opened),
            (Some(Ok(TaskOutput::Show(dialog))), _) => self.modals.open(dialog),
            (Some(Ok(TaskOutput::Apply(change))), Some(workspace)) => change(&mut workspace.editor),
            (Some(Ok(TaskOutput::Continue(next))), Some(it)) => {
                self.modals.start_first(next(&it.editor.session.document))
            }
            (Some(Err(reason)), Some(workspace)) => workspace.editor.messages.error(reason),
            (None, _) | (_, None) => {}
        }
        self.modals.start_next(context);
    }

    fn open_level(&mut self, context: &Context, OpenedLevel { session, recovered_from, then }: OpenedLevel) {
        self.recovery.on_level_opened(&session.document, recovered_from);
        let same_project =
            self.workspace.take().filter(|it| it.editor.session.document.root() == session.document.root());
        let playtest = same_project.map(|it| it.playtest.for_new_level(&session)).unwrap_or_default();
        let mut workspace = Workspace::new(context, session, self.gl.clone());
        if let Some(layout) = &self.preferences.layout {
            workspace.dock = layout.restore(workspace.dock);
        }
        (workspace.playtest, workspace.play.history.options) = (playtest, self.play_options.options.clone());
        if let Some(file) = journal::first_unfinished(workspace.editor.session.document.root()) {
            let advice = "Nothing is lost. Save to finish it, or to see why it can't be";
            workspace.editor.messages.warn(format!("An earlier save has not reached {}. {advice}", file.display()));
        }
        self.workspace = Some(workspace);
        self.add_to_recent();
        self.actions.extend(then);
    }
}
