//! How enclosed and how large the space round the listener is.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_sim::World;

use super::{open_air::OpenAir, textures::smoothstep};
use crate::audio::Acoustics;

/// Spread evenly over the upper half of a sphere.
const RAYS: usize = 24;
const GOLDEN_ANGLE: f32 = 2.399_963;
/// Metres: beyond the first a wall gives no echo, and walls at the second make the largest hall.
const REACH: f32 = 50.0;
const HALL: f32 = 12.0;
/// Metres that the listener moves between surveys.
const STRIDE: f32 = 0.5;
/// Metres below the highest roof at which no weather is heard.
const DEEP: f32 = 30.0;

#[derive(Clone)]
pub(super) struct Surroundings {
    ear: Vec3,
    pub(super) acoustics: Acoustics,
    /// From 0 to 1.
    pub(super) weather_volume: f32,
}

impl Surroundings {
    pub(super) fn survey(air: &mut OpenAir, world: &World, ear: Vec3) -> Self {
        let (mut walls, mut metres) = (0.0_f32, 0.0);
        for ray in 0..RAYS {
            let up = (ray as f32 + 0.5) / RAYS as f32;
            let level = Vec2::from_angle(ray as f32 * GOLDEN_ANGLE) * (1.0 - up * up).sqrt();
            if let Some(distance) = air.wall(world, ear, Vec3::new(level.x, up, level.y), REACH) {
                (walls, metres) = (walls + 1.0, metres + distance);
            }
        }
        let (enclosure, size) = (walls / RAYS as f32, (metres / walls.max(1.0) / HALL).min(1.0).sqrt());
        let depth = air.ground_below(world, ear.xz()).map_or(0.0, |roof| (roof.point.y - ear.y).max(0.0));
        // A porch dulls the rain less than a room does.
        let shelter = if depth > 0.0 { 0.4 + 0.6 * enclosure } else { 0.0 };
        let echo = smoothstep((enclosure - 0.55) / 0.4) * (0.12 + 0.33 * size);
        let weather_volume = (1.0 - 0.45 * shelter) * smoothstep(1.3 - 1.3 * depth / DEEP);
        Self { ear, acoustics: Acoustics { echo, size, shelter }, weather_volume }
    }

    pub(super) fn holds_at(&self, ear: Vec3) -> bool {
        self.ear.distance(ear) < STRIDE
    }
}
