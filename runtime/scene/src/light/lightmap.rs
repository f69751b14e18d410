//! A grid of baked light, in layers that play can dim one by one.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Add, AddAssign, Mul},
};

use glam::Vec3;
use ridgeline_formats::project::{Colour, Environment, Id, light::Flicker};
use serde::{Deserialize, Serialize};

use super::probes::Walls;
use crate::scene_data::PlacedLamp;

/// The most that a texel holds. Must match `common.glsl`.
pub const MAX_LIGHT: f32 = 4.0;
/// Of its angle: where a spot light's beam begins to fade.
pub const SPOT_CORE: f32 = 0.75;
/// A level is rounded to so many steps, so that a slow pulse doesn't change the texture in every frame.
const LEVEL_STEPS: f32 = 48.0;

/// The shaders take a square root to undo this, which is far cheaper than the true sRGB curve.
pub fn linear(colour: Colour) -> Vec3 {
    let unit = Vec3::from(colour.map(f32::from)) / 255.0;
    unit * unit
}

/// On a surface that faces the sun.
pub fn sunlight(environment: &Environment) -> Vec3 {
    linear(environment.sunlight) * 1.25
}

pub fn luminance(colour: Vec3) -> f32 {
    colour.dot(Vec3::new(0.25, 0.65, 0.1))
}

/// The light at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Irradiance {
    /// Linear, without the sun's direct light. For a probe, it is the mean over all the ways that a surface can face.
    pub colour: Vec3,
    /// The fraction of the sun that is seen.
    pub sun: f32,
    /// The sum of the directions that `colour` comes from, each times its luminance.
    pub direction: Vec3,
}

impl Irradiance {
    pub fn arriving(colour: Vec3, direction: Vec3) -> Self {
        Self { colour, sun: 0.0, direction: direction * luminance(colour) }
    }

    /// A probe with nothing round it.
    pub fn open_air(environment: &Environment) -> Self {
        Self { sun: 1.0, ..Self::arriving(linear(environment.ambient) * Vec3::new(0.875, 0.8, 0.75), Vec3::Y * 0.11) }
    }

    /// Where it comes from, with a length of 1 if it all comes from there.
    pub fn dominant_direction(&self) -> Vec3 {
        self.direction / luminance(self.colour).max(1e-6)
    }

    /// What a probe gives a surface, as in `common.glsl`.
    pub fn facing(&self, normal: Vec3) -> Vec3 {
        self.colour * (1.0 + 2.0 * self.dominant_direction().dot(normal)).max(0.1)
    }

    /// The colour's square root, which spends the bits where the eye needs them, and then the sun.
    pub fn texel(&self) -> [u8; 4] {
        // Too bright a light keeps its hue.
        let colour = self.colour / self.colour.max_element().max(MAX_LIGHT);
        colour.map(f32::sqrt).extend(self.sun).to_array().map(|part| (part * 255.0 + 0.5) as u8)
    }

    pub fn direction_texel(&self) -> [i8; 3] {
        self.dominant_direction().to_array().map(|part| (part.clamp(-1.0, 1.0) * 31.0).round() as i8 * 4)
    }
}

impl Add for Irradiance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            colour: self.colour + other.colour,
            sun: self.sun + other.sun,
            direction: self.direction + other.direction,
        }
    }
}

impl AddAssign for Irradiance {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Irradiance {
    type Output = Self;

    fn mul(self, by: f32) -> Self {
        Self { colour: self.colour * by, sun: self.sun * by, direction: self.direction * by }
    }
}

/// Lamps whose brightness changes together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LightSource {
    /// All that flicker in this way. The sun, the sky and glowing surfaces are steady.
    Always(Flicker),
    Switched(Id),
}

/// Light that comes and goes as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Channel {
    /// The door, or other prop that can go, that it has passed through.
    pub door: Option<Id>,
    pub source: LightSource,
}

impl Channel {
    pub const STEADY: Self = Self { door: None, source: LightSource::Always(Flicker::Steady) };
}

/// How bright each channel is at one moment.
#[derive(Clone, Copy)]
pub struct ChannelLevels<'a> {
    pub seconds: f32,
    pub lamps: &'a BTreeMap<Id, PlacedLamp>,
    /// None shows the lamps as the level begins.
    pub lit_lamps: Option<&'a BTreeSet<Id>>,
    pub openness: &'a BTreeMap<Id, f32>,
}

impl ChannelLevels<'_> {
    pub fn of(&self, channel: Channel) -> f32 {
        let open = channel.door.map_or(1.0, |door| self.openness.get(&door).copied().unwrap_or_default());
        let flicker = match channel.source {
            _ if open == 0.0 => return 0.0,
            LightSource::Always(flicker) => flicker,
            LightSource::Switched(id) => match self.lamps.get(&id) {
                Some(it) if self.lit_lamps.map_or(it.starts_lit, |lit| lit.contains(&id)) => it.lamp.light.flicker,
                _ => return 0.0,
            },
        };
        (open * flicker.level(self.seconds) * LEVEL_STEPS).round() / LEVEL_STEPS
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub channel: Channel,
    pub texels: Vec<[u8; 4]>,
    /// Empty where no shader needs them.
    pub directions: Vec<[i8; 3]>,
}

impl Layer {
    #[inline]
    pub fn colour_and_sun(&self, index: usize) -> (Vec3, f32) {
        let [red, green, blue, sun] = self.texels[index].map(|part| f32::from(part) * (1.0 / 255.0));
        let root = Vec3::new(red, green, blue);
        (root * root * MAX_LIGHT, sun)
    }

    #[inline]
    pub fn at(&self, index: usize) -> Irradiance {
        let (colour, sun) = self.colour_and_sun(index);
        let direction = self.directions.get(index).map_or(Vec3::ZERO, |it| Vec3::from(it.map(f32::from)) / 124.0);
        Irradiance { sun, ..Irradiance::arriving(colour, direction) }
    }
}

/// The texels of a surface, row by row, or a row of probes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lightmap {
    pub size: [u32; 2],
    /// The first is the steady one.
    pub layers: Vec<Layer>,
    /// For each probe, in rising order: its object's id, or its index in its block.
    pub places: Vec<u32>,
    /// For each probe of a block.
    pub walls: Vec<Walls>,
}

impl Lightmap {
    pub fn has_directions(&self) -> bool {
        self.layers.first().is_some_and(|layer| !layer.directions.is_empty())
    }

    pub fn levels(&self, levels: &ChannelLevels) -> Vec<f32> {
        self.layers.iter().map(|layer| levels.of(layer.channel)).collect()
    }

    pub fn at(&self, index: usize, levels: &ChannelLevels) -> Irradiance {
        let shown = self.layers.iter().filter(|layer| layer.texels[index] != [0; 4]);
        shown.fold(Irradiance::default(), |sum, layer| sum + layer.at(index) * levels.of(layer.channel))
    }

    /// The sum of the layers, each at its level. Where only the steady one has light, its texel is copied.
    pub fn blended(&self, levels: &[f32]) -> Layer {
        let Some((steady, others)) = self.layers.split_first() else {
            return Layer { channel: Channel::STEADY, texels: Vec::new(), directions: Vec::new() };
        };
        let lit = Vec::from_iter(others.iter().zip(&levels[1..]).filter(|(_, level)| **level > 0.0));
        let mut blended = steady.clone();
        for index in (0..steady.texels.len()).filter(|&at| lit.iter().any(|(layer, _)| layer.texels[at] != [0; 4])) {
            let sum = lit.iter().fold(steady.at(index), |sum, (layer, level)| sum + layer.at(index) * **level);
            blended.texels[index] = sum.texel();
            if let Some(direction) = blended.directions.get_mut(index) {
                *direction = sum.direction_texel();
            }
        }
        blended
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Taking one light from another can leave a direction with hardly any colour.
    #[test]
    fn a_texel_holds_any_light_and_direction() {
        let faint = Irradiance { colour: Vec3::splat(1e-5), sun: 2.0, direction: Vec3::new(1.0, -1.0, 0.0) };
        assert_eq!((faint.texel(), faint.direction_texel()), ([0, 0, 0, 255], [124, -124, 0]));
        assert_eq!(Irradiance::arriving(Vec3::new(400.0, 100.0, 0.0), Vec3::Y).texel(), [255, 128, 0, 0]);
    }
}
