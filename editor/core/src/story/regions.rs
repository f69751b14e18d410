//! Splits all that the player could ever walk on into regions: strongly connected parts of the navigation grid, in
//! which no move touches the story.

use std::collections::BTreeMap;

use ridgeline_formats::project::Id;
use ridgeline_sim::{
    story::StorySlice,
    walkable::{LinkKind, NavGrid, NavLink, NodeId, NodeMap, PropStates},
};

use super::{
    air::seconds_to_air,
    portals::{Portal, find_portals},
};

/// Nodes that one survey may cover. Open ground has about 70,000 to the square kilometre.
const MAX_NODES: usize = 30_000_000;
/// Nodes between two checks for cancellation.
const CANCEL_INTERVAL: usize = 512;
/// The fraction of a breath from air beyond which the breath that is left matters.
const AIRLESS_FRACTION: f32 = 0.3;
const NONE: u32 = u32::MAX;

pub(crate) type RegionId = u32;

/// What all the nodes of a region have in common.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Label {
    pub zones: Vec<Id>,
    /// What the player stands on, if the story decides where that is.
    pub floor: Option<(Id, PropStates)>,
    /// What must be out of the way for the player to be there, as a door must in its doorway.
    pub cover: Vec<(Id, PropStates)>,
    /// It is so far under water that breath may run out.
    pub is_airless: bool,
}

pub(crate) struct Region {
    pub label: Label,
    pub nodes: Vec<NodeId>,
    pub portals: Vec<Portal>,
}

pub(crate) struct RegionGraph {
    /// The first holds the start.
    pub regions: Vec<Region>,
    of_node: NodeMap<RegionId>,
    pub seconds_to_air: NodeMap<f32>,
    /// False if it stopped at its limit.
    pub is_whole: bool,
}

/// Whether a link could ever be taken. A prop that the story doesn't track is in whatever state the player likes.
pub(super) fn is_possible(grid: &NavGrid, slice: &StorySlice, link: &NavLink) -> bool {
    link.is_passable(&|id| match grid.world().object(id) {
        Some(object) if !slice.tracks(id) => {
            let open = if object.motion().is_some() { PropStates::OPEN } else { PropStates::NONE };
            PropStates::CLOSED | open | if object.breakable().is_some() { PropStates::GONE } else { PropStates::NONE }
        }
        _ => PropStates::ANY,
    })
}

fn label_of(grid: &NavGrid, slice: &StorySlice, id: NodeId, seconds_to_air: f32) -> Label {
    let floor = grid.node(id).floor.filter(|floor| slice.tracks(floor.0));
    let mut walks = grid.links(id).iter().filter(|link| matches!(link.kind, LinkKind::Walk | LinkKind::Swim));
    let mut cover = walks.next().map_or(Vec::new(), |link| link.required_states().to_vec());
    cover.retain(|need| slice.tracks(need.0) && floor.is_none_or(|floor| floor.0 != need.0));
    cover.retain_mut(|(prop, states)| {
        walks.clone().all(|link| {
            let need = link.required_states().iter().find(|need| need.0 == *prop);
            need.map(|need| *states = *states | need.1).is_some()
        }) && *states != PropStates::ANY
    });
    cover.sort();
    let breath = grid.world().definitions().player.breath_seconds.unwrap_or(f32::MAX);
    Label { zones: grid.zones_at(id), floor, cover, is_airless: seconds_to_air > breath * AIRLESS_FRACTION }
}

impl Label {
    /// Whether a link between two nodes of this label asks and costs nothing more.
    fn is_plain(&self, slice: &StorySlice, link: &NavLink) -> bool {
        let is_met = |&(id, needed): &(Id, PropStates)| {
            let implies = |known: &(Id, PropStates)| known.0 == id && known.1.without(needed) == PropStates::NONE;
            !slice.tracks(id) || self.floor.iter().chain(&self.cover).any(implies)
        };
        link.damage() == 0.0
            && link.required_states().iter().all(is_met)
            && link.zones().iter().all(|zone| self.zones.contains(zone))
    }
}

impl RegionGraph {
    /// None if `keep_going` stopped it.
    pub(super) fn new(
        grid: &NavGrid,
        slice: &StorySlice,
        starts: &[NodeId],
        keep_going: &dyn Fn() -> bool,
    ) -> Option<Self> {
        let (mut nodes, mut numbers, mut is_whole) = (Vec::new(), NodeMap::new(NONE), true);
        for &start in starts {
            if numbers.get(start) == NONE {
                numbers.set(start, nodes.len() as u32);
                nodes.push(start);
            }
        }
        let mut done = 0;
        while let Some(&id) = nodes.get(done) {
            done += 1;
            (!done.is_multiple_of(CANCEL_INTERVAL) || keep_going()).then_some(())?;
            for link in grid.links(id) {
                if numbers.get(link.to) == NONE && is_possible(grid, slice, link) {
                    is_whole &= nodes.len() < MAX_NODES;
                    if is_whole {
                        numbers.set(link.to, nodes.len() as u32);
                        nodes.push(link.to);
                    }
                }
            }
        }
        let seconds_to_air = seconds_to_air(grid, &nodes);
        let (mut labels, mut known) = (vec![Label::default()], BTreeMap::new());
        let label_number = |&id: &NodeId| match label_of(grid, slice, id, seconds_to_air.get(id)) {
            label if label == labels[0] => 0,
            label => *known.entry(label).or_insert_with_key(|label| {
                labels.push(label.clone());
                labels.len() as u32 - 1
            }),
        };
        let label_numbers: Vec<u32> = nodes.iter().map(label_number).collect();
        keep_going().then_some(())?;

        let successor = |from: u32, link: &NavLink| {
            let (to, label) = (numbers.get(link.to), label_numbers[from as usize]);
            let is_alike = to != NONE && label_numbers[to as usize] == label;
            (is_alike && labels[label as usize].is_plain(slice, link) && is_possible(grid, slice, link)).then_some(to)
        };
        let components = strong_components(nodes.len(), |from| grid.links(nodes[from as usize]), successor);
        let (mut regions, mut region_numbers) = (Vec::<Region>::new(), vec![NONE; nodes.len()]);
        for ((&id, component), label) in nodes.iter().zip(components).zip(label_numbers) {
            let region = &mut region_numbers[component as usize];
            if *region == NONE {
                *region = regions.len() as u32;
                regions.push(Region { label: labels[label as usize].clone(), nodes: Vec::new(), portals: Vec::new() });
            }
            regions[*region as usize].nodes.push(id);
            numbers.set(id, *region);
        }
        let mut graph = Self { regions, of_node: numbers, seconds_to_air, is_whole };
        for region in 0..graph.regions.len() {
            graph.regions[region].portals = find_portals(grid, slice, &graph, region as RegionId);
        }
        keep_going().then_some(graph)
    }

    pub(crate) fn region_of(&self, node: NodeId) -> Option<RegionId> {
        Some(self.of_node.get(node)).filter(|&region| region != NONE)
    }

    /// Whether a portal leads in, out or through a zone.
    pub(super) fn touches_zone(&self, region: RegionId, index: usize) -> bool {
        let portal = &self[region].portals[index];
        self[region].label.zones != self[portal.to].label.zones || !portal.passes.is_empty()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = RegionId> + use<> {
        0..self.regions.len() as RegionId
    }

    /// For each region, whether one of `goals` can be reached from it through the portals that are `open`.
    pub(crate) fn leading_to(
        &self,
        goals: impl IntoIterator<Item = RegionId>,
        open: impl Fn(RegionId, usize) -> bool,
        relocations: &[[RegionId; 2]],
    ) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.regions.len()];
        for from in self.ids() {
            let portals = self[from].portals.iter().enumerate().filter(|&(index, _)| open(from, index));
            portals.for_each(|(_, portal)| sources[portal.to as usize].push(from));
        }
        relocations.iter().for_each(|&[from, to]| sources[to as usize].push(from));
        let (mut leads, mut pending) = (vec![false; self.regions.len()], Vec::from_iter(goals));
        while let Some(region) = pending.pop() {
            if !std::mem::replace(&mut leads[region as usize], true) {
                pending.extend(&sources[region as usize]);
            }
        }
        leads
    }
}

impl std::ops::Index<RegionId> for RegionGraph {
    type Output = Region;

    fn index(&self, region: RegionId) -> &Region {
        &self.regions[region as usize]
    }
}

/// Tarjan's algorithm, without recursion. Each node gets the number of one node of its component.
fn strong_components<'a>(
    count: usize,
    links: impl Fn(u32) -> &'a [NavLink],
    successor: impl Fn(u32, &NavLink) -> Option<u32>,
) -> Vec<u32> {
    let (mut order, mut components) = (vec![NONE; count], vec![NONE; count]);
    let (mut unassigned, mut seen) = (Vec::new(), 0);
    // A node, its next link, and the earliest node that it is known to lead back to.
    let mut path: Vec<(u32, u32, u32)> = Vec::new();
    for root in 0..count as u32 {
        let mut next = Some(root).filter(|&root| order[root as usize] == NONE);
        loop {
            if let Some(node) = next.take() {
                order[node as usize] = seen;
                path.push((node, 0, seen));
                unassigned.push(node);
                seen += 1;
            }
            let Some((node, link, low)) = path.last_mut() else { break };
            for candidate in &links(*node)[*link as usize..] {
                *link += 1;
                match successor(*node, candidate) {
                    Some(to) if order[to as usize] == NONE => {
                        next = Some(to);
                        break;
                    }
                    Some(to) if components[to as usize] == NONE => *low = order[to as usize].min(*low),
                    _ => {}
                }
            }
            if next.is_none()
                && let Some((node, _, low)) = path.pop()
            {
                if low == order[node as usize] {
                    let first = unassigned.iter().rposition(|&other| other == node).unwrap_or(0);
                    unassigned.drain(first..).for_each(|member| components[member as usize] = node);
                } else if let Some(parent) = path.last_mut() {
                    parent.2 = parent.2.min(low);
                }
            }
        }
    }
    components
}
