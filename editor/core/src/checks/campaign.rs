//! Checks that the first level leads to the ending, and that something leads to each level.

use std::collections::BTreeMap;

use ridgeline_formats::{io::source::Source, project::Level};

use super::{Check, Problem, context::CheckContext};
use crate::game::level_graph::{Exits, LevelGraph, exits_of};

pub(super) fn check(graph: &LevelGraph, found: &mut Vec<Problem>) {
    if let Some(cause) = graph.describe_unreachable_ending() {
        found.push(Problem::new(Check::UnreachableEnding, cause));
    }
    for name in graph.unreachable_levels() {
        let message = format!("no exits lead from New game to the level \"{name}\"");
        found.push(Problem::new(Check::UnreachableLevel, message));
    }
}

/// The exits of the levels that are not open, each read once.
#[derive(Default)]
pub(super) struct OtherLevels(BTreeMap<String, Result<Exits, String>>);

impl OtherLevels {
    /// Checks the game with the open level as it stands.
    pub(super) fn check(&mut self, context: &CheckContext, found: &mut Vec<Problem>) {
        let levels = &context.project.game.levels;
        self.0.insert(context.level_name.clone(), Ok(exits_of(&context.level)));
        for name in levels {
            self.0.entry(name.clone()).or_insert_with(|| read_exits(context.assets.source(), name));
        }
        let exits = levels.iter().map(|name| self.0[name].as_ref().map(|exits| (name, exits)));
        match exits.collect::<Result<Vec<_>, _>>() {
            Ok(exits) => check(&LevelGraph::new(exits), found),
            Err(cause) => found.push(not_checked(cause)),
        }
    }
}

pub(super) fn not_checked(cause: &str) -> Problem {
    Problem::not_checked("the way from New game to the ending", cause)
}

fn read_exits(source: &dyn Source, name: &str) -> Result<Exits, String> {
    let level = Level::read_text(source, name).map_err(|error| format!("a level can't be read ({error})"))?;
    Ok(exits_of(&level))
}
