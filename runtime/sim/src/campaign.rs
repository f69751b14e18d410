//! Which level comes next. Used by the game, its `--verify`, the playtest and the checks.

use std::fmt;

use ridgeline_formats::player::save::{Inventory, LevelEntry};

use crate::Outcome;

/// Where a won level leads.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Destination {
    Level(String),
    Ending,
}

impl Destination {
    /// `levels` is the game's list. None for an outcome that is no win.
    pub fn after(levels: &[String], level: &str, outcome: &Outcome) -> Option<Self> {
        match outcome {
            Outcome::Finished { next } => {
                let next_listed = levels.iter().skip_while(|name| *name != level).nth(1);
                Some(next.as_ref().or(next_listed).cloned().map_or(Self::Ending, Self::Level))
            }
            Outcome::Won => Some(Self::Ending),
            Outcome::Died | Outcome::Lost(_) => None,
        }
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(name) => f.write_str(name),
            Self::Ending => f.write_str("the ending"),
        }
    }
}

/// Where the game goes after `level` has ended in `outcome`, and how it begins there. None unless the level is won.
/// It was begun with `progress`, and left with `inventory`.
pub fn next_level(
    levels: &[String],
    level: &str,
    outcome: &Outcome,
    progress: &LevelEntry,
    inventory: &Inventory,
) -> Option<(Destination, LevelEntry)> {
    let destination = Destination::after(levels, level, outcome)?;
    Some((destination, LevelEntry { inventory: Some(inventory.clone()), ..progress.clone() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_leads_where_it_says_or_else_down_the_list() {
        let levels = ["a", "b"].map(String::from);
        let after = |level, outcome| Destination::after(&levels, level, &outcome);
        assert_eq!(after("a", Outcome::Finished { next: None }), Some(Destination::Level("b".into())));
        assert_eq!(after("b", Outcome::Finished { next: None }), Some(Destination::Ending));
        assert_eq!(after("b", Outcome::Finished { next: Some("a".into()) }), Some(Destination::Level("a".into())));
        assert_eq!(after("a", Outcome::Won), Some(Destination::Ending));
        assert_eq!((after("a", Outcome::Died), after("a", Outcome::Lost(String::new()))), (None, None));
    }
}
