//! Scenarios, played through the public interface.

mod behaviours;
mod brushes;
mod changed_level;
mod collision;
mod combat;
mod doors_and_lifts;
mod enemies;
mod harness;
mod holes;
mod kit;
mod lights;
mod models;
mod movement;
mod properties;
mod replays;
mod saves;
mod scripts;
mod shapes;
mod story;
mod trigger_logic;
mod triggers;
mod walkable;
mod weapons_and_defences;
