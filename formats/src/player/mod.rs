//! A player's data: input, options, saved games and replays.

pub mod command;
pub mod options;
pub mod replay;
pub mod save;
pub mod save_slots;
pub mod storage;
