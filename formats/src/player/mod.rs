pub mod command;
pub mod options;
pub mod replay;
pub mod save;
pub mod save_slots;
