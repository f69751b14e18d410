//! A bot plays the game with a player's commands, over many seeds, and says how it went.

mod bot;
mod campaign;
mod course;
mod courses;
mod map;
mod report;
mod run;
#[cfg(test)]
mod tests;

pub use campaign::{Settings, lowest_wins, playtest};
pub use course::Course;
pub use courses::{courses_of, load_courses};
pub use map::{DEATH, FAILED_ROUTE, GAVE_UP, WON_ROUTE, draw_map, draw_routes};
pub use report::{LevelReport, clock};
pub use run::{Failure, Run};
