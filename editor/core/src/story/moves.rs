//! What the player can do from a place on the map, how long it takes, and what comes of it.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::{Items, Locomotion},
    object::{Object, ObjectKind, OpenMode},
};
use ridgeline_sim::{
    State, World,
    story::{Fact, StoryAtom, StorySim, StorySlice},
    walkable::{NavGrid, NodeId, PropStates},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    arsenal,
    line_of_fire::Spot,
    observed::{Refusal, state_of},
    portals::{Crossing, Portal},
    regions::{Label, RegionId},
    search::{Act, Moves, Resources, Situation, Step, Successors, is_won},
    survey::Survey,
};

/// Changes of the story that the player may wait through before an act.
const MAX_DELAYS: usize = 6;
/// Of acts that do the same, how many of the nearest are tried in a race. Otherwise only one is.
const MAX_ALIKE_IN_RACE: usize = 3;
/// Metres within which two places count as one, where the place matters.
const PLACE_SPACING: f32 = 3.0;
/// How much longer than a straight line the way between two places of a region is taken to be, at most.
const WINDING: f32 = 1.3;
/// Costs, in seconds: of any act, of a point of health, and of each metre that a shot must fly.
const ACT_COST: f32 = 0.5;
const HEALTH_COST: f32 = 0.5;
const RANGE_COST: f32 = 0.2;
/// How a careful player's times differ from the best: a factor, and seconds for each move.
const CAREFUL_FACTOR: f32 = 1.15;
const CAREFUL_SECONDS: f32 = 0.4;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Pace {
    /// As fast as anyone could.
    #[default]
    Best,
    /// With time to spare.
    Careful,
}

#[derive(Clone, Default)]
pub(crate) struct Rules {
    pub pace: Pace,
    /// Exits and finishing triggers that don't count.
    pub avoided_exits: BTreeSet<Id>,
    /// A door or other barrier that must stay as it begins.
    pub untouched: Option<(Id, PropStates)>,
    /// Seconds added to an act. An infinite penalty forbids it.
    pub penalties: BTreeMap<Act, f32>,
    /// If there is one, the only deeds that may be done, in order.
    pub guide: Option<Vec<Act>>,
}

#[derive(Clone)]
pub(crate) struct MapMoves<'a> {
    pub grid: &'a NavGrid,
    pub survey: &'a Survey,
    pub rules: Rules,
}

/// Does an act where the player now is, and returns the seconds that it took.
type Deed<'a, 'b> = &'b dyn Fn(&mut Situation<'a>) -> Result<f32, Refusal>;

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
    pub(crate) fn world(&self) -> &'a World {
        self.grid.world()
    }

    /// A game in progress, with the player on a node of the survey.
    pub(crate) fn situation(&self, game: &State, node: NodeId) -> Situation<'a> {
        let story = StorySim::new(self.world(), &self.survey.slice, game);
        let mut situation = Situation { story, node: Some(node), stage: 0 };
        self.arrive(&mut situation, node);
        self.come_to_rest(&mut situation).ok();
        situation
    }

    /// Where an object is picked up, entered or used from, or what it drops is.
    pub(crate) fn access_nodes(&self, id: Id) -> Vec<NodeId> {
        let mut nodes = self.grid.access_nodes(id);
        if let Some(object) = self.world().object(id).filter(|object| matches!(object.kind, ObjectKind::Enemy(_))) {
            nodes.extend(self.grid.pickup_access_points(object.position).iter().map(|access| access.node));
        }
        nodes
    }

    fn node(&self, at: &Situation) -> NodeId {
        at.node.expect("a search with a map should begin on a node")
    }

    fn region(&self, at: &Situation) -> RegionId {
        self.survey.graph.region_of(self.node(at)).expect("the player should stay on nodes of the survey")
    }

    fn label(&self, at: &Situation) -> &'a Label {
        &self.survey.graph[self.region(at)].label
    }

    /// Whether it matters where in their region the player is.
    pub(crate) fn is_timed(&self, at: &Situation) -> bool {
        at.story.is_race() || self.is_in_timed_zone(at)
    }

    fn is_in_timed_zone(&self, at: &Situation) -> bool {
        self.label(at).is_timed(&self.survey.slice) && at.story.horizon() > 0.0
    }

    fn arrive(&self, at: &mut Situation, node: NodeId) {
        at.node = Some(node);
        let label = self.label(at);
        at.story.place(self.grid.node(node).feet, label.is_airless);
        at.story.stand_on(label.floor.map(|floor| floor.0));
        at.story.overlap_zones(&label.zones);
    }

    fn check_alive(&self, at: &Situation) -> Result<(), Refusal> {
        match at.story.ended_by() {
            _ if at.story.state().outcome().is_none() => Ok(()),
            Some(exit) if is_won(at) && !self.rules.avoided_exits.contains(&exit) => Ok(()),
            Some(trigger) => Err(Refusal::Killed(trigger)),
            None if self.label(at).is_airless => Err(Refusal::Drowned),
            None => Err(Refusal::Fell),
        }
    }

    /// Goes to another node of the region, and returns the seconds.
    fn walk(&self, at: &mut Situation, to: NodeId) -> f32 {
        let (survey, from, horizon) = (self.survey, self.node(at), at.story.horizon());
        let mut seconds = survey.direct_seconds(self.grid, from, to);
        let is_over_by_then = seconds > horizon && !self.label(at).is_timed(&survey.slice);
        if self.is_timed(at) && !is_over_by_then {
            seconds = survey.walking_seconds(self.grid, from, to);
        }
        if self.rules.pace == Pace::Careful && seconds > 0.3 {
            seconds = seconds * CAREFUL_FACTOR + CAREFUL_SECONDS;
        }
        at.story.wait(seconds);
        at.story.place(self.grid.node(to).feet, self.label(at).is_airless);
        at.node = Some(to);
        seconds
    }

    /// Whether a prop is where it is needed. A door that has begun to shut can still be got past.
    fn is_ready(&self, story: &StorySim, id: Id, needed: PropStates) -> bool {
        let (bound_for, motion) = (state_of(self.world(), story.state(), id), story.state().motion_of(id));
        let now = match bound_for {
            PropStates::OPEN if motion.open < 1.0 => PropStates::NONE,
            PropStates::CLOSED if motion.open > 0.6 => PropStates::OPEN,
            PropStates::CLOSED if motion.open > 0.0 => PropStates::NONE,
            state => state,
        };
        now.intersects(needed)
    }

    /// Whether there is no point in going to a prop to see if it is, or can be put, where it is needed.
    fn stays_shut(&self, at: &Situation, id: Id, needed: PropStates) -> bool {
        let is_inert = |object: &Object| {
            object.breakable().is_none() && object.motion().is_none_or(|it| it.opens == OpenMode::ByTrigger)
        };
        let is_absent = !at.story.state().is_in_play(id);
        (is_absent || self.world().object(id).is_some_and(is_inert))
            && !state_of(self.world(), at.story.state(), id).intersects(needed)
            && !at.story.may_change_by_itself(id)
    }

    /// Gets a prop to where it is needed, by hand or by waiting.
    fn make_ready(&self, at: &mut Situation, id: Id, needed: PropStates) -> Result<(), Refusal> {
        let (world, story) = (self.world(), &mut at.story);
        let is_coming = |story: &StorySim| state_of(world, story.state(), id).intersects(needed);
        let Some(object) = world.object(id).filter(|_| !self.is_ready(story, id, needed)) else { return Ok(()) };
        if !is_coming(story) && story.state().is_in_play(id) {
            story.try_door(id);
        }
        if !is_coming(story) && needed.intersects(PropStates::GONE) && object.breakable().is_some() {
            arsenal::shoot(world, story, id, 1.0).map_err(|_| Refusal::Shut(id))?;
            story.kill(id, None);
        }
        if is_coming(story) {
            let seconds = object.motion().map_or(0.0, |motion| motion.seconds + 0.1);
            story.wait_until(seconds, |story| self.is_ready(story, id, needed));
        }
        self.is_ready(story, id, needed).then_some(()).ok_or(Refusal::Shut(id))
    }

    fn cross(&self, at: &mut Situation<'a>, portal: &Portal, crossing: Crossing) -> Result<f32, Refusal> {
        let (began, graph) = (at.story.state().tick(), &self.survey.graph);
        for &(id, needed) in &portal.needs {
            self.make_ready(at, id, needed)?;
        }
        let (here, there) = (self.label(at), &graph[portal.to].label);
        if self.rules.pace == Pace::Careful && here.zones != there.zones && at.story.has_repeating_timer() {
            // It must be safe both a little early and a little late.
            let mut early = at.clone();
            self.arrive(&mut early, crossing.to);
            early.story.wait(CAREFUL_SECONDS);
            self.check_alive(&early)?;
            at.story.wait(CAREFUL_SECONDS);
        }
        if !portal.passes.is_empty() {
            let kept = here.zones.iter().filter(|zone| there.zones.contains(zone));
            at.story.overlap_zones(&Vec::from_iter(kept.chain(&portal.passes).copied()));
        }
        // The swim from air to here, and from here to air, is charged at the border.
        if here.is_airless != there.is_airless {
            at.story.place(self.grid.node(if here.is_airless { crossing.from } else { crossing.to }).feet, true);
            let shallower = if here.is_airless { crossing.to } else { crossing.from };
            at.story.wait(graph.seconds_to_air.get(shallower).min(1e3));
            self.check_alive(at).map_err(|why| if why == Refusal::Fell { Refusal::Drowned } else { why })?;
        }
        at.story.wait(if portal.is_ride { 0.0 } else { crossing.seconds });
        if at.story.state().outcome().is_none() {
            at.story.hurt(crossing.damage);
            self.arrive(at, crossing.to);
        }
        let speed = self.world().definitions().player.speed.max(0.1);
        Ok(at.story.state().tick().wrapping_sub(began) as f32 * ridgeline_sim::TICK + crossing.cost / speed)
    }

    /// Rides along if the floor has set off, falls if it has gone, and lets doors finish moving.
    fn come_to_rest(&self, at: &mut Situation<'a>) -> Result<(), Refusal> {
        let (world, graph) = (self.world(), &self.survey.graph);
        at.story.settle();
        if let Some((floor, state)) = self.label(at).floor
            && at.story.state().outcome().is_none()
            && !state_of(world, at.story.state(), floor).intersects(state)
        {
            let feet = self.grid.node(self.node(at)).feet;
            let rides =
                graph[self.region(at)].portals.iter().filter(|it| it.is_ride && at.story.state().is_in_play(floor));
            match rides.min_by_key(|portal| portal.needs.len()) {
                Some(ride) => _ = self.cross(at, ride, ride.crossing_from(self.grid, feet))?,
                None => {
                    let depth = world.raycast_ignoring(feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e4, &[floor]);
                    let is_firm = |id: NodeId| graph.region_of(id).is_some_and(|it| graph[it].label.floor.is_none());
                    let below = depth
                        .and_then(|hit| self.grid.nearest_where(feet - Vec3::Y * hit.distance, |id, _| is_firm(id)));
                    self.arrive(at, below.ok_or(Refusal::Fell)?);
                }
            }
        }
        if !at.story.is_race() && at.story.is_moving() && !self.is_timed(at) {
            at.story.wait_until(60.0, |story| !story.is_moving() || story.is_race());
        }
        self.check_alive(at)
    }

    /// Goes to a node and does a deed: at once, and after each change that waiting there brings.
    fn attempt(&self, from: &Situation<'a>, step: Step, node: NodeId, deed: Deed<'a, '_>, found: &mut Successors<'a>) {
        let penalty = self.rules.penalties.get(&step.act).copied().unwrap_or(0.0);
        if penalty.is_infinite() {
            return;
        }
        let (mut there, mut delay, mut keys) = (from.clone(), 0.0, Vec::new());
        let (walk, health) = (self.walk(&mut there, node), from.story.state().inventory().health);
        loop {
            let mut next = there.clone();
            let mut is_final = false;
            let is_over = next.story.state().outcome().is_some();
            let result = if is_over { Ok(0.0) } else { deed(&mut next) };
            let result = result.and_then(|seconds| self.come_to_rest(&mut next).map(|()| seconds));
            let is_allowed = |(id, state): (Id, PropStates)| state_of(self.world(), next.story.state(), id) == state;
            match result {
                Ok(seconds) if self.rules.untouched.is_none_or(is_allowed) => {
                    let harm = (health - next.story.state().inventory().health).max(0.0) * HEALTH_COST;
                    let cost = step.cost + walk + delay + seconds + harm + penalty;
                    // A win on the way, such as by a timer, is no credit to the act.
                    let act = if is_over { Act::Wait } else { step.act };
                    // What works at once is tried later too only if the moment could change what comes of it.
                    is_final = match step.act {
                        Act::Cross(region, index) => !self.survey.graph.touches_zone(region, index),
                        _ => !from.story.has_repeating_timer() && next.story.key() != there.story.key(),
                    };
                    found.next.push((Step { act, nodes: Some([node, self.node(&next)]), delay, cost, ..step }, next));
                }
                Ok(_) => {}
                Err(refusal) => {
                    found.news.push(next.story.take_news());
                    let was_ready = |id: Id| {
                        let states = [from, &there].map(|it| state_of(self.world(), it.story.state(), id));
                        states[0] != states[1] && delay == 0.0 && from.story.is_race()
                    };
                    let late = if let Refusal::Shut(id) = refusal { was_ready(id).then_some(id) } else { None };
                    found.refused.push((step.act, late.map_or(refusal, Refusal::TooLate)));
                }
            }
            let may_wait = !is_over
                && !is_final
                && keys.len() < MAX_DELAYS
                && step.act != Act::Wait
                && !self.label(&there).is_airless;
            let Some(seconds) = may_wait.then(|| there.wait_for_change()).flatten() else { return };
            let key = there.story.key();
            if keys.contains(&key) || there.story.state().outcome().is_some() {
                return;
            }
            keys.push(key);
            delay += seconds;
        }
    }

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

    /// Whether the player is the better for some supplies.
    fn is_short_of(&self, at: &Situation, items: &Items) -> bool {
        let mut supplied = at.clone();
        supplied.story.give(items);
        !self.resources(at).has_supplies_of(&self.resources(&supplied)) || self.armament(at) != self.armament(&supplied)
    }

    fn needs_arms(&self) -> bool {
        self.survey.slice.facts.contains(&Fact::Arms)
    }

    /// The reach of the player's weapons, if that matters.
    fn armament(&self, at: &Situation) -> u32 {
        if self.needs_arms() { arsenal::longest_reach(self.world(), &at.story).to_bits() } else { 0 }
    }

    fn resources(&self, at: &Situation) -> Resources {
        let (story, inventory) = (&at.story, at.story.state().inventory());
        let targets = self.survey.targets.iter().filter(|id| !self.survey.slice.explosives.contains(id));
        let left = targets.map(|&id| story.health_of(id).max(0.0)).sum::<f32>();
        let firepower = if self.needs_arms() { arsenal::firepower(self.world(), story) } else { left };
        // While there is too little, even a gun with no ammunition is a step towards enough.
        let kinds = inventory.weapons.len() + inventory.ammunition.values().filter(|&&shots| shots > 0).count();
        let kinds = if firepower < left { kinds as f32 } else { f32::MAX };
        let is_racing = story.is_race() && !self.is_in_timed_zone(at);
        let pace = f32::from(is_racing) * WINDING / self.world().definitions().player.speed.max(0.1);
        Resources {
            health: inventory.health,
            firepower: (firepower - left).min(0.0),
            arms: kinds,
            time_in_hand: story.time_in_hand(self.is_timed(at)),
            place: self.grid.node(self.node(at)).feet * pace,
        }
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
            if next.object().is_some_and(|id| state.is_in_play(id) && !self.survey.slice.supplies.contains(&id)) {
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
            Act::Cross(..) | Act::Wait => {}
        }
        Ok(0.0)
    }

    fn add_deeds(&self, from: &Situation<'a>, found: &mut Successors<'a>) {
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
            let step = Step { range: spot.range, cost: ACT_COST + spot.range * RANGE_COST, ..Step::of(act) };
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

impl<'a> Moves<'a> for MapMoves<'a> {
    fn level(&self) -> (&'a World, &'a StorySlice) {
        (self.world(), &self.survey.slice)
    }

    fn successors(&self, from: &Situation<'a>) -> Successors<'a> {
        let (node, region, mut found) = (self.node(from), self.region(from), Successors::default());
        self.add_deeds(from, &mut found);
        for (index, portal) in self.survey.graph[region].portals.iter().enumerate() {
            if let Some(&(id, _)) = portal.needs.iter().find(|&&(id, needed)| self.stays_shut(from, id, needed)) {
                found.refused.push((Act::Cross(region, index), Refusal::Shut(id)));
            } else if self.survey.leads_somewhere[portal.to as usize] {
                let crossing = portal.crossing_from(self.grid, self.grid.node(node).feet);
                let step = Step { cost: 0.0, ..Step::of(Act::Cross(region, index)) };
                self.attempt(from, step, crossing.from, &|at| self.cross(at, portal, crossing), &mut found);
            }
        }
        if from.story.horizon() > 0.0 {
            self.attempt(from, Step::of(Act::Wait), node, &|at| Ok(at.wait_for_change().unwrap_or(0.0)), &mut found);
        }
        found
    }

    fn profile(&self, at: &Situation<'a>) -> ([u64; 2], Resources) {
        let cell =
            (self.grid.node(self.node(at)).feet / PLACE_SPACING).as_uvec3() * u32::from(self.is_in_timed_zone(at));
        let hash = |numbers: &[u32]| xxh3_64(&Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())));
        let place = hash(&[self.region(at), cell.x, cell.y, cell.z]);
        ([place, hash(&[self.armament(at), at.stage as u32])], self.resources(at))
    }
}
