//! The questions that keep work from being lost. Enter chooses the first button, so that one never loses anything.

use std::time::SystemTime;

use ridgeline_editor_core::document::{Backup, autosave::RecoveryFile};

use super::open::{open_task, recover_task};
use crate::base::prelude::*;

/// Asked before an action that closes the level.
pub(crate) struct UnsavedDialog(pub Action);

impl Dialog for UnsavedDialog {
    fn title(&self) -> &'static str {
        "Save your changes?"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.label("This level has changes that are not saved yet.");
        Some(match buttons(ui, &["Save", "Discard", "Cancel"])? {
            0 => Reply::Perform(Action::SaveThen(self.0.clone().into())),
            1 => Reply::Perform(Action::DiscardThen(self.0.clone().into())),
            _ => Reply::Close,
        })
    }
}

pub(super) struct RecoverDialog {
    /// None once the designer has answered.
    pub copy: Option<RecoveryFile>,
    pub crash_log: Option<PathBuf>,
}

impl Dialog for RecoverDialog {
    fn title(&self) -> &'static str {
        "Recover unsaved work?"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let RecoveryFile { label, written, .. } = self.copy.as_ref()?;
        ui.label(format!("Ridgeline stopped before “{}” of {} was saved.", label.level, label.title));
        ui.label(format!("A copy was made {}. Recovering opens it and changes no file until you save.", age(*written)));
        ui.weak(label.root().display().to_string());
        if let Some(log) = &self.crash_log {
            let text = format!("The fault is described in {}", log.display());
            ui.add(Label::new(RichText::new(text).weak()).selectable(true));
        }
        Some(match buttons(ui, &["Recover", "Not now", "Delete the copy"])? {
            0 => Reply::Start(vec![recover_task(self.copy.take()?)]),
            1 => Reply::Close,
            _ => {
                self.copy.take()?.discard();
                Reply::Perform(Action::OfferOlderCopy)
            }
        })
    }
}

/// Files of the open level that another program has changed.
pub(crate) struct ChangedFiles {
    files: Vec<String>,
    root: PathBuf,
    level: String,
}

impl ChangedFiles {
    /// None if there are no files.
    pub(crate) fn new(document: &Document, files: Vec<String>) -> Option<Self> {
        (!files.is_empty()).then(|| Self { files, root: document.root().into(), level: document.level_name().into() })
    }

    fn list(&self, ui: &mut Ui) {
        for file in self.files.iter().take(8) {
            ui.monospace(file);
        }
        ui.add_space(4.0);
    }

    fn reload(&self) -> Reply {
        Reply::Start(vec![open_task(self.root.clone(), Some(self.level.clone()))])
    }
}

pub(super) struct ChangedOnDiskDialog {
    pub changed: ChangedFiles,
    pub is_unsaved: bool,
}

impl Dialog for ChangedOnDiskDialog {
    fn title(&self) -> &'static str {
        "Files changed on disk"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.label("Another program has changed or removed:");
        self.changed.list(ui);
        let (names, reload) = match self.is_unsaved {
            true => (["Keep mine", "Reload, losing my changes"], 1),
            false => (["Reload", "Keep mine"], 0),
        };
        ui.label("If you keep yours, you are asked again before a save replaces any of these.");
        Some(if buttons(ui, &names)? == reload { self.changed.reload() } else { Reply::Close })
    }
}

/// Asked when a save is refused.
pub(crate) struct ConflictDialog {
    pub changed: ChangedFiles,
    /// What was waiting for the save.
    pub then: Option<Box<Action>>,
}

impl Dialog for ConflictDialog {
    fn title(&self) -> &'static str {
        "Not saved: files changed on disk"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.label("Saving would replace what another program has written in:");
        self.changed.list(ui);
        ui.label("If you save over it, it is kept among the earlier versions.");
        Some(match buttons(ui, &["Cancel", "Save over it", "Reload, losing my changes"])? {
            0 => Reply::Close,
            1 => Reply::Perform(Action::ForceSave(self.then.take())),
            _ => self.changed.reload(),
        })
    }
}

pub(super) struct BackupsDialog {
    root: PathBuf,
    level: String,
    backups: Vec<Backup>,
    chosen: usize,
    with_definitions: bool,
}

impl BackupsDialog {
    pub(super) fn new(document: &Document) -> Self {
        let (root, level) = (document.root().into(), document.level_name().into());
        Self { root, level, backups: document.backups(), chosen: 0, with_definitions: false }
    }

    fn restore_task(&self) -> FileTask {
        let (root, level) = (self.root.clone(), self.level.clone());
        let (backup, with_definitions) = (self.backups[self.chosen], self.with_definitions);
        FileTask::new(TaskInfo::new("Restoring", "Not restored"), move |_, _| {
            let mut contents = backup.read(&root, &level)?;
            contents.definitions.take_if(|_| !with_definitions);
            Ok(TaskOutput::apply(move |editor| editor.session.document.restore(contents)))
        })
    }
}

impl Dialog for BackupsDialog {
    fn title(&self) -> &'static str {
        "Earlier versions"
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        if self.backups.is_empty() {
            ui.label("There are none yet. Each save keeps the version that it replaces.");
            return buttons(ui, &["Close"]).map(|_| Reply::Close);
        }
        ui.label("Each save keeps the version that it replaces. Restoring one can be undone.");
        ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]).show(ui, |ui| {
            for (index, backup) in self.backups.iter().enumerate() {
                let back = if index == 0 { "The version before".into() } else { format!("{} back", index + 1) };
                ui.selectable_value(&mut self.chosen, index, format!("{back}, replaced {}", age(backup.replaced_at())));
            }
        });
        ui.checkbox(&mut self.with_definitions, "Also the player, weapons, enemies and pickups as they were then");
        Some(if buttons(ui, &["Restore", "Cancel"])? == 0 {
            Reply::Start(vec![self.restore_task()])
        } else {
            Reply::Close
        })
    }
}

fn age(time: SystemTime) -> String {
    let seconds = time.elapsed().unwrap_or_default().as_secs();
    let units = [("day", 86_400), ("hour", 3_600), ("minute", 60), ("second", 1)];
    let (unit, length) = units.into_iter().find(|&(_, length)| seconds >= 2 * length).unwrap_or(units[3]);
    format!("{} {unit}s ago", (seconds / length).max(2))
}
