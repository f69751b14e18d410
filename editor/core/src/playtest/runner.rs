//! Plays many seeds in parallel: of one level, or of the whole game.
//!
//! `on_progress` is given the fraction that is done, and cancels by returning false. The number of threads changes no
//! result.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use ridgeline_formats::{player::save::LevelEntry, project::definitions::Difficulty};

use super::{
    level::PlaytestLevel,
    playthrough::{Playthrough, chain_length},
    report::{LevelResults, Verification},
    run::{PlaytestRun, RunOptions},
    win_chain::WinChain,
};
use crate::game::level_graph::LevelGraph;

type OnProgress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlaytestSettings {
    /// The seeds from 1 to this are played.
    pub seeds: u64,
    pub difficulty: Difficulty,
    pub threads: usize,
}

impl Default for PlaytestSettings {
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { seeds: 10, difficulty: Difficulty::Normal, threads }
    }
}

impl PlaytestSettings {
    fn new_games(self) -> Vec<LevelEntry> {
        (1..=self.seeds).map(|seed| LevelEntry { seed, difficulty: self.difficulty, inventory: None }).collect()
    }
}

#[non_exhaustive]
pub struct Playtest {
    /// In the game's order.
    pub levels: Vec<LevelResults>,
    /// None when one level was played by itself.
    pub chain: Option<WinChain>,
}

/// Each seed plays the level once, with a new game's loadout.
pub fn playtest_level(
    course: &Arc<PlaytestLevel>,
    settings: PlaytestSettings,
    on_progress: OnProgress,
) -> Option<Playtest> {
    let done = AtomicUsize::new(0);
    let keep_going = || on_progress(done.load(Relaxed) as f32 / settings.seeds as f32);
    let runs = in_parallel(&settings.new_games(), settings.threads, |progress| {
        PlaytestRun::play(course, progress.clone(), &RunOptions::default(), &keep_going)
            .inspect(|_| _ = done.fetch_add(1, Relaxed))
    })?;
    let level = LevelResults { level: course.clone(), runs, verdict: Verification::PlayedAlone };
    Some(Playtest { levels: vec![level], chain: None })
}

/// Each seed looks for a chain of wins, and its first run of each level is reported.
pub fn playtest(
    courses: &[Arc<PlaytestLevel>],
    settings: PlaytestSettings,
    on_progress: OnProgress,
) -> Option<Playtest> {
    let (graph, done) = (graph_of(courses), AtomicUsize::new(0));
    let fraction = || done.load(Relaxed) as f32 / (settings.seeds as f32 * courses.len() as f32).max(1.0);
    let (keep_going, count_run) = (|| on_progress(fraction().min(1.0)), || _ = done.fetch_add(1, Relaxed));
    let seeds = in_parallel(&settings.new_games(), settings.threads, |new_game| {
        let mut played = Playthrough::play(courses, &graph, new_game.clone(), &keep_going, &count_run)?;
        let runs = run_of_each_level(courses, &mut played, new_game.clone(), &keep_going, &count_run)?;
        Some((played, runs))
    })?;
    let (mut playthroughs, runs): (Vec<_>, Vec<_>) = seeds.into_iter().unzip();
    if !playthroughs.iter().any(|played| played.chain.is_complete()) {
        let own = designer_win_starts(courses, settings);
        let play = |new_game: &LevelEntry| Playthrough::play(courses, &graph, new_game.clone(), &keep_going, &|| ());
        playthroughs.extend(in_parallel(&own, settings.threads, play)?);
    }
    let mut levels: Vec<_> = (courses.iter())
        .map(|course| {
            let is_won = playthroughs.iter().any(|it| it.visits.get(&course.name).is_some_and(|visit| visit.is_won));
            let verdict = if is_won { Verification::Verified } else { Verification::NotVerified };
            LevelResults { level: course.clone(), runs: Vec::new(), verdict }
        })
        .collect();
    for of_seed in runs {
        levels.iter_mut().zip(of_seed).for_each(|(level, run)| level.runs.push(run));
    }
    Some(Playtest { levels, chain: best_chain(playthroughs.into_iter().map(|played| played.chain)) })
}

/// The chain that `playtest` gives, found with no more seeds than it takes.
pub fn find_chain(
    levels: &[Arc<PlaytestLevel>],
    settings: PlaytestSettings,
    on_progress: OnProgress,
) -> Option<WinChain> {
    let (graph, done) = (graph_of(levels), AtomicUsize::new(0));
    let new_games = [settings.new_games(), designer_win_starts(levels, settings)].concat();
    let keep_going = || on_progress(done.load(Relaxed) as f32 / (new_games.len() * levels.len()).max(1) as f32);
    let play = |new_game: &LevelEntry| {
        Some(
            Playthrough::play(levels, &graph, new_game.clone(), &keep_going, &|| _ = done.fetch_add(1, Relaxed))?.chain,
        )
    };
    let mut chains = Vec::new();
    for batch in new_games.chunks(settings.threads.max(1)) {
        chains.extend(in_parallel(batch, settings.threads, play)?);
        if chains.iter().any(WinChain::is_complete) {
            break;
        }
    }
    best_chain(chains.into_iter())
}

fn graph_of(levels: &[Arc<PlaytestLevel>]) -> LevelGraph {
    LevelGraph::new(levels.iter().map(|level| (&level.name, &level.exits)))
}

/// A designer's win is likeliest to hold on the seed and difficulty that it was played with.
fn designer_win_starts(levels: &[Arc<PlaytestLevel>], settings: PlaytestSettings) -> Vec<LevelEntry> {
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
    levels: &[Arc<PlaytestLevel>],
    played: &mut Playthrough,
    mut progress: LevelEntry,
    keep_going: &dyn Fn() -> bool,
    count_run: &dyn Fn(),
) -> Option<Vec<PlaytestRun>> {
    let mut runs = Vec::new();
    for level in levels {
        let mut first_run = None;
        if let Some(visit) = played.visits.get_mut(&level.name) {
            (progress, first_run) = (visit.progress.clone(), visit.first_run.take());
        }
        let play =
            || PlaytestRun::play(level, progress.clone(), &RunOptions::default(), keep_going).inspect(|_| count_run());
        let run = first_run.or_else(play)?;
        if run.is_won() {
            progress.inventory = Some(run.inventory.clone());
        }
        runs.push(run);
    }
    Some(runs)
}

/// In the order of `new_games`. None if any was cancelled.
fn in_parallel<T: Send>(
    new_games: &[LevelEntry],
    threads: usize,
    play: impl Fn(&LevelEntry) -> Option<T> + Sync,
) -> Option<Vec<T>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(new_game) = new_games.get(index) else { return Some(results) };
            results.push((index, play(new_game)?));
        }
    };
    let shares: Option<Vec<_>> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..threads.min(new_games.len()).max(1)).map(|_| scope.spawn(work)).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    let mut results: Vec<_> = shares?.into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    Some(results.into_iter().map(|(_, result)| result).collect())
}
