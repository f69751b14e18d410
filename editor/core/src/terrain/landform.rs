//! The noise that shapes generated terrain, before erosion.

use fastnoise_lite::{FastNoiseLite, NoiseType};
use glam::Vec2;

use super::height_field::smoothstep;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landform {
    Hills,
    Mountains,
    Island,
    Canyon,
}

impl Landform {
    pub const ALL: [Self; 4] = [Self::Hills, Self::Mountains, Self::Island, Self::Canyon];

    pub fn name(self) -> &'static str {
        ["Hills", "Mountains", "Island", "Canyon"][self as usize]
    }
}

/// Seeded noise from about -1 to 1, with features about one unit across.
pub(crate) struct Noise(FastNoiseLite);

impl Noise {
    pub(crate) fn new(seed: u32) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed.cast_signed());
        noise.set_noise_type(Some(NoiseType::OpenSimplex2));
        noise.set_frequency(Some(0.6));
        Self(noise)
    }

    /// Each `channel` is unrelated to the others.
    pub(crate) fn at(&self, point: Vec2, channel: u8) -> f32 {
        self.0.get_noise_2d(point.x + f32::from(channel) * 37.7 + 11.3, point.y - f32::from(channel) * 19.1 + 5.9)
    }

    /// Fractal noise, with each octave `gain` times as strong as the one before.
    pub(crate) fn fbm(&self, mut point: Vec2, octaves: u8, gain: f32) -> f32 {
        let (mut sum, mut strength) = (0.0, 1.0 - gain);
        for octave in 0..octaves {
            sum += self.at(point, octave) * strength;
            (point, strength) = (next_octave(point), strength * gain);
        }
        sum
    }

    /// Sharp crests from 0 to about 1, rough on top and smooth in the valleys.
    fn ridged(&self, mut point: Vec2, octaves: u8, gain: f32) -> f32 {
        let (mut sum, mut strength, mut exposure) = (0.0, 1.0 - gain, 1.0);
        for octave in 0..octaves {
            let noise = self.at(point, octave + 8);
            let crest = (1.05 - (noise * noise + 0.004).sqrt()).powi(2) * exposure;
            sum += crest * strength;
            (point, strength, exposure) = (next_octave(point), strength * gain, (0.25 + crest * 1.6).min(1.0));
        }
        sum
    }

    fn warp(&self, point: Vec2, by: f32) -> Vec2 {
        point + Vec2::new(self.at(point * 0.8, 20), self.at(point * 0.8, 21)) * by
    }
}

/// Twice as fine, and turned so that the octaves' grids don't line up.
fn next_octave(point: Vec2) -> Vec2 {
    Vec2::new(1.6, 1.2).rotate(point)
}

pub(super) struct LandformNoise {
    pub form: Landform,
    pub noise: Noise,
    /// Half the map, in features.
    pub half: Vec2,
    pub octaves: u8,
    pub gain: f32,
}

impl LandformNoise {
    /// About 1 on the summits and 0 at the water's edge. `point` is in features from the middle of the map.
    pub(super) fn height(&self, point: Vec2) -> f32 {
        let Self { noise, octaves, gain, .. } = self;
        let rolling = |point: Vec2| noise.fbm(point, *octaves, *gain);
        match self.form {
            Landform::Hills => smoothstep(-0.85, 1.0, rolling(noise.warp(point, 0.15))) * 1.2 - 0.03,
            Landform::Mountains => {
                let crests = noise.ridged(noise.warp(point, 0.12) * 0.9, *octaves, *gain);
                let massifs = smoothstep(-0.55, 0.75, rolling(point * 0.9));
                massifs * (0.3 + crests * 0.9) + crests * 0.12 - 0.01
            }
            Landform::Island => {
                let across = point / self.half;
                let coast = noise.warp(across * 1.5, 0.2).length() / 1.5 + noise.fbm(across * 2.8, 4, 0.38) * 0.24;
                let inland = (0.74 - coast).min((0.92 - across.abs().max_element()) * 1.5);
                let heart = 0.3 + noise.ridged(point * 0.8, *octaves, *gain) * 0.75 + rolling(point) * 0.15;
                // A shelf, a beach, and then the hills.
                (inland * 0.4).clamp(-0.16, 0.04) + smoothstep(0.04, 0.68, inland) * heart
            }
            Landform::Canyon => {
                let point = if self.half.x > self.half.y { point.perp() } else { point };
                let bend = noise.fbm(Vec2::new(3.0, point.y * 0.9), 2, 0.25) * self.half.min_element().min(1.2) * 0.85;
                let main = (point.x - bend).abs() * 2.0;
                let branches = noise.at(noise.warp(point, 0.12) * 0.8, 23).abs() * 1.1 + 0.2 + main * 0.07;
                let wall = main.min(branches) + rolling(point * 3.0) * 0.13;
                let ledges = smoothstep(0.27, 0.36, wall) * 0.33
                    + smoothstep(0.45, 0.53, wall) * 0.3
                    + smoothstep(0.62, 0.68, wall) * 0.18;
                let river = smoothstep(0.15, 0.03, main) * 0.17;
                0.025 + ledges + smoothstep(0.1, 1.0, wall) * (0.12 + rolling(point) * 0.07) - river
            }
        }
    }
}
