//! The story's rules, run without bodies, for the editor's checks and its bot to search.
//!
//! A new event, condition, action or kind of state says here what it reads and writes. Nothing else needs to know.

mod footprint;
mod sim;
mod slice;
mod summary;

pub use footprint::{Doubt, Fact, Footprint, StoryIndex};
pub use sim::{StoryNews, StorySim};
pub use slice::StorySlice;
pub use summary::StoryAtom;

use ridgeline_formats::project::Id;

/// The scripts of the level, the player and the weapons fire together, under this id.
pub const LEVEL_SCRIPTS: Id = crate::script::PLAYER;

/// What a message calls something that has an id only in play.
pub fn unplaced_name(id: Id) -> Option<&'static str> {
    if id == LEVEL_SCRIPTS {
        return Some("a script of the level, the player or a weapon");
    }
    (id >= crate::state::FIRST_SUMMONED).then_some("a spawned enemy")
}
