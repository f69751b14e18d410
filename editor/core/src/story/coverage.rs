//! Where a search has been, and which of those places have a way out.

use ridgeline_formats::project::Id;
use ridgeline_sim::walkable::NodeId;

use super::{
    deeds::comes_to_the_player,
    moves::MapMoves,
    observed::Refusal,
    regions::RegionId,
    search::{Act, Search},
};

/// Each list has a value for each region.
pub(crate) struct Coverage {
    pub is_reached: Vec<bool>,
    /// Reached, or entered by a player who then died at once.
    is_touched: Vec<bool>,
    /// The start or an exit can be reached from it.
    pub leads_back: Vec<bool>,
    /// Or at least an end to the attempt.
    pub has_way_out: Vec<bool>,
}

/// Whether a portal has been crossed. If the search was cut short, whether it might have been.
pub(crate) fn is_open(moves: &MapMoves, search: &Search, region: RegionId, index: usize) -> bool {
    let (portal, observed, act) =
        (&moves.survey.graph[region].portals[index], &search.observed, Act::Cross(region, index));
    let is_untried = portal.is_ride || !moves.survey.leads_somewhere[portal.to as usize];
    observed.done.contains(&act)
        || (is_untried && portal.needs.iter().all(|&(id, needed)| observed.states_of(id).intersects(needed)))
        || (!search.is_exhaustive && !observed.refused.get(&act).is_some_and(|why| why.is_fatal()))
}

impl Coverage {
    pub(crate) fn new(moves: &MapMoves, search: &Search) -> Self {
        let (graph, open) = (&moves.survey.graph, |region, index| is_open(moves, search, region, index));
        let region_of = |node: Option<NodeId>| graph.region_of(node?);
        let mut is_reached = vec![false; graph.regions.len()];
        let mut pending = Vec::from_iter(search.visits.iter().filter_map(|visit| region_of(visit.node)));
        while let Some(region) = pending.pop() {
            if !std::mem::replace(&mut is_reached[region as usize], true) {
                let portals = graph[region].portals.iter().enumerate();
                pending.extend(portals.filter(|&(index, _)| open(region, index)).map(|(_, portal)| portal.to));
            }
        }
        let (mut is_touched, mut deadly) = (is_reached.clone(), Vec::new());
        for (&act, refusal) in &search.observed.refused {
            if let (Act::Cross(region, index), Refusal::Killed(_) | Refusal::Drowned) = (act, refusal) {
                is_touched[graph[region].portals[index].to as usize] = true;
                deadly.push(region);
            }
        }
        deadly.extend(graph.ids().filter(|&region| graph[region].label.is_timed(&moves.survey.slice)));
        let wins = search.visits.iter().filter(|visit| visit.is_goal).filter_map(|visit| region_of(visit.node));
        // A search that was cut short has not seen every way to win.
        let exits = moves.survey.slice.exits.iter().filter(|_| !search.is_exhaustive);
        let exits = exits.flat_map(|&exit| moves.grid.access_nodes(exit)).filter_map(|node| graph.region_of(node));
        let ends = Vec::from_iter(wins.chain(exits).chain(region_of(search.visits[0].node)));
        let relocations = moves.relocations(search);
        let has_way_out = graph.leading_to(ends.iter().copied().chain(deadly), open, &relocations);
        Self { is_reached, is_touched, leads_back: graph.leading_to(ends, open, &relocations), has_way_out }
    }

    /// Whether the player gets to where an object is picked up, entered or used from.
    pub(crate) fn reaches(&self, moves: &MapMoves, search: &Search, id: Id) -> bool {
        let acts = [Act::Use(id), Act::Take(id), Act::Touch(id)];
        if acts.iter().any(|act| search.observed.done.contains(act)) || comes_to_the_player(moves.world(), id) {
            return true;
        }
        let slice = &moves.survey.slice;
        if search.is_exhaustive && (slice.usable.contains(&id) || slice.exits.contains(&id)) {
            return acts.iter().any(|act| search.observed.refused.get(act).is_some_and(|why| why.is_fatal()));
        }
        let graph = &moves.survey.graph;
        let is_passed = |region: RegionId| graph[region].portals.iter().any(|portal| portal.passes.contains(&id));
        let mut regions = moves.access_nodes(id).into_iter().filter_map(|node| graph.region_of(node));
        regions.any(|region| self.is_touched[region as usize])
            || graph.ids().any(|region| self.is_reached[region as usize] && is_passed(region))
    }
}
