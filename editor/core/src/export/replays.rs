//! The winning replays that are shipped with a game, and which levels they verify.

use std::{fmt, sync::Arc};

use ridgeline_formats::{Result, io::source::Files, player::replay::Replay};
use ridgeline_sim::{TICKS_PER_SECOND, format_time};

use crate::playtest::{ChainGap, PlaytestLevel, WinChain, Winner};

/// Whether an export proved that one level can be won.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelVerification {
    pub name: String,
    /// Its first win in the chain, or why it has none.
    pub run: Result<StoredRun, String>,
    /// The exported game itself has replayed that run.
    pub is_verified: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StoredRun {
    pub winner: Winner,
    pub seed: u64,
    pub seconds: u32,
}

impl fmt::Display for LevelVerification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let StoredRun { winner, seed, seconds } = match &self.run {
            Ok(run) => run,
            Err(cause) => return write!(f, "{} is not verified: {cause}", self.name),
        };
        let whose = match winner {
            Winner::Bot => format!("the bot's win on seed {seed}"),
            Winner::Designer => "your own win".into(),
        };
        let verdict = if self.is_verified { "is verified by" } else { "is not verified here, but is shipped with" };
        write!(f, "{} {verdict} {whose} ({})", self.name, format_time(*seconds))
    }
}

/// `was_run` says whether the exported game has replayed the chain.
pub(super) fn report(name: &str, chain: &WinChain, was_run: bool) -> LevelVerification {
    let run = match (chain.wins.iter().find(|win| win.level == name), &chain.gap) {
        (Some(win), _) => {
            let (seed, seconds) = (win.run.progress.seed, win.run.statistics.ticks / TICKS_PER_SECOND);
            Ok(StoredRun { winner: win.winner, seed, seconds })
        }
        (None, Some(ChainGap::NotWon { level, cause, .. })) if level == name => Err(cause.clone()),
        (None, Some(ChainGap::NotWon { level, .. })) => Err(format!("the chain of wins stops at {level}")),
        (None, Some(ChainGap::NoEnding(_))) => Err("the game has no way to its ending".into()),
        (None, None) => Err("the chain of wins does not pass through it".into()),
    };
    LevelVerification { name: name.into(), is_verified: was_run && run.is_ok(), run }
}

/// A replay for each visit to each level.
pub(super) fn to_files(chain: &WinChain, levels: &[Arc<PlaytestLevel>]) -> Result<Files> {
    let mut files = Files::new();
    for level in levels {
        for (visit, win) in chain.wins.iter().filter(|win| win.level == level.name).enumerate() {
            files.insert(Replay::nth_win_path(&level.name, visit), win.run.replay(level).to_bytes()?);
        }
    }
    Ok(files)
}
