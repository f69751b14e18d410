//! The light of the sky, of glowing surfaces, and of all that the last pass lit, gathered by rays in every direction.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;
use ridgeline_scene::light::{Channel, Irradiance, Layer, LevelLight, Lightmap, LightmapKey, linear, luminance};

use crate::{
    inputs::Inputs,
    layers::{Layers, Mix},
    samples::{Sample, Samples},
    sequence::Sequence,
    trace::{COARSE, Hit, Occluder, Passage, Ray, Skip},
};

const ROUGH_RAYS: u32 = 4;
/// The first rays of the last pass tell how many more each chart needs.
const PILOT_RAYS: u32 = 16;
const MAX_RAYS: u32 = 320;
/// The noise that is aimed at before smoothing, as a fraction of the light. A probe is never smoothed.
const NOISE: f32 = 0.16;
const PROBE_NOISE: f32 = 0.1;
/// Light below which noise can't be seen.
const DARK: f32 = 0.01;
/// The most light that one ray brings, since a small bright thing that few rays find would make spots.
const MAX_RADIANCE: f32 = 12.0;
/// Metres beyond which a small prop that can go stops no bounced light. Each one that does needs a layer.
const PROP_REACH: f32 = 2.0;
/// Metres within which a surface shades an interior's ambient light.
const AMBIENT_REACH: f32 = 1.2;

/// The light that the last pass left, which this one bounces.
#[derive(Default)]
pub(crate) struct Bounced {
    pub light: LevelLight,
    /// For each fixed occluder: its lightmap, or its probe and that one's index.
    of_occluder: Vec<Option<(Arc<Lightmap>, Option<usize>)>>,
}

impl Bounced {
    pub(crate) fn index(&mut self, inputs: &Inputs) {
        let find = |occluder: &Occluder| {
            let map = self.light.get(occluder.light)?.clone();
            let probe = match (occluder.light, occluder.object) {
                (LightmapKey::Scenery(_), Some(id)) => Some(map.places.binary_search(&id.0).ok()?),
                _ => None,
            };
            Some((map, probe))
        };
        self.of_occluder = inputs.tracer.fixed.all.iter().map(find).collect();
    }
}

pub(crate) struct GatherPoint {
    pub index: usize,
    pub position: Vec3,
    pub normal: Vec3,
    pub light: Mix,
    pub luminance: f32,
    /// The standard error of that.
    pub noise: f32,
    /// With the direct light, which hides noise.
    pub total: f32,
}

pub(crate) struct Gathered(pub Vec<GatherPoint>);

impl Gathered {
    pub(crate) fn to_layers(&self, samples: &Samples) -> Layers {
        let mut layers = Layers::from_mixes(samples.all.len(), self.0.iter().map(|point| (point.index, &point.light)));
        samples.fill_between(&mut layers);
        layers
    }

    /// With each chart's mean all over it, which is fit to be seen however few the rays were.
    pub(crate) fn to_flat_layers(&self, samples: &Samples) -> Layers {
        let chart_of = |point: &GatherPoint| {
            if samples.is_surface() { samples.all[point.index].chart } else { point.index as u32 }
        };
        let mut sums = BTreeMap::<u32, (Mix, f32)>::new();
        for point in &self.0 {
            let (sum, count) = sums.entry(chart_of(point)).or_default();
            sum.add_scaled(&point.light, 1.0);
            *count += 1.0;
        }
        let means =
            BTreeMap::from_iter(sums.into_iter().map(|(chart, (sum, count))| (chart, sum.scaled(count.recip()))));
        let mut layers =
            Layers::from_mixes(samples.all.len(), self.0.iter().map(|point| (point.index, &means[&chart_of(point)])));
        samples.fill_between(&mut layers);
        layers
    }
}

#[derive(Default)]
struct Sum {
    light: Mix,
    /// Of each ray's luminance.
    squares: f32,
    /// Of how far each ray went, up to `AMBIENT_REACH`.
    openness: f32,
}

pub(crate) struct Gatherer<'a> {
    pub samples: &'a Samples,
    pub inputs: &'a Inputs,
    pub bounced: &'a Bounced,
    pub is_interrupted: &'a (dyn Fn() -> bool + Sync),
}

impl Gatherer<'_> {
    /// Only to be bounced again, which averages its noise away.
    pub(crate) fn rough(&self, pass: u64) -> Option<Gathered> {
        self.each(self.samples.gathering.par_iter(), |&index| {
            let sum = self.cast(index as usize, pass, 0..ROUGH_RAYS, Sum::default());
            self.point(index as usize, sum, ROUGH_RAYS, 0.0, 0.0)
        })
        .map(Gathered)
    }

    /// A sample's own rays never decide how many it gets, since one that had missed the window would then stay dark.
    pub(crate) fn last(&self, direct: &[Layer]) -> Option<Gathered> {
        let (samples, sky) = (self.samples, &self.inputs.sky);
        let pilots = self.each(samples.gathering.par_iter(), |&index| {
            let (index, normal) = (index as usize, samples.all[index as usize].normal);
            let sun = luminance(sky.sunlight)
                * if samples.is_surface() { normal.dot(sky.towards_sun).max(0.0) } else { 0.25 };
            let lit =
                direct.iter().filter(|layer| layer.channel.door.is_none()).map(|layer| layer.colour_and_sun(index));
            let lit: f32 = lit.map(|(colour, seen)| luminance(colour) + sun * seen).sum();
            (index, lit, self.cast(index, 0, 0..PILOT_RAYS, Sum::default()))
        })?;
        // For each chart: the variance of a ray, the square of the light, and how many.
        let mut charts = BTreeMap::<u32, Vec3>::new();
        for (index, lit, sum) in &pilots {
            let (mean, squares) = (sum.light.luminance() / PILOT_RAYS as f32, sum.squares / PILOT_RAYS as f32);
            let total = mean + lit + DARK;
            *charts.entry(samples.all[*index].chart).or_default() +=
                Vec3::new((squares - mean * mean).max(0.0), total, 1.0);
        }
        let whole: Vec3 = charts.values().sum();
        let noise = if samples.is_surface() { NOISE } else { PROBE_NOISE };
        self.each(pilots.into_par_iter(), |(index, lit, sum)| {
            // A small chart has too few samples to tell by itself.
            let own = charts[&samples.all[index].chart];
            let relative = |it: Vec3| it.x * it.z / (it.y * it.y);
            let variance = (relative(own) * own.z + relative(whole) * 2.0) / (own.z + 2.0);
            let rays = ((variance / (noise * noise)) as u32).clamp(PILOT_RAYS, MAX_RAYS);
            let sum = self.cast(index, 0, PILOT_RAYS..rays, sum);
            self.point(index, sum, rays, (variance / rays as f32).sqrt() * own.y / own.z, lit)
        })
        .map(Gathered)
    }

    fn each<I: IndexedParallelIterator, T: Send>(
        &self,
        items: I,
        work: impl Fn(I::Item) -> T + Sync,
    ) -> Option<Vec<T>> {
        items.with_min_len(64).map(|item| (!(self.is_interrupted)()).then(|| work(item))).collect()
    }

    fn point(&self, index: usize, sum: Sum, rays: u32, noise: f32, lit: f32) -> GatherPoint {
        let (Sample { position, normal, .. }, mut light) =
            (self.samples.all[index], sum.light.scaled(1.0 / rays as f32));
        let inside = position + normal * 0.05;
        if let Some(interior) = self.inputs.interiors.values().rfind(|interior| interior.distance(inside) == 0.0) {
            let shade = (0.3 + 0.55 * sum.openness / rays as f32) * (0.85 + 0.15 * normal.y);
            light.add(
                Channel::STEADY,
                Irradiance::arriving(linear(interior.settings.ambient) * shade, Vec3::Y * 0.12 + normal * 0.6),
            );
        }
        let luminance = light.luminance();
        GatherPoint { index, position, normal, light, luminance, noise, total: luminance + lit + DARK }
    }

    fn cast(&self, index: usize, pass: u64, rays: Range<u32>, mut sum: Sum) -> Sum {
        let (Sample { position: origin, normal, .. }, tracer) = (self.samples.all[index], &self.inputs.tracer);
        let (spread, (across, down)) =
            (Sequence::at(origin, pass + 2), normal.normalize_or(Vec3::Y).any_orthonormal_pair());
        let skip = |it: &Occluder| self.samples.skip(index, it);
        let skip_far_props = |it: &Occluder| match it.is_architecture()
            || origin.clamp(it.bounds.min, it.bounds.max).distance_squared(origin) < PROP_REACH * PROP_REACH
        {
            true => skip(it),
            false => Skip::All,
        };
        for nth in rays {
            let direction = if self.samples.is_surface() {
                let local = spread.in_hemisphere(nth);
                across * local.x + down * local.y + normal * local.z
            } else {
                spread.on_sphere(nth)
            };
            let ray = Ray { origin, direction };
            let hit = tracer.nearest(&ray, f32::MAX, COARSE, &skip);
            let length = hit.map_or(f32::MAX, |hit| hit.distance);
            sum.openness += (length / AMBIENT_REACH).min(1.0);
            let door = match tracer.through_doors(&ray, length, self.samples.owner(), &skip_far_props) {
                Passage::Open => None,
                Passage::Door(door) => Some(door),
                Passage::Blocked => continue,
            };
            let mut brought = 0.0;
            self.radiance(&ray, hit, |channel, colour| {
                if door.is_none() || channel.door.is_none() || channel.door == door {
                    let colour = colour.min(Vec3::splat(MAX_RADIANCE));
                    sum.light.add(
                        Channel { door: door.or(channel.door), ..channel },
                        Irradiance::arriving(colour, direction),
                    );
                    brought += luminance(colour);
                }
            });
            sum.squares += brought * brought;
        }
        sum
    }

    #[inline]
    fn radiance(&self, ray: &Ray, hit: Option<Hit>, mut add: impl FnMut(Channel, Vec3)) {
        let sky = &self.inputs.sky;
        let hit = match hit {
            None => return add(Channel::STEADY, if ray.direction.y < 0.0 { sky.below } else { sky.above }),
            Some(hit) if hit.is_sky() => return add(Channel::STEADY, sky.above),
            Some(hit) if hit.is_back => return,
            Some(hit) => hit,
        };
        let (map, index, albedo, normal) = match (hit.on, &self.inputs.tracer.ground) {
            (Some((nth, occluder, on)), _) => {
                if on.face.finish.emission != Vec3::ZERO {
                    add(Channel::STEADY, on.face.finish.emission);
                }
                let Some((map, probe)) = &self.bounced.of_occluder[nth] else { return };
                let index = probe.unwrap_or_else(|| map.index_of(on.between(on.face.texels)));
                (map, index, on.face.finish.albedo, occluder.world_normal(on.face.normal))
            }
            (None, Some(ground)) => {
                let point = ray.at(hit.distance);
                let Some((map, texel)) = self.bounced.light.ground_texel(&ground.terrain, point.xz()) else { return };
                (map, map.index_of(texel), ground.albedo_at(point), ground.terrain.normal_at(point.x, point.z))
            }
            (None, None) => return,
        };
        let sunlight = sky.sunlight * normal.dot(sky.towards_sun).max(0.0);
        for layer in map.layers.iter().filter(|layer| layer.texels[index] != [0; 4]) {
            let (colour, sun) = layer.colour_and_sun(index);
            let colour = if map.places.is_empty() { colour } else { layer.at(index).facing(normal) };
            add(layer.channel, albedo * (colour + sunlight * sun));
        }
    }
}
