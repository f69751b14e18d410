//! Sculpts a level's ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Terrain, TerrainLayer};

use super::area::Area;
use crate::{
    maths::{curve, heading, lerp, phases, smoothstep},
    random::Random,
};

const RANGE: (f32, f32) = (-64.0, 256.0);

pub(crate) struct TerrainBuilder {
    /// Along each side.
    samples: usize,
    cell: f32,
    /// The height that it began at.
    base_height: f32,
    heights: Vec<f32>,
    random: Random,
}

/// One of the kit's grounds, of which a copy covers `size` metres.
pub(crate) fn layer(name: &str, size: f32) -> TerrainLayer {
    TerrainLayer { texture: format!("assets/ground/{name}.png").into(), size, ..TerrainLayer::default() }
}

impl TerrainBuilder {
    /// A square that swells by `swell` metres either way from `height`.
    pub(crate) fn rolling(random: Random, samples: usize, cell: f32, height: f32, swell: f32) -> Self {
        let mut terrain = Self { samples, cell, base_height: height, heights: vec![0.0; samples * samples], random };
        terrain
            .shape(|point, _| height + swell * (random.noise(point / 26.0) + 0.3 * random.fork(1).noise(point / 9.0)));
        terrain
    }

    /// Gives each point a new height, from the one it has.
    pub(crate) fn shape(&mut self, height: impl Fn(Vec2, f32) -> f32) {
        for (index, sample) in self.heights.iter_mut().enumerate() {
            *sample =
                height(Vec2::new((index % self.samples) as f32, (index / self.samples) as f32) * self.cell, *sample);
        }
    }

    /// Brings the ground to an area's heights, with a bank `bank` metres wide around it.
    pub(crate) fn level(&mut self, area: &Area, bank: f32) {
        self.shape(|point, height| {
            let (distance, wanted) = area.nearest(point);
            lerp(height, wanted, smoothstep(bank, 0.0, distance))
        });
    }

    /// Raises a flat top with ragged cliffs, `cliff` metres wide, that never cut into the area.
    pub(crate) fn mesa(&mut self, area: &Area, cliff: f32) {
        let random = self.random.fork(2);
        self.shape(|point, height| {
            let (distance, top) = area.nearest(point);
            let down = (distance - 2.5 * (crags(random, point) + 1.0)) / cliff;
            let fraction = curve(down, &[(0.0, 1.0), (0.36, 0.55), (0.55, 0.5), (1.0, 0.06), (1.9, 0.0)]);
            height.max(lerp(height, top, fraction))
        });
    }

    /// Walls a floor in with a cliff `cliff` metres high. `beyond` gives the further rise at each distance outside it.
    pub(crate) fn enclose(&mut self, floor: &Area, cliff: f32, beyond: &[(f32, f32)]) {
        let (random, usual) = (self.random.fork(3), self.base_height);
        self.shape(|point, height| {
            let distance = floor.distance(point) - 1.5 * random.fork(2).noise(point / 16.0);
            let ragged = distance - 2.0 * crags(random, point);
            // Crags make ramps here and there, so they only buttress a sheer face, which nothing climbs.
            let wall = cliff * (0.3 * smoothstep(0.5, 3.5, ragged) + 0.7 * smoothstep(3.2, 5.8, distance));
            let terraces = curve(ragged - 7.0 * smoothstep(8.0, 24.0, distance) * random.noise(point / 24.0), beyond);
            // A wall that began at the bed of a river could be stepped onto from its bank.
            let foot = lerp(height, height.max(usual), smoothstep(0.0, 3.0, distance));
            foot + (wall + terraces) * (1.0 + 0.15 * random.fork(1).noise(point / 40.0))
        });
    }

    /// Takes the saw teeth off the edges of cliffs that run across the grid.
    pub(crate) fn soften(&mut self) {
        for step in [1, self.samples] {
            let before = self.heights.clone();
            for (index, sample) in self.heights.iter_mut().enumerate() {
                if (1..self.samples - 1).contains(&(index / step % self.samples)) {
                    *sample = 0.56 * before[index] + 0.22 * (before[index - step] + before[index + step]);
                }
            }
        }
    }

    /// A summit with a shoulder to its east and west, whose sides fall `steepness` metres in each metre.
    pub(crate) fn mountain(&mut self, summit: [f32; 3], steepness: f32) {
        let (summit, lean) = (Vec3::from(summit), self.random.at(summit[0] as i32, 0) - 0.5);
        for (aside, fraction) in [(0.0, 1.0), (0.24, 0.86), (-0.33, 0.72)] {
            let shift = Vec3::new(aside * lean.signum(), fraction - 1.0, aside * lean) * summit.y;
            self.peak(summit + shift, steepness);
        }
    }

    /// Flat faces that meet in sharp ridges.
    fn peak(&mut self, summit: Vec3, steepness: f32) {
        let mut random = self.random.fork(summit.x as u32);
        let twist = random.unit();
        let faces: Vec<Vec2> =
            phases(5).map(|turn| heading(twist + turn + 0.04 * random.signed()) * random.between(0.85, 1.3)).collect();
        self.shape(|point, height| {
            let offset = point - summit.xz();
            let out = faces.iter().map(|face| face.dot(offset)).fold(0.0, f32::max);
            let gullies = random.noise(point / 17.0).abs() * 7.0 + random.fork(1).noise(point / 7.0).abs() * 2.0;
            height.max(summit.y - steepness * (out + gullies * smoothstep(0.0, 18.0, out)))
        });
    }

    pub(crate) fn finish(self, layers: Vec<TerrainLayer>) -> Terrain {
        let height = |point: Vec2| {
            let sample = (point / self.cell).round();
            self.heights[sample.y as usize * self.samples + sample.x as usize]
        };
        Terrain { layers, ..Terrain::shaped(self.samples, self.samples, self.cell, RANGE, height) }
    }
}

/// From about -1 to 1: buttresses with clefts between them.
fn crags(random: Random, point: Vec2) -> f32 {
    (2.2 * random.noise(point / 9.0).abs() - 0.9 + 0.3 * random.fork(1).noise(point / 4.0)).clamp(-1.0, 1.0)
}
