//! Generates heights past the terrain's edge, so that the land runs on to the horizon.

use glam::Vec2;
use ridgeline_formats::project::Terrain;

/// Hills out there are this many times as wide as they are high.
const HILL_WIDTH: f32 = 9.0;

/// The terrain's edge as one loop, clockwise from sample (0, 0).
pub(super) struct TerrainEdge {
    last: [i32; 2],
    cell: f32,
    /// Prefix sums of the heights round the loop.
    sums: Vec<f64>,
    /// The standard deviation of the edge's heights, in metres.
    unevenness: f32,
}

impl TerrainEdge {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let [last_x, last_z] = terrain.heights.region().max;
        let (north, east) = ((0..last_x).map(|x| (x, 0)), (0..last_z).map(|z| (last_x, z)));
        let (south, west) = ((1..=last_x).rev().map(|x| (x, last_z)), (1..=last_z).rev().map(|z| (0, z)));
        let (mut sums, mut sum, mut squares) = (vec![0.0], 0.0, 0.0);
        for height in north.chain(east).chain(south).chain(west).map(|(x, z)| f64::from(terrain.height_of(x, z))) {
            (sum, squares) = (sum + height, squares + height * height);
            sums.push(sum);
        }
        let count = (sums.len() - 1) as f64;
        let unevenness = (squares / count - (sum / count).powi(2)).max(0.0).sqrt() as f32;
        Self { last: [last_x as i32, last_z as i32], cell: terrain.cell, sums, unevenness }
    }

    /// For a sample outside the terrain: an ever wider average of the edge, with hills as high as the edge's own.
    pub(super) fn height(&self, x: i32, z: i32) -> f32 {
        let [last_x, last_z] = self.last;
        let (edge_x, edge_z) = (x.clamp(0, last_x), z.clamp(0, last_z));
        let along = if z < 0 || x > last_x { edge_x + edge_z } else { 2 * (last_x + last_z) - edge_x - edge_z };
        let outside = Vec2::new((x - edge_x) as f32, (z - edge_z) as f32).length();
        let widening = [0.3, 0.6, 0.9, 1.2].map(|weight| self.mean(along, (outside * weight) as i32));
        // The width goes in steps, so that sculpting the edge doesn't slide the hills about.
        let width = (self.unevenness * HILL_WIDTH).max(48.0).log2().ceil().exp2();
        let hills = noise(Vec2::new(x as f32, z as f32) * self.cell / width) * self.unevenness * 1.5;
        widening.iter().sum::<f32>() / 4.0 + hills * (1.0 - (-outside * self.cell / width).exp())
    }

    fn mean(&self, middle: i32, reach: i32) -> f32 {
        let count = self.sums.len() as i32 - 1;
        let sum_to = |at: i32| {
            self.sums[at.rem_euclid(count) as usize] + f64::from(at.div_euclid(count)) * self.sums[count as usize]
        };
        ((sum_to(middle + reach + 1) - sum_to(middle - reach)) / f64::from(2 * reach + 1)) as f32
    }
}

/// Smooth variation from about -1 to 1, with crests about three units apart.
pub(super) fn noise(position: Vec2) -> f32 {
    let wave = |p: Vec2| (p.x + 1.8 * (p.y * 0.73).sin()).sin() * (p.y + 1.8 * (p.x * 0.61).sin()).sin();
    wave(position) * 0.65 + wave(position.perp() * 3.3 + 5.0) * 0.35
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_land_beyond_the_edge_starts_at_the_edge_and_stays_level_round_a_level_one() {
        let shaped = |height: fn(Vec2) -> f32| Terrain::shaped(65, 65, 1.0, (-64.0, 256.0), height);
        let terrain = shaped(|position| position.x * 0.3 + (position.y * 0.1).sin() * 5.0);
        let edge = TerrainEdge::new(&terrain);
        for along in 0..=64 {
            for (x, z) in [(along, -1), (65, along), (along, 65), (-1, along)] {
                assert!((edge.height(x, z) - terrain.height_at(x as f32, z as f32)).abs() < 0.3, "at {x}, {z}");
            }
        }
        let sea_bed = TerrainEdge::new(&shaped(|position| (20.0 - position.distance(Vec2::splat(32.0))).max(-5.0)));
        assert!([(-40, 9), (900, -3000), (70, 70)].iter().all(|&(x, z)| (sea_bed.height(x, z) + 5.0).abs() < 0.01));
    }
}
