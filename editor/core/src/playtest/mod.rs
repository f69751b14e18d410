//! A bot plays the game with a player's commands, over many seeds, and reports how it went.

mod bot;
mod level;
mod loading;
pub mod play_history;
mod playthrough;
mod progress;
mod report;
mod route_map;
mod run;
mod runner;
#[cfg(test)]
mod tests;
mod win_chain;

pub use level::PlaytestLevel;
pub use loading::{levels_of, load_levels};
pub use report::{LevelResults, format_seconds};
pub use route_map::{DEATH, FAILED_ROUTE, GAVE_UP, WON_ROUTE, draw_map, draw_routes};
pub use run::{PlaytestRun, RunFailure};
pub use runner::{Playtest, PlaytestSettings, find_chain, playtest, playtest_level};
pub use win_chain::{ChainGap, Win, WinChain, Winner};
