//! Turns a dead player's view to their killer, from a height at which nothing is in the way.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::Id;
use ridgeline_sim::{Combatant, State, World, view::CameraView};

/// Of the way that is left to go, on each tick.
const EASE: f32 = 0.09;
/// Metres by which the line of sight clears any cover, which would otherwise fill the view.
const CLEARANCE: f32 = 0.3;
/// Fractions of the player's height from which to look, the lowest first.
const HEIGHTS: [f32; 4] = [0.3, 0.5, 0.7, 0.9];
/// Metres of free space beyond which one way is as good as another.
const OPEN_SPACE: f32 = 6.0;
/// Of the body's roll, so that the killer stays upright enough to be recognised.
const ROLL: f32 = 0.35;

pub(super) struct DeathView {
    killer: Option<Id>,
    /// Where the last blow came from.
    blow: Option<Vec3>,
    /// Yaw, pitch and metres above the feet, a tick ago and now.
    poses: [Vec3; 2],
}

impl DeathView {
    pub(super) fn new(world: &World, state: &State, by: Option<Combatant>, blow: Option<Vec3>) -> Self {
        let killer = match by {
            Some(Combatant::Character(id) | Combatant::Object(id)) => Some(id),
            Some(Combatant::Player) | None => None,
        };
        let (eye, feet) = (state.camera_view(world, 1.0), state.player(world).feet);
        Self { killer, blow, poses: [Vec3::new(eye.yaw, eye.pitch, eye.position.y - feet.y); 2] }
    }

    pub(super) fn tick(&mut self, world: &World, state: &State) {
        let now = self.poses[1];
        let wanted = self.facing_killer(world, state).unwrap_or_else(|| facing_open_space(world, state, now.x));
        let turn = (wanted.x - now.x + 180.0).rem_euclid(360.0) - 180.0;
        self.poses = [now, now + (wanted - now).with_x(turn) * EASE];
    }

    pub(super) fn apply(&self, eye: &mut CameraView, feet: Vec3, blend: f32) {
        let pose = self.poses[0].lerp(self.poses[1], blend);
        (eye.yaw, eye.pitch, eye.roll) = (pose.x, pose.y, eye.roll * ROLL);
        eye.position.y = eye.position.y.max(feet.y + pose.z);
    }

    fn facing_killer(&self, world: &World, state: &State) -> Option<Vec3> {
        let (feet, tall) = (state.player(world).feet, world.definitions().player.height);
        let target = self.killer.and_then(|id| state.position_of(world, id)).or(self.blow)?;
        // A blast underfoot has no direction.
        ((target - feet).with_y(0.0).length() > 0.5).then_some(())?;
        let sees = |height: f32| {
            let hit = state.raycast_between(world, feet + Vec3::Y * height, target);
            hit.is_none_or(|hit| hit.object.is_some() && hit.object == self.killer)
        };
        let has_room = |height: &f32| {
            state.raycast_between(world, feet + Vec3::Y * 0.1, feet + Vec3::Y * (height + 0.15)).is_none()
        };
        let heights = HEIGHTS.iter().map(|fraction| fraction * tall).filter(has_room);
        let clear = heights.clone().find(|&height| sees(height) && sees(height - CLEARANCE));
        let height = clear.or_else(|| heights.rev().find(|&height| sees(height)))?;
        let way = target - (feet + Vec3::Y * height);
        let angles = Vec2::new((-way.x).atan2(-way.z), way.y.atan2(way.with_y(0.0).length()));
        Some(angles.map(f32::to_degrees).extend(height))
    }
}

/// The nearest way to `yaw` that has no wall close by.
fn facing_open_space(world: &World, state: &State, yaw: f32) -> Vec3 {
    let height = world.definitions().player.height * HEIGHTS[0];
    let eye = state.player(world).feet + Vec3::Y * height;
    // The ways are fixed, so that the view comes to rest on one.
    let ways = (0..12_u8).map(|step| f32::from(step) * 30.0).map(|way| {
        let (sine, cosine) = way.to_radians().sin_cos();
        let hit = state.raycast_between(world, eye, eye - Vec3::new(sine, 0.0, cosine) * OPEN_SPACE);
        let turn = ((way - yaw + 180.0).rem_euclid(360.0) - 180.0).abs();
        (hit.map_or(OPEN_SPACE, |hit| hit.distance) - turn * 0.005, way)
    });
    Vec3::new(ways.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(yaw, |(_, way)| way), 5.0, height)
}
