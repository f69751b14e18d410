//! The editor's replay controls: pausing, seeking in the recording, and taking control again.

use std::sync::Arc;

use ridgeline_formats::player::{options::Options, replay::Replay};
use ridgeline_sim::{Event, ReplayRecorder, State, TICK, TICKS_PER_SECOND, World};

use super::{
    level_session::LevelSession,
    play_view::PlayView,
    screen::{MenuAction, Screen},
};
use crate::{audio::AudioCommand, render::Camera, ui::RowInput};

impl PlayView {
    pub fn recorder(&self) -> &ReplayRecorder {
        &self.flow.campaign.session.recorder
    }

    /// The whole recording so far.
    pub fn replay(&mut self) -> Replay {
        self.flow.campaign.session.replay()
    }

    /// Puts another run of the same world in place of this one, paused at `state`.
    pub fn load_recording(&mut self, recorder: ReplayRecorder, state: State) {
        let campaign = &mut self.flow.campaign;
        campaign.session = LevelSession::new(campaign.session.level.clone(), (recorder, state), &campaign.assets);
        campaign.retry_point = campaign.this_level();
        self.set_replay_speed(0.0);
    }

    /// Goes on from `state` in a world whose scripts have changed, with nothing else interrupted.
    pub fn replace_world(&mut self, world: Arc<World>, recorder: ReplayRecorder, state: State) {
        let session = &mut self.flow.campaign.session;
        (session.level.world, session.recorder, session.state) = (world, recorder, state);
    }

    /// The `Printed` and `ScriptFailed` events since the last call.
    pub fn take_script_output(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.flow.campaign.session.script_output)
    }

    /// Whether the game has the mouse and the keys.
    pub fn is_in_control(&self) -> bool {
        self.flow.screens.is_empty()
    }

    /// How fast the recording is being watched, where 0 is paused. None during play and under a menu.
    pub fn replay_speed(&self) -> Option<f32> {
        self.flow.is_reviewing().then_some(self.flow.replay_speed)
    }

    /// Plays the recording at this speed until it ends. If it is at its end, the game goes on with no input.
    pub fn set_replay_speed(&mut self, speed: f32) {
        self.flow.review();
        let session = &mut self.flow.campaign.session;
        session.plays_past_end = session.is_at_end();
        self.flow.replay_speed = speed;
    }

    pub fn seek(&mut self, tick: u32) {
        self.set_replay_speed(0.0);
        let campaign = &mut self.flow.campaign;
        campaign.session.seek(tick, &campaign.assets);
        self.flow.audio.send(AudioCommand::StopEffects);
    }

    /// One tick on, past the end of the recording if need be.
    pub fn step(&mut self) {
        self.set_replay_speed(0.0);
        self.flow.campaign.session.update_replay(TICK, &self.flow.options, None);
    }

    /// Plays on from this tick. What was recorded after it is lost with the first new tick.
    pub fn take_control(&mut self) {
        self.flow.take_control();
        self.controls.consume();
        let campaign = &mut self.flow.campaign;
        if campaign.retry_point.label.seconds > campaign.session.state.tick() / TICKS_PER_SECOND {
            campaign.retry_point = campaign.this_level();
        }
    }

    pub fn restart(&mut self) {
        self.flow.apply(MenuAction::Restart, RowInput::Accept);
    }

    /// It holds for the ticks that are played from now on, not for those already recorded.
    pub fn set_invulnerable(&mut self, invulnerable: bool) {
        self.flow.invulnerable = invulnerable;
    }

    /// Draws the level from here, with no weapon or HUD, whenever the game is not being played.
    pub fn set_free_camera(&mut self, camera: Option<Camera>) {
        self.free_camera = camera;
    }

    /// The camera of the last frame.
    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn open_options(&mut self) {
        self.set_replay_speed(0.0);
        self.flow.apply(MenuAction::Open(Screen::Options), RowInput::Accept);
    }

    pub fn options(&self) -> &Options {
        &self.flow.options
    }

    /// The editor's window stays as it is.
    pub fn set_options(&mut self, options: Options) {
        self.flow.options = Options { full_screen: self.flow.options.full_screen, ..options };
    }
}
