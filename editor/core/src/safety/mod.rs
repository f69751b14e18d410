//! Keeping work through crashes and changes of name. Saving and backups are the document's own.

pub mod asset_move;
pub mod crash_log;
pub mod recovery;
#[cfg(test)]
mod tests;
