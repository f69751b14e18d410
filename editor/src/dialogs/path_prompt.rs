//! Asks for a path. It can always be typed, since not every desktop has a file dialog.

use std::{
    path::{Path, PathBuf},
    task::Poll,
};

use eframe::egui::{
    Button, Id, TextEdit, Ui,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
};
use ridgeline_editor_core::export::{TargetOs, is_archive};

use crate::{job::Job, template::Template, theme};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    NewProject(Template),
    ImportLevel,
    /// By its place in the list of levels.
    ExportLevel(usize),
    OpenProject,
    Import,
    ImportSky,
    ImportHeightmap,
    ExportHeightmap,
    Export(TargetOs),
    OpenReplay,
    SaveReplay,
    SaveMap,
}

impl Purpose {
    /// The title, what is asked for, and the main button.
    pub(super) fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::NewProject(Template::Blank) => {
                ("New project", "A new or empty folder. The game takes its name.", "Create")
            }
            Self::NewProject(Template::Demo) => {
                ("New project from the demo", "A new or empty folder, for your own copy of it.", "Create")
            }
            Self::ImportLevel => {
                ("Import a level", "A .ridgelevel file. Nothing in this project is replaced.", "Import")
            }
            Self::ExportLevel(_) => {
                ("Export a level", "A .ridgelevel file, with the assets and definitions that it uses.", "Export")
            }
            Self::OpenProject => ("Open a project", "The folder that holds its game.ron.", "Open"),
            Self::Import => (
                "Import an asset",
                "A model (MD2, MDL, 3DS, glTF, OBJ), picture, sky or sound. You can also drop files on the window.",
                "Import",
            ),
            Self::ImportSky => {
                ("Import a sky", "A panorama, a cross, or any one of six faces that lie together.", "Import")
            }
            Self::ImportHeightmap => ("Choose a heightmap", "An 8- or 16-bit image, or a RAW or R16 file.", "Next"),
            Self::ExportHeightmap => ("Export the heightmap", "A new .png, .raw or .r16 file, of 16 bits.", "Export"),
            Self::OpenReplay => {
                ("Open a replay", "A .replay file, such as the last.replay that a player has sent.", "Watch")
            }
            Self::SaveMap => ("Save the playtest's map", "A new .png file.", "Save"),
            Self::SaveReplay => ("Save the last play", "A .replay file. It holds no part of the level.", "Save"),
            Self::Export(_) => ("Export the game", "Where to put it. The project is saved first.", "Export"),
        }
    }

    fn browse(self) -> Option<Vec<PathBuf>> {
        let dialog = rfd::FileDialog::new().set_title(self.wording().0);
        match self {
            Self::Import => return dialog.pick_files(),
            Self::ImportLevel | Self::ImportSky | Self::ImportHeightmap | Self::OpenReplay => dialog.pick_file(),
            Self::SaveMap => dialog.set_file_name("playtest.png").save_file(),
            Self::SaveReplay => dialog.set_file_name("run.replay").save_file(),
            Self::ExportHeightmap => dialog.set_file_name("heightmap.png").save_file(),
            Self::ExportLevel(_) => dialog.set_file_name("level.ridgelevel").save_file(),
            Self::NewProject(_) | Self::OpenProject | Self::Export(_) => dialog.pick_folder(),
        }
        .map(|path| vec![path])
    }
}

pub(crate) struct PathPrompt {
    pub purpose: Purpose,
    /// Why the last answer didn't work.
    pub error: Option<String>,
    text: String,
    /// Whether the text is a fresh suggestion, to be selected whole.
    is_new: bool,
    browsing: Option<Job<Option<Vec<PathBuf>>>>,
    browsed_in_vain: bool,
}

impl PathPrompt {
    pub(crate) fn new(purpose: Purpose, suggestion: &Path) -> Self {
        let text = suggestion.display().to_string();
        Self { purpose, error: None, text, is_new: true, browsing: None, browsed_in_vain: false }
    }

    /// Understands a path as it is copied from a file manager or typed in a shell.
    pub(super) fn typed(&self) -> Option<PathBuf> {
        let text = self.text.trim().trim_matches(['"', '\'']);
        let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        (!text.is_empty()).then(|| at_home.unwrap_or_else(|| text.into()))
    }

    /// Gives what was picked in the system's file dialog.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Vec<PathBuf>> {
        if let Purpose::Export(system) = &mut self.purpose {
            let before = self.text.clone();
            super::export::choose(ui, system, &mut self.text);
            self.is_new |= self.text != before;
        }
        let (label, id) = (ui.label(self.purpose.wording().1), Id::new("path"));
        if std::mem::take(&mut self.is_new) {
            let mut state = TextEditState::default();
            state
                .cursor
                .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()))));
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
                let purpose = self.purpose;
                self.browsing = Some(Job::start(ui.ctx(), move |_| purpose.browse()));
            }
        });
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        } else if self.browsed_in_vain && cfg!(target_os = "linux") {
            ui.weak("If no file dialog opened, type the path. Browsing needs a desktop portal or zenity.");
        }
        let Poll::Ready(picked) = self.browsing.as_ref()?.poll() else { return None };
        let mut picked = picked.flatten();
        let typed = self.typed().filter(|path| matches!(self.purpose, Purpose::Export(_)) && is_archive(path));
        if let Some(name) = typed.as_ref().and_then(|path| path.file_name()) {
            picked.iter_mut().flatten().for_each(|folder| folder.push(name));
        }
        (self.browsing, self.browsed_in_vain) = (None, picked.is_none());
        picked
    }
}
