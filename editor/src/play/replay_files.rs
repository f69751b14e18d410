//! Opens and saves replays.

use ridgeline_editor_core::playtest::play_history;

use crate::base::prelude::*;

pub(super) fn open_dialog() -> Box<dyn Dialog> {
    let label = "A .replay file, such as the last.replay that a player has sent.";
    PathPrompt { title: "Open a replay", label, button: "Watch", browse: Browse::File }
        .dialog(PathBuf::new(), open_replay_task)
}

pub(crate) const OPEN_REPLAY: TaskInfo = TaskInfo::new("Opening", "The replay can't be opened");

pub(crate) fn open_replay_task(file: PathBuf) -> FileTask {
    FileTask::new(OPEN_REPLAY, move |_, _| {
        let replay = play_history::read_replay(&file)?;
        Ok(TaskOutput::apply(move |editor| editor.actions.push(PlayAction::Watch(replay.into()))))
    })
}

pub(super) fn save_dialog(document: &Document, replay: Arc<Replay>) -> Box<dyn Dialog> {
    let label = "A .replay file. It holds no part of the level.";
    let prompt =
        PathPrompt { title: "Save the last play", label, button: "Save", browse: Browse::NewFile("run.replay") };
    let info = TaskInfo::new("Saving", "The replay was not saved");
    prompt.running(beside_project(document, "run.replay"), info, move |file, _, disk| {
        play_history::write_replay(&file, &replay, disk)?;
        Ok(TaskOutput::wrote(file))
    })
}
