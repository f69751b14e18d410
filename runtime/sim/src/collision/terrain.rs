//! The terrain's collider: raycasts against the heightmap, and its triangles round and under holes.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Region, Terrain, TerrainLayer, ranges},
};

use super::{broad_phase::expanded, convex::Convex, grid_traversal::GridTraversal};
use crate::maths::clamp_or_min;

/// Cells along the side of a block. A ray that stays above a block's highest point crosses it in one step.
const BLOCK: usize = 8;
/// A ray that begins no deeper than this counts as beginning on the surface.
const ON_SURFACE: f32 = 0.002;
/// The rise over one cell, in cells, from which a triangle can be steeper than about 63 degrees.
const CLIFF_SLOPE: f32 = 1.4;
/// Below a terrain with holes, anything deeper than this is underground, and not just sunk in by rounding.
const UNDERGROUND_DEPTH: f32 = 0.25;
/// Metres below the terrain's range at which anything that fell through a hole is killed.
const KILL_DEPTH: f32 = 100.0;
/// The same below the lowest solid of a level with no terrain.
const KILL_DEPTH_INDOORS: f32 = 30.0;

/// Which faces a ray can hit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Faces {
    Top,
    /// From underground, the underside too.
    Both,
    /// The top, as if there were no holes.
    Uncut,
}

#[derive(Clone, Copy, Default)]
struct Block {
    max_height: f32,
    has_cliff: bool,
}

#[derive(Clone)]
pub(crate) struct TerrainCollider {
    pub(crate) terrain: Terrain,
    /// Metres along x and z.
    pub(crate) size: Vec2,
    /// The corners of where a body can be.
    area: [Vec2; 2],
    /// The height of the lowest solid.
    pub(crate) lowest_solid: f32,
    blocks: Vec<Block>,
    last_block: [usize; 2],
}

impl TerrainCollider {
    pub(crate) fn new(terrain: &Terrain) -> Self {
        let last_block = [terrain.heights.width(), terrain.heights.depth()].map(|samples| (samples - 2) / BLOCK);
        let blocks = vec![Block::default(); (last_block[0] + 1) * (last_block[1] + 1)];
        let (size, everywhere) = (terrain.size(), Vec2::splat(*ranges::POSITION.end()));
        let area = if terrain.is_absent { [-everywhere, everywhere] } else { [Vec2::ZERO, size] };
        let mut ground = Self { terrain: terrain.clone(), size, area, lowest_solid: 0.0, blocks, last_block };
        ground.update_blocks(terrain.heights.region());
        ground
    }

    /// Copies the `changed` samples of `terrain`, or all of it if its layout differs.
    pub(crate) fn update(&mut self, terrain: &Terrain, changed: Option<Region>) {
        let layout = |terrain: &Terrain| (terrain.cell, terrain.range, terrain.heights.region(), terrain.layers.len());
        match changed.filter(|_| layout(terrain) == layout(&self.terrain)) {
            Some(Region { min, max }) => {
                let last = terrain.heights.region().max;
                let changed = Region { min, max: [max[0].min(last[0]), max[1].min(last[1])] };
                self.terrain.update_from(terrain, changed);
                self.update_blocks(changed);
            }
            None => *self = Self { lowest_solid: self.lowest_solid, ..Self::new(terrain) },
        }
    }

    pub(crate) fn set_layers(&mut self, layers: &[TerrainLayer]) {
        self.terrain.layers = layers.to_vec();
    }

    fn update_blocks(&mut self, samples: Region) {
        let Self { terrain, blocks, last_block, .. } = self;
        let cliff = CLIFF_SLOPE * terrain.cell / (terrain.range.1 - terrain.range.0) * 65535.0;
        let min = samples.min.map(|sample| sample.saturating_sub(1) / BLOCK);
        let max = [0, 1].map(|axis| (samples.max[axis] / BLOCK).min(last_block[axis]));
        for [across, down] in (Region { min, max }).points() {
            let (mut peak, mut steepest, mut row_before) = (0, 0, [0; BLOCK + 1]);
            for z in 0..=BLOCK {
                let row: [u16; BLOCK + 1] =
                    std::array::from_fn(|x| terrain.heights.get(across * BLOCK + x, down * BLOCK + z));
                for x in 0..=BLOCK {
                    peak = peak.max(row[x]);
                    steepest = steepest.max(row[x].abs_diff(row[x.max(1) - 1]));
                    steepest = steepest.max(if z > 0 { row[x].abs_diff(row_before[x]) } else { 0 });
                }
                row_before = row;
            }
            blocks[down * (last_block[0] + 1) + across] =
                Block { max_height: terrain.metres(peak), has_cliff: f32::from(steepest) > cliff };
        }
    }

    #[inline]
    fn block(&self, [across, down]: [i32; 2]) -> Block {
        let (across, down) =
            ((across.max(0) as usize).min(self.last_block[0]), (down.max(0) as usize).min(self.last_block[1]));
        self.blocks[down * (self.last_block[0] + 1) + across]
    }

    #[inline]
    pub(crate) fn height(&self, point: Vec3) -> f32 {
        self.terrain.height_at(point.x, point.z)
    }

    /// The corners of where the middle of a body of this radius can be.
    #[inline]
    pub(crate) fn area_for(&self, radius: f32) -> [Vec2; 2] {
        let [min, max] = self.area;
        let margin = Vec2::splat(radius).min((max - min) * 0.5);
        [min + margin, max - margin]
    }

    pub(crate) fn holds(&self, place: Vec2, radius: f32) -> bool {
        (place - radius).cmpge(self.area[0]).all() && place.cmple(self.area[1] - radius).all()
    }

    /// The nearest place at which a body of this radius is on the map.
    pub(crate) fn clamped(&self, place: Vec2, radius: f32) -> Vec2 {
        let [min, max] = self.area_for(radius);
        Vec2::new(clamp_or_min(place.x, min.x, max.x), clamp_or_min(place.y, min.y, max.y))
    }

    #[inline]
    pub(crate) fn has_holes(&self) -> bool {
        self.terrain.is_absent || !self.terrain.holes.is_empty()
    }

    #[inline]
    pub(crate) fn is_underground(&self, point: Vec3) -> bool {
        self.has_holes() && point.y < self.height(point) - UNDERGROUND_DEPTH
    }

    /// The height of the kill plane under the level.
    pub(crate) fn kill_height(&self) -> f32 {
        if self.terrain.is_absent { self.lowest_solid - KILL_DEPTH_INDOORS } else { self.terrain.range.0 - KILL_DEPTH }
    }

    /// The lowest that feet can be here: the ground's height, unless they are in a hole or have come down through one.
    #[inline]
    pub(crate) fn min_feet_height(&self, feet: Vec3) -> f32 {
        let is_free = self.is_underground(feet) || self.terrain.is_hole_at(feet.x, feet.z);
        if is_free { self.kill_height() } else { self.height(feet) }
    }

    /// Visits the triangles in `region` that collide with the whole cylinder, as props do: the rims of holes, and all
    /// triangles once its `feet` are underground.
    pub(super) fn for_each_convex(&self, feet: Vec3, region: &Aabb, mut visit: impl FnMut(&Convex)) {
        if self.terrain.holes.is_empty() {
            return;
        }
        let (terrain, underground) = (&self.terrain, self.is_underground(feet));
        let half = terrain.cell * 0.5;
        let Some(cells) = terrain.cells_within(region.min.xz() - half, region.max.xz() + half) else { return };
        let around =
            |Region { min, max }| Region { min: min.map(|at| at.saturating_sub(1)), max: max.map(|at| at + 1) };
        if !underground && terrain.holes.tiles_within(around(cells)).next().is_none() {
            return;
        }
        for [x, z] in cells.points().filter(|&[x, z]| !terrain.is_hole(x, z)) {
            if underground || around(Region { min: [x, z], max: [x, z] }).points().any(|[x, z]| terrain.is_hole(x, z)) {
                let [first, east, south, last] = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]]
                    .map(|[x, z]| Vec3::new(x as f32 * terrain.cell, terrain.height_of(x, z), z as f32 * terrain.cell));
                visit(&Convex::Triangle([first, south, east]));
                visit(&Convex::Triangle([east, south, last]));
            }
        }
    }

    /// Whether there may be a cliff here that rises above the bottom of `bounds`.
    pub(crate) fn has_cliff(&self, bounds: &Aabb) -> bool {
        let side = self.terrain.cell * BLOCK as f32;
        let block = |metres: f32, axis: usize| ((metres / side) as usize).min(self.last_block[axis]) as i32;
        (block(bounds.min.z, 1)..=block(bounds.max.z, 1)).any(|down| {
            (block(bounds.min.x, 0)..=block(bounds.max.x, 0))
                .map(|across| self.block([across, down]))
                .any(|block| block.has_cliff && block.max_height > bounds.min.y)
        })
    }

    /// False only if a ring round `centre` stays more than the skin from all ground that is steeper than `floor`,
    /// all along `motion`. It costs far less than the ring's rays.
    pub(super) fn may_meet_cliff(&self, centre: Vec3, radius: f32, motion: Vec3, floor: f32) -> bool {
        // More than the skin and a ray's rounding.
        const SLACK: f32 = 0.02;
        let (path, reach) =
            (Aabb { min: centre.min(centre + motion), max: centre.max(centre + motion) }, radius + SLACK);
        let Some((peak, slope)) = self.peak_and_slope(&expanded(path, Vec3::splat(reach))) else { return true };
        let secant = (1.0 + slope * slope).sqrt();
        let least_height = || {
            let [start, end] = [centre, centre + motion].map(|point| point.y - self.height(point));
            // The ground can rise only so fast from under either end.
            (start + end - motion.y.abs() - slope * motion.xz().length()) * 0.5 - slope * reach
        };
        secant * floor > 0.99 && path.min.y - peak < SLACK * secant && least_height() < SLACK * secant
    }

    /// The highest point and the steepest slope, as rise over run, of the cells under `bounds`. None if there are more
    /// than a few.
    fn peak_and_slope(&self, bounds: &Aabb) -> Option<(f32, f32)> {
        const MAX_CELLS: usize = 4;
        let (terrain, heights) = (&self.terrain, &self.terrain.heights);
        let cell = |metres: f32, samples: usize| (((metres / terrain.cell) as i32).max(0) as usize).min(samples - 2);
        let [min, max] = [bounds.min, bounds.max].map(|at| [cell(at.x, heights.width()), cell(at.z, heights.depth())]);
        let [across, down] = [0, 1].map(|axis| max[axis].saturating_sub(min[axis]) + 1);
        if across.max(down) > MAX_CELLS {
            return None;
        }
        let (mut peak, mut steepest, mut before) = (0, 0, [0_i64; MAX_CELLS + 1]);
        for z in 0..=down {
            let mut row = [0; MAX_CELLS + 1];
            for x in 0..=across {
                row[x] = i64::from(heights.get(min[0] + x, min[1] + z));
                peak = peak.max(row[x]);
                if x > 0 && z > 0 {
                    let (first, east, south, last) = (before[x - 1], before[x], row[x - 1], row[x]);
                    steepest = steepest.max((east - first).pow(2) + (south - first).pow(2));
                    steepest = steepest.max((last - south).pow(2) + (last - east).pow(2));
                }
            }
            before = row;
        }
        let unit = (terrain.range.1 - terrain.range.0) / 65535.0;
        Some((terrain.metres(peak as u16), (steepest as f32).sqrt() * unit / terrain.cell))
    }

    /// Where a ray first passes into the ground from above, in lengths of `direction`, and the normal there.
    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<(f32, Vec3)> {
        self.raycast_faces(Faces::Top, origin, direction, max)
    }

    pub(crate) fn raycast_faces(&self, faces: Faces, origin: Vec3, direction: Vec3, max: f32) -> Option<(f32, Vec3)> {
        if self.terrain.is_absent {
            return None;
        }
        let (low, high) = self.terrain.range;
        let map = Aabb { min: Vec3::new(0.0, low - 1.0, 0.0), max: Vec3::new(self.size.x, high + 1.0, self.size.y) };
        let inside = |point: Vec3| map.min.cmple(point).all() && point.cmple(map.max).all();
        let stretch = if inside(origin) && inside(origin + direction * max) {
            (0.0, max)
        } else {
            map.clip_ray(origin, direction).map(|(enter, leave)| (enter, leave.min(max)))?
        };
        let on_map = || inside(origin.with_y(low));
        let below = faces == Faces::Both && self.is_underground(origin) && on_map();
        let mut ray = TerrainRay { origin, direction, faces, above: false, below };
        if (stretch.1 - stretch.0) * (direction.x.abs() + direction.z.abs()) < self.terrain.cell {
            return self.raycast_cells(&mut ray, stretch);
        }
        for (block, enter, leave) in GridTraversal::new(origin, direction, self.terrain.cell * BLOCK as f32, stretch) {
            let peak = self.block(block).max_height;
            let (first, last) = (origin.y + direction.y * enter, origin.y + direction.y * leave);
            if first > peak && last > peak {
                (ray.above, ray.below) = (true, false);
            } else if let Some(hit) = self.raycast_cells(&mut ray, (enter, leave)) {
                return Some(hit);
            }
        }
        None
    }

    #[inline]
    fn raycast_cells(&self, ray: &mut TerrainRay, stretch: (f32, f32)) -> Option<(f32, Vec3)> {
        let (terrain, origin, direction) = (&self.terrain, ray.origin, ray.direction);
        let heights = &terrain.heights;
        for ([x, z], enter, leave) in GridTraversal::new(origin, direction, terrain.cell, stretch) {
            let (x, z) = ((x.max(0) as usize).min(heights.width() - 2), (z.max(0) as usize).min(heights.depth() - 2));
            if self.has_holes() && ray.faces != Faces::Uncut && terrain.is_hole(x, z) {
                // The next cell finds out on which side of the ground it leaves.
                (ray.above, ray.below) = (false, ray.faces == Faces::Both);
                continue;
            }
            let samples = [heights.get(x, z), heights.get(x + 1, z), heights.get(x, z + 1), heights.get(x + 1, z + 1)];
            let peak = terrain.metres(samples[0].max(samples[1]).max(samples[2].max(samples[3])));
            if origin.y + direction.y * if direction.y < 0.0 { leave } else { enter } > peak {
                (ray.above, ray.below) = (true, false);
                continue;
            }
            let corner = Vec3::new(x as f32, 0.0, z as f32) * terrain.cell;
            let corners = samples.map(|sample| terrain.metres(sample));
            if let Some(hit) = ray.intersect_cell(origin - corner, corners, terrain.cell, (enter, leave)) {
                return Some(hit);
            }
        }
        None
    }
}

struct TerrainRay {
    origin: Vec3,
    direction: Vec3,
    faces: Faces,
    /// Whether it has been above the ground yet, or since the last hole.
    above: bool,
    /// Whether it may be underground, where the underside stops it.
    below: bool,
}

impl TerrainRay {
    /// `origin` is measured from the cell's first corner.
    fn intersect_cell(&mut self, origin: Vec3, corners: [f32; 4], side: f32, span: (f32, f32)) -> Option<(f32, Vec3)> {
        let (enter, leave) = span;
        let [first, east, south, last] = corners;
        let (past_diagonal, towards) = (origin.x + origin.z - side, self.direction.x + self.direction.z);
        let crossing = -past_diagonal / towards;
        let split = if enter < crossing && crossing < leave { crossing } else { leave };
        for (from, to) in [(enter, split), (split, leave)] {
            if from >= to {
                continue;
            }
            let (base, rise_x, rise_z) = if past_diagonal + towards * (from + to) * 0.5 <= 0.0 {
                (first, east - first, south - first)
            } else {
                (east + south - last, last - south, last - east)
            };
            let up = Vec3::new(-rise_x / side, 1.0, -rise_z / side);
            let (clearance, rate) = (up.dot(origin.with_y(origin.y - base)), up.dot(self.direction));
            self.above |= clearance + rate * from >= -ON_SURFACE * (1.0 + up.x.abs() + up.z.abs());
            self.below &= !self.above;
            if self.below && clearance + rate * to >= 0.0 {
                return Some(((-clearance / rate).max(from), -up.normalize()));
            }
            // The threshold on the rate lets a body slide along the plane that it rests on.
            if self.above && rate < -1e-6 * up.length_squared() && clearance + rate * to <= 0.0 {
                return Some(((-clearance / rate).max(from), up.normalize()));
            }
            self.above |= clearance + rate * to >= 0.0;
        }
        None
    }
}
