//! One moving, fading sprite.

use std::sync::Arc;

use glam::{Vec3, Vec4};
use ridgeline_formats::images::Image;

use crate::render::{Sprite, SpriteFacing};

#[derive(Clone, Copy, Default)]
pub(super) enum ParticleShape {
    #[default]
    Round,
    /// Stretched over the distance that it travels in this many seconds.
    Streak(f32),
    /// Lying on a surface with this normal.
    Flat(Vec3),
}

#[derive(Clone, Default)]
pub(super) struct Particle {
    pub(super) texture: Option<Arc<Image>>,
    pub(super) shape: ParticleShape,
    pub(super) additive: bool,
    pub(super) is_lit: bool,
    pub(super) position: Vec3,
    pub(super) velocity: Vec3,
    /// Metres per second squared; negative for smoke.
    pub(super) gravity: f32,
    /// The rate at which it loses speed.
    pub(super) drag: f32,
    pub(super) radians: f32,
    pub(super) spin: f32,
    /// Below zero until it appears.
    pub(super) age: f32,
    pub(super) lifetime: f32,
    /// At the start and the end of its lifetime.
    pub(super) size: [f32; 2],
    pub(super) colour: [[u8; 4]; 2],
}

impl Particle {
    pub(super) fn new(lifetime: f32, size: [f32; 2], colour: [[u8; 4]; 2]) -> Self {
        Self { lifetime, size, colour, ..Self::default() }
    }

    /// Returns whether it is still alive.
    pub(super) fn update(&mut self, seconds: f32) -> bool {
        self.age += seconds;
        let seconds = seconds.min(self.age.max(0.0));
        let before = self.velocity;
        self.velocity = (before - Vec3::Y * self.gravity * seconds) * (-self.drag * seconds).exp();
        self.position += before.midpoint(self.velocity) * seconds;
        self.radians += self.spin * seconds;
        self.age < self.lifetime
    }

    pub(super) fn sprite(&self, eye: Vec3) -> Option<Sprite> {
        let fraction = Some(self.age / self.lifetime).filter(|fraction| *fraction >= 0.0)?;
        let [from, to] = self.colour.map(|colour| Vec4::from(colour.map(f32::from)));
        // It grows quickly at first and fades quickly at last.
        let mut size = self.size[0] + (self.size[1] - self.size[0]) * (1.0 - (1.0 - fraction).powi(3));
        let mut colour = from.lerp(to, fraction * fraction.sqrt());
        let Self { position: mut centre, ref texture, additive, is_lit, .. } = *self;
        let facing = match self.shape {
            ParticleShape::Round => {
                let distance = centre.distance(eye).max(0.01);
                // Fades out as it fills the view, where it would blind the player and be slow to draw.
                colour.w *= (distance / size - 0.5).clamp(0.0, 1.0);
                // Drawn nearer and smaller, it looks the same but is not cut by the surface that it rose from.
                let nearer = 1.0 - (size * 0.25 / distance).min(0.5);
                (centre, size) = (eye.lerp(centre, nearer), size * nearer);
                SpriteFacing::Camera { radians: self.radians }
            }
            ParticleShape::Streak(seconds) => SpriteFacing::Streak { half_length: self.velocity * seconds * 0.5 },
            ParticleShape::Flat(normal) => SpriteFacing::Surface { normal, radians: self.radians },
        };
        let colour = colour.to_array().map(|part| part as u8);
        (colour[3] > 4).then(|| Sprite { texture: texture.clone(), centre, size, facing, colour, additive, is_lit })
    }
}

/// Random numbers for visuals only, so the state is not saved.
pub(crate) struct Rng(u32);

impl Default for Rng {
    fn default() -> Self {
        Self(0x9e37_79b9)
    }
}

impl Rng {
    /// The same keys always give the same numbers.
    pub(crate) fn seeded(keys: [i32; 3]) -> Self {
        let mix = |hash: u32, key: i32| {
            let hash = (hash ^ key as u32).wrapping_mul(0x7feb_352d);
            (hash ^ (hash >> 15)).wrapping_mul(0x846c_a68b).rotate_right(16)
        };
        Self(keys.into_iter().fold(Self::default().0, mix) | 1)
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        low + (high - low) * (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    pub(crate) fn angle(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    pub(crate) fn direction(&mut self) -> Vec3 {
        let up = self.between(-1.0, 1.0);
        let level = glam::Vec2::from_angle(self.angle()) * (1.0 - up * up).sqrt();
        Vec3::new(level.x, up, level.y)
    }
}
