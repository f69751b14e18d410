//! Follows the steps of an earlier plan again. In a large story that is far quicker than a search, and it keeps the bot
//! from changing its mind.
//!
//! A deed, or a step that fires a trigger, is a milestone, and can't be skipped. Between two, any loop is cut out.

use ridgeline_formats::project::Id;
use ridgeline_sim::{World, story::StorySlice};

use super::{
    moves::{MapMoves, Rules},
    search::{Act, Limits, Moves, Order, Resources, Search, Situation, Step, Successors},
};

/// Situations that may be spent on following, for each step, and on finding the way back to the steps.
const BUDGET_PER_STEP: usize = 4;
const STRAYING_BUDGET: usize = 400;

impl Step {
    fn is_milestone(&self) -> bool {
        self.act.is_deed() || self.fired.is_some()
    }
}

#[derive(Clone)]
pub(crate) struct Itinerary(pub Vec<Step>);

struct Follower<'a, 'b> {
    moves: &'b MapMoves<'a>,
    steps: &'b [Step],
    /// Where none of the steps can be taken, it goes anywhere.
    may_stray: bool,
}

impl Itinerary {
    /// Drops the first steps, up to each milestone that has been done or has fired.
    pub(crate) fn advance(&mut self, mut is_done: impl FnMut(Act, Option<Id>) -> bool) {
        while let Some(next) = self.0.iter().position(Step::is_milestone)
            && is_done(self.0[next].act, self.0[next].fired)
        {
            self.0.drain(..=next);
        }
    }

    /// The search has a goal if the steps still lead to one.
    pub(super) fn follow<'a>(
        &self,
        moves: &MapMoves<'a>,
        root: &Situation<'a>,
        is_goal: &dyn Fn(&Situation) -> bool,
        may_stray: bool,
    ) -> Search<'a> {
        let budget = self.0.len() * BUDGET_PER_STEP + if may_stray { STRAYING_BUDGET } else { 0 };
        let limits = Limits { order: Order::Furthest, budget, stops_at_goal: true, keep_going: &|| true };
        Search::run(&Follower { moves, steps: &self.0, may_stray }, root, is_goal, limits)
    }

    /// Leaves out each milestone that the goal can be reached without. None if the steps can't be followed.
    pub(super) fn shortened<'a>(
        mut self,
        moves: &MapMoves<'a>,
        root: &Situation<'a>,
        is_goal: &dyn Fn(&Situation) -> bool,
        keep_going: &dyn Fn() -> bool,
    ) -> Option<Search<'a>> {
        let mut best = Some(self.follow(moves, root, is_goal, false)).filter(|search| search.goal.is_some())?;
        for index in (0..self.0.len().saturating_sub(1)).rev().take_while(|_| keep_going()) {
            let mut fewer = self.clone();
            match self.0[index] {
                step if step.act.is_deed() => _ = fewer.0.remove(index),
                step if step.is_milestone() => fewer.0[index].fired = None,
                _ => continue,
            }
            let search = fewer.follow(moves, root, is_goal, false);
            if search.goal.is_some() {
                (self, best) = (fewer, search);
            }
        }
        Some(best)
    }
}

impl<'a> Follower<'a, '_> {
    /// Adds those of `deeds` that can be done from here, and the killing of whoever has been summoned.
    fn add_deeds(&self, from: &Situation<'a>, deeds: Vec<Act>, found: &mut Successors<'a>) {
        let guided = MapMoves { rules: Rules { guide: Some(deeds), ..self.moves.rules.clone() }, ..*self.moves };
        guided.add_deeds(&Situation { stage: 0, ..from.clone() }, found);
    }
}

impl<'a> Moves<'a> for Follower<'a, '_> {
    fn level(&self) -> (&'a World, &'a StorySlice) {
        self.moves.level()
    }

    fn successors(&self, from: &Situation<'a>) -> Successors<'a> {
        let (moves, state, mut found) = (self.moves, from.story.state(), Successors::default());
        let is_in_menu = !from.story.choices().is_empty();
        for (index, step) in self.steps.iter().enumerate().skip(from.stage) {
            let first = found.next.len();
            let is_here =
                step.nodes.and_then(|[node, _]| moves.survey.graph.region_of(node)) == Some(moves.region(from));
            match step.act {
                Act::Choose(_) => {
                    moves.add_choices(from, &mut found);
                    found.next.retain(|(next, _)| !matches!(next.act, Act::Choose(_)) || next.act == step.act);
                }
                _ if is_in_menu || !is_here => {}
                Act::Cross(_, portal) => moves.add_crossing(from, portal, &mut found),
                Act::Wait => moves.add_wait(from, &mut found),
                deed => self.add_deeds(from, vec![deed], &mut found),
            }
            found.next.iter_mut().skip(first).for_each(|(_, next)| next.stage = index + 1);
            // A fight may have done away with a target already.
            let is_moot = match step.act {
                Act::TakeDrop(_) => state.drops().is_empty(),
                Act::Choose(_) => !is_in_menu,
                act => act.object().is_some_and(|id| !state.is_in_play(id)),
            };
            if step.is_milestone() && !is_moot {
                break;
            }
        }
        if found.next.is_empty() && self.may_stray {
            let rules = Rules { guide: Some(Vec::new()), ..moves.rules.clone() };
            found = MapMoves { rules, ..*moves }.successors(from);
        }
        found
    }

    fn profile(&self, situation: &Situation<'a>) -> ([u64; 2], Resources) {
        self.moves.profile(situation)
    }
}
