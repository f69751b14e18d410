//! The editor's window: which project is open, the dialog in front of it, and the errand that is running.

mod safeguard;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
    task::Poll,
};

use eframe::{
    egui::{Context, Ui, ViewportCommand},
    glow,
};
use ridgeline_editor_core::{commands::unused_name, gamedata::parcel};
use ridgeline_formats::{Result, replay};

use crate::{
    action::Action,
    desk::Desk,
    dialogs::{self, Answer, Dialog, PathPrompt, Purpose, Question, terrain},
    errands::{Done, Errand, Wording},
    job::Job,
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
    running: Option<(Job<Result<Done>>, Wording)>,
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
    pub(crate) fn desk(&mut self) -> Option<&mut Desk> {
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
                ask(Purpose::NewProject(template), &home.join(unused_name("My Game", |name| home.join(name).exists())));
            }
            Action::OpenProject => ask(Purpose::OpenProject, Path::new("")),
            Action::CloseProject => self.workspace = None,
            Action::ImportLevel => ask(Purpose::ImportLevel, Path::new("")),
            Action::ExportLevel(name) => {
                let Some(document) = self.workspace.as_ref().map(|it| &it.desk.session.document) else { return };
                let name = name.as_deref().unwrap_or(document.level_name());
                let place = document.project().game.levels.iter().position(|level| level == name).unwrap_or_default();
                ask(Purpose::ExportLevel(place), &root.with_file_name(format!("{name}.{}", parcel::EXTENSION)));
            }
            Action::Import => ask(Purpose::Import, Path::new("")),
            Action::GenerateTerrain => self.dialog = level.map(|it| Dialog::Terrain(terrain::generator(context, it))),
            Action::ResizeTerrain => self.dialog = level.map(terrain::resizer).map(Dialog::Terrain),
            Action::ChangeHeightRange => self.dialog = level.map(terrain::range_setter).map(Dialog::Terrain),
            Action::ImportSky => ask(Purpose::ImportSky, Path::new("")),
            Action::ImportHeightmap => ask(Purpose::ImportHeightmap, Path::new("")),
            Action::ExportHeightmap => ask(Purpose::ExportHeightmap, &beside("heights.png")),
            Action::Export => ask(Purpose::Export, &beside("export")),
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

    fn take_paths(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        if purpose == Purpose::Export && self.has_unsaved_changes() && !self.save() {
            return;
        }
        let document = self.workspace.as_ref().map(|workspace| &workspace.desk.session.document);
        let last_play = self.workspace.as_ref().and_then(|workspace| workspace.desk.plays.last());
        let playtests = self.workspace.as_ref().map(|workspace| &workspace.desk.playtests);
        let read_level = |path| Some(Errand::ReadLevel(path, document?.source(), document?.project().clone().into()));
        self.waiting.extend(paths.into_iter().filter_map(|path| {
            Some(match purpose {
                Purpose::NewProject(template) => Errand::Create(path, template),
                Purpose::ImportLevel => read_level(path)?,
                Purpose::Import if path.extension().is_some_and(|it| it == parcel::EXTENSION) => read_level(path)?,
                Purpose::ExportLevel(place) => Errand::WriteLevel(
                    path,
                    parcel::Export::new(document?, document?.project().game.levels.get(place)?).into(),
                ),
                Purpose::OpenProject => Errand::Open(path, None),
                Purpose::OpenReplay => Errand::ReadReplay(path),
                Purpose::SaveMap => Errand::WritePicture(path, playtests?.results.get(playtests?.shown)?.map.clone()),
                Purpose::SaveReplay => Errand::WriteReplay(path, last_play?.clone()),
                Purpose::Import if path.extension().is_some_and(|it| it == replay::EXTENSION) => {
                    Errand::ReadReplay(path)
                }
                Purpose::Import => Errand::Import(path, document?.source()),
                Purpose::ImportSky => Errand::ImportSky(path, document?.source()),
                Purpose::ImportHeightmap => {
                    let level = document?.level();
                    Errand::ReadHeightmap(path, level.terrain.clone(), level.environment.water)
                }
                Purpose::ExportHeightmap => Errand::WriteHeightmap(path, document?.level().terrain.clone()),
                Purpose::Export => Errand::Export { project: document?.root().into(), out: path },
            })
        }));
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

    /// Errands run one after another, so that each import sees the files of those before it.
    fn tend_errands(&mut self, context: &Context, gl: Option<&Arc<glow::Context>>) {
        if let Some((job, (_, failure))) = &self.running
            && let Poll::Ready(result) = job.poll()
        {
            let failure = *failure;
            self.running = None;
            match result.map(|result| result.map_err(|error| error.to_string())) {
                Some(Ok(done)) => self.take_result(done, gl),
                Some(Err(reason)) => self.report(failure, reason),
                None => self.report(failure, "Ridgeline met a fault of its own. The open level is unharmed.".into()),
            }
        }
        if self.running.is_none()
            && let Some(errand) = self.waiting.pop_front()
        {
            let wording = errand.wording();
            self.running = Some((Job::start(context, |progress| errand.run(progress)), wording));
        }
    }

    fn take_result(&mut self, done: Done, gl: Option<&Arc<glow::Context>>) {
        self.dialog.take_if(|dialog| matches!(dialog, Dialog::Path(_) | Dialog::Safety(_)));
        match (done, &mut self.workspace) {
            (Done::Opened(session), workspace) => {
                self.safeguard.let_go();
                let earlier =
                    workspace.as_mut().filter(|it| it.desk.session.document.root() == session.document.root());
                let playtests = earlier.map(|it| std::mem::take(&mut it.desk.playtests).moved_to(&session));
                let desk =
                    &mut workspace.insert(Workspace::new(Desk::new(*session, gl.cloned()), self.shell.layout())).desk;
                desk.playtests = playtests.unwrap_or_default();
                self.safeguard.furnish(desk);
                self.shell.remember(desk);
            }
            (Done::ReadLevel(arrival), Some(workspace)) => workspace.add_level(*arrival),
            (Done::Imported(imported), Some(workspace)) => workspace.add_import(imported),
            (Done::ReadHeightmap(import), _) => self.dialog = Some(Dialog::Terrain(import)),
            (Done::ImportedSky(imported), Some(workspace)) => workspace.add_sky(imported),
            (Done::MadeTerrain(made), Some(workspace)) => made.iter().for_each(|it| workspace.desk.replace_terrain(it)),
            (Done::WroteHeightmap(file), Some(Workspace { desk, .. })) => {
                let (lowest, highest) = desk.session.document.level().terrain.range;
                desk.messages
                    .say(Tone::Note, format!("Wrote {}: black is {lowest} m, white {highest} m", file.display()));
            }
            (Done::ReadReplay(replay, opened), _) => {
                opened.into_iter().for_each(|opened| self.take_result(*opened, gl));
                self.workspace.iter_mut().for_each(|it| it.desk.actions.push(Action::Watch(replay.clone())));
            }
            (Done::Wrote(file), Some(Workspace { desk, .. })) => {
                desk.messages.say(Tone::Note, format!("Wrote {}", file.display()))
            }
            (Done::Recovered(opened, copy), _) => {
                self.take_result(*opened, gl);
                self.safeguard.adopt(copy);
            }
            (Done::ReadBackup(earlier), Some(Workspace { desk, .. })) => desk.session.document.restore(*earlier),
            (Done::PlannedMove(planned), Some(Workspace { desk, .. })) => safeguard::move_asset(desk, planned),
            (Done::Exported(exported), _) => self.dialog = Some(Dialog::Exported(exported)),
            (_, None) => {}
        }
    }

    fn report(&mut self, title: &'static str, reason: String) {
        if let Some(workspace) = &mut self.workspace {
            workspace.desk.messages.say(Tone::Error, &reason);
        }
        match &mut self.dialog {
            Some(Dialog::Path(prompt)) => prompt.error = Some(reason),
            Some(Dialog::Safety(Question::Move { error, .. })) => *error = Some(reason),
            Some(Dialog::Failure { reasons, .. }) => reasons.push(reason),
            dialog => *dialog = Some(Dialog::failure(title, reason)),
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
        if let Some((job, (title, _))) = &self.running {
            if dialogs::show_progress(context, title, job.share()) {
                (self.running, self.waiting) = (None, VecDeque::new());
            }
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
