//! What blocks the rest of the window: one dialog at a time, and the file task that is running.

mod cancellable_disk;
pub(crate) mod dialog;
mod file_list;
pub(crate) mod file_task;
pub(crate) mod path_dialog;

use std::collections::VecDeque;

use ridgeline_formats::Result;

use self::dialog::modal;
use super::prelude::*;

const MAX_LISTED_REASONS: usize = 8;

#[derive(Default)]
pub(crate) struct Modals {
    dialog: Option<Box<dyn Dialog>>,
    /// A title and the reasons, in place of a dialog.
    failure: Option<(&'static str, Vec<String>)>,
    running: Option<(Job<Result<TaskOutput>>, TaskInfo)>,
    /// Tasks run one after another, so that each import sees the files of those before it.
    waiting: VecDeque<FileTask>,
    /// No task starts or ends during a save, since it would see the project half written.
    is_saving: bool,
    /// What closes the level, once the save has succeeded.
    after_save: Option<Action>,
}

impl Modals {
    pub(crate) fn has_dialog(&self) -> bool {
        self.dialog.is_some() || self.failure.is_some()
    }

    pub(crate) fn has_task(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty() || self.after_save.is_some()
    }

    pub(crate) fn open(&mut self, dialog: Box<dyn Dialog>) {
        (self.dialog, self.failure) = (Some(dialog), None);
    }

    pub(crate) fn close(&mut self) {
        (self.dialog, self.failure) = (None, None);
    }

    pub(crate) fn fail(&mut self, title: &'static str, reason: impl ToString) {
        self.dialog = None;
        self.failure.get_or_insert((title, Vec::new())).1.push(reason.to_string());
    }

    pub(crate) fn start(&mut self, task: FileTask) {
        self.waiting.push_back(task);
    }

    pub(crate) fn start_first(&mut self, task: FileTask) {
        self.waiting.push_front(task);
    }

    pub(crate) fn hold_for_save(&mut self, then: Option<Action>) {
        (self.is_saving, self.after_save) = (true, then.or(self.after_save.take()));
    }

    /// Gives the action that was waiting. The tasks that needed the save are dropped if it failed.
    pub(crate) fn release_after_save(&mut self, has_succeeded: bool) -> Option<Action> {
        self.is_saving = false;
        self.waiting.retain(|task| has_succeeded || !task.info.needs_save);
        self.after_save.take()
    }

    /// Starts the tasks that the dialog replied with.
    pub(crate) fn start_for_dialog(&mut self, tasks: Vec<FileTask>) {
        self.dialog.take_if(|dialog| tasks.len() != 1 || dialog.error_mut().is_none());
        tasks.into_iter().rev().for_each(|task| self.waiting.push_front(task));
    }

    pub(crate) fn drop_files(&self, paths: &[PathBuf]) -> Option<Reply> {
        self.dialog.as_ref()?.drop_files(paths)
    }

    fn close_waiting_dialog(&mut self) {
        self.dialog.take_if(|dialog| dialog.error_mut().is_some());
    }

    /// Gives what a finished task made, or the reason that it failed, which is then already on screen.
    pub(crate) fn poll(&mut self) -> Option<Result<TaskOutput, String>> {
        let Poll::Ready(result) = self.running.as_ref().filter(|_| !self.is_saving)?.0.poll() else { return None };
        let (_, info) = self.running.take().filter(|(job, _)| !job.progress().is_cancelled())?;
        let result = match result {
            Some(result) => result.map_err(|error| error.to_string()),
            None => Err("Ridgeline hit an internal error. The open level is unharmed.".into()),
        };
        match (&result, self.dialog.as_mut().and_then(|dialog| dialog.error_mut())) {
            (Ok(_), _) => self.close_waiting_dialog(),
            (Err(reason), Some(error)) => *error = Some(reason.clone()),
            (Err(reason), None) => self.fail(info.failure_title, reason),
        }
        Some(result)
    }

    pub(crate) fn start_next(&mut self, context: &Context) {
        if self.running.is_none()
            && !self.is_saving
            && !self.dialog.as_ref().is_some_and(|dialog| dialog.holds_tasks())
            && let Some(task) = self.waiting.pop_front()
        {
            let info = task.info;
            self.running = Some((Job::start(context, |progress| task.run(progress)), info));
        }
    }

    pub(crate) fn show(&mut self, context: &Context) -> Option<Reply> {
        let (reply, closes) = if self.running.is_some() {
            self.show_progress(context);
            return None;
        } else if self.is_saving && self.has_task() {
            self.show_wait_for_save(context);
            return None;
        } else if let Some((title, reasons)) = &self.failure {
            modal(context, title, |ui| {
                for reason in reasons.iter().take(MAX_LISTED_REASONS) {
                    ui.add(Label::new(RichText::new(reason).color(theme::ERROR)).selectable(true));
                }
                if reasons.len() > MAX_LISTED_REASONS {
                    ui.weak(format!("The Messages panel lists {} more.", reasons.len() - MAX_LISTED_REASONS));
                }
                buttons(ui, &["Close"]).map(|_| Reply::Close)
            })
        } else {
            let dialog = self.dialog.as_mut()?;
            modal(context, dialog.title(), |ui| dialog.show(ui))
        };
        reply.or(closes.then_some(Reply::Close))
    }

    /// Cancelling gives up what was waiting, and the save goes on.
    fn show_wait_for_save(&mut self, context: &Context) {
        let (cancels, _) = modal(context, "Waiting for the save", |ui: &mut Ui| {
            ui.add(ProgressBar::new(0.0).animate(true));
            ui.add_space(6.0);
            ui.button("Cancel").clicked() || ui.input(|input| input.key_pressed(Key::Escape))
        });
        if cancels {
            (self.waiting, self.after_save) = (VecDeque::new(), None);
            self.close_waiting_dialog();
        }
    }

    fn show_progress(&mut self, context: &Context) {
        let Some((job, info)) = &self.running else { return };
        let (progress, cleans_up) = (job.progress(), info.cleans_up);
        let (cancels, _) =
            modal(context, if progress.is_cancelled() { "Cancelling" } else { info.title }, |ui: &mut Ui| {
                ui.add(ProgressBar::new(job.fraction()).animate(true));
                ui.add_space(6.0);
                ui.add_enabled(progress.can_be_cancelled(), Button::new("Cancel")).clicked()
                    || progress.can_be_cancelled() && ui.input(|input| input.key_pressed(Key::Escape))
            });
        if cancels && progress.cancel() {
            self.waiting.clear();
            self.running.take_if(|_| !cleans_up);
            self.close_waiting_dialog();
        }
    }
}
