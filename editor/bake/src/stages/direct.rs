//! The light that comes straight from lamps and the sun.
//!
//! Each texel casts one ray. Only at the edge of a shadow does it cast more, from across the texel to across the lamp.

use glam::{Vec3, Vec3Swizzles};
use rayon::prelude::*;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        light::{Lamp, LampMode},
    },
};
use ridgeline_scene::light::{Channel, Irradiance, LightSource, SPOT_CORE, linear};

use crate::{
    inputs::Inputs,
    layers::Layers,
    samples::{GROUND_LIFT, Link, SampleKind, Samples},
    sequence::Sequence,
    trace::{FINE, Occluder, Passage, Ray, Skip, Tracer},
};

const SOFT_RAYS: u32 = 12;
/// The sun's radius, in radians. It is larger than the real one, which hides the texels.
const SUN_RADIUS: f32 = 0.015;
/// Metres across below which a prop that holds a lamp is its housing, and casts no shadow of it.
const HOUSING_SIZE: f32 = 1.5;

enum Emitter<'a> {
    Sun(Vec3),
    Lamp {
        id: Id,
        lamp: &'a Lamp,
        /// Across the bulb, but never through a wall.
        points: Vec<Vec3>,
        /// The cosines of a beam's edge and its core.
        cone: Option<[f32; 2]>,
    },
}

fn is_housing(occluder: &Occluder, id: Id, lamp: &Lamp) -> bool {
    let (Aabb { min, max }, size) = (occluder.bounds, occluder.bounds.size());
    let is_slight = || size.element_sum() - size.min_element() - size.max_element() < HOUSING_SIZE;
    occluder.object.is_some_and(|object| {
        lamp.position.clamp(min, max).abs_diff_eq(lamp.position, 0.05)
            && (is_slight() || (object == id && !occluder.is_architecture()))
    })
}

/// As far towards `point` as there is no wall.
fn short_of_walls(from: Vec3, point: Vec3, tracer: &Tracer) -> Vec3 {
    let (ray, length) = Ray::between(from, point);
    tracer.nearest_wall(&ray, length + 0.01).map_or(point, |hit| ray.at(hit.distance * 0.5))
}

impl<'a> Emitter<'a> {
    fn lamp(id: Id, lamp: &'a Lamp, tracer: &Tracer) -> Self {
        let spread = Sequence::at(Vec3::ZERO, 0);
        let point =
            |index| short_of_walls(lamp.position, lamp.position + spread.on_sphere(index) * lamp.light.radius, tracer);
        let cone =
            lamp.light.cone.map(|degrees| [1.0, SPOT_CORE].map(|part| libm::cosf(degrees.to_radians() * 0.5 * part)));
        Self::Lamp { id, lamp, points: (0..SOFT_RAYS).map(point).collect(), cone }
    }

    fn source(&self) -> LightSource {
        match self {
            Self::Sun(_) => Channel::STEADY.source,
            Self::Lamp { id, lamp, .. } if lamp.mode == LampMode::Switched => LightSource::Switched(*id),
            Self::Lamp { lamp, .. } => LightSource::Always(lamp.light.flicker),
        }
    }

    /// With nothing in the way. It fades as `lamp_light` in `common.glsl` does.
    fn light_at(&self, position: Vec3, normal: Vec3) -> Option<Irradiance> {
        let (Lamp { light, position: from, direction: aim, .. }, cone) = match self {
            // A normal map can turn a surface a little towards the sun.
            Self::Sun(towards) => {
                return (normal.dot(*towards) > -0.1).then_some(Irradiance { sun: 1.0, ..Irradiance::default() });
            }
            Self::Lamp { lamp, cone, .. } => (lamp, cone),
        };
        let fade = 1.0 - from.distance_squared(position) / (light.range * light.range);
        (fade > 0.0).then_some(())?;
        let towards = (*from - position).normalize_or_zero();
        let beam = cone.map_or(1.0, |[edge, core]| ((-aim.dot(towards) - edge) / (core - edge)).clamp(0.0, 1.0));
        let facing = match normal.dot(towards) {
            _ if normal == Vec3::ZERO => 0.25 + light.wrap * 0.25,
            cosine => cosine.max(0.0) * (1.0 - light.wrap) + light.wrap * (cosine * 20.0).clamp(0.0, 1.0),
        };
        let strength = light.brightness * fade * fade * beam * beam * (3.0 - 2.0 * beam) * facing;
        (strength > 1e-4).then(|| Irradiance::arriving(linear(light.colour) * strength, towards))
    }

    /// To its middle, or else along the `nth` of the soft rays.
    fn passage(&self, origin: Vec3, nth: Option<u32>, (samples, index): (&Samples, usize), tracer: &Tracer) -> Passage {
        match self {
            Self::Sun(towards) => {
                let tilt = nth.map_or(Vec3::ZERO, |nth| Sequence::at(Vec3::ZERO, 0).on_sphere(nth) * SUN_RADIUS);
                let (ray, skip) = (Ray { origin, direction: *towards + tilt }, |it: &Occluder| samples.skip(index, it));
                match tracer.nearest(&ray, f32::MAX, FINE, &skip) {
                    Some(hit) if !hit.is_sky() => Passage::Blocked,
                    hit => tracer.through_doors(&ray, hit.map_or(f32::MAX, |hit| hit.distance), samples.owner(), &skip),
                }
            }
            Self::Lamp { id, lamp, points, .. } => {
                let (ray, length) = Ray::between(origin, nth.map_or(lamp.position, |nth| points[nth as usize]));
                let skip = |it: &Occluder| if is_housing(it, *id, lamp) { Skip::All } else { samples.skip(index, it) };
                // A lamp may be just in the surface that it was placed on.
                match tracer.is_blocked(&ray, length - 0.02, &skip) {
                    true => Passage::Blocked,
                    false => tracer.through_doors(&ray, length - 0.02, samples.owner(), &skip),
                }
            }
        }
    }

    fn soft_passages(&self, samples: &Samples, index: usize, tracer: &Tracer) -> [Passage; SOFT_RAYS as usize] {
        let (sample, spread) = (&samples.all[index], Sequence::at(samples.all[index].position, 1));
        // A neighbour that a wall has pushed nearer shows less to be open.
        let is_far = |other: usize| samples.all[other].position.distance(sample.position) > samples.spacing * 0.98;
        let is_clear = samples.neighbours(index).filter(|it| it.1 == Link::Open && is_far(it.0)).count() == 4;
        let (across, down) = sample.normal.normalize_or(Vec3::Y).any_orthonormal_pair();
        std::array::from_fn(|nth| {
            let (nth, within) = (nth as u32, spread.in_disc(nth as u32) * samples.spacing * 0.7);
            let mut origin = sample.position
                + match samples.kind {
                    SampleKind::Surface(_) | SampleKind::Ground => across * within.x + down * within.y,
                    SampleKind::Scenery => spread.on_sphere(nth) * samples.radii[index],
                    SampleKind::Probes => spread.on_sphere(nth) * 0.4,
                };
            if let Some(ground) = tracer.ground.as_ref().filter(|_| samples.kind == SampleKind::Ground) {
                let [x, z] = origin.xz().to_array();
                origin.y = ground.terrain.height_at(x, z) + GROUND_LIFT;
            }
            if !is_clear {
                origin = short_of_walls(sample.position, origin, tracer);
            }
            // Out of step with the offset, or the two would cancel.
            self.passage(origin, Some(nth * 5 % SOFT_RAYS), (samples, index), tracer)
        })
    }

    /// What it gives each of `chosen`, and through which door.
    fn shine(&self, samples: &Samples, chosen: &[usize], tracer: &Tracer) -> Vec<(usize, Option<Id>, Irradiance)> {
        let reach = |&index: &usize| {
            let sample = &samples.all[index];
            let light = self.light_at(sample.position, sample.normal)?;
            Some((index, light, self.passage(sample.position, None, (samples, index), tracer)))
        };
        let reached: Vec<_> = chosen.par_iter().with_min_len(2048).filter_map(reach).collect();
        if samples.is_surface() && reached.iter().all(|it| it.2 == Passage::Blocked) {
            return Vec::new();
        }
        let mut slot_of = vec![u32::MAX; samples.all.len()];
        reached.iter().zip(0..).for_each(|(it, slot)| slot_of[it.0] = slot);
        let beside = |slot: usize| {
            let open = samples.neighbours(reached[slot].0).filter(|it| it.1 == Link::Open);
            open.map(|it| slot_of[it.0] as usize).filter(|&other| other < reached.len())
        };
        let is_edge =
            |slot: usize| !samples.is_surface() || beside(slot).any(|other| reached[other].2 != reached[slot].2);
        let mut is_soft = Vec::from_iter((0..reached.len()).map(is_edge));
        let (mut queue, mut lights) = (Vec::from_iter((0..reached.len()).filter(|&slot| is_soft[slot])), Vec::new());
        let mut add = |index: usize, passage: Passage, light: Irradiance| match passage {
            Passage::Open => lights.push((index, None, light)),
            Passage::Door(door) => lights.push((index, Some(door), light)),
            Passage::Blocked => {}
        };
        while let Some(slot) = queue.pop() {
            let ((index, light, _), passages) = (reached[slot], self.soft_passages(samples, reached[slot].0, tracer));
            for run in passages.chunk_by(|a, b| a == b) {
                add(index, run[0], light * (run.len() as f32 / SOFT_RAYS as f32));
            }
            // The penumbra of a large lamp is wider than a texel.
            if passages.iter().any(|passage| *passage != passages[0]) {
                queue.extend(beside(slot).filter(|&other| !std::mem::replace(&mut is_soft[other], true)));
            }
        }
        reached
            .iter()
            .zip(is_soft)
            .filter(|it| !it.1)
            .for_each(|(&(index, light, passage), _)| add(index, passage, light));
        lights
    }
}

/// Replaces what `layers` has for the samples in `region`.
pub(crate) fn direct_light(samples: &Samples, region: Option<Aabb>, inputs: &Inputs, layers: &mut Layers) {
    let is_within = |point: Vec3| region.is_none_or(|region| point.clamp(region.min, region.max) == point);
    let chosen = Vec::from_iter(
        (0..samples.all.len()).filter(|&at| samples.all[at].is_used() && is_within(samples.all[at].position)),
    );
    let Some(bounds) = Aabb::from_points(chosen.iter().map(|&index| samples.all[index].position)) else { return };
    for (_, lights) in layers.each() {
        chosen.iter().for_each(|&index| lights[index] = Irradiance::default());
    }
    let reaches = |lamp: &Lamp| lamp.position.clamp(bounds.min, bounds.max).distance(lamp.position) < lamp.light.range;
    let lamps = inputs
        .lamps
        .iter()
        .filter(|(_, lamp)| reaches(lamp))
        .map(|(&id, lamp)| Emitter::lamp(id, lamp, &inputs.tracer));
    for emitter in
        (inputs.sky.sunlight != Vec3::ZERO).then_some(Emitter::Sun(inputs.sky.towards_sun)).into_iter().chain(lamps)
    {
        let lights = emitter.shine(samples, &chosen, &inputs.tracer);
        for run in lights.chunk_by(|a, b| a.1 == b.1) {
            let layer = layers.layer(Channel { door: run[0].1, source: emitter.source() });
            run.iter().for_each(|&(index, _, light)| layer[index] += light);
        }
    }
}
