//! One attempt at one level: steps the simulation in real time, and passes on what it reports.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    assets::{AssetKind, Assets},
    options::Options,
    save::Progress,
};
use ridgeline_sim::{Event, Outcome, State, TICK, view::Eye};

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
    /// How the level was begun.
    pub(super) progress: Progress,
    pub(super) effects: Effects,
    pub(super) feedback: Feedback,
    /// Degrees by which the weapon trails a turn.
    pub(super) sway: Vec2,
    /// From 0 at rest to 1 at a walk.
    pub(super) pace: f32,
    pub(super) seconds_since_end: f32,
    steering: Steering,
    /// Seconds of real time that no tick has covered yet.
    owed: f32,
    previous_strides: f32,
    events: Vec<Event>,
}

impl Session {
    pub(super) fn new(venue: Venue, state: State, progress: Progress, assets: &Assets) -> Self {
        let player = state.player(&venue.world);
        Self {
            effects: Effects::new(&venue.world.definitions().effects, assets),
            venue,
            state,
            progress,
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
        let mut setup = ridgeline_sim::Setup::from(progress.clone());
        setup.start = venue.start;
        let state = State::new(&venue.world, setup);
        Self::new(venue, state, progress, assets)
    }

    /// Has the effects decoded now, so that none is late the first time that it plays.
    pub(super) fn prepare_sounds(&self, audio: &Audio) {
        let definitions = self.venue.world.definitions();
        let loops = [&definitions.music.calm, &definitions.music.combat, &definitions.music.ambience];
        for (kind, path) in definitions.asset_paths() {
            if kind == AssetKind::File && !loops.iter().any(|music| music.as_ref() == Some(&path)) {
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
        // The fallen go on falling, but nobody shoots at a winner.
        if !matches!(self.state.outcome(), Some(Outcome::Finished { .. } | Outcome::Won)) {
            self.owed += seconds;
        }
        while self.owed >= TICK {
            self.owed -= TICK;
            self.tick(controls, options, audio);
            checkpoint |= self.events.contains(&Event::Checkpoint);
        }
        let player = self.state.player(&self.venue.world);
        let pace = if player.on_ground { (player.velocity.with_y(0.0).length() / 5.0).min(1.3) } else { 0.0 };
        let ease = 1.0 - (-10.0 * seconds).exp();
        self.pace += (pace - self.pace) * ease;
        self.sway = self.sway.lerp((-turned / seconds.max(0.001) * 0.012).clamp_length_max(3.0), ease);
        checkpoint
    }

    fn tick(&mut self, controls: Option<&Controls>, options: &Options, audio: &Audio) {
        let world = &self.venue.world;
        self.previous_strides = self.state.player(world).strides;
        self.events.clear();
        self.state.step(world, &self.steering.command(controls, options), &mut self.events);
        let eye = self.state.eye(world, 1.0);
        self.state.missiles(world, 1.0).for_each(|missile| self.effects.trail(&missile, eye.position));
        if self.events.is_empty() {
            return;
        }
        let muzzle = self.apparent_muzzle(&lens(&eye, options));
        for event in &self.events {
            if let Event::Sound { sound, position } = event {
                audio.send(Cue::Effect(sound.clone(), *position));
            }
            self.effects.show(event, eye.position, muzzle);
            self.feedback.note(event);
        }
    }

    /// The weapon is drawn through a lens of its own: this is the point of the level that its muzzle covers.
    fn apparent_muzzle(&self, camera: &Camera) -> Vec3 {
        let Some(held) = self.state.held_weapon(&self.venue.world, 1.0) else { return camera.position };
        let spread = |degrees: f32| (degrees.clamp(10.0, 150.0).to_radians() * 0.5).tan();
        let wider = spread(camera.vertical_fov_degrees) / spread(held.kind.field_of_view);
        camera.position + camera.orientation() * (held.muzzle * Vec3::new(wider, wider, 1.0))
    }

    /// The share of the way from the previous tick to the latest that is drawn.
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
            (eye.yaw, eye.pitch) = self.steering.aim.into();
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
    }
}
