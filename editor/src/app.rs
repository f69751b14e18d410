//! The editor's window: which project is open, the dialog in front of it, and the errand that is running.

mod background;
mod safeguard;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
};

use eframe::egui::{Context, Ui, ViewportCommand};
use ridgeline_editor_core::{document::naming::unused_name, export::TargetOs, game::level_archive};

use crate::{
    action::Action,
    dialogs::{self, Answer, Dialog, PathPrompt, Purpose, Question, terrain},
    errands::Errand,
    messages::Tone,
    pacing::Pacing,
    shell::Shell,
    theme,
    workspace::Workspace,
};

/// The whole editor, as an eframe app. It also runs with no renderer, as it does in tests.
pub struct Editor {
    workspace: Option<Workspace>,
    dialog: Option<Dialog>,
    running: Option<background::Running>,
    waiting: VecDeque<Errand>,
    shell: Shell,
    pacing: Pacing,
    title: String,
    may_close: bool,
    safeguard: safeguard::Safeguard,
}

impl Editor {
    /// Opens `project`, or else the start screen. Preferences are kept in `preferences_file`, if one is given.
    pub fn new(context: &Context, project: Option<PathBuf>, preferences_file: Option<PathBuf>) -> Self {
        theme::apply(context);
        let (shell, trouble) = Shell::new(context, preferences_file);
        Self {
            workspace: None,
            dialog: trouble.map(|error| Dialog::failure("The preferences can't be read", error)),
            running: None,
            waiting: project.map(|project| Errand::Open(project, None)).into_iter().collect(),
            shell,
            pacing: Pacing::default(),
            title: String::new(),
            may_close: false,
            safeguard: Default::default(),
        }
    }

    #[cfg(test)]
    pub(crate) fn desk(&mut self) -> Option<&mut crate::desk::Desk> {
        self.workspace.as_mut().map(|workspace| &mut workspace.desk)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    fn has_unsaved_changes(&self) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.desk.session.document.has_unsaved_changes())
    }

    /// False, with the reason shown, if it failed.
    fn save(&mut self) -> bool {
        let Some(Err(error)) = self.workspace.as_mut().map(Workspace::save) else {
            self.workspace.iter().for_each(|workspace| self.shell.remember(&workspace.desk));
            return true;
        };
        self.dialog = Some(self.explain_failed_save(&error));
        false
    }

    fn perform(&mut self, context: &Context, action: Action) {
        context.request_repaint();
        if self.shell.open_sheet(&action, self.workspace.as_ref().map(|workspace| &workspace.desk)) {
            return;
        }
        let unhandled = match &mut self.workspace {
            Some(workspace) => workspace.perform(context, action),
            None => Some(action).filter(|action| !action.needs_project()),
        };
        match unhandled {
            Some(action) if leaves_level(&action) && self.has_unsaved_changes() => {
                self.dialog = Some(Dialog::Unsaved(action))
            }
            Some(action) => self.proceed(context, action),
            None => {}
        }
    }

    fn proceed(&mut self, context: &Context, action: Action) {
        let root = self.workspace.as_ref().map(|workspace| workspace.desk.session.document.root().to_owned());
        let root = root.unwrap_or_default();
        let level = self.workspace.as_ref().map(|workspace| workspace.desk.session.document.level());
        let beside =
            |suffix: &str| root.with_file_name(format!("{} {suffix}", root.file_name().unwrap_or_default().display()));
        let mut ask =
            |purpose, suggestion: &Path| self.dialog = Some(Dialog::Path(PathPrompt::new(purpose, suggestion)));
        match action {
            Action::NewProject(template) => {
                let home = std::env::home_dir().unwrap_or_default();
                let name = unused_name(template.folder_name(), |name| home.join(name).exists());
                ask(Purpose::NewProject(template), &home.join(name));
            }
            Action::OpenProject => ask(Purpose::OpenProject, Path::new("")),
            Action::CloseProject => self.workspace = None,
            Action::ImportLevel => ask(Purpose::ImportLevel, Path::new("")),
            Action::ExportLevel(name) => {
                let Some(document) = self.workspace.as_ref().map(|it| &it.desk.session.document) else { return };
                let name = name.as_deref().unwrap_or(document.level_name());
                let place = document.project().game.levels.iter().position(|level| level == name).unwrap_or_default();
                ask(Purpose::ExportLevel(place), &root.with_file_name(format!("{name}.{}", level_archive::EXTENSION)));
            }
            Action::Import => ask(Purpose::Import, Path::new("")),
            Action::GenerateTerrain => self.dialog = level.map(|it| Dialog::Terrain(terrain::generator(context, it))),
            Action::ResizeTerrain => self.dialog = level.map(terrain::resizer).map(Dialog::Terrain),
            Action::ChangeHeightRange => self.dialog = level.map(terrain::range_setter).map(Dialog::Terrain),
            Action::ImportSky => ask(Purpose::ImportSky, Path::new("")),
            Action::ImportHeightmap => ask(Purpose::ImportHeightmap, Path::new("")),
            Action::ExportHeightmap => ask(Purpose::ExportHeightmap, &beside("heights.png")),
            Action::Export => ask(Purpose::Export(TargetOs::HOST), &beside(&dialogs::export::suffix(TargetOs::HOST))),
            Action::OpenReplay => ask(Purpose::OpenReplay, Path::new("")),
            Action::SavePlaytestMap => ask(Purpose::SaveMap, &beside("playtest.png")),
            Action::SaveReplay => ask(Purpose::SaveReplay, &beside("run.replay")),
            Action::Watch(replay) => self.waiting.push_back(Errand::OpenToWatch(root, replay)),
            Action::OpenRecent(project) => self.waiting.push_back(Errand::Open(project, None)),
            Action::OpenLevel(level) => self.waiting.push_back(Errand::Open(root, Some(level))),
            Action::Save => _ = self.save(),
            Action::EarlierVersions => self.offer_backups(),
            Action::MoveAsset(from) => {
                self.dialog = Some(Dialog::Safety(Question::Move { to: from.to_string(), from, error: None }))
            }
            Action::Quit => {
                self.may_close = true;
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            _ => {}
        }
    }

    fn take_answer(&mut self, context: &Context, answer: Answer) {
        context.request_repaint();
        match (answer, self.dialog.take()) {
            (Answer::Paths(purpose, paths), prompt) => {
                // It stays, so that a mistyped path can be mended.
                self.dialog = prompt.filter(|_| paths.len() == 1);
                self.take_paths(purpose, paths);
            }
            (Answer::Proceed { saves, action }, ..) => {
                let is_safe = !saves || self.save();
                if is_safe {
                    self.proceed(context, action);
                } else if let Some(Dialog::Safety(Question::Conflict { then, .. })) = &mut self.dialog {
                    *then = Some(action);
                }
            }
            (Answer::Perform(action), ..) => self.perform(context, action),
            (Answer::ReplaceTerrain(work), ..) => self.waiting.push_back(Errand::ReplaceTerrain(work)),
            (Answer::Safety(choice), dialog) => {
                // It holds a share of any copy that it offered.
                drop(dialog);
                self.take_choice(context, choice);
            }
            (Answer::Run(game), ..) => match std::process::Command::new(&game).spawn() {
                Ok(mut running) => _ = std::thread::spawn(move || running.wait()),
                Err(error) => {
                    self.dialog =
                        Some(Dialog::failure("The game did not start", format!("{}: {error}", game.display())))
                }
            },
            _ => {}
        }
    }

    fn take_window_events(&mut self, context: &Context) {
        let (closes, dropped) =
            context.input(|input| (input.viewport().close_requested(), input.raw.dropped_files.clone()));
        if closes && !self.may_close && self.has_unsaved_changes() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.workspace.iter_mut().for_each(|workspace| workspace.stop(context));
            self.dialog = Some(Dialog::Unsaved(Action::Quit));
        }
        let dropped: Vec<PathBuf> = dropped.into_iter().filter_map(|file| file.path).collect();
        if !dropped.is_empty() {
            let usual = if self.workspace.is_some() { Purpose::Import } else { Purpose::OpenProject };
            self.take_paths(
                if let Some(Dialog::Path(prompt)) = &self.dialog { prompt.purpose } else { usual },
                dropped,
            );
        }
    }
}

fn leaves_level(action: &Action) -> bool {
    matches!(
        action,
        Action::NewProject(_)
            | Action::CloseProject
            | Action::OpenProject
            | Action::OpenRecent(_)
            | Action::OpenLevel(_)
            | Action::Watch(_)
            | Action::Quit
    )
}

impl eframe::App for Editor {
    fn raw_input_hook(&mut self, context: &Context, input: &mut eframe::egui::RawInput) {
        // The game reads its events in order, and must have them at once.
        if self.workspace.as_ref().is_some_and(Workspace::is_playing) {
            self.pacing.flush(&mut input.events);
        } else if self.pacing.pace(&mut input.events) {
            context.request_repaint();
        }
    }

    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.autosave(context);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.take_window_events(context);
        self.tend_errands(context, frame.gl());
        // Keys come first, so that what they open or choose gets the rest of this frame's input.
        if self.dialog.is_none() && self.running.is_none() && !self.shell.has_sheet() {
            let keys =
                self.workspace.as_ref().map_or_else(|| Action::pressed(context), |workspace| workspace.keys(context));
            keys.into_iter().for_each(|action| self.perform(context, action));
        }
        let (mut actions, is_opening) = (Vec::new(), self.is_busy() && self.dialog.is_none());
        match &mut self.workspace {
            Some(workspace) => {
                workspace.show(ui);
                actions.append(&mut workspace.desk.actions);
            }
            // The start screen would only flash past.
            None if is_opening => _ = ui.painter().rect_filled(ui.max_rect(), 0, theme::BAR),
            None => self.shell.show_start(ui, &mut actions),
        }
        self.shell.show_sheet(context, &mut actions);
        if self.running.is_some() {
            self.show_progress(context);
        } else if let Some(answer) = self.dialog.as_mut().and_then(|dialog| dialog.show(context)) {
            self.take_answer(context, answer);
        }
        actions.into_iter().for_each(|action| self.perform(context, action));
        if let Err(error) = self.shell.keep(context, self.workspace.as_ref().map(Workspace::layout)) {
            let say = |it: &mut Workspace| {
                it.desk.messages.say(Tone::Warning, format!("The preferences were not kept. {error}"))
            };
            self.workspace.iter_mut().for_each(say);
        }
        self.watch_over(context);
        self.autosave(context);

        let title = self.workspace.as_ref().map_or("Ridgeline".into(), Workspace::title);
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
