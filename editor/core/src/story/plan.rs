//! Finds a short way to a goal.

use super::{
    moves::{MapMoves, Rules},
    search::{Act, Limits, Order, Search, Situation, Step, is_won},
};

/// Situations that may be spent on following a guide, on the cheapest plan, and on any plan at all.
const GUIDED_BUDGET: usize = 3000;
const CHEAPEST_BUDGET: usize = 1500;
const FULL_BUDGET: usize = 20_000;

pub(crate) fn acts_of(steps: &[Step]) -> Vec<Act> {
    steps.iter().map(|step| step.act).filter(|act| act.is_deed()).collect()
}

/// A search that has found a plan, with the moves that it used.
pub(crate) struct Plan<'a> {
    moves: MapMoves<'a>,
    search: Search<'a>,
    goal: usize,
}

impl<'a> Plan<'a> {
    pub(crate) fn steps(&self) -> Vec<Step> {
        self.search.steps_to(self.goal)
    }

    pub(crate) fn end(&self) -> Situation<'a> {
        Situation { stage: 0, ..self.search.situation_at(&self.moves, self.goal) }
    }
}

/// Whether some deeds would still win if the player first let every countdown run out.
pub(crate) fn has_time_to_spare(
    moves: &MapMoves,
    root: &Situation,
    deeds: Vec<Act>,
    keep_going: &dyn Fn() -> bool,
) -> bool {
    let (moves, mut late) =
        (MapMoves { rules: Rules { guide: Some(deeds), ..moves.rules.clone() }, ..*moves }, root.clone());
    late.story.wait(late.story.horizon());
    let limits = Limits { order: Order::Cheapest, budget: GUIDED_BUDGET, stops_at_goal: true, keep_going };
    let is_unhurt = late.story.state().inventory().health >= root.story.state().inventory().health;
    is_unhurt && Search::run(&moves, &late, &is_won, limits).goal.is_some()
}

/// Keeps to the deeds of `guide` if they still work. With no plan, it returns the search that failed.
pub(crate) fn find_plan<'a>(
    moves: &MapMoves<'a>,
    root: &Situation<'a>,
    is_goal: &dyn Fn(&Situation) -> bool,
    guide: Option<Vec<Act>>,
    keep_going: &dyn Fn() -> bool,
) -> Result<Plan<'a>, Box<Search<'a>>> {
    let search = |guide: Option<Vec<Act>>, order: Order, budget: usize| {
        let moves = MapMoves { rules: Rules { guide, ..moves.rules.clone() }, ..*moves };
        let search = Search::run(&moves, root, is_goal, Limits { order, budget, stops_at_goal: true, keep_going });
        match search.goal {
            Some(goal) => Ok(Plan { moves, search, goal }),
            None => Err(Box::new(search)),
        }
    };
    let follow = |guide: Vec<Act>| search(Some(guide), Order::Cheapest, GUIDED_BUDGET).ok();
    if let Some(plan) = guide.and_then(follow) {
        return Ok(plan);
    }
    match search(None, Order::Cheapest, CHEAPEST_BUDGET) {
        Err(search) if !search.is_exhaustive => {}
        found => return found,
    }
    let mut plan = search(None, Order::Novelty, FULL_BUDGET)?;
    // That search does all that it can on the way, so each deed that turns out not to be needed is left out.
    let mut deeds = acts_of(&plan.steps());
    for index in (0..deeds.len()).rev() {
        let fewer = [&deeds[..index], &deeds[index + 1..]].concat();
        if let Some(shorter) = follow(fewer.clone()) {
            (plan, deeds) = (shorter, fewer);
        }
    }
    Ok(follow(deeds).unwrap_or(plan))
}
