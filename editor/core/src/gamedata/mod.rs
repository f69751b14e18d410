//! What a game's levels share: its definitions, and the list of the levels themselves.

mod category;
pub mod entries;
pub mod fit;
pub mod levels;
mod mend;
pub mod parcel;
mod rehearsal;
#[cfg(test)]
mod tests;

pub use category::Category;
pub use rehearsal::{Move, Rehearsal};
