//! What could ever happen in a level if the player could get anywhere, so that what it calls impossible really is.

use std::{cell::RefCell, collections::BTreeSet};

use ridgeline_formats::project::{Id, definitions::Items, object::ObjectKind};
use ridgeline_sim::{
    Difficulty, Setup, State, World,
    story::{Fact, StoryAtom, StoryIndex, StorySim, StorySlice},
};

use super::{
    deeds::effect_of,
    observed::{Context, Observed},
    search::{Act, Limits, Moves, Order, Resources, Search, Situation, Step, Successors, is_won},
};

/// Situations that one question may take. Past that, the answer is that it may happen.
const BUDGET: usize = 1500;

struct FreeMoves<'a> {
    world: &'a World,
    slice: &'a StorySlice,
}

impl<'a> Moves<'a> for FreeMoves<'a> {
    fn level(&self) -> (&'a World, &'a StorySlice) {
        (self.world, self.slice)
    }

    fn successors(&self, from: &Situation<'a>) -> Successors<'a> {
        let (slice, state, mut found) = (self.slice, from.story.state(), Successors::default());
        let mut effects = BTreeSet::new();
        let mut attempt = |act: Act, change: &dyn Fn(&mut Situation<'a>)| {
            let mut next = from.clone();
            change(&mut next);
            let is_alike = matches!(act, Act::Take(_) | Act::Kill(_) | Act::Use(_))
                && !effects.insert(effect_of(slice, act, &from.story, &next.story));
            match is_alike {
                true => found.news.push(next.story.take_news()),
                false => found.next.push((Step::of(act), next)),
            }
        };
        for choice in from.story.choices() {
            attempt(Act::Choose(choice), &|next| next.story.choose(choice));
        }
        for &id in slice.floors.iter().filter(|&&id| state.is_in_play(id)) {
            attempt(Act::Touch(id), &|next| {
                [None, Some(id)].into_iter().for_each(|floor| next.story.stand_on(floor));
                next.story.settle();
            });
        }
        for id in from.story.summoned().take(1).chain(slice.shootable.iter().copied()) {
            attempt(Act::Kill(id), &|next| next.story.kill(id, None));
        }
        for &id in slice.exits.iter().filter(|&&id| state.is_in_play(id)) {
            attempt(Act::Touch(id), &|next| next.story.reach_exit(id));
        }
        for &id in slice.usable.iter().filter(|&&id| state.is_in_play(id)) {
            attempt(Act::Use(id), &|next| next.story.use_object(id));
        }
        for &id in slice.removable.iter().chain(&slice.explosives).filter(|&&id| state.is_in_play(id)) {
            match self.world.object(id).is_some_and(|object| matches!(object.kind, ObjectKind::Pickup(_))) {
                true => attempt(Act::Take(id), &|next| next.story.pick_up(id)),
                false => attempt(Act::Kill(id), &|next| next.story.kill(id, None)),
            }
        }
        for (index, (_, position)) in state.drops().iter().enumerate() {
            attempt(Act::take_drop(*position), &|next| next.story.pick_up_drop(index));
        }
        let inside = from.story.overlapped_zones();
        for &zone in slice.zones.keys() {
            let others = inside.iter().copied().filter(|&other| other != zone);
            let toggled = Vec::from_iter(others.chain((!inside.contains(&zone)).then_some(zone)));
            attempt(Act::Touch(zone), &|next| {
                next.story.overlap_zones(&toggled);
                if !slice.timed_zones.contains(&zone) {
                    next.story.overlap_zones(inside);
                }
            });
        }
        if slice.counts_supplies() {
            attempt(Act::Wait, &|next| next.story.exhaust());
            attempt(Act::Wait, &|next| next.story.give(&everything(self.world)));
        }
        attempt(Act::Wait, &|next| _ = next.wait_for_change());
        found
    }

    fn profile(&self, situation: &Situation<'a>) -> ([u64; 2], Resources) {
        let zones = situation.story.overlapped_zones().iter().map(|&zone| StoryAtom::Spent(zone).hash());
        let health = situation.story.state().inventory().health;
        (
            [zones.fold(0, u64::wrapping_add), 0],
            Resources { health, time_in_hand: situation.story.time_in_hand(true), ..Resources::default() },
        )
    }
}

/// The most that could be carried in from another level.
fn everything(world: &World) -> Items {
    let definitions = world.definitions();
    let named = definitions.pickups.values().flat_map(|pickup| pickup.gives.ammunition.keys());
    let ammunition = definitions.ammunition.keys().chain(named).map(|name| (name.clone(), u32::MAX)).collect();
    let (health, armour) = (definitions.player.health, definitions.player.most_armour);
    Items { health, armour, ammunition, ..Items::default() }
}

pub(crate) struct Possibilities<'a> {
    world: &'a World,
    index: StoryIndex,
    /// A new game on each difficulty that has other objects.
    games: Vec<State>,
    /// The triggers that have been seen to fire, in answering any question.
    fired: RefCell<BTreeSet<Id>>,
}

impl<'a> Possibilities<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let others = [Difficulty::Easy, Difficulty::Hard].into_iter().filter(|_| world.differs_by_difficulty());
        let difficulties = others.chain([Difficulty::Normal]);
        let games =
            difficulties.map(|difficulty| State::new(world, Setup { difficulty, ..Setup::default() })).collect();
        Self { world, index: StoryIndex::new(world), games, fired: RefCell::default() }
    }

    /// All that was seen, if the goal is out of reach for certain.
    fn rule_out(&self, fact: Fact, is_goal: &dyn Fn(&Situation) -> bool) -> Option<Observed> {
        let slice = StorySlice::new(self.world, &self.index, [fact]);
        slice.doubts.is_empty().then_some(())?;
        let moves = FreeMoves { world: self.world, slice: &slice };
        let limits = Limits { order: Order::Novelty, budget: BUDGET, stops_at_goal: true, keep_going: &|| true };
        let asks_for_weapon =
            self.world.definitions().weapons.keys().any(|name| slice.facts.contains(&Fact::Item(name.clone())));
        let mut observed = None;
        // Any weapon may have been carried in, or none.
        let armings = [false, true].into_iter().filter(|&is_armed| !is_armed || asks_for_weapon);
        for (game, is_armed) in armings.flat_map(|is_armed| self.games.iter().map(move |game| (game, is_armed))) {
            let mut story = StorySim::new(self.world, &slice, game);
            story.give(&Items {
                weapons: self.world.definitions().weapons.keys().filter(|_| is_armed).cloned().collect(),
                ..Items::default()
            });
            story.settle();
            let search = Search::run(&moves, &Situation { story, node: None, stage: 0 }, is_goal, limits);
            self.fired.borrow_mut().extend(&search.observed.fired);
            observed = Some(Some(search.observed).filter(|_| search.is_exhaustive)?);
        }
        observed
    }

    /// Why a trigger can never fire, if it can't.
    pub(crate) fn why_cannot_fire(&self, id: Id, name: &dyn Fn(Id) -> String) -> Option<String> {
        if self.fired.borrow().contains(&id) {
            return None;
        }
        let observed = self.rule_out(Fact::Fired(id), &|at| at.story.news().fired.contains(&id));
        let observed = observed.filter(|_| !self.fired.borrow().contains(&id))?;
        let lack = observed.lack(&Context { world: self.world, name }, id, &|_| true);
        Some(lack.map_or("its event and its conditions never come together".into(), |lack| lack.describe(name)))
    }

    pub(crate) fn may_appear(&self, id: Id) -> bool {
        self.games.iter().any(|game| game.is_in_play(id))
            || self.rule_out(Fact::Object(id), &|at| at.story.state().is_in_play(id)).is_none()
    }

    pub(crate) fn may_get_key(&self, key: &str) -> bool {
        self.rule_out(Fact::Item(key.into()), &|at| at.story.state().inventory().keys.contains(key)).is_none()
    }

    /// The triggers that finish the level.
    pub(crate) fn endings(&self) -> &[Id] {
        self.index.triggers_changing(&Fact::Win)
    }

    pub(crate) fn may_finish(&self) -> bool {
        self.rule_out(Fact::Win, &is_won).is_none()
    }
}
