//! Plays many seeds in parallel: of one level, or of the whole game. The number of threads changes no result.

use std::{collections::BTreeMap, sync::Arc};

use rayon::prelude::*;
use ridgeline_formats::{
    player::save::LevelEntry,
    project::{Id, definitions::Difficulty},
};

use super::{
    level::{Levels, PlaytestLevel},
    playthrough::{Playthrough, Visit, chain_length},
    progress::{OnProgress, RunCounter},
    report::{LevelResults, Verification},
    run::{PlaytestRun, RunOptions},
    skill::Skill,
    win_chain::WinChain,
};
use crate::game::level_graph::LevelGraph;

/// Seeds on which the bot tries to show a shortcut.
const SHORTCUT_TRIES: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaytestSettings {
    /// The seeds from 1 to this are played.
    pub seeds: u64,
    pub difficulty: Difficulty,
    pub skill: Skill,
    /// Tries only whether the way can be found. Such a run is no proof.
    pub invulnerable: bool,
    pub threads: usize,
}

impl Default for PlaytestSettings {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seeds: 10, difficulty: Difficulty::Normal, skill: Skill::default(), invulnerable: false, threads }
    }
}

impl PlaytestSettings {
    /// How each seed begins a level: as it did in some earlier results, or else as a new game.
    pub fn starts(self, earlier: Option<&LevelResults>) -> Vec<LevelEntry> {
        let carried =
            |seed: u64| earlier?.runs.iter().find(|run| run.progress.seed == seed)?.progress.inventory.clone();
        self.new_games().into_iter().map(|entry| LevelEntry { inventory: carried(entry.seed), ..entry }).collect()
    }

    fn verdict_alone(self) -> Verification {
        if self.invulnerable { Verification::Invulnerable } else { Verification::PlayedAlone }
    }

    fn new_games(self) -> Vec<LevelEntry> {
        (1..=self.seeds).map(|seed| LevelEntry { seed, difficulty: self.difficulty, inventory: None }).collect()
    }
}

#[non_exhaustive]
pub struct Playtest {
    /// In the game's order.
    pub levels: Vec<LevelResults>,
    /// None when one level was played on its own, or the player was invulnerable.
    pub chain: Option<WinChain>,
}

/// Each seed plays the level once, with a new game's loadout.
pub fn playtest_level(level: &Arc<PlaytestLevel>, settings: PlaytestSettings, report: OnProgress) -> Option<Playtest> {
    let counter = RunCounter::new(settings.seeds as f32, report);
    let runs =
        in_parallel(&settings.new_games(), settings.threads, |entry| play_counted(level, entry, settings, &counter))?;
    let results = LevelResults { level: level.clone(), runs, verdict: settings.verdict_alone() };
    Some(Playtest { levels: vec![results], chain: None })
}

/// Each seed looks for a chain of wins, and its first run of each level is reported.
pub fn playtest(levels: &Levels, settings: PlaytestSettings, on_progress: OnProgress) -> Option<Playtest> {
    let graph = graph_of(levels);
    let counter = RunCounter::new(settings.seeds as f32 * levels.len() as f32, on_progress);
    if settings.invulnerable {
        let play = |new_game: &LevelEntry| {
            run_of_each_level(levels, &mut BTreeMap::new(), new_game.clone(), settings, &counter)
        };
        let seeds = in_parallel(&settings.new_games(), settings.threads, play)?;
        let results = |(index, level): (usize, &Arc<PlaytestLevel>)| {
            let runs = seeds.iter().map(|runs| runs[index].clone()).collect();
            LevelResults { level: level.clone(), runs, verdict: Verification::Invulnerable }
        };
        return Some(Playtest { levels: levels.iter().enumerate().map(results).collect(), chain: None });
    }
    let play = |new_game: &LevelEntry| Playthrough::play(levels, &graph, new_game, settings.skill, &counter);
    let seeds = in_parallel(&settings.new_games(), settings.threads, |new_game| {
        let mut played = play(new_game)?;
        let runs = run_of_each_level(levels, &mut played.visits, new_game.clone(), settings, &counter)?;
        Some((played, runs))
    })?;
    let (mut playthroughs, runs): (Vec<_>, Vec<_>) = seeds.into_iter().unzip();
    if !playthroughs.iter().any(|played| played.chain.is_complete()) {
        playthroughs.extend(in_parallel(&designer_win_starts(levels, settings), settings.threads, play)?);
    }
    let no_runs = |level: &Arc<PlaytestLevel>| {
        let is_won = playthroughs.iter().any(|it| it.visits.get(&level.name).is_some_and(|visit| visit.is_won));
        let verdict = if is_won { Verification::Verified } else { Verification::NotVerified };
        LevelResults { level: level.clone(), runs: Vec::new(), verdict }
    };
    let mut results: Vec<_> = levels.iter().map(no_runs).collect();
    for of_seed in runs {
        results.iter_mut().zip(of_seed).for_each(|(results, run)| results.runs.push(run));
    }
    Some(Playtest { levels: results, chain: best_chain(playthroughs.into_iter().map(|played| played.chain)) })
}

/// The chain that `playtest` gives, found with no more seeds than it takes.
pub fn find_chain(levels: &Levels, settings: PlaytestSettings, on_progress: OnProgress) -> Option<WinChain> {
    let new_games = [settings.new_games(), designer_win_starts(levels, settings)].concat();
    let (graph, counter) = (graph_of(levels), RunCounter::new((new_games.len() * levels.len()) as f32, on_progress));
    let play =
        |new_game: &LevelEntry| Some(Playthrough::play(levels, &graph, new_game, settings.skill, &counter)?.chain);
    let mut chains = Vec::new();
    for batch in new_games.chunks(settings.threads.max(1)) {
        chains.extend(in_parallel(batch, settings.threads, play)?);
        if chains.iter().any(WinChain::is_complete) {
            break;
        }
    }
    best_chain(chains.into_iter())
}

fn graph_of(levels: &Levels) -> LevelGraph {
    LevelGraph::new(levels.iter().map(|level| (&level.name, &level.exits)))
}

/// A designer's win is likeliest to hold on the seed and difficulty that it was played with.
fn designer_win_starts(levels: &Levels, settings: PlaytestSettings) -> Vec<LevelEntry> {
    let (usual, mut new_games) = (settings.new_games(), Vec::new());
    for win in levels.iter().flat_map(|level| level.designer_wins.iter().flatten()) {
        let new_game = LevelEntry { inventory: None, ..win.progress.clone() };
        if !usual.contains(&new_game) && !new_games.contains(&new_game) {
            new_games.push(new_game);
        }
    }
    new_games
}

/// The first that is complete, or else the first of those that get furthest.
fn best_chain(chains: impl Iterator<Item = WinChain>) -> Option<WinChain> {
    chains.reduce(|best, chain| {
        let is_better = chain.is_complete() || chain_length(&chain.wins) > chain_length(&best.wins);
        if is_better && !best.is_complete() { chain } else { best }
    })
}

/// A level that the seed never reached is played with the inventory left by the one before it in the list.
fn run_of_each_level(
    levels: &Levels,
    visits: &mut BTreeMap<String, Visit>,
    mut progress: LevelEntry,
    settings: PlaytestSettings,
    counter: &RunCounter,
) -> Option<Vec<PlaytestRun>> {
    let mut runs = Vec::new();
    for level in levels {
        let mut first_run = None;
        if let Some(visit) = visits.get_mut(&level.name) {
            (progress, first_run) = (visit.progress.clone(), visit.first_run.take());
        }
        let run = first_run.or_else(|| play_counted(level, &progress, settings, counter))?;
        if run.is_won() {
            progress.inventory = Some(run.inventory.clone());
        }
        runs.push(run);
    }
    Some(runs)
}

/// A win that leaves a door or other barrier as it begins, to show a shortcut round it. None if the bot finds none.
pub fn win_without(level: &PlaytestLevel, barrier: Id, keep_going: &dyn Fn() -> bool) -> Option<PlaytestRun> {
    let options = RunOptions { untouched: Some(barrier), ..RunOptions::default() };
    let entry = |seed| LevelEntry { seed, difficulty: Difficulty::Easy, inventory: None };
    (1..=SHORTCUT_TRIES)
        .map_while(|seed| PlaytestRun::play(level, entry(seed), &options, keep_going))
        .find(PlaytestRun::is_won)
}

pub(super) fn play_counted(
    level: &PlaytestLevel,
    entry: &LevelEntry,
    settings: PlaytestSettings,
    counter: &RunCounter,
) -> Option<PlaytestRun> {
    let options = RunOptions { skill: settings.skill, invulnerable: settings.invulnerable, ..RunOptions::default() };
    let run = PlaytestRun::play(level, entry.clone(), &options, &|| counter.keep_going());
    run.inspect(|_| counter.count_run())
}

/// In the order of `new_games`. None if any was cancelled.
pub(super) fn in_parallel<T: Send>(
    new_games: &[LevelEntry],
    threads: usize,
    play: impl Fn(&LevelEntry) -> Option<T> + Sync,
) -> Option<Vec<T>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(new_games.len()).max(1));
    let pool = pool.build().expect("the system should be able to start a thread");
    // Runs differ widely in length, so each is a job of its own.
    pool.install(|| new_games.par_iter().with_max_len(1).map(&play).collect())
}
