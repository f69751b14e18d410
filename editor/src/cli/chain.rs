//! A chain of wins as `playtest` and `export` print it in JSON.

use ridgeline_editor_core::playtest::{Win, WinChain, Winner};
use ridgeline_sim::Destination;
use serde_json::{Value, json};

pub(super) fn winner_name(winner: Winner) -> &'static str {
    match winner {
        Winner::Bot => "bot",
        Winner::Designer => "designer",
    }
}

pub(super) fn wins_json(chain: &WinChain) -> Vec<Value> {
    let win_json = |win: &Win| {
        let next = match &win.leads_to {
            Destination::Level(name) => Some(name),
            Destination::Ending => None,
        };
        let (winner, seed, seconds) = (winner_name(win.winner), win.run.progress.seed, win.run.seconds() as u32);
        json!({"level": win.level, "winner": winner, "seed": seed, "seconds": seconds, "next": next})
    };
    chain.wins.iter().map(win_json).collect()
}

/// Why it stops short of the ending, if it does.
pub(super) fn reason(chain: &WinChain) -> Option<String> {
    chain.gap.as_ref().map(ToString::to_string)
}
