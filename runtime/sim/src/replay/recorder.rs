//! A run's commands, with keyframes of the state so that seeking to any tick is quick.

use std::ops::RangeInclusive;

use ridgeline_formats::{
    player::{
        replay::{MAX_TICKS, Replay, ReplayStart, TICKS_PER_HASH},
        save::{LevelEntry, Save, Snapshot},
    },
    text::versioned::Version,
};

use super::history::RunHistory;
use crate::{Command, Event, RULES_VERSION, SaveError, Setup, State, World};

const FIRST_SPACING: usize = 120;
/// Beyond this many keyframes, every other one is dropped.
const MAX_KEYFRAMES: usize = 256;

/// Every method must be given the world that the recorder was made with, and a state that it gave or stepped.
#[derive(Clone)]
pub struct ReplayRecorder {
    /// Its hashes are of the states that were seen here, so they reach only as far as the run has been played.
    run: Replay,
    /// The state before command `index * spacing`.
    keyframes: Vec<State>,
    spacing: usize,
    history: RunHistory,
}

/// The replay of a run whose commands are already known.
pub fn record(level: &str, world: &World, progress: LevelEntry, commands: impl IntoIterator<Item = Command>) -> Replay {
    let ((mut recorder, mut state), mut events) = (ReplayRecorder::start(level, world, progress.into()), Vec::new());
    for command in commands {
        events.clear();
        recorder.step(&mut state, world, &command, &mut events);
    }
    recorder.to_replay(world, &state)
}

impl ReplayRecorder {
    pub fn start(level: &str, world: &World, setup: Setup) -> (Self, State) {
        let beginning = setup.start.map_or(ReplayStart::Start, |(feet, yaw)| ReplayStart::Placed(feet, yaw));
        Self::from_state(level, beginning, State::new(world, setup))
    }

    /// Starts recording from a state of another run, whose world may since have been edited.
    pub fn resume(level: &str, world: &World, state: &State) -> Result<(Self, State), SaveError> {
        let mut state = state.clone();
        state.rebind(world);
        // Goes through a save, since that is how the replay will begin.
        let save = state.to_save(world);
        let state = State::from_save(world, &save)?;
        Ok(Self::from_state(level, ReplayStart::Moment(save.snapshot), state))
    }

    /// Opens a replay on this world, whatever it was recorded on. If its starting snapshot can't be loaded here, it
    /// begins at the level's start.
    pub fn open(world: &World, replay: &Replay) -> (Self, State) {
        let from = |start| Self::start(&replay.level, world, Setup { start, ..replay.progress.clone().into() });
        let (mut recorder, state) = match &replay.beginning {
            ReplayStart::Start => from(None),
            ReplayStart::Placed(feet, yaw) => from(Some((*feet, *yaw))),
            ReplayStart::Moment(snapshot) => match initial_state(world, replay, snapshot) {
                Ok(state) => Self::from_state(&replay.level, replay.beginning.clone(), state),
                Err(_) => from(None),
            },
        };
        recorder.run.commands.clone_from(&replay.commands);
        recorder.run.invulnerability.clone_from(&replay.invulnerability);
        (recorder, state)
    }

    fn from_state(level: &str, beginning: ReplayStart, state: State) -> (Self, State) {
        // Hashing the content is slow for a large level, so it waits until a replay is asked for.
        let progress = state.progress.clone();
        let run = Replay { level: level.into(), rules: RULES_VERSION, progress, beginning, ..Replay::default() };
        (Self { run, keyframes: vec![state.clone()], spacing: FIRST_SPACING, history: RunHistory::new(&state) }, state)
    }

    /// For a world that plays the same as the one that it was made with, but may have other names.
    pub fn rebind(&mut self, world: &World) {
        for state in &mut self.keyframes {
            state.rebind(world);
        }
    }

    /// From the tick at which the recording begins to the last that it reaches.
    pub fn ticks(&self) -> RangeInclusive<u32> {
        let first = self.keyframes[0].tick;
        first..=first.saturating_add(self.run.commands.len() as u32)
    }

    /// How the level was begun.
    pub fn progress(&self) -> &LevelEntry {
        &self.run.progress
    }

    /// Why this run does not count as a win, if it was assisted.
    pub fn assist_reason(&self) -> Option<&'static str> {
        self.run.assist_reason()
    }

    /// Of the state after every `TICKS_PER_HASH` commands, as far as the run has been played here.
    pub fn hashes(&self) -> &[u64] {
        &self.run.hashes
    }

    /// As far as the run has been played here.
    pub fn history(&self) -> &RunHistory {
        &self.history
    }

    fn command_index(&self, state: &State) -> usize {
        state.tick.wrapping_sub(self.keyframes[0].tick) as usize
    }

    /// Plays one tick and records it, in place of all that was recorded from here on. The recording ends with the level.
    pub fn step(&mut self, state: &mut State, world: &World, command: &Command, events: &mut Vec<Event>) {
        let at = self.command_index(state);
        if state.outcome.is_some() || at > self.run.commands.len() || at >= MAX_TICKS {
            return state.step(world, command, events);
        }
        self.run.commands.truncate(at);
        self.run.hashes.truncate(at / TICKS_PER_HASH);
        self.run.invulnerability.retain(|&turned| (turned as usize) < at);
        self.keyframes.truncate(at / self.spacing + 1);
        self.history.truncate_after(state.tick);
        if self.run.is_invulnerable_at(at) != state.player.invulnerable {
            self.run.invulnerability.push(at as u32);
        }
        self.run.commands.push(*command);
        self.replay_step(state, world, events);
    }

    /// Plays the tick that was recorded next. False if there is none.
    pub fn replay_step(&mut self, state: &mut State, world: &World, events: &mut Vec<Event>) -> bool {
        let at = self.command_index(state);
        let Some(command) = self.run.commands.get(at) else { return false };
        state.set_invulnerable(self.run.is_invulnerable_at(at));
        let earlier = events.len();
        state.step(world, command, events);
        self.history.record_tick(state, &events[earlier..]);
        if at + 1 == (self.run.hashes.len() + 1) * TICKS_PER_HASH {
            self.run.hashes.push(state.hash());
        }
        if at + 1 == self.keyframes.len() * self.spacing {
            self.add_keyframe(state);
        }
        true
    }

    fn add_keyframe(&mut self, state: &mut State) {
        let scratch = state.scratch.take();
        self.keyframes.push(state.clone());
        state.scratch = scratch;
        if self.keyframes.len() > MAX_KEYFRAMES {
            self.keyframes = std::mem::take(&mut self.keyframes).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    /// Sets `state` to the last keyframe before `tick`, unless it is nearer already.
    fn seek_keyframe(&self, state: &mut State, tick: u32) {
        let wanted = (tick.saturating_sub(self.keyframes[0].tick) as usize).min(self.run.commands.len());
        let nearest = (wanted / self.spacing).min(self.keyframes.len() - 1);
        if !(nearest * self.spacing..=wanted).contains(&self.command_index(state)) {
            *state = self.keyframes[nearest].clone();
        }
    }

    /// Brings `state` to `tick`, or to the nearer end of the recording.
    pub fn seek(&mut self, state: &mut State, world: &World, tick: u32) {
        self.seek_keyframe(state, tick);
        let mut events = Vec::new();
        while state.tick < tick && self.replay_step(state, world, &mut events) {
            events.clear();
        }
    }

    /// The whole recording, wherever in it `state` is.
    pub fn to_replay(&mut self, world: &World, state: &State) -> Replay {
        let mut last = state.clone();
        self.seek(&mut last, world, u32::MAX);
        let turned_last = self.run.commands.len().checked_sub(1).map(|last| self.run.is_invulnerable_at(last));
        last.set_invulnerable(turned_last.unwrap_or(self.keyframes[0].player.invulnerable));
        Replay { content: world.run_hash(&self.run.progress), last_hash: last.hash(), ..self.run.clone() }
    }
}

/// The state that a replay began with, bound to this world.
pub(super) fn initial_state(world: &World, replay: &Replay, snapshot: &Snapshot) -> Result<State, SaveError> {
    let (progress, snapshot) = (replay.progress.clone(), snapshot.clone());
    let save = Save { version: Version, rules: replay.rules, content: replay.content, progress, snapshot };
    State::from_save(world, &save)
}
