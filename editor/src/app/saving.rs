//! Saves the open level on another thread, while the designer goes on editing.

use ridgeline_editor_core::document::{FinishedSave, OnConflict};

use super::{EditorApp, workspace::Workspace};
use crate::{
    base::prelude::*,
    project::dialogs::{ChangedFiles, ConflictDialog},
};

pub(crate) struct Saver {
    pub disk: Arc<dyn Disk>,
    running: Option<(Job<FinishedSave>, OnConflict)>,
    /// Another save was asked for while this one ran.
    is_asked_again: bool,
}

impl Default for Saver {
    fn default() -> Self {
        Self { disk: Arc::new(RealDisk), running: None, is_asked_again: false }
    }
}

impl EditorApp {
    /// `then` is done once the save has succeeded.
    pub(super) fn save(&mut self, context: &Context, on_conflict: OnConflict, then: Option<Box<Action>>) {
        let Some(Workspace { editor, .. }) = &mut self.workspace else { return };
        self.modals.hold_for_save(then.map(|then| *then));
        if self.saver.running.is_some() {
            self.saver.is_asked_again = true;
            return;
        }
        self.recovery.on_save_begun();
        let (save, disk) = (editor.session.document.begin_save(on_conflict), self.saver.disk.clone());
        self.saver.running = Some((Job::start(context, move |_| save.run(&*disk)), on_conflict));
    }

    pub(super) fn is_saving(&self) -> bool {
        self.saver.running.is_some()
    }

    pub(super) fn update_save(&mut self, context: &Context) {
        let (Some((job, on_conflict)), Some(Workspace { editor, .. })) = (&self.saver.running, &mut self.workspace)
        else {
            return;
        };
        let (Poll::Ready(Some(finished)), on_conflict) = (job.poll(), *on_conflict) else { return };
        self.saver.running = None;
        let (document, is_asked_again) = (&mut editor.session.document, std::mem::take(&mut self.saver.is_asked_again));
        if let Err(error) = document.end_save(finished) {
            editor.messages.error(format!("Not saved. {error}"));
            let then = self.modals.release_after_save(false).map(Box::new);
            return match ChangedFiles::new(document, document.conflicts().into()) {
                Some(changed) => self.modals.open(Box::new(ConflictDialog { changed, then })),
                None => self.modals.fail("Not saved. Your changes are still here.", error),
            };
        }
        if is_asked_again && document.has_unsaved_changes() {
            return self.save(context, OnConflict::Refuse, None);
        }
        editor.messages.saved(match on_conflict {
            OnConflict::Refuse => "Saved",
            OnConflict::Overwrite => "Saved. What it replaced is under File, Earlier versions",
        });
        self.actions.extend(self.modals.release_after_save(true));
        self.add_to_recent();
    }

    /// For when the editor is ending. A failure leaves the work unsaved, so that it is copied for recovery.
    pub(super) fn wait_for_save(&mut self) {
        let finished = self.saver.running.take().and_then(|(job, _)| job.wait());
        if let Some((finished, workspace)) = finished.zip(self.workspace.as_mut())
            && let Err(error) = workspace.editor.session.document.end_save(finished)
        {
            eprintln!("Not saved. {error}");
        }
    }
}
