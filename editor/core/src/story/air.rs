//! How far each place under water is from air.

use std::{cmp::Reverse, collections::BinaryHeap};

use ridgeline_sim::walkable::{NavGrid, NodeId, NodeMap, Posture};

/// The seconds of swimming from each of `nodes` to the nearest air. Zero for one that is not under water.
pub(super) fn seconds_to_air(grid: &NavGrid, nodes: &[NodeId]) -> NodeMap<f32> {
    let (mut seconds, mut open) = (NodeMap::new(0.0), BinaryHeap::new());
    if grid.world().definitions().player.breath_seconds.is_none() {
        return seconds;
    }
    let is_under = |id: NodeId| grid.node(id).posture == Posture::Diving;
    for &id in nodes.iter().filter(|&&id| is_under(id)) {
        let ways_up = grid.links(id).iter().filter(|link| !is_under(link.to));
        let nearest = ways_up.map(|link| grid.seconds_for(id, link)).fold(f32::INFINITY, f32::min);
        seconds.set(id, nearest);
        open.extend(nearest.is_finite().then_some(Reverse((nearest.to_bits(), id))));
    }
    // A swimmer can go back the way that they came, so links are followed forwards.
    while let Some(Reverse((bits, id))) = open.pop() {
        let is_current = seconds.get(id).to_bits() == bits;
        for link in grid.links(id).iter().filter(|_| is_current) {
            let further = f32::from_bits(bits) + grid.seconds_for(id, link);
            if further < seconds.get(link.to) {
                seconds.set(link.to, further);
                open.push(Reverse((further.to_bits(), link.to)));
            }
        }
    }
    seconds
}
