//! Test-walks a body through the level as it is placed, so that the editor can say whether an enemy gets through, and
//! why not.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        definitions::{EnemyConfig, Faction, Locomotion},
        object::{Object, ObjectKind},
    },
};

use crate::{
    collision::{AS_PLACED, Colliders, DoorKind, MovedSolids, Placement, Scene, expanded},
    maths::flat,
    mover::{self, Body, BodySize, MoveMode, Mover},
    nav::{DIRECT_RANGE, MAX_DROP, MoveSim, PathSearch, SHORTCUT_RANGE, WADING_DEPTH, WalkResult},
    rules::plan_jump,
    world::World,
};

/// Metres a second at which a walk is tried.
const WALK_SPEED: f32 = 4.0;

/// Why a walk failed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObstacleKind {
    /// Degrees of the slope.
    TooSteep(f32),
    Blocked,
    /// A thinner body gets through.
    TooNarrow,
    /// A shorter body gets through.
    TooLow,
    DeepWater,
    /// The body falls on the way.
    Gap,
    /// The walk ends above or below its goal.
    OtherFloor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// Where the body stopped.
    pub place: Vec3,
    pub object: Option<Id>,
}

/// The result of placing a body somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StandResult {
    /// The nearest place that it fits.
    pub feet: Vec3,
    pub is_supported: bool,
    /// The solid that it was placed inside, unless it only brushed it.
    pub inside: Option<Id>,
}

/// A body of a given size that tries walks with the game's own mover.
pub struct WalkTester<'a> {
    world: &'a World,
    size: BodySize,
    nearby: Colliders,
}

impl<'a> WalkTester<'a> {
    pub fn player(world: &'a World) -> Self {
        Self { world, size: world.defs.player_size, nearby: Colliders::default() }
    }

    /// The body that links are checked with: that of the walking enemy nearest to the player in size.
    pub fn typical_enemy(world: &'a World) -> Self {
        let (player, fallback) = (world.defs.player_size, EnemyConfig::default());
        let difference = |kind: &&EnemyConfig| {
            ((kind.radius - player.radius).abs() * 2.0 + (kind.height - player.height).abs()).to_bits()
        };
        let kinds = world.definitions().enemies.values();
        let walkers = kinds.filter(|kind| kind.locomotion == Locomotion::Walk && kind.side == Faction::Hostile);
        let kind = walkers.min_by_key(difference).unwrap_or(&fallback);
        Self { size: world.defs.enemy_size(kind, Vec3::ONE), ..Self::player(world) }
    }

    /// The body of a placed enemy or friend.
    pub fn character(world: &'a World, id: Id) -> Option<Self> {
        let object = &world.entities.get(&id)?.object;
        let ObjectKind::Enemy(enemy) = &object.kind else { return None };
        let kind = world.definitions().enemies.get(&enemy.kind)?;
        Some(Self { size: world.defs.enemy_size(kind, object.scale), ..Self::player(world) })
    }

    pub fn radius(&self) -> f32 {
        self.size.radius
    }

    pub fn height(&self) -> f32 {
        self.size.height
    }

    /// Puts the body among the solids that are in play when the level begins, on every difficulty.
    pub fn stand(&mut self, feet: Vec3) -> StandResult {
        let moved =
            self.override_nearby(feet, feet, |id| may_be_absent(&self.world.entities[&id].object).then_some(None));
        self.stand_in(&self.world.scene(&moved), feet)
    }

    /// Like `stand`, with the doors out of the way.
    pub fn stand_ignoring_doors(&mut self, feet: Vec3) -> StandResult {
        let moved = self.override_nearby(feet, feet, |id| self.can_spawn_or_despawn(id).then_some(None));
        let placed = self.stand_in(&self.doors_open(AS_PLACED), feet);
        if placed.inside.is_none() { placed } else { self.stand_in(&self.doors_open(&moved), feet) }
    }

    fn stand_in(&mut self, scene: &Scene, feet: Vec3) -> StandResult {
        let body = mover::place(scene, &mut self.nearby, self.size, feet, MoveMode::Walk);
        let (size, shift) = (self.size, body.feet - feet);
        let mut inside = None;
        if flat(shift).length() > size.radius * 0.9 || shift.y > size.step {
            let raised = feet.with_y(feet.y + size.step * 0.5);
            let mover = Mover::new(scene, &mut self.nearby, size, raised, 0.0);
            let mut deepest = 0.0;
            scene.solids.query_bounds(&size.cylinder_at(raised).bounds(), |id, _| {
                let clearance = mover.clearance(raised, |other| other == id);
                if clearance < deepest {
                    (inside, deepest) = (Some(id), clearance);
                }
            });
        }
        StandResult { feet: body.feet, is_supported: body.footing.is_some(), inside }
    }

    /// The waypoint that a character here starts its patrol from.
    pub fn waypoint_near(&self, place: Vec3) -> Option<Id> {
        let graph = self.world.graph();
        Some(graph.nodes[graph.nearest_visible(&self.world.scene(AS_PLACED), place)? as usize].id)
    }

    /// Whether the body gets there without touching a wall, which is what an enemy asks before it cuts a corner.
    pub fn walks_straight(&mut self, from: Vec3, to: Vec3) -> bool {
        let (scene, size) = (self.doors_open(AS_PLACED), self.size);
        let body = mover::place(&scene, &mut self.nearby, size, from, MoveMode::Walk);
        let fits = flat(body.feet - from).length() < size.radius && (body.feet.y - from.y).abs() < size.height * 0.5;
        let end = fits.then(|| self.move_sim(scene, size).move_straight(body, to - body.feet)).flatten();
        end.is_some_and(|end| (end.y - to.y).abs() < size.height * 0.5)
    }

    /// Whether an enemy goes straight there, without using waypoints.
    pub fn goes_directly(&mut self, from: Vec3, to: Vec3) -> bool {
        from.distance(to) < DIRECT_RANGE && self.walks_straight(from, to)
    }

    /// The path that an enemy plans, from `from` on. False if it ends short of `to`.
    pub fn plan_path(&self, from: Vec3, to: Vec3, search: &mut PathSearch, path: &mut Vec<Vec3>) -> bool {
        let is_complete = self.world.find_path(from, to, search, path);
        path.extend(is_complete.then_some(to));
        path.reverse();
        path.push(from);
        self.world.smooth_path(path, self.size.radius);
        path.reverse();
        is_complete
    }

    /// The places where an enemy turns as it goes through `path`, skipping a point whenever it can reach the next.
    pub fn cut_corners(&mut self, from: Vec3, path: &[Vec3]) -> Vec<Vec3> {
        let (scene, size, mut turns) = (self.doors_open(AS_PLACED), self.size, vec![from]);
        let mut body = mover::place(&scene, &mut self.nearby, size, from, MoveMode::Walk);
        let mut sim = self.move_sim(scene, size);
        for (index, &point) in path.iter().enumerate() {
            let skips = |sim: &mut MoveSim, body: Body| {
                path.get(index + 1)
                    .is_some_and(|&next| body.feet.distance(next) < SHORTCUT_RANGE && sim.reaches_straight(body, next))
            };
            while body.feet != point && !skips(&mut sim, body) {
                let way = flat(point - body.feet);
                let step = (way.length() > 1.0).then(|| sim.move_straight(body, way.normalize())).flatten();
                body.feet = step.unwrap_or(point);
            }
            turns.extend((turns.last() != Some(&body.feet)).then_some(body.feet));
        }
        turns
    }

    /// Follows a link as an enemy does. Doors open for it, and props that triggers spawn or remove count as out of the
    /// way.
    pub fn walk(&mut self, from: Vec3, to: Vec3) -> Result<(), Obstacle> {
        if self.walks_straight(from, to) {
            return Ok(());
        }
        let scene = self.doors_open(AS_PLACED);
        let Err(obstacle) = self.walk_in(scene, self.size, from, to) else { return Ok(()) };
        let cleared = self.override_nearby(from, to, |id| self.can_spawn_or_despawn(id).then_some(None));
        let swung = self.override_nearby(from, to, |id| {
            let entity = &self.world.entities[&id];
            entity.object.motion().map(|_| Some(Placement::new(entity.transform_at(1.0))))
        });
        let mut later = [&cleared, &swung].into_iter().filter(|moved| !moved.placements.is_empty());
        if later.any(|moved| self.walk_in(self.doors_open(moved), self.size, from, to).is_ok()) {
            return Ok(());
        }
        if obstacle.kind != ObstacleKind::Blocked {
            return Err(obstacle);
        }
        let thin = BodySize { radius: self.size.radius * 0.25, ..self.size };
        let short = BodySize { height: self.size.height * 0.5, ..self.size };
        let mut bodies = [(thin, ObstacleKind::TooNarrow), (short, ObstacleKind::TooLow)].into_iter();
        let smaller = bodies.find(|&(size, _)| self.walk_in(scene, size, from, to).is_ok());
        Err(Obstacle { kind: smaller.map_or(ObstacleKind::Blocked, |(_, kind)| kind), ..obstacle })
    }

    /// Whether the body gets there by walking straight, and jumping wherever it can't, up to `height` metres.
    pub fn jumps(&mut self, from: Vec3, to: Vec3, height: f32) -> bool {
        const STRIDE: f32 = 0.5;
        let (world, scene, size) = (self.world, self.doors_open(AS_PLACED), self.size);
        let mut body = mover::place(&scene, &mut self.nearby, size, from, MoveMode::Walk);
        for _ in 0..(from.distance(to) / STRIDE).min(1000.0) as usize + 4 {
            let (way, distance) = flat(to - body.feet).normalize_and_length();
            if distance < STRIDE {
                return (body.feet.y - to.y).abs() < size.height * 0.5;
            }
            let mut sim = self.move_sim(scene, size);
            let is_clear = sim.move_straight(body, way * distance.min(size.radius + 1.2)).is_some();
            let jump = (!is_clear).then(|| plan_jump(world, &scene, size, body, to, height)).flatten();
            let Some(feet) = jump.map(|it| it.1.feet).or_else(|| sim.move_straight(body, way * STRIDE)) else { break };
            body = mover::place(&scene, &mut self.nearby, size, feet, MoveMode::Walk);
        }
        false
    }

    fn walk_in(&mut self, scene: Scene, size: BodySize, from: Vec3, to: Vec3) -> Result<(), Obstacle> {
        let result = WalkTester { size, nearby: Colliders::default(), ..*self }.stand_in(&scene, from);
        if result.inside.is_some() {
            return Err(Obstacle { kind: ObstacleKind::Blocked, place: from, object: result.inside });
        }
        let body: Body = mover::place(&scene, &mut self.nearby, size, from, MoveMode::Walk);
        let mut sim = self.move_sim(scene, size);
        let WalkResult { arrived, nearest, wall, lowest } = sim.walk_to(body, to, WALK_SPEED);
        let ends = from.y.min(to.y);
        let stopped = |kind, place| Err(Obstacle { kind, place, object: None });
        if lowest.y < ends - 0.05 && scene.liquids.depth_at(lowest) > sim.depth_limits.1 {
            return stopped(ObstacleKind::DeepWater, lowest);
        }
        match wall {
            _ if arrived => Ok(()),
            _ if lowest.y < ends - MAX_DROP => stopped(ObstacleKind::Gap, lowest),
            Some(wall) if wall.normal.y > 0.15 || wall.object.is_none() => {
                let degrees = libm::acosf(wall.normal.y.clamp(0.0, 1.0)).to_degrees();
                Err(Obstacle { kind: ObstacleKind::TooSteep(degrees), place: nearest, object: wall.object })
            }
            Some(wall) => Err(Obstacle { kind: ObstacleKind::Blocked, place: nearest, object: wall.object }),
            None => stopped(ObstacleKind::OtherFloor, nearest),
        }
    }

    fn move_sim<'s>(&'s mut self, scene: Scene<'s>, size: BodySize) -> MoveSim<'s> {
        let depth_limits = (f32::MIN, size.height * WADING_DEPTH);
        MoveSim { scene, nearby: &mut self.nearby, size, mode: MoveMode::Walk, depth_limits }
    }

    fn doors_open<'s>(&self, moved: &'s MovedSolids) -> Scene<'s>
    where
        'a: 's,
    {
        Scene { ignored_doors: Some(DoorKind::Locked), ..self.world.scene(moved) }
    }

    fn can_spawn_or_despawn(&self, id: Id) -> bool {
        let object = &self.world.entities[&id].object;
        may_be_absent(object) || matches!(&object.kind, ObjectKind::Prop(prop) if prop.removable)
    }

    /// Overrides the placement of the dynamic solids near a walk. None from `place` leaves one as it is.
    fn override_nearby(&self, from: Vec3, to: Vec3, place: impl Fn(Id) -> Option<Option<Placement>>) -> MovedSolids {
        let region = expanded(Aabb { min: from.min(to), max: from.max(to) }, Vec3::splat(self.size.height + 1.0));
        let mut moved = MovedSolids::default();
        self.world.scene(AS_PLACED).solids.query_bounds(&region, |id, solid| {
            moved.placements.extend(solid.is_dynamic.then(|| place(id)).flatten().map(|placement| (id, placement)));
        });
        moved
    }
}

fn may_be_absent(object: &Object) -> bool {
    object.dormant || !object.not_on.is_empty()
}

impl World {
    /// The world bounds of a solid, over its whole motion. None for an object with no collider.
    pub fn solid_bounds(&self, id: Id) -> Option<Aabb> {
        self.entities.get(&id).filter(|entity| entity.solid.is_some()).map(|entity| entity.world_bounds)
    }

    /// A prop's box in its own space, whether or not it is solid.
    pub fn prop_bounds(&self, id: Id) -> Option<Aabb> {
        Some(self.entities.get(&id)?.collider.as_ref()?.bounds)
    }
}
