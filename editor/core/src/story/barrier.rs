//! Finds the door, danger or gap that keeps the player from an object.

use std::{
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    story::Fact,
    walkable::{NodeId, PropStates},
};

use super::{cause::Cause, coverage::is_open, explain::Explainer, observed::Refusal, regions::RegionId, search::Act};

/// How unlikely a portal is to be on the way that was meant: one that kills, one that is shut, and any other.
const FATAL_COST: u32 = 300;
const SHUT_COST: u32 = 50;
const UNTRIED_COST: u32 = 1;

/// What keeps the player from an object.
#[derive(Clone, Default)]
pub(crate) struct Barrier {
    /// Its text follows "it is".
    pub cause: Cause,
    /// The doors and the like on the way that never open, the nearest to the start first.
    pub doors: Vec<Id>,
    /// Where the player is stopped.
    pub before: Option<Vec3>,
    pub is_deadly: bool,
}

/// For each region, the cost of the likeliest way there, and its last portal.
pub(super) type Ways = Vec<Option<(u32, Option<(RegionId, usize)>)>>;

impl Explainer<'_> {
    /// The likeliest way to every region, open or not.
    fn ways(&self) -> &Ways {
        self.ways.get_or_init(|| {
            let (graph, observed) = (&self.moves.survey.graph, &self.search.observed);
            let killers = observed.refused.iter().filter(|(act, why)| why.is_fatal() && !observed.done.contains(act));
            let killers = killers.filter_map(|(act, _)| {
                if let Act::Cross(region, index) = *act { Some(graph[region].portals[index].to) } else { None }
            });
            let deadly: BTreeSet<_> = killers
                .filter(|&it| !self.coverage.is_reached[it as usize])
                .flat_map(|it| &graph[it].label.zones)
                .collect();
            let start = self.search.visits[0].node.and_then(|node| graph.region_of(node));
            let (mut ways, mut open): (Ways, _) = (vec![None; graph.regions.len()], BinaryHeap::new());
            open.extend(start.map(|start| Reverse((0, start, None))));
            open.extend(self.moves.relocations(self.search).into_iter().map(|[_, to]| Reverse((0, to, None))));
            while let Some(Reverse((cost, region, from))) = open.pop() {
                if ways[region as usize].is_some() {
                    continue;
                }
                ways[region as usize] = Some((cost, from));
                for (index, portal) in graph[region].portals.iter().enumerate() {
                    let is_deadly = graph[portal.to].label.zones.iter().any(|zone| deadly.contains(zone));
                    let extra = match observed.refused.get(&Act::Cross(region, index)) {
                        _ if self.coverage.is_reached[region as usize]
                            && is_open(self.moves, self.search, region, index) =>
                        {
                            0
                        }
                        Some(refusal) if refusal.is_fatal() => FATAL_COST,
                        _ if is_deadly => FATAL_COST,
                        _ if self.shut(region, index).next().is_some() => SHUT_COST,
                        _ => UNTRIED_COST,
                    };
                    open.push(Reverse((cost + extra, portal.to, Some((region, index)))));
                }
            }
            ways
        })
    }

    /// The props that keep a portal shut.
    fn shut(&self, region: RegionId, index: usize) -> impl Iterator<Item = Id> {
        let (observed, act) = (&self.search.observed, Act::Cross(region, index));
        let refused = match observed.refused.get(&act).filter(|_| !observed.done.contains(&act)) {
            Some(&(Refusal::Shut(id) | Refusal::TooLate(id))) => Some(id),
            _ => None,
        };
        let needs = self.moves.survey.graph[region].portals[index].needs.iter();
        refused
            .into_iter()
            .chain(needs.filter(|need| !observed.states_of(need.0).intersects(need.1)).map(|need| need.0))
    }

    pub(crate) fn barrier(&self, id: Id) -> Barrier {
        let (graph, observed, nodes) = (&self.moves.survey.graph, &self.search.observed, self.moves.access_nodes(id));
        let acts = [Act::Use(id), Act::Take(id), Act::Touch(id)];
        let way_to = |node: &NodeId| graph.region_of(*node).and_then(|it| Some((self.ways()[it as usize]?.0, it)));
        let Some((_, goal)) = nodes.iter().filter_map(way_to).min() else {
            // Short of a teleporter or the like, this search began after a move that can't be undone.
            let surveyed = Vec::from_iter(nodes.iter().filter_map(|&node| graph.region_of(node)));
            if !surveyed.is_empty() {
                let cause =
                    self.why_never_sent(surveyed).unwrap_or_else(|| Cause::new("cut off, with no way back", []));
                return Barrier { cause, ..Barrier::default() };
            }
            let cause = self.gaps.borrow_mut().find(self.moves, &self.coverage, id, &nodes, self.name, self.keep_going);
            return Barrier { before: cause.place, cause, ..Barrier::default() };
        };
        let last = |region: RegionId| self.ways()[region as usize]?.1;
        let mut portals = Vec::from_iter(std::iter::successors(last(goal), |&(region, _)| last(region)));
        portals.reverse();
        let mut doors = Vec::from_iter(portals.iter().flat_map(|&(region, index)| self.shut(region, index)));
        doors.dedup();
        let stop = portals.iter().copied().find(|&(region, index)| !is_open(self.moves, self.search, region, index));
        let feet = |node: NodeId| self.moves.grid.node(node).feet;
        let target = self.moves.world().centre_of(id, 0.0).unwrap_or_default();
        let before =
            stop.map(|(region, index)| feet(graph[region].portals[index].crossing_from(self.moves.grid, target).from));
        let refusal = match stop {
            Some((region, index)) => {
                observed.refused.get(&Act::Cross(region, index)).copied().or(doors.first().copied().map(Refusal::Shut))
            }
            None => acts.iter().find_map(|act| observed.refused.get(act)).copied(),
        };
        let name = self.name;
        let cause = match refusal {
            Some(Refusal::Shut(door)) if door != id => self.describe_door(door),
            Some(Refusal::TooLate(door)) => {
                Cause::new(format!("beyond {}, which shuts or goes before they can get there", name(door)), [door])
            }
            Some(Refusal::Killed(trigger)) => {
                let labels = stop.into_iter().flat_map(|(region, index)| {
                    let portal = &graph[region].portals[index];
                    graph[portal.to].label.zones.iter().chain(&portal.passes).chain(&graph[region].label.zones)
                });
                let zones = Vec::from_iter(labels.copied());
                let is_own = |zone: &&Id| self.moves.survey.slice.zones[*zone].contains(&trigger);
                match zones.iter().find(is_own).or(zones.first()) {
                    Some(&zone) => Cause::new(
                        format!("beyond {}, and the only way through kills them, by {}", name(zone), name(trigger)),
                        [zone, trigger],
                    ),
                    None => Cause::new(format!("so far that {} ends the attempt first", name(trigger)), [trigger]),
                }
            }
            Some(Refusal::Drowned) => Cause::new("beyond so much water that their breath runs out, and they drown", []),
            Some(Refusal::Fell) => Cause::new("beyond a fall that they don't have the health for", []),
            _ => self.first_death().map_or(Cause::new("out of reach", []), |death| {
                Cause::new("out of reach, since ", []).since("", Some(death))
            }),
        };
        doors.extend(cause.items.first().filter(|_| doors.is_empty() && matches!(refusal, Some(Refusal::Shut(_)))));
        let is_deadly = refusal.is_some_and(|refusal| refusal.is_fatal());
        Barrier { cause: Cause { place: cause.place.or(before), ..cause }, doors, before, is_deadly }
    }

    fn describe_door(&self, id: Id) -> Cause {
        let (observed, name, states) = (&self.search.observed, (self.name)(id), self.search.observed.states_of(id));
        let object = self.moves.world().object(id);
        let own = |text: String| Cause::new(text, [id]);
        let deeper = || self.why_unchanged(&Fact::Object(id));
        match object.and_then(|object| object.motion()).map(|motion| &motion.key) {
            _ if !observed.was_present(id) && object.is_some_and(|object| !object.dormant) => {
                own(format!("beyond {name}, which is gone by then"))
            }
            _ if !observed.was_present(id) => {
                own(format!("beyond {name}, which never appears")).since(", since ", deeper())
            }
            Some(Some(key)) if !observed.keys.contains(key) => {
                let cause = own(format!("behind {name}, and they never get the key \"{key}\""));
                match self.why_unchanged(&Fact::Item(key.clone())) {
                    // Of a key that lies behind this very door, there is no more to say.
                    Some(deeper) if deeper.items.contains(&id) => {
                        Cause { items: [cause.items, deeper.items].concat(), ..cause }
                    }
                    deeper => cause.since(", since ", deeper),
                }
            }
            Some(Some(key)) if !states.intersects(PropStates::OPEN) => {
                let taker = observed
                    .items_taken
                    .get(key)
                    .map(|&id| Cause::new(format!("{} uses it up", (self.name)(id)), [id]));
                own(format!("behind {name}, and they can't bring the key \"{key}\" to it")).since(", since ", taker)
            }
            Some(_) if states.intersects(PropStates::OPEN) && states.intersects(PropStates::CLOSED) => {
                own(format!("beyond {name}, which is never where they need it when they get there"))
                    .since(", since ", deeper())
            }
            Some(_) if states == PropStates::OPEN => {
                own(format!("beyond {name}, which never moves back")).since(", since ", deeper())
            }
            Some(_) => own(format!("beyond {name}, which they can't set moving")).since(", since ", deeper()),
            None if object.is_some_and(|object| object.breakable().is_some()) => {
                own(format!("behind {name}, and they have nothing to break it with"))
            }
            None if states == PropStates::CLOSED => {
                own(format!("behind {name}, which is never removed")).since(", since ", deeper())
            }
            None => own(format!("beyond {name}, which is never as they need it when they get there"))
                .since(", since ", deeper()),
        }
    }
}
