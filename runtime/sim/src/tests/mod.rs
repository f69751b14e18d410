//! Scenarios, played through the public interface.

mod changed_level;
mod collision;
mod combat;
mod doors_and_lifts;
mod enemies;
mod harness;
mod holes;
mod kit;
mod models;
mod movement;
mod properties;
mod replays;
mod saves;
mod shapes;
mod story;
mod triggers;
mod walkable;
