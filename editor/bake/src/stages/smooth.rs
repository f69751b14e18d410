//! Averages away the noise of gathered light, across charts and objects but never through a wall.

use std::collections::HashMap;

use glam::Vec3;
use rayon::prelude::*;

use super::gather::{GatherPoint, Gathered};
use crate::{
    layers::{Layers, Mix},
    samples::{SampleKind, Samples},
    trace::{Occluder, Ray, Skip, Tracer},
};

/// In texels.
const RADIUS: f32 = 5.0;
/// Noise below this fraction of the light is left.
const UNSEEN: f32 = 0.012;

/// In metres.
pub(crate) fn smoothing_radius(samples: &Samples) -> f32 {
    samples.spacing * RADIUS
}

/// `around` has the target's own points, and those of its neighbours.
pub(crate) fn smoothed(samples: &Samples, own: &Gathered, around: &[&Gathered], tracer: &Tracer) -> Layers {
    if !samples.is_surface() {
        return own.to_layers(samples);
    }
    let radius = smoothing_radius(samples);
    // Twice the radius, so that eight cells hold all that is in reach.
    let cell_of = |point: Vec3| (point / (radius * 2.0)).floor().as_ivec3();
    let mut cells = HashMap::<_, Vec<&GatherPoint>>::new();
    for point in &own.0 {
        let [low, high] = [-radius, radius].map(|reach| cell_of(point.position + reach));
        for corner in 0..8 {
            cells
                .entry(glam::IVec3::select([corner & 1 != 0, corner & 2 != 0, corner & 4 != 0].into(), high, low))
                .or_default();
        }
    }
    for point in around.iter().flat_map(|gathered| &gathered.0) {
        cells.get_mut(&cell_of(point.position)).into_iter().for_each(|cell| cell.push(point));
    }
    // Curved ground would hide its own points from each other.
    let lift = if samples.kind == SampleKind::Ground { 0.1 } else { 0.02 };
    let smooth = |point: &GatherPoint| {
        if point.noise < point.total * UNSEEN {
            return point.light.clone();
        }
        let (mut sum, mut total) = (Mix::default(), 0.0);
        let [low, high] = [-radius, radius].map(|reach| cell_of(point.position + reach));
        let near =
            (low.x..=high.x).flat_map(|x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| [x, y, z])));
        for other in near.filter_map(|cell| cells.get(&cell.into())).flatten() {
            let weight = likeness(point, other, radius);
            if weight > 0.02 && is_in_sight([point, other].map(|it| it.position + it.normal * lift), tracer) {
                sum.add_scaled(&other.light, weight);
                total += weight;
            }
        }
        if total > 0.0 { sum.scaled(total.recip()) } else { point.light.clone() }
    };
    let mixes: Vec<Mix> = own.0.par_iter().with_min_len(256).map(smooth).collect();
    let mut layers = Layers::from_mixes(samples.all.len(), own.0.iter().map(|point| point.index).zip(&mixes));
    samples.fill_between(&mut layers);
    layers
}

/// A difference that noise can't explain is a real shadow, and is kept.
fn likeness(point: &GatherPoint, other: &GatherPoint, radius: f32) -> f32 {
    let offset = other.position - point.position;
    let nearness = 1.0 - offset.length_squared() / (radius * radius);
    if nearness <= 0.0 || point.normal.dot(other.normal) < 0.93 || offset.dot(point.normal).abs() > radius * 0.12 {
        return 0.0;
    }
    let (difference, noise) = (point.luminance - other.luminance, (point.noise + other.noise) * 1.2);
    let spread = 1.0 + difference * difference / (noise * noise + 1e-12);
    nearness / (spread * spread)
}

fn is_in_sight([from, to]: [Vec3; 2], tracer: &Tracer) -> bool {
    let ((ray, length), skip) = (Ray::between(from, to), |it: &Occluder| Skip::all_if(!it.is_architecture()));
    !tracer.fixed.stops(&ray, length, &skip) && !tracer.doors.stops(&ray, length, &skip)
}
