//! The designer's waypoints and links, as a graph for pathfinding. It depends only on the level.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        waypoint::{Waypoint, WaypointLink},
    },
};

use crate::collision::{DoorKind, Scene, SpatialGrid, cube_at};

const LANDMARKS: usize = 8;
/// Metres within which a place counts as on the graph.
const SNAP_RANGE: f32 = 16.0;
/// The height above waypoints at which doors and walls between them are looked for.
const WAIST: Vec3 = Vec3::new(0.0, 1.0, 0.0);

#[derive(Clone, Copy)]
pub(crate) struct GraphNode {
    pub(crate) id: Id,
    pub(crate) position: Vec3,
    pub(crate) cover: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: u32,
    pub(super) length: f32,
    /// The door that it passes through.
    pub(crate) door: Option<(Id, DoorKind)>,
    pub(crate) is_jump: bool,
}

/// Edges, grouped by the node that they leave.
#[derive(Default)]
struct Edges {
    starts: Vec<u32>,
    edges: Vec<Edge>,
}

impl Edges {
    fn new(nodes: usize, mut edges: Vec<(u32, Edge)>) -> Self {
        edges.sort_by_key(|(from, edge)| (*from, edge.to));
        let starts = (0..=nodes as u32).map(|node| edges.partition_point(|(from, _)| *from < node) as u32).collect();
        Self { starts, edges: edges.into_iter().map(|(_, edge)| edge).collect() }
    }

    fn outgoing(&self, node: u32) -> &[Edge] {
        &self.edges[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Lowers `distances` to those from `source`, and returns the nodes that it reached, the farthest last.
    fn dijkstra(&self, source: u32, distances: &mut [f32]) -> Vec<u32> {
        let (mut open, mut reached) = (BinaryHeap::from([Reverse((0, source))]), Vec::new());
        distances[source as usize] = 0.0;
        while let Some(Reverse((bits, node))) = open.pop() {
            let distance = f32::from_bits(bits);
            if distance > distances[node as usize] {
                continue;
            }
            reached.push(node);
            for edge in self.outgoing(node) {
                if distance + edge.length < distances[edge.to as usize] {
                    distances[edge.to as usize] = distance + edge.length;
                    open.push(Reverse(((distance + edge.length).to_bits(), edge.to)));
                }
            }
        }
        reached
    }
}

#[derive(Default)]
pub(crate) struct WaypointGraph {
    /// In order of id.
    pub(crate) nodes: Vec<GraphNode>,
    edges: Edges,
    spatial_index: SpatialGrid<u32>,
    /// Nodes with different numbers here have no path between them.
    pub(super) islands: Vec<u32>,
    /// Each node's distance from a few remote landmarks. Their differences are a lower bound for A* (ALT).
    pub(super) landmarks: Vec<[f32; LANDMARKS]>,
}

impl WaypointGraph {
    pub(crate) fn new(waypoints: &BTreeMap<Id, Waypoint>, links: &BTreeMap<Id, WaypointLink>, scene: &Scene) -> Self {
        let mut graph = Self::default();
        let finite = waypoints.iter().filter(|(_, waypoint)| waypoint.position.is_finite());
        for (&id, &Waypoint { position, cover, .. }) in finite {
            graph.spatial_index.insert(id, Aabb { min: position, max: position }, &(graph.nodes.len() as u32));
            graph.nodes.push(GraphNode { id, position, cover });
        }
        let (mut forwards, mut both_ways) = (Vec::new(), Vec::new());
        for link in links.values() {
            let Some((from, to)) = graph.index(link.from).zip(graph.index(link.to)).filter(|(a, b)| a != b) else {
                continue;
            };
            let (start, end) = (graph.position(from), graph.position(to));
            let door = door_between(scene, start + WAIST, end + WAIST);
            let there = Edge { to, length: start.distance(end), door, is_jump: link.jump };
            let pair = [(from, there), (to, Edge { to: from, ..there })];
            forwards.extend(&pair[..if link.one_way { 1 } else { 2 }]);
            both_ways.extend(pair);
        }
        graph.edges = Edges::new(graph.nodes.len(), forwards);
        graph.find_islands_and_landmarks(&Edges::new(graph.nodes.len(), both_ways));
        graph
    }

    fn find_islands_and_landmarks(&mut self, edges: &Edges) {
        let count = self.nodes.len();
        (self.islands, self.landmarks) = (vec![0; count], vec![[0.0; LANDMARKS]; count]);
        let (mut distances, mut nearest_landmark) = (vec![f32::INFINITY; count], vec![f32::INFINITY; count]);
        for first in 0..count as u32 {
            if distances[first as usize].is_finite() {
                continue;
            }
            let island = edges.dijkstra(first, &mut distances);
            let mut landmark = island[island.len() - 1];
            for slot in 0..LANDMARKS {
                island.iter().for_each(|&node| distances[node as usize] = f32::INFINITY);
                for node in edges.dijkstra(landmark, &mut distances).into_iter().map(|node| node as usize) {
                    (self.islands[node], self.landmarks[node][slot]) = (first, distances[node]);
                    nearest_landmark[node] = nearest_landmark[node].min(distances[node]);
                }
                let remotest = island.iter().max_by_key(|&&node| nearest_landmark[node as usize].to_bits());
                landmark = remotest.copied().unwrap_or(first);
            }
        }
    }

    pub(crate) fn index(&self, id: Id) -> Option<u32> {
        self.nodes.binary_search_by_key(&id, |node| node.id).ok().map(|index| index as u32)
    }

    pub(crate) fn position(&self, node: u32) -> Vec3 {
        self.nodes[node as usize].position
    }

    pub(crate) fn edges(&self, node: u32) -> &[Edge] {
        self.edges.outgoing(node)
    }

    /// The `N` nodes within `range` of `place` that score least, the best first.
    pub(crate) fn best_nodes<const N: usize>(
        &self,
        place: Vec3,
        range: f32,
        score: impl Fn(&GraphNode) -> Option<f32>,
    ) -> impl Iterator<Item = u32> {
        let mut best = [(f32::INFINITY, u32::MAX); N];
        self.spatial_index.query_bounds(&cube_at(place, range), |_, &node| {
            let Some(mut candidate) = score(&self.nodes[node as usize]).map(|score| (score, node)) else { return };
            if candidate < best[N - 1] {
                for kept in &mut best {
                    if candidate < *kept {
                        std::mem::swap(kept, &mut candidate);
                    }
                }
            }
        });
        best.into_iter().map(|(_, node)| node).filter(|&node| node != u32::MAX)
    }

    pub(crate) fn has_node_near(&self, place: Vec3) -> bool {
        self.best_nodes::<1>(place, SNAP_RANGE, |_| Some(0.0)).next().is_some()
    }

    /// Whether links join two places, each by a node that is within `height` of its own.
    pub(crate) fn connects(&self, scene: &Scene, places: [Vec3; 2], height: f32) -> bool {
        let [first, second] = places.map(|place| {
            let node = self.nearest_visible(scene, place).filter(|&it| (self.position(it).y - place.y).abs() < height);
            node.map(|node| self.islands[node as usize])
        });
        first.is_some() && first == second
    }

    /// The nearest node with no wall or floor between it and `place`.
    pub(crate) fn nearest_visible(&self, scene: &Scene, place: Vec3) -> Option<u32> {
        // Height counts for more, so that a bridge's waypoints don't catch those who pass below.
        let distance = |node: &GraphNode| Some(((node.position - place) * Vec3::new(1.0, 2.0, 1.0)).length_squared());
        [3.0, SNAP_RANGE].into_iter().find_map(|range| {
            self.best_nodes::<6>(place, range, distance)
                .find(|&node| scene.is_clear(place + WAIST, self.position(node) + WAIST))
        })
    }
}

fn door_between(scene: &Scene, from: Vec3, to: Vec3) -> Option<(Id, DoorKind)> {
    let mut found: Option<(Id, DoorKind)> = None;
    scene.solids.query_bounds(&Aabb { min: from.min(to), max: from.max(to) }, |id, solid| {
        let harder = solid.door.filter(|&door| found.is_none_or(|found| door > found.1));
        if let Some(door) = harder.filter(|_| solid.raycast(&solid.placement, from, to - from, 1.0).is_some()) {
            found = Some((id, door));
        }
    });
    found
}
