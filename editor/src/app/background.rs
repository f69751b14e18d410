//! Turns paths into errands, runs them, and takes in what they bring back.

use std::{path::PathBuf, sync::Arc, task::Poll};

use eframe::{egui::Context, glow};
use ridgeline_editor_core::game::level_archive;
use ridgeline_formats::{Result, player::replay};

use super::{Editor, safeguard};
use crate::{
    action::Action,
    desk::Desk,
    dialogs::{self, Dialog, Purpose, Question},
    errands::{Done, Errand, Wording},
    job::Job,
    messages::Tone,
    workspace::Workspace,
};

pub(super) struct Running {
    job: Job<Result<Done>>,
    wording: Wording,
    cleans_up: bool,
}

impl Editor {
    pub(super) fn take_paths(&mut self, purpose: Purpose, paths: Vec<PathBuf>) {
        if matches!(purpose, Purpose::Export(_)) && self.has_unsaved_changes() && !self.save() {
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
                Purpose::Import if path.extension().is_some_and(|it| it == level_archive::EXTENSION) => {
                    read_level(path)?
                }
                Purpose::ExportLevel(place) => Errand::WriteLevel(
                    path,
                    level_archive::LevelExport::new(document?, document?.project().game.levels.get(place)?).into(),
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
                Purpose::Export(system) => Errand::Export { project: document?.root().into(), out: path, system },
            })
        }));
    }

    /// Errands run one after another, so that each import sees the files of those before it.
    pub(super) fn tend_errands(&mut self, context: &Context, gl: Option<&Arc<glow::Context>>) {
        if let Some(Running { job, wording: (_, failure), .. }) = &self.running
            && let Poll::Ready(result) = job.poll()
        {
            let (failure, was_cancelled) = (*failure, job.progress().is_cancelled());
            self.running = None;
            match result.map(|result| result.map_err(|error| error.to_string())) {
                _ if was_cancelled => {}
                Some(Ok(done)) => self.take_result(done, gl),
                Some(Err(reason)) => self.report(failure, reason),
                None => self.report(failure, "Ridgeline met a fault of its own. The open level is unharmed.".into()),
            }
        }
        if self.running.is_none()
            && let Some(errand) = self.waiting.pop_front()
        {
            let (wording, cleans_up) = (errand.wording(), errand.cleans_up());
            self.running =
                Some(Running { job: Job::start(context, |progress| errand.run(progress)), wording, cleans_up });
        }
    }

    pub(super) fn show_progress(&mut self, context: &Context) {
        let Some(Running { job, wording: (title, _), cleans_up }) = &self.running else { return };
        let (progress, cleans_up) = (job.progress(), *cleans_up);
        let title = if progress.is_cancelled() { "Cancelling" } else { title };
        if dialogs::show_progress(context, title, job.share(), progress.can_be_cancelled()) && progress.cancel() {
            self.waiting.clear();
            self.running.take_if(|_| !cleans_up);
            // The prompt that was kept in case the path was wrong.
            self.dialog.take_if(|dialog| matches!(dialog, Dialog::Path(_)));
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

    pub(super) fn report(&mut self, title: &'static str, reason: String) {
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
}
