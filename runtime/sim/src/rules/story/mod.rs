//! The story's rules, run without bodies, for the editor's checks and its bot to search.
//!
//! A new event, condition, action or kind of state says here what it reads and writes. Nothing else needs to know.

mod footprint;
mod sim;
mod slice;
mod summary;

pub use footprint::{Fact, StoryIndex};
pub use sim::{StoryNews, StorySim};
pub use slice::StorySlice;
pub use summary::StoryAtom;
