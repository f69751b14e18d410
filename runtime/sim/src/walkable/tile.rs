//! Builds the nodes of one tile.

use std::{
    ops::Range,
    sync::{OnceLock, atomic::AtomicU32},
};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, Region, object::ObjectKind},
};

use super::{
    agent::AgentParams,
    node::{NavLink, NavNode, NodeId, Posture, PropStates},
    zones::{NODE_PADDING, StoryZones, widened},
};
use crate::{
    collision::{AS_PLACED, Colliders, Cylinder, MovedSolids},
    maths::heading,
    world::World,
};

/// Metres along the side of the smallest square.
pub(super) const COLUMN: f32 = 0.5;
/// Columns along the side of a tile, and of the largest square.
pub(super) const TILE: i32 = 32;
const MAX_SQUARE: i32 = 8;
/// Beyond a body's radius, how far from anything else a square must lie to be open.
const MARGIN: f32 = 0.3;
/// Metres from a ladder within which a node may lead onto it.
pub(super) const LADDER_REACH: f32 = 1.3;
/// Metres from a zone's edge within which squares are small, to keep out of it by and to jump from.
const ZONE_MARGIN: f32 = 0.6;
/// Offsets to try when a floor is blocked at the centre of a column, so that narrow gaps are found.
const NUDGES: [Vec2; 4] = [Vec2::new(0.2, 0.0), Vec2::new(-0.2, 0.0), Vec2::new(0.0, 0.2), Vec2::new(0.0, -0.2)];
/// Water must be this much deeper than a swimmer's feet for its floor to get a node.
const MIN_DIVE_DEPTH: f32 = 0.6;

pub(super) struct NavTile {
    pub(super) nodes: Vec<NavNode>,
    /// For each node, the first column of its square and the one after its last, in Morton order.
    columns: Vec<(u16, u16)>,
    pub(super) links: Vec<OnceLock<Box<[NavLink]>>>,
    /// Metres round the tile within which an edit can change its links.
    pub(super) dependency_radius: AtomicU32,
}

fn morton([x, z]: [i32; 2]) -> u16 {
    let spread = |bits: i32| {
        let bits = bits & (TILE - 1);
        let bits = (bits | bits << 4) & 0x0f0f;
        let bits = (bits | bits << 2) & 0x3333;
        (bits | bits << 1) & 0x5555
    };
    (spread(x) | spread(z) << 1) as u16
}

impl NavTile {
    /// The nodes of the square that holds a column of the map.
    pub(super) fn nodes_in(&self, column: [i32; 2]) -> Range<usize> {
        let code = morton(column);
        let first = self.columns.partition_point(|&(_, end)| end <= code);
        first..first + self.columns[first..].iter().take_while(|&&(start, _)| start <= code).count()
    }
}

/// The heights that one hull of a prop blocks for the feet of a crouching body.
struct BlockedSpan {
    low: f32,
    high: f32,
    is_floor: bool,
    dynamic: Option<(Id, PropStates)>,
}

pub(super) struct TileBuilder<'a> {
    world: &'a World,
    params: AgentParams,
    /// Has everything that moves at its far end.
    all_open: &'a MovedSolids,
    zones: &'a StoryZones,
    /// The props of a column as they were placed, and opened.
    nearby: [Colliders; 2],
    spans: Vec<BlockedSpan>,
    nodes: Vec<NavNode>,
    columns: Vec<(u16, u16)>,
}

/// What stands on or near a square.
#[derive(Clone, Copy, Default)]
struct Clutter {
    /// From the foot of the lowest prop to the top of the highest.
    heights: Option<(f32, f32)>,
    moves: bool,
    has_ladder: bool,
}

impl<'a> TileBuilder<'a> {
    pub(super) fn build(
        world: &'a World,
        params: AgentParams,
        all_open: &'a MovedSolids,
        zones: &'a StoryZones,
        corner: [i32; 2],
    ) -> NavTile {
        let nearby = Default::default();
        let mut builder =
            Self { world, params, all_open, zones, nearby, spans: vec![], nodes: vec![], columns: vec![] };
        builder.subdivide(corner, TILE);
        let Self { mut nodes, mut columns, .. } = builder;
        nodes.truncate(NodeId::MAX_PER_TILE);
        columns.truncate(NodeId::MAX_PER_TILE);
        NavTile { links: vec![OnceLock::new(); nodes.len()], nodes, columns, dependency_radius: AtomicU32::new(0) }
    }

    fn subdivide(&mut self, corner: [i32; 2], columns: i32) {
        let side = columns as f32 * COLUMN;
        let middle = Vec2::from(corner.map(|column| column as f32 * COLUMN)) + side * 0.5;
        if (middle - side * 0.5).cmpge(self.world.ground.size).any() {
            return;
        }
        let clutter = if columns > MAX_SQUARE { None } else { Some(self.clutter(middle, side)) };
        match clutter {
            Some(clutter) if self.is_bare(middle, side, clutter) && self.add_open(middle, side) => {}
            Some(clutter) if columns == 1 => self.add_column(middle, clutter),
            _ => {
                let half = columns / 2;
                for quarter in 0..4 {
                    self.subdivide([corner[0] + quarter % 2 * half, corner[1] + quarter / 2 * half], half);
                }
            }
        }
        let first = morton(corner);
        self.columns.resize(self.nodes.len(), (first, first + (columns * columns) as u16));
    }

    fn clutter(&self, middle: Vec2, side: f32) -> Clutter {
        let around = |margin: f32| {
            let (middle, half) = (Vec3::new(middle.x, 0.0, middle.y), side * 0.5 + margin);
            Aabb { min: middle - Vec3::new(half, 1e6, half), max: middle + Vec3::new(half, 1e6, half) }
        };
        let mut clutter = Clutter::default();
        self.world.scene(self.all_open).solids.query_bounds(&around(self.params.size.radius + MARGIN), |id, _| {
            let entity = &self.world.entities[&id];
            let (low, high) = clutter.heights.unwrap_or((f32::MAX, f32::MIN));
            clutter.heights = Some((low.min(entity.world_bounds.min.y), high.max(entity.world_bounds.max.y)));
            clutter.moves |= entity.object.motion().is_some();
        });
        if self.params.is_player {
            self.world.sensors.query_bounds(&around(LADDER_REACH), |_, entity| {
                clutter.has_ladder |= entity.object.kind == ObjectKind::Ladder;
            });
        }
        clutter
    }

    fn gather(&mut self, state: PropStates, middle: Vec2, reach: f32, (low, high): (f32, f32)) -> &Colliders {
        let body = self.params.size.cylinder_at(Vec3::new(middle.x, (low + high) * 0.5, middle.y));
        let (moved, nearby) = match state {
            PropStates::OPEN => (self.all_open, &mut self.nearby[1]),
            _ => (AS_PLACED, &mut self.nearby[0]),
        };
        nearby.gather(&self.world.scene(moved), &body, Vec3::new(reach, (high - low) * 0.5 + 0.1, reach));
        nearby
    }

    fn is_bare(&mut self, middle: Vec2, side: f32, clutter: Clutter) -> bool {
        let misses = |heights| !self.gather(PropStates::CLOSED, middle, side * 0.5 + MARGIN, heights).has_props();
        !clutter.moves
            && !clutter.has_ladder
            && clutter.heights.is_none_or(misses)
            && !self.is_by_zone_edge(middle, side)
    }

    /// Whether a body is in a zone at some places on or near a square, and not at others.
    fn is_by_zone_edge(&self, middle: Vec2, side: f32) -> bool {
        if self.zones.entities.is_empty() {
            return false;
        }
        let AgentParams { size, crouched_height, .. } = self.params;
        let corners =
            [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|to| middle + Vec2::from(to) * side * 0.5);
        let ground =
            corners.map(|corner| Vec3::new(corner.x, self.world.terrain().height_at(corner.x, corner.y), corner.y));
        let afloat = ground.map(|feet| feet.with_y(feet.y.max(self.params.swim_height())));
        [ground, afloat].iter().any(|corners| {
            let (low, high) =
                corners.iter().fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it.y), high.max(it.y)));
            let (feet, radius) = (Vec3::new(middle.x, low - 0.1, middle.y), side * 0.71 + size.radius + ZONE_MARGIN);
            let near = self.zones.touching(Cylinder { feet, radius, height: high - low + size.height + 0.2 });
            let crouching = |feet: Vec3| widened(Cylinder { feet, radius: 0.0, height: crouched_height }, 0.0);
            !near.is_empty() && corners.iter().any(|&feet| self.zones.touching(crouching(feet)) != near)
        })
    }

    /// Gives a crouching twin to each node of a column at which ducking keeps a body out of a zone.
    fn add_ducking_nodes(&mut self, first: usize) {
        let AgentParams { size, crouched_height, .. } = self.params;
        for index in first..self.nodes.len() {
            let node = self.nodes[index];
            let zones =
                |height| self.zones.touching(widened(Cylinder { height, ..size.cylinder_at(node.feet) }, NODE_PADDING));
            if node.posture == Posture::Standing && zones(size.height) != zones(crouched_height) {
                self.nodes.push(NavNode { posture: Posture::Crouching, is_clear: false, ..node });
            }
        }
    }

    fn is_on_map(&self, place: Vec2) -> bool {
        let radius = self.params.size.radius;
        place.min_element() >= radius && place.cmple(self.world.ground.size - radius).all()
    }

    /// Returns whether the square is all gentle ground, or all deep water.
    fn add_open(&mut self, middle: Vec2, side: f32) -> bool {
        let (terrain, params) = (self.world.terrain(), self.params);
        if !self.is_on_map(middle) || (middle + side * 0.5).cmpgt(self.world.ground.size).any() {
            return false;
        }
        let (half, last) = (side * 0.5 + params.size.radius, terrain.heights.region().max);
        let cell = |place: Vec2| [0, 1].map(|axis| ((place[axis] / terrain.cell) as usize).min(last[axis] - 1));
        let (mut low, mut high, mut steepest) = (f32::MAX, f32::MIN, 0.0_f32);
        for [x, z] in (Region { min: cell(middle - half), max: cell(middle + half) }).points() {
            if terrain.is_hole(x, z) {
                return false;
            }
            let [a, b, c, d] = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| terrain.height_of(x + i, z + j));
            (low, high) = (low.min(a.min(b)).min(c.min(d)), high.max(a.max(b)).max(c.max(d)));
            steepest = steepest.max(Vec2::new(b - a, c - a).length_squared());
            steepest = steepest.max(Vec2::new(d - b, d - c).length_squared());
        }
        let ground = terrain.height_at(middle.x, middle.y);
        let mut add = |height: f32, posture: Posture| {
            let (feet, is_clear) = (Vec3::new(middle.x, height, middle.y), posture == Posture::Standing);
            self.nodes.push(NavNode { feet, side, posture, open: true, is_clear, floor: None });
        };
        if high < params.swim_height() - MIN_DIVE_DEPTH {
            if params.is_player {
                add(ground, Posture::Diving);
                add(params.swim_height(), Posture::Swimming);
            }
            return true;
        }
        let gentle = low > params.swim_below && steepest.sqrt() < params.max_slope * terrain.cell;
        if gentle {
            add(ground, Posture::Standing);
        }
        gentle
    }

    fn add_column(&mut self, middle: Vec2, clutter: Clutter) {
        let states: &[PropStates] = match clutter.heights {
            None => &[],
            Some(_) if clutter.moves => &[PropStates::CLOSED, PropStates::OPEN],
            Some(_) => &[PropStates::CLOSED],
        };
        for &state in states {
            self.gather(state, middle, COLUMN * 0.5, clutter.heights.unwrap_or_default());
        }
        let first = self.nodes.len();
        if self.add_floors(middle, states, first, false) {
            for nudge in NUDGES {
                self.add_floors(middle + nudge, states, first, true);
            }
        }
        if clutter.heights.is_none() {
            self.mark_if_clear(middle, first);
        }
        if !self.zones.entities.is_empty() {
            self.add_ducking_nodes(first);
        }
    }

    /// Marks a column with no prop near it as clear, unless it has a hole, water or a cliff's face beside it.
    fn mark_if_clear(&mut self, middle: Vec2, first: usize) {
        let (terrain, params) = (self.world.terrain(), self.params);
        let [node] = &mut self.nodes[first..] else { return };
        let radius = params.size.radius;
        node.is_clear = node.posture == Posture::Standing
            && (0..8_u8).map(|point| middle + heading(f32::from(point) * 45.0).xz() * (radius + 0.1)).all(|place| {
                let height = terrain.height_at(place.x, place.y);
                !terrain.is_hole_at(place.x, place.y)
                    && height > params.swim_below
                    && height < node.feet.y + radius * 1.8
            });
    }

    fn measure_spans(&mut self, place: Vec2, states: &[PropStates]) {
        let AgentParams { size, crouched_height: crouched, .. } = self.params;
        let body = Cylinder { feet: Vec3::new(place.x, 0.0, place.y), radius: size.radius, height: crouched };
        self.spans.clear();
        for (nearby, &state) in self.nearby.iter().zip(states) {
            nearby.blocked_heights(&body, |id, (low, high), normal| {
                let object = &self.world.entities[&id].object;
                if state == PropStates::CLOSED || object.motion().is_some() {
                    let dynamic = object.is_dynamic().then_some((id, state));
                    self.spans.push(BlockedSpan { low, high, is_floor: normal.y >= size.min_floor_y, dynamic });
                }
            });
        }
        self.spans.sort_by(|a, b| b.high.total_cmp(&a.high));
    }

    /// Adds the floors over a place that the column, whose nodes begin at `first`, still lacks. Returns whether there
    /// was one with no room.
    fn add_floors(&mut self, place: Vec2, states: &[PropStates], first: usize, nudged: bool) -> bool {
        if !self.is_on_map(place) {
            return false;
        }
        self.measure_spans(place, states);
        let (terrain, params, mut crowded) = (self.world.terrain(), self.params, false);
        let ground = terrain.height_at(place.x, place.y);
        let (has_holes, is_hole) = (self.world.ground.has_holes(), terrain.is_hole_at(place.x, place.y));
        if has_holes && !is_hole {
            let low = ground - params.crouched_height;
            self.spans.push(BlockedSpan { low, high: ground, is_floor: false, dynamic: None });
        }
        let is_gentle = terrain.normal_at(place.x, place.y).y >= params.size.min_floor_y;
        let holds = !is_hole && (is_gentle || ground < params.swim_below);
        let tops = self.spans.iter().filter(|span| span.is_floor && (has_holes || span.high >= ground));
        let is_flooded =
            is_hole || ground < params.swim_height() || tops.clone().any(|span| span.high < params.swim_height());
        let surface = (is_flooded && self.world.water.is_some()).then_some((params.swim_height(), None));
        let floors = tops.map(|span| (span.high, span.dynamic)).chain(holds.then_some((ground, None))).chain(surface);
        for (height, floor) in floors {
            let is_taken = |extra: f32| {
                let mut spans = self.spans.iter().filter(|span| span.dynamic.is_none() || span.dynamic == floor);
                spans.any(|span| span.low - extra < height && height < span.high - 0.01)
            };
            let posture = match (height < params.swim_below, is_taken(params.size.height - params.crouched_height)) {
                (true, _) if !params.is_player => continue,
                (false, false) => Posture::Standing,
                (false, true) if !is_taken(0.0) => Posture::Crouching,
                (true, false) if height < params.swim_height() - MIN_DIVE_DEPTH => Posture::Diving,
                (true, false) => Posture::Swimming,
                _ => {
                    crowded = true;
                    continue;
                }
            };
            let height = if posture == Posture::Swimming { height.max(params.swim_height()) } else { height };
            let alike = if nudged { params.size.step.max(0.3) } else { 0.05 };
            if !self.nodes[first..].iter().any(|node| node.floor == floor && (node.feet.y - height).abs() < alike) {
                let feet = Vec3::new(place.x, height, place.y);
                self.nodes.push(NavNode { feet, side: COLUMN, posture, open: false, is_clear: false, floor });
            }
        }
        crowded
    }
}
