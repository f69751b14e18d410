//! The stack of open screens, and what each menu action does.

use ridgeline_formats::{
    Error,
    language::Languages,
    player::{
        options::{Control, InputAction, Options},
        save::LevelEntry,
        save_slots::{SaveSlot, SavedGame},
    },
};
use ridgeline_sim::Outcome;

use super::{
    campaign::{Campaign, EnterReason, LevelEntered, LoadError},
    language_choice::LanguageChoice,
    player_profile::{PlayerFile, unix_millis},
    screen::{MenuAction, Screen},
};
use crate::{
    audio::{Audio, AudioCommand},
    input::{Controls, bindings},
    platform::{self, StorageError},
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
    pub(super) language: LanguageChoice,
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
    /// The player knows that the browser is not keeping their files.
    has_warned_of_storage: bool,
}

impl ScreenFlow {
    pub(super) fn new(mut campaign: Campaign, audio: Audio) -> Self {
        campaign.session.preload_sounds(&audio);
        let options = campaign.profile.as_ref().map(|profile| profile.options.clone()).unwrap_or_default();
        let options_error = campaign.profile.as_mut().and_then(|profile| profile.options_error.take());
        let storage_warning = campaign.profile.as_ref().and_then(|profile| profile.storage.warning());
        let languages = Languages::read(campaign.assets.source(), &campaign.project.game);
        // A designer sees the game as they wrote it, whatever their own system's language.
        let preferred =
            if campaign.profile.is_some() { platform::system_languages() } else { vec![languages.original.clone()] };
        let mut flow = Self {
            language: LanguageChoice::new(languages, preferred, options.language.as_ref()),
            has_warned_of_storage: storage_warning.is_some(),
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
            flow.show_error("options-not-read", &error);
        }
        if storage_warning.is_some() {
            flow.open(Screen::Notice { heading: "no-storage", advice: storage_warning, detail: None });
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
        if let (Screen::Save | Screen::Load, Some(profile)) = (&screen, &mut self.campaign.profile) {
            profile.forget_previews();
        }
        let mut menu = Menu::default();
        // Normal is the middle difficulty.
        menu.selected = usize::from(matches!(screen, Screen::NewGame));
        self.screens.push((screen, menu));
    }

    fn show_error(&mut self, heading: &'static str, error: &Error) {
        self.open(Screen::Notice { heading, advice: None, detail: Some(error.to_string()) });
    }

    fn show_toast(&mut self, id: &str) {
        self.toast = Some((self.language.current.word(id), 0.0));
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
            if profile.has(SaveSlot::Quick) { self.load(SaveSlot::Quick) } else { self.show_toast("no-quick-save") }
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
                self.show_toast("checkpoint");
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
                match error {
                    LoadError::Download(error) => {
                        let (advice, detail) = (Some("download-failed"), Some(error.to_string()));
                        self.open(Screen::Notice { heading: "not-loaded", advice, detail });
                    }
                    LoadError::Other(error) => self.show_error("not-loaded", &error),
                }
            }
            None => {}
        }
        for written in self.campaign.profile.as_mut().map(|profile| profile.take_written()).unwrap_or_default() {
            match written {
                (PlayerFile::Save(SaveSlot::Checkpoint), Ok(())) => self.show_toast("checkpoint"),
                (PlayerFile::Save(_), Ok(())) => self.show_toast("game-saved"),
                (PlayerFile::Options | PlayerFile::Replay, Ok(())) => {}
                (file, Err(error)) => self.report_unwritten(file, error),
            }
        }
        if !matches!(self.screens.last(), Some((Screen::Options | Screen::Controls, _))) {
            self.save_options();
        }
    }

    fn report_unwritten(&mut self, file: PlayerFile, StorageError { error, advice }: StorageError) {
        let heading = match file {
            PlayerFile::Replay => return platform::log(&format!("The replay was not kept: {error}")),
            PlayerFile::Options => "options-not-saved",
            PlayerFile::Save(_) => "not-saved",
        };
        let is_automatic = matches!(file, PlayerFile::Options | PlayerFile::Save(SaveSlot::Checkpoint));
        if advice.is_none() {
            self.show_error(heading, &error);
        } else if std::mem::replace(&mut self.has_warned_of_storage, true) && is_automatic {
            self.show_toast(heading);
        } else {
            self.open(Screen::Notice { heading, advice, detail: None });
        }
    }

    pub(super) fn save_options(&mut self) {
        if let Some(profile) = &mut self.campaign.profile {
            profile.save_options(&self.options);
        }
    }

    fn on_level_entered(&mut self, entered: &LevelEntered) {
        self.audio.send(AudioCommand::StopEffects);
        if entered.reason == EnterReason::TitleBackground {
            return;
        }
        self.screens.clear();
        let session = &mut self.campaign.session;
        session.preload_sounds(&self.audio);
        if entered.at_start && entered.reason != EnterReason::Retried {
            if session.level.briefing.is_empty() {
                session.feedback.announce_level(&session.level.title);
            } else {
                self.open(Screen::Briefing);
            }
        }
        if entered.outdated {
            self.open(Screen::Notice { heading: "updated", advice: Some("updated-text"), detail: None });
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
            Some(Err(error)) => self.show_error("not-loaded", &error),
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
            MenuAction::DownloadReplay(offer) => match self.campaign.session.replay().to_bytes() {
                Ok(bytes) => offer(&format!("{}.replay", self.campaign.session.level.name), &bytes),
                Err(error) => self.show_error("not-saved", &error),
            },
            MenuAction::ChangeLanguage => {
                if let RowInput::Step(steps) = change {
                    self.options.language = Some(self.language.step(steps));
                }
            }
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
                        let language = &self.language.current;
                        let names = [
                            ("control", bindings::control_name(control, language).into()),
                            ("action", bindings::action_name(owner, language).into()),
                        ];
                        self.toast = Some((language.word_with("control-taken", &names), 0.0));
                    }
                }
                None => self.rebinding = Some((action, column, waited + seconds)),
            }
        }
        controls.consume();
    }
}
