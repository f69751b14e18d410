//! Following the player when a teleporter, a jump pad or the like moves them.

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::walkable::{NavGrid, NodeId};

use super::{
    cause::Cause,
    explain::Explainer,
    moves::MapMoves,
    observed::Refusal,
    regions::RegionId,
    search::{Act, Search, Situation},
};

/// Teleporters that lead into each other, after which the player counts as lost.
const MAX_IN_A_ROW: usize = 8;

/// The node on which a player who is put somewhere comes to rest.
pub(super) fn landing_node(grid: &NavGrid, feet: Vec3, is_fit: impl Fn(NodeId) -> bool) -> Option<NodeId> {
    let near = |feet: Vec3| grid.nearest_where(feet, |id, _| is_fit(id));
    let fall = || grid.world().raycast(feet + Vec3::Y * 0.1, Vec3::NEG_Y, 1e5).map(|hit| hit.distance - 0.1);
    near(feet).or_else(|| near(feet - Vec3::Y * fall()?))
}

impl MapMoves<'_> {
    pub(super) fn follow_relocations(&self, at: &mut Situation) -> Result<(), Refusal> {
        let graph = &self.survey.graph;
        for _ in 0..MAX_IN_A_ROW {
            let Some(feet) = at.story.take_relocation() else { return Ok(()) };
            // A node that is just inside a pad would set it off, when the player is just outside.
            let agrees =
                |id| graph.region_of(id).is_some_and(|it| graph[it].label.zones == at.story.overlapped_zones());
            let exact = self.grid.nearest_where(feet, |id, _| agrees(id));
            let node = exact.or_else(|| landing_node(self.grid, feet, |id| graph.region_of(id).is_some()));
            self.arrive(at, node.ok_or(Refusal::Fell)?);
        }
        Err(Refusal::Fell)
    }

    /// Each pair of regions between which a search has seen the player moved.
    pub(crate) fn relocations(&self, search: &Search) -> Vec<[RegionId; 2]> {
        let (graph, mut pairs) = (&self.survey.graph, Vec::new());
        for &(act, [from, to]) in &search.observed.relocations {
            let entered =
                if let Act::Cross(region, index) = act { Some(graph[region].portals[index].to) } else { None };
            let sources = graph.region_of(from).into_iter().chain(entered);
            pairs.extend(sources.filter_map(|from| Some([from, graph.region_of(to)?])));
        }
        pairs
    }
}

impl Explainer<'_> {
    /// For regions that only a teleporter or the like leads to. The text follows "it is".
    pub(super) fn why_never_sent(&self, goals: Vec<RegionId>) -> Option<Cause> {
        let survey = self.moves.survey;
        let leads_there = survey.graph.leading_to(goals, |_, _| true, &[]);
        let is_way = |&&(_, region): &&(Id, RegionId)| leads_there[region as usize];
        let &(rule, _) = survey.arrivals.iter().find(is_way)?;
        let text = format!("beyond {}, which never takes them there", (self.name)(rule));
        Some(
            Cause::new(text, self.moves.world().object(rule).map(|_| rule)).since(", since ", self.why_not_fired(rule)),
        )
    }
}
