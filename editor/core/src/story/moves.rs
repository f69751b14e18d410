//! What the player can do from a place on the map, how long it takes, and what comes of it.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{Id, definitions::Items, object::ObjectKind};
use ridgeline_sim::{
    State, World,
    story::{Fact, StorySim, StorySlice},
    walkable::{NavGrid, NodeId, PropStates},
};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    arsenal,
    observed::{Refusal, state_of},
    regions::{Label, RegionId},
    search::{Act, Moves, Resources, Situation, Step, Successors, is_won},
    survey::Survey,
};

/// Changes of the story that the player may wait through before an act.
const MAX_DELAYS: usize = 6;
/// Metres within which two places count as one, where the place matters.
const PLACE_SPACING: f32 = 3.0;
/// How much longer than a straight line the way between two places of a region is taken to be, at most.
const WINDING: f32 = 1.3;
/// The cost of a point of health, in seconds.
const HEALTH_COST: f32 = 0.5;
/// How a careful player's times differ from the best: a factor, and seconds for each move.
const CAREFUL_FACTOR: f32 = 1.15;
pub(super) const CAREFUL_SECONDS: f32 = 0.4;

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
    /// For a story that is known to be too large for the cheapest plan: the situations to spend on any plan.
    pub large_budget: Option<usize>,
}

#[derive(Clone)]
pub(crate) struct MapMoves<'a> {
    pub grid: &'a NavGrid,
    pub survey: &'a Survey,
    pub rules: Rules,
}

/// Does an act where the player now is, and returns the seconds that it took.
pub(super) type Deed<'a, 'b> = &'b dyn Fn(&mut Situation<'a>) -> Result<f32, Refusal>;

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
        if self.world().object(id).is_some_and(|object| object.kind != ObjectKind::Zone) && self.world().is_zone(id) {
            nodes = self.grid.zone_access_points(id).iter().map(|access| access.node).collect();
        }
        if let Some(object) = self.world().object(id).filter(|object| matches!(object.kind, ObjectKind::Enemy(_))) {
            nodes.extend(self.grid.pickup_access_points(object.position).iter().map(|access| access.node));
        }
        nodes
    }

    pub(super) fn node(&self, at: &Situation) -> NodeId {
        at.node.expect("a search with a map should begin on a node")
    }

    pub(super) fn region(&self, at: &Situation) -> RegionId {
        self.survey.graph.region_of(self.node(at)).expect("the player should stay on nodes of the survey")
    }

    pub(super) fn label(&self, at: &Situation) -> &'a Label {
        &self.survey.graph[self.region(at)].label
    }

    /// Whether it matters where in their region the player is.
    pub(crate) fn is_timed(&self, at: &Situation) -> bool {
        at.story.is_race() || self.is_in_timed_zone(at)
    }

    pub(crate) fn is_in_timed_zone(&self, at: &Situation) -> bool {
        self.label(at).is_timed(&self.survey.slice) && at.story.horizon() > 0.0
    }

    pub(super) fn arrive(&self, at: &mut Situation, node: NodeId) {
        at.node = Some(node);
        let label = self.label(at);
        at.story.place(self.grid.node(node).feet, label.is_airless);
        at.story.stand_on(label.floor.map(|floor| floor.0));
        at.story.overlap_zones(&label.zones);
    }

    pub(super) fn check_alive(&self, at: &Situation) -> Result<(), Refusal> {
        match at.story.ended_by() {
            _ if at.story.state().outcome().is_none() => Ok(()),
            Some(exit) if is_won(at) && !self.rules.avoided_exits.contains(&exit) => Ok(()),
            Some(trigger) => Err(Refusal::Killed(trigger)),
            None if self.label(at).is_airless => Err(Refusal::Drowned),
            None => Err(Refusal::Fell),
        }
    }

    /// Whether what the player stood on has gone, so that they fall before they can do more.
    fn has_lost_floor(&self, at: &Situation) -> bool {
        self.label(at).floor.is_some_and(|floor| !at.story.state().is_in_play(floor.0))
    }

    /// Whether the attempt ends within so many seconds if the player does nothing.
    pub(crate) fn is_doomed(&self, at: &Situation<'a>, seconds: f32) -> bool {
        let mut idle = at.clone();
        self.wait_on_floor(&mut idle, seconds);
        let falls_to_death = self.has_lost_floor(&idle) && self.come_to_rest(&mut idle).is_err();
        idle.story.wait(if idle.node == at.node { 0.0 } else { seconds });
        falls_to_death || idle.story.state().outcome().is_some()
    }

    /// The wait is cut short if the floor goes.
    fn wait_on_floor(&self, at: &mut Situation, seconds: f32) {
        let floor = self.label(at).floor;
        at.story.wait_until(seconds, |story| floor.is_some_and(|floor| !story.state().is_in_play(floor.0)));
    }

    /// Goes to another node of the region, unless the floor goes first, and returns the seconds.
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
        self.wait_on_floor(at, seconds);
        if self.has_lost_floor(at) {
            return seconds;
        }
        at.story.place(self.grid.node(to).feet, self.label(at).is_airless);
        at.node = Some(to);
        seconds
    }

    /// Goes to a node and does a deed: at once, and after each change that waiting there brings.
    pub(super) fn attempt(
        &self,
        from: &Situation<'a>,
        step: Step,
        node: NodeId,
        deed: Deed<'a, '_>,
        found: &mut Successors<'a>,
    ) {
        let penalty = self.rules.penalties.get(&step.act).copied().unwrap_or(0.0);
        if penalty.is_infinite() {
            return;
        }
        let (mut there, mut delay, mut keys) = (from.clone(), 0.0, Vec::new());
        let (walk, health) = (self.walk(&mut there, node), from.story.state().inventory().health);
        // A player who dawdles on purpose must know to, so a change on the way out of a zone counts as a wait.
        if self.rules.pace == Pace::Careful && self.is_in_timed_zone(from) && there.story.key() != from.story.key() {
            delay = walk;
        }
        loop {
            found.news.push(there.story.take_news());
            let mut next = there.clone();
            let mut is_final = false;
            let is_over = next.story.state().outcome().is_some()
                || next.story.relocation().is_some()
                || self.has_lost_floor(&next);
            let result = if is_over { Ok(0.0) } else { deed(&mut next) };
            let is_idle = matches!(step.act, Act::Use(_))
                && !is_over
                && next.story.news().fired.is_empty()
                && next.story.key() == there.story.key();
            let result = result.and_then(|seconds| self.come_to_rest(&mut next).map(|()| seconds));
            let is_allowed = |(id, state): (Id, PropStates)| state_of(self.world(), next.story.state(), id) == state;
            match result {
                Ok(_) if is_idle => found.redundant.push(step.act),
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
                    let aimed_at = match act {
                        Act::Cross(region, index) => self.survey.graph[region].portals[index].to,
                        _ => self.region(from),
                    };
                    let is_relocated = !self.survey.arrivals.is_empty() && self.region(&next) != aimed_at;
                    let nodes = Some([node, self.node(&next)]);
                    let fired = next.story.news().fired.first().copied();
                    found.next.push((Step { act, nodes, is_relocated, fired, delay, cost, ..step }, next));
                }
                Ok(_) => {}
                Err(refusal) => {
                    found.news.push(next.story.take_news());
                    let was_ready = |id: Id| {
                        let states = [from, &there].map(|it| state_of(self.world(), it.story.state(), id));
                        let [before, after] = [from, &there].map(|it| it.story.state().motion_of(id).open);
                        (states[0] != states[1] || before > after) && delay == 0.0 && from.story.is_race()
                    };
                    let late = if let Refusal::Shut(id) = refusal { was_ready(id).then_some(id) } else { None };
                    found.refused.push((step.act, late.map_or(refusal, Refusal::TooLate)));
                }
            }
            let may_wait = !is_over
                && !is_final
                && keys.len() < MAX_DELAYS
                && !matches!(step.act, Act::Wait | Act::Choose(_))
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

    /// Through one of the portals of the player's region.
    pub(super) fn add_crossing(&self, from: &Situation<'a>, index: usize, found: &mut Successors<'a>) {
        let (node, region) = (self.node(from), self.region(from));
        let portal = &self.survey.graph[region].portals[index];
        if let Some(&(id, _)) = portal.needs.iter().find(|&&(id, needed)| self.stays_shut(from, id, needed)) {
            found.refused.push((Act::Cross(region, index), Refusal::Shut(id)));
        } else if self.survey.leads_somewhere[portal.to as usize] {
            let crossing = portal.crossing_from(self.grid, self.grid.node(node).feet);
            let step = Step { cost: 0.0, ..Step::of(Act::Cross(region, index)) };
            self.attempt(from, step, crossing.from, &|at| self.cross(at, portal, crossing), found);
        }
    }

    pub(super) fn add_wait(&self, from: &Situation<'a>, found: &mut Successors<'a>) {
        if from.story.horizon() > 0.0 {
            self.attempt(
                from,
                Step::of(Act::Wait),
                self.node(from),
                &|at| Ok(at.wait_for_change().unwrap_or(0.0)),
                found,
            );
        }
    }

    /// Whether the player is the better for some supplies.
    pub(super) fn is_short_of(&self, at: &Situation, items: &Items) -> bool {
        let mut supplied = at.clone();
        supplied.story.give(items);
        !self.resources(at).has_supplies_of(&self.resources(&supplied)) || self.armament(at) != self.armament(&supplied)
    }

    fn needs_arms(&self) -> bool {
        self.survey.slice.facts.contains(&Fact::Arms)
    }

    /// The reach of the player's weapons and what they can hurt, if that matters.
    fn armament(&self, at: &Situation) -> u32 {
        let (world, story) = (self.world(), &at.story);
        let summary = || arsenal::longest_reach(world, story).to_bits() ^ arsenal::immunities_overcome(world, story);
        if self.needs_arms() { summary() } else { 0 }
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
}

impl<'a> Moves<'a> for MapMoves<'a> {
    fn level(&self) -> (&'a World, &'a StorySlice) {
        (self.world(), &self.survey.slice)
    }

    fn successors(&self, from: &Situation<'a>) -> Successors<'a> {
        let mut found = Successors::default();
        // What can be done with a menu open can be done as well after it.
        if !from.story.choices().is_empty() {
            self.add_choices(from, &mut found);
            return found;
        }
        self.add_deeds(from, &mut found);
        for index in 0..self.survey.graph[self.region(from)].portals.len() {
            self.add_crossing(from, index, &mut found);
        }
        self.add_wait(from, &mut found);
        found
    }

    fn profile(&self, at: &Situation<'a>) -> ([u64; 2], Resources) {
        let cell = (self.grid.node(self.node(at)).feet / PLACE_SPACING).floor().as_ivec3().as_uvec3()
            * u32::from(self.is_in_timed_zone(at));
        let hash = |numbers: &[u32]| xxh3_64(&Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())));
        let place = hash(&[self.region(at), cell.x, cell.y, cell.z]);
        ([place, hash(&[self.armament(at), at.stage as u32])], self.resources(at))
    }
}
