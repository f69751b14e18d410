//! Checks that a replay plays the same again, and whether it is a win.

use std::fmt;

use ridgeline_formats::{
    player::replay::{Replay, ReplayStart, TICKS_PER_HASH},
    text,
};

use super::recorder::{ReplayRecorder, initial_state};
use crate::{Outcome, RULES_VERSION, State, TICKS_PER_SECOND, World};

/// Why a replay fails verification.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayMismatch {
    /// It was made with this version of the rules.
    OtherRules(u32),
    OtherContent,
    /// Its starting snapshot, or the save made midway, could not be loaded.
    Unloadable(String),
    /// The state's hash differed from the recorded one by this tick.
    Diverged(u32),
    /// It was assisted in this way.
    Assisted(&'static str),
    NotWon,
}

impl fmt::Display for ReplayMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherRules(rules) => write!(f, "it was made with version {rules} of the rules, not {RULES_VERSION}"),
            Self::OtherContent => f.write_str("it was made on another version of the level or the game's data"),
            Self::Unloadable(cause) => write!(f, "a saved moment of it can't be loaded: {cause}"),
            Self::Diverged(tick) => {
                let time = crate::format_time(tick / TICKS_PER_SECOND);
                write!(f, "it plays differently from its recording by {time} (tick {tick})")
            }
            Self::Assisted(aid) => f.write_str(aid),
            Self::NotWon => f.write_str("it does not finish the level"),
        }
    }
}

impl std::error::Error for ReplayMismatch {}

/// Checks that it was recorded with these rules and this content. Plays nothing.
pub fn check_compatible(world: &World, replay: &Replay) -> Result<(), ReplayMismatch> {
    if replay.rules != RULES_VERSION {
        return Err(ReplayMismatch::OtherRules(replay.rules));
    }
    if replay.content == world.run_hash(&replay.progress) { Ok(()) } else { Err(ReplayMismatch::OtherContent) }
}

/// Plays it again, with a save and a load midway, and compares every hash. Returns the state that it ends in.
pub fn verify(world: &World, replay: &Replay) -> Result<State, ReplayMismatch> {
    check_compatible(world, replay)?;
    if let ReplayStart::Moment(snapshot) = &replay.beginning {
        initial_state(world, replay, snapshot).map_err(|error| ReplayMismatch::Unloadable(error.to_string()))?;
    }
    let ((mut recorder, mut state), mut events) = (ReplayRecorder::open(world, replay), Vec::new());
    for played in 1..=replay.commands.len() {
        events.clear();
        recorder.replay_step(&mut state, world, &mut events);
        let expected = || replay.hashes.get(played / TICKS_PER_HASH - 1);
        if played.is_multiple_of(TICKS_PER_HASH) && recorder.hashes().last() != expected() {
            return Err(ReplayMismatch::Diverged(state.tick));
        }
        if played == replay.commands.len() / 2 {
            state = save_and_reload(world, &state).map_err(|error| ReplayMismatch::Unloadable(error.to_string()))?;
        }
    }
    if state.hash() == replay.last_hash { Ok(state) } else { Err(ReplayMismatch::Diverged(state.tick)) }
}

/// Checks that it is an unassisted win of this level.
pub fn verify_proof(world: &World, replay: &Replay) -> Result<(), ReplayMismatch> {
    verify_win(world, replay).map(drop)
}

/// As [`verify_proof`], and returns the state in which the level is won.
pub fn verify_win(world: &World, replay: &Replay) -> Result<State, ReplayMismatch> {
    if let Some(aid) = replay.assist_reason() {
        return Err(ReplayMismatch::Assisted(aid));
    }
    let state = verify(world, replay)?;
    match state.outcome() {
        Some(Outcome::Finished { .. } | Outcome::Won) => Ok(state),
        _ => Err(ReplayMismatch::NotWon),
    }
}

/// Through its bytes, as a file would be.
fn save_and_reload(world: &World, state: &State) -> Result<State, Box<dyn std::error::Error>> {
    const NAME: &str = "the save made midway";
    let bytes = text::write(NAME, &state.to_save(world), 1)?;
    Ok(State::from_save(world, &text::read(NAME, &bytes)?)?)
}
