//! Finds a short way to a goal.

use super::{
    itinerary::Itinerary,
    moves::{MapMoves, Rules},
    search::{Act, Limits, Order, Search, Situation, Step, is_won},
};

/// Situations that may be spent on following a guide, on the cheapest plan, and on any plan at all.
const GUIDED_BUDGET: usize = 3000;
const CHEAPEST_BUDGET: usize = 1500;
pub(crate) const FULL_BUDGET: usize = 20_000;

pub(crate) fn acts_of(steps: &[Step]) -> Vec<Act> {
    steps.iter().map(|step| step.act).filter(|act| act.is_deed()).collect()
}

pub(crate) struct Plan<'a> {
    pub steps: Vec<Step>,
    pub end: Situation<'a>,
    /// The story has too many states to find the cheapest way through.
    pub is_large: bool,
}

/// What is kept of a plan, so that the next one is quick to find and does the same.
#[derive(Clone)]
pub(crate) enum Guide {
    /// The cheapest way between them is found again.
    Deeds(Vec<Act>),
    Steps(Itinerary),
}

impl<'a> Plan<'a> {
    fn found_by(mut search: Search<'a>, is_large: bool) -> Result<Self, Box<Search<'a>>> {
        match search.goal.and_then(|goal| Some((goal, search.ends.remove(&goal)?))) {
            Some((goal, end)) => {
                Ok(Self { steps: search.steps_to(goal), end: Situation { stage: 0, ..end }, is_large })
            }
            None => Err(search.into()),
        }
    }

    pub(crate) fn guide(&self) -> Guide {
        if self.is_large { Guide::Steps(Itinerary(self.steps.clone())) } else { Guide::Deeds(acts_of(&self.steps)) }
    }
}

impl Guide {
    fn follow<'a>(
        &self,
        moves: &MapMoves<'a>,
        root: &Situation<'a>,
        is_goal: &dyn Fn(&Situation) -> bool,
        keep_going: &dyn Fn() -> bool,
    ) -> Option<Plan<'a>> {
        match self {
            Self::Deeds(deeds) => {
                let moves = MapMoves { rules: Rules { guide: Some(deeds.clone()), ..moves.rules.clone() }, ..*moves };
                let limits = Limits { order: Order::Cheapest, budget: GUIDED_BUDGET, stops_at_goal: true, keep_going };
                Plan::found_by(Search::run(&moves, root, is_goal, limits), false).ok()
            }
            Self::Steps(itinerary) => Plan::found_by(itinerary.follow(moves, root, is_goal, true), true).ok(),
        }
    }
}

/// Whether a plan would still win if the player first let every countdown run out.
pub(crate) fn has_time_to_spare(moves: &MapMoves, root: &Situation, guide: &Guide) -> bool {
    let mut late = root.clone();
    late.story.wait(late.story.horizon());
    let is_unhurt = late.story.state().inventory().health >= root.story.state().inventory().health;
    is_unhurt
        && match guide {
            Guide::Deeds(_) => guide.follow(moves, &late, &is_won, &|| true).is_some(),
            Guide::Steps(itinerary) => itinerary.follow(moves, &late, &is_won, false).goal.is_some(),
        }
}

/// Keeps to `guide` if it still works. With no plan, it returns the search that failed.
pub(crate) fn find_plan<'a>(
    moves: &MapMoves<'a>,
    root: &Situation<'a>,
    is_goal: &dyn Fn(&Situation) -> bool,
    guide: Option<&Guide>,
    keep_going: &dyn Fn() -> bool,
) -> Result<Plan<'a>, Box<Search<'a>>> {
    let search = |order: Order, budget: usize| {
        Search::run(moves, root, is_goal, Limits { order, budget, stops_at_goal: true, keep_going })
    };
    if let Some(plan) = guide.and_then(|guide| guide.follow(moves, root, is_goal, keep_going)) {
        return Ok(plan);
    }
    if moves.rules.large_budget.is_none() {
        match Plan::found_by(search(Order::Cheapest, CHEAPEST_BUDGET), false) {
            Err(search) if !search.is_exhaustive => {}
            found => return found,
        }
    }
    // That search does all that it can on the way, so what turns out not to be needed is left out.
    let plan = Plan::found_by(search(Order::Novelty, moves.rules.large_budget.unwrap_or(FULL_BUDGET)), true)?;
    let shorter = Itinerary(plan.steps.clone()).shortened(moves, root, is_goal, keep_going);
    let plan = shorter.and_then(|search| Plan::found_by(search, true).ok()).unwrap_or(plan);
    // With only the deeds that are needed, the cheapest way between them may be within reach.
    let cheapest = || Guide::Deeds(acts_of(&plan.steps)).follow(moves, root, is_goal, keep_going);
    Ok(moves.rules.large_budget.is_none().then(cheapest).flatten().unwrap_or(plan))
}
