//! Asks for a path, which can be typed, or chosen in the system's file dialog or else in a list of our own.

use eframe::egui::{
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
};
use ridgeline_formats::Result;
use ridgeline_runtime::window::takes_dropped_files;

use super::file_list::{FileList, FileListClick, nearest_folder};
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

    fn open_system_dialog(self, near: &Path) -> Picked {
        let dialog = rfd::FileDialog::new().set_title(self.title).set_directory(nearest_folder(near));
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
    /// The path is of something to be made, whose name stays as the list goes from folder to folder.
    keeps_name: bool,
    browsing: Option<Browsing>,
}

enum Browsing {
    System { dialog: Job<Picked>, has_appeared: bool },
    List(FileList),
}

impl PathField {
    pub(crate) fn new(prompt: PathPrompt, suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        let keeps_name = !text.is_empty() && matches!(prompt.browse, Browse::Folder | Browse::NewFile(_));
        Self { prompt, error: None, text, is_new: true, keeps_name, browsing: None }
    }

    /// Understands a path as it is copied from a file manager or typed in a shell.
    pub(crate) fn typed(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        (!text.is_empty()).then(|| at_home.unwrap_or_else(|| text.into()))
    }

    /// Gives what was picked by browsing.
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
                let (prompt, near) = (self.prompt, self.typed().unwrap_or_default());
                let dialog = Job::start(ui.ctx(), move |_| prompt.open_system_dialog(&near));
                self.browsing = Some(Browsing::System { dialog, has_appeared: false });
            }
        });
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        } else if matches!(self.prompt.browse, Browse::Files) && takes_dropped_files() {
            ui.weak("You can also drop files on the window.");
        }
        self.browse(ui)
    }

    fn browse(&mut self, ui: &mut Ui) -> Picked {
        let typed = self.typed();
        match self.browsing.as_mut()? {
            Browsing::System { dialog, has_appeared } => {
                // On Linux there may be no dialog, and rfd answers as if it was cancelled. One that opens takes the focus.
                *has_appeared |= !cfg!(target_os = "linux") || !ui.input(|input| input.focused);
                match dialog.poll().map(Option::flatten) {
                    Poll::Ready(None) if !*has_appeared => self.open_list(ui.ctx()),
                    Poll::Ready(picked) => {
                        self.browsing = None;
                        return picked;
                    }
                    Poll::Pending if ui.link("No file dialog? Choose from a list here").clicked() => {
                        self.open_list(ui.ctx())
                    }
                    Poll::Pending => {}
                }
            }
            Browsing::List(list) => match list.show(ui, typed.as_ref())? {
                FileListClick::Folder(folder) => {
                    let name = typed.as_deref().filter(|_| self.keeps_name).and_then(Path::file_name);
                    self.text = folder.join(name.unwrap_or_default()).display().to_string();
                }
                FileListClick::File(file) => self.text = file.display().to_string(),
                FileListClick::OpenFile(file) => return Some(vec![file]),
            },
        }
        None
    }

    fn open_list(&mut self, context: &Context) {
        let typed = self.typed().unwrap_or_default();
        let near = typed.parent().filter(|_| self.keeps_name).unwrap_or(&typed);
        let shows_files = !matches!(self.prompt.browse, Browse::Folder);
        self.browsing = Some(Browsing::List(FileList::new(context, near.into(), shows_files)));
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

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;

    use super::*;

    /// A field whose system dialog has ended with nothing picked.
    fn after_browsing(browse: Browse, suggestion: &Path, has_appeared: bool) -> Harness<'static, PathField> {
        let field = PathField::new(PathPrompt { title: "", label: "Path", button: "", browse }, suggestion);
        let mut harness = Harness::new_ui_state(|ui, field: &mut PathField| _ = field.show(ui), field);
        let dialog = Job::start(&harness.ctx, |_| None);
        harness.state_mut().browsing = Some(Browsing::System { dialog, has_appeared });
        while matches!(harness.state().browsing, Some(Browsing::System { .. })) {
            harness.step();
        }
        harness
    }

    #[cfg(target_os = "linux")]
    fn click(harness: &mut Harness<PathField>, label: &str) {
        use egui_kittest::kittest::Queryable;
        while harness.query_by_label_contains(label).is_none() {
            harness.step();
        }
        // The last click must not make this one a double click.
        harness.run_steps(4);
        harness.get_by_label_contains(label).click();
        harness.step();
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn with_no_system_dialog_a_file_or_a_place_for_a_new_one_is_clicked_in_a_list() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("models")).unwrap();
        std::fs::write(folder.path().join("models/crate.obj"), "").unwrap();

        let mut harness = after_browsing(Browse::File, folder.path(), false);
        click(&mut harness, "  models");
        click(&mut harness, "  crate.obj");
        assert_eq!(harness.state().typed(), Some(folder.path().join("models/crate.obj")));

        let mut harness = after_browsing(Browse::Folder, &folder.path().join("Game.zip"), false);
        click(&mut harness, "  models");
        assert_eq!(harness.state().typed(), Some(folder.path().join("models/Game.zip")));
        click(&mut harness, "Up one folder");
        assert_eq!(harness.state().typed(), Some(folder.path().join("Game.zip")));
    }

    #[test]
    fn cancelling_the_system_dialog_opens_no_list() {
        assert!(after_browsing(Browse::File, Path::new(""), true).state().browsing.is_none());
    }
}
