//! Which nodes are to be filled, and the clearance at each.

use ridgeline_sim::walkable::AreaGraph;

use crate::waypoints::union_find::UnionFind;

/// The clearance of a node with nothing near it, in squares from a wall or a drop.
pub(super) const MAX_CLEARANCE: u8 = 3;

pub(super) struct Floors<'a> {
    pub graph: &'a AreaGraph<'a>,
    /// Whether each node is to be filled. Roofs and the tops of crates are not.
    pub wanted: Vec<bool>,
    pub clearance: Vec<u8>,
}

impl<'a> Floors<'a> {
    /// Selects the floors that `spawns` are on, and also the widest floor if there are none or with `widest_too`.
    pub(super) fn new(graph: &'a AreaGraph<'a>, spawns: &mut Vec<u32>, widest_too: bool) -> Self {
        let (nodes, mut components) = (graph.nodes(), UnionFind::new(graph.nodes().len()));
        let numbers = 0..nodes.len() as u32;
        for node in numbers.clone() {
            graph.neighbours(node).iter().for_each(|&other| components.union(node as usize, other as usize));
        }
        let floors: Vec<usize> = (0..nodes.len()).map(|node| components.find(node)).collect();
        if spawns.is_empty() || widest_too {
            let mut areas = vec![0.0; nodes.len()];
            floors.iter().zip(nodes).for_each(|(&floor, node)| areas[floor] += node.side * node.side);
            let widest = numbers.clone().max_by_key(|&floor| f32::to_bits(areas[floor as usize]));
            // Its most open node, since the first may be a nook that no link can reach.
            let on_widest = numbers.clone().filter(|&node| Some(floors[node as usize] as u32) == widest);
            spawns.extend(on_widest.max_by_key(|&node| (nodes[node as usize].side.to_bits(), !graph.is_edge(node))));
        }
        let mut has_spawn = vec![false; nodes.len()];
        spawns.iter().for_each(|&node| has_spawn[floors[node as usize]] = true);

        let mut clearance = Vec::from_iter(numbers.clone().map(|it| if graph.is_edge(it) { 0 } else { MAX_CLEARANCE }));
        for level in 1..MAX_CLEARANCE {
            for node in numbers.clone() {
                if clearance[node as usize] == level - 1 {
                    let small = graph.neighbours(node).iter().filter(|&&other| nodes[other as usize].side < 2.0);
                    small.for_each(|&other| clearance[other as usize] = clearance[other as usize].min(level));
                }
            }
        }
        Self { graph, wanted: floors.into_iter().map(|floor| has_spawn[floor]).collect(), clearance }
    }
}
