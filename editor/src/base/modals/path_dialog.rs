//! Asks for a path. It can always be typed, since not every desktop has a file dialog.

use eframe::egui::{
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
};
use ridgeline_formats::Result;

use crate::base::prelude::*;

/// None if nothing was picked in the system's file dialog.
type Picked = Option<Vec<PathBuf>>;

/// What the system's file dialog is opened to pick.
#[derive(Clone, Copy)]
pub(crate) enum Browse {
    File,
    Files,
    Folder,
    /// With the name that it suggests.
    NewFile(&'static str),
}

#[derive(Clone, Copy)]
pub(crate) struct PathPrompt {
    pub title: &'static str,
    pub label: &'static str,
    pub button: &'static str,
    pub browse: Browse,
}

impl PathPrompt {
    /// A dialog that runs a copy of `work` on each path that is given.
    pub(crate) fn running<W>(self, suggestion: PathBuf, info: TaskInfo, work: W) -> Box<dyn Dialog>
    where
        W: FnOnce(PathBuf, &JobProgress, &dyn Disk) -> Result<TaskOutput> + Clone + Send + 'static,
    {
        self.dialog(suggestion, move |path| {
            let work = work.clone();
            FileTask::new(info, move |progress, disk| work(path, progress, disk))
        })
    }

    /// A dialog that starts a task for each path that is given.
    pub(crate) fn dialog(self, suggestion: PathBuf, task: impl Fn(PathBuf) -> FileTask + 'static) -> Box<dyn Dialog> {
        Box::new(PathDialog { field: PathField::new(self, &suggestion), task })
    }

    fn open_system_dialog(self) -> Picked {
        let dialog = rfd::FileDialog::new().set_title(self.title);
        match self.browse {
            Browse::Files => return dialog.pick_files(),
            Browse::File => dialog.pick_file(),
            Browse::Folder => dialog.pick_folder(),
            Browse::NewFile(name) => dialog.set_file_name(name).save_file(),
        }
        .map(|path| vec![path])
    }
}

/// A path to suggest: the project's folder with `suffix` added to its name.
pub(crate) fn beside_project(document: &Document, suffix: &str) -> PathBuf {
    document.root().with_file_name(format!("{} {suffix}", document.root().file_name().unwrap_or_default().display()))
}

struct PathDialog<F> {
    field: PathField,
    task: F,
}

impl<F: Fn(PathBuf) -> FileTask> Dialog for PathDialog<F> {
    fn title(&self) -> &'static str {
        self.field.prompt.title
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let picked = self.field.show(ui);
        self.field.buttons(ui, picked, &self.task)
    }

    fn error_mut(&mut self) -> Option<&mut Option<String>> {
        Some(&mut self.field.error)
    }

    fn drop_files(&self, paths: &[PathBuf]) -> Option<Reply> {
        Some(Reply::Start(paths.iter().cloned().map(&self.task).collect()))
    }
}

pub(crate) struct PathField {
    prompt: PathPrompt,
    /// Why the last answer didn't work.
    pub error: Option<String>,
    pub text: String,
    /// Whether the text is a fresh suggestion, to be selected whole.
    pub is_new: bool,
    browsing: Option<Job<Picked>>,
    picked_nothing: bool,
}

impl PathField {
    pub(crate) fn new(prompt: PathPrompt, suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        Self { prompt, error: None, text, is_new: true, browsing: None, picked_nothing: false }
    }

    /// Understands a path as it is copied from a file manager or typed in a shell.
    pub(crate) fn typed(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        (!text.is_empty()).then(|| at_home.unwrap_or_else(|| text.into()))
    }

    /// Gives what was picked in the system's file dialog.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Picked {
        let (label, id) = (ui.label(self.prompt.label), egui::Id::new("path"));
        if std::mem::take(&mut self.is_new) {
            let mut state = TextEditState::default();
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            state.cursor.set_char_range(Some(whole));
            state.store(ui.ctx(), id);
        }
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.text).id(id).hint_text("Type or paste a path").desired_width(400.0);
            ui.add(field).labelled_by(label.id);
            if ui.add_enabled(self.browsing.is_none(), Button::new("Browse…")).clicked() {
                let prompt = self.prompt;
                self.browsing = Some(Job::start(ui.ctx(), move |_| prompt.open_system_dialog()));
            }
        });
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        } else if self.picked_nothing && cfg!(target_os = "linux") {
            ui.weak("If no file dialog opened, type the path. Browsing needs a desktop portal or zenity.");
        }
        let Poll::Ready(picked) = self.browsing.as_ref()?.poll() else { return None };
        let picked = picked.flatten();
        (self.browsing, self.picked_nothing) = (None, picked.is_none());
        picked
    }

    /// The dialog's last row. `picked` is what `show` gave.
    pub(crate) fn buttons(&self, ui: &mut Ui, picked: Picked, task: impl Fn(PathBuf) -> FileTask) -> Option<Reply> {
        let paths = match buttons(ui, &[self.prompt.button, "Cancel"]) {
            Some(0) => vec![self.typed()?],
            Some(_) => return Some(Reply::Close),
            None => picked?,
        };
        Some(Reply::Start(paths.into_iter().map(task).collect()))
    }
}
