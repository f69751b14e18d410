//! What the runs of one level add up to.

use std::{collections::BTreeMap, fmt, sync::Arc};

use super::{level::PlaytestLevel, run::PlaytestRun};

#[derive(Clone)]
#[non_exhaustive]
pub struct LevelResults {
    pub level: Arc<PlaytestLevel>,
    /// In order of seed.
    pub runs: Vec<PlaytestRun>,
    pub(super) verdict: Verification,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verification {
    /// Won at the end of an unbroken line of wins from New game.
    Verified,
    NotVerified,
    /// With a new game's loadout, whatever the levels before it leave.
    PlayedAlone,
    /// By a player who can't be hurt, which proves nothing.
    Invulnerable,
}

/// Minutes and seconds.
pub fn format_seconds(seconds: f32) -> String {
    ridgeline_sim::format_time(seconds.round() as u32)
}

impl LevelResults {
    /// Of a level that was played on its own, whether the bot won it.
    pub fn is_verified(&self) -> bool {
        self.verdict == Verification::Verified || self.verdict == Verification::PlayedAlone && self.wins() > 0
    }

    /// Such runs can't be replayed.
    pub fn is_invulnerable(&self) -> bool {
        self.verdict == Verification::Invulnerable
    }

    pub fn wins(&self) -> usize {
        self.runs.iter().filter(|run| run.is_won()).count()
    }

    pub fn deaths(&self) -> usize {
        self.runs.iter().filter(|run| run.failure.as_ref().is_some_and(|failure| failure.died)).count()
    }

    /// That of the lowest winning seed.
    pub fn first_win(&self) -> Option<&PlaytestRun> {
        self.runs.iter().find(|run| run.is_won())
    }

    /// The median over the wins, or the higher of the middle two.
    pub fn median(&self, measure: impl Fn(&PlaytestRun) -> f32) -> Option<f32> {
        let mut values: Vec<_> = self.runs.iter().filter(|run| run.is_won()).map(measure).collect();
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied()
    }

    /// The shots of each kind that a win typically leaves.
    fn ammunition_left(&self) -> BTreeMap<&str, u32> {
        let kinds = self.runs.iter().filter(|run| run.is_won()).flat_map(|run| run.inventory.ammunition.keys());
        let left = |kind: &String| self.median(|run| run.inventory.ammunition.get(kind).copied().unwrap_or(0) as f32);
        kinds.map(|kind| (kind.as_str(), left(kind).unwrap_or(0.0) as u32)).collect()
    }

    /// What a win typically takes and leaves, if there was one.
    pub fn describe_wins(&self) -> Option<String> {
        let (seconds, health) = (self.median(PlaytestRun::seconds)?, self.median(|run| run.inventory.health)?);
        let (kills, enemies) =
            (self.median(|run| run.statistics.kills as f32)?, self.median(|run| run.statistics.enemies as f32)?);
        let shots: String = self.ammunition_left().iter().map(|(kind, shots)| format!(", {shots} {kind}")).collect();
        let time = format_seconds(seconds);
        Some(format!("A typical win takes {time}, kills {kills} of {enemies}, and leaves {health:.0} health{shots}"))
    }
}

/// The bot's failure proves nothing, so this never calls a level impossible.
impl fmt::Display for LevelResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (wins, deaths) = (self.wins(), self.deaths());
        let (name, runs) = (&self.level.name, self.runs.len());
        match self.verdict {
            Verification::Invulnerable => write!(f, "{name}: found the way in {wins} of {runs}, while invulnerable"),
            Verification::Verified if wins == 0 => write!(f, "{name}: verified, though the bot won 0 of {runs}"),
            Verification::Verified => write!(f, "{name}: verified, won {wins} of {runs}"),
            _ if wins == 0 => write!(f, "{name}: not verified, won 0 of {runs}"),
            Verification::NotVerified => {
                write!(f, "{name}: not verified, won {wins} of {runs} but in no chain of wins from New game")
            }
            Verification::PlayedAlone => write!(f, "{name}: won {wins} of {runs}, played on its own"),
        }?;
        match deaths {
            0 => Ok(()),
            1 => write!(f, ", 1 death"),
            _ => write!(f, ", {deaths} deaths"),
        }
    }
}
