//! Says why a search never got somewhere, by following what it lacked back to the first cause.

use std::{
    cell::{OnceCell, RefCell},
    cmp::Reverse,
    collections::{BTreeSet, BinaryHeap},
};

use glam::Vec3;
use ridgeline_formats::project::{Id, object::ObjectKind, story::Condition};
use ridgeline_sim::{
    story::Fact,
    walkable::{NodeId, PropStates},
};

use super::{
    cause::Cause,
    coverage::{Coverage, is_open},
    gaps::GapFinder,
    moves::MapMoves,
    observed::{Context, Lack, Refusal, event_object},
    regions::RegionId,
    search::{Act, Limits, Order, Search, is_won},
};

/// Situations that may be spent on finding why two things never come together.
const BUDGET: usize = 5000;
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
type Ways = Vec<Option<(u32, Option<(RegionId, usize)>)>>;

pub(crate) struct Explainer<'a> {
    pub moves: &'a MapMoves<'a>,
    pub search: &'a Search<'a>,
    pub coverage: Coverage,
    name: &'a dyn Fn(Id) -> String,
    keep_going: &'a dyn Fn() -> bool,
    ways: OnceCell<Ways>,
    gaps: RefCell<GapFinder>,
    /// What is being explained, so that a circle of causes ends.
    asked: RefCell<Vec<Fact>>,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(
        moves: &'a MapMoves<'a>,
        search: &'a Search<'a>,
        name: &'a dyn Fn(Id) -> String,
        keep_going: &'a dyn Fn() -> bool,
    ) -> Self {
        let (ways, gaps, asked) = Default::default();
        Self { moves, search, coverage: Coverage::new(moves, search), name, keep_going, ways, gaps, asked }
    }

    pub(crate) fn reaches(&self, id: Id) -> bool {
        self.coverage.reaches(self.moves, self.search, id)
    }

    fn once(&self, fact: Fact, explain: impl FnOnce() -> Option<Cause>) -> Option<Cause> {
        if self.asked.borrow().contains(&fact) || self.asked.borrow().len() > 64 {
            return None;
        }
        self.asked.borrow_mut().push(fact);
        let cause = explain();
        self.asked.borrow_mut().pop();
        cause
    }

    /// Why the level is never won.
    pub(crate) fn why_no_win(&self) -> Cause {
        let (survey, is_wanted) = (self.moves.survey, |id: &&Id| !self.moves.rules.avoided_exits.contains(id));
        let exits = survey.slice.exits.iter().filter(is_wanted).filter_map(|&exit| {
            let lack = if self.search.observed.was_present(exit) { Lack::Unreached(exit) } else { Lack::Absent(exit) };
            self.follow(lack)
        });
        let triggers = survey.index.triggers_changing(&Fact::Win).iter().filter(is_wanted);
        let cause = exits.chain(triggers.filter_map(|&trigger| self.why_not_fired(trigger))).next();
        cause
            .or_else(|| self.first_death())
            .unwrap_or_else(|| Cause::new("nothing that the player can do finishes it", []))
    }

    /// What kills a player who does nothing wrong, such as a time limit.
    fn first_death(&self) -> Option<Cause> {
        let refusals = self.search.observed.refused.iter().rev();
        refusals.filter(|(act, _)| !self.search.observed.done.contains(act)).find_map(|(_, refusal)| match refusal {
            Refusal::Killed(id) => Some(Cause::new(format!("{} ends the attempt first", (self.name)(*id)), [*id])),
            _ => None,
        })
    }

    pub(crate) fn why_not_fired(&self, trigger: Id) -> Option<Cause> {
        let (observed, level) = (&self.search.observed, Context { world: self.moves.world(), name: self.name });
        let explain = || match observed.lack(&level, trigger, &|id| self.reaches(id)) {
            Some(lack) => self.follow(lack),
            None => self.why_never_together(trigger),
        };
        self.once(Fact::Fired(trigger), explain)
            .filter(|_| !observed.fired.contains(&trigger))
            .map(|it| it.through(trigger))
    }

    /// For a trigger whose event and conditions each come true at some time.
    fn why_never_together(&self, id: Id) -> Option<Cause> {
        let (observed, trigger, name) = (&self.search.observed, self.moves.world().trigger(id)?, self.name);
        let asks_for = |key: &&String| {
            trigger.conditions.iter().any(|it| matches!(it, Condition::Has(items) if items.keys.contains(*key)))
        };
        if let Some((key, &taker)) = observed.keys_taken.iter().find(|(key, _)| asks_for(key)) {
            let text = format!("{} needs the key \"{key}\", which {} has used up by then", name(id), name(taker));
            let site = self.moves.world().trigger(taker).and_then(|taker| event_object(&taker.when));
            return Some(Cause::new(text, event_object(&trigger.when).into_iter().chain(site).chain([taker])));
        }
        let apart = || Cause::new(format!("the event and the conditions of {} never come together", name(id)), []);
        let Some((object, &visit)) = event_object(&trigger.when).zip(observed.ready.get(&id)).filter(|it| *it.1 > 0)
        else {
            return self.first_death().or(Some(apart()));
        };
        let limits = Limits { order: Order::Novelty, budget: BUDGET, stops_at_goal: true, keep_going: self.keep_going };
        let later = Search::run(self.moves, &self.search.situation_at(self.moves, visit), &is_won, limits);
        let later = Explainer::new(self.moves, &later, name, self.keep_going);
        later.asked.borrow_mut().clone_from(&self.asked.borrow());
        if later.reaches(object) || !later.search.is_exhaustive {
            return Some(apart());
        }
        let text = format!("by the time that {} is ready, the player can't get back to {}", name(id), name(object));
        Some(Cause::new(text, [object]).since(": it is ", Some(later.barrier(object).cause)))
    }

    fn follow(&self, lack: Lack) -> Option<Cause> {
        let own = |items: Option<Id>| Cause::new(lack.describe(self.name), items);
        match &lack {
            Lack::Absent(id) => {
                self.why_unchanged(&Fact::Object(*id)).map(|it| it.through(*id)).or(Some(own(Some(*id))))
            }
            Lack::Unreached(id) => Some(own(Some(*id)).since(": it is ", Some(self.barrier(*id).cause))),
            Lack::Remaining(id) => self.why_remaining(*id).or(Some(own(Some(*id)))),
            Lack::Unchanged(fact, _) => self.why_unchanged(fact).or(Some(own(None))),
            Lack::Impossible(_) => Some(own(None)),
        }
    }

    /// Why the first of the things that could change a fact never does.
    fn why_unchanged(&self, fact: &Fact) -> Option<Cause> {
        let (index, observed) = (&self.moves.survey.index, &self.search.observed);
        let of_objects = index.objects_changing(fact).iter().filter_map(|&id| self.follow(observed.removal_lack(id)?));
        let of_triggers = index.triggers_changing(fact).iter().filter_map(|&id| self.why_not_fired(id));
        self.once(fact.clone(), || of_objects.chain(of_triggers).next())
    }

    /// Why something is never picked up, killed or broken.
    fn why_remaining(&self, id: Id) -> Option<Cause> {
        let (object, name) = (self.moves.world().object(id)?, (self.name)(id));
        if matches!(object.kind, ObjectKind::Pickup(_)) {
            return (!self.reaches(id)).then(|| self.follow(Lack::Unreached(id)))?;
        } else if !self.moves.survey.targets.contains(&id) {
            return self.why_unchanged(&Fact::Object(id));
        }
        let why = match self.search.observed.refused.get(&Act::Kill(id)) {
            Some(Refusal::OutOfRange(..2.0)) => "the player has no weapon".into(),
            Some(Refusal::OutOfRange(metres)) => {
                format!("the player gets no nearer than {metres:.0} m, and has no weapon that reaches so far")
            }
            Some(Refusal::OutOfAmmunition) => "the player has too little ammunition".into(),
            Some(Refusal::Shut(door) | Refusal::TooLate(door)) => format!("{} is in the way", (self.name)(*door)),
            Some(Refusal::Killed(_) | Refusal::Drowned | Refusal::Fell) => return self.first_death(),
            None => "there is no line of fire to it from anywhere that the player can go".into(),
        };
        let cause = Cause { place: Some(object.position), ..Cause::new(format!("{name} can't be hit: {why}"), [id]) };
        let is_unarmed = matches!(
            self.search.observed.refused.get(&Act::Kill(id)),
            Some(Refusal::OutOfRange(_) | Refusal::OutOfAmmunition)
        );
        let arms = self.moves.survey.index.objects_changing(&Fact::Arms).iter().filter(|_| is_unarmed);
        let missed = arms.copied().find(|&id| self.search.observed.was_present(id) && !self.reaches(id));
        let missed = self.once(Fact::Arms, || self.follow(Lack::Unreached(missed?)));
        Some(cause.since(", and ", missed))
    }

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
            _ if !observed.was_present(id) => {
                own(format!("beyond {name}, which never appears")).since(", since ", deeper())
            }
            Some(Some(key)) if !observed.keys.contains(key) => {
                let cause = own(format!("behind {name}, and they never get the key \"{key}\""));
                let deeper = self.why_unchanged(&Fact::Item(key.clone())).map(|it| it.items).unwrap_or_default();
                Cause { items: [cause.items, deeper].concat(), ..cause }
            }
            Some(Some(key)) if !states.intersects(PropStates::OPEN) => {
                let taker =
                    observed.keys_taken.get(key).map(|&id| Cause::new(format!("{} uses it up", (self.name)(id)), [id]));
                own(format!("behind {name}, and they can't bring the key \"{key}\" to it")).since(", since ", taker)
            }
            Some(_) if states.intersects(PropStates::OPEN) && states.intersects(PropStates::CLOSED) => {
                own(format!("beyond {name}, which is never where they need it when they get there"))
                    .since(", since ", deeper())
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
