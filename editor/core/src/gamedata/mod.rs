//! The game as a whole: its definitions, its list of levels, and how the levels lead to each other.

pub mod entries;
pub mod fit;
pub mod levels;
pub(crate) mod mend;
pub mod parcel;
mod rehearsal;
#[cfg(test)]
mod tests;

pub use rehearsal::{Move, Rehearsal};
pub use ridgeline_formats::project::definitions::Category;
