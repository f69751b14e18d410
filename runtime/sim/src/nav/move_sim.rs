//! Simulates a move with the real mover, without changing the game.

use glam::Vec3;

use crate::{
    TICK,
    collision::{Colliders, Contact, Scene},
    maths::flat,
    mover::{Body, BodySize, MoveMode, Mover},
};

/// Metres of one move. The mover never tunnels, so a long stride misses no obstacle.
const STRIDE: f32 = 0.6;
/// The furthest that a character drops when it is not following a link.
pub(crate) const MAX_DROP: f32 = 2.5;
/// The longest straight walk that is tried: to a goal, and to a later point of a path.
pub(crate) const DIRECT_RANGE: f32 = 20.0;
pub(crate) const SHORTCUT_RANGE: f32 = 10.0;
/// The fraction of its height to which a walker wades.
pub(crate) const WADING_DEPTH: f32 = 0.6;

/// The result of a simulated walk.
pub(crate) struct WalkResult {
    pub(crate) arrived: bool,
    /// Where it came nearest to its goal, and the last wall that it met from there on.
    pub(crate) nearest: Vec3,
    pub(crate) wall: Option<Contact>,
    pub(crate) lowest: Vec3,
}

pub(crate) struct MoveSim<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) nearby: &'a mut Colliders,
    pub(crate) size: BodySize,
    pub(crate) mode: MoveMode,
    /// The depths of water between which the feet must stay: walkers keep out of deep water, and swimmers in it.
    pub(crate) depth_limits: (f32, f32),
}

impl MoveSim<'_> {
    /// Where a body ends up after moving straight by `way`. None if something deflects it.
    pub(crate) fn move_straight(&mut self, mut body: Body, way: Vec3) -> Option<Vec3> {
        let way = if self.mode == MoveMode::Walk { flat(way) } else { way };
        let strides = (way.length() / STRIDE) as usize + 1;
        let stride = way / strides as f32;
        // A body that is already outside the limits may go anywhere that is no worse.
        let depth = self.scene.liquids.depth_at(body.feet);
        let allowed = self.depth_limits.0.min(depth - 0.01)..=self.depth_limits.1.max(depth + 0.01);
        for _ in 0..strides {
            let from = body.feet;
            body.velocity = stride / TICK;
            Mover::new(&self.scene, self.nearby, self.size, from, STRIDE).advance(&mut body, self.mode, TICK);
            if flat(body.feet - from - stride).length_squared() > stride.length_squared() * 0.04 + 1e-6 {
                return None;
            }
            if self.mode == MoveMode::Walk && body.footing.is_none() {
                body = self.drop_to_floor(body)?;
            }
            if !allowed.contains(&self.scene.liquids.depth_at(body.feet)) {
                return None;
            }
        }
        Some(body.feet)
    }

    /// Whether a body gets to `goal` in a straight line, and at its height.
    pub(crate) fn reaches_straight(&mut self, body: Body, goal: Vec3) -> bool {
        self.move_straight(body, goal - body.feet).is_some_and(|end| (end.y - goal.y).abs() < self.size.height.max(1.5))
    }

    /// Drops a body straight down to a floor, if there is one within `MAX_DROP`.
    pub(crate) fn drop_to_floor(&mut self, mut body: Body) -> Option<Body> {
        let lowest = body.feet.y - MAX_DROP;
        for _ in 0..=(MAX_DROP / STRIDE) as usize + 1 {
            body.velocity = Vec3::NEG_Y * (STRIDE / TICK);
            Mover::new(&self.scene, self.nearby, self.size, body.feet, STRIDE).advance(&mut body, MoveMode::Walk, TICK);
            if body.footing.is_some() {
                return (body.feet.y >= lowest).then_some(body);
            }
        }
        None
    }

    /// Heads for `goal` tick by tick, brushing past corners and taking drops.
    pub(crate) fn walk_to(&mut self, mut body: Body, goal: Vec3, speed: f32) -> WalkResult {
        let mut attempt = WalkResult { arrived: false, nearest: body.feet, wall: None, lowest: body.feet };
        let (mut nearest, mut stalled) = (f32::INFINITY, 0);
        while stalled < 120 {
            let (heading, distance) = flat(goal - body.feet).normalize_and_length();
            if body.footing.is_some() {
                if distance < self.size.radius {
                    let arrived = (body.feet.y - goal.y).abs() < self.size.height * 0.5;
                    return WalkResult { arrived, nearest: body.feet, wall: None, ..attempt };
                }
                stalled += 4;
                body.velocity = heading * speed;
            }
            stalled += 1;
            if distance < nearest - 0.25 {
                (nearest, stalled, attempt.nearest, attempt.wall) = (distance, 0, body.feet, None);
            }
            let reach = body.velocity.length() * TICK;
            let mover = Mover::new(&self.scene, self.nearby, self.size, body.feet, reach);
            attempt.wall = mover.advance(&mut body, MoveMode::Walk, TICK).wall.or(attempt.wall);
            if body.feet.y < attempt.lowest.y {
                attempt.lowest = body.feet;
            }
        }
        attempt
    }
}
