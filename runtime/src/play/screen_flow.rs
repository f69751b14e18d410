//! The stack of open screens, and what each menu action does.

use ridgeline_formats::{
    Error,
    player::{
        options::{Control, InputAction, Options},
        save::LevelEntry,
        save_slots::{SaveSlot, SavedGame},
    },
};
use ridgeline_sim::Outcome;

use super::{
    campaign::{Campaign, EnterReason, LevelEntered},
    player_profile::unix_millis,
    screen::{MenuAction, Screen},
};
use crate::{
    audio::{Audio, AudioCommand},
    input::{Controls, bindings},
    ui::{Menu, RowInput},
};

/// Seconds from the end of an attempt until its screen opens.
const DEFEAT_DELAY: f32 = 1.4;
const SUMMARY_DELAY: f32 = 0.5;
/// Seconds to wait for a new control. A pad has no other way to cancel the wait for a key.
const REBIND_TIMEOUT: f32 = 6.0;
pub(super) const TOAST_SECONDS: f32 = 2.5;

pub(super) struct ScreenFlow {
    pub(super) campaign: Campaign,
    pub(super) options: Options,
    pub(super) audio: Audio,
    /// The last is on top. With none, the game is being played.
    pub(super) screens: Vec<(Screen, Menu)>,
    /// The action and column that wait for a control, and the seconds waited.
    pub(super) rebinding: Option<(InputAction, usize, f32)>,
    /// A short message in a corner, and its age.
    pub(super) toast: Option<(String, f32)>,
    pub(super) quit: bool,
    /// In the editor: how fast the recording is being watched, and whether new ticks can hurt the player.
    pub(super) replay_speed: f32,
    pub(super) invulnerable: bool,
}

impl ScreenFlow {
    pub(super) fn new(mut campaign: Campaign, audio: Audio) -> Self {
        campaign.session.preload_sounds(&audio);
        let options = campaign.profile.as_ref().map(|profile| profile.options.clone()).unwrap_or_default();
        let options_error = campaign.profile.as_mut().and_then(|profile| profile.options_error.take());
        let mut flow = Self {
            campaign,
            options,
            audio,
            screens: Vec::new(),
            rebinding: None,
            toast: None,
            quit: false,
            replay_speed: 0.0,
            invulnerable: false,
        };
        if flow.is_shipped() {
            flow.open(Screen::Title);
        }
        if let Some(error) = options_error {
            flow.show_error("Options not read", &error);
        }
        flow
    }

    pub(super) fn is_shipped(&self) -> bool {
        self.campaign.profile.is_some()
    }

    /// Whether the level is only a background, as behind the title and the credits.
    pub(super) fn is_menu_background(&self) -> bool {
        matches!(self.screens.first(), Some((Screen::Title | Screen::Ending, _)))
    }

    /// The level goes on behind the screens that follow its end.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.screens[..], [] | [(Screen::Defeat | Screen::Summary, _)])
            || self.is_reviewing() && self.replay_speed > 0.0
    }

    pub(super) fn is_reviewing(&self) -> bool {
        matches!(self.screens[..], [(Screen::Review, _)])
    }

    pub(super) fn review(&mut self) {
        if !self.is_reviewing() {
            self.screens = vec![(Screen::Review, Menu::default())];
            (self.replay_speed, self.rebinding) = (0.0, None);
            self.campaign.session.snap_to_tick();
        }
    }

    pub(super) fn take_control(&mut self) {
        self.screens.clear();
        self.campaign.session.take_control();
    }

    pub(super) fn open(&mut self, screen: Screen) {
        let mut menu = Menu::default();
        // Normal is the middle difficulty.
        menu.selected = usize::from(matches!(screen, Screen::NewGame));
        self.screens.push((screen, menu));
    }

    fn show_error(&mut self, heading: &'static str, error: &Error) {
        self.open(Screen::Notice { heading, text: error.to_string() });
    }

    fn show_toast(&mut self, text: impl Into<String>) {
        self.toast = Some((text.into(), 0.0));
    }

    pub(super) fn pause(&mut self) {
        if self.screens.is_empty() && self.campaign.session.state.outcome().is_none() {
            if self.is_shipped() {
                self.open(Screen::Pause);
                // The player may be pausing to send it.
                self.campaign.save_replay();
            } else {
                self.review()
            }
        }
    }

    /// Updates one frame, apart from menu input and painting.
    pub(super) fn update(&mut self, seconds: f32, controls: &mut Controls) {
        let open_before = self.screens.len();
        self.toast.take_if(|(_, age)| {
            *age += seconds;
            *age > TOAST_SECONDS
        });
        if self.rebinding.is_some() {
            self.update_rebinding(seconds, controls);
        }
        self.handle_shortcuts(controls);
        if !self.is_shipped() {
            self.campaign.session.state.set_invulnerable(self.invulnerable);
        }
        if self.is_reviewing() {
            controls.menu_input.clear();
            if !self.campaign.session.update_replay(seconds * self.replay_speed, &self.options, Some(&self.audio)) {
                self.replay_speed = 0.0;
            }
        } else if self.is_running() {
            self.update_play(seconds, controls);
        }
        self.poll_tasks();
        if self.screens.len() != open_before {
            controls.consume();
        }
    }

    fn handle_shortcuts(&mut self, controls: &Controls) {
        // A pad can't reach the editor's buttons, so its Start also resumes.
        if self.is_reviewing() && controls.on_pad && controls.pause_pressed() {
            self.take_control();
        } else if controls.interrupted || controls.pause_pressed() {
            self.pause();
        }
        let Some(profile) = &mut self.campaign.profile else { return };
        let pressed = |action| controls.pressed(&self.options, action);
        let (saves, loads) = (pressed(InputAction::QuickSave), pressed(InputAction::QuickLoad));
        self.options.full_screen ^= controls.presses.contains(&bindings::key("F11"));
        if loads && matches!(self.screens[..], [] | [(Screen::Defeat, _)]) {
            if profile.has(SaveSlot::Quick) {
                self.load(SaveSlot::Quick)
            } else {
                self.show_toast("There is no quick save yet")
            }
        } else if saves && self.screens.is_empty() && self.campaign.session.state.outcome().is_none() {
            self.campaign.save(SaveSlot::Quick);
        }
    }

    fn update_play(&mut self, seconds: f32, controls: &mut Controls) {
        let in_control = self.screens.is_empty();
        let session = &mut self.campaign.session;
        let checkpoint = session.update(seconds, in_control.then_some(controls), &self.options, &self.audio);
        if !in_control {
            return;
        }
        controls.menu_input.clear();
        match (session.state.outcome(), session.seconds_since_end) {
            (None, _) if checkpoint => {
                self.campaign.save(SaveSlot::Checkpoint);
                self.campaign.save_replay();
                self.show_toast("Checkpoint");
            }
            (Some(Outcome::Died | Outcome::Lost(_)), DEFEAT_DELAY..) => {
                self.open(Screen::Defeat);
                self.campaign.save_replay();
            }
            (Some(Outcome::Finished { .. } | Outcome::Won), SUMMARY_DELAY..) => {
                self.open(Screen::Summary);
                self.campaign.save_replay();
                // Saved now, so that closing the game on the summary loses nothing.
                if let Some(next) = self.campaign.next_level().filter(|_| self.is_shipped()) {
                    self.campaign.store(SaveSlot::Checkpoint, next);
                }
            }
            _ => {}
        }
    }

    /// Collects the results of background tasks: a loaded level, a written save.
    fn poll_tasks(&mut self) {
        match self.campaign.poll_load() {
            Some(Ok(entered)) => self.on_level_entered(&entered),
            Some(Err(error)) => {
                self.screens.pop_if(|(screen, _)| matches!(screen, Screen::Loading));
                self.show_error("Not loaded", &error);
            }
            None => {}
        }
        for written in self.campaign.profile.as_mut().map(|profile| profile.take_written()).unwrap_or_default() {
            match written {
                Ok(SaveSlot::Checkpoint) => self.show_toast("Checkpoint"),
                Ok(_) => self.show_toast("Game saved"),
                Err(error) => self.show_error("Not saved", &error),
            }
        }
        if !matches!(self.screens.last(), Some((Screen::Options | Screen::Controls, _))) {
            self.save_options();
        }
    }

    pub(super) fn save_options(&mut self) {
        if let Some(Err(error)) = self.campaign.profile.as_mut().map(|profile| profile.save_options(&self.options)) {
            self.show_error("Options not saved", &error);
        }
    }

    fn on_level_entered(&mut self, entered: &LevelEntered) {
        self.audio.send(AudioCommand::StopEffects);
        if entered.reason == EnterReason::TitleBackground {
            return;
        }
        self.screens.clear();
        let session = &mut self.campaign.session;
        if entered.at_start && entered.reason != EnterReason::Retried {
            if session.level.briefing.is_empty() {
                session.feedback.announce_level(&session.level.title);
            } else {
                self.open(Screen::Briefing);
            }
        }
        if entered.outdated {
            let text = "The place where the game was saved is gone, so the level begins again. \
                        You keep all that you carried into it.";
            self.open(Screen::Notice { heading: "The game was updated", text: text.into() });
        }
    }

    fn start_load(&mut self, target: SavedGame, reason: EnterReason) {
        self.campaign.start_load(target, reason);
        if reason != EnterReason::TitleBackground {
            self.open(Screen::Loading);
        }
        self.poll_tasks();
    }

    fn load(&mut self, slot: SaveSlot) {
        match self.campaign.profile.as_mut().map(|profile| profile.read(slot)) {
            Some(Ok(game)) => self.start_load(game, EnterReason::Loaded),
            Some(Err(error)) => self.show_error("Not loaded", &error),
            None => {}
        }
    }

    pub(super) fn apply(&mut self, action: MenuAction, change: RowInput) {
        if !matches!(action, MenuAction::Close) {
            self.screens.pop_if(|(screen, _)| matches!(screen, Screen::Confirm { .. }));
        }
        match action {
            MenuAction::Open(screen) => self.open(screen),
            MenuAction::Close => drop(self.screens.pop()),
            MenuAction::NewGame(difficulty) => {
                let first = self.campaign.first_level(LevelEntry { seed: unix_millis(), difficulty, inventory: None });
                self.start_load(first, EnterReason::Reached);
            }
            MenuAction::Load(slot) => self.load(slot),
            MenuAction::Save(slot) => self.campaign.save(slot),
            MenuAction::Retry => self.start_load(self.campaign.retry_point.clone(), EnterReason::Retried),
            MenuAction::Restart => self.start_load(self.campaign.this_level(), EnterReason::Retried),
            MenuAction::Review => self.review(),
            MenuAction::NextLevel => match self.campaign.next_level() {
                Some(next) => self.start_load(next, EnterReason::Reached),
                None => {
                    self.screens.clear();
                    self.open(Screen::Ending);
                }
            },
            MenuAction::EndCredits if !matches!(self.screens.first(), Some((Screen::Ending, _))) => {
                drop(self.screens.pop())
            }
            MenuAction::EndCredits | MenuAction::ToTitle => {
                self.screens.clear();
                self.open(Screen::Title);
                self.start_load(self.campaign.first_level(LevelEntry::default()), EnterReason::TitleBackground);
            }
            MenuAction::Quit => self.quit = true,
            MenuAction::Change(option) => option.change(&mut self.options, change),
            MenuAction::Bind(input) => match change {
                RowInput::Cell(column) => self.rebinding = Some((input, column, 0.0)),
                RowInput::ClearCell(column) => drop(bindings::bind(&mut self.options, input, column, None)),
                _ => {}
            },
            MenuAction::ResetBindings => self.options.bindings.clear(),
        }
    }

    fn update_rebinding(&mut self, seconds: f32, controls: &mut Controls) {
        let Some((action, column, waited)) = self.rebinding.take() else { return };
        let fits = |control: &&Control| {
            matches!(control, Control::Pad(_)) == (column == bindings::PAD_COLUMN) && **control != bindings::key("F11")
        };
        if !controls.pause_pressed() && waited < REBIND_TIMEOUT {
            match controls.presses.iter().find(fits) {
                Some(control) => {
                    if let Some(owner) = bindings::bind(&mut self.options, action, column, Some(control.clone())) {
                        let (control, owner) = (bindings::control_name(control), bindings::action_name(owner));
                        self.show_toast(format!("{control} was taken from {owner}"));
                    }
                }
                None => self.rebinding = Some((action, column, waited + seconds)),
            }
        }
        controls.consume();
    }
}
