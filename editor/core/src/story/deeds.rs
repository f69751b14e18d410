//! Using, taking, killing and touching what can be got at from a region.

use std::collections::BTreeMap;

use ridgeline_formats::project::{
    Id,
    definitions::Locomotion,
    object::{ObjectKind, OpenMode},
};
use ridgeline_sim::{
    World,
    story::{StoryAtom, StorySim, StorySlice},
    walkable::PropStates,
};

use super::{
    arsenal,
    line_of_fire::Spot,
    moves::{MapMoves, Pace},
    observed::{Refusal, state_of},
    search::{Act, Situation, Step, Successors},
};

/// Of acts that do the same, how many of the nearest are tried in a race. Otherwise only one is.
const MAX_ALIKE_IN_RACE: usize = 3;
/// Costs, in seconds: of any deed, and of each metre that a shot must fly.
const ACT_COST: f32 = 0.5;
const RANGE_COST: f32 = 0.2;

/// The same for two acts that do the same to the story, other than to their own objects.
pub(super) fn effect_of(slice: &StorySlice, act: Act, before: &StorySim, after: &StorySim) -> (bool, Vec<Id>, u64) {
    let own = act.object();
    let sum = |story: &StorySim| {
        let mut sum = u64::from(story.state().outcome().is_some());
        story.atoms(|atom| match atom {
            StoryAtom::Spent(_) => {}
            StoryAtom::Object(id, _) if Some(id) == own && !matches!(act, Act::Use(_)) => {}
            StoryAtom::Object(..) | StoryAtom::Other(_) => sum = sum.wrapping_add(atom.hash()),
        });
        sum
    };
    let role = own.map_or(Vec::new(), |id| slice.role_of(id).to_vec());
    (matches!(act, Act::Kill(_)), role, sum(after).wrapping_sub(sum(before)))
}

impl<'a> MapMoves<'a> {
    /// The first of the props in the way of a spot that the player can't move.
    fn blocker(&self, at: &Situation, spot: &Spot) -> Option<Id> {
        spot.blockers.iter().copied().filter(|&id| self.survey.slice.tracks(id)).find(|&id| {
            let (state, Some(object)) = (at.story.state(), self.world().object(id)) else { return false };
            let has_key = |key: &String| state.inventory().keys.contains(key) || state.motion_of(id).unlocked;
            let is_by_hand = object.motion().is_some_and(|motion| {
                matches!(motion.opens, OpenMode::OnUse | OpenMode::OnApproach)
                    && motion.key.as_ref().is_none_or(has_key)
            });
            state_of(self.world(), state, id) == PropStates::CLOSED && !is_by_hand && object.breakable().is_none()
        })
    }

    /// The deeds that could be done from a region, each with its best spot.
    fn deeds(&self, from: &Situation<'a>) -> Vec<(Act, Option<Spot>)> {
        let (survey, world, state, region) = (self.survey, self.world(), from.story.state(), self.region(from));
        let is_wanted = |act: Act| {
            let is_guided = self.rules.guide.is_none() || self.stage_after(from, act).is_some();
            is_guided && act.object().is_none_or(|id| state.is_in_play(id))
        };
        let is_useless = |id: Id| {
            let mut items = world.object(id).into_iter().flat_map(|object| world.items_from(object));
            survey.slice.supplies.contains(&id) && !items.any(|items| self.is_short_of(from, items))
        };
        let sites = survey.sites.get(&region).into_iter().flatten().filter(|site| is_wanted(site.act));
        let sites = sites.filter(|site| !matches!(site.act, Act::Take(id) | Act::Kill(id) if is_useless(id)));
        let nearest = |spots: &[Spot]| {
            let feet = self.grid.node(self.node(from)).feet;
            let rank = |spot: &&Spot| (self.blocker(from, spot).is_some(), spot.feet.distance(feet).to_bits());
            spots.iter().min_by_key(rank).cloned()
        };
        let mut deeds = Vec::from_iter(sites.map(|site| (site.act, nearest(&site.spots))));
        for &id in survey.targets.iter().filter(|&&id| is_wanted(Act::Kill(id))) {
            let spots = survey.vantages(self.grid, id, region);
            let spot = spots.iter().min_by_key(|spot| self.blocker(from, spot).is_some());
            deeds.push((Act::Kill(id), spot.cloned()));
        }
        // Whoever is spawned comes to the player, and which of them dies first changes nothing.
        let here = Spot {
            node: self.node(from),
            feet: self.grid.node(self.node(from)).feet,
            range: 0.0,
            blockers: Vec::new(),
        };
        let is_foe = |id: &Id| from.story.character(*id).is_some_and(|(_, side)| side.is_hostile());
        deeds.extend(from.story.summoned().find(is_foe).map(|id| (Act::Kill(id), Some(here))));
        for (name, position) in state.drops().iter().filter(|drop| is_wanted(Act::take_drop(drop.1))) {
            let Some(items) = world.definitions().pickups.get(name).map(|kind| &kind.gives) else { continue };
            if survey.slice.asks_for(items) || self.is_short_of(from, items) {
                let mut spots = survey.drop_spots(self.grid, *position).to_vec();
                spots.retain(|spot| survey.graph.region_of(spot.node) == Some(region));
                deeds.push((Act::take_drop(*position), nearest(&spots)));
            }
        }
        deeds
    }

    /// The stage of the guide after a deed, if the guide allows it now. What is out of play may be skipped.
    fn stage_after(&self, from: &Situation, act: Act) -> Option<usize> {
        let state = from.story.state();
        for (stage, &next) in self.rules.guide.as_ref()?.iter().enumerate().skip(from.stage) {
            let is_drop = |act: Act| matches!(act, Act::TakeDrop(_));
            if next == act || (is_drop(next) && is_drop(act)) {
                return Some(stage + 1);
            }
            // A spawned enemy has another id in each search.
            if next.object().is_some_and(|id| {
                self.world().object(id).is_some() && state.is_in_play(id) && !self.survey.slice.supplies.contains(&id)
            }) {
                return None;
            }
        }
        None
    }

    fn do_deed(&self, at: &mut Situation<'a>, act: Act, spot: &Spot) -> Result<f32, Refusal> {
        if let Some(id) = self.blocker(at, spot).or(act.object().filter(|&id| !at.story.state().is_in_play(id))) {
            return Err(Refusal::Shut(id));
        }
        at.stage = self.stage_after(at, act).unwrap_or(at.stage);
        let (world, zones, story) = (self.world(), &self.label(at).zones, &mut at.story);
        match act {
            Act::Use(id) => story.use_object(id),
            Act::Take(id) => story.pick_up(id),
            Act::TakeDrop(_) => {
                let index = story.state().drops().iter().position(|drop| Act::take_drop(drop.1) == act);
                index.into_iter().for_each(|index| story.pick_up_drop(index));
            }
            Act::Kill(id) => {
                let (seconds, dropped) = (arsenal::shoot(world, story, id, spot.range)?, story.state().drops().len());
                story.wait(seconds);
                story.kill(id, comes_to_the_player(world, id).then_some(spot.feet));
                while self.survey.slice.supplies.contains(&id) && story.state().drops().len() > dropped {
                    story.pick_up_drop(dropped);
                }
                return Ok(seconds);
            }
            Act::Touch(id) if self.survey.slice.exits.contains(&id) => story.reach_exit(id),
            Act::Touch(id) => {
                story.overlap_zones(&[zones, &[id][..]].concat());
                story.overlap_zones(zones);
            }
            Act::Choose(choice) => story.choose(choice),
            Act::Cross(..) | Act::Wait => {}
        }
        Ok(0.0)
    }

    pub(super) fn add_choices(&self, from: &Situation<'a>, found: &mut Successors<'a>) {
        let (node, feet) = (self.node(from), self.grid.node(self.node(from)).feet);
        let here = Spot { node, feet, range: 0.0, blockers: Vec::new() };
        for act in from.story.choices().into_iter().map(Act::Choose) {
            let step = Step { spot: feet, cost: ACT_COST, ..Step::of(act) };
            self.attempt(from, step, node, &|at| self.do_deed(at, act, &here), found);
        }
    }

    pub(super) fn add_deeds(&self, from: &Situation<'a>, found: &mut Successors<'a>) {
        let (feet, slice) = (self.grid.node(self.node(from)).feet, &self.survey.slice);
        let mut deeds = Vec::from_iter(self.deeds(from).into_iter().filter_map(|(act, spot)| Some((act, spot?))));
        // Where the way between them costs nothing that matters, one fixed order makes for far fewer states.
        let is_ordered =
            |act: Act| self.rules.pace == Pace::Best && (!from.story.is_race() || matches!(act, Act::Kill(_)));
        deeds.sort_by_key(|&(act, ref spot)| {
            (if is_ordered(act) { 0 } else { spot.feet.distance(feet).to_bits() }, act)
        });
        let mut alike = BTreeMap::new();
        for (act, spot) in deeds {
            // After failing from afar, it is worth more to get near. A character doesn't stand still to be shot.
            let is_character = act.object().is_some_and(|id| from.story.state().character_size(id).is_some());
            let failures = self.rules.penalties.get(&act).copied().filter(|it| it.is_finite()).unwrap_or(0.0);
            let cost = ACT_COST + spot.range * RANGE_COST * (if is_character { 4.0 } else { 1.0 } + failures);
            let step = Step { spot: spot.feet, range: spot.range, cost, ..Step::of(act) };
            let first = found.next.len();
            self.attempt(from, step, spot.node, &|at| self.do_deed(at, act, &spot), found);
            // Ten coins that each add one are taken in one order, not in every order.
            let [(_, after)] = &mut found.next[first..] else { continue };
            let heals = after.story.state().inventory().health > from.story.state().inventory().health;
            let start = (after.story.is_race() && !from.story.is_race()).then_some(spot.node);
            let count = alike.entry((effect_of(slice, act, &from.story, &after.story), heals, start)).or_insert(0);
            *count += 1;
            let most = if from.story.is_race() && !matches!(act, Act::Kill(_)) { MAX_ALIKE_IN_RACE } else { 1 };
            if *count > most && self.rules.guide.is_none() {
                found.news.push(after.story.take_news());
                found.redundant.push(act);
                found.next.pop();
            }
        }
    }
}

/// A flyer or a swimmer dies wherever the player is, and so drops what it holds there.
pub(super) fn comes_to_the_player(world: &World, id: Id) -> bool {
    let Some(ObjectKind::Enemy(enemy)) = world.object(id).map(|object| &object.kind) else { return false };
    world.definitions().enemies.get(&enemy.kind).is_some_and(|kind| kind.locomotion != Locomotion::Walk)
}
