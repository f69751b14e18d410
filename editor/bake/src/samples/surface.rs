//! Finds the point of a surface, or of the ground, that each texel lies on.

use glam::{Vec2, Vec3};
use ridgeline_formats::{brush::FaceTexture, project::TILE};
use ridgeline_scene::light::ChartLayout;

use super::{Sample, SampleKind, Samples};
use crate::trace::{Face, Ground, Occluder, Occluders, Ray, Skip, Tracer};

/// Metres above a surface, and in from its edge, so that a ray starts in the open.
const LIFT: f32 = 0.008;
const INSET: f32 = 0.012;
pub(crate) const GROUND_LIFT: f32 = 0.06;
/// The square of the texels from a triangle within which filtering can read one.
const FILTER_REACH: f32 = 2.01;

/// A chart with no more texels than this across it may have none that is in the open.
const NARROW: u32 = 3;

pub(super) fn is_in_solid(origin: Vec3, normal: Vec3, solids: &Occluders) -> bool {
    let (across, down) = normal.any_orthonormal_pair();
    let skip = |it: &Occluder| Skip::all_if(!it.is_architecture());
    let mut backs = [Vec3::ZERO, across + down, -across - down, across - down, down - across].into_iter().map(|tilt| {
        solids.nearest(&Ray { origin, direction: normal + tilt }, 1.5, &skip).is_some_and(|hit| hit.is_back)
    });
    let first = backs.by_ref().take(2).filter(|&is_back| is_back).count();
    first > 0 && first + backs.filter(|&is_back| is_back).count() >= 3
}

/// The weights of the corners at the point of a triangle that is nearest to the origin.
fn nearest_weights(corners @ [a, b, c]: [Vec2; 3]) -> Vec3 {
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = areas / areas.element_sum();
    if weights.cmpge(Vec3::ZERO).all() {
        return weights;
    }
    let on_edges = [(0, 1), (1, 2), (2, 0)].map(|(from, to)| {
        let edge = corners[to] - corners[from];
        let along = (-corners[from].dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
        ((corners[from] + edge * along).length_squared(), Vec3::AXES[from].lerp(Vec3::AXES[to], along))
    });
    on_edges.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::X, |nearest| nearest.1)
}

fn weighted<T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>>([a, b, c]: [T; 3], weights: Vec3) -> T {
    a * weights.x + b * weights.y + c * weights.z
}

/// A triangle in the level's space.
struct Placed<'a> {
    face: &'a Face,
    corners: [Vec3; 3],
    /// The weights of the middle of its inscribed circle, and that circle's radius.
    incentre: (Vec3, f32),
}

impl<'a> Placed<'a> {
    fn new(face: &'a Face, occluder: &Occluder) -> Self {
        let corners @ [a, b, c] = face.corners.map(|corner| occluder.transform.transform_point3(corner));
        let sides = Vec3::new(b.distance(c), c.distance(a), a.distance(b));
        let radius = (b - a).cross(c - a).length() / sides.element_sum();
        Self { face, corners, incentre: (sides / sides.element_sum(), radius) }
    }

    /// Where trim runs into a wall or a beam, a point of the same chart nearby that is in the open.
    fn uncovered(&self, position: Vec3, texel_size: f32, occluder: &Occluder, tracer: &Tracer) -> Option<Vec3> {
        let normal = occluder.world_normal(self.face.normal);
        let solids = if occluder.is_door { &tracer.doors } else { &tracer.fixed };
        is_in_solid(position, normal, solids).then_some(())?;
        let [across, down] = FaceTexture::default_axes(normal);
        let ways = [across, -across, down, -down, across + down, -across - down, across - down, down - across];
        let mut points =
            [0.1, 0.25, 0.5, 0.9].into_iter().flat_map(|part| ways.map(|way| position + way * part * texel_size));
        points.find(|&origin| {
            occluder.has_chart(&Ray { origin, direction: -normal }, LIFT * 3.0, self.face.chart)
                && !is_in_solid(origin, normal, solids)
        })
    }

    /// A texel of brushwork that is past the edge stays at its place in the grid unless a wall is in the way, and so
    /// has the same light as that texel of the next polygon.
    fn sample(&self, texel: Vec2, texel_size: f32, occluder: &Occluder, tracer: &Tracer) -> Sample {
        let offsets = self.face.texels.map(|corner| corner - texel);
        let (weights, (middle, radius)) = (nearest_weights(offsets), self.incentre);
        let flat = occluder.world_normal(self.face.normal);
        let mut position = weighted(self.corners, weights) + flat * LIFT;
        if (weights / middle).min_element() * radius < INSET {
            let inset = weighted(self.corners, weights.lerp(middle, (INSET / radius).min(1.0))) + flat * LIFT;
            let ([across, down], past) = (FaceTexture::default_axes(flat), -weighted(offsets, weights) * texel_size);
            let in_grid = position + across * past.x + down * past.y;
            let (ray, length) = Ray::between(inset, in_grid);
            let is_free = occluder.object.is_none() && tracer.nearest_wall(&ray, length + INSET * 0.5).is_none();
            position = if is_free { in_grid } else { inset };
        }
        let smooth = occluder.world_normal(weighted(self.face.normals, weights)).normalize_or(flat);
        let normal = if smooth.dot(flat) > 0.5 { smooth } else { flat };
        Sample { chart: self.face.chart.unwrap_or_default(), ..Sample::new(position, normal) }
    }
}

impl Samples {
    pub(crate) fn on_surface(occluder: &Occluder, layout: &ChartLayout, tracer: &Tracer) -> Self {
        let ([width, height], faces) = (layout.size, &occluder.mesh.faces);
        let placed = Vec::from_iter(faces.iter().map(|face| Placed::new(face, occluder)));
        let mut nearest = vec![(f32::MAX, None); (width * height) as usize];
        for triangle in placed.iter().filter(|it| it.incentre.1 > 0.0) {
            let Some(chart) = triangle.face.chart.map(|chart| layout.charts[chart as usize]) else { continue };
            let texels @ [a, b, c] = triangle.face.texels;
            let range = |axis: usize| {
                let (low, high) = (a.min(b).min(c)[axis].floor() as u32, a.max(b).max(c)[axis].ceil() as u32);
                low.max(chart.first[axis])..=high.min(chart.first[axis] + chart.size[axis] - 1)
            };
            // A sliver may lie wholly in the next wall, so it is the last resort.
            let penalty = if triangle.incentre.1 < INSET * 0.5 { 0.5 } else { 0.0 };
            for (x, y) in range(1).flat_map(|y| range(0).map(move |x| (x, y))) {
                let (best, offsets) =
                    (&mut nearest[(y * width + x) as usize], texels.map(|it| it - Vec2::new(x as f32, y as f32)));
                if best.0 > 1e-9 {
                    let squared = weighted(offsets, nearest_weights(offsets)).length_squared();
                    if squared < FILTER_REACH && squared + penalty < best.0 {
                        *best = (squared + penalty, Some(triangle));
                    }
                }
            }
        }
        let sample = |((_, triangle), index): ((f32, Option<&Placed>), u32)| {
            let texel = Vec2::new((index % width) as f32, (index / width) as f32);
            let Some(triangle) = triangle else { return Sample::UNUSED };
            let sample = triangle.sample(texel, layout.texel_size, occluder, tracer);
            let is_narrow = layout.charts[sample.chart as usize].size.iter().any(|&side| side <= NARROW);
            let moved =
                is_narrow.then(|| triangle.uncovered(sample.position, layout.texel_size, occluder, tracer)).flatten();
            Sample { position: moved.unwrap_or(sample.position), ..sample }
        };
        let samples = Self {
            kind: SampleKind::Surface(occluder.object),
            size: layout.size,
            spacing: layout.texel_size,
            has_directions: occluder.mesh.needs_directions,
            all: nearest.into_iter().zip(0..).map(sample).collect(),
            ..Self::default()
        };
        samples.linked(tracer)
    }

    /// With `gaps` between texels along each side of the tile.
    pub(crate) fn on_ground(ground: &Ground, tile: [usize; 2], gaps: u32, tracer: &Tracer) -> Self {
        let (metres, side) = (TILE as f32 * ground.terrain.cell, gaps + 1);
        let sample = |index: u32| {
            let within = Vec2::new((index % side) as f32, (index / side) as f32) / gaps as f32;
            // A hair off the grid, on which walls stand.
            let point = (Vec2::from(tile.map(|at| at as f32)) + within) * metres + 0.003;
            let height = ground.terrain.height_at(point.x, point.y) + GROUND_LIFT;
            Sample::new(Vec3::new(point.x, height, point.y), ground.normal_at(point))
        };
        let (all, spacing) = ((0..side * side).map(sample).collect(), metres / gaps as f32);
        Self { kind: SampleKind::Ground, size: [side; 2], spacing, all, ..Self::default() }.linked(tracer)
    }
}
