//! Plays one seed from New game, depth first through the levels' exits, in search of a chain of wins.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow::{self, Break, Continue},
    sync::Arc,
};

use ridgeline_formats::player::{
    replay::Replay,
    save::{Inventory, LevelEntry},
};
use ridgeline_sim::Destination;

use super::{
    level::{Levels, PlaytestLevel},
    progress::RunCounter,
    run::{PlaytestRun, RunOptions},
    skill::Skill,
    win_chain::{ChainGap, Win, WinChain, Winner},
};
use crate::game::level_graph::LevelGraph;

/// The bot tries a level again after a death, as a player would, up to this many tries in all.
const MAX_TRIES: u64 = 3;
/// The orders in which a hub's exits can be taken are too many to try them all.
const RUNS_PER_EXIT: usize = 6;
const RUNS_PER_DESIGNER_WIN: usize = 4;

/// The result of one seed.
pub(super) struct Playthrough {
    /// The complete one, or else the one that got furthest.
    pub chain: WinChain,
    /// By name, the levels that it reached from New game.
    pub visits: BTreeMap<String, Visit>,
}

pub(super) struct Visit {
    /// How the level was first entered, and the bot's first run of it.
    pub progress: LevelEntry,
    pub first_run: Option<PlaytestRun>,
    pub is_won: bool,
}

type ExitSet = BTreeSet<Destination>;

enum Stop {
    Ending,
    OutOfRuns,
    Cancelled,
}

struct ChainSearch<'a> {
    levels: &'a Levels,
    graph: &'a LevelGraph,
    counter: &'a RunCounter<'a>,
    skill: Skill,
    runs_left: usize,
    path: Vec<Win>,
    furthest: Option<WinChain>,
    visits: BTreeMap<String, Visit>,
}

impl Playthrough {
    /// None if cancelled. Only the bot's first run of each level is counted.
    pub(super) fn play(
        levels: &Levels,
        graph: &LevelGraph,
        start: &LevelEntry,
        skill: Skill,
        counter: &RunCounter,
    ) -> Option<Self> {
        if let Some(cause) = graph.describe_unreachable_ending() {
            let chain = WinChain { wins: Vec::new(), gap: Some(ChainGap::NoEnding(cause)) };
            return Some(Self { chain, visits: BTreeMap::new() });
        }
        let allowance = |level: &Arc<PlaytestLevel>| {
            graph.destinations(&level.name).count() * RUNS_PER_EXIT + level.designer_wins.len() * RUNS_PER_DESIGNER_WIN
        };
        let (runs_left, visits) = (levels.iter().map(allowance).sum(), BTreeMap::new());
        let mut search =
            ChainSearch { levels, graph, counter, skill, runs_left, path: Vec::new(), furthest: None, visits };
        let chain = match search.enter(levels.first()?, start) {
            Break(Stop::Cancelled) => return None,
            Break(Stop::Ending) => WinChain { wins: search.path, gap: None },
            Break(Stop::OutOfRuns) | Continue(()) => search.furthest?,
        };
        Some(Self { chain, visits: search.visits })
    }
}

/// The number of different exits taken, and then of those that the designer took, which breaks ties.
pub(super) fn chain_length(wins: &[Win]) -> (usize, usize) {
    let exits = |wins: &mut dyn Iterator<Item = &Win>| {
        wins.map(|win| (win.level.clone(), win.leads_to.clone())).collect::<BTreeSet<_>>().len()
    };
    (exits(&mut wins.iter()), exits(&mut wins.iter().filter(|win| win.winner == Winner::Designer)))
}

/// Whether `now` holds a weapon, or more of some ammunition, than `before`.
fn has_gained(now: &Option<Inventory>, before: &Option<Inventory>) -> bool {
    let (Some(now), Some(before)) = (now, before) else { return now.is_some() };
    now.weapons.keys().any(|name| !before.weapons.contains_key(name))
        || now.ammunition.iter().any(|(name, &shots)| shots > before.ammunition.get(name).copied().unwrap_or(0))
}

impl ChainSearch<'_> {
    fn enter(&mut self, level: &PlaytestLevel, progress: &LevelEntry) -> ControlFlow<Stop> {
        self.note_arrival(level, progress);
        let exits: BTreeSet<_> = self.graph.destinations(&level.name).cloned().collect();
        let earlier = || self.path.iter().filter(|win| win.level == level.name);
        let taken: BTreeSet<_> = earlier().map(|win| win.leads_to.clone()).collect();
        // An exit is worth taking again only with a new weapon or more ammunition.
        let repeats = earlier().filter(|win| !has_gained(&progress.inventory, &win.run.progress.inventory));
        let dead_ends = exits.iter().filter(|exit| !self.graph.leads_to_ending(exit));
        let useless: BTreeSet<_> = dead_ends.chain(repeats.map(|win| &win.leads_to)).cloned().collect();

        // A win that was played from this very start is the likeliest to carry the chain on.
        let (exact, others): (Vec<_>, Vec<_>) =
            level.designer_wins.iter().flatten().partition(|win| win.progress == *progress);
        exact.into_iter().try_for_each(|win| self.try_designer_win(level, progress, win, &useless))?;
        let mut tried = useless.clone();
        self.try_exits(level, progress, &exits, &taken, &mut tried)?;
        if !taken.is_empty() {
            self.try_exits(level, progress, &exits, &(&exits - &taken), &mut tried)?;
        }
        // Even by an exit that the bot has taken, since the designer may leave with more.
        others.into_iter().try_for_each(|win| self.try_designer_win(level, progress, win, &useless))
    }

    fn note_arrival(&mut self, level: &PlaytestLevel, progress: &LevelEntry) {
        let visit = || Visit { progress: progress.clone(), first_run: None, is_won: false };
        self.visits.entry(level.name.clone()).or_insert_with(visit);
        if self.furthest.as_ref().is_none_or(|chain| chain_length(&self.path) > chain_length(&chain.wins)) {
            let cause = self.why_not_won(level);
            let gap = ChainGap::NotWon { level: level.name.clone(), progress: progress.clone(), cause };
            self.furthest = Some(WinChain { wins: self.path.clone(), gap: Some(gap) });
        }
    }

    fn why_not_won(&self, level: &PlaytestLevel) -> String {
        let is_choice = self.graph.destinations(&level.name).count() > 1;
        let onward = if is_choice { " by an exit that leads on" } else { "" };
        let carried = self.path.last().map(|last| format!(" with what {} left", last.level)).unwrap_or_default();
        let own = match level.designer_wins.iter().find_map(|win| win.as_ref().err()) {
            Some(error) => format!(", and your own win can't be read ({error})"),
            None if level.designer_wins.is_empty() => String::new(),
            None => ", and nor do the controls of your own win".into(),
        };
        format!("the bot did not finish it{onward}{carried}{own}")
    }

    /// Has the bot leave by one exit after another, other than those `tried` and those `put_off`.
    fn try_exits(
        &mut self,
        level: &PlaytestLevel,
        progress: &LevelEntry,
        exits: &ExitSet,
        put_off: &ExitSet,
        tried: &mut ExitSet,
    ) -> ControlFlow<Stop> {
        loop {
            let avoided = &*tried | put_off;
            if exits.is_subset(&avoided) {
                return Continue(());
            }
            let run = self.run_bot(level, progress, &avoided)?;
            match run.next_level(&self.graph.levels, &level.name) {
                Some((leads_to, next)) if tried.insert(leads_to.clone()) => {
                    self.follow_win(Win { level: level.name.clone(), winner: Winner::Bot, run, leads_to }, &next)?
                }
                _ => return Continue(()),
            }
        }
    }

    /// Returns the last of its tries.
    fn run_bot(
        &mut self,
        level: &PlaytestLevel,
        entry: &LevelEntry,
        avoid: &ExitSet,
    ) -> ControlFlow<Stop, PlaytestRun> {
        let leads_to = |outcome| Destination::after(&self.graph.levels, &level.name, outcome);
        let avoided = level.exits.iter().filter(|(_, outcome)| leads_to(outcome).is_some_and(|it| avoid.contains(&it)));
        let mut attempt = RunOptions {
            avoided_exits: avoided.map(|&(id, _)| id).collect(),
            skill: self.skill,
            ..RunOptions::default()
        };
        loop {
            self.spend_run()?;
            let Some(run) = PlaytestRun::play(level, entry.clone(), &attempt, &|| self.counter.keep_going()) else {
                return Break(Stop::Cancelled);
            };
            if let Some(visit) = self.visits.get_mut(&level.name).filter(|visit| visit.first_run.is_none()) {
                visit.first_run = Some(run.clone());
                self.counter.count_run();
            }
            attempt.retry += 1;
            if attempt.retry == MAX_TRIES || !run.failure.as_ref().is_some_and(|failure| failure.died) {
                return Continue(run);
            }
        }
    }

    fn try_designer_win(
        &mut self,
        level: &PlaytestLevel,
        progress: &LevelEntry,
        designer_win: &Replay,
        useless: &ExitSet,
    ) -> ControlFlow<Stop> {
        self.spend_run()?;
        let keep_going = || self.counter.keep_going();
        let run = PlaytestRun::from_commands(level, progress.clone(), &designer_win.commands, &keep_going);
        if !keep_going() {
            return Break(Stop::Cancelled);
        }
        let Some(run) = run else { return Continue(()) };
        match run.next_level(&self.graph.levels, &level.name) {
            Some((leads_to, next)) if !useless.contains(&leads_to) => {
                self.follow_win(Win { level: level.name.clone(), winner: Winner::Designer, run, leads_to }, &next)
            }
            _ => Continue(()),
        }
    }

    fn spend_run(&mut self) -> ControlFlow<Stop> {
        let Some(left) = self.runs_left.checked_sub(1) else { return Break(Stop::OutOfRuns) };
        self.runs_left = left;
        Continue(())
    }

    fn follow_win(&mut self, win: Win, next: &LevelEntry) -> ControlFlow<Stop> {
        if let Some(visit) = self.visits.get_mut(&win.level) {
            visit.is_won = true;
        }
        let destination = win.leads_to.clone();
        self.path.push(win);
        let Destination::Level(name) = destination else { return Break(Stop::Ending) };
        if let Some(level) = self.levels.iter().find(|level| level.name == name) {
            self.enter(level, next)?;
        }
        self.path.pop();
        Continue(())
    }
}
