//! The presets' particles. Each is a function of the time and of its emitter's id, so nothing is stored or stepped.

use std::{
    f32::consts::{PI, TAU},
    sync::Arc,
};

use glam::{FloatExt, Quat, U8Vec3, Vec3};
use ridgeline_formats::{
    assets::Assets,
    images::Image,
    project::{
        Id,
        atmosphere::{Emitter, EmitterPreset},
        object::Object,
    },
};

use super::{
    field_of_view::FieldOfView,
    textures::{FLAME, PUFF, Texture, smoothstep},
};
use crate::{
    effects::Rng,
    render::{Sprite, SpriteFacing},
};

const MAX_PER_EMITTER: f32 = 400.0;
/// In an emitter's own heights: the distance at which it starts to thin out, and that at which it is gone.
const FULL_DETAIL: f32 = 14.0;
const VISIBLE: f32 = 70.0;
/// Metres. Motes are the same size in any box.
const DUST_VISIBLE: f32 = 20.0;
const GRAVITY: f32 = 9.8;
/// Its multiples are spread evenly, however many are taken.
const GOLDEN_RATIO: f32 = 0.618_034;

#[derive(Clone)]
pub(super) struct PlacedEmitter {
    settings: Emitter,
    seed: i32,
    base: Vec3,
    orientation: Quat,
    size: Vec3,
    /// From 0 to 255.
    colour: Vec3,
    texture: Option<Arc<Image>>,
}

/// One particle in one of its lives.
struct Life {
    index: usize,
    /// From 0 to 1.
    age: f32,
    rng: Rng,
}

impl PlacedEmitter {
    pub(super) fn new(id: Id, object: &Object, settings: Emitter, assets: &Assets) -> Self {
        Self {
            seed: id.0 as i32,
            base: object.position,
            orientation: object.orientation(),
            size: object.scale.abs().max(Vec3::splat(0.01)),
            colour: U8Vec3::from(settings.colour.unwrap_or(settings.preset.colour())).as_vec3(),
            texture: settings.texture.as_ref().and_then(|path| assets.texture(path).ok()),
            settings,
        }
    }

    pub(super) fn is_switchable(&self) -> bool {
        self.settings.switchable
    }

    fn visible_distance(&self) -> f32 {
        if self.settings.preset == EmitterPreset::Dust { DUST_VISIBLE } else { VISIBLE * self.size.y }
    }

    /// None if it can't be seen.
    pub(super) fn distance_in(&self, sight: &FieldOfView) -> Option<f32> {
        // Smoke drifts out of its box, and sparks fall.
        let reach = if self.settings.preset == EmitterPreset::Sparks { 3.0 } else { 0.8 };
        let distance = sight.apparent_distance(self.at(Vec3::Y * 0.5), self.size.length() * reach)?;
        (distance < self.visible_distance() && !sight.is_cut_away(self.base)).then_some(distance)
    }

    pub(super) fn particles(&self, sight: &FieldOfView, distance: f32, seconds: f32) -> impl Iterator<Item = Sprite> {
        let Vec3 { x: width, y: height, z: depth } = self.size;
        // A wide one is several side by side.
        let copies = (width / height * 1.6).max(1.0) * (depth / height * 1.6).max(1.0);
        let (count, lifetime) = match self.settings.preset {
            EmitterPreset::Fire => (32.0 * copies, 0.75 * height.sqrt()),
            EmitterPreset::Smoke => (24.0 * copies, 2.6 * height.sqrt()),
            EmitterPreset::Sparks => (84.0 * copies, 1.5 * height.sqrt()),
            EmitterPreset::Steam => (26.0 * copies, height.sqrt()),
            EmitterPreset::Dust => (2.5 * self.size.element_product(), 9.0),
        };
        let detail = (FULL_DETAIL * height / distance).clamp(0.4, 1.0);
        let count = (count * self.settings.amount).min(MAX_PER_EMITTER) * detail;
        let visibility = smoothstep(4.0 - 4.0 * distance / self.visible_distance());
        (0..count.ceil() as usize).filter_map(move |index| {
            let phase = match self.settings.preset {
                // They come in showers.
                EmitterPreset::Sparks => (index % 3) as f32 * 0.27 + (index as f32 * GOLDEN_RATIO).fract() * 0.14,
                _ => index as f32 * GOLDEN_RATIO,
            };
            let lives = seconds / lifetime + phase + (self.seed % 64) as f32 * GOLDEN_RATIO;
            let life = Life { index, age: lives.fract(), rng: Rng::seeded([self.seed, index as i32, lives as i32]) };
            let mut sprite = match self.settings.preset {
                EmitterPreset::Fire => self.flame(life),
                EmitterPreset::Smoke => self.smoke(life),
                EmitterPreset::Sparks => self.spark(life, lifetime),
                EmitterPreset::Steam => self.steam(life),
                EmitterPreset::Dust => self.mote(life),
            };
            // The last fades in as the camera nears. All fade as they fill the view, where they would be slow to draw.
            let towards_eye = sight.towards_eye(sprite.centre);
            let nearness = (towards_eye.length() / sprite.size - 0.6).clamp(0.0, 1.0);
            let opacity = visibility * nearness * (count - index as f32).min(1.0);
            sprite.colour[3] = (f32::from(sprite.colour[3]) * opacity) as u8;
            (sprite.colour[3] > 2).then_some(sprite)
        })
    }

    /// A point of its box, from -0.5 to 0.5 across and from 0 to 1 up.
    fn at(&self, within: Vec3) -> Vec3 {
        self.base + self.orientation * (within * self.size)
    }

    fn sprite(&self, centre: Vec3, size: f32, radians: f32, colour: Vec3, opacity: f32) -> Sprite {
        let colour = colour.extend(opacity * 255.0).to_array().map(|part| part as u8);
        let facing = SpriteFacing::Camera { radians };
        Sprite { texture: self.texture.clone(), centre, size, facing, colour, additive: false, is_lit: false }
    }

    fn texture_or(&self, own: &Texture) -> Option<Arc<Image>> {
        Some(self.texture.as_ref().unwrap_or(own).clone())
    }

    /// Its colour at a heat from -1, for dying embers, to 1, for the heart of a flame.
    fn heated(&self, heat: f32) -> Vec3 {
        let colour = self.colour / 255.0;
        // The weakest channel is the first to go and the last to come, as it is in a real fire.
        let hot = (colour * 2.1 + 0.2).min(Vec3::ONE);
        255.0 * if heat < 0.0 { colour.lerp(colour * colour * 0.85, -heat) } else { colour.lerp(hot, heat) }
    }

    fn flame(&self, Life { index, age, mut rng }: Life) -> Sprite {
        let (height, start, sway) = (self.size.y, on_base(&mut rng), rng.between(-1.0, 1.0));
        let tongue = (height * 0.62).min(self.size.x.max(self.size.z) * 1.5);
        let drift = Vec3::new((age * 5.0 + sway * PI).sin(), 0.0, (age * 4.0 - sway * PI).cos()) * age * tongue;
        let swell = (age * PI).sin();
        if index % 16 == 0 {
            let halo = self.sprite(self.at(start * 0.6 + Vec3::Y * 0.3), tongue * 2.2, 0.0, self.colour, 0.16 * swell);
            return Sprite { texture: None, additive: true, ..halo };
        } else if index % 8 == 7 {
            let centre = self.at(start + Vec3::Y * (0.3 + 1.2 * age)) + drift * 0.25;
            let ember = self.sprite(centre, tongue * 0.06, 0.0, self.heated(0.7 - age), swell);
            return Sprite { texture: None, additive: true, ..ember };
        }
        // Outer tongues cover what is behind them, so that fire shows against the sky. Inner ones add light.
        let is_core = index % 3 == 1;
        let (reach, heat) = if is_core { (0.55_f32, 1.0 - age) } else { (1.0, 0.35 - 1.1 * age) };
        let size = tongue * reach.sqrt() * rng.between(0.75, 1.1) * (1.0 - 0.75 * age * age);
        let rise = reach * rng.between(0.5, 0.8) * age * (0.4 + 0.6 * age) + 0.36 * tongue / height;
        // They lean in by a part of their own width, so a wide fire stays wide.
        let inset = (tongue * (1.0 - 0.7 * reach * (1.0 - 0.55 * age)) / self.size).min(Vec3::splat(0.85));
        let centre = self.at(start * (1.0 - inset) + Vec3::Y * rise) + drift * 0.07;
        let opacity = smoothstep(age * 6.0) * smoothstep((1.0 - age) * 2.5) * if is_core { 0.7 } else { 0.85 };
        let flame = self.sprite(centre, size, sway * 0.3 * (1.0 - 2.0 * age), self.heated(heat), opacity);
        Sprite { texture: self.texture_or(&FLAME), additive: is_core, ..flame }
    }

    /// `risen` is how far up its box it is, and `spread` its width at the top, both in the box's heights.
    fn puff(&self, rng: &mut Rng, risen: f32, spread: f32, opacity: f32) -> Sprite {
        let height = self.size.y;
        let mouth = self.size.x.min(self.size.z).clamp(height * 0.1, height * 0.6) * 1.3;
        let size = (mouth + height * spread * risen) * rng.between(0.8, 1.2);
        let centre = self.at(on_base(rng) * 0.7 + Vec3::Y * risen) + rng.direction() * risen * height * spread * 0.22;
        let radians = rng.angle() + rng.between(-1.2, 1.2) * risen;
        let puff = self.sprite(centre, size, radians, self.colour * rng.between(0.84, 1.0), opacity);
        Sprite { texture: self.texture_or(&PUFF), is_lit: true, ..puff }
    }

    fn smoke(&self, Life { age, mut rng, .. }: Life) -> Sprite {
        let puff = self.puff(&mut rng, age, 0.5, 0.8 * smoothstep(age * 14.0) * (1.0 - age).powf(1.2));
        Sprite { centre: puff.centre + Vec3::new(0.16, 0.0, 0.07) * self.size.y * age * age, ..puff }
    }

    fn steam(&self, Life { age, mut rng, .. }: Life) -> Sprite {
        let puff =
            self.puff(&mut rng, age * (1.7 - 0.7 * age), 0.45, 0.6 * smoothstep(age * 30.0) * (1.0 - age).powi(2));
        Sprite { centre: puff.centre + Vec3::Y * 0.15 * self.size.y * age * age, ..puff }
    }

    fn spark(&self, Life { age, mut rng, .. }: Life, lifetime: f32) -> Sprite {
        let (height, seconds) = (self.size.y, age * lifetime);
        let speed = (2.0 * GRAVITY * height).sqrt() * rng.between(0.35, 0.9);
        let thrown = (self.orientation * Vec3::Y + rng.direction() * 0.5) * speed;
        let velocity = thrown - Vec3::Y * GRAVITY * seconds;
        let centre = self.at(on_base(&mut rng) * 0.4) + thrown.midpoint(velocity) * seconds;
        let burnt = (age / rng.between(0.35, 0.7)).min(1.0);
        let spark =
            self.sprite(centre, 0.045 * height.sqrt(), 0.0, self.heated(0.9 - 1.2 * burnt), 1.0 - burnt.powi(3));
        let facing =
            SpriteFacing::Streak { half_length: velocity * 0.028 + velocity.normalize_or(Vec3::Y) * spark.size };
        Sprite { facing, additive: true, ..spark }
    }

    fn mote(&self, Life { age, mut rng, .. }: Life) -> Sprite {
        let start = self.at(on_base(&mut rng).with_y(rng.between(0.0, 1.0)));
        let drift = rng.direction() * (age - 0.5) * 0.7 + rng.direction() * (age * TAU).sin() * 0.06;
        let size = 0.015.lerp(0.045, rng.between(0.0, 1.0).powi(2)) * if self.texture.is_some() { 4.0 } else { 1.0 };
        let mote = self.sprite(start + drift, size, rng.angle() + age * 4.0, self.colour, 0.75 * (age * PI).sin());
        Sprite { is_lit: true, ..mote }
    }
}

fn on_base(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.between(-0.5, 0.5), 0.0, rng.between(-0.5, 0.5))
}
