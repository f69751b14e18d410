//! The proof that a game can be finished: wins from New game to the ending, each begun with what the last one left.

use std::fmt;

use ridgeline_formats::player::save::LevelEntry;
use ridgeline_sim::Destination;

use super::run::PlaytestRun;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Bot,
    Designer,
}

/// One link of a chain.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Win {
    pub level: String,
    pub winner: Winner,
    pub run: PlaytestRun,
    pub leads_to: Destination,
}

/// Why a chain stops short of the ending.
#[derive(Clone, Debug, PartialEq)]
pub enum ChainGap {
    /// No exits lead to the ending. The text says where they lead instead.
    NoEnding(String),
    /// A win of `level` that begins with `progress` would carry the chain on.
    NotWon { level: String, progress: LevelEntry, cause: String },
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WinChain {
    /// In the order of play. A level is here once for each visit.
    pub wins: Vec<Win>,
    /// None if the last win leads to the ending.
    pub gap: Option<ChainGap>,
}

impl WinChain {
    pub fn is_complete(&self) -> bool {
        self.gap.is_none()
    }

    /// Such as "valley, fort, the ending".
    pub fn route(&self) -> String {
        let levels = self.wins.iter().map(|win| win.level.clone());
        levels.chain(self.wins.last().map(|last| last.leads_to.to_string())).collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Display for ChainGap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoEnding(cause) => f.write_str(cause),
            Self::NotWon { level, cause, .. } => write!(f, "the chain of wins stops at {level}: {cause}"),
        }
    }
}

impl fmt::Display for WinChain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.gap {
            None => write!(f, "The game is verified by a chain of wins: {}", self.route()),
            Some(gap) => write!(f, "The game is not verified, since {gap}"),
        }
    }
}
