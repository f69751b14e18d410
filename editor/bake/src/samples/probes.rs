//! Places probes: one for each small object, and a grid of them near walls and floors.

use glam::{IVec3, Vec3};
use ridgeline_formats::{bounds::Aabb, project::Id};
use ridgeline_scene::light::probes::{self, BLOCK_SIDE, SPACING, Walls};

use super::{Sample, SampleKind, Samples};
use crate::trace::{FINE, Hit, Occluder, Ray, Skip, Tracer};

/// Metres from a wall or a floor within which the grid has probes.
pub(crate) const PROBE_REACH: f32 = SPACING * 1.5;

/// Towards the faces and the corners of a cube.
fn directions() -> impl Iterator<Item = Vec3> {
    let corners = Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners().map(Vec3::normalize);
    Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain(corners)
}

fn look_round(origin: Vec3, tracer: &Tracer) -> Vec<(Ray, Hit<'_>)> {
    let rays = directions().map(|direction| Ray { origin, direction });
    rays.filter_map(|ray| Some((ray, tracer.nearest_wall(&ray, SPACING * 1.8)?))).collect()
}

/// The way out, if more than a few rays start behind what they hit.
fn way_out(hits: &[(Ray, Hit)]) -> Option<Vec3> {
    let backs = hits.iter().filter(|(_, hit)| hit.is_back);
    let (ray, hit) = backs.clone().min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
    (backs.count() * 3 > hits.len()).then(|| ray.at(hit.distance + 0.15))
}

/// A probe in a wall is moved out of it, if that is not far.
fn grid_probe(cell: IVec3, tracer: &Tracer) -> Option<(Vec3, Walls)> {
    let mut position = probes::position(cell);
    let mut hits = look_round(position, tracer);
    if let Some(outside) = way_out(&hits) {
        (outside.distance(position) < SPACING * 0.5).then_some(())?;
        (position, hits) = (outside, look_round(outside, tracer));
        way_out(&hits).is_none().then_some(())?;
    }
    hits.iter().any(|(_, hit)| hit.on.is_some() && hit.distance < PROBE_REACH).then_some(())?;
    hits.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance));
    let mut planes = Vec::<(Vec3, Vec3)>::new();
    for (ray, hit) in hits {
        let point = ray.at(hit.distance);
        let normal = hit.normal().or_else(|| Some(tracer.ground.as_ref()?.terrain.normal_at(point.x, point.z)))?;
        let normal = normal * -normal.dot(ray.direction).signum();
        if planes.iter().all(|&(on, facing)| (point - on).dot(facing) > 0.15) {
            planes.push((point, normal));
        }
    }
    let wall = |index: usize| planes.get(index).map_or([0; 4], |&(point, normal)| probes::wall(cell, point, normal));
    Some((position, std::array::from_fn(wall)))
}

/// Its middle, unless that is in the ground or in a wall.
fn scenery_probe(id: Id, bounds: Aabb, tracer: &Tracer) -> Vec3 {
    let skip = |it: &Occluder| Skip::all_if(it.object == Some(id) || !it.is_architecture());
    let reach = bounds.size().max_element() + 0.5;
    let is_open = |&origin: &Vec3| {
        let mut rays = directions().take(6).map(|direction| Ray { origin, direction });
        rays.all(|ray| tracer.nearest(&ray, reach, FINE, &skip).is_none_or(|hit| !hit.is_back))
    };
    let sides = [Vec3::ZERO, Vec3::Y * 0.6, Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y];
    sides.map(|side| bounds.centre() + side * bounds.size() * 0.48).into_iter().find(is_open).unwrap_or(bounds.centre())
}

impl Samples {
    fn in_row(kind: SampleKind, probes: impl Iterator<Item = (u32, Vec3)>) -> Self {
        let (places, all): (Vec<_>, Vec<_>) = probes.map(|(place, at)| (place, Sample::new(at, Vec3::ZERO))).unzip();
        let count = all.len() as u32;
        Self {
            kind,
            size: [count, 1],
            has_directions: true,
            gathering: (0..count).collect(),
            all,
            places,
            ..Self::default()
        }
    }

    pub(crate) fn of_block(block: IVec3, tracer: &Tracer) -> Self {
        let probe = |place: u32| Some((place, grid_probe(probes::cell_of(block, place), tracer)?));
        let found = Vec::from_iter((0..BLOCK_SIDE.pow(3) as u32).filter_map(probe));
        let walls = found.iter().map(|(_, probe)| probe.1).collect();
        Self { walls, ..Self::in_row(SampleKind::Probes, found.iter().map(|(place, probe)| (*place, probe.0))) }
    }

    /// `objects` are in the order of their ids.
    pub(crate) fn of_scenery(objects: &[(Id, Aabb)], tracer: &Tracer) -> Self {
        let probes = objects.iter().map(|&(id, bounds)| (id.0, scenery_probe(id, bounds, tracer)));
        let radii = objects.iter().map(|(_, bounds)| bounds.size().min_element() * 0.4).collect();
        Self { radii, ..Self::in_row(SampleKind::Scenery, probes) }
    }
}
