//! What the runs of one level add up to.

use std::{collections::BTreeMap, fmt, sync::Arc};

use super::{course::Course, run::Run};

#[derive(Clone)]
#[non_exhaustive]
pub struct LevelReport {
    pub course: Arc<Course>,
    /// In order of seed.
    pub runs: Vec<Run>,
}

/// Minutes and seconds.
pub fn clock(seconds: f32) -> String {
    ridgeline_sim::clock(seconds.round() as u32)
}

impl LevelReport {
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
        let verdict = if wins > 0 { "verified" } else { "not verified" };
        write!(formatter, "{}: {verdict}, won {wins} of {}", self.course.name, self.runs.len())?;
        match deaths {
            0 => Ok(()),
            1 => write!(formatter, ", 1 death"),
            _ => write!(formatter, ", {deaths} deaths"),
        }
    }
}
