//! Whether enemies can take a link that is marked as a jump.

use glam::Vec3;
use ridgeline_formats::project::definitions::Locomotion;
use ridgeline_sim::{World, walk_tester::WalkTester};

/// That of the game's best jumper. Zero if its enemies can only fly, and None if they can do neither.
pub(crate) fn jump_height(world: &World) -> Option<f32> {
    let able =
        world.definitions().enemies.values().filter(|it| it.jump_height > 0.0 || it.locomotion == Locomotion::Fly);
    able.map(|kind| kind.jump_height).reduce(f32::max)
}

pub(crate) fn can_jump(world: &World, from: Vec3, to: Vec3) -> bool {
    jump_height(world).is_some_and(|height| height > 0.0 && WalkTester::typical_enemy(world).jumps(from, to, height))
}

/// In a game with no jumper, such a link is for those that fly.
pub(crate) fn can_cross(world: &World, from: Vec3, to: Vec3) -> bool {
    let (heading, length) = (to - from).normalize_and_length();
    let is_flown = || jump_height(world) == Some(0.0) && world.raycast(from + Vec3::Y, heading, length).is_none();
    can_jump(world, from, to) || is_flown()
}
