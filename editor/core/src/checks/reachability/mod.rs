//! Checks what the player can reach. The navigation grid only approximates play, so all that is found here is a
//! warning.

mod barrier;
mod enclosure;
mod exploration;
mod goals;
mod map;
mod pits;

pub use map::{ReachMap, ReachPatch};

use std::sync::Arc;

use ridgeline_formats::project::Id;
use ridgeline_sim::walkable::{NavAgent, NavGrid};

use super::{context::CheckContext, problem::Problem};
use exploration::Exploration;

const REACH: &str = "pits, and which exits, keys, triggers and pickups are out of reach";

/// Keeps the navigation grid between checks, so that only edited tiles are rebuilt.
#[derive(Default)]
pub(super) struct ReachChecker(Option<NavGrid>);

impl ReachChecker {
    /// None if `keep_going` stopped it. Objects that `is_reported` have a problem already, which says why.
    pub(super) fn check(
        &mut self,
        context: &CheckContext,
        is_reported: &dyn Fn(Id) -> bool,
        keep_going: &dyn Fn() -> bool,
        found: &mut Vec<Problem>,
    ) -> Option<ReachMap> {
        let (world, water) = (Arc::new(context.world.clone()), context.level.environment.water);
        let grid = self.0.get_or_insert_with(|| NavGrid::new(world.clone(), NavAgent::PLAYER));
        grid.update(world);
        let Some(exploration) = Exploration::new(context, grid, keep_going) else {
            let why = context.start().map_or("there is no start", |_| "the start has no floor to stand on");
            found.push(Problem::not_checked(REACH, why));
            return Some(ReachMap::default());
        };
        if !keep_going() {
            return None;
        }
        let is_too_large = !exploration.reach.is_complete();
        if let Some(why) = grid.limit_exceeded().or(is_too_large.then_some("the level has too much ground to search")) {
            found.push(Problem::not_checked(REACH, why));
            enclosure::check(&exploration, keep_going, found);
            return keep_going().then(|| ReachMap::new(grid, water, &exploration.reach, |_| false));
        }
        let safe = pits::safe_nodes(&exploration);
        goals::check(&exploration, &safe, is_reported, keep_going, found);
        pits::check(&exploration, &safe, found);
        keep_going().then(|| ReachMap::new(grid, water, &exploration.reach, |node| !safe.contains(node)))
    }
}
