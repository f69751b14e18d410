//! A* over the waypoints, with a budget in steps.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::Vec3;

use super::waypoint_graph::{Edge, WaypointGraph};

/// Nodes that one search may expand: when the goal is reachable, and when the search can only get near it.
const BUDGET: usize = 8192;
const UNREACHABLE_BUDGET: usize = 512;
/// Weighting the heuristic makes a path at most this much longer, and the search far shorter.
const HEURISTIC_WEIGHT: f32 = 1.06;

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that last visited this node.
    search: u32,
    closed: bool,
    parent: u32,
    cost: f32,
}

/// Reusable buffers for pathfinding, so that a search doesn't allocate. They never affect a result.
#[derive(Clone, Default)]
pub struct PathSearch {
    visits: Vec<Visit>,
    /// The estimate's bits in the high half and the node's index in the low, so that ties break by id.
    open: BinaryHeap<Reverse<u64>>,
    search: u32,
}

impl PathSearch {
    /// Appends the waypoints from the end of the path back to `start`, and returns whether it reached `goal`. If not,
    /// or if there is no such node, it ends as near to `place` as it got.
    pub(crate) fn find_path(
        &mut self,
        graph: &WaypointGraph,
        start: u32,
        (goal, place): (Option<u32>, Vec3),
        passable: impl Fn(&Edge) -> bool,
        path: &mut Vec<Vec3>,
    ) -> bool {
        if self.visits.len() != graph.nodes.len() || self.search == u32::MAX {
            (self.visits, self.search) = (vec![Visit::default(); graph.nodes.len()], 0);
        }
        self.search += 1;
        let search = self.search;
        let goal = goal.filter(|&goal| graph.islands[goal as usize] == graph.islands[start as usize]);
        let aim = goal.map_or(place, |goal| graph.position(goal));
        let estimate = |node: u32| {
            let mut least = graph.position(node).distance(aim);
            if let Some(goal) = goal {
                let (here, there) = (&graph.landmarks[node as usize], &graph.landmarks[goal as usize]);
                let bounds = here.iter().zip(there).map(|(here, there)| (here - there).abs());
                least = bounds.fold(least, |least, bound| if bound > least { bound } else { least });
            }
            least
        };

        self.open.clear();
        self.open.push(Reverse(start.into()));
        self.visits[start as usize] = Visit { search, closed: false, parent: start, cost: 0.0 };
        let (mut budget, mut nearest) =
            (if goal.is_some() { BUDGET } else { UNREACHABLE_BUDGET }, (f32::INFINITY, start));
        while let Some(Reverse(key)) = self.open.pop().filter(|_| budget > 0) {
            let node = key as u32;
            if std::mem::replace(&mut self.visits[node as usize].closed, true) {
                continue;
            }
            budget -= 1;
            if Some(node) == goal {
                nearest = (0.0, node);
                break;
            }
            let distance = graph.position(node).distance_squared(aim);
            if distance < nearest.0 {
                nearest = (distance, node);
            }
            let so_far = self.visits[node as usize].cost;
            for edge in graph.edges(node) {
                let (visit, cost) = (&mut self.visits[edge.to as usize], so_far + edge.length);
                if (visit.search != search || (!visit.closed && cost < visit.cost)) && passable(edge) {
                    *visit = Visit { search, closed: false, parent: node, cost };
                    let whole = cost + estimate(edge.to) * HEURISTIC_WEIGHT;
                    self.open.push(Reverse(u64::from(whole.to_bits()) << 32 | u64::from(edge.to)));
                }
            }
        }

        let parent = |&node: &u32| (node != start).then(|| self.visits[node as usize].parent);
        path.extend(std::iter::successors(Some(nearest.1), parent).map(|node| graph.position(node)));
        Some(nearest.1) == goal
    }
}
