//! Square pieces of the terrain's mesh. Each has the same number of vertices, spread wider at each level of detail.

mod past_edge;

use std::cell::LazyCell;

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Region, Terrain},
};

use past_edge::{TerrainEdge, noise};

/// The scale of the broad variation in colour, which repeats over tens of metres.
const COLOUR_NOISE_SCALE: f32 = 0.07;
pub(super) const CELLS: i32 = 32;
/// Heights along a side: the vertices', and one more at each end for their normals.
const SIDE: i32 = CELLS + 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PatchKey {
    /// The first sample; it may lie outside the terrain.
    pub corner: [i32; 2],
    /// Samples from one vertex to the next.
    pub stride: i32,
}

impl PatchKey {
    pub(super) fn span(self) -> i32 {
        CELLS * self.stride
    }

    pub(super) fn children(self) -> [Self; 4] {
        let ([x, z], half) = (self.corner, self.span() / 2);
        [[x, z], [x + half, z], [x, z + half], [x + half, z + half]]
            .map(|corner| Self { corner, stride: self.stride / 2 })
    }

    /// The patch twice as wide that holds this one.
    pub(super) fn parent(self) -> Self {
        let span = self.span() * 2;
        Self { corner: self.corner.map(|at| at.div_euclid(span) * span), stride: self.stride * 2 }
    }

    /// The terrain's samples under it. Past the edge, these are the edge's.
    pub(super) fn samples(self, terrain: &Terrain) -> Region {
        let last = terrain.heights.region().max;
        let corner = |offset: i32| [0, 1].map(|axis| ((self.corner[axis] + offset).max(0) as usize).min(last[axis]));
        Region { min: corner(0), max: corner(self.span()) }
    }

    /// Bounds that contain the patch whatever its heights are.
    pub(super) fn loose_bounds(self, terrain: &Terrain) -> Aabb {
        let min = Vec2::from(self.corner.map(|sample| sample as f32)) * terrain.cell;
        let max = min + self.span() as f32 * terrain.cell;
        Aabb { min: Vec3::new(min.x, terrain.range.0, min.y), max: Vec3::new(max.x, terrain.range.1, max.y) }
    }

    /// Whether an edit to `samples` changes this patch.
    pub(super) fn depends_on(self, samples: Region, whole: Region) -> bool {
        let (low, high) =
            (self.corner.map(|at| at - self.stride), self.corner.map(|at| at + self.span() + self.stride));
        let overlaps =
            (0..2).all(|axis| low[axis] <= samples.max[axis] as i32 && high[axis] >= samples.min[axis] as i32);
        let reaches_outside = (0..2).any(|axis| low[axis] < 0 || high[axis] > whole.max[axis] as i32);
        let edge_changed = (0..2).any(|axis| samples.min[axis] == 0 || samples.max[axis] == whole.max[axis]);
        overlaps || (reaches_outside && edge_changed)
    }
}

pub(super) struct PatchMesh {
    /// Row by row.
    pub positions: Vec<[f32; 3]>,
    /// With the broad colour variation in the fourth place.
    pub normals: Vec<[f32; 4]>,
    pub bounds: Aabb,
    /// The least and most `normal.y`.
    pub normal_y_range: (f32, f32),
    /// Its greatest height error against the next level of detail, in metres.
    pub error: f32,
    pub has_holes: bool,
}

impl PatchMesh {
    pub(super) fn new(terrain: &Terrain, key: PatchKey) -> Self {
        let sample = |along: i32, axis: usize| key.corner[axis] + along * key.stride;
        let grid = |first: i32, last: i32| (first..=last).flat_map(move |z| (first..=last).map(move |x| (x, z)));
        let (edge, on_map) = (LazyCell::new(|| TerrainEdge::new(terrain)), |x: i32, z: i32| {
            Some([x.try_into().ok()?, z.try_into().ok()?]).filter(|&it| terrain.heights.region().contains(it))
        });
        let height = |x: i32, z: i32| on_map(x, z).map_or_else(|| edge.height(x, z), |[x, z]| terrain.height_of(x, z));
        let heights: Vec<f32> = grid(-1, CELLS + 1).map(|(x, z)| height(sample(x, 0), sample(z, 1))).collect();
        let at = |x: i32, z: i32| heights[((z + 1) * SIDE + x + 1) as usize];
        let step = key.stride as f32 * terrain.cell;
        let (mut positions, mut normals) = (Vec::new(), Vec::new());
        for (x, z) in grid(0, CELLS) {
            let normal = Vec3::new(at(x - 1, z) - at(x + 1, z), 2.0 * step, at(x, z - 1) - at(x, z + 1)).normalize();
            let place = Vec2::new(sample(x, 0) as f32, sample(z, 1) as f32) * terrain.cell;
            positions.push([place.x, at(x, z), place.y]);
            normals.push(normal.extend(noise(place * COLOUR_NOISE_SCALE)).to_array());
        }
        let bounds = Aabb::from_points(positions.iter().map(|&position| position.into())).unwrap_or(Aabb::UNIT);
        let normal_y_range =
            normals.iter().fold((1.0_f32, 0.0_f32), |(least, most), n| (least.min(n[1]), most.max(n[1])));
        let miss = |(x, z): (i32, i32)| {
            let [middle_x, middle_z] = on_map(sample(x, 0) + key.stride / 2, sample(z, 1) + key.stride / 2)?;
            Some((terrain.height_of(middle_x, middle_z) - (at(x + 1, z) + at(x, z + 1)) * 0.5).abs())
        };
        let error = if key.stride > 1 { grid(0, CELLS - 1).filter_map(miss).fold(0.0, f32::max) } else { 0.0 };
        let first = key.samples(terrain).min;
        let cells = Region { min: first, max: [0, 1].map(|axis| (sample(CELLS, axis) - 1).max(0) as usize) };
        let has_holes = terrain.holes.tiles_within(cells).next().is_some();
        Self { positions, normals, bounds, normal_y_range, error, has_holes }
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::project::Heights;

    use super::*;

    #[test]
    fn an_edit_rebuilds_only_the_patches_that_it_changes() {
        let mut terrain = Terrain { heights: Heights::from_fn(129, 129, |_, _| 13107), ..Terrain::default() };
        let keys: Vec<_> = (-1..5)
            .flat_map(|x| (-1..5).map(move |z| PatchKey { corner: [x * CELLS, z * CELLS], stride: 1 }))
            .collect();
        for (spot, most) in [([33, 70], 2), ([128, 5], 32)] {
            let before: Vec<_> = keys.iter().map(|&key| PatchMesh::new(&terrain, key).normals).collect();
            terrain.heights.set(spot[0], spot[1], 20000);
            let dirty = |key: &PatchKey| key.depends_on(Region { min: spot, max: spot }, terrain.heights.region());
            for (key, before) in keys.iter().zip(before) {
                assert!(dirty(key) || PatchMesh::new(&terrain, *key).normals == before, "{key:?} was missed");
            }
            assert!(keys.iter().filter(|key| dirty(key)).count() <= most);
        }
    }
}
