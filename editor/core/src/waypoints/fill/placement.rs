//! Chooses where waypoints go. Each node belongs to the one that is the shortest walk away.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_sim::World;

use super::{
    floors::{Floors, MAX_CLEARANCE},
    point_grid::PointGrid,
};

/// Multiplies the length of a step onto a node, by the clearance there, so that paths avoid walls and drops.
const CLEARANCE_COST: [f32; MAX_CLEARANCE as usize + 1] = [2.0, 1.15, 1.0, 1.0];
/// The middle of the first open square, so that a lattice of the usual spacing falls on the middles of others.
const LATTICE_ORIGIN: f32 = 2.0;
/// The height at which an enemy looks for a waypoint.
const SIGHT_HEIGHT: Vec3 = Vec3::Y;

#[derive(Clone, Copy)]
struct Claim {
    owner: Option<u32>,
    cost: f32,
    metres: f32,
    /// The next node on the path to the owner.
    towards: Option<u32>,
}

/// The best path between two waypoints whose nodes touch.
pub(super) struct Connection {
    pub ends: [u32; 2],
    pub metres: f32,
    cost: f32,
    crossing: [u32; 2],
}

pub(super) struct WaypointPlacer<'a> {
    pub points: PointGrid,
    floors: &'a Floors<'a>,
    claims: Vec<Claim>,
    /// The bits of a cost above a node's number.
    open: BinaryHeap<Reverse<u64>>,
}

impl<'a> WaypointPlacer<'a> {
    pub(super) fn new(floors: &'a Floors<'a>, spacing: f32) -> Self {
        let unclaimed = Claim { owner: None, cost: f32::INFINITY, metres: f32::INFINITY, towards: None };
        let claims = vec![unclaimed; floors.clearance.len()];
        Self { points: PointGrid::new(spacing), floors, claims, open: BinaryHeap::new() }
    }

    pub(super) fn owner(&self, node: u32) -> Option<u32> {
        self.claims[node as usize].owner
    }

    fn feet(&self, node: u32) -> Vec3 {
        self.floors.graph.nodes()[node as usize].feet
    }

    fn add(&mut self, point: Vec3, node: Option<u32>) {
        let owner = Some(self.points.add(point));
        if let Some(node) = node {
            let metres = point.distance(self.feet(node));
            self.relax(node, Claim { owner, cost: metres, metres, towards: None });
        }
    }

    fn relax(&mut self, node: u32, claim: Claim) {
        if claim.cost < self.claims[node as usize].cost {
            self.claims[node as usize] = claim;
            self.open.push(Reverse(u64::from(claim.cost.to_bits()) << 32 | u64::from(node)));
        }
    }

    /// Lets the waypoints that were just added take the nodes that are nearer to them, as far as `most`.
    fn flood(&mut self, most: f32) {
        while let Some(Reverse(key)) = self.open.pop() {
            let (node, claim) = (key as u32, self.claims[key as u32 as usize]);
            if claim.cost.to_bits() != (key >> 32) as u32 || claim.cost > most {
                continue;
            }
            for &other in self.floors.graph.neighbours(node) {
                let step = self.feet(node).distance(self.feet(other));
                let cost = claim.cost + step * CLEARANCE_COST[usize::from(self.floors.clearance[other as usize])];
                self.relax(other, Claim { cost, metres: claim.metres + step, towards: Some(node), ..claim });
            }
        }
    }

    /// These must come first.
    pub(super) fn add_existing(&mut self, existing: &[(Vec3, Option<u32>)]) {
        existing.iter().for_each(|&(point, node)| self.add(point, node));
        self.flood(self.points.spacing * 2.0);
    }

    pub(super) fn add_lattice(&mut self, [min, max]: [Vec2; 2]) {
        let (floors, spacing) = (self.floors, self.points.spacing);
        let first = ((min - LATTICE_ORIGIN) / spacing).ceil().as_ivec2();
        let last = ((max - LATTICE_ORIGIN) / spacing).floor().as_ivec2();
        for point in (first.y..=last.y).flat_map(|z| (first.x..=last.x).map(move |x| Vec2::new(x as f32, z as f32))) {
            let point = point * spacing + LATTICE_ORIGIN;
            for node in floors.graph.nodes_over(point) {
                let index = node as usize;
                if floors.wanted[index] && floors.clearance[index] > 0 && self.claims[index].metres > spacing * 0.55 {
                    let position = floors.graph.place_in(node, point);
                    self.add(position, Some(node));
                }
            }
        }
        self.flood(spacing * 2.0);
    }

    /// Adds waypoints, in the most open areas first, until every node is near one and most are in sight of one.
    pub(super) fn cover(&mut self, world: &World) {
        let (floors, spacing) = (self.floors, self.points.spacing);
        let sees = |from: Vec3, to: Vec3| {
            let (heading, distance) = (to - from).normalize_and_length();
            distance == 0.0 || world.raycast(from + SIGHT_HEIGHT, heading, distance).is_none()
        };
        for clearance in (0..=MAX_CLEARANCE).rev() {
            for node in 0..floors.clearance.len() as u32 {
                let (index, feet) = (node as usize, self.feet(node));
                if floors.clearance[index] != clearance || !floors.wanted[index] {
                    continue;
                }
                // A strip along a wall or a cliff gets its own only if it leads well away.
                let is_far = self.claims[index].metres > spacing * if clearance == 0 { 1.25 } else { 0.75 } + 1.5;
                let is_hidden = || {
                    let in_sight = |number: u32| sees(feet, self.points.at(number));
                    let others = || self.points.within(feet, spacing * 1.25).into_iter().take(4).map(|near| near.1);
                    !self.claims[index].owner.is_some_and(in_sight) && !others().any(in_sight)
                };
                let is_sampled = (feet.xz() * 2.0).as_ivec2().element_sum() % 2 == 0;
                if is_far || (clearance > 0 && !floors.graph.nodes()[index].open && is_sampled && is_hidden()) {
                    self.add(feet, Some(node));
                    self.flood(spacing * 3.0);
                }
            }
        }
    }

    /// The shortest first.
    pub(super) fn connections(&self) -> Vec<Connection> {
        let mut connections: BTreeMap<[u32; 2], Connection> = BTreeMap::new();
        for (node, here) in (0..).zip(&self.claims) {
            for &other in self.floors.graph.neighbours(node) {
                let there = &self.claims[other as usize];
                let Some((a, b)) = here.owner.zip(there.owner).filter(|(a, b)| a < b) else { continue };
                let ends = [a, b];
                let step = self.feet(node).distance(self.feet(other));
                let (cost, metres) = (here.cost + step + there.cost, here.metres + step + there.metres);
                if connections.get(&ends).is_none_or(|known| cost < known.cost) {
                    connections.insert(ends, Connection { ends, metres, cost, crossing: [node, other] });
                }
            }
        }
        let mut connections: Vec<Connection> = connections.into_values().collect();
        connections.sort_by_key(|connection| connection.metres.to_bits());
        connections
    }

    /// The points that a connection passes, its ends included.
    pub(super) fn path(&self, connection: &Connection) -> Vec<Vec3> {
        let [mut path, rest] = [0, 1].map(|side| {
            let nodes =
                std::iter::successors(Some(connection.crossing[side]), |&node| self.claims[node as usize].towards);
            nodes.map(|node| self.feet(node)).chain([self.points.at(connection.ends[side])]).collect::<Vec<_>>()
        });
        path.reverse();
        path.extend(rest);
        path.dedup();
        path
    }
}
