//! The ways into play.

use eframe::egui::{Button, Context, Ui};
use ridgeline_editor_core::playtest::play_history;
use ridgeline_formats::{io::store::RealDisk, player::replay::Replay};

use super::{Playing, words::clock};
use crate::{action::Action, desk::Desk, messages::Tone};

/// None if `action` starts no play, and then the status bar says why.
pub(crate) fn begin(context: &Context, desk: &mut Desk, action: Action) -> Option<Playing> {
    desk.session.document.finish();
    desk.refresh();
    let document = &desk.session.document;
    let replay = match action {
        Action::Resume => return Playing::resume(desk),
        Action::Watch(replay) if replay.commands.is_empty() && replay.assist_reason().is_none() => {
            return Some(Playing::start_with(desk, replay.progress.clone()));
        }
        Action::Watch(replay) => Ok(replay),
        Action::WatchLast => desk.plays.last().cloned().ok_or("Nothing has been played yet".to_owned()),
        Action::WatchWin => match play_history::latest_designer_win(&*document.source(), document.level_name()) {
            Some(win) => win.map(Into::into).map_err(|error| error.to_string()),
            None => Err("No win of yours is kept with this level. Finish it with Play, and one will be".into()),
        },
        _ => return Some(Playing::start(desk, action == Action::PlayFromHere)),
    };
    let replay = replay.inspect_err(|reason| desk.messages.say(Tone::Warning, reason)).ok()?;
    Some(Playing::watch(context, desk, replay))
}

/// One that names no level of this project is shown on the open one, since its level may have been renamed.
pub(crate) fn is_of_another_level(desk: &Desk, replay: &Replay) -> bool {
    let document = &desk.session.document;
    replay.level != document.level_name() && document.project().game.levels.contains(&replay.level)
}

/// Call it on every frame, since a win waits for the level to be saved.
pub(crate) fn keep_win(desk: &mut Desk) {
    match desk.plays.save_pending_win(&desk.session, &RealDisk) {
        Ok(true) => desk.messages.say(Tone::Note, "Your win is kept with the level, as proof that it can be finished"),
        Ok(false) => {}
        Err(error) => desk.messages.say(Tone::Error, format!("Your win was not kept. {error}")),
    }
}

/// Beside Play, once there is a moment to go back to.
pub(crate) fn resume_button(ui: &mut Ui, desk: &mut Desk) {
    if let Some(tick) = desk.plays.stopped_at() {
        let button = Button::new(format!("{}  {}", Action::Resume.icon_and_name().0, clock(tick)));
        Action::Resume.add(ui, button, &mut desk.actions);
    }
}
