//! Links the waypoints of a fill.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_sim::{walk_tester::WalkTester, walkable::AreaGraph};

use super::point_grid::PointGrid;
use crate::waypoints::union_find::UnionFind;

/// The longest link, in spacings. It allows a knight's move, with which paths run within 1.5% of straight.
const MAX_LINK_SPACINGS: f32 = 2.3;
/// A link is left out if going by another waypoint is no more than this many times as far.
const REDUNDANT_RATIO: f32 = 1.05;
/// Corners are added between two neighbours if the links go round more than this many times the walking distance.
const MAX_DETOUR_RATIO: f32 = 1.15;

pub(super) struct LinkBuilder<'a> {
    graph: &'a AreaGraph<'a>,
    tester: WalkTester<'a>,
    points: PointGrid,
    /// How many of the first points are the designer's.
    existing: u32,
    /// Only the links that work both ways.
    neighbours: Vec<Vec<u32>>,
    /// The designer's links, in order, and the ones made here.
    old_links: Vec<[u32; 2]>,
    new_links: Vec<[u32; 2]>,
}

impl<'a> LinkBuilder<'a> {
    pub(super) fn new(graph: &'a AreaGraph<'a>, tester: WalkTester<'a>, points: PointGrid, existing: usize) -> Self {
        let (neighbours, existing) = (vec![Vec::new(); points.count() as usize], existing as u32);
        Self { graph, tester, points, existing, neighbours, old_links: Vec::new(), new_links: Vec::new() }
    }

    pub(super) fn add_existing(&mut self, ends: Option<(u32, u32)>, one_way: bool) {
        let Some((a, b)) = ends else { return };
        self.old_links.push([a.min(b), a.max(b)]);
        let (from, to) = (self.points.at(a), self.points.at(b));
        if !one_way
            && (self.is_walkable(from, to)
                || (self.tester.walk(from, to).is_ok() && self.tester.walk(to, from).is_ok()))
        {
            self.join(a, b);
        }
    }

    fn join(&mut self, a: u32, b: u32) {
        self.neighbours[a as usize].push(b);
        self.neighbours[b as usize].push(a);
    }

    fn link(&mut self, a: u32, b: u32) {
        let is_old = self.old_links.binary_search(&[a.min(b), a.max(b)]).is_ok();
        if a != b && !is_old && !self.neighbours[a as usize].contains(&b) {
            self.join(a, b);
            self.new_links.push([a, b]);
        }
    }

    /// Both ways.
    fn is_walkable(&mut self, from: Vec3, to: Vec3) -> bool {
        let uncertain = self.graph.part_to_simulate(from, to);
        uncertain.is_none_or(|[from, to]| self.tester.walks_straight(from, to) && self.tester.walks_straight(to, from))
    }

    fn link_if_useful(&mut self, a: u32, b: u32, metres: f32) {
        let (from, to) = (self.points.at(a), self.points.at(b));
        let serves = |&by: &u32| {
            let point = self.points.at(by);
            by == b
                || (from.distance(point) + point.distance(to) < metres * REDUNDANT_RATIO
                    && self.neighbours[by as usize].contains(&b))
        };
        if !self.neighbours[a as usize].iter().any(serves) && self.is_walkable(from, to) {
            self.link(a, b);
        }
    }

    /// Two of the designer's are left as they were. None if `progress` stopped it.
    pub(super) fn link_neighbours(&mut self, progress: &dyn Fn(f32) -> bool) -> Option<()> {
        self.old_links.sort_unstable();
        let mut pairs = Vec::new();
        for a in self.existing..self.points.count() {
            let near = self.points.within(self.points.at(a), self.points.spacing * MAX_LINK_SPACINGS);
            pairs.extend(near.into_iter().filter(|&(_, b)| b < a).map(|(metres, b)| (metres.to_bits(), b, a)));
        }
        pairs.sort_unstable();
        for (done, &(metres, a, b)) in pairs.iter().enumerate() {
            progress(done as f32 / pairs.len() as f32).then_some(())?;
            self.link_if_useful(a, b, f32::from_bits(metres));
        }
        Some(())
    }

    fn has_path(&self, [from, to]: [u32; 2], most: f32) -> bool {
        let goal = self.points.at(to);
        let (mut open, mut closed) = (BinaryHeap::from([Reverse((0, 0, from))]), Vec::new());
        while let Some(Reverse((_, metres, at))) = open.pop() {
            if closed.contains(&at) {
                continue;
            }
            closed.push(at);
            for &next in &self.neighbours[at as usize] {
                let metres = f32::from_bits(metres) + self.points.at(at).distance(self.points.at(next));
                let least = metres + self.points.at(next).distance(goal);
                if least <= most && next == to {
                    return true;
                }
                open.extend((least <= most).then_some(Reverse((least.to_bits(), metres.to_bits(), next))));
            }
        }
        false
    }

    /// The fewest points that lead along `path` by straight walks, its end included.
    fn corners(&mut self, path: &[Vec3]) -> Option<Vec<Vec3>> {
        let (graph, mut corners, mut at) = (self.graph, Vec::new(), 0);
        while at + 1 < path.len() {
            at = match (at + 1..path.len()).rev().find(|&next| self.is_walkable(path[at], path[next])) {
                Some(next) => next,
                // The step to the next node clips a corner, so it goes by one beside them.
                None => {
                    let (from, middle) = (path[at], path[at].midpoint(path[at + 1]).xz());
                    let round =
                        (-1..=1i8).flat_map(|x| (-1..=1i8).map(move |z| middle + Vec2::new(x.into(), z.into()) * 0.5));
                    let beside =
                        round.flat_map(|point| graph.nodes_over(point)).map(|node| graph.nodes()[node as usize].feet);
                    let (by, next) = beside.filter(|by| by.distance(from) < 1.5).find_map(|by| {
                        let mut onward = (at + 1..path.len()).take(3).rev();
                        self.is_walkable(from, by).then_some(())?;
                        Some((by, onward.find(|&next| self.is_walkable(by, path[next]))?))
                    })?;
                    corners.push(by);
                    next
                }
            };
            corners.push(path[at]);
        }
        Some(corners)
    }

    /// Connects two neighbours by the corners of `path`, unless they already have a path nearly as short.
    pub(super) fn connect(&mut self, ends: [u32; 2], metres: f32, path: impl FnOnce() -> Vec<Vec3>) {
        if self.neighbours[ends[0] as usize].contains(&ends[1]) || self.has_path(ends, metres * MAX_DETOUR_RATIO + 0.5)
        {
            return;
        }
        let Some(corners) = self.corners(&path()) else { return };
        let mut last = ends[0];
        for pair in corners.windows(2) {
            let (from, near) = (self.points.at(last), self.points.within(pair[0], 1.5));
            let mut known = near.into_iter().map(|(_, number)| number);
            let known = known.find(|&it| {
                self.is_walkable(from, self.points.at(it)) && self.is_walkable(self.points.at(it), pair[1])
            });
            let corner = known.unwrap_or_else(|| {
                self.neighbours.push(Vec::new());
                self.points.add(pair[0])
            });
            self.link(last, corner);
            if known.is_none() {
                let near = self.points.within(pair[0], self.points.spacing * 1.5);
                for (metres, other) in near.into_iter().filter(|&(_, other)| other != corner) {
                    self.link_if_useful(corner, other, metres);
                }
            }
            last = corner;
        }
        self.link(last, ends[1]);
    }

    /// The added points and links, except those that are not connected to any of `spawns`.
    pub(super) fn finish(self, spawns: impl Iterator<Item = u32>) -> (Vec<Vec3>, Vec<[u32; 2]>) {
        let count = self.points.count();
        let (mut components, mut is_wanted) = (UnionFind::new(count as usize), vec![false; count as usize]);
        self.new_links.iter().for_each(|&[a, b]| components.union(a as usize, b as usize));
        spawns.chain(0..self.existing).for_each(|spawn| is_wanted[components.find(spawn as usize)] = true);
        let (mut points, mut numbers): (_, Vec<Option<u32>>) = (Vec::new(), (0..self.existing).map(Some).collect());
        for number in self.existing..count {
            let stays = is_wanted[components.find(number as usize)] && !self.neighbours[number as usize].is_empty();
            numbers.push(stays.then_some(self.existing + points.len() as u32));
            points.extend(stays.then(|| self.points.at(number)));
        }
        let links = self.new_links.iter().filter_map(|&[a, b]| Some([numbers[a as usize]?, numbers[b as usize]?]));
        (points, links.collect())
    }
}
