//! One attempt at one level: the fixed-timestep loop, which passes events on to the effects, HUD and audio.

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    assets::{AssetKind, Assets},
    player::{options::Options, replay::Replay, save::LevelEntry},
    project::Visit,
};
use ridgeline_sim::{Combatant, Command, Event, Outcome, ReplayRecorder, Setup, State, TICK, view::CameraView};

use super::{death_view::DeathView, loaded_level::LoadedLevel, player_input::PlayerInput};
use crate::{
    audio::{Audio, AudioCommand},
    effects::ParticleEffects,
    hud::HudFeedback,
    input::Controls,
    render::Camera,
};

/// A shipped game never takes it.
const MAX_SCRIPT_OUTPUT: usize = 200;

/// In the camera's space.
const EMPTY_HAND: Vec3 = Vec3::new(0.2, -0.25, -0.3);

pub(super) struct LevelSession {
    pub(super) level: LoadedLevel,
    pub(super) state: State,
    pub(super) recorder: ReplayRecorder,
    /// Whether watching goes on past the end of the recording, with the player standing still.
    pub(super) plays_past_end: bool,
    pub(super) effects: ParticleEffects,
    pub(super) feedback: HudFeedback,
    /// Degrees by which the weapon trails a turn.
    pub(super) weapon_sway: Vec2,
    /// From 0 at rest to 1 at a walk.
    pub(super) head_bob: f32,
    pub(super) seconds_since_end: f32,
    /// What scripts have printed, and their failures, until the editor takes them.
    pub(super) script_output: Vec<Event>,
    input: PlayerInput,
    death_view: Option<DeathView>,
    /// While the recording is watched, the aim a tick ago.
    previous_replay_aim: Option<Vec2>,
    /// Seconds of real time that have not been simulated yet.
    accumulator: f32,
    previous_strides: f32,
    events: Vec<Event>,
}

impl LevelSession {
    pub(super) fn new(level: LoadedLevel, (recorder, state): (ReplayRecorder, State), assets: &Assets) -> Self {
        let player = state.player(&level.world);
        Self {
            effects: ParticleEffects::new(&level.world.definitions().effects, assets),
            level,
            state,
            recorder,
            plays_past_end: false,
            previous_replay_aim: None,
            feedback: HudFeedback::default(),
            weapon_sway: Vec2::ZERO,
            head_bob: 0.0,
            seconds_since_end: 0.0,
            script_output: Vec::new(),
            input: PlayerInput::new(Vec2::new(player.yaw, player.pitch)),
            death_view: None,
            accumulator: 0.0,
            previous_strides: player.strides,
            events: Vec::new(),
        }
    }

    pub(super) fn at_start(level: LoadedLevel, progress: LevelEntry, assets: &Assets) -> Self {
        let run = ReplayRecorder::start(&level.name, &level.world, Setup { start: level.start, ..progress.into() });
        Self::new(level, run, assets)
    }

    /// The recording as far as `state`, if that is one of its moments, so that a reload still replays from the start.
    pub(super) fn rewound_to(&self, state: &State) -> Option<(ReplayRecorder, State)> {
        self.recorder.ticks().contains(&state.tick()).then_some(())?;
        let (mut recorder, mut then) = (self.recorder.clone(), self.state.clone());
        recorder.seek(&mut then, &self.level.world, state.tick());
        (then.hash() == state.hash()).then_some((recorder, then))
    }

    pub(super) fn replay(&mut self) -> Replay {
        self.recorder.to_replay(&self.level.world, &self.state)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.state.tick() >= *self.recorder.ticks().end()
    }

    fn aim(&self) -> Vec2 {
        let player = self.state.player(&self.level.world);
        Vec2::new(player.yaw, player.pitch)
    }

    pub(super) fn seek(&mut self, tick: u32, assets: &Assets) {
        self.recorder.seek(&mut self.state, &self.level.world, tick);
        self.effects = ParticleEffects::new(&self.level.world.definitions().effects, assets);
        (self.feedback, self.weapon_sway, self.seconds_since_end) = (HudFeedback::default(), Vec2::ZERO, 0.0);
        self.death_view = None;
        self.previous_strides = self.state.player(&self.level.world).strides;
        self.snap_to_tick();
    }

    /// Shows the latest tick exactly, with no interpolation.
    pub(super) fn snap_to_tick(&mut self) {
        (self.previous_replay_aim, self.accumulator) = (Some(self.aim()), TICK * 0.999);
    }

    pub(super) fn take_control(&mut self) {
        (self.input, self.previous_replay_aim) = (PlayerInput::new(self.aim()), None);
    }

    /// Plays `seconds` of the recording. False once there is no more.
    pub(super) fn update_replay(&mut self, seconds: f32, options: &Options, audio: Option<&Audio>) -> bool {
        self.effects.update(seconds);
        self.feedback.update(seconds);
        self.accumulator += seconds;
        while self.accumulator >= TICK {
            if self.is_at_end() && (!self.plays_past_end || self.state.outcome().is_some()) {
                self.snap_to_tick();
                return false;
            }
            let aim = self.aim();
            (self.previous_replay_aim, self.accumulator) = (Some(aim), self.accumulator - TICK);
            self.tick(self.is_at_end().then(|| Command::default().looking(aim.x, aim.y)), options, audio);
        }
        true
    }

    /// Has the effects decoded now, so that none is late the first time that it plays.
    pub(super) fn preload_sounds(&self, audio: &Audio) {
        let definitions = self.level.world.definitions();
        let loops = [&definitions.music.calm, &definitions.music.combat, &definitions.music.ambience];
        for (kind, path) in definitions.asset_paths() {
            if kind == AssetKind::Sound && !loops.iter().any(|music| music.as_ref() == Some(&path)) {
                audio.send(AudioCommand::Preload(path));
            }
        }
        let sounds = self.level.unplaced.sounds.iter().chain(self.level.atmosphere.sounds());
        sounds.for_each(|path| audio.send(AudioCommand::Preload(path.clone())));
    }

    /// Plays `seconds` on, and returns whether a checkpoint was passed.
    pub(super) fn update(
        &mut self,
        seconds: f32,
        controls: Option<&Controls>,
        options: &Options,
        audio: &Audio,
    ) -> bool {
        self.effects.update(seconds);
        self.feedback.update(seconds);
        let mut turned = Vec2::ZERO;
        if self.state.outcome().is_some() {
            self.seconds_since_end += seconds;
        } else if let Some(controls) = controls {
            self.input.queue_presses(controls, options, self.state.menu(&self.level.world).as_ref());
            let eye = self.eye();
            if !eye.scripted {
                turned = self.input.look(controls, options, seconds, eye.zoom);
            }
        }
        let mut checkpoint = false;
        // The simulation runs on after a death, but stops after a win so that the player can't be shot.
        if !matches!(self.state.outcome(), Some(Outcome::Finished { .. } | Outcome::Won)) {
            self.accumulator += seconds;
        }
        while self.accumulator >= TICK {
            self.accumulator -= TICK;
            let command = self.input.command(controls, options);
            self.tick(Some(command), options, Some(audio));
            checkpoint |= self.events.contains(&Event::Checkpoint);
        }
        let player = self.state.player(&self.level.world);
        let head_bob = if player.on_ground { (player.velocity.with_y(0.0).length() / 5.0).min(1.3) } else { 0.0 };
        let ease = 1.0 - (-10.0 * seconds).exp();
        self.head_bob += (head_bob - self.head_bob) * ease;
        self.weapon_sway = self.weapon_sway.lerp((-turned / seconds.max(0.001) * 0.012).clamp_length_max(3.0), ease);
        checkpoint
    }

    /// With no command, it plays the recorded one.
    fn tick(&mut self, command: Option<Command>, options: &Options, audio: Option<&Audio>) {
        let world = &self.level.world;
        self.previous_strides = self.state.player(world).strides;
        self.events.clear();
        match command {
            Some(command) => self.recorder.step(&mut self.state, world, &command, &mut self.events),
            None => _ = self.recorder.replay_step(&mut self.state, world, &mut self.events),
        }
        self.death_view.iter_mut().for_each(|view| view.tick(world, &self.state));
        let eye = self.state.camera_view(world, 1.0);
        self.state.projectiles(world, 1.0).for_each(|projectile| self.effects.add_trail(&projectile, eye.position));
        if self.events.is_empty() {
            return;
        }
        let muzzle = self.apparent_muzzle(&eye_camera(&eye, options));
        for event in &self.events {
            if let (Event::Sound { sound, position }, Some(audio)) = (event, audio) {
                audio.send(AudioCommand::Effect(sound.clone(), *position));
            }
            match *event {
                Event::Teleported { who: Combatant::Player, yaw, .. } => {
                    self.input.aim.x = yaw;
                    self.previous_replay_aim.iter_mut().for_each(|aim| aim.x = yaw);
                }
                Event::Hurt { by, from, .. } if self.state.outcome() == Some(&Outcome::Died) => {
                    self.death_view = Some(DeathView::new(world, &self.state, by, from));
                }
                Event::Beam { by, from, to, beam } => {
                    self.effects.beams.add(by, [from, to], beam, self.state.tick(), eye.position);
                }
                _ => {}
            }
            self.effects.on_event(event, eye.position, muzzle);
            self.feedback.on_event(event);
            if matches!(event, Event::Printed(_) | Event::ScriptFailed(_))
                && self.script_output.len() < MAX_SCRIPT_OUTPUT
            {
                self.script_output.push(event.clone());
            }
        }
    }

    /// The view model has its own field of view: this is the world position that its muzzle appears at.
    pub(super) fn apparent_muzzle(&self, camera: &Camera) -> Vec3 {
        let Some(held) = self.state.held_weapon(&self.level.world, 1.0) else {
            return camera.position + camera.orientation() * EMPTY_HAND;
        };
        let spread = |degrees: f32| (degrees.to_radians() * 0.5).tan();
        let wider = spread(camera.vertical_fov_degrees) / spread(held.kind.field_of_view.clamp(10.0, 150.0));
        camera.position + camera.orientation() * (held.muzzle * Vec3::new(wider, wider, 1.0))
    }

    /// How far between the previous tick and the latest the frame is, from 0 to 1.
    pub(super) fn interpolation(&self) -> f32 {
        self.accumulator / TICK
    }

    pub(super) fn seconds(&self) -> f32 {
        self.state.tick() as f32 * TICK + self.accumulator
    }

    pub(super) fn strides(&self) -> f32 {
        self.previous_strides
            + (self.state.player(&self.level.world).strides - self.previous_strides).max(0.0) * self.interpolation()
    }

    pub(super) fn eye(&self) -> CameraView {
        let mut eye = self.state.camera_view(&self.level.world, self.interpolation());
        if !eye.scripted && self.state.outcome().is_none() {
            let between = |before: Vec2| {
                let turn = (self.aim() - before + 180.0).rem_euclid(Vec2::splat(360.0)) - 180.0;
                before + turn * self.interpolation()
            };
            (eye.yaw, eye.pitch) = self.previous_replay_aim.map_or(self.input.aim, between).into();
        } else if let Some(death) = &self.death_view {
            death.apply(&mut eye, self.state.player(&self.level.world).feet, self.interpolation());
            eye.under_water = self.level.world.water_depth(eye.position) > 0.0;
        }
        eye
    }
}

pub(super) fn eye_camera(eye: &CameraView, options: &Options) -> Camera {
    let half_height = (options.field_of_view.to_radians() * 0.5).tan() * 9.0 / 16.0 / eye.zoom;
    Camera {
        position: eye.position,
        yaw: eye.yaw,
        pitch: eye.pitch + eye.recoil,
        roll: eye.roll,
        vertical_fov_degrees: half_height.atan().to_degrees() * 2.0,
        orthographic: None,
    }
}
