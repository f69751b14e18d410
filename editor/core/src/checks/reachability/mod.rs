//! Checks what the player can reach. The navigation grid only approximates play, so all that is found here is a
//! warning.

mod breakable_steps;
mod dead_ends;
mod doubts;
mod exploration;
mod goals;
mod map;
mod pits;
mod route;
mod shortcuts;

pub use map::{ReachMap, ReachPatch};

use std::sync::Arc;

use ridgeline_formats::project::Id;
use ridgeline_sim::{
    Setup, State,
    walkable::{NavAgent, NavGrid},
};

use super::{context::CheckContext, problem::Problem};
use crate::story::{Explainer, Limits, MapMoves, Order, Possibilities, Rules, Search, Survey, is_won};
use exploration::Exploration;

const REACH: &str = "pits, dead ends, shortcuts, and which exits, keys, triggers and pickups are out of reach";
/// The situations that the search of one level may take.
const BUDGET: usize = 40_000;
/// The facts and supplies of a story beyond which it gets fewer, since each situation costs more.
const USUAL_STORY_SIZE: usize = 30;
const MIN_BUDGET: usize = 5000;
/// The situations that each later plan may take, if that was too few.
const LARGE_STORY_BUDGET: usize = 1500;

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
        let world = Arc::new(context.world.clone());
        let grid = self.0.get_or_insert_with(|| NavGrid::new(world.clone(), NavAgent::PLAYER));
        grid.update(world);
        let game = State::new(grid.world(), Setup { inventory: context.carried.clone(), ..Setup::default() });
        let Some(start) = context.start().and_then(|_| Survey::start_node(grid, &game)) else {
            let why = context.start().map_or("there is no start", |_| "the start has no floor to stand on");
            found.push(Problem::not_checked(REACH, why));
            return Some(ReachMap::default());
        };
        let survey = Survey::new(grid, start, keep_going)?;
        let too_large = (!survey.graph.is_whole).then_some("the level has too much ground to search");
        if let Some(why) = grid.limit_exceeded().or(too_large) {
            found.push(Problem::not_checked(REACH, why));
            return Some(ReachMap::default());
        }
        let moves = MapMoves { grid, survey: &survey, rules: Rules::default() };
        let root = moves.situation(&game, start);
        let size = survey.slice.facts.len() + survey.slice.supplies.len();
        let budget = (BUDGET * USUAL_STORY_SIZE / size.max(USUAL_STORY_SIZE)).max(MIN_BUDGET) / 1000 * 1000;
        let limits = Limits { order: Order::Novelty, budget, stops_at_goal: false, keep_going };
        let search = Search::run(&moves, &root, &is_won, limits);
        keep_going().then_some(())?;
        let large_budget = (!search.is_exhaustive).then_some(LARGE_STORY_BUDGET);
        let moves = MapMoves { rules: Rules { large_budget, ..Rules::default() }, ..moves };
        let name = |id| context.name(id);
        let explainer = Explainer::new(&moves, &search, &name, keep_going);
        let story = Possibilities::new(&context.world);
        let exploration = Exploration { context, story, explainer: &explainer, root: &root, keep_going };
        if !search.is_exhaustive {
            let what = if search.goal.is_some() {
                "all dead ends and shortcuts"
            } else {
                "dead ends, and whether it can be finished"
            };
            found.push(Problem::not_checked(what, &format!("the level can be in over {budget} different states")));
        }
        let mut faults = Vec::new();
        goals::check(&exploration, is_reported, &mut faults);
        pits::check(&exploration, &mut faults);
        dead_ends::check(&exploration, &mut faults);
        breakable_steps::check(&exploration, &mut faults);
        found.extend(doubts::qualify(&exploration, faults));
        shortcuts::check(&exploration, found);
        let coverage = &explainer.coverage;
        let regions = survey.graph.regions.iter().enumerate().filter(|&(index, _)| coverage.is_reached[index]);
        let nodes =
            regions.flat_map(|(index, it)| it.nodes.iter().map(move |&node| (node, !coverage.has_way_out[index])));
        keep_going().then(|| ReachMap::new(grid, nodes))
    }
}
