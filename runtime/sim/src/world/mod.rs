//! A level's content as the rules need it: fixed during play, and updated piece by piece while it is edited.

mod definitions;
mod entity;
mod hash;
mod path_smoothing;
mod scripts;
mod wiring;

pub(crate) use definitions::{EnemyDef, LoadedDefs, ShotId, WeaponDef, attached_muzzle};
pub(crate) use entity::{Entity, PICKUP_RANGE};

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    bounds::Aabb,
    model::Model,
    project::{
        Definitions, Environment, Id, Level, Movement, Region, Terrain, TerrainLayer, Visit,
        definitions::{Items, Music, Shot},
        object::{DoorMotion, Object, ObjectKind},
        script::AttachedScript,
        story::{Target, Trigger},
        waypoint::{PatrolRoute, Waypoint, WaypointLink},
    },
};

use self::hash::GameplayHasher;
use crate::{
    collision::{
        AS_PLACED, Faces, Liquids, MovedSolids, OverlapQuery, RayHit, Scene, Solid, SpatialGrid, TerrainCollider,
    },
    maths::floor,
    nav::{PathSearch, WaypointGraph},
    script::Script,
};
use entity::ColliderCache;
use path_smoothing::ClearanceMap;
use wiring::Wiring;

#[derive(Clone)]
pub struct World {
    pub(crate) defs: Arc<LoadedDefs>,
    pub(crate) ground: TerrainCollider,
    pub(crate) liquids: Liquids,
    pub(crate) entities: BTreeMap<Id, Arc<Entity>>,
    /// The entities that a `State` is made from: those that play changes, and starts.
    pub(crate) dynamic_ids: BTreeSet<Id>,
    /// Those of them that give light.
    pub(crate) lamps: BTreeSet<Id>,
    pub(crate) sensors: SpatialGrid<Arc<Entity>>,
    pub(crate) routes: BTreeMap<Id, PatrolRoute>,
    pub(crate) triggers: BTreeMap<Id, Trigger>,
    pub(crate) music: Music,
    pub(crate) loadout: Option<Items>,
    pub(crate) solids: SpatialGrid<Arc<Solid>>,
    pub(crate) scripts: BTreeMap<AssetPath, Arc<Script>>,
    pub(crate) level_scripts: Vec<AttachedScript>,
    movement: Option<Movement>,
    /// The whole metre below each solid, lowest first.
    solid_bases: BTreeSet<(i32, Id)>,
    colliders: ColliderCache,
    waypoints: BTreeMap<Id, Waypoint>,
    links: BTreeMap<Id, WaypointLink>,
    /// Caches, rebuilt when first needed after an edit.
    graph: OnceLock<Arc<WaypointGraph>>,
    clearance: OnceLock<Arc<ClearanceMap>>,
    hash: OnceLock<GameplayHasher>,
    wiring: OnceLock<Arc<Wiring>>,
}

fn set<T: Clone>(items: &mut BTreeMap<Id, T>, id: Id, item: Option<&T>) {
    match item {
        Some(item) => items.insert(id, item.clone()),
        None => items.remove(&id),
    };
}

impl World {
    /// Never fails: a missing model is a unit box, and numbers are clamped to their ranges.
    pub fn new(level: &Level, definitions: &Definitions, assets: &Assets) -> Self {
        let mut world = Self {
            defs: Arc::new(LoadedDefs::new(definitions, assets)),
            ground: TerrainCollider::new(&level.terrain),
            liquids: Liquids::default(),
            movement: None,
            solid_bases: BTreeSet::new(),
            entities: BTreeMap::new(),
            dynamic_ids: BTreeSet::new(),
            lamps: BTreeSet::new(),
            sensors: SpatialGrid::default(),
            routes: level.routes.clamped(),
            triggers: BTreeMap::new(),
            music: level.music.clone(),
            loadout: None,
            solids: SpatialGrid::default(),
            scripts: BTreeMap::new(),
            level_scripts: Vec::new(),
            colliders: ColliderCache::default(),
            waypoints: level.waypoints.clone(),
            links: level.links.clone(),
            graph: OnceLock::new(),
            clearance: OnceLock::new(),
            hash: OnceLock::new(),
            wiring: OnceLock::new(),
        };
        world.set_environment(&level.environment);
        world.set_loadout(level.loadout.as_ref());
        world.set_scripts(&level.scripts, assets);
        world.load_definition_scripts(assets);
        level.objects.iter().for_each(|(&id, object)| world.set_object(id, Some(object), assets));
        level.triggers.iter().for_each(|(&id, trigger)| world.set_trigger(id, Some(trigger)));
        world
    }

    fn invalidate_caches(&mut self) {
        (self.hash, self.clearance, self.wiring) = Default::default();
    }

    /// Adds, replaces or removes an object. Call it too for each prop whose model has been loaded anew.
    pub fn set_object(&mut self, id: Id, object: Option<&Object>, assets: &Assets) {
        self.invalidate_caches();
        let old = self.entities.remove(&id);
        let new = object.map(|object| Arc::new(Entity::new(object, &mut self.colliders, assets)));
        if old.iter().chain(&new).any(|entity| entity.door().is_some()) {
            self.graph.take();
        }
        let [old_pool, new_pool] = [&old, &new].map(|entity| entity.as_ref()?.pool.as_ref());
        self.liquids.replace_pool(id, old_pool, new_pool);
        if let Some(old) = old {
            self.dynamic_ids.remove(&id);
            self.lamps.remove(&id);
            if old.solid.is_some() {
                self.solids.remove(id, old.world_bounds);
                self.solid_bases.remove(&(floor(old.world_bounds.min.y), id));
            }
            if old.is_sensor() {
                self.sensors.remove(id, old.world_bounds);
            }
        }
        if let Some(new) = new {
            self.load_scripts(&new.object.scripts, assets);
            if new.object.is_dynamic() || new.object.kind == ObjectKind::Start {
                self.dynamic_ids.insert(id);
                self.lamps.extend(new.object.lamp().map(|_| id));
            }
            if let Some(solid) = &new.solid {
                self.solids.insert(id, new.world_bounds, solid);
                self.solid_bases.insert((floor(new.world_bounds.min.y), id));
            }
            if new.is_sensor() {
                self.sensors.insert(id, new.world_bounds, &new);
            }
            self.entities.insert(id, new);
        }
        self.ground.lowest_solid = self.solid_bases.first().map_or(0.0, |(metres, _)| *metres as f32);
    }

    /// `changed` is the samples that differ; None is all of them.
    pub fn set_terrain(&mut self, terrain: &Terrain, changed: Option<Region>) {
        self.invalidate_caches();
        self.ground.update(terrain, changed);
    }

    /// They don't affect play, but `terrain` must stay equal to the level's.
    pub fn set_layers(&mut self, layers: &[TerrainLayer]) {
        self.ground.set_layers(layers);
    }

    pub fn set_waypoint(&mut self, id: Id, waypoint: Option<&Waypoint>) {
        (self.hash, self.graph) = (OnceLock::new(), OnceLock::new());
        set(&mut self.waypoints, id, waypoint);
    }

    pub fn set_link(&mut self, id: Id, link: Option<&WaypointLink>) {
        (self.hash, self.graph) = (OnceLock::new(), OnceLock::new());
        set(&mut self.links, id, link);
    }

    pub fn set_route(&mut self, id: Id, route: Option<&PatrolRoute>) {
        self.invalidate_caches();
        set(&mut self.routes, id, route.map(Visit::clamped).as_ref());
    }

    pub fn set_trigger(&mut self, id: Id, trigger: Option<&Trigger>) {
        self.invalidate_caches();
        set(&mut self.triggers, id, trigger.map(Visit::clamped).as_ref());
    }

    pub fn set_environment(&mut self, environment: &Environment) {
        self.invalidate_caches();
        self.liquids.water = environment.water.filter(|height| height.is_finite());
        if std::mem::replace(&mut self.movement, environment.movement) != environment.movement {
            Arc::make_mut(&mut self.defs).set_movement(self.movement);
        }
    }

    pub fn set_music(&mut self, music: &Music) {
        self.music = music.clone();
    }

    pub fn set_loadout(&mut self, loadout: Option<&Items>) {
        self.invalidate_caches();
        self.loadout = loadout.map(Visit::clamped);
    }

    /// Call it too when a character's, weapon's or pickup's model has been loaded anew.
    pub fn set_definitions(&mut self, definitions: &Definitions, assets: &Assets) {
        self.invalidate_caches();
        let mut defs = LoadedDefs::new(definitions, assets);
        defs.set_movement(self.movement);
        self.defs = Arc::new(defs);
        self.load_definition_scripts(assets);
    }

    /// With every number clamped to its range, and the level's own movement.
    pub fn definitions(&self) -> &Definitions {
        &self.defs.definitions
    }

    /// With every number clamped to its range.
    pub fn object(&self, id: Id) -> Option<&Object> {
        Some(&self.entities.get(&id)?.object)
    }

    /// Static brushwork has none.
    pub fn prop_model(&self, id: Id) -> Option<&Arc<Model>> {
        self.entities.get(&id)?.collider.as_ref()?.model.as_ref()
    }

    /// A height that nothing solid is above.
    pub fn top(&self) -> f32 {
        let solids = self.entities.values().filter(|entity| entity.solid.is_some());
        solids.fold(self.terrain().range.1, |top, entity| top.max(entity.world_bounds.max.y))
    }

    pub fn trigger(&self, id: Id) -> Option<&Trigger> {
        self.triggers.get(&id)
    }

    /// The middle of an object at this fraction of its motion's time. Zero is as it was placed.
    pub fn centre_of(&self, id: Id, open: f32) -> Option<Vec3> {
        let entity = self.entities.get(&id)?;
        Some(entity.transform_at(open).transform_point3(entity.bounds().centre()))
    }

    pub fn route(&self, id: Id) -> impl Iterator<Item = Vec3> {
        let stops = self.routes.get(&id).into_iter().flat_map(|route| &route.stops);
        stops.filter_map(|stop| Some(self.waypoints.get(&stop.waypoint)?.position))
    }

    pub fn terrain(&self) -> &Terrain {
        &self.ground.terrain
    }

    /// Where the player begins, and their yaw. With no start, that is the middle of the map.
    pub(crate) fn start(&self) -> (Vec3, f32) {
        let start =
            self.dynamic_ids.iter().map(|id| &self.entities[id].object).find(|object| object.kind == ObjectKind::Start);
        let middle = Vec3::new(self.ground.size.x * 0.5, f32::MIN, self.ground.size.y * 0.5);
        let middle = if self.terrain().is_absent { Vec3::ZERO } else { middle };
        start.map_or((middle, 0.0), |start| (start.position, start.rotation.y))
    }

    /// The map's size and the start's place on it. If both change, a resize has moved all that is on the map.
    pub(crate) fn map_layout(&self) -> (Vec2, Vec2) {
        let (start, _) = self.start();
        (self.ground.size, Vec2::new(start.x, start.z))
    }

    pub(crate) fn is_on_map(&self, point: Vec3) -> bool {
        self.ground.holds(point.xz(), 0.0)
    }

    /// Against the terrain and the solid props, as they are placed. `direction` is of unit length.
    pub fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<RayHit> {
        self.raycast_ignoring(origin, direction, max, &[])
    }

    pub fn raycast_ignoring(&self, origin: Vec3, direction: Vec3, max: f32, ignored: &[Id]) -> Option<RayHit> {
        is_valid_ray(origin, direction)
            .then(|| self.scene(AS_PLACED).ignoring(ignored).raycast(origin, direction, max))?
    }

    /// Against the terrain alone, from above. The origin may lie outside the map.
    pub fn raycast_terrain(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<f32> {
        Some(is_valid_ray(origin, direction).then(|| self.ground.raycast(origin, direction, max))??.0)
    }

    /// As `raycast_terrain`, but as if the terrain had no holes.
    pub fn raycast_uncut_terrain(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<f32> {
        let raycast = || self.ground.raycast_faces(Faces::Uncut, origin, direction, max);
        Some(is_valid_ray(origin, direction).then(raycast)??.0)
    }

    /// The props whose colliders, as placed, overlap `query`, in order of id. A mesh collider is hollow.
    pub fn props_touching(&self, query: &OverlapQuery) -> Vec<Id> {
        let finite = query.bounds().size().is_finite();
        if finite { self.scene(AS_PLACED).query_overlap(query) } else { Vec::new() }
    }

    /// The props whose colliders penetrate this one's by more than a few centimetres, as they are placed.
    pub fn props_penetrating(&self, id: Id) -> Vec<Id> {
        let solid = self.entities.get(&id).and_then(|entity| entity.solid.as_ref());
        solid.map(|solid| self.scene(AS_PLACED).penetrating(id, solid)).unwrap_or_default()
    }

    /// Fills `path` with the waypoints that a character would pass, with doors open, and returns whether they lead all
    /// the way. It cuts corners between them as it goes.
    pub fn find_path(&self, from: Vec3, to: Vec3, search: &mut PathSearch, path: &mut Vec<Vec3>) -> bool {
        path.clear();
        let (graph, scene) = (self.graph(), self.scene(AS_PLACED));
        let Some(start) = graph.nearest_visible(&scene, from) else { return false };
        let complete = search.find_path(graph, start, (graph.nearest_visible(&scene, to), to), |_| true, path);
        path.reverse();
        complete
    }

    /// The edges of a prop's collider, as it is placed.
    pub fn volume_outline(&self, id: Id) -> Vec<[Vec3; 2]> {
        let Some(solid) = self.entities.get(&id).and_then(|entity| entity.solid.as_ref()) else { return Vec::new() };
        let place = |point: Vec3| solid.placement.to_world.transform_point3(point);
        solid.shape.edges().into_iter().map(|edge| edge.map(place)).collect()
    }

    pub(crate) fn scene<'a>(&'a self, moved: &'a MovedSolids) -> Scene<'a> {
        let Self { ground, solids, liquids, .. } = self;
        Scene { ground, solids, liquids, moved, ignored: &[], ignored_doors: None, hits_clip: false }
    }

    /// `path` runs from the goal back to where a walker of this radius stands.
    pub(crate) fn smooth_path(&self, path: &mut Vec<Vec3>, radius: f32) {
        self.clearance.get_or_init(|| Arc::new(ClearanceMap::new(self.terrain()))).smooth_path(self, path, radius);
    }

    pub(crate) fn graph(&self) -> &WaypointGraph {
        self.graph.get_or_init(|| Arc::new(WaypointGraph::new(&self.waypoints, &self.links, &self.scene(AS_PLACED))))
    }

    pub(crate) fn wiring(&self) -> &Wiring {
        self.wiring.get_or_init(|| Arc::new(Wiring::of(self)))
    }

    /// The shot of a weapon, an attack, a turret or a trap, and the model of its projectile.
    pub(crate) fn shot(&self, source: ShotId) -> Option<(&Shot, Option<&Arc<Model>>)> {
        self.defs.shot(source).or_else(|| {
            let id = *self.wiring().shooters.get(&source)?;
            let entity = &self.entities[&id];
            let mut behaviours = entity.object.behaviours.iter().zip(&entity.projectiles);
            let (behaviour, model) = behaviours.find(|it| ShotId::of_behaviour(id, it.0.kind()) == source)?;
            Some((wiring::shot_of(behaviour)?, model.as_ref()))
        })
    }

    /// Whether bodies enter and leave it: a zone, or a prop with a behaviour that acts on touch.
    pub fn is_zone(&self, id: Id) -> bool {
        self.entities.get(&id).is_some_and(|entity| entity.is_zone)
    }

    /// Whether some difficulty leaves an object out.
    pub fn differs_by_difficulty(&self) -> bool {
        self.dynamic_ids.iter().any(|id| !self.entities[id].object.not_on.is_empty())
    }

    /// Of a door or lift.
    pub(crate) fn motion(&self, id: Id) -> Option<&DoorMotion> {
        self.entities.get(&id)?.object.motion()
    }

    /// The members of a group that can be killed or broken.
    pub(crate) fn killable_members(&self, group: &str) -> Vec<Id> {
        self.members(&Target::Group(group.into())).filter(|id| self.entities[id].object.is_killable()).collect()
    }

    /// The objects of a target that play can change.
    pub fn members<'a>(&'a self, target: &'a Target) -> impl Iterator<Item = Id> {
        let (range, group) = match target {
            Target::Object(id) => (*id..=*id, None),
            Target::Group(group) => (Id(0)..=Id(u32::MAX), Some(group)),
        };
        let belongs = move |id: &Id| group.is_none_or(|group| self.entities[id].object.in_group(group));
        self.dynamic_ids.range(range).copied().filter(belongs)
    }

    /// How far a point lies under water; negative above it.
    pub fn water_depth(&self, point: Vec3) -> f32 {
        self.liquids.depth_at(point)
    }

    /// The surface of the water or other liquid that a point is in, or else of the nearest below it.
    pub fn surface_at(&self, point: Vec3) -> Option<f32> {
        self.liquids.surface_at(point)
    }

    /// The corners, in X and Z, of the terrain. With none, those of all that is solid or liquid.
    pub fn extent(&self) -> [Vec2; 2] {
        if !self.terrain().is_absent {
            return [Vec2::ZERO, self.ground.size];
        }
        let filled = self.entities.values().filter(|entity| entity.solid.is_some() || entity.pool.is_some());
        let bounds = filled.map(|entity| entity.world_bounds).reduce(Aabb::union).unwrap_or(Aabb::UNIT);
        [bounds.min.xz(), bounds.max.xz()]
    }
}

fn is_valid_ray(origin: Vec3, direction: Vec3) -> bool {
    origin.is_finite() && direction.is_finite() && direction != Vec3::ZERO
}
