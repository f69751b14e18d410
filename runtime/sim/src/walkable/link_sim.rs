//! Simulates the short moves that links are made of, with the real mover.

use glam::Vec3;
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::{
    agent::{SWIM_MARGIN, velocity_to_land},
    grid::NavGrid,
    node::{LinkDetail, NavNode, Posture, PropStates},
};
use crate::{
    TICK,
    collision::{Colliders, Cylinder, HullCache, Placement, expanded},
    maths::flat,
    mover::{Body, BodySize, GroundContact, MoveMode, MoveResult, Mover},
    rules::AIR_ACCELERATION,
};

/// Metres of one move: in the clear, and once something is in the way. The second is a runner's tick.
const LONG_STRIDE: f32 = 0.75;
const SHORT_STRIDE: f32 = 0.14;
/// Seconds of one move in a jump and in a drop, and of the longest fall.
const JUMP_STEP: f32 = TICK * 2.5;
const DROP_STEP: f32 = TICK * 6.0;
const LONGEST_FALL: f32 = 8.0;
/// The fraction of a player's control in the air that a link may count on.
const AIR_CONTROL: f32 = 0.85;

/// The dynamic floors, the number of the move if it holds any prop on its way, and whether the body crouches.
type GatherKey = ([Option<(Id, PropStates)>; 2], u32, bool);

/// What the simulated moves in one area share.
pub(super) struct LinkScratch {
    hulls: HullCache<GatherKey>,
    /// The hulls of one dynamic prop.
    prop: Colliders,
    /// How many times a prop has been held.
    holds: u32,
    trail: Vec<Vec3>,
    /// The furthest that a simulated move has gone from where it began.
    pub(super) max_distance: f32,
}

impl LinkScratch {
    /// For moves near `origin`, on which their rounding depends.
    pub(super) fn new(origin: Vec3) -> Self {
        let hulls = HullCache::new(origin);
        Self { hulls, prop: Colliders::default(), holds: 0, trail: Vec::new(), max_distance: 0.0 }
    }
}

/// A simulated move among the static props, and the dynamic ones that it begins and ends on.
pub(super) struct LinkSim<'a> {
    grid: &'a NavGrid,
    scratch: &'a mut LinkScratch,
    /// The dynamic props that are in play.
    props: Vec<(Id, Placement)>,
    floors: [Option<(Id, PropStates)>; 2],
    hold: u32,
    size: BodySize,
    pub(super) body: Body,
    /// The damage of its landing.
    pub(super) damage: f32,
}

impl<'a> LinkSim<'a> {
    /// None if the two ends need one prop in two states.
    pub(super) fn new(grid: &'a NavGrid, scratch: &'a mut LinkScratch, from: &NavNode, to: &NavNode) -> Option<Self> {
        let floors = [from.floor, to.floor.filter(|_| to.floor != from.floor)];
        if floors[0].zip(floors[1]).is_some_and(|(a, b)| a.0 == b.0) {
            return None;
        }
        let mut props = Vec::new();
        for &(id, state) in floors.iter().flatten() {
            let opened = grid.all_open.placements.get(&id).filter(|_| state == PropStates::OPEN).copied().flatten();
            props.push((id, opened.or_else(|| Some(grid.world.entities[&id].solid.as_ref()?.placement))?));
        }
        let params = grid.params;
        let crouches = [from, to].iter().any(|node| node.posture == Posture::Crouching);
        let size =
            BodySize { height: if crouches { params.crouched_height } else { params.size.height }, ..params.size };
        let mut sim = Self { grid, scratch, props, floors, hold: 0, size, body: Body::default(), damage: 0.0 };
        sim.restart_at(from.feet);
        Some(sim)
    }

    /// Starts again, standing here.
    pub(super) fn restart_at(&mut self, feet: Vec3) {
        self.body = Body { feet, velocity: Vec3::ZERO, footing: Some(GroundContact { normal: Vec3::Y, object: None }) };
        self.scratch.trail.clear();
        self.scratch.trail.push(feet);
    }

    /// Keeps a prop that moves at one place on its way.
    pub(super) fn hold(&mut self, id: Id, placement: Placement) {
        self.props.retain(|prop| prop.0 != id);
        self.props.push((id, placement));
        self.scratch.holds += 1;
        self.hold = self.scratch.holds;
    }

    /// Whether nothing that it can collide with lies on a ray.
    pub(super) fn is_clear(&self, origin: Vec3, direction: Vec3, max: f32) -> bool {
        let world = &self.grid.world;
        let hit = |(id, at): &(Id, Placement)| world.entities[id].solid.as_ref()?.raycast(at, origin, direction, max);
        world.scene(&self.grid.static_only).raycast(origin, direction, max).is_none()
            && self.props.iter().find_map(hit).is_none()
    }

    pub(super) fn is_swimming(&self) -> bool {
        self.body.feet.y < self.swim_below()
    }

    fn swim_below(&self) -> f32 {
        self.grid.params.swim_below(&self.grid.world, self.body.feet)
    }

    pub(super) fn has_room(&mut self, feet: Vec3) -> bool {
        let body = self.size.cylinder_at(feet);
        self.gather(&body, Vec3::ZERO).penetration(&body).0 > -0.02
    }

    /// For a walk over gentle ground: true only if it can touch no prop, dynamic or not, and so needs no simulating.
    pub(super) fn is_unobstructed(&mut self, from: Vec3, to: Vec3) -> bool {
        // Between the two, the ground may rise this far above a straight line, or fall as far below it.
        let bulge = flat(to - from).length() * self.grid.params.max_slope * 0.5;
        let body = Cylinder { height: self.size.height + bulge * 2.0, ..self.size.cylinder_at(from - Vec3::Y * bulge) };
        let (reach, mut is_near_dynamic) = ((to - from).abs(), false);
        self.grid.dynamic.query_bounds(&expanded(body.bounds(), reach), |_, _| is_near_dynamic = true);
        let around = self.size.cylinder_at(from);
        !is_near_dynamic && self.gather(&around, reach + Vec3::Y * bulge).misses_all(&body, to - from)
    }

    fn gather(&mut self, body: &Cylinder, reach: Vec3) -> &mut Colliders {
        let key = (self.floors, self.hold, self.size.height < self.grid.params.size.height);
        self.scratch.hulls.gather(&self.grid.world.scene(&self.grid.static_only), (key, &self.props), body, reach)
    }

    fn advance(&mut self, mode: MoveMode, seconds: f32) -> MoveResult {
        let (mut body, size, scene) = (self.body, self.size, self.grid.world.scene(&self.grid.static_only));
        let nearby = self.gather(&size.cylinder_at(body.feet), size.sweep_margin(body.velocity.length() * seconds));
        let travel = Mover::with_gathered(&scene, nearby, size).advance(&mut body, mode, seconds);
        self.body = body;
        let LinkScratch { trail, max_distance, .. } = &mut *self.scratch;
        *max_distance = max_distance.max(flat(self.body.feet - trail[0]).length());
        trail.push(self.body.feet);
        travel
    }

    /// One move towards a place, on foot or swimming.
    pub(super) fn stride(&mut self, goal: Vec3, length: f32) -> MoveResult {
        let swim_below = self.swim_below();
        let (offset, room) = (goal - self.body.feet, (swim_below - SWIM_MARGIN - self.body.feet.y).max(0.0));
        let wading_in = self.body.footing.is_none() && self.body.feet.y < swim_below + 0.5;
        let (mode, motion) = match self.is_swimming() || wading_in {
            true => (MoveMode::Float, offset.with_y(offset.y.min(room))),
            false => (MoveMode::Walk, flat(offset)),
        };
        self.body.velocity = motion.clamp_length_max(length) / TICK;
        self.advance(mode, TICK)
    }

    /// Whether it gets to a place nearby on foot or swimming, without falling.
    pub(super) fn walk_to(&mut self, goal: Vec3) -> bool {
        let (params, mut length) = (self.grid.params, LONG_STRIDE);
        loop {
            let (before, offset) = (self.body, goal - self.body.feet);
            if flat(offset).length() < 0.06 && offset.y.abs() < 0.3 {
                return true;
            }
            let travel = self.stride(goal, length);
            let lost_floor = self.body.footing.is_none() && self.body.feet.y > self.swim_below() + 0.5;
            let gain = offset.length() - goal.distance(self.body.feet);
            let flat_gain = flat(offset).length() - flat(goal - self.body.feet).length();
            // A long stride could hop over a slope that a real one can't.
            if length == LONG_STRIDE && (travel.wall.is_some() || travel.stepped > 0.0 || lost_floor) {
                (self.body, length) = (before, SHORT_STRIDE);
                self.scratch.trail.pop();
            } else if lost_floor
                || (self.is_swimming() && !params.is_player)
                || (if self.is_swimming() { gain.max(flat_gain) } else { flat_gain }) < 0.025
                || self.scratch.trail.len() > 4000
            {
                return false;
            }
        }
    }

    /// Whether it gets to a place in a straight line, as on a ladder or a lift.
    pub(super) fn float_to(&mut self, goal: Vec3) -> bool {
        loop {
            let distance = goal.distance(self.body.feet);
            if distance < 0.1 {
                return true;
            }
            self.body.velocity = (goal - self.body.feet).clamp_length_max(LONG_STRIDE * 0.5) / TICK;
            self.advance(MoveMode::Float, TICK);
            if goal.distance(self.body.feet) > distance - 0.03 {
                return false;
            }
        }
    }

    /// Leaves the ground at `velocity`, steering for `landing` if there is one. Returns whether it lands alive.
    pub(super) fn fly(&mut self, velocity: Vec3, landing: Option<Vec3>) -> bool {
        let (params, kind) = (self.grid.params, &self.grid.world.definitions().player);
        (self.body.velocity, self.body.footing) = (velocity, None);
        let seconds = if landing.is_some() { JUMP_STEP } else { DROP_STEP };
        let is_crouched = self.size.height < params.size.height;
        let top_speed = if is_crouched { kind.speed * kind.crouch_factor } else { params.run_speed };
        let control = AIR_ACCELERATION * top_speed * AIR_CONTROL * seconds;
        for _ in 0..(LONGEST_FALL / seconds) as usize {
            if let Some(landing) = landing {
                let wanted = velocity_to_land(self.body.feet, self.body.velocity, landing, self.size.gravity);
                let change =
                    wanted.clamp_length_max(flat(velocity).length().max(top_speed * 0.97)) - flat(self.body.velocity);
                self.body.velocity += change.clamp_length_max(control);
            }
            let speed = self.advance(MoveMode::Walk, seconds).landing_speed;
            let falling = self.body.velocity.y <= 0.0;
            if self.body.footing.is_some() || (falling && self.is_swimming()) {
                if self.is_swimming() {
                    self.body.feet.y = self.body.feet.y.max(self.swim_below() - SWIM_MARGIN);
                }
                let beyond_safe = (speed * speed / (2.0 * kind.gravity) - kind.safe_fall).max(0.0);
                let cushioned = self.grid.world.water_depth(self.body.feet) >= 0.6;
                self.damage = if cushioned { 0.0 } else { beyond_safe * kind.fall_damage };
                return self.damage < kind.health;
            }
            if falling && landing.is_some_and(|landing| self.body.feet.y < landing.y - self.size.step) {
                break;
            }
        }
        false
    }

    /// What the move so far needs, costs and passes through.
    pub(super) fn detail(&mut self) -> LinkDetail {
        let mut zones = Vec::new();
        for pair in self.scratch.trail.windows(2).filter(|_| !self.grid.zones.entities.is_empty()) {
            // One step of a long fall may be taller than a body.
            let (feet, fall) = (pair[1].with_y(pair[0].y.min(pair[1].y)), (pair[0].y - pair[1].y).abs());
            let is_falling = flat(pair[1] - pair[0]).length() < fall * 0.25;
            let swept = Cylinder { height: self.size.height + fall, ..self.size.cylinder_at(feet) };
            zones.extend(self.grid.zones.touching(if is_falling { swept } else { self.size.cylinder_at(pair[1]) }));
        }
        zones.sort();
        zones.dedup();
        LinkDetail { needs: self.required_states(), damage: self.damage, zones, via: None, run_up: None }
    }

    /// The states that dynamic props must be in, to support the move so far or to keep out of its way.
    pub(super) fn required_states(&mut self) -> Vec<(Id, PropStates)> {
        let (grid, size, LinkScratch { trail, prop, .. }) = (self.grid, self.size, &mut *self.scratch);
        let mut needs: Vec<_> = self.floors.into_iter().flatten().collect();
        let bodies = || trail.iter().map(|&feet| size.cylinder_at(feet));
        let Some(region) = bodies().map(|body| body.bounds()).reduce(Aabb::union) else { return needs };
        grid.dynamic.query_bounds(&region, |id, solid| {
            if needs.iter().any(|need| need.0 == id) {
                return;
            }
            let mut blocks = |placement: &Placement| {
                prop.gather_prop(id, solid, placement, &region);
                bodies().any(|body| prop.penetration(&body).0 < -0.01)
            };
            let closed = blocks(&solid.placement);
            let open = grid.all_open.placements.get(&id).and_then(Option::as_ref).map_or(closed, blocks);
            let states = [(PropStates::CLOSED, closed), (PropStates::OPEN, open)].into_iter().filter(|state| state.1);
            let allowed = states.fold(PropStates::ANY, |allowed, (state, _)| allowed.without(state));
            needs.extend((allowed != PropStates::ANY).then_some((id, allowed)));
        });
        needs
    }
}
