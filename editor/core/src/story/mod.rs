//! Editing triggers and their targets, doors and locks.

mod clause;
pub mod doors;
pub mod links;
mod need;
mod recipe;
mod sentence;
pub mod targets;
#[cfg(test)]
mod tests;

pub use clause::{Clause, Operand, Part, Phrase, Slot, UNCHOSEN, clauses};
pub use need::Need;
pub use recipe::Recipe;
pub use sentence::{Vocabulary, sentence};
