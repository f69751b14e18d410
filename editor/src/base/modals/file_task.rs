//! Long work with files. A task runs off the UI thread, behind a progress bar, and never touches the open document.

use ridgeline_editor_core::document::{Snapshot, autosave::RecoveryFile};
use ridgeline_formats::Result;

use super::cancellable_disk::CancellableDisk;
use crate::base::prelude::*;

type Work = Box<dyn FnOnce(&JobProgress, &dyn Disk) -> Result<TaskOutput> + Send>;

pub(crate) struct FileTask {
    pub info: TaskInfo,
    work: Work,
}

#[derive(Clone, Copy)]
pub(crate) struct TaskInfo {
    pub title: &'static str,
    pub failure_title: &'static str,
    /// It has files to remove when it is cancelled, which the editor must wait for.
    pub cleans_up: bool,
    /// It reads the project from disk, so any changes must be saved first.
    pub needs_save: bool,
}

impl TaskInfo {
    pub(crate) const IMPORT: Self = Self::new("Importing", "Not imported");
    pub(crate) const EXPORT: Self = Self::new("Exporting", "Not exported");

    pub(crate) const fn new(title: &'static str, failure_title: &'static str) -> Self {
        Self { title, failure_title, cleans_up: false, needs_save: false }
    }
}

impl FileTask {
    /// Writes to the disk that `work` is given fail once the task has been cancelled.
    pub(crate) fn new(
        info: TaskInfo,
        work: impl FnOnce(&JobProgress, &dyn Disk) -> Result<TaskOutput> + Send + 'static,
    ) -> Self {
        Self { info, work: Box::new(work) }
    }

    /// Makes a slow edit on `snapshot`, and then its undo steps in the open document. What `edit` gives is called last.
    pub(crate) fn edit<F: FnOnce(&mut EditorContext) + Send + 'static>(
        info: TaskInfo,
        snapshot: Snapshot,
        edit: impl FnOnce(&mut Document) -> Result<F> + Send + 'static,
    ) -> Self {
        Self::new(info, move |_, _| {
            let (then, steps) = snapshot.prepare(edit);
            let then = then?;
            Ok(TaskOutput::apply(move |editor| {
                editor.session.document.apply_prepared(steps);
                then(editor);
            }))
        })
    }

    pub(crate) fn run(self, progress: &JobProgress) -> Result<TaskOutput> {
        (self.work)(progress, &CancellableDisk::new(progress))
    }
}

/// What the UI thread does with a task's result.
pub(crate) enum TaskOutput {
    Open(Box<OpenedLevel>),
    Show(Box<dyn Dialog + Send>),
    Apply(Box<dyn FnOnce(&mut EditorContext) + Send>),
    /// The rest of the work, which needs the document as it is by then.
    Continue(Box<dyn FnOnce(&Document) -> FileTask + Send>),
}

pub(crate) struct OpenedLevel {
    pub session: Session,
    /// The recovery copy that it was read from.
    pub recovered_from: Option<RecoveryFile>,
    pub then: Option<Action>,
}

impl TaskOutput {
    pub(crate) fn apply(change: impl FnOnce(&mut EditorContext) + Send + 'static) -> Self {
        Self::Apply(Box::new(change))
    }

    pub(crate) fn wrote(file: PathBuf) -> Self {
        Self::apply(move |editor| editor.messages.info(format!("Wrote {}", file.display())))
    }
}

pub(crate) fn refuse_to_replace(file: &Path) -> Result<()> {
    if file.exists() {
        Err(Error::new(file.display(), "this file is there already; choose a new name"))
    } else {
        Ok(())
    }
}
