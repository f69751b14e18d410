//! The stack of open screens, and what each menu action does.

use ridgeline_formats::{
    Error,
    options::{Action, Control, Options},
    save::Progress,
    slots::{SavedGame, Slot},
};
use ridgeline_sim::Outcome;

use super::{
    campaign::{Arrival, Campaign, Entry},
    profile::now,
    screen::{Act, Screen},
};
use crate::{
    audio::{Audio, Cue},
    input::{Controls, bindings},
    ui::{Change, Menu},
};

/// Seconds from the end of an attempt until its screen opens.
const DEFEAT_DELAY: f32 = 1.4;
const SUMMARY_DELAY: f32 = 0.5;
/// Seconds to wait for a new control, since a pad has no way to cancel a wait for a key but this.
const BINDING_PATIENCE: f32 = 6.0;
pub(super) const TOAST_SECONDS: f32 = 2.5;

pub(super) struct Flow {
    pub(super) campaign: Campaign,
    pub(super) options: Options,
    pub(super) audio: Audio,
    /// The last is on top. With none, the game is being played.
    pub(super) screens: Vec<(Screen, Menu)>,
    /// The action and column that wait for a control, and the seconds waited.
    pub(super) binding: Option<(Action, usize, f32)>,
    /// A short message in a corner, and its age.
    pub(super) toast: Option<(String, f32)>,
    pub(super) left: bool,
    /// In the editor: how fast the recording is being watched, and whether new ticks can hurt the player.
    pub(super) speed: f32,
    pub(super) invulnerable: bool,
}

impl Flow {
    pub(super) fn new(mut campaign: Campaign, audio: Audio) -> Self {
        campaign.session.prepare_sounds(&audio);
        let options = campaign.profile.as_ref().map(|profile| profile.options.clone()).unwrap_or_default();
        let trouble = campaign.profile.as_mut().and_then(|profile| profile.trouble.take());
        let (screens, binding, toast, left, speed, invulnerable) = Default::default();
        let mut flow = Self { campaign, options, audio, screens, binding, toast, left, speed, invulnerable };
        if flow.is_shipped() {
            flow.open(Screen::Title);
        }
        trouble.inspect(|error| flow.report("Options not read", error));
        flow
    }

    pub(super) fn is_shipped(&self) -> bool {
        self.campaign.profile.is_some()
    }

    /// Whether the level is only a background, as behind the title and the credits.
    pub(super) fn is_scenic(&self) -> bool {
        matches!(self.screens.first(), Some((Screen::Title | Screen::Ending, _)))
    }

    /// The level goes on behind the screens that follow its end.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.screens[..], [] | [(Screen::Defeat | Screen::Summary, _)])
            || self.is_reviewing() && self.speed > 0.0
    }

    pub(super) fn is_reviewing(&self) -> bool {
        matches!(self.screens[..], [(Screen::Review, _)])
    }

    pub(super) fn review(&mut self) {
        if !self.is_reviewing() {
            self.screens = vec![(Screen::Review, Menu::default())];
            (self.speed, self.binding) = (0.0, None);
            self.campaign.session.hold_still();
        }
    }

    pub(super) fn take_control(&mut self) {
        self.screens.clear();
        self.campaign.session.take_control();
    }

    fn open(&mut self, screen: Screen) {
        let mut menu = Menu::default();
        // Normal is the middle difficulty.
        menu.selected = usize::from(matches!(screen, Screen::NewGame));
        self.screens.push((screen, menu));
    }

    fn report(&mut self, heading: &'static str, error: &Error) {
        self.open(Screen::Notice { heading, text: error.to_string() });
    }

    fn say(&mut self, words: impl Into<String>) {
        self.toast = Some((words.into(), 0.0));
    }

    pub(super) fn pause(&mut self) {
        if self.screens.is_empty() && self.campaign.session.state.outcome().is_none() {
            if self.is_shipped() {
                self.open(Screen::Pause);
                // The player may be pausing to send it.
                self.campaign.keep_replay();
            } else {
                self.review()
            }
        }
    }

    /// Updates one frame, apart from menu input and painting.
    pub(super) fn advance(&mut self, seconds: f32, controls: &mut Controls) {
        let open_before = self.screens.len();
        self.toast.take_if(|(_, age)| {
            *age += seconds;
            *age > TOAST_SECONDS
        });
        if self.binding.is_some() {
            self.await_control(seconds, controls);
        }
        self.take_shortcuts(controls);
        if !self.is_shipped() {
            self.campaign.session.state.set_invulnerable(self.invulnerable);
        }
        if self.is_reviewing() {
            controls.nav.clear();
            if !self.campaign.session.watch(seconds * self.speed, &self.options, Some(&self.audio)) {
                self.speed = 0.0;
            }
        } else if self.is_running() {
            self.play(seconds, controls);
        }
        self.settle();
        if self.screens.len() != open_before {
            controls.consume();
        }
    }

    fn take_shortcuts(&mut self, controls: &Controls) {
        // A pad can't reach the editor's buttons, so its Start also resumes.
        if self.is_reviewing() && controls.on_pad && controls.asks_for_pause() {
            self.take_control();
        } else if controls.interrupted || controls.asks_for_pause() {
            self.pause();
        }
        let Some(profile) = &mut self.campaign.profile else { return };
        let pressed = |action| controls.pressed(&self.options, action);
        let (saves, loads) = (pressed(Action::QuickSave), pressed(Action::QuickLoad));
        self.options.full_screen ^= controls.presses.contains(&bindings::key("F11"));
        if loads && matches!(self.screens[..], [] | [(Screen::Defeat, _)]) {
            if profile.has(Slot::Quick) { self.load(Slot::Quick) } else { self.say("There is no quick save yet") }
        } else if saves && self.screens.is_empty() && self.campaign.session.state.outcome().is_none() {
            self.campaign.save(Slot::Quick);
        }
    }

    fn play(&mut self, seconds: f32, controls: &mut Controls) {
        let in_control = self.screens.is_empty();
        let session = &mut self.campaign.session;
        let checkpoint = session.advance(seconds, in_control.then_some(controls), &self.options, &self.audio);
        if !in_control {
            return;
        }
        controls.nav.clear();
        match (session.state.outcome(), session.seconds_since_end) {
            (None, _) if checkpoint => {
                self.campaign.save(Slot::Checkpoint);
                self.campaign.keep_replay();
                self.say("Checkpoint");
            }
            (Some(Outcome::Died | Outcome::Lost(_)), DEFEAT_DELAY..) => {
                self.open(Screen::Defeat);
                self.campaign.keep_replay();
            }
            (Some(Outcome::Finished { .. } | Outcome::Won), SUMMARY_DELAY..) => {
                self.open(Screen::Summary);
                self.campaign.keep_replay();
                // Saved now, so that closing the game on the summary loses nothing.
                if let Some(next) = self.campaign.next_level().filter(|_| self.is_shipped()) {
                    self.campaign.store(Slot::Checkpoint, next);
                }
            }
            _ => {}
        }
    }

    /// Collects the results of background tasks: a loaded level, a written save.
    fn settle(&mut self) {
        match self.campaign.arrive() {
            Some(Ok(arrival)) => self.enter(&arrival),
            Some(Err(error)) => {
                self.screens.pop_if(|(screen, _)| matches!(screen, Screen::Loading));
                self.report("Not loaded", &error);
            }
            None => {}
        }
        for written in self.campaign.profile.as_mut().map(|profile| profile.take_written()).unwrap_or_default() {
            match written {
                Ok(Slot::Checkpoint) => self.say("Checkpoint"),
                Ok(_) => self.say("Game saved"),
                Err(error) => self.report("Not saved", &error),
            }
        }
        if !matches!(self.screens.last(), Some((Screen::Options | Screen::Controls, _))) {
            self.keep_options();
        }
    }

    pub(super) fn keep_options(&mut self) {
        if let Some(Err(error)) = self.campaign.profile.as_mut().map(|profile| profile.keep_options(&self.options)) {
            self.report("Options not saved", &error);
        }
    }

    fn enter(&mut self, arrival: &Arrival) {
        self.audio.send(Cue::Hush);
        if arrival.entry == Entry::Backdrop {
            return;
        }
        self.screens.clear();
        let session = &mut self.campaign.session;
        if arrival.at_start && arrival.entry != Entry::Retried {
            if session.venue.briefing.is_empty() {
                session.feedback.announce_level(&session.venue.title);
            } else {
                self.open(Screen::Briefing);
            }
        }
        if arrival.outdated {
            let text = "The place where the game was saved is gone, so the level begins again. \
                        You keep all that you carried into it.";
            self.open(Screen::Notice { heading: "The game was updated", text: text.into() });
        }
    }

    fn travel(&mut self, to: SavedGame, entry: Entry) {
        self.campaign.travel(to, entry);
        if entry != Entry::Backdrop {
            self.open(Screen::Loading);
        }
        self.settle();
    }

    fn load(&mut self, slot: Slot) {
        match self.campaign.profile.as_mut().map(|profile| profile.read(slot)) {
            Some(Ok(game)) => self.travel(game, Entry::Loaded),
            Some(Err(error)) => self.report("Not loaded", &error),
            None => {}
        }
    }

    pub(super) fn act(&mut self, act: Act, change: Change) {
        if !matches!(act, Act::Close) {
            self.screens.pop_if(|(screen, _)| matches!(screen, Screen::Confirm { .. }));
        }
        match act {
            Act::Open(screen) => self.open(screen),
            Act::Close => drop(self.screens.pop()),
            Act::Begin(difficulty) => {
                let first = self.campaign.first_level(Progress { seed: now(), difficulty, inventory: None });
                self.travel(first, Entry::Reached);
            }
            Act::Load(slot) => self.load(slot),
            Act::Save(slot) => self.campaign.save(slot),
            Act::Retry => self.travel(self.campaign.fallback.clone(), Entry::Retried),
            Act::Restart => self.travel(self.campaign.this_level(), Entry::Retried),
            Act::Review => self.review(),
            Act::Onward => match self.campaign.next_level() {
                Some(next) => self.travel(next, Entry::Reached),
                None => {
                    self.screens.clear();
                    self.open(Screen::Ending);
                }
            },
            Act::EndCredits if !matches!(self.screens.first(), Some((Screen::Ending, _))) => drop(self.screens.pop()),
            Act::EndCredits | Act::ToTitle => {
                self.screens.clear();
                self.open(Screen::Title);
                self.travel(self.campaign.first_level(Progress::default()), Entry::Backdrop);
            }
            Act::Leave => self.left = true,
            Act::Change(setting) => setting.change(&mut self.options, change),
            Act::Bind(action) => match change {
                Change::Cell(column) => self.binding = Some((action, column, 0.0)),
                Change::ClearCell(column) => drop(bindings::bind(&mut self.options, action, column, None)),
                _ => {}
            },
            Act::ResetBindings => self.options.bindings.clear(),
        }
    }

    fn await_control(&mut self, seconds: f32, controls: &mut Controls) {
        let Some((action, column, waited)) = self.binding.take() else { return };
        let fits = |control: &&Control| {
            matches!(control, Control::Pad(_)) == (column == bindings::PAD_COLUMN) && **control != bindings::key("F11")
        };
        if !controls.asks_for_pause() && waited < BINDING_PATIENCE {
            match controls.presses.iter().find(fits) {
                Some(control) => {
                    if let Some(loser) = bindings::bind(&mut self.options, action, column, Some(control.clone())) {
                        self.say(format!(
                            "{} was taken from {}",
                            bindings::control_name(control),
                            bindings::action_name(loser)
                        ));
                    }
                }
                None => self.binding = Some((action, column, waited + seconds)),
            }
        }
        controls.consume();
    }
}
