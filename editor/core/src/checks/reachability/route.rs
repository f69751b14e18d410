//! The way that a player walks for some steps, as a line to draw.

use glam::Vec3;
use ridgeline_sim::walkable::{NavLink, NodeId};

use super::exploration::Exploration;
use crate::story::Step;

/// Metres between the points of a line.
const SPACING: f32 = 1.0;

pub(super) fn route_of(exploration: &Exploration, steps: &[Step]) -> Vec<Vec3> {
    let (grid, mut at, mut nodes) = (exploration.grid(), exploration.root.node, Vec::<NodeId>::new());
    for [begin, end] in steps.iter().filter_map(|step| step.nodes) {
        if let Some(from) = at.replace(end) {
            let (region, goal) = (exploration.region_of(from), grid.node(begin).feet);
            let cost = |_, link: &NavLink| (exploration.region_of(link.to) == region).then_some(link.cost);
            let reach = grid.search(&[from], &|feet| feet.distance(goal), cost, |node, _| node != begin);
            nodes.extend(reach.path_to(grid, begin).into_iter().map(|(node, _)| node));
        }
        nodes.extend([begin, end]);
    }
    let mut route: Vec<Vec3> = nodes.iter().map(|&node| grid.node(node).feet).collect();
    let last = route.last().copied();
    route.dedup_by(|next, kept| next.distance(*kept) < SPACING);
    route.extend(last.filter(|last| route.last() != Some(last)));
    route
}
