//! Scenarios, played through the public interface.

mod collision;
mod combat;
mod enemies;
mod fixtures;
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
mod updates;
mod walkable;
