//! What a game's levels share: its definitions, and the list of the levels themselves.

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
