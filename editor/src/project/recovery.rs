//! Autosaves unsaved work, offers it back after a crash, and notices when the level's files change on disk.

use std::time::Duration;

use ridgeline_editor_core::{
    document::autosave::{Autosave, RecoveryFile},
    project::crash_log,
};

use super::dialogs::{ChangedFiles, ChangedOnDiskDialog, RecoverDialog};
use crate::base::prelude::*;

const COPIES: &str = "recovery";
pub(crate) const LOGS: &str = "logs";
/// Seconds between polls of the project's files. An idle editor polls when it gets the focus back.
const POLL_INTERVAL: f64 = 2.0;

#[derive(Default)]
pub(crate) struct Recovery {
    /// With the editor's data folder. None if it has no such folder.
    autosave: Option<(PathBuf, Autosave)>,
    /// Copies are looked for at the start, and whenever a project has been opened.
    looks_for_copies: bool,
    /// The projects whose copies have been offered.
    offered: Vec<PathBuf>,
    is_failing: bool,
    polled_at: f64,
    was_focused: bool,
}

impl Recovery {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let autosave = Autosave::new(&folder.join(COPIES));
        Self { autosave: Some((folder, autosave)), looks_for_copies: true, ..Self::default() }
    }

    /// The last document was saved, or the designer chose to discard it, so its copy goes.
    pub(crate) fn on_level_opened(&mut self, recovered_from: Option<RecoveryFile>) {
        let Some((_, autosave)) = &mut self.autosave else { return };
        autosave.discard();
        if let Some(copy) = recovered_from {
            autosave.adopt(copy);
        }
        self.looks_for_copies = true;
    }

    pub(crate) fn offer_older_copy(&mut self) {
        self.offered.pop();
        self.looks_for_copies = true;
    }

    /// Needs no frame to be drawn, so it goes on while the window is hidden.
    pub(crate) fn autosave(&mut self, context: &Context, editor: Option<&mut EditorContext>) {
        let Some((_, autosave)) = &mut self.autosave else { return };
        let Some(editor) = editor else { return autosave.discard() };
        let now = Duration::from_secs_f64(context.input(|input| input.time).max(0.0));
        match autosave.update(&editor.session.document, now) {
            Ok(Some(wait)) => context.request_repaint_after(wait),
            Ok(None) => self.is_failing = false,
            Err(error) => {
                if !std::mem::replace(&mut self.is_failing, true) {
                    editor.messages.warn(format!("Unsaved work can't be copied for recovery, so save often. {error}"));
                }
                context.request_repaint();
            }
        }
    }

    /// `unsaved` is the document, if it has changes that the designer has not chosen to discard.
    pub(crate) fn on_exit(&mut self, unsaved: Option<&Document>) {
        let Some((_, autosave)) = &mut self.autosave else { return };
        match unsaved.map(|document| autosave.write_now(document)) {
            Some(Ok(())) => eprintln!("Your unsaved work was copied, and will be offered when Ridgeline next starts."),
            Some(Err(error)) => eprintln!("Your latest changes could not be copied: {error}"),
            None => autosave.discard(),
        }
    }

    /// Asks about a recovery copy or about changed files, if there are any.
    pub(crate) fn poll(&mut self, context: &Context, document: Option<&mut Document>) -> Option<Box<dyn Dialog>> {
        match self.find_copy(document.as_deref().map(Document::root)) {
            Some(dialog) => Some(Box::new(dialog)),
            None => Some(Box::new(self.poll_disk(context, document?)?)),
        }
    }

    /// With a project open, only that project's.
    fn find_copy(&mut self, open: Option<&Path>) -> Option<RecoverDialog> {
        let (folder, _) = self.autosave.as_ref().filter(|_| self.looks_for_copies)?;
        self.looks_for_copies = false;
        let is_same = |one: &Path, other: &Path| {
            one == other || one.canonicalize().ok().is_some_and(|it| Some(it) == other.canonicalize().ok())
        };
        let is_wanted = |copy: &RecoveryFile| {
            let root = copy.label.root();
            open.is_none_or(|open| is_same(open, &root)) && !self.offered.contains(&root)
        };
        let copy = RecoveryFile::all(&folder.join(COPIES)).into_iter().find(is_wanted)?;
        self.offered.push(copy.label.root());
        Some(RecoverDialog { crash_log: crash_log::find_near(&folder.join(LOGS), copy.written), copy: Some(copy) })
    }

    fn poll_disk(&mut self, context: &Context, document: &mut Document) -> Option<ChangedOnDiskDialog> {
        let (now, is_focused) = context.input(|input| (input.time, input.focused));
        let has_returned = !std::mem::replace(&mut self.was_focused, is_focused) && is_focused;
        if !has_returned && now - self.polled_at < POLL_INTERVAL {
            return None;
        }
        self.polled_at = now;
        let files = document.poll_disk();
        let changed = ChangedFiles::new(document, files)?;
        Some(ChangedOnDiskDialog { changed, is_unsaved: document.has_unsaved_changes() })
    }
}
