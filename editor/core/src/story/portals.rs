//! The ways from one region into another.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{
    story::StorySlice,
    walkable::{LinkKind, NavGrid, NodeId, PropStates},
};

use super::regions::{Label, RegionGraph, RegionId, is_possible};

/// Metres of a long border that one portal covers, where it matters at which place it is crossed.
const SPACING: f32 = 6.0;
/// Portals along one such border.
const MAX_ALONG_BORDER: usize = 16;
/// Falls that differ by less damage than this count as one.
const DAMAGE_STEP: f32 = 10.0;

/// All that a crossing asks and costs, other than time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Terms {
    to: RegionId,
    is_ride: bool,
    needs: Vec<(Id, PropStates)>,
    passes: Vec<Id>,
    damage: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub from: NodeId,
    pub to: NodeId,
    pub seconds: f32,
    /// The link's, in metres.
    pub cost: f32,
    pub damage: f32,
}

/// The links that lead from a region to another on the same terms.
pub(crate) struct Portal {
    pub to: RegionId,
    /// On a lift that the story tracks.
    pub is_ride: bool,
    /// In the order that they are needed.
    pub needs: Vec<(Id, PropStates)>,
    /// The zones that it passes through, and that neither end is in.
    pub passes: Vec<Id>,
    pub crossings: Vec<Crossing>,
}

impl Label {
    /// Whether it matters how long the player takes in it.
    pub(crate) fn is_timed(&self, slice: &StorySlice) -> bool {
        self.is_airless || self.zones.iter().any(|zone| slice.timed_zones.contains(zone))
    }
}

impl Portal {
    /// The one that is cheapest from a place.
    pub(crate) fn crossing_from(&self, grid: &NavGrid, feet: Vec3) -> Crossing {
        let cost = |crossing: &Crossing| grid.node(crossing.from).feet.distance(feet) + crossing.cost;
        self.crossings
            .iter()
            .copied()
            .fold(self.crossings[0], |best, it| if cost(&it) < cost(&best) { it } else { best })
    }
}

pub(super) fn find_portals(grid: &NavGrid, slice: &StorySlice, graph: &RegionGraph, region: RegionId) -> Vec<Portal> {
    let (here, mut found) = (&graph[region].label, BTreeMap::<Terms, Vec<Crossing>>::new());
    for &from in &graph[region].nodes {
        for link in grid.links(from) {
            let Some(to) = graph.region_of(link.to).filter(|&to| to != region && is_possible(grid, slice, link)) else {
                continue;
            };
            let (there, is_ride) = (&graph[to].label, link.kind == LinkKind::Ride && here.floor.is_some());
            // A door doesn't shut on whoever is in its way.
            let is_needed = |need: &&(Id, PropStates)| slice.tracks(need.0) && !here.cover.contains(need);
            let mut needs = Vec::from_iter(link.required_states().iter().filter(is_needed).copied());
            needs.retain(|&need| !(is_ride && here.floor == Some(need)));
            for need in there.cover.iter().filter(is_needed) {
                needs.extend((!needs.contains(need)).then_some(*need));
            }
            let is_passed = |zone: &&Id| !here.zones.contains(zone) && !there.zones.contains(zone);
            let passes = link.zones().iter().filter(is_passed).copied().collect();
            let terms = Terms { to, is_ride, needs, passes, damage: (link.damage() / DAMAGE_STEP).ceil() as u32 };
            let seconds = grid.seconds_for(from, link);
            let crossing = Crossing { from, to: link.to, seconds, cost: link.cost, damage: link.damage() };
            found.entry(terms).or_default().push(crossing);
        }
    }
    let mut portals = Vec::new();
    for (Terms { to, is_ride, needs, passes, .. }, crossings) in found {
        let is_timed = here.is_timed(slice) || graph[to].label.is_timed(slice);
        for crossings in if is_timed { split_along_border(grid, &crossings) } else { vec![crossings] } {
            portals.push(Portal { to, is_ride, needs: needs.clone(), passes: passes.clone(), crossings });
        }
    }
    portals
}

fn split_along_border(grid: &NavGrid, crossings: &[Crossing]) -> Vec<Vec<Crossing>> {
    let mut spacing = SPACING;
    loop {
        let mut cells = BTreeMap::<[i32; 3], Vec<Crossing>>::new();
        for &crossing in crossings {
            cells.entry((grid.node(crossing.from).feet / spacing).as_ivec3().to_array()).or_default().push(crossing);
        }
        if cells.len() <= MAX_ALONG_BORDER {
            return cells.into_values().collect();
        }
        spacing *= 1.5;
    }
}
