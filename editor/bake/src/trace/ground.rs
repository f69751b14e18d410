//! Rays against the terrain. They march in steps that grow with distance, since light needs far hills only roughly.

use glam::{Vec2, Vec3, vec3};
use ridgeline_formats::{
    bounds::Aabb,
    project::{Region, TILE, Terrain},
};
use ridgeline_scene::scene_terrain::{Dirty, SceneTerrain};

use super::{
    Ray,
    finish::{colour_of, mean, whole_picture},
};

/// Metres beyond which the ground casts no shadow.
const REACH: f32 = 1000.0;

#[derive(Clone, Copy)]
pub(crate) struct GroundTile {
    pub bounds: Aabb,
    pub albedo: Vec3,
}

pub(crate) struct Ground {
    pub terrain: Terrain,
    /// Each layer's albedo.
    colours: Vec<Vec3>,
    /// Row by row.
    tiles: Vec<GroundTile>,
    last_tile: [usize; 2],
    top: f32,
    cells: [usize; 2],
    cells_in_a_metre: f32,
}

impl Ground {
    /// Also returns a box round what differs from `before`.
    pub(crate) fn new(scene: &SceneTerrain, before: Option<Self>, dirty: Dirty) -> (Self, Option<Aabb>) {
        let (terrain, everywhere) = (scene.data.clone(), whole_picture());
        let colours = Vec::from_iter(scene.textures.iter().map(|(image, _)| mean(Some(image), &everywhere, colour_of)));
        let last_tile = terrain.heights.region().max.map(|sample| (sample - 1) / TILE);
        let (mut tiles, changed) = match (before, dirty) {
            (Some(before), Dirty::Samples(Region { min, max })) => {
                let max = [0, 1].map(|axis| (max[axis] / TILE).min(last_tile[axis]));
                (before.tiles, Region { min: min.map(|sample| sample.saturating_sub(1) / TILE), max })
            }
            (Some(before), _) if before.terrain == terrain && before.colours == colours => return (before, None),
            _ => (Vec::new(), Region { min: [0; 2], max: last_tile }),
        };
        let mut boxes = Vec::new();
        for at @ [x, z] in changed.points() {
            let tile = GroundTile::new(&terrain, &colours, at);
            boxes.push(tile.bounds);
            match tiles.get_mut(z * (last_tile[0] + 1) + x) {
                Some(old) => boxes.push(std::mem::replace(old, tile).bounds),
                None => tiles.push(tile),
            }
        }
        let top = tiles.iter().map(|tile| tile.bounds.max.y).fold(f32::MIN, f32::max);
        let (cells, cells_in_a_metre) = (terrain.heights.region().max, terrain.cell.recip());
        (
            Self { terrain, colours, tiles, last_tile, top, cells, cells_in_a_metre },
            boxes.into_iter().reduce(Aabb::union),
        )
    }

    pub(crate) fn hash(&self) -> u64 {
        let (terrain, mut hasher) = (&self.terrain, xxhash_rust::xxh3::Xxh3::new());
        for at in terrain.heights.region().tiles().points() {
            hasher.update(terrain.heights.tile(at).map(u16::to_le_bytes).as_flattened());
            hasher.update(terrain.holes.tile(at).map_or(&[0][..], |holes| &holes[..]));
        }
        let tiles = Vec::from_iter(self.tiles.iter().map(|tile| (tile.bounds, tile.albedo)));
        ridgeline_formats::text::stable_hash(&(hasher.digest(), tiles))
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = ([usize; 2], &GroundTile)> {
        Region { min: [0; 2], max: self.last_tile }.points().zip(&self.tiles)
    }

    /// Past the edge, this gives the edge.
    pub(crate) fn tile_under(&self, point: Vec3) -> [usize; 2] {
        let along = |metres: f32, axis: usize| ((metres / self.terrain.cell) as usize / TILE).min(self.last_tile[axis]);
        [along(point.x, 0), along(point.z, 1)]
    }

    pub(crate) fn albedo_at(&self, point: Vec3) -> Vec3 {
        let [x, z] = self.tile_under(point);
        self.tiles[z * (self.last_tile[0] + 1) + x].albedo
    }

    /// As it is shaded, which is smoother than its triangles.
    pub(crate) fn normal_at(&self, Vec2 { x, y: z }: Vec2) -> Vec3 {
        let (cell, height) = (self.terrain.cell, |x, z| self.terrain.height_at(x, z));
        vec3(height(x - cell, z) - height(x + cell, z), 2.0 * cell, height(x, z - cell) - height(x, z + cell))
            .normalize()
    }

    /// As `Terrain::height_at`, but quicker where a cell's corners are in one tile.
    #[inline(always)]
    fn height_under(&self, point: Vec3) -> f32 {
        let terrain = &self.terrain;
        let [across, down] = [point.x, point.z].map(|metres| metres * self.cells_in_a_metre);
        let (x, z) = (across as u32 as usize, down as u32 as usize);
        if across.min(down) < 0.0
            || x >= self.cells[0]
            || z >= self.cells[1]
            || x % TILE == TILE - 1
            || z % TILE == TILE - 1
        {
            return terrain.height_at(point.x, point.z);
        }
        let (tile, first) = (terrain.heights.tile([x / TILE, z / TILE]), z % TILE * TILE + x % TILE);
        let [corner, east, south, far] = [0, 1, TILE, TILE + 1].map(|offset| f32::from(tile[first + offset]));
        let (u, v) = (across - x as u32 as f32, down - z as u32 as f32);
        let sample = corner
            + (east - corner) * u
            + (south - corner) * v
            + (far - east - south + corner) * (u + v - 1.0).max(0.0);
        terrain.range.0 + sample * (terrain.range.1 - terrain.range.0) * (1.0 / 65535.0)
    }

    /// The distance, and whether the ray was under the ground. Each step is at least `growth` times the way so far.
    #[inline]
    pub(super) fn cast(&self, ray: &Ray, length: f32, growth: f32) -> Option<(f32, bool)> {
        let clearance = |point: Vec3| point.y - self.height_under(point);
        let (end, least) = (length.min(REACH), self.terrain.cell * (0.6 + growth));
        let (mut along, mut gap) = (0.0_f32, clearance(ray.origin));
        // A ray that rises steeply gains on any slope that can be seen as ground.
        let stride = 1.0 / (1.5 * ray.direction.with_y(0.0).length() + ray.direction.y.abs() * 0.3);
        while along < end {
            let next = (along + least.max(along * growth).max(gap.abs() * stride)).min(end);
            let point = ray.at(next);
            let next_gap = clearance(point);
            if (next_gap < 0.0) != (gap < 0.0) {
                let distance = along + (next - along) * gap / (gap - next_gap);
                let crossing = ray.at(distance);
                if !self.terrain.is_hole_at(crossing.x, crossing.z) {
                    return Some((distance, gap < 0.0));
                }
            }
            if point.y > self.top && ray.direction.y >= 0.0 {
                return None;
            }
            (along, gap) = (next, next_gap);
        }
        // There is no sky under the ground.
        (length > REACH && gap < 0.0).then_some((REACH, true))
    }
}

impl GroundTile {
    fn new(terrain: &Terrain, colours: &[Vec3], tile: [usize; 2]) -> Self {
        let (min, last) = (tile.map(|index| index * TILE), terrain.heights.region().max);
        let samples = Region { min, max: [0, 1].map(|axis| (min[axis] + TILE).min(last[axis])) };
        let point =
            |[x, z]: [usize; 2]| vec3(x as f32 * terrain.cell, terrain.height_of(x, z), z as f32 * terrain.cell);
        let albedo = |at @ [x, z]: [usize; 2]| {
            let (point, painted) = (point(at), terrain.layer_weights(x, z).map(|weight| f32::from(weight) / 255.0));
            let slope = libm::acosf(terrain.normal_at(point.x, point.z).y).to_degrees();
            let holds =
                |rule: Option<(f32, f32)>, value: f32| rule.is_none_or(|(low, high)| (low..=high).contains(&value));
            let ruled = terrain
                .layers
                .iter()
                .rposition(|it| it.has_rule() && holds(it.slope, slope) && holds(it.height, point.y));
            let beneath = colours.get(ruled.unwrap_or(0)).copied().unwrap_or(Vec3::splat(0.3));
            colours.iter().zip(painted).fold(beneath, |sum, (&colour, weight)| sum + (colour - beneath) * weight)
        };
        let (sum, count) =
            samples.points().step_by(71).fold((Vec3::ZERO, 0.0), |(sum, count), at| (sum + albedo(at), count + 1.0));
        let bounds = Aabb::from_points(samples.points().map(point)).unwrap_or(Aabb::UNIT);
        Self { bounds, albedo: (sum / count).max(Vec3::ZERO) }
    }
}
