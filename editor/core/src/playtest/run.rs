//! One attempt at one level.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    player::{
        replay::Replay,
        save::{Inventory, LevelEntry},
    },
    project::{Id, definitions::Faction},
};
use ridgeline_sim::{
    Command, Destination, Event, Outcome, State, TICK, TICKS_PER_SECOND, next_level, view::Statistics,
};

use super::{
    bot::{Bot, GiveUp},
    level::PlaytestLevel,
};

/// Half an hour.
const MAX_TICKS: u32 = 30 * 60 * TICKS_PER_SECOND;
/// Metres between the points of a trail.
const TRAIL_SPACING: f32 = 0.6;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunFailure {
    /// The player died. Otherwise a trigger ended the attempt, or the bot gave up.
    pub died: bool,
    /// Text to follow "The bot".
    pub reason: String,
    pub place: Vec3,
    /// The killer, or what it could not get to.
    pub object: Option<Id>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlaytestRun {
    /// The seed, the difficulty and what was carried in.
    pub progress: LevelEntry,
    /// None for a win.
    pub failure: Option<RunFailure>,
    pub statistics: Statistics,
    /// At the end.
    pub inventory: Inventory,
    /// Where its feet went.
    pub trail: Vec<Vec3>,
    commands: Vec<Command>,
    outcome: Option<Outcome>,
}

/// How the bot goes about a run.
#[derive(Default)]
pub(super) struct RunOptions {
    /// Each number makes it play the same game differently.
    pub retry: u64,
    /// Exits and finishing triggers.
    pub avoided_exits: BTreeSet<Id>,
}

impl PlaytestRun {
    /// None if cancelled. `keep_going` is called once for each second of the game.
    pub(super) fn play(
        level: &PlaytestLevel,
        progress: LevelEntry,
        options: &RunOptions,
        keep_going: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let world = level.world();
        let mut state = State::new(world, progress.clone().into());
        let mut bot = Bot::new(level, &options.avoided_exits, progress.seed ^ (options.retry << 32));
        let (mut commands, mut events, mut trail) = (Vec::new(), Vec::new(), vec![state.player(world).feet]);
        let failure = loop {
            if state.tick().is_multiple_of(TICKS_PER_SECOND) && !keep_going() {
                return None;
            }
            let feet = state.player(world).feet;
            if trail.last().is_some_and(|last| last.distance(feet) > TRAIL_SPACING) {
                trail.push(feet);
            }
            let failure = |died: bool, (what, object): (String, Option<Id>)| {
                if let Some(GiveUp { reason, object, place }) = bot.stuck_reason() {
                    let reason = format!("{reason}. Later it {}", what.trim_end_matches(','));
                    return Some(RunFailure { died, reason, place: place.unwrap_or(feet), object });
                }
                let task = bot.describe_task(&state).map(|task| format!("{what} on its way to {task}"));
                let reason = task.unwrap_or_else(|| what.trim_end_matches(',').into());
                Some(RunFailure { died, reason, place: feet, object })
            };
            match state.outcome() {
                Some(Outcome::Finished { .. } | Outcome::Won) => break None,
                Some(Outcome::Died) => break failure(true, cause_of_death(level, &state, &events)),
                Some(Outcome::Lost(text)) => break failure(false, (format!("lost (\"{text}\")"), None)),
                None if state.tick() >= MAX_TICKS => break failure(false, ("ran out of time".into(), None)),
                None => {}
            }
            match bot.command(&state, &events) {
                Ok(command) => {
                    events.clear();
                    state.step(world, &command, &mut events);
                    commands.push(command);
                }
                Err(GiveUp { reason, object, place }) => {
                    break Some(RunFailure { died: false, reason, place: place.unwrap_or(feet), object });
                }
            }
        };
        trail.push(state.player(world).feet);
        Some(Self { failure, trail, ..Self::ended(progress, &state, commands) })
    }

    /// Plays recorded commands on the level as it is. None if they don't win it, or if cancelled.
    pub(super) fn from_commands(
        level: &PlaytestLevel,
        progress: LevelEntry,
        commands: &[Command],
        keep_going: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let world = level.world();
        let (mut state, mut events) = (State::new(world, progress.clone().into()), Vec::new());
        for (done, command) in commands.iter().enumerate() {
            if state.tick().is_multiple_of(TICKS_PER_SECOND) && !keep_going() {
                return None;
            }
            events.clear();
            state.step(world, command, &mut events);
            if let Some(outcome) = state.outcome() {
                let is_won = matches!(outcome, Outcome::Finished { .. } | Outcome::Won);
                return is_won.then(|| Self::ended(progress, &state, commands[..=done].to_vec()));
            }
        }
        None
    }

    fn ended(progress: LevelEntry, state: &State, commands: Vec<Command>) -> Self {
        let (statistics, inventory) = (state.statistics(), state.inventory().clone());
        let outcome = state.outcome().cloned();
        Self { progress, failure: None, statistics, inventory, trail: Vec::new(), commands, outcome }
    }

    /// None for a failure.
    pub(super) fn next_level(&self, levels: &[String], level: &str) -> Option<(Destination, LevelEntry)> {
        next_level(levels, level, self.outcome.as_ref()?, &self.progress, &self.inventory)
    }

    pub fn is_won(&self) -> bool {
        self.failure.is_none()
    }

    pub fn seconds(&self) -> f32 {
        self.statistics.ticks as f32 * TICK
    }

    /// Plays the commands again, to record them. `level` must be the one that was run.
    pub fn replay(&self, level: &PlaytestLevel) -> Replay {
        ridgeline_sim::record(&level.name, level.world(), self.progress.clone(), self.commands.iter().copied())
    }
}

/// `events` are those of the fatal tick.
fn cause_of_death(level: &PlaytestLevel, state: &State, events: &[Event]) -> (String, Option<Id>) {
    let (world, player) = (level.world(), state.player(level.world()));
    let hurt = events.iter().rfind(|event| matches!(event, Event::Hurt { .. }));
    let Some(&Event::Hurt { from: Some(source), .. }) = hurt else {
        let was_triggered = events.iter().any(|event| matches!(event, Event::Triggered { .. }));
        let cause = match player.breath <= 0.0 {
            true => "drowned",
            false if was_triggered || level.hazard_cost(player.feet, 1.0, |_| true) > 0.0 => "was killed by a trigger",
            false => "fell to its death",
        };
        return (cause.into(), None);
    };
    let enemies =
        state.characters(world).filter(|it| it.fighting && it.health > 0.0 && it.kind.side == Faction::Hostile);
    let enemies: Vec<_> = enemies.map(|character| (character.feet.distance(source), character.id)).collect();
    let nearest = enemies.iter().copied().min_by(|a, b| a.0.total_cmp(&b.0));
    let killer = nearest.filter(|&(distance, _)| distance < 3.0 || enemies.len() == 1).map(|(_, id)| id);
    let is_blast = events.iter().any(|event| matches!(event, Event::Explosion { .. }));
    let by = match killer {
        _ if is_blast => "an explosion".to_owned(),
        Some(id) => level.title(id),
        None => "enemy fire".to_owned(),
    };
    let has_shots = state.inventory().ammunition.values().any(|&shots| shots > 0);
    let situation = match enemies.len() {
        _ if !has_shots && !state.inventory().ammunition.is_empty() => ", out of ammunition,".to_owned(),
        0 | 1 => String::new(),
        count => format!(", in a fight with {count} enemies,"),
    };
    (format!("was killed by {by}{situation}"), killer)
}
