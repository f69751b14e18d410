//! Seeded random numbers, and noise that repeats so that textures can tile.

use glam::{Vec2, Vec3};

use crate::maths::{floor_i32, heading, lerp, smoothstep};

/// A stream of numbers. The noise functions read its present state without moving it on.
#[derive(Clone, Copy)]
pub(crate) struct Random(u32);

/// The nearest of a set of scattered points.
pub(crate) struct VoronoiCell {
    /// From 0 to 1, the same all over the cell.
    pub(crate) shade: f32,
    /// From the cell's point to the point asked about.
    pub(crate) offset: Vec2,
    /// How far off the nearest border is, and which way.
    pub(crate) border: f32,
    pub(crate) outward: Vec2,
}

fn hash(value: u32) -> u32 {
    let value = (value ^ (value >> 16)).wrapping_mul(0x7feb_352d);
    let value = (value ^ (value >> 15)).wrapping_mul(0x846c_a68b);
    value ^ (value >> 16)
}

impl Random {
    /// Each asset has a stream of its own, so changing one never changes another.
    pub(crate) fn new(seed: u32, name: &str) -> Self {
        Self(name.bytes().fold(seed, |state, byte| hash(state ^ u32::from(byte))))
    }

    pub(crate) fn fork(self, branch: u32) -> Self {
        Self(hash(self.0 ^ hash(branch.wrapping_add(1))))
    }

    pub(crate) fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        self.at(0, 0)
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.unit())
    }

    pub(crate) fn signed(&mut self) -> f32 {
        self.between(-1.0, 1.0)
    }

    pub(crate) fn in_square(&mut self) -> Vec2 {
        Vec2::new(self.unit(), self.unit())
    }

    pub(crate) fn in_disc(&mut self) -> Vec2 {
        heading(self.unit()) * self.unit().sqrt()
    }

    pub(crate) fn in_cube(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    /// From 0 to 1, fixed for each point of a grid.
    pub(crate) fn at(self, x: i32, y: i32) -> f32 {
        let point = (x as u32).wrapping_mul(0x8da6_b343) ^ (y as u32).wrapping_mul(0xd816_3841);
        (hash(self.0 ^ point) >> 8) as f32 / (1 << 24) as f32
    }

    /// Smooth, from -1 to 1, with features about one unit across.
    pub(crate) fn noise(self, point: Vec2) -> f32 {
        blend_corners(point, |x, y| self.at(x, y))
    }

    /// Noise that repeats every unit, with `waves` features along each axis.
    pub(crate) fn tiled(self, point: Vec2, waves: [i32; 2]) -> f32 {
        let point = point * Vec2::new(waves[0] as f32, waves[1] as f32);
        blend_corners(point, |x, y| self.at(x.rem_euclid(waves[0]), y.rem_euclid(waves[1])))
    }

    /// Three sizes of tiled noise together.
    pub(crate) fn tiled_fbm(self, point: Vec2, waves: [i32; 2]) -> f32 {
        let octave = |times: i32| self.fork(times as u32).tiled(point + 0.37 * times as f32, waves.map(|n| n * times));
        0.62 * octave(1) + 0.33 * octave(2) + 0.17 * octave(5)
    }

    /// A Voronoi pattern that repeats every unit. Distances are in cells.
    pub(crate) fn voronoi(self, point: Vec2, counts: [i32; 2]) -> VoronoiCell {
        let point = point * Vec2::new(counts[0] as f32, counts[1] as f32);
        let near: [(Vec2, f32); 9] = std::array::from_fn(|index| {
            let (x, y) = (floor_i32(point.x) + index as i32 % 3 - 1, floor_i32(point.y) + index as i32 / 3 - 1);
            let (column, row) = (x.rem_euclid(counts[0]), y.rem_euclid(counts[1]));
            let jitter = Vec2::new(self.at(column, row), self.at(column + 999, row)) * 0.8 + 0.1;
            (point - Vec2::new(x as f32, y as f32) - jitter, self.at(column, row + 999))
        });
        let closer = |a: (Vec2, f32), b: (Vec2, f32)| if b.0.length_squared() < a.0.length_squared() { b } else { a };
        let (offset, shade) = near.into_iter().fold(near[0], closer);
        let mut cell = VoronoiCell { shade, offset, border: f32::MAX, outward: Vec2::Y };
        for (other, _) in near.into_iter().filter(|(other, _)| *other != offset) {
            let outward = (offset - other).normalize();
            let border = -((offset + other) * 0.5).dot(outward);
            if border < cell.border {
                (cell.border, cell.outward) = (border, outward);
            }
        }
        cell
    }
}

fn blend_corners(point: Vec2, corner: impl Fn(i32, i32) -> f32) -> f32 {
    let (x, y) = (floor_i32(point.x), floor_i32(point.y));
    let (across, up) = (smoothstep(0.0, 1.0, point.x - x as f32), smoothstep(0.0, 1.0, point.y - y as f32));
    let row = |y| lerp(corner(x, y), corner(x + 1, y), across);
    lerp(row(y), row(y + 1), up) * 2.0 - 1.0
}
