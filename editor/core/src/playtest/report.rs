//! What the runs of one level add up to.

use std::{collections::BTreeMap, fmt, sync::Arc};

use super::{course::Course, run::Run};

#[derive(Clone)]
#[non_exhaustive]
pub struct LevelReport {
    pub course: Arc<Course>,
    /// In order of seed.
    pub runs: Vec<Run>,
    pub(super) verdict: Verdict,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// Won at the end of an unbroken line of wins from New game.
    Verified,
    NotVerified,
    /// With a new game's loadout, whatever the levels before it leave.
    PlayedAlone,
}

/// Minutes and seconds.
pub fn clock(seconds: f32) -> String {
    ridgeline_sim::clock(seconds.round() as u32)
}

impl LevelReport {
    /// Of a level that was played by itself, whether the bot won it.
    pub fn is_verified(&self) -> bool {
        self.verdict == Verdict::Verified || self.verdict == Verdict::PlayedAlone && self.wins() > 0
    }

    pub fn wins(&self) -> usize {
        self.runs.iter().filter(|run| run.is_won()).count()
    }

    pub fn deaths(&self) -> usize {
        self.runs.iter().filter(|run| run.failure.as_ref().is_some_and(|failure| failure.died)).count()
    }

    /// That of the lowest winning seed.
    pub fn first_win(&self) -> Option<&Run> {
        self.runs.iter().find(|run| run.is_won())
    }

    /// The median over the wins, or the higher of the middle two.
    pub fn typical(&self, measure: impl Fn(&Run) -> f32) -> Option<f32> {
        let mut values: Vec<_> = self.runs.iter().filter(|run| run.is_won()).map(measure).collect();
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied()
    }

    /// The shots of each kind that a win typically leaves.
    pub fn ammunition_left(&self) -> BTreeMap<&str, u32> {
        let kinds = self.runs.iter().filter(|run| run.is_won()).flat_map(|run| run.inventory.ammunition.keys());
        let left = |kind: &String| self.typical(|run| run.inventory.ammunition.get(kind).copied().unwrap_or(0) as f32);
        kinds.map(|kind| (kind.as_str(), left(kind).unwrap_or(0.0) as u32)).collect()
    }

    /// What a win typically takes and leaves, if there was one.
    pub fn describe_wins(&self) -> Option<String> {
        let (seconds, health) = (self.typical(Run::seconds)?, self.typical(|run| run.inventory.health)?);
        let (kills, enemies) =
            (self.typical(|run| run.statistics.kills as f32)?, self.typical(|run| run.statistics.enemies as f32)?);
        let shots: String = self.ammunition_left().iter().map(|(kind, shots)| format!(", {shots} {kind}")).collect();
        Some(format!(
            "A typical win takes {}, kills {kills} of {enemies}, and leaves {health:.0} health{shots}",
            clock(seconds)
        ))
    }
}

/// The bot's failure proves nothing, so this never calls a level impossible.
impl fmt::Display for LevelReport {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (wins, deaths) = (self.wins(), self.deaths());
        let (name, runs) = (&self.course.name, self.runs.len());
        match self.verdict {
            Verdict::Verified if wins == 0 => write!(formatter, "{name}: verified, though the bot won 0 of {runs}"),
            Verdict::Verified => write!(formatter, "{name}: verified, won {wins} of {runs}"),
            _ if wins == 0 => write!(formatter, "{name}: not verified, won 0 of {runs}"),
            Verdict::NotVerified => {
                write!(formatter, "{name}: not verified, won {wins} of {runs} but in no chain of wins from New game")
            }
            Verdict::PlayedAlone => write!(formatter, "{name}: won {wins} of {runs}, played by itself"),
        }?;
        match deaths {
            0 => Ok(()),
            1 => write!(formatter, ", 1 death"),
            _ => write!(formatter, ", {deaths} deaths"),
        }
    }
}
