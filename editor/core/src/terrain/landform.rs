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

    /// Each `strand` is unrelated to the others.
    pub(crate) fn at(&self, place: Vec2, strand: u8) -> f32 {
        self.0.get_noise_2d(place.x + f32::from(strand) * 37.7 + 11.3, place.y - f32::from(strand) * 19.1 + 5.9)
    }

    /// Fractal noise, with each octave `gain` times as strong as the one before.
    pub(crate) fn fbm(&self, mut place: Vec2, octaves: u8, gain: f32) -> f32 {
        let (mut sum, mut strength) = (0.0, 1.0 - gain);
        for octave in 0..octaves {
            sum += self.at(place, octave) * strength;
            (place, strength) = (next_octave(place), strength * gain);
        }
        sum
    }

    /// Sharp crests from 0 to about 1, rough on top and smooth in the valleys.
    fn ridged(&self, mut place: Vec2, octaves: u8, gain: f32) -> f32 {
        let (mut sum, mut strength, mut exposure) = (0.0, 1.0 - gain, 1.0);
        for octave in 0..octaves {
            let noise = self.at(place, octave + 8);
            let crest = (1.05 - (noise * noise + 0.004).sqrt()).powi(2) * exposure;
            sum += crest * strength;
            (place, strength, exposure) = (next_octave(place), strength * gain, (0.25 + crest * 1.6).min(1.0));
        }
        sum
    }

    fn warp(&self, place: Vec2, by: f32) -> Vec2 {
        place + Vec2::new(self.at(place * 0.8, 20), self.at(place * 0.8, 21)) * by
    }
}

/// Twice as fine, and turned so that the octaves' grids don't line up.
fn next_octave(place: Vec2) -> Vec2 {
    Vec2::new(1.6, 1.2).rotate(place)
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
    /// About 1 on the summits and 0 at the water's edge. `place` is in features from the middle of the map.
    pub(super) fn height(&self, place: Vec2) -> f32 {
        let Self { noise, octaves, gain, .. } = self;
        let rolling = |place: Vec2| noise.fbm(place, *octaves, *gain);
        match self.form {
            Landform::Hills => smoothstep(-0.85, 1.0, rolling(noise.warp(place, 0.15))) * 1.2 - 0.03,
            Landform::Mountains => {
                let crests = noise.ridged(noise.warp(place, 0.12) * 0.9, *octaves, *gain);
                let massifs = smoothstep(-0.55, 0.75, rolling(place * 0.9));
                massifs * (0.3 + crests * 0.9) + crests * 0.12 - 0.01
            }
            Landform::Island => {
                let across = place / self.half;
                let coast = noise.warp(across * 1.5, 0.2).length() / 1.5 + noise.fbm(across * 2.8, 4, 0.38) * 0.24;
                let inland = (0.74 - coast).min((0.92 - across.abs().max_element()) * 1.5);
                let heart = 0.3 + noise.ridged(place * 0.8, *octaves, *gain) * 0.75 + rolling(place) * 0.15;
                // A shelf, a beach, and then the hills.
                (inland * 0.4).clamp(-0.16, 0.04) + smoothstep(0.04, 0.68, inland) * heart
            }
            Landform::Canyon => {
                let place = if self.half.x > self.half.y { place.perp() } else { place };
                let bend = noise.fbm(Vec2::new(3.0, place.y * 0.9), 2, 0.25) * self.half.min_element().min(1.2) * 0.85;
                let main = (place.x - bend).abs() * 2.0;
                let branches = noise.at(noise.warp(place, 0.12) * 0.8, 23).abs() * 1.1 + 0.2 + main * 0.07;
                let wall = main.min(branches) + rolling(place * 3.0) * 0.13;
                let ledges = smoothstep(0.27, 0.36, wall) * 0.33
                    + smoothstep(0.45, 0.53, wall) * 0.3
                    + smoothstep(0.62, 0.68, wall) * 0.18;
                let river = smoothstep(0.15, 0.03, main) * 0.17;
                0.025 + ledges + smoothstep(0.1, 1.0, wall) * (0.12 + rolling(place) * 0.07) - river
            }
        }
    }
}
