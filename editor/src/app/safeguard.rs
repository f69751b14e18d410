//! Keeps the designer's work safe: autosave, recovery, backups, and files that change on disk.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use eframe::egui::Context;
use ridgeline_editor_core::{
    assets::asset_move::AssetMove,
    document::autosave::{Autosave, RecoveryFile},
    project::crash_log,
};
use ridgeline_formats::{Error, io::store::RealDisk, player::options::Options};

use super::Editor;
use crate::{
    desk::Desk,
    dialogs::{Choice, Dialog, Question},
    errands::Errand,
    messages::Tone,
};

const COPIES: &str = "recovery";
const LOGS: &str = "logs";
const PLAY_OPTIONS: &str = "play";
/// Seconds between looks at the project's files. An idle editor looks when it gets the focus back.
const LOOK_EVERY: f64 = 2.0;

#[derive(Default)]
pub(super) struct Safeguard {
    /// The editor's own folder, if it has one.
    kept: Option<(PathBuf, Autosave)>,
    /// Copies are looked for at the start, and whenever a project has been opened.
    seeks_copies: bool,
    /// The projects whose copies have been offered.
    offered: Vec<PathBuf>,
    is_failing: bool,
    /// The game's options for Play, as they are stored.
    play_options: Options,
    looked_at: f64,
    was_focused: bool,
}

impl Safeguard {
    /// For when the open document goes, saved or by the designer's choice.
    pub(super) fn let_go(&mut self) {
        self.kept.iter_mut().for_each(|(_, autosave)| autosave.discard());
        self.seeks_copies = true;
    }

    pub(super) fn furnish(&self, desk: &mut Desk) {
        desk.plays.options = self.play_options.clone();
    }

    fn keep_play_options(&mut self, desk: &mut Desk) {
        if desk.plays.options != self.play_options {
            self.play_options = desk.plays.options.clone();
            let written =
                self.kept.as_ref().map(|(folder, _)| self.play_options.write(&RealDisk, &folder.join(PLAY_OPTIONS)));
            if let Some(Err(error)) = written {
                desk.messages.say(Tone::Warning, format!("The game options for Play were not kept. {error}"));
            }
        }
    }

    pub(super) fn adopt(&mut self, copy: Arc<RecoveryFile>) {
        if let (Some((_, autosave)), Some(copy)) = (&mut self.kept, Arc::into_inner(copy)) {
            autosave.adopt(copy);
        }
    }
}

impl Editor {
    /// Where this system keeps the editor's copies of unsaved work, and its logs.
    pub(crate) fn usual_folder() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "Ridgeline")?.data_local_dir().into())
    }

    pub(crate) fn log_crashes(folder: &Path) {
        crash_log::install(folder.join(LOGS));
    }

    /// Copies unsaved work to `folder`, and offers back what an editor that did not close has left there.
    #[must_use]
    pub fn keeping_work_in(mut self, folder: Option<PathBuf>) -> Self {
        // Options that can't be read are no loss worth a dialog: Play has the usual ones.
        let stored = folder.as_ref().and_then(|folder| Options::read(&folder.join(PLAY_OPTIONS)).ok());
        self.safeguard.play_options = stored.unwrap_or_default();
        self.safeguard.kept = folder.map(|folder| (folder.clone(), Autosave::new(&folder.join(COPIES))));
        self.safeguard.seeks_copies = true;
        self
    }

    /// Needs no frame to be drawn, so it goes on while the window is hidden.
    pub(super) fn autosave(&mut self, context: &Context) {
        let Some((_, autosave)) = &mut self.safeguard.kept else { return };
        let Some(workspace) = &mut self.workspace else { return autosave.discard() };
        let now = Duration::from_secs_f64(context.input(|input| input.time).max(0.0));
        match autosave.update(&workspace.desk.session.document, now) {
            Ok(Some(wait)) => context.request_repaint_after(wait),
            Ok(None) => self.safeguard.is_failing = false,
            Err(error) => {
                if !std::mem::replace(&mut self.safeguard.is_failing, true) {
                    let words = format!("Unsaved work can't be copied for recovery, so save often. {error}");
                    workspace.desk.messages.say(Tone::Warning, words);
                }
                context.request_repaint();
            }
        }
    }

    /// Opens a question, unless the designer is in the middle of something.
    pub(super) fn watch_over(&mut self, context: &Context) {
        self.workspace.iter_mut().for_each(|workspace| self.safeguard.keep_play_options(&mut workspace.desk));
        let is_playing = self.workspace.as_ref().is_some_and(|workspace| workspace.is_playing());
        let is_busy = self.dialog.is_some() || self.is_busy() || self.shell.has_sheet();
        if !(is_playing || is_busy || context.input(|input| input.pointer.any_down())) {
            self.dialog = self.find_copy().or_else(|| self.look_at_disk(context)).map(Dialog::Safety);
            self.dialog.iter().for_each(|_| context.request_repaint());
        }
    }

    /// With a project open, only that project's.
    fn find_copy(&mut self) -> Option<Question> {
        let (folder, _) = self.safeguard.kept.as_ref().filter(|_| self.safeguard.seeks_copies)?;
        self.safeguard.seeks_copies = false;
        let open = self.workspace.as_ref().map(|workspace| workspace.desk.session.document.root());
        let is_same = |one: &Path, other: &Path| {
            one == other || one.canonicalize().ok().is_some_and(|it| Some(it) == other.canonicalize().ok())
        };
        let is_wanted = |copy: &RecoveryFile| {
            let root = copy.label.root();
            open.is_none_or(|open| is_same(open, &root)) && !self.safeguard.offered.contains(&root)
        };
        let copy = RecoveryFile::all(&folder.join(COPIES)).into_iter().find(is_wanted)?;
        self.safeguard.offered.push(copy.label.root());
        let log = crash_log::find_near(&folder.join(LOGS), copy.written);
        Some(Question::Recover(Arc::new(copy), log))
    }

    fn look_at_disk(&mut self, context: &Context) -> Option<Question> {
        let (now, is_focused) = context.input(|input| (input.time, input.focused));
        let has_returned = !std::mem::replace(&mut self.safeguard.was_focused, is_focused) && is_focused;
        if !has_returned && now - self.safeguard.looked_at < LOOK_EVERY {
            return None;
        }
        self.safeguard.looked_at = now;
        let document = &mut self.workspace.as_mut()?.desk.session.document;
        let files = document.poll_disk();
        (!files.is_empty()).then(|| Question::Changed { files, is_unsaved: document.has_unsaved_changes() })
    }

    pub(super) fn explain_failed_save(&self, error: &Error) -> Dialog {
        match self.workspace.as_ref().map(|workspace| workspace.desk.session.document.conflicts()) {
            Some(files @ [_, ..]) => Dialog::Safety(Question::Conflict { files: files.into(), then: None }),
            _ => Dialog::failure("Not saved. Your changes are still here.", error),
        }
    }

    pub(super) fn offer_backups(&mut self) {
        let all = self.workspace.as_ref().map(|workspace| workspace.desk.session.document.backups());
        self.dialog = all.map(|all| Dialog::Safety(Question::Backups { all, chosen: 0, with_definitions: false }));
    }

    pub(super) fn take_choice(&mut self, context: &Context, choice: Choice) {
        let desk = self.workspace.as_mut().map(|workspace| &mut workspace.desk);
        match (choice, desk) {
            (Choice::Recover(copy), _) => self.waiting.push_back(Errand::Recover(copy)),
            (Choice::DiscardCopy(copy), _) => {
                // An older copy may lie behind it.
                self.safeguard.offered.pop();
                self.safeguard.seeks_copies = true;
                Arc::into_inner(copy).into_iter().for_each(RecoveryFile::discard);
            }
            (Choice::Nothing, _) | (_, None) => {}
            (Choice::Reload, Some(desk)) => {
                let document = &desk.session.document;
                self.waiting.push_back(Errand::Open(document.root().into(), Some(document.level_name().into())));
            }
            (Choice::SaveOver(then), Some(desk)) => match desk.session.document.force_save(&RealDisk) {
                Ok(()) => {
                    desk.messages.say(Tone::Note, "Saved. What it replaced is under File, Earlier versions");
                    then.into_iter().for_each(|action| self.proceed(context, action));
                }
                Err(error) => self.dialog = Some(self.explain_failed_save(&error)),
            },
            (Choice::Restore { backup, with_definitions }, Some(desk)) => {
                let (root, level) = (desk.session.document.root().into(), desk.session.document.level_name().into());
                self.waiting.push_back(Errand::ReadBackup { root, level, backup, with_definitions });
            }
            (Choice::Move(from, to), Some(desk)) => {
                let document = &desk.session.document;
                let (source, imports) = (document.source(), document.project().imports.clone());
                let level = document.level_name().into();
                // It stays, so that a name that is refused can be mended.
                self.dialog = Some(Dialog::Safety(Question::Move { from: from.clone(), to: to.clone(), error: None }));
                self.waiting.push_back(Errand::PlanMove { source, imports, level, from, to });
            }
        }
    }
}

pub(super) fn move_asset(desk: &mut Desk, planned: AssetMove) {
    let (from, to) = (planned.from.clone(), planned.to.clone());
    planned.apply(&mut desk.session.document);
    if let Some((path, _)) = desk.viewed.as_mut().filter(|(path, _)| *path == from) {
        *path = to.clone();
    }
    desk.messages.say(Tone::Note, format!("Moved to {to}. Its files follow when you save"));
}

/// A panic passes through here on its way out, whether it began in a panel or in the renderer.
impl Drop for Editor {
    fn drop(&mut self) {
        let document = self.workspace.as_ref().map(|workspace| &workspace.desk.session.document);
        let Some((_, autosave)) = &mut self.safeguard.kept else { return };
        match document.filter(|document| document.has_unsaved_changes() && !self.may_close) {
            Some(document) => match autosave.write_now(document) {
                Ok(()) => eprintln!("Your unsaved work was copied, and will be offered when Ridgeline next starts."),
                Err(error) => eprintln!("Your latest changes could not be copied: {error}"),
            },
            None => autosave.discard(),
        }
    }
}
