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
    Command, Destination, Event, Outcome, State, TICK, TICKS_PER_SECOND, World, next_level, view::Statistics,
};

use super::{
    bot::{Bot, Briefing, GiveUp},
    level::PlaytestLevel,
    skill::Skill,
};
use crate::story::{Rules, state_of};

/// Two hours.
const MAX_TICKS: u32 = 120 * 60 * TICKS_PER_SECOND;
/// Metres between the points of a trail.
const TRAIL_SPACING: f32 = 0.6;

/// Ticks between two samples of the player's supplies.
const SAMPLE_TICKS: u32 = 15;

/// The player's supplies at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub feet: Vec3,
    pub health: f32,
    /// Of every kind that there is a weapon for.
    pub shots: u32,
    /// Since the level began.
    pub damage_taken: f32,
}

impl Sample {
    fn of(world: &World, state: &State) -> Self {
        let (inventory, weapons) = (state.inventory(), &world.definitions().weapons);
        let is_used = |name: &String| inventory.weapons.keys().any(|it| weapons[it].ammunition.as_ref() == Some(name));
        let shots =
            inventory.ammunition.iter().filter(|it| is_used(it.0)).fold(0_u32, |sum, it| sum.saturating_add(*it.1));
        Self {
            feet: state.player(world).feet,
            health: inventory.health,
            shots,
            damage_taken: state.statistics().damage_taken,
        }
    }
}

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
    pub(super) samples: Vec<Sample>,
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
    pub skill: Skill,
    pub invulnerable: bool,
    /// A door or other barrier that it must leave as it is.
    pub untouched: Option<Id>,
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
        state.set_invulnerable(options.invulnerable);
        let Some(survey) = level.survey(keep_going)? else {
            let (reason, place) = ("began where there is no floor to plan from".into(), state.player(world).feet);
            let failure = Some(RunFailure { died: false, reason, place, object: None });
            return Some(Self { failure, ..Self::ended(progress, &state, Vec::new()) });
        };
        let RunOptions { avoided_exits, skill, untouched, .. } = options;
        let untouched = untouched.map(|id| (id, state_of(world, &state, id)));
        let rules = Rules { avoided_exits: avoided_exits.clone(), untouched, ..Rules::default() };
        let briefing = Briefing { level, survey, avoided_exits, skill: *skill, keep_going };
        let (mut bot, mut samples) = (Bot::new(briefing, rules, progress.seed ^ (options.retry << 32)), Vec::new());
        let (mut commands, mut events, mut trail) = (Vec::new(), Vec::new(), vec![state.player(world).feet]);
        let failure = loop {
            if state.tick().is_multiple_of(TICKS_PER_SECOND) && !keep_going() {
                return None;
            }
            let feet = state.player(world).feet;
            if trail.last().is_some_and(|last| last.distance(feet) > TRAIL_SPACING) {
                trail.push(feet);
            }
            if state.tick().is_multiple_of(SAMPLE_TICKS) {
                samples.push(Sample::of(world, &state));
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
        samples.push(Sample::of(world, &state));
        keep_going().then(|| Self { failure, trail, samples, ..Self::ended(progress, &state, commands) })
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
        Self {
            progress,
            failure: None,
            statistics,
            inventory,
            trail: Vec::new(),
            samples: Vec::new(),
            commands,
            outcome,
        }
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
        let fired = events
            .iter()
            .rev()
            .find_map(|it| if let Event::Triggered { trigger } = it { Some(*trigger) } else { None });
        let cause = match fired {
            _ if player.breath <= 0.0 => "drowned".into(),
            Some(trigger) => format!("was killed by {}", level.title(trigger)),
            None if state.is_story_running() || !state.zones().is_empty() => "was killed by a trigger".into(),
            None => "fell to its death".into(),
        };
        return (cause, state.zones().first().copied());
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
