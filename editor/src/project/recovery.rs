//! Autosaves unsaved work, offers it back after a crash, and notices when the level's files change on disk.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use ridgeline_editor_core::document::autosave::{self, Autosave, RecoveryFile};
use ridgeline_runtime::crash_log;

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
    /// Gives the files that have changed on disk, once another thread has looked.
    disk_check: Option<Receiver<Vec<String>>>,
    polled_at: f64,
    was_focused: bool,
}

impl Recovery {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let autosave = Autosave::new(&folder.join(COPIES), autosave::INTERVAL);
        Self { autosave: Some((folder, autosave)), looks_for_copies: true, ..Self::default() }
    }

    /// The last document was saved, or the designer chose to discard it, so its copy goes.
    pub(crate) fn on_level_opened(&mut self, document: &Document, recovered_from: Option<RecoveryFile>) {
        self.disk_check = None;
        let Some((_, autosave)) = &mut self.autosave else { return };
        autosave.discard();
        if let Some(copy) = recovered_from {
            autosave.adopt(copy, document);
        }
        self.looks_for_copies = true;
    }

    /// A check that is running would take the save's files for another program's.
    pub(crate) fn on_save_begun(&mut self) {
        self.disk_check = None;
    }

    pub(crate) fn flusher(&self) -> Option<impl Fn() + Send + Sync + use<>> {
        self.autosave.as_ref().map(|(_, autosave)| autosave.flusher())
    }

    pub(crate) fn offer_older_copy(&mut self) {
        self.offered.pop();
        self.looks_for_copies = true;
    }

    /// Call it after a frame's edits and before it is painted, since painting may never return.
    pub(crate) fn autosave(&mut self, context: &Context, editor: Option<&mut EditorContext>) {
        let Some((_, autosave)) = &mut self.autosave else { return };
        let Some(editor) = editor else { return autosave.discard() };
        if autosave.update(&mut editor.session.document) {
            // To tell of a failure.
            context.request_repaint_after(2 * autosave::INTERVAL);
        }
        let error = autosave.error();
        let was_failing = std::mem::replace(&mut self.is_failing, error.is_some());
        if let Some(error) = error.filter(|_| !was_failing) {
            editor.messages.warn(format!("Unsaved work can't be copied for recovery, so save often. {error}"));
            context.request_repaint();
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
    pub(crate) fn poll(&mut self, context: &Context, document: Option<&Document>) -> Option<Box<dyn Dialog>> {
        match self.find_copy(document.map(Document::root)) {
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

    fn poll_disk(&mut self, context: &Context, document: &Document) -> Option<ChangedOnDiskDialog> {
        let files = match self.disk_check.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return None,
            found => found.and_then(Result::ok).unwrap_or_default(),
        };
        self.disk_check = self.begin_disk_check(context, document);
        let changed = ChangedFiles::new(document, files)?;
        Some(ChangedOnDiskDialog { changed, is_unsaved: document.has_unsaved_changes() })
    }

    /// None if it is not time for one.
    fn begin_disk_check(&mut self, context: &Context, document: &Document) -> Option<Receiver<Vec<String>>> {
        let (now, is_focused) = context.input(|input| (input.time, input.focused));
        let has_returned = !std::mem::replace(&mut self.was_focused, is_focused) && is_focused;
        if document.is_saving() || (!has_returned && now - self.polled_at < POLL_INTERVAL) {
            return None;
        }
        self.polled_at = now;
        let (check, context, (sender, files)) = (document.disk_check(), context.clone(), mpsc::channel());
        std::thread::spawn(move || {
            let changed = check();
            if !changed.is_empty() && sender.send(changed).is_ok() {
                context.request_repaint();
            }
        });
        Some(files)
    }
}
