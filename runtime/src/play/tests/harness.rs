//! A fake window, gamepad and speakers.

use std::{
    path::Path,
    sync::{Arc, mpsc::Receiver},
};

use egui::{
    Context, Event, FullOutput, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, Vec2, ViewportCommand, vec2,
};
use ridgeline_formats::{assets::Assets, player::options::PadControl, project::Project};
use ridgeline_sim::{TICK, view::PlayerView};

use super::fixture::Fixture;
use crate::{
    audio::{
        Audio, AudioCommand,
        test_backend::{Recording, TestMixer},
    },
    platform::PadEvent,
    play::{
        LoadedLevel, PlayStatus, PlayView, PlayerProfile, campaign::Campaign, level_session::LevelSession,
        screen::Screen,
    },
};

pub(super) struct Harness {
    pub(super) view: PlayView,
    pub(super) status: PlayStatus,
    pub(super) output: FullOutput,
    pub(super) size: Vec2,
    pub(super) frame_seconds: f64,
    pub(super) modifiers: Modifiers,
    /// Minimised or covered, when eframe runs no UI.
    pub(super) hidden: bool,
    focused: bool,
    pub(super) context: Context,
    time: f64,
    audio_commands: Receiver<AudioCommand>,
    pub(super) mixer: TestMixer,
}

impl Harness {
    /// As the editor starts it.
    pub(super) fn in_editor(fixture: &Fixture) -> Self {
        Self::new(fixture, None)
    }

    /// As a player starts it, at the title screen.
    pub(super) fn shipped(fixture: &Fixture, data: &Path) -> Self {
        Self::new(fixture, Some(PlayerProfile::open(crate::platform::Storage::new(data))))
    }

    /// Past the title, by its Continue.
    pub(super) fn continued(fixture: &Fixture, data: &Path) -> Self {
        let mut harness = Self::shipped(fixture, data);
        harness.click("CONTINUE");
        harness
    }

    /// Past the title and the briefing.
    pub(super) fn new_game(fixture: &Fixture, data: &Path) -> Self {
        let mut harness = Self::shipped(fixture, data);
        ["NEW GAME", "NORMAL", "BEGIN"].into_iter().for_each(|label| harness.click(label));
        harness
    }

    fn new(fixture: &Fixture, profile: Option<PlayerProfile>) -> Self {
        Self::with_project(fixture.project.clone(), fixture.load_assets(), profile)
    }

    pub(super) fn with_project(project: Project, assets: Arc<Assets>, profile: Option<PlayerProfile>) -> Self {
        let project = Arc::new(project);
        let level = LoadedLevel::load(&project.game.levels[0], &project.definitions, &assets).unwrap();
        let (audio, commands) = Audio::unconnected();
        let mut campaign = Campaign::new(project, assets.clone(), level);
        campaign.profile = profile;
        let mut view = PlayView::new(campaign, audio);
        view.connect_gamepads = false;
        view.flow.language.preferred.clear();
        let mut harness = Self {
            view,
            status: PlayStatus::Running,
            output: FullOutput::default(),
            size: vec2(1280.0, 720.0),
            frame_seconds: f64::from(TICK),
            modifiers: Modifiers::NONE,
            hidden: false,
            focused: true,
            context: Context::default(),
            time: 0.0,
            audio_commands: commands,
            mixer: TestMixer::new(assets),
        };
        harness.frame([]);
        harness
    }

    pub(super) fn frame(&mut self, events: impl Into<Vec<Event>>) {
        self.time += self.frame_seconds;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size));
        let (time, events): (_, Vec<Event>) = (Some(self.time), events.into());
        for event in &events {
            if let Event::WindowFocused(focused) = event {
                self.focused = *focused;
            }
        }
        let (modifiers, focused) = (self.modifiers, self.focused);
        let mut input = RawInput { screen_rect, time, modifiers, focused, events, ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().occluded = Some(self.hidden);
        self.output = self.context.run_ui(input, |ui| {
            self.view.pause_if_hidden(ui.ctx());
            if !self.hidden {
                self.status = self.view.show(ui);
            }
        });
    }

    pub(super) fn wait(&mut self, seconds: f64) {
        (0..(seconds / self.frame_seconds).round() as u32).for_each(|_| self.frame([]));
    }

    /// Lets other threads finish loading and saving, and shows the result.
    pub(super) fn finish_tasks(&mut self) {
        if let Some(profile) = &mut self.view.flow.campaign.profile {
            profile.storage.files();
        }
        self.frame([]);
        while matches!(self.view.flow.screens.last(), Some((Screen::Loading, _))) {
            std::thread::yield_now();
            self.frame([]);
        }
    }

    pub(super) fn key(&self, key: Key, pressed: bool) -> Event {
        Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: self.modifiers }
    }

    /// Presses and releases within one frame.
    pub(super) fn tap(&mut self, key: Key) {
        self.frame([self.key(key, true), self.key(key, false)]);
        self.finish_tasks();
    }

    pub(super) fn hold(&mut self, key: Key, seconds: f64) {
        self.frame([self.key(key, true)]);
        self.wait(seconds - self.frame_seconds);
        self.frame([self.key(key, false)]);
    }

    pub(super) fn pad(&mut self, control: PadControl, value: f32) {
        self.view.pads.push([PadEvent::Moved(control, value)]);
    }

    pub(super) fn pad_tap(&mut self, control: PadControl) {
        [1.0, 0.0].into_iter().for_each(|value| self.pad(control, value));
        self.frame([]);
        self.finish_tasks();
    }

    pub(super) fn button(&self, pos: Pos2, pressed: bool) -> Event {
        Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: self.modifiers }
    }

    pub(super) fn click(&mut self, text: &str) {
        let at = self.find(text).unwrap_or_else(|| panic!("no {text:?} in {:?}", self.visible_text())).center();
        self.frame([Event::PointerMoved(at)]);
        self.frame([self.button(at, true), self.button(at, false)]);
        self.finish_tasks();
    }

    /// Walks from the start to the exit, and waits for the summary.
    pub(super) fn finish_level(&mut self) {
        self.hold(Key::W, 2.6);
        self.finish_tasks();
    }

    /// Each piece of text of the last frame that is in view, and where.
    pub(super) fn texts(&self) -> impl DoubleEndedIterator<Item = (&str, Rect)> {
        self.output.shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Text(text) if !text.galley.is_empty() => {
                let rect = text.galley.rect.translate(text.pos.to_vec2());
                rect.intersects(clipped.clip_rect).then(|| (text.galley.text(), rect))
            }
            _ => None,
        })
    }

    fn visible_text(&self) -> Vec<&str> {
        let mut texts: Vec<&str> = self.texts().map(|(text, _)| text).collect();
        texts.dedup();
        texts
    }

    pub(super) fn find(&self, wanted: &str) -> Option<Rect> {
        self.texts().rfind(|(text, _)| *text == wanted).map(|(_, rect)| rect)
    }

    pub(super) fn shows(&self, wanted: &str) -> bool {
        self.texts().any(|(text, _)| text.contains(wanted))
    }

    #[track_caller]
    pub(super) fn expect(&self, phrases: &[&str]) {
        phrases.iter().for_each(|text| assert!(self.shows(text), "no {text:?} in {:?}", self.visible_text()));
    }

    /// What the last frame asked of the window.
    pub(super) fn window_commands(&self) -> impl Iterator<Item = &ViewportCommand> {
        self.output.viewport_output.values().flat_map(|viewport| &viewport.commands)
    }

    pub(super) fn session(&self) -> &LevelSession {
        &self.view.flow.campaign.session
    }

    pub(super) fn player(&self) -> PlayerView {
        self.view.state().player(&self.session().level.world)
    }

    pub(super) fn bullets(&self) -> u32 {
        self.view.state().inventory().ammunition["bullets"]
    }

    pub(super) fn discard_audio(&self) {
        self.audio_commands.try_iter().for_each(drop);
    }

    /// Mixes the queued audio commands, lets `seconds` pass, and records the next tenth of a second.
    pub(super) fn record_after(&mut self, seconds: f32) -> Recording {
        self.audio_commands.try_iter().for_each(|command| self.mixer.handle(command));
        self.mixer.record(seconds);
        self.mixer.record(0.1)
    }
}
