//! A finished search of a level, as the checks use it.

use glam::Vec3;
use ridgeline_sim::walkable::{NavGrid, NodeId, Posture};

use crate::{
    checks::context::CheckContext,
    story::{Explainer, Possibilities, RegionId, Situation},
};

pub(super) struct Exploration<'a> {
    pub context: &'a CheckContext,
    /// What could happen if the player could get anywhere.
    pub story: Possibilities<'a>,
    pub explainer: &'a Explainer<'a>,
    pub root: &'a Situation<'a>,
    pub keep_going: &'a dyn Fn() -> bool,
}

impl<'a> Exploration<'a> {
    pub(super) fn grid(&self) -> &'a NavGrid {
        self.explainer.moves.grid
    }

    pub(super) fn is_finished(&self) -> bool {
        self.explainer.search.goal.is_some()
    }

    pub(super) fn region_of(&self, node: NodeId) -> Option<RegionId> {
        self.explainer.moves.survey.graph.region_of(node)
    }

    /// Whether the player can get to a node, and away from it again.
    pub(super) fn is_safe(&self, node: NodeId) -> bool {
        let coverage = &self.explainer.coverage;
        self.region_of(node).is_some_and(|it| coverage.is_reached[it as usize] && coverage.leads_back[it as usize])
    }

    /// Square metres.
    pub(super) fn area(&self, region: RegionId) -> f32 {
        self.explainer.moves.survey.graph[region].nodes.iter().map(|&node| self.grid().node(node).side.powi(2)).sum()
    }

    /// The position that is safe, dry and on a static floor, and nearest to `wanted`.
    pub(super) fn safe_place_near(&self, wanted: Vec3) -> Option<Vec3> {
        let (grid, regions) = (self.grid(), &self.explainer.moves.survey.graph.regions);
        let is_firm = |&&id: &&NodeId| {
            let node = grid.node(id);
            let is_roomy = || node.open || grid.links(id).len() == 8;
            node.posture == Posture::Standing && node.floor.is_none() && is_roomy()
        };
        let safe = regions.iter().filter(|it| self.is_safe(it.nodes[0]) && it.label.cover.is_empty());
        let places = safe.flat_map(|it| &it.nodes).filter(is_firm).map(|&id| grid.closest_point(id, wanted));
        places.min_by(|a, b| a.distance_squared(wanted).total_cmp(&b.distance_squared(wanted)))
    }
}
