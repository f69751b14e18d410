//! One search over a story's states, which serves both the checks and the bot.
//!
//! It learns what a trigger does only by running the game's own rules on a copy of the state. The player moves between
//! regions of the navigation grid, within each of which they can go anywhere and come back with nothing changed.

mod air;
mod arsenal;
mod barrier;
mod cause;
mod coverage;
mod crossing;
mod deeds;
mod explain;
mod gaps;
mod itinerary;
mod line_of_fire;
mod moves;
mod observed;
mod plan;
mod portals;
mod possibilities;
mod regions;
mod relocation;
mod search;
mod survey;

pub(crate) use arsenal::{reach_of, shots_to_kill};
pub(crate) use barrier::Barrier;
pub(crate) use explain::Explainer;
pub(crate) use moves::{MapMoves, Pace, Rules};
pub(crate) use observed::state_of;
pub(crate) use plan::{FULL_BUDGET, Guide, Plan, acts_of, find_plan, has_time_to_spare};
pub(crate) use possibilities::Possibilities;
pub(crate) use regions::RegionId;
pub(crate) use search::{Act, Limits, Order, Search, Situation, Step, is_won};
pub(crate) use survey::Survey;
