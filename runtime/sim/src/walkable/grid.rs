//! The cache of tiles, its invalidation, and finding nodes by position.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock, atomic::Ordering},
};

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, Terrain, object::ObjectKind},
};

use super::{
    agent::{AgentParams, NavAgent},
    link_store::LinkStore,
    node::{NavNode, NodeId, Posture, PropStates},
    tile::{COLUMN, LADDER_REACH, NavTile, TILE, TileBuilder},
    zones::StoryZones,
};
use crate::{
    collision::{MovedSolids, Placement, Solid, SpatialGrid, expanded},
    maths::floor,
    world::{Entity, World},
};

const TILE_METRES: f32 = TILE as f32 * COLUMN;
/// Tiles along a side of the map. Beyond these 8 km there are no nodes.
const MAX_TILES: usize = 512;
/// Metres to the side, and up or down, within which `nearest` looks.
const NEAR: Vec3 = Vec3::new(1.0, 2.5, 1.0);

/// Threads may share one. Which of them asks first never changes an answer.
pub struct NavGrid {
    pub(super) world: Arc<World>,
    agent: NavAgent,
    pub(super) params: AgentParams,
    /// Has every dynamic prop out of play.
    pub(super) static_only: MovedSolids,
    /// Has everything that moves at its far end.
    pub(super) all_open: MovedSolids,
    /// The props that play can move or remove.
    pub(super) dynamic: SpatialGrid<Arc<Solid>>,
    pub(super) zones: StoryZones,
    /// The first tile, counted from the origin, and how many there are each way.
    first: [i32; 2],
    size: [usize; 2],
    pub(super) tiles: Vec<OnceLock<Box<NavTile>>>,
}

pub(super) fn column_of(point: Vec3) -> [i32; 2] {
    [floor(point.x / COLUMN), floor(point.z / COLUMN)]
}

impl NavGrid {
    pub fn new(world: Arc<World>, agent: NavAgent) -> Self {
        let (first, size) = tile_range(&world);
        let tiles = (0..size[0] * size[1]).map(|_| OnceLock::new()).collect();
        let (static_only, all_open) = prop_overrides(&world);
        let zones = if agent == NavAgent::PLAYER { StoryZones::of(&world) } else { StoryZones::default() };
        let dynamic = dynamic_solids(&world);
        Self { params: agent.params(&world), world, agent, static_only, all_open, dynamic, zones, first, size, tiles }
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// Switches to an edited copy of the world, keeping every tile and link that the edits can't have changed. Returns
    /// whether anything was dropped, in which case earlier ids and searches are invalid.
    pub fn update(&mut self, world: Arc<World>) -> bool {
        let layout =
            |terrain: &Terrain| (terrain.cell, terrain.range, terrain.heights.region(), terrain.holes.is_empty());
        let old = &self.world;
        if layout(old.terrain()) != layout(world.terrain())
            || (self.first, self.size) != tile_range(&world)
            || old.liquids.water != world.liquids.water
            || old.definitions().player != world.definitions().player
        {
            *self = Self::new(world, self.agent);
            return true;
        }
        let mut edits = changed_bounds(old, &world);
        if self.params.is_player {
            let old = std::mem::replace(&mut self.zones, StoryZones::of(&world));
            let changed = changed_entities(&old.entities, &self.zones.entities);
            edits.extend(changed.into_iter().map(|zone| zone.world_bounds));
        }
        let margin = Vec3::splat(self.params.size.radius + LADDER_REACH);
        let mut touched = vec![false; self.tiles.len()];
        for edit in &edits {
            self.tiles_under(&expanded(*edit, margin)).for_each(|tile| touched[tile] = true);
        }
        for index in 0..self.tiles.len() {
            let Some(tile) = self.tiles[index].get() else { continue };
            let corner = self.corner_of(index);
            let radius = Vec3::splat(tile.dependency_radius.load(Ordering::Relaxed) as f32);
            let seen = expanded(Aabb { min: corner, max: corner + (TILE_METRES - 0.01) }, radius);
            if touched[index] {
                self.tiles[index].take();
            } else if self.tiles_under(&seen).any(|other| touched[other])
                && let Some(tile) = self.tiles[index].get_mut()
            {
                tile.links = LinkStore::new(tile.nodes.len());
            }
        }
        (self.static_only, self.all_open) = prop_overrides(&world);
        if !edits.is_empty() {
            self.dynamic = dynamic_solids(&world);
        }
        self.world = world;
        !edits.is_empty()
    }

    #[cfg(test)]
    pub(crate) fn tiles_built(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.get().is_some()).count()
    }

    /// Why some floors have no nodes, if any built tile went past a limit.
    pub fn limit_exceeded(&self) -> Option<&'static str> {
        let is_at_limit = |tile: usize| [tile % self.size[0], tile / self.size[0]].contains(&(MAX_TILES - 1));
        let is_cut_off = self.size.contains(&MAX_TILES);
        let built = || self.tiles.iter().enumerate().filter_map(|(index, tile)| Some((index, tile.get()?)));
        if is_cut_off && built().any(|(index, tile)| is_at_limit(index) && !tile.links.is_empty()) {
            return Some("the player can go more than 8 km from the corner of the map");
        }
        let is_full = built().any(|(_, it)| it.nodes.len() == NodeId::MAX_PER_TILE);
        is_full.then_some("too many floors lie above one another")
    }

    pub(super) fn corner_of(&self, tile: usize) -> Vec3 {
        let [x, z] = self.first_column_of(tile);
        Vec3::new(x as f32, 0.0, z as f32) * COLUMN
    }

    fn first_column_of(&self, tile: usize) -> [i32; 2] {
        let at = [tile % self.size[0], tile / self.size[0]];
        [0, 1].map(|axis| (self.first[axis] + at[axis] as i32) * TILE)
    }

    pub(super) fn tiles_under(&self, bounds: &Aabb) -> impl Iterator<Item = usize> + use<> {
        let size = self.size;
        let along = |point: Vec3, axis: usize| floor(point.xz()[axis] / TILE_METRES).saturating_sub(self.first[axis]);
        let tile = |point: Vec3| [0, 1].map(|axis| (along(point, axis).max(0) as usize).min(size[axis] - 1));
        let (min, max) = (tile(bounds.min), tile(bounds.max));
        (min[1]..=max[1]).flat_map(move |z| (min[0]..=max[0]).map(move |x| z * size[0] + x))
    }

    #[inline]
    pub(super) fn tile(&self, index: usize) -> &NavTile {
        self.tiles[index].get_or_init(|| {
            let corner = self.first_column_of(index);
            TileBuilder::build(&self.world, self.params, &self.all_open, &self.zones, corner).into()
        })
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &NavNode {
        &self.tile(id.tile()).nodes[id.index()]
    }

    /// The nodes of the square that holds a column.
    #[inline]
    pub(super) fn column(&self, column: [i32; 2]) -> impl Iterator<Item = NodeId> + Clone + use<> {
        let [x, z] = [0, 1].map(|axis| (column[axis].div_euclid(TILE) - self.first[axis]) as usize);
        let tile = (x < self.size[0] && z < self.size[1]).then(|| z * self.size[0] + x);
        let nodes = tile.map_or(0..0, |tile| self.tile(tile).squares.nodes_in(column));
        nodes.map(move |index| NodeId::new(tile.unwrap_or(0), index))
    }

    /// The point nearest to `point` that a node covers: anywhere in an open square, and otherwise its feet.
    pub fn closest_point(&self, id: NodeId, point: Vec3) -> Vec3 {
        let node = self.node(id);
        if !node.open {
            return node.feet;
        }
        let (radius, half) = (self.params.size.radius, node.side * 0.5);
        let place = point.xz().clamp(node.feet.xz() - half, node.feet.xz() + half);
        let place = self.world.ground.clamped(place, radius);
        let afloat = node.posture == Posture::Swimming;
        Vec3::new(place.x, if afloat { node.feet.y } else { self.world.terrain().height_at(place.x, place.y) }, place.y)
    }

    /// The nodes that cover any point in these bounds, in order of id.
    pub fn nodes_in(&self, bounds: Aabb) -> Vec<NodeId> {
        let holds = |&id: &NodeId| {
            let place = self.closest_point(id, bounds.centre());
            bounds.min.cmple(place).all() && place.cmple(bounds.max).all()
        };
        let (min, max) = (column_of(bounds.min), column_of(bounds.max));
        let mut found: Vec<_> = if (bounds.max - bounds.min).xz().max_element() < TILE_METRES * 0.5 {
            let columns = (min[1]..=max[1]).flat_map(|z| (min[0]..=max[0]).map(move |x| [x, z]));
            columns.flat_map(|column| self.column(column)).filter(holds).collect()
        } else {
            let of_tile = |tile: usize| (0..self.tile(tile).nodes.len()).map(move |index| NodeId::new(tile, index));
            self.tiles_under(&bounds).flat_map(of_tile).filter(holds).collect()
        };
        found.sort();
        found.dedup();
        found
    }

    /// The node of a body with its feet here, with props as they were placed.
    pub fn nearest(&self, feet: Vec3) -> Option<NodeId> {
        self.nearest_where(feet, |_, node| node.floor.is_none_or(|(_, state)| state == PropStates::CLOSED))
    }

    /// The nearest suitable node that is not behind a wall.
    pub fn nearest_where(&self, feet: Vec3, accepts: impl Fn(NodeId, &NavNode) -> bool) -> Option<NodeId> {
        if !feet.is_finite() {
            return None;
        }
        let (scene, waist) =
            (self.world.scene(&self.static_only).with_clip(), Vec3::Y * self.params.crouched_height * 0.6);
        let near = self.nodes_in(expanded(Aabb { min: feet, max: feet }, NEAR)).into_iter();
        let mut near: Vec<_> =
            near.filter(|&id| accepts(id, self.node(id))).map(|id| (id, self.closest_point(id, feet))).collect();
        // A floor at another height is further than it looks.
        let distance = |place: Vec3| ((place - feet) * Vec3::new(1.0, 2.0, 1.0)).length_squared();
        near.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        near.into_iter().find(|&(_, place)| scene.is_clear(feet + waist, place + waist)).map(|(id, _)| id)
    }
}

/// With no terrain, a body can overhang the outermost solid, so there is a margin.
fn tile_range(world: &World) -> ([i32; 2], [usize; 2]) {
    let ([min, max], margin) = (world.extent(), if world.terrain().is_absent { 2.0 } else { 0.0 });
    let [first, last] = [min - margin, max + margin].map(|corner| (corner / TILE_METRES).to_array().map(floor));
    (first, [0, 1].map(|axis| ((last[axis] - first[axis]) as usize + 1).min(MAX_TILES)))
}

/// Every dynamic prop out of play, and everything that moves at its far end.
fn prop_overrides(world: &World) -> (MovedSolids, MovedSolids) {
    let dynamic =
        || world.dynamic_ids.iter().map(|id| (*id, &world.entities[id])).filter(|(_, entity)| entity.solid.is_some());
    let moving = dynamic().filter(|(_, entity)| entity.object.motion().is_some());
    let opened = moving.map(|(id, entity)| (id, Some(Placement::new(entity.transform_at(1.0)))));
    (dynamic().map(|(id, _)| (id, None)).collect(), opened.collect())
}

fn dynamic_solids(world: &World) -> SpatialGrid<Arc<Solid>> {
    let mut solids = SpatialGrid::default();
    for (id, entity) in world.dynamic_ids.iter().map(|id| (*id, &world.entities[id])) {
        entity.solid.iter().for_each(|solid| solids.insert(id, entity.world_bounds, solid));
    }
    solids
}

/// Those of either that the other lacks. An edit shares all that it leaves alone, so pointers are compared.
fn changed_entities<'a>(old: &'a BTreeMap<Id, Arc<Entity>>, new: &'a BTreeMap<Id, Arc<Entity>>) -> Vec<&'a Entity> {
    let mut changed = Vec::new();
    for (these, those) in [(old, new), (new, old)] {
        let mut others = those.iter().peekable();
        for (id, entity) in these {
            while others.next_if(|(other, _)| *other < id).is_some() {}
            let kept = others.peek().is_some_and(|(other, same)| *other == id && Arc::ptr_eq(entity, same));
            changed.extend((!kept).then_some(&**entity));
        }
    }
    changed
}

/// The bounds of each change that affects movement.
fn changed_bounds(old: &World, new: &World) -> Vec<Aabb> {
    let changed = changed_entities(&old.entities, &new.entities).into_iter();
    let mut edits = Vec::from_iter(changed.filter(|it| affects_navigation(it)).map(|entity| entity.world_bounds));
    let (old, new) = (old.terrain(), new.terrain());
    for tile in new.heights.region().tiles().points() {
        let (before, after) = (old.heights.tile(tile), new.heights.tile(tile));
        if (!Arc::ptr_eq(before, after) && before != after) || old.holes.tile(tile) != new.holes.tile(tile) {
            let samples = new.heights.samples_of(tile);
            let corner = |[x, z]: [usize; 2]| Vec3::new(x as f32, 0.0, z as f32) * new.cell;
            edits.push(expanded(Aabb { min: corner(samples.min), max: corner(samples.max) }, Vec3::splat(new.cell)));
        }
    }
    edits
}

fn affects_navigation(entity: &Entity) -> bool {
    entity.solid.is_some() || entity.pool.is_some() || entity.object.kind == ObjectKind::Ladder
}
