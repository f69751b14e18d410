//! Pathfinding and flood fills over the grid, forwards and backwards.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::Vec3;
use ridgeline_formats::project::Id;

use super::{
    grid::NavGrid,
    node::{NavLink, NodeId, PropStates},
    node_map::NodeMap,
};

/// Nodes between two checks for cancellation.
const CANCEL_INTERVAL: usize = 512;

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    settled: bool,
    /// Unless it is a start: the node before, and which of its links leads here. An `Option` would take more room.
    has_parent: bool,
    parent: NodeId,
    link: u16,
}

impl Default for Visit {
    fn default() -> Self {
        Self { cost: f32::INFINITY, settled: false, has_parent: false, parent: NodeId(0), link: 0 }
    }
}

/// The nodes that a search reached, and the paths to them.
#[derive(Clone, Default)]
pub struct Reachable {
    visits: NodeMap<Visit>,
    order: Vec<NodeId>,
    complete: bool,
}

impl Reachable {
    fn visit(&self, id: NodeId) -> Option<Visit> {
        Some(self.visits.get(id)).filter(|visit| visit.settled)
    }

    pub fn contains(&self, id: NodeId) -> bool {
        self.visit(id).is_some()
    }

    /// From the nearest to the furthest.
    pub fn nodes(&self) -> &[NodeId] {
        &self.order
    }

    pub fn cost(&self, id: NodeId) -> Option<f32> {
        Some(self.visit(id)?.cost)
    }

    /// False if it was stopped, so that what it lacks may still be reachable.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// For a forward search: each node on the way to `goal`, from the start on, with the link that leaves it.
    pub fn path_to<'a>(&self, grid: &'a NavGrid, goal: NodeId) -> Vec<(NodeId, &'a NavLink)> {
        let before =
            |id: NodeId| self.visit(id).filter(|visit| visit.has_parent).map(|visit| (visit.parent, visit.link));
        let steps = std::iter::successors(before(goal), |&(from, _)| before(from));
        let mut path: Vec<_> =
            steps.filter_map(|(from, link)| Some((from, grid.links(from).get(usize::from(link))?))).collect();
        path.reverse();
        path
    }
}

struct Frontier<'a> {
    grid: &'a NavGrid,
    reach: Reachable,
    /// The estimate's bits in the high half and the node's id in the low, so that ties break by id.
    open: BinaryHeap<Reverse<u64>>,
    estimate: &'a dyn Fn(Vec3) -> f32,
}

impl<'a> Frontier<'a> {
    fn new(grid: &'a NavGrid, starts: &[NodeId], estimate: &'a dyn Fn(Vec3) -> f32) -> Self {
        let mut frontier = Self { grid, reach: Reachable::default(), open: BinaryHeap::new(), estimate };
        starts.iter().for_each(|&start| frontier.relax(start, 0.0, None));
        frontier
    }

    #[inline]
    fn relax(&mut self, id: NodeId, cost: f32, parent: Option<(NodeId, u16)>) {
        let visit = self.reach.visits.get(id);
        if !visit.settled && cost < visit.cost {
            let (has_parent, (parent, link)) = (parent.is_some(), parent.unwrap_or((id, 0)));
            self.reach.visits.set(id, Visit { cost, settled: false, has_parent, parent, link });
            let estimate = cost + (self.estimate)(self.grid.node(id).feet).max(0.0);
            self.open.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(id.0)));
        }
    }

    fn settle_next(&mut self) -> Option<(NodeId, f32)> {
        while let Some(Reverse(key)) = self.open.pop() {
            let id = NodeId(key as u32);
            let visit = self.reach.visits.get(id);
            if !visit.settled {
                self.reach.visits.set(id, Visit { settled: true, ..visit });
                self.reach.order.push(id);
                return Some((id, visit.cost));
            }
        }
        self.reach.complete = true;
        None
    }
}

impl NavGrid {
    /// A* from `starts`. `estimate` gives the remaining cost from a position, or zero for Dijkstra. `link_cost` returns
    /// None to forbid a link. `visit` is given each node and the cost of getting there, and returns false to stop.
    pub fn search(
        &self,
        starts: &[NodeId],
        estimate: &dyn Fn(Vec3) -> f32,
        mut link_cost: impl FnMut(NodeId, &NavLink) -> Option<f32>,
        mut visit: impl FnMut(NodeId, f32) -> bool,
    ) -> Reachable {
        let mut frontier = Frontier::new(self, starts, estimate);
        while let Some((id, cost)) = frontier.settle_next().filter(|&(id, cost)| visit(id, cost)) {
            for (index, link) in self.links(id).iter().enumerate() {
                if !frontier.reach.contains(link.to)
                    && let Some(extra) = link_cost(id, link)
                {
                    frontier.relax(link.to, cost + extra.max(0.0), Some((id, index as u16)));
                }
            }
        }
        frontier.reach
    }

    /// All that can be reached from `starts`, given the states that each object can be put in. It stops early if
    /// `keep_going` returns false.
    pub fn flood_fill(
        &self,
        starts: &[NodeId],
        states: &dyn Fn(Id) -> PropStates,
        keep_going: &dyn Fn() -> bool,
    ) -> Reachable {
        let mut settled = 0_usize;
        let visit = |_, _| {
            settled += 1;
            !settled.is_multiple_of(CANCEL_INTERVAL) || keep_going()
        };
        self.search(starts, &|_| 0.0, |_, link| link.is_passable(states).then_some(link.cost), visit)
    }
}
