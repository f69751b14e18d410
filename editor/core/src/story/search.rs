//! A best-first search over situations, which keeps the graph of all that it has seen.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    Outcome, World,
    story::{StoryNews, StorySim, StorySlice},
    walkable::NodeId,
};

use super::{
    observed::{Observed, Refusal},
    regions::RegionId,
};

/// Moves that may be tried, and ticks played, for each situation of the budget.
const MOVES_PER_SITUATION: usize = 15;
const TICKS_PER_SITUATION: usize = 150;
/// Seconds of one wait, however slow the clock.
const LONGEST_WAIT: f32 = 3600.0;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Act {
    /// A region, and one of its portals.
    Cross(RegionId, usize),
    Use(Id),
    Take(Id),
    /// A dropped pickup, by the bits of its position.
    TakeDrop([u32; 3]),
    /// A character or a breakable prop, or one shot at a target.
    Kill(Id),
    /// An exit, or a zone that is entered and left at once.
    Touch(Id),
    /// A number key in the open menu. None closes it.
    Choose(Option<u8>),
    /// Until something changes.
    Wait,
}

impl Act {
    pub(crate) fn take_drop(position: Vec3) -> Self {
        Self::TakeDrop(position.to_array().map(f32::to_bits))
    }

    pub(crate) fn object(self) -> Option<Id> {
        match self {
            Self::Use(id) | Self::Take(id) | Self::Kill(id) | Self::Touch(id) => Some(id),
            Self::Cross(..) | Self::TakeDrop(_) | Self::Choose(_) | Self::Wait => None,
        }
    }

    /// Whether it is more than getting somewhere, or waiting.
    pub(crate) fn is_deed(self) -> bool {
        !matches!(self, Self::Cross(..) | Self::Wait)
    }
}

/// An act, as it was done.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub act: Act,
    /// Where it began and ended, in a search that has a map.
    pub nodes: Option<[NodeId; 2]>,
    /// The rules, and not the player's own move, put them where it ended.
    pub is_relocated: bool,
    /// The first trigger, behaviour or script that it set off.
    pub fired: Option<Id>,
    /// Seconds of waiting there first.
    pub delay: f32,
    /// Where a deed was done from, and the metres from there to a target.
    pub spot: Vec3,
    pub range: f32,
    /// Seconds, plus penalties for harm and risk.
    pub cost: f32,
}

impl Step {
    pub(super) fn of(act: Act) -> Self {
        Self { act, nodes: None, is_relocated: false, fired: None, delay: 0.0, spot: Vec3::ZERO, range: 0.0, cost: 1.0 }
    }
}

#[derive(Clone)]
pub(crate) struct Situation<'a> {
    pub story: StorySim<'a>,
    /// None in a search that has no map.
    pub node: Option<NodeId>,
    /// How many acts of a guide lie behind it.
    pub(super) stage: usize,
}

impl Situation<'_> {
    /// Waits until the story or the player's health changes. Returns the seconds, or None if nothing ever will.
    pub(super) fn wait_for_change(&mut self) -> Option<f32> {
        let summary = |story: &StorySim| (story.key(), story.state().inventory().health.to_bits());
        let horizon = Some(self.story.horizon().min(LONGEST_WAIT)).filter(|&seconds| seconds > 0.0)?;
        let (before, began) = (summary(&self.story), self.story.state().tick());
        self.story.wait_until(horizon, |story| summary(story) != before).then_some(())?;
        self.story.settle();
        Some(self.story.state().tick().wrapping_sub(began) as f32 * ridgeline_sim::TICK)
    }
}

pub(crate) fn is_won(at: &Situation) -> bool {
    matches!(at.story.state().outcome(), Some(Outcome::Finished { .. } | Outcome::Won))
}

/// Of each, more is never worse.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Resources {
    pub health: f32,
    /// Zero with enough ammunition for all that must be killed, and negative with less.
    pub firepower: f32,
    /// The kinds of weapon and ammunition, while there is too little.
    pub arms: f32,
    pub time_in_hand: f32,
    /// In a race, the player's position, in seconds of a leisurely walk.
    pub place: Vec3,
}

impl Resources {
    pub(super) fn has_supplies_of(&self, other: &Self) -> bool {
        self.health >= other.health - 0.5 && self.firepower >= other.firepower - 0.5 && self.arms >= other.arms
    }

    fn is_as_good_as(&self, other: &Self) -> bool {
        let margin = (other.time_in_hand * 0.1).max(0.25);
        self.has_supplies_of(other)
            && self.time_in_hand - self.place.distance(other.place) >= other.time_in_hand - margin
    }
}

/// What can be done from a situation.
#[derive(Default)]
pub(super) struct Successors<'a> {
    pub next: Vec<(Step, Situation<'a>)>,
    pub refused: Vec<(Act, Refusal)>,
    /// What happened in the attempts that failed.
    pub news: Vec<StoryNews>,
    /// Those that worked, but do the same as one of `next`.
    pub redundant: Vec<Act>,
}

pub(super) trait Moves<'a> {
    fn level(&self) -> (&'a World, &'a StorySlice);
    fn successors(&self, from: &Situation<'a>) -> Successors<'a>;
    /// Hashes of what tells situations apart besides the story, and the situation's resources.
    fn profile(&self, situation: &Situation<'a>) -> ([u64; 2], Resources);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// Finds the cheapest way to the goal.
    Cheapest,
    /// Finds some way soon: first comes whatever makes a thing true for the first time, and has changed the most.
    Novelty,
    /// As `Novelty`, but first comes whatever is furthest along a guide.
    Furthest,
}

#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub order: Order,
    /// Situations.
    pub budget: usize,
    pub stops_at_goal: bool,
    pub keep_going: &'a dyn Fn() -> bool,
}

/// A situation that the search has come to.
pub(crate) struct Visit {
    /// The visit before, which of its successors this is, and the step.
    pub from: Option<(usize, usize, Step)>,
    pub node: Option<NodeId>,
    pub is_goal: bool,
    /// All that can follow it is in `next`.
    pub is_expanded: bool,
    pub next: Vec<usize>,
    cost: f32,
    resources: Resources,
}

pub(crate) struct Search<'a> {
    root: Situation<'a>,
    /// The first is the root.
    pub visits: Vec<Visit>,
    pub observed: Observed,
    /// The first goal that it found.
    pub goal: Option<usize>,
    /// The situation at each goal, if it stops at one.
    pub(super) ends: BTreeMap<usize, Situation<'a>>,
    /// It has seen every situation that can arise.
    pub is_exhaustive: bool,
}

struct Frontier<'a> {
    order: Order,
    keeps_goals: bool,
    open: BinaryHeap<Reverse<(u32, u32, usize)>>,
    situations: BTreeMap<usize, Situation<'a>>,
    by_key: BTreeMap<u64, Vec<usize>>,
    root_atoms: BTreeSet<u64>,
    /// Each atom, with each number of changes from the root at which it has been true.
    seen: BTreeSet<(u32, u64)>,
}

impl<'a> Search<'a> {
    #[expect(private_bounds, reason = "only this module has kinds of moves")]
    pub(crate) fn run(
        moves: &impl Moves<'a>,
        root: &Situation<'a>,
        is_goal: &dyn Fn(&Situation) -> bool,
        limits: Limits,
    ) -> Self {
        let mut root_atoms = BTreeSet::new();
        root.story.atoms(|atom| _ = root_atoms.insert(atom.hash()));
        let (open, situations, by_key, seen) = Default::default();
        let mut frontier = Frontier {
            order: limits.order,
            keeps_goals: limits.stops_at_goal,
            open,
            situations,
            by_key,
            root_atoms,
            seen,
        };
        let (visits, observed, ends) = Default::default();
        let mut search = Self { root: root.clone(), visits, observed, goal: None, ends, is_exhaustive: false };
        search.add(moves, &mut frontier, None, root.clone(), is_goal);
        let mut tried = 0;
        while let Some(Reverse((_, _, index))) = frontier.open.pop() {
            if search.visits[index].is_goal {
                search.goal.get_or_insert(index);
                if limits.stops_at_goal {
                    return search;
                }
            }
            let Some(situation) = frontier.situations.remove(&index) else { continue };
            let is_spent = search.visits.len() > limits.budget || tried > limits.budget * MOVES_PER_SITUATION;
            if is_spent || search.observed.steps > limits.budget * TICKS_PER_SITUATION || !(limits.keep_going)() {
                return search;
            }
            let Successors { next, refused, news, redundant } = moves.successors(&situation);
            tried += next.len() + refused.len() + redundant.len();
            search.observed.done.extend(next.iter().map(|it| it.0.act).chain(redundant));
            let relocated = next.iter().filter(|it| it.0.is_relocated);
            search.observed.relocations.extend(relocated.filter_map(|it| Some((it.0.act, it.0.nodes?))));
            news.into_iter().for_each(|news| search.observed.note_news(news));
            for (act, refusal) in refused {
                // Of two reasons, the one that came nearer to working says more.
                let known = search.observed.refused.entry(act).or_insert(refusal);
                let is_nearer = matches!((*known, refusal), (Refusal::OutOfRange(a), Refusal::OutOfRange(b)) if b < a);
                if is_nearer || matches!(known, Refusal::Shut(_)) || refusal == Refusal::OutOfAmmunition {
                    *known = refusal;
                }
            }
            for (choice, (step, situation)) in next.into_iter().enumerate() {
                let next = search.add(moves, &mut frontier, Some((index, choice, step)), situation, is_goal);
                let known = &mut search.visits[index].next;
                known.extend((next != index && !known.contains(&next)).then_some(next));
            }
            search.visits[index].is_expanded = true;
        }
        Self { is_exhaustive: true, ..search }
    }

    /// Returns its visit, or that of a situation that is as good.
    fn add(
        &mut self,
        moves: &impl Moves<'a>,
        frontier: &mut Frontier<'a>,
        from: Option<(usize, usize, Step)>,
        mut situation: Situation<'a>,
        is_goal: &dyn Fn(&Situation) -> bool,
    ) -> usize {
        let (is_goal, is_over) = (is_goal(&situation), situation.story.state().outcome().is_some());
        self.observed.note_news(situation.story.take_news());
        let ((extra, resources), mut atoms) = (moves.profile(&situation), Vec::new());
        situation.story.atoms(|atom| atoms.push(atom.hash()));
        let changes = atoms.iter().filter(|atom| !frontier.root_atoms.contains(atom)).count() as u32;
        let changes = if frontier.order == Order::Furthest { situation.stage as u32 } else { changes };
        atoms.extend(extra);
        let key = atoms.iter().fold(u64::from(is_goal) + u64::from(is_over), |key, &atom| key.wrapping_add(atom));
        let (cost, index) = (from.map_or(0.0, |it| self.visits[it.0].cost + it.2.cost), self.visits.len());
        let beats = |a: (&Resources, f32), b: (&Resources, f32)| {
            a.0.is_as_good_as(b.0) && (frontier.order != Order::Cheapest || a.1 <= b.1 + 0.01)
        };
        let alike = frontier.by_key.entry(key).or_default();
        let standing = |visit: &Visit| (visit.resources, visit.cost);
        if let Some(&known) =
            alike.iter().find(|&&it| beats((&self.visits[it].resources, self.visits[it].cost), (&resources, cost)))
        {
            return known;
        }
        alike.retain(|&known| {
            let (theirs, their_cost) = standing(&self.visits[known]);
            let is_beaten = beats((&resources, cost), (&theirs, their_cost));
            if is_beaten && frontier.situations.remove(&known).is_some() {
                (self.visits[known].next, self.visits[known].is_expanded) = (vec![index], true);
            }
            !is_beaten
        });
        alike.push(index);

        let is_new = atoms.iter().fold(false, |any, &atom| frontier.seen.insert((changes, atom)) | any);
        if is_new {
            let (world, slice) = moves.level();
            self.observed.note_state(world, slice, &situation.story, index);
        }
        let rank = match frontier.order {
            Order::Cheapest => 0,
            Order::Novelty | Order::Furthest if is_goal => 0,
            Order::Novelty | Order::Furthest => (if is_new { 1 << 20 } else { 1 << 21 }) - changes.min(1 << 19),
        };
        frontier.open.push(Reverse((rank, cost.to_bits(), index)));
        let (node, is_expanded) = (situation.node, is_goal || is_over);
        self.visits.push(Visit { from, node, is_goal, is_expanded, next: Vec::new(), cost, resources });
        if !is_expanded {
            frontier.situations.insert(index, situation);
        } else if is_goal && frontier.keeps_goals {
            self.ends.insert(index, situation);
        }
        index
    }

    fn choices_to(&self, visit: usize) -> Vec<(usize, usize, Step)> {
        let mut choices = Vec::from_iter(std::iter::successors(self.visits[visit].from, |it| self.visits[it.0].from));
        choices.reverse();
        choices
    }

    pub(crate) fn steps_to(&self, visit: usize) -> Vec<Step> {
        self.choices_to(visit).into_iter().map(|choice| choice.2).collect()
    }

    /// Plays the way to a visit again, since situations are too large to keep.
    #[expect(private_bounds, reason = "only this module has kinds of moves")]
    pub(crate) fn situation_at(&self, moves: &impl Moves<'a>, visit: usize) -> Situation<'a> {
        let choices = self.choices_to(visit).into_iter();
        choices.fold(self.root.clone(), |at, (_, choice, _)| moves.successors(&at).next.swap_remove(choice).1)
    }

    /// For each visit, whether a goal may still be reached from it.
    pub(crate) fn hopeful(&self) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.visits.len()];
        for (index, visit) in self.visits.iter().enumerate() {
            visit.next.iter().for_each(|&next| sources[next].push(index));
        }
        let open = self.visits.iter().enumerate().filter(|(_, visit)| visit.is_goal || !visit.is_expanded);
        let (mut hopeful, mut pending) = (vec![false; self.visits.len()], Vec::from_iter(open.map(|it| it.0)));
        while let Some(index) = pending.pop() {
            if !std::mem::replace(&mut hopeful[index], true) {
                pending.extend(&sources[index]);
            }
        }
        hopeful
    }
}
