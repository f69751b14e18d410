//! The light of a target while it is being worked on: unrounded, with a layer for each channel.

use std::collections::BTreeMap;

use ridgeline_scene::light::{Channel, Irradiance, Layer, luminance};

/// With more, the dimmest are dropped.
const MAX_LAYERS: usize = 40;
/// A layer whose brightest texel has less light or sun than this is dropped.
const FAINT: f32 = 0.003;

/// The light at one place, by channel.
#[derive(Clone, Default)]
pub(crate) struct Mix(pub Vec<(Channel, Irradiance)>);

impl Mix {
    #[inline]
    pub(crate) fn add(&mut self, channel: Channel, light: Irradiance) {
        match self.0.iter_mut().find(|known| known.0 == channel) {
            Some(known) => known.1 += light,
            None => self.0.push((channel, light)),
        }
    }

    pub(crate) fn add_scaled(&mut self, other: &Self, by: f32) {
        other.0.iter().for_each(|&(channel, light)| self.add(channel, light * by));
    }

    pub(crate) fn scaled(mut self, by: f32) -> Self {
        self.0.iter_mut().for_each(|(_, light)| *light = *light * by);
        self
    }

    pub(crate) fn luminance(&self) -> f32 {
        self.0.iter().map(|(_, light)| luminance(light.colour)).sum()
    }
}

pub(crate) struct Layers {
    count: usize,
    /// The steady one is always there, and first.
    all: BTreeMap<Channel, Vec<Irradiance>>,
}

pub(crate) fn strength(light: &Irradiance) -> f32 {
    light.colour.max_element() + light.sun * 0.1
}

impl Layers {
    pub(crate) fn new(count: usize) -> Self {
        Self { count, all: BTreeMap::from([(Channel::STEADY, vec![Irradiance::default(); count])]) }
    }

    pub(crate) fn layer(&mut self, channel: Channel) -> &mut [Irradiance] {
        self.all.entry(channel).or_insert_with(|| vec![Irradiance::default(); self.count])
    }

    pub(crate) fn each(&mut self) -> impl Iterator<Item = (Channel, &mut [Irradiance])> {
        self.all.iter_mut().map(|(&channel, layer)| (channel, &mut layer[..]))
    }

    /// Leaves out the channels that are too faint everywhere to need a layer.
    pub(crate) fn from_mixes<'a>(count: usize, mixes: impl Iterator<Item = (usize, &'a Mix)> + Clone) -> Self {
        let mut layers = Self::new(count);
        let parts = mixes.flat_map(|(index, mix)| mix.0.iter().map(move |part| (index, part)));
        for (_, (channel, _)) in
            parts.clone().filter(|(_, (channel, light))| *channel != Channel::STEADY && strength(light) >= FAINT)
        {
            layers.layer(*channel);
        }
        for (index, (channel, light)) in parts {
            layers.all.get_mut(channel).into_iter().for_each(|layer| layer[index] = *light);
        }
        layers
    }

    pub(crate) fn add_packed(&mut self, packed: &[Layer]) {
        for layer in packed {
            let lights = self.layer(layer.channel).iter_mut().enumerate();
            lights
                .filter(|(index, _)| layer.texels[*index] != [0; 4])
                .for_each(|(index, light)| *light += layer.at(index));
        }
    }

    pub(crate) fn pack(&self, has_directions: bool) -> Vec<Layer> {
        let rank = |channel: Channel, lights: &[Irradiance]| match channel {
            Channel::STEADY => Some(f32::MAX),
            _ => lights.iter().any(|light| strength(light) >= FAINT).then(|| lights.iter().map(strength).sum()),
        };
        let mut kept = Vec::from_iter(
            self.all.iter().filter_map(|(&channel, lights)| Some((rank(channel, lights)?, channel, lights))),
        );
        kept.sort_by(|a, b| b.0.total_cmp(&a.0));
        let pack = |&(_, channel, lights): &(f32, Channel, &Vec<Irradiance>)| Layer {
            channel,
            texels: lights.iter().map(Irradiance::texel).collect(),
            directions: lights.iter().filter(|_| has_directions).map(Irradiance::direction_texel).collect(),
        };
        kept.iter().take(MAX_LAYERS).map(pack).collect()
    }
}
