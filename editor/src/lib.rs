//! The Ridgeline editor: its window and its command line.

mod action;
mod app;
mod arranging;
mod brushes;
mod cli;
mod desk;
mod dialogs;
mod errands;
mod form;
mod game;
mod game_page;
mod guides;
mod guiding;
mod job;
mod keymap;
mod layout;
mod library;
mod logic;
mod menus;
mod messages;
mod navigator;
mod object_action;
mod panels;
mod playing;
mod playtests;
mod preferences;
mod screen_switch;
mod sheets;
mod shell;
mod snapshots;
mod start;
mod studio;
mod subforms;
mod tab;
mod template;
#[cfg(test)]
mod tests;
mod theme;
mod toolbox;
mod viewport;
mod watcher;
mod waypoint_modes;
mod wiring;
mod workspace;

pub use app::Editor;
pub use cli::run;
