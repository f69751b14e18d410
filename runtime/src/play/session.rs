//! One attempt at one level: the fixed-timestep loop, which passes events on to the effects, HUD and audio.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    assets::{AssetKind, Assets},
    options::Options,
    project::Visit,
    replay::Replay,
    save::Progress,
};
use ridgeline_sim::{Command, Event, Outcome, Recorder, Setup, State, TICK, view::Eye};

use super::{steering::Steering, venue::Venue};
use crate::{
    audio::{Audio, Cue},
    effects::Effects,
    hud::Feedback,
    input::Controls,
    render::Camera,
};

pub(super) struct Session {
    pub(super) venue: Venue,
    pub(super) state: State,
    pub(super) recorder: Recorder,
    /// Whether watching goes on past the end of the recording, with the player standing still.
    pub(super) runs_on: bool,
    pub(super) effects: Effects,
    pub(super) feedback: Feedback,
    /// Degrees by which the weapon trails a turn.
    pub(super) sway: Vec2,
    /// From 0 at rest to 1 at a walk.
    pub(super) pace: f32,
    pub(super) seconds_since_end: f32,
    steering: Steering,
    /// While the recording is watched, the aim a tick ago.
    watched_aim: Option<Vec2>,
    /// Seconds of real time that have not been simulated yet.
    owed: f32,
    previous_strides: f32,
    events: Vec<Event>,
}

impl Session {
    pub(super) fn new(venue: Venue, (recorder, state): (Recorder, State), assets: &Assets) -> Self {
        let player = state.player(&venue.world);
        Self {
            effects: Effects::new(&venue.world.definitions().effects, assets),
            venue,
            state,
            recorder,
            runs_on: false,
            watched_aim: None,
            feedback: Feedback::default(),
            sway: Vec2::ZERO,
            pace: 0.0,
            seconds_since_end: 0.0,
            steering: Steering::new(Vec2::new(player.yaw, player.pitch)),
            owed: 0.0,
            previous_strides: player.strides,
            events: Vec::new(),
        }
    }

    pub(super) fn at_start(venue: Venue, progress: Progress, assets: &Assets) -> Self {
        let run = Recorder::start(&venue.name, &venue.world, Setup { start: venue.start, ..progress.into() });
        Self::new(venue, run, assets)
    }

    /// The recording as far as `state`, if that is one of its moments, so that a reload still replays from the start.
    pub(super) fn rewound_to(&self, state: &State) -> Option<(Recorder, State)> {
        self.recorder.ticks().contains(&state.tick()).then_some(())?;
        let (mut recorder, mut then) = (self.recorder.clone(), self.state.clone());
        recorder.seek(&mut then, &self.venue.world, state.tick());
        (then.hash() == state.hash()).then_some((recorder, then))
    }

    pub(super) fn replay(&mut self) -> Replay {
        self.recorder.to_replay(&self.venue.world, &self.state)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.state.tick() >= *self.recorder.ticks().end()
    }

    fn aim(&self) -> Vec2 {
        let player = self.state.player(&self.venue.world);
        Vec2::new(player.yaw, player.pitch)
    }

    pub(super) fn seek(&mut self, tick: u32, assets: &Assets) {
        self.recorder.seek(&mut self.state, &self.venue.world, tick);
        self.effects = Effects::new(&self.venue.world.definitions().effects, assets);
        (self.feedback, self.sway, self.seconds_since_end) = (Feedback::default(), Vec2::ZERO, 0.0);
        self.previous_strides = self.state.player(&self.venue.world).strides;
        self.hold_still();
    }

    /// Shows the latest tick exactly, with no interpolation.
    pub(super) fn hold_still(&mut self) {
        (self.watched_aim, self.owed) = (Some(self.aim()), TICK * 0.999);
    }

    pub(super) fn take_control(&mut self) {
        (self.steering, self.watched_aim) = (Steering::new(self.aim()), None);
    }

    /// Plays `seconds` of the recording. False once there is no more.
    pub(super) fn watch(&mut self, seconds: f32, options: &Options, audio: Option<&Audio>) -> bool {
        self.effects.advance(seconds);
        self.feedback.advance(seconds);
        self.owed += seconds;
        while self.owed >= TICK {
            if self.is_at_end() && (!self.runs_on || self.state.outcome().is_some()) {
                self.hold_still();
                return false;
            }
            let aim = self.aim();
            (self.watched_aim, self.owed) = (Some(aim), self.owed - TICK);
            self.tick(self.is_at_end().then(|| Command::default().looking(aim.x, aim.y)), options, audio);
        }
        true
    }

    /// Has the effects decoded now, so that none is late the first time that it plays.
    pub(super) fn prepare_sounds(&self, audio: &Audio) {
        let definitions = self.venue.world.definitions();
        let loops = [&definitions.music.calm, &definitions.music.combat, &definitions.music.ambience];
        for (kind, path) in definitions.asset_paths() {
            if kind == AssetKind::Sound && !loops.iter().any(|music| music.as_ref() == Some(&path)) {
                audio.send(Cue::Prepare(path));
            }
        }
    }

    /// Plays `seconds` on, and returns whether a checkpoint was passed.
    pub(super) fn advance(
        &mut self,
        seconds: f32,
        controls: Option<&Controls>,
        options: &Options,
        audio: &Audio,
    ) -> bool {
        self.effects.advance(seconds);
        self.feedback.advance(seconds);
        let mut turned = Vec2::ZERO;
        if self.state.outcome().is_some() {
            self.seconds_since_end += seconds;
        } else if let Some(controls) = controls {
            self.steering.note_presses(controls, options);
            if !self.eye().scripted {
                turned = self.steering.look(controls, options, seconds);
            }
        }
        let mut checkpoint = false;
        // The simulation runs on after a death, but stops after a win so that the player can't be shot.
        if !matches!(self.state.outcome(), Some(Outcome::Finished { .. } | Outcome::Won)) {
            self.owed += seconds;
        }
        while self.owed >= TICK {
            self.owed -= TICK;
            let command = self.steering.command(controls, options);
            self.tick(Some(command), options, Some(audio));
            checkpoint |= self.events.contains(&Event::Checkpoint);
        }
        let player = self.state.player(&self.venue.world);
        let pace = if player.on_ground { (player.velocity.with_y(0.0).length() / 5.0).min(1.3) } else { 0.0 };
        let ease = 1.0 - (-10.0 * seconds).exp();
        self.pace += (pace - self.pace) * ease;
        self.sway = self.sway.lerp((-turned / seconds.max(0.001) * 0.012).clamp_length_max(3.0), ease);
        checkpoint
    }

    /// With no command, it plays the recorded one.
    fn tick(&mut self, command: Option<Command>, options: &Options, audio: Option<&Audio>) {
        let world = &self.venue.world;
        self.previous_strides = self.state.player(world).strides;
        self.events.clear();
        match command {
            Some(command) => self.recorder.step(&mut self.state, world, &command, &mut self.events),
            None => _ = self.recorder.replay_step(&mut self.state, world, &mut self.events),
        }
        let eye = self.state.eye(world, 1.0);
        self.state.missiles(world, 1.0).for_each(|missile| self.effects.trail(&missile, eye.position));
        if self.events.is_empty() {
            return;
        }
        let muzzle = self.apparent_muzzle(&lens(&eye, options));
        for event in &self.events {
            if let (Event::Sound { sound, position }, Some(audio)) = (event, audio) {
                audio.send(Cue::Effect(sound.clone(), *position));
            }
            self.effects.show(event, eye.position, muzzle);
            self.feedback.note(event);
        }
    }

    /// The view model has its own field of view: this is the world position that its muzzle appears at.
    fn apparent_muzzle(&self, camera: &Camera) -> Vec3 {
        let Some(held) = self.state.held_weapon(&self.venue.world, 1.0) else { return camera.position };
        let spread = |degrees: f32| (degrees.clamp(10.0, 150.0).to_radians() * 0.5).tan();
        let wider = spread(camera.vertical_fov_degrees) / spread(held.kind.field_of_view);
        camera.position + camera.orientation() * (held.muzzle * Vec3::new(wider, wider, 1.0))
    }

    /// How far between the previous tick and the latest the frame is, from 0 to 1.
    pub(super) fn blend(&self) -> f32 {
        self.owed / TICK
    }

    pub(super) fn seconds(&self) -> f32 {
        self.state.tick() as f32 * TICK + self.owed
    }

    pub(super) fn strides(&self) -> f32 {
        self.previous_strides
            + (self.state.player(&self.venue.world).strides - self.previous_strides).max(0.0) * self.blend()
    }

    pub(super) fn eye(&self) -> Eye {
        let mut eye = self.state.eye(&self.venue.world, self.blend());
        if !eye.scripted && self.state.outcome().is_none() {
            let between = |before: Vec2| {
                let turn = (self.aim() - before + 180.0).rem_euclid(Vec2::splat(360.0)) - 180.0;
                before + turn * self.blend()
            };
            (eye.yaw, eye.pitch) = self.watched_aim.map_or(self.steering.aim, between).into();
        }
        eye
    }
}

pub(super) fn lens(eye: &Eye, options: &Options) -> Camera {
    let half_height = (options.field_of_view.to_radians() * 0.5).tan() * 9.0 / 16.0;
    Camera {
        position: eye.position,
        yaw: eye.yaw,
        pitch: eye.pitch + eye.recoil,
        roll: eye.roll,
        vertical_fov_degrees: half_height.atan().to_degrees() * 2.0,
        parallel: None,
    }
}
