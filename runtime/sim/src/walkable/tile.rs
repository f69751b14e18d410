//! Builds the nodes of one tile.

use std::sync::atomic::AtomicU32;

use glam::{IVec2, Vec2, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, Region, object::ObjectKind},
};

use super::{
    agent::{AgentParams, SWIM_MARGIN},
    link_store::LinkStore,
    node::{NavNode, NodeId, Posture, PropStates},
    squares::SquareIndex,
    zones::{NODE_PADDING, StoryZones, widened},
};
use crate::{
    collision::{AS_PLACED, Colliders, Cylinder, MovedSolids, overlap},
    world::{Entity, World},
};

/// Metres along the side of the smallest square.
pub(super) const COLUMN: f32 = 0.5;
/// Columns along the side of a tile, and of the largest square.
pub(super) const TILE: i32 = 32;
const MAX_SQUARE: i32 = 8;
/// The steps to the eight columns round one.
pub(super) const COMPASS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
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
    pub(super) nodes: Box<[NavNode]>,
    pub(super) squares: SquareIndex,
    pub(super) links: LinkStore,
    /// Metres round the tile within which an edit can change its links.
    pub(super) dependency_radius: AtomicU32,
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
    /// The solid props and the ladders near the largest square that is being cut up.
    props: Vec<(Id, &'a Entity)>,
    ladders: Vec<Aabb>,
    /// The hulls of those props as they were placed, and opened.
    nearby: [Colliders; 2],
    spans: Vec<BlockedSpan>,
    nodes: Vec<NavNode>,
    squares: SquareIndex,
}

/// The terrain under a square, and within a body's radius of it.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    /// Dry, with no hole and no slope too steep to stand on.
    Gentle,
    DeepWater,
    Mixed,
}

/// A square widened by `margin`, at any height.
fn prism(middle: Vec2, side: f32, margin: f32) -> Aabb {
    let (middle, half) = (Vec3::new(middle.x, 0.0, middle.y), side * 0.5 + margin);
    Aabb { min: middle - Vec3::new(half, 1e6, half), max: middle + Vec3::new(half, 1e6, half) }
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
        let (props, ladders, nearby, spans, nodes, squares) = Default::default();
        let mut builder = Self { world, params, all_open, zones, props, ladders, nearby, spans, nodes, squares };
        builder.subdivide(corner, TILE, Ground::Mixed);
        let Self { mut nodes, mut squares, .. } = builder;
        nodes.truncate(NodeId::MAX_PER_TILE);
        squares.shrink_to_fit();
        let links = LinkStore::new(nodes.len());
        NavTile { nodes: nodes.as_slice().into(), squares, links, dependency_radius: AtomicU32::new(0) }
    }

    /// `ground` is that of the square of which this is a quarter.
    fn subdivide(&mut self, corner: [i32; 2], columns: i32, mut ground: Ground) {
        let side = columns as f32 * COLUMN;
        let middle = Vec2::from(corner.map(|column| column as f32 * COLUMN)) + side * 0.5;
        if columns <= MAX_SQUARE {
            if (middle - side * 0.5).cmpge(self.world.ground.area_for(0.0)[1]).any() {
                return self.squares.push(corner, self.nodes.len());
            }
            if columns == MAX_SQUARE {
                self.gather(middle, side);
            }
            if ground == Ground::Mixed {
                ground = self.ground(middle, side);
            }
            let clutter = self.clutter(middle, side);
            if self.world.terrain().is_absent && clutter.heights.is_none() && !self.is_by_pool(middle, side) {
                return self.squares.push(corner, self.nodes.len());
            } else if ground != Ground::Mixed && self.is_bare(middle, side, clutter) {
                self.add_open(middle, side, ground);
                return self.squares.push(corner, self.nodes.len());
            } else if columns == 1 {
                self.add_column(middle, clutter, ground);
                return self.squares.push(corner, self.nodes.len());
            }
        }
        let half = columns / 2;
        for quarter in 0..4 {
            self.subdivide([corner[0] + quarter % 2 * half, corner[1] + quarter / 2 * half], half, ground);
        }
    }

    /// Finds all that is near a square, once for it and all of its parts.
    fn gather(&mut self, middle: Vec2, side: f32) {
        let world = self.world;
        self.props.clear();
        self.ladders.clear();
        let near = prism(middle, side, self.params.size.radius + MARGIN);
        world.solids.query_bounds(&near, |id, _| self.props.push((id, &world.entities[&id])));
        if self.params.is_player {
            world.sensors.query_bounds(&prism(middle, side, LADDER_REACH), |_, entity| {
                self.ladders.extend((entity.object.kind == ObjectKind::Ladder).then_some(entity.world_bounds));
            });
        }
        let clutter = self.clutter(middle, side);
        let Some(heights) = clutter.heights else { return };
        let (body, reach) = self.body_over(middle, side, heights);
        self.nearby[0].gather(&world.scene(AS_PLACED), &body, reach);
        if clutter.moves {
            self.nearby[1].gather(&world.scene(self.all_open), &body, reach);
        }
    }

    /// A body, and the reach with which it covers a square and its margin between two heights.
    fn body_over(&self, middle: Vec2, side: f32, (low, high): (f32, f32)) -> (Cylinder, Vec3) {
        let body = self.params.size.cylinder_at(Vec3::new(middle.x, (low + high) * 0.5, middle.y));
        (body, Vec3::new(side * 0.5 + MARGIN, (high - low) * 0.5 + 0.1, side * 0.5 + MARGIN))
    }

    fn clutter(&self, middle: Vec2, side: f32) -> Clutter {
        let (mut clutter, near) = (Clutter::default(), prism(middle, side, self.params.size.radius + MARGIN));
        for (_, entity) in self.props.iter().filter(|(_, entity)| overlap(&entity.world_bounds, &near)) {
            let (low, high) = clutter.heights.unwrap_or((f32::MAX, f32::MIN));
            clutter.heights = Some((low.min(entity.world_bounds.min.y), high.max(entity.world_bounds.max.y)));
            clutter.moves |= entity.object.motion().is_some();
        }
        clutter.has_ladder = self.ladders.iter().any(|ladder| overlap(ladder, &prism(middle, side, LADDER_REACH)));
        clutter
    }

    /// Whether a square lies on the map, away from all props, ladders and edges of zones.
    fn is_bare(&self, middle: Vec2, side: f32, clutter: Clutter) -> bool {
        let misses = |heights| {
            let (body, reach) = self.body_over(middle, side, heights);
            !self.nearby[0].has_prop_within(&body, reach)
        };
        self.is_on_map(middle)
            && self.world.ground.holds(middle + side * 0.5, 0.0)
            && !clutter.moves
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
        let afloat = ground.map(|feet| feet.with_y(feet.y.max(self.params.swim_height(self.world, feet))));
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
                self.nodes.push(NavNode {
                    posture: Posture::Crouching,
                    is_clear: false,
                    on_gentle_ground: false,
                    ..node
                });
            }
        }
    }

    fn is_on_map(&self, place: Vec2) -> bool {
        self.world.ground.holds(place, self.params.size.radius)
    }

    fn is_by_pool(&self, middle: Vec2, side: f32) -> bool {
        self.world.liquids.has_pool_in(&prism(middle, side, self.params.size.radius + MARGIN))
    }

    /// As `AgentParams::swim_below`, away from all pools.
    fn swim_below_in_the_open(&self) -> f32 {
        self.params.swim_below_surface(self.world.liquids.water)
    }

    fn ground(&self, middle: Vec2, side: f32) -> Ground {
        let (terrain, params) = (self.world.terrain(), &self.params);
        if terrain.is_absent || self.is_by_pool(middle, side) {
            return Ground::Mixed;
        }
        let (half, last) = (side * 0.5 + params.size.radius, terrain.heights.region().max);
        let cell = |place: Vec2| [0, 1].map(|axis| ((place[axis] / terrain.cell) as usize).min(last[axis] - 1));
        let (mut low, mut high, mut steepest) = (f32::MAX, f32::MIN, 0.0_f32);
        for [x, z] in (Region { min: cell(middle - half), max: cell(middle + half) }).points() {
            if self.world.ground.has_holes() && terrain.is_hole(x, z) {
                return Ground::Mixed;
            }
            let [a, b, c, d] = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[i, j]| terrain.height_of(x + i, z + j));
            (low, high) = (low.min(a.min(b)).min(c.min(d)), high.max(a.max(b)).max(c.max(d)));
            steepest = steepest.max(Vec2::new(b - a, c - a).length_squared());
            steepest = steepest.max(Vec2::new(d - b, d - c).length_squared());
        }
        let swim_below = self.swim_below_in_the_open();
        if high < swim_below - SWIM_MARGIN - MIN_DIVE_DEPTH {
            Ground::DeepWater
        } else if low > swim_below && steepest.sqrt() < params.max_slope * terrain.cell {
            Ground::Gentle
        } else {
            Ground::Mixed
        }
    }

    fn add_open(&mut self, middle: Vec2, side: f32, ground: Ground) {
        let height = self.world.terrain().height_at(middle.x, middle.y);
        let afloat = self.swim_below_in_the_open() - SWIM_MARGIN;
        let mut add = |height: f32, posture: Posture| {
            let (feet, dry) = (Vec3::new(middle.x, height, middle.y), ground == Ground::Gentle);
            self.nodes.push(NavNode {
                feet,
                side,
                posture,
                open: true,
                is_clear: dry,
                on_gentle_ground: dry,
                floor: None,
            });
        };
        if ground == Ground::Gentle {
            add(height, Posture::Standing);
        } else if self.params.is_player {
            add(height, Posture::Diving);
            add(afloat, Posture::Swimming);
        }
    }

    fn add_column(&mut self, middle: Vec2, clutter: Clutter, ground: Ground) {
        let states: &[PropStates] = match clutter.heights {
            None => &[],
            Some(_) if clutter.moves => &[PropStates::CLOSED, PropStates::OPEN],
            Some(_) => &[PropStates::CLOSED],
        };
        let first = self.nodes.len();
        if self.add_floors(middle, states, first, false) {
            for nudge in NUDGES {
                self.add_floors(middle + nudge, states, first, true);
            }
        }
        if ground == Ground::Gentle {
            for node in self.nodes[first..].iter_mut().filter(|node| node.posture == Posture::Standing) {
                node.on_gentle_ground = node.floor.is_none() && node.feet.y == self.world.ground.height(node.feet);
            }
        }
        if clutter.heights.is_none() && !self.is_by_pool(middle, COLUMN) {
            self.mark_if_clear(middle, first);
        }
        if !self.zones.entities.is_empty() {
            self.add_ducking_nodes(first);
        }
    }

    /// Marks a column with no prop near it as clear, unless it has a hole, water or a cliff's face beside it.
    fn mark_if_clear(&mut self, middle: Vec2, first: usize) {
        let (terrain, params) = (self.world.terrain(), self.params);
        let swim_below = self.swim_below_in_the_open();
        let [node] = &mut self.nodes[first..] else { return };
        let radius = params.size.radius;
        node.is_clear = node.posture == Posture::Standing
            && COMPASS.map(|step| middle + IVec2::from(step).as_vec2().normalize() * (radius + 0.1)).into_iter().all(
                |place| {
                    let height = terrain.height_at(place.x, place.y);
                    !terrain.is_hole_at(place.x, place.y) && height > swim_below && height < node.feet.y + radius * 1.8
                },
            );
    }

    fn measure_spans(&mut self, place: Vec2, states: &[PropStates]) {
        let AgentParams { size, crouched_height: crouched, .. } = self.params;
        let body = Cylinder { feet: Vec3::new(place.x, 0.0, place.y), radius: size.radius, height: crouched };
        self.spans.clear();
        for (nearby, &state) in self.nearby.iter().zip(states) {
            nearby.blocked_heights(&body, |id, (low, high), normal| {
                let Some((_, Entity { object, .. })) = self.props.iter().find(|prop| prop.0 == id) else { return };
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
        let swim_below = |height: f32| params.swim_below(self.world, Vec3::new(place.x, height, place.y));
        let holds = !is_hole && (is_gentle || ground < swim_below(ground));
        let tops = self.spans.iter().filter(|span| span.is_floor && (has_holes || span.high >= ground));
        let surfaces = self.world.liquids.spans(place).into_iter().filter_map(|[bottom, surface]| {
            let afloat = params.swim_below_surface(Some(surface)) - SWIM_MARGIN;
            let is_flooded = is_hole || ground < afloat || tops.clone().any(|span| span.high < afloat);
            (is_flooded && bottom < afloat).then_some((afloat, None))
        });
        let solid = tops.clone().map(|span| (span.high, span.dynamic)).chain(holds.then_some((ground, None)));
        for (height, floor) in solid.chain(surfaces) {
            let is_taken = |height: f32, extra: f32| {
                let mut spans = self.spans.iter().filter(|span| span.dynamic.is_none() || span.dynamic == floor);
                spans.any(|span| span.low - extra < height && height < span.high - 0.01)
            };
            let (head, swim_below) = (params.size.height - params.crouched_height, swim_below(height));
            let afloat = swim_below - SWIM_MARGIN;
            let posture = match (height < swim_below, is_taken(height, head)) {
                (true, _) if !params.is_player => continue,
                (false, false) => Posture::Standing,
                (false, true) if !is_taken(height, 0.0) => Posture::Crouching,
                (true, false) if height < afloat - MIN_DIVE_DEPTH || is_taken(height.max(afloat), head) => {
                    Posture::Diving
                }
                (true, false) => Posture::Swimming,
                _ => {
                    crowded = true;
                    continue;
                }
            };
            let height = if posture == Posture::Swimming { height.max(afloat) } else { height };
            let alike = if nudged { params.size.step.max(0.3) } else { 0.05 };
            if !self.nodes[first..].iter().any(|node| node.floor == floor && (node.feet.y - height).abs() < alike) {
                let feet = Vec3::new(place.x, height, place.y);
                self.nodes.push(NavNode { posture, floor, ..NavNode::standing_at(feet) });
            }
        }
        crowded
    }
}
