//! Play in the editor: starting and stopping the game, its timeline, and replays.

mod ai_overlay;
mod captions;
mod live_scripts;
pub(crate) mod options;
pub(crate) mod replay_files;
pub(crate) mod session;
mod timeline;
mod transport;

use ridgeline_editor_core::playtest::play_history::{self, PlayHistory};

use self::session::PlaySession;
use crate::base::prelude::*;

#[derive(Default)]
pub(crate) struct PlayState {
    pub history: PlayHistory,
    pub running: Option<PlaySession>,
    pub win_writes: WriteQueue,
}

impl PlayState {
    pub(crate) fn perform(&mut self, action: PlayAction, editor: &mut EditorContext, modals: &mut Modals) {
        if !matches!(action, PlayAction::OpenReplay | PlayAction::SaveReplay) {
            if let Some(running) = self.running.take() {
                running.stop(editor, &mut self.history);
                editor.actions.push(WaypointAction::FinishWalk);
            }
            editor.session.document.finish();
            editor.refresh();
        }
        if let Err(reason) = self.begin(action, editor, modals) {
            editor.messages.warn(reason);
        }
    }

    fn begin(&mut self, action: PlayAction, editor: &mut EditorContext, modals: &mut Modals) -> Result<(), String> {
        let (document, history) = (&editor.session.document, &self.history);
        let last = || history.last().cloned().ok_or("Nothing has been played yet");
        match action {
            PlayAction::Play => self.running = Some(PlaySession::start(editor, history, false)),
            PlayAction::PlayFromHere => self.running = Some(PlaySession::start(editor, history, true)),
            PlayAction::Stop => {}
            PlayAction::Resume => self.running = Some(PlaySession::resume(editor, history)?),
            // One that names no level of this project is shown on the open one, since its level may have been renamed.
            PlayAction::Watch(replay)
                if replay.level != document.level_name() && document.project().game.levels.contains(&replay.level) =>
            {
                editor.actions.push(ProjectAction::OpenToWatch(replay))
            }
            PlayAction::Watch(replay) if replay.commands.is_empty() && replay.assist_reason().is_none() => {
                self.running = Some(PlaySession::start_with(editor, history, replay.progress.clone()))
            }
            PlayAction::Watch(replay) => self.running = Some(PlaySession::watch(editor, history, replay)),
            PlayAction::WatchLast => self.running = Some(PlaySession::watch(editor, history, last()?)),
            PlayAction::WatchWin => {
                let win = play_history::latest_designer_win(&*document.source(), document.level_name());
                let win = win.ok_or("No win of yours is kept with this level. Finish it with Play, and one will be")?;
                let win = win.map_err(|error| error.to_string())?;
                self.running = Some(PlaySession::watch(editor, history, win.into()));
            }
            PlayAction::OpenReplay => modals.open(replay_files::open_dialog()),
            PlayAction::SaveReplay => modals.open(replay_files::save_dialog(document, last()?)),
        }
        Ok(())
    }

    /// Once a frame, since a win waits for the level to be saved.
    pub(crate) fn update(&mut self, editor: &mut EditorContext) {
        if let Some(write) = self.history.take_due_win(&editor.session) {
            self.win_writes.push(|| write(&RealDisk));
            editor.window.request_repaint();
        }
        for result in self.win_writes.take_results() {
            match result {
                Ok(()) => editor.messages.info("Your win is kept with the level, as proof that it can be finished"),
                Err(error) => editor.messages.error(format!("Your win was not kept. {error}")),
            }
        }
    }

    /// Beside Play, once there is a moment to go back to.
    pub(crate) fn resume_button(&self, ui: &mut Ui, actions: &mut ActionQueue) {
        if let Some(tick) = self.history.stopped_at() {
            let button = Button::new(format!("{}  {}", Command::of(PlayAction::Resume).icon, captions::clock(tick)));
            actions.add(ui, PlayAction::Resume, button);
        }
    }
}
