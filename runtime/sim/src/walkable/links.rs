//! The links that leave a node, beginning with those to the squares beside it.

use std::sync::atomic::Ordering;

use glam::Vec3;
use ridgeline_formats::project::Id;

use super::{
    grid::{NavGrid, column_of},
    link_sim::{LinkScratch, LinkSim},
    node::{LinkDetail, LinkKind, NavLink, NavNode, NodeId, Posture, PropStates},
    tile::{COLUMN, COMPASS},
};
use crate::{maths::flat, rules::LADDER_SPEED_FACTOR};

/// Metres round a simulated move within which other nodes and props can affect it.
const DEPENDENCY_MARGIN: f32 = 3.0;
/// Multiplies the cost of leaving a node by a wall or a ledge, so that paths keep to the middle.
const EDGE_FACTOR: f32 = 2.5;

impl NavGrid {
    #[inline]
    pub fn links(&self, id: NodeId) -> &[NavLink] {
        self.tile(id.tile()).links.get(id.index()).unwrap_or_else(|| self.link_tile_from(id))
    }

    /// Finds the links of a node, and of all that it leads to within its tile. A search will soon ask for those, and
    /// they share most of their colliders.
    #[cold]
    fn link_tile_from(&self, start: NodeId) -> &[NavLink] {
        let (tile, scratch) = (self.tile(start.tile()), &mut LinkScratch::new(self.corner_of(start.tile())));
        tile.links.add_batch(|batch| {
            let (mut waiting, mut links) = (vec![start], Vec::new());
            while let Some(id) = waiting.pop() {
                if !batch.has(id.index()) {
                    self.find_links(id, scratch, &mut links);
                    waiting.extend(links.iter().map(|link| link.to).filter(|to| to.tile() == start.tile()));
                    batch.add(id.index(), &mut links);
                }
            }
        });
        let radius = scratch.max_distance + self.params.size.radius + DEPENDENCY_MARGIN;
        tile.dependency_radius.fetch_max(radius as u32 + 1, Ordering::Relaxed);
        tile.links.get(start.index()).unwrap_or_default()
    }

    /// Whether the player could fall from a node further than they can jump back up.
    pub fn is_by_ledge(&self, id: NodeId) -> bool {
        self.links(id).first().is_some_and(|link| link.by_ledge)
    }

    /// The least seconds in which the player could take a link.
    pub fn seconds_for(&self, from: NodeId, link: &NavLink) -> f32 {
        let (from, to, player) = (self.node(from), self.node(link.to), &self.world.definitions().player);
        let (offset, run) = (to.feet - from.feet, self.params.run_speed);
        let (metres, speed) = match link.kind {
            LinkKind::Ride => {
                return from.floor.and_then(|floor| self.world.motion(floor.0)).map_or(0.0, |it| it.seconds);
            }
            LinkKind::Ladder => (offset.y.max(0.0), player.speed * LADDER_SPEED_FACTOR),
            LinkKind::Swim => (offset.length(), run * player.swim_factor),
            LinkKind::Walk if to.posture == Posture::Crouching => {
                (offset.length(), player.speed * player.crouch_factor)
            }
            LinkKind::Transfer => return 0.0,
            LinkKind::Walk | LinkKind::Drop | LinkKind::Jump => (flat(offset).length(), run),
        };
        metres / speed.max(0.01)
    }

    /// Whether a body goes straight from one place to the other on foot, or swimming if it can, given the states that
    /// each object can be put in. It stands on no dynamic prop.
    pub fn walks_straight(&self, from: Vec3, to: Vec3, states: &dyn Fn(Id) -> PropStates) -> bool {
        let (node, scratch) = (NavNode::standing_at(from), &mut LinkScratch::new(from));
        (from + to).is_finite()
            && LinkSim::new(self, scratch, &node, &node).is_some_and(|mut sim| {
                sim.walk_to(to) && sim.required_states().into_iter().all(|(id, needed)| states(id).intersects(needed))
            })
    }

    fn find_links(&self, id: NodeId, scratch: &mut LinkScratch, links: &mut Vec<NavLink>) {
        let node = self.node(id);
        let here = column_of(node.feet);
        if node.posture.is_wet() {
            let others = self.column(here).filter(|&other| other != id && self.node(other).posture.is_wet());
            links.extend(others.filter_map(|other| self.neighbour_link(node, other, scratch)));
        }
        if node.open {
            let others = self.neighbours_of_open(node).into_iter();
            links.extend(others.filter_map(|other| self.neighbour_link(node, other, scratch)));
        } else {
            let mut blocked = Vec::new();
            for step in COMPASS {
                let mut has_way_on = false;
                for other in self.column([here[0] + step[0], here[1] + step[1]]) {
                    let known = links.iter().any(|link| link.to == other);
                    let link = if known { None } else { self.neighbour_link(node, other, scratch) };
                    // A link that relies on a dynamic prop may be gone when it is needed.
                    let lasts = [None, node.floor].contains(&self.node(other).floor);
                    has_way_on |= (known || link.is_some()) && lasts;
                    links.extend(link);
                }
                blocked.extend((!has_way_on).then_some(step));
            }
            links.iter_mut().filter(|_| !blocked.is_empty()).for_each(|link| link.cost *= EDGE_FACTOR);
            if self.params.is_player {
                let by_ledge = self.add_jumps_and_drops(node, &blocked, scratch, links);
                self.add_ladder_links(id, scratch, links);
                links.extend(self.lift_link(node, scratch));
                self.add_jumps_over_zones(node, scratch, links);
                self.add_boarding_links(node, blocked.len(), scratch, links);
                self.add_alighting_links(id, scratch, links);
                links.iter_mut().for_each(|link| link.by_ledge = by_ledge);
            }
        }
    }

    /// The nodes of the squares that touch an open one.
    fn neighbours_of_open(&self, node: &NavNode) -> Vec<NodeId> {
        let ([x, z], columns) = (column_of(node.feet - (node.side - COLUMN) * 0.5), (node.side / COLUMN) as i32);
        let mut found = Vec::with_capacity(32);
        for (corner, [dx, dz]) in [
            ([x - 1, z - 1], [1, 0]),
            ([x + columns, z - 1], [0, 1]),
            ([x + columns, z + columns], [-1, 0]),
            ([x - 1, z + columns], [0, -1]),
        ] {
            let mut along = 0;
            while along <= columns {
                let mut stride = 1;
                for other in self.column([corner[0] + dx * along, corner[1] + dz * along]) {
                    found.push(other);
                    // Past the corner, squares are aligned with this one.
                    stride = if along == 0 { 1 } else { (self.node(other).side / COLUMN) as i32 };
                }
                along += stride;
            }
        }
        found.sort();
        found.dedup();
        found
    }

    /// For neighbours: the ground between them has no triangle that is too steep to stand on.
    fn is_gentle_between(&self, from: Vec3, to: Vec3) -> bool {
        let terrain = self.world.terrain();
        let samples = (flat(to - from).length() / (terrain.cell.min(1.0) * 0.12)) as u16 + 1;
        let mut places = (0..=samples).map(|sample| from.lerp(to, f32::from(sample) / f32::from(samples)));
        places.all(|place| terrain.normal_at(place.x, place.z).y >= self.params.size.min_floor_y)
    }

    fn neighbour_link(&self, from: &NavNode, id: NodeId, scratch: &mut LinkScratch) -> Option<NavLink> {
        let (to, params) = (self.node(id), &self.params);
        let offset = to.feet - from.feet;
        let (horizontal, wet) = (flat(offset).length(), [from, to].map(|node| node.posture.is_wet()));
        let either = |posture: Posture| from.posture == posture || to.posture == posture;
        let cost_factor = match wet {
            _ if either(Posture::Diving) => 5.0,
            _ if either(Posture::Crouching) => 3.0,
            [false, false] => 1.0,
            _ => 1.6,
        };
        let (kind, cost) =
            (if wet == [false; 2] { LinkKind::Walk } else { LinkKind::Swim }, offset.length() * cost_factor);
        let straight_up = wet == [true; 2] && column_of(from.feet) == column_of(to.feet);
        let plain = || NavLink { to: id, kind, cost, by_ledge: false, detail: None };
        if from.open && to.open {
            return (from.posture == to.posture || straight_up).then(plain);
        }
        let in_reach = offset.y.abs() <= params.size.step + horizontal * params.max_slope + 0.1;
        if !(in_reach || straight_up || (wet[0] && from.posture == to.posture)) {
            return None;
        }
        let is_gentle = from.on_gentle_ground && to.on_gentle_ground;
        if from.is_clear && to.is_clear && (is_gentle || self.is_gentle_between(from.feet, to.feet)) {
            return Some(plain());
        }
        // Only the stretch outside an open square needs simulating.
        let end_near = |node: &NavNode, other: &NavNode| {
            let place = other.feet + (node.feet - other.feet) * (0.7 / horizontal).min(1.0);
            match node.posture {
                _ if !node.open => node.feet,
                Posture::Swimming => place.with_y(node.feet.y),
                _ => place.with_y(self.world.ground.height(place)),
            }
        };
        let mut sim = LinkSim::new(self, scratch, from, to)?;
        let (start, end) = (end_near(from, to), end_near(to, from));
        if is_gentle && sim.is_unobstructed(start, end) {
            return Some(plain());
        }
        // There is no stepping onto a lift from a node that it covers.
        if from.floor != to.floor && !(sim.has_room(from.feet) && sim.has_room(to.feet)) {
            return None;
        }
        sim.restart_at(start);
        sim.walk_to(end)
            .then(|| NavLink::new(id, kind, cost, LinkDetail { needs: sim.required_states(), ..LinkDetail::default() }))
    }
}
