//! Approximates a mesh with a few boxes, by cutting wherever that removes the most empty space.

use glam::Vec3;
use ridgeline_formats::bounds::Aabb;

const MAX_BOXES: usize = 16;
/// Places to try cutting, along each axis.
const MAX_CUTS: usize = 24;
/// A cut must remove this fraction of the first box's volume.
const MIN_GAIN: f32 = 0.01;

type Polygon = Vec<Vec3>;

struct Part {
    bounds: Aabb,
    /// The volume that its best cut would remove, and the polygons of each resulting part.
    cut: (f32, Vec<Vec<Polygon>>),
}

impl Part {
    fn new(polygons: &[Polygon]) -> Option<Self> {
        let bounds = bounds_of(polygons)?;
        let cuts = (0..3).map(|axis| best_cut(polygons, bounds, axis));
        Some(Self { bounds, cut: cuts.max_by(|a, b| a.0.total_cmp(&b.0))? })
    }
}

/// Boxes that together hold every triangle.
pub(super) fn fit_boxes(triangles: impl Iterator<Item = [Vec3; 3]>) -> Vec<Aabb> {
    let mut parts = Vec::from_iter(Part::new(&triangles.map(Vec::from).collect::<Vec<_>>()));
    let least = parts.first().map_or(0.0, |whole| volume(Some(whole.bounds)) * MIN_GAIN);
    while parts.len() + 2 <= MAX_BOXES {
        let best = (0..parts.len()).max_by(|&a, &b| parts[a].cut.0.total_cmp(&parts[b].cut.0));
        let Some(best) = best.filter(|&best| parts[best].cut.0 > least) else { break };
        let pieces = parts.remove(best).cut.1;
        parts.extend(pieces.iter().filter_map(|polygons| Part::new(polygons)));
    }
    parts.into_iter().map(|part| part.bounds).collect()
}

fn bounds_of(polygons: &[Polygon]) -> Option<Aabb> {
    Aabb::from_points(polygons.iter().flatten().copied())
}

fn volume(bounds: Option<Aabb>) -> f32 {
    bounds.map_or(0.0, |bounds| (bounds.size() + 0.001).element_product())
}

fn union(a: Option<Aabb>, b: Option<Aabb>) -> Option<Aabb> {
    a.into_iter().chain(b).reduce(Aabb::union)
}

/// Cuts in three, since no single cut removes the opening of a doorway.
fn best_cut(polygons: &[Polygon], bounds: Aabb, axis: usize) -> (f32, Vec<Vec<Polygon>>) {
    let mut slices = slice(polygons, axis);
    let slice_bounds: Vec<_> = slices.iter().map(|slice| bounds_of(slice)).collect();
    let run = |from: usize, to: usize| volume(slice_bounds[from..to].iter().copied().fold(None, union));
    let count = slices.len();
    let choices = (1..count).flat_map(|first| (first..count).map(move |second| (first, second)));
    let best = choices.map(|(a, b)| (run(0, a) + run(a, b) + run(b, count), a, b)).min_by(|a, b| a.0.total_cmp(&b.0));
    let Some((left, first, second)) = best else { return (0.0, Vec::new()) };
    let (last, middle) = (slices.split_off(second), slices.split_off(first));
    let pieces = [slices, middle, last].map(|run| run.into_iter().flatten().collect());
    (volume(Some(bounds)) - left, pieces.into())
}

fn slice(polygons: &[Polygon], axis: usize) -> Vec<Vec<Polygon>> {
    let mut places: Vec<f32> = polygons.iter().flatten().map(|point| point[axis]).collect();
    places.sort_by(f32::total_cmp);
    places.dedup();
    let count = (places.len() - 1).min(MAX_CUTS);
    if count < 2 {
        return Vec::new();
    }
    let edges: Vec<f32> = (0..=count).map(|index| places[index * (places.len() - 1) / count]).collect();
    let (mut slices, mut in_a_cut) = (vec![Vec::new(); count], Vec::new());
    for polygon in polygons {
        let Some(Aabb { min, max }) = Aabb::from_points(polygon.iter().copied()) else { continue };
        let mut crossed =
            (0..count).filter(|&index| min[axis] < edges[index + 1] && max[axis] > edges[index]).peekable();
        if crossed.peek().is_none() {
            in_a_cut.push((edges.partition_point(|&edge| edge < min[axis]), polygon, Aabb { min, max }));
        }
        for index in crossed {
            slices[index].push(clip(&clip(polygon, axis, edges[index], 1.0), axis, edges[index + 1], -1.0));
        }
    }
    // A face that lies in a cutting plane goes to the side whose bounds it grows least.
    let bounds: Vec<_> = slices.iter().map(|slice| bounds_of(slice)).collect();
    for (edge, polygon, face) in in_a_cut {
        let growth = |index: usize| volume(union(bounds[index], Some(face))) - volume(bounds[index]);
        let (before, after) = (edge.max(1) - 1, edge.min(count - 1));
        slices[if growth(before) <= growth(after) { before } else { after }].push(polygon.clone());
    }
    slices
}

/// The part of a polygon on one side of a plane.
fn clip(polygon: &[Vec3], axis: usize, place: f32, side: f32) -> Polygon {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (from, to) = ((a[axis] - place) * side, (b[axis] - place) * side);
        if from >= 0.0 {
            kept.push(a);
        }
        if from * to < 0.0 {
            let mut crossing = a + (b - a) * (from / (from - to));
            crossing[axis] = place;
            kept.push(crossing);
        }
    }
    kept
}
