//! A bot plays the game with a player's commands, over many seeds, and returns how it went.

mod bot;
mod campaign;
mod chain;
mod course;
mod courses;
mod map;
mod playthrough;
mod report;
mod run;
#[cfg(test)]
mod tests;

pub use campaign::{Playtest, Settings, find_chain, playtest, playtest_level};
pub use chain::{Chain, Gap, Win, Winner};
pub use course::Course;
pub use courses::{courses_of, load_courses};
pub use map::{DEATH, FAILED_ROUTE, GAVE_UP, WON_ROUTE, draw_map, draw_routes};
pub use report::{LevelReport, clock};
pub use run::{Failure, Run};
