//! A bot plays the game with a player's commands, over many seeds, and reports how it went.

mod bot;
mod difficulty;
mod level;
mod loading;
pub mod play_history;
mod playthrough;
mod progress;
mod report;
mod route_map;
mod run;
mod runner;
mod skill;
#[cfg(test)]
mod tests;
mod win_chain;

pub use difficulty::{DifficultyChart, SkillCurve, Supplies, chart_difficulty};
pub use level::PlaytestLevel;
pub use loading::{levels_of, load_levels};
pub use report::{LevelResults, format_seconds};
pub use route_map::{DEATH, FAILED_ROUTE, GAVE_UP, WON_ROUTE, draw_map, draw_routes};
pub use run::{PlaytestRun, RunFailure};
pub use runner::{Playtest, PlaytestSettings, find_chain, playtest, playtest_level, win_without};
pub use skill::Skill;
pub use win_chain::{ChainGap, Win, WinChain, Winner};
