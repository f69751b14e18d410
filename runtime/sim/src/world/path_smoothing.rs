//! Path smoothing. A clearance map holds each terrain cell's distance from anything that could stop a walker, so no
//! walk is simulated. It is conservative, and the mover cuts the corners that remain.

use std::sync::OnceLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{bounds::Aabb, project::Terrain};

use super::World;
use crate::{maths::floor, nav::DIRECT_RANGE};

const TILE: usize = 32;
/// Clearance is capped at this many cells.
const MAX_CLEARANCE: usize = 8;
const SIDE: usize = TILE + 2 * MAX_CLEARANCE;
/// Metres from the terrain within which a point counts as on it.
const ON_GROUND: f32 = 0.5;

/// The distance in cells to the nearest blocked cell, counting a diagonal step as one.
type Clearances = [u8; TILE * TILE];

/// Each tile is built when a path first crosses it.
pub(super) struct ClearanceMap {
    tiles_along: [usize; 2],
    tiles: Vec<OnceLock<Box<Clearances>>>,
}

impl ClearanceMap {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let tiles_along = [terrain.heights.width(), terrain.heights.depth()].map(|samples| samples.div_ceil(TILE));
        Self { tiles_along, tiles: vec![OnceLock::new(); tiles_along[0] * tiles_along[1]] }
    }

    /// Drops the points of `path` that a walker of this radius can do without. Its ends stay.
    pub(super) fn smooth_path(&self, world: &World, path: &mut Vec<Vec3>, radius: f32) {
        let is_on_ground = |place: Vec3| (place.y - world.ground.height(place)).abs() < ON_GROUND;
        let mut kept = 0;
        for index in 1..path.len() {
            let from = path[kept];
            let is_needless = path.get(index + 1).is_some_and(|&to| {
                from.distance_squared(to) < DIRECT_RANGE * DIRECT_RANGE
                    && self.is_open(world, from.xz(), to.xz(), radius)
                    && is_on_ground(from)
                    && is_on_ground(to)
            });
            if !is_needless {
                kept += 1;
                path[kept] = path[index];
            }
        }
        path.truncate(kept + 1);
    }

    fn is_open(&self, world: &World, from: Vec2, to: Vec2, radius: f32) -> bool {
        let cell = world.terrain().cell;
        let (start, (direction, length)) = (from / cell, ((to - from) / cell).normalize_and_length());
        // The cell that it stands in may give no room at all.
        let (taken, mut gone) = (radius / cell + 1.0, 0.0);
        while gone <= length {
            let room = f32::from(self.clearance(world, start + direction * gone)) - taken;
            if room < 0.25 {
                return false;
            }
            gone += room;
        }
        true
    }

    #[inline]
    fn clearance(&self, world: &World, cells: Vec2) -> u8 {
        let [x, z] = [floor(cells.x) as usize, floor(cells.y) as usize];
        if x / TILE >= self.tiles_along[0] || z / TILE >= self.tiles_along[1] {
            return 0;
        }
        let tile = &self.tiles[z / TILE * self.tiles_along[0] + x / TILE];
        tile.get_or_init(|| build_tile(world, [x / TILE * TILE, z / TILE * TILE]))[z % TILE * TILE + x % TILE]
    }
}

/// The tile that begins at this cell.
fn build_tile(world: &World, first: [usize; 2]) -> Box<Clearances> {
    let (terrain, corner) = (world.terrain(), first.map(|cell| cell as i32 - MAX_CLEARANCE as i32));
    let is_open = |x: usize, z: usize| match [corner[0] + x as i32, corner[1] + z as i32].map(usize::try_from) {
        [Ok(x), Ok(z)] => is_open_cell(world, x, z),
        _ => false,
    };
    let mut rows: [[u8; SIDE]; SIDE] =
        std::array::from_fn(|z| std::array::from_fn(|x| if is_open(x, z) { MAX_CLEARANCE as u8 } else { 0 }));

    let origin = Vec3::new(corner[0] as f32, 0.0, corner[1] as f32) * terrain.cell;
    let column = Aabb { min: origin.with_y(f32::MIN), max: (origin + SIDE as f32 * terrain.cell).with_y(f32::MAX) };
    world.solids.query_bounds(&column, |id, _| {
        let range = world.entities[&id].world_bounds;
        let cell =
            |point: Vec3| ((point - origin).xz() / terrain.cell).to_array().map(|at| (at as usize).min(SIDE - 1));
        let (min, max) = (cell(range.min), cell(range.max));
        rows[min[1]..=max[1]].iter_mut().for_each(|row| row[min[0]..=max[0]].fill(0));
    });

    // A two-pass distance transform: from the neighbours before each cell, and then, reversed, from those after it.
    for _ in 0..2 {
        for z in 0..SIDE {
            for x in 0..SIDE {
                let (above, left) = (&rows[z.max(1) - 1], x.max(1) - 1);
                let least = above[left].min(above[x]).min(above[(x + 1).min(SIDE - 1)]).min(rows[z][left]);
                rows[z][x] = rows[z][x].min(least + 1);
            }
        }
        rows.as_flattened_mut().reverse();
    }
    Box::new(std::array::from_fn(|index| rows[index / TILE + MAX_CLEARANCE][index % TILE + MAX_CLEARANCE]))
}

/// On the map, not a hole, dry, and well short of too steep.
fn is_open_cell(world: &World, x: usize, z: usize) -> bool {
    let terrain = world.terrain();
    if x + 1 >= terrain.heights.width() || z + 1 >= terrain.heights.depth() || terrain.is_hole(x, z) {
        return false;
    }
    let corners = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]].map(|[x, z]| terrain.height_of(x, z));
    let [first, east, south, last] = corners;
    let rises = [Vec2::new(east - first, south - first), Vec2::new(last - south, last - east)];
    let min_floor_y = world.defs.player_size.min_floor_y;
    let steepest_squared = (1.0 / (min_floor_y * min_floor_y) - 1.0) * terrain.cell * terrain.cell * 0.9;
    let middle = Vec3::new((x as f32 + 0.5) * terrain.cell, first, (z as f32 + 0.5) * terrain.cell);
    rises.iter().all(|rise| rise.length_squared() < steepest_squared)
        && world.surface_at(middle).is_none_or(|surface| corners.iter().all(|&height| height > surface))
}
