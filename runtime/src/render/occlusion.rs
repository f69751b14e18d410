//! Occlusion culling behind hills, from the terrain's horizon in each direction from the eye.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{bounds::Aabb, project::Terrain};

const SECTORS: usize = 360;
const RINGS: usize = 32;
const FIRST_RING: f32 = 6.0;
const RING_GROWTH: f32 = 1.14;
/// How much lower the terrain is taken to be, in metres and for each metre away, since it is drawn coarser than it is.
const MARGIN: (f32, f32) = (0.2, 0.008);

pub(super) struct HorizonOcclusion {
    eye: Vec3,
    /// For each sector and ring, the steepest slope from the eye that the terrain blocks across the whole sector.
    slopes: Vec<[f32; RINGS]>,
}

impl HorizonOcclusion {
    /// None where one might see under the terrain.
    pub(super) fn new(terrain: &Terrain, eye: Vec3) -> Option<Self> {
        let has_holes = terrain.holes.tiles_within(terrain.heights.region()).next().is_some();
        if has_holes || eye.y < terrain.height_at(eye.x, eye.z) {
            return None;
        }
        let size = terrain.size();
        let along = |edge: usize| {
            let (direction, mut distance) =
                (Vec2::from_angle(edge as f32 * TAU / SECTORS as f32), FIRST_RING / RING_GROWTH);
            [(); RINGS].map(|()| {
                distance *= RING_GROWTH;
                let position = eye.xz() + direction * distance;
                let is_inside = position.cmpge(Vec2::ZERO).all() && position.cmple(size).all();
                let height = if is_inside { terrain.height_at(position.x, position.y) } else { f32::MIN };
                (height - MARGIN.0 - eye.y) / distance - MARGIN.1
            })
        };
        let edges: Vec<[f32; RINGS]> = (0..=SECTORS).map(along).collect();
        let between = |edges: &[[f32; RINGS]]| {
            let mut steepest = f32::MIN;
            std::array::from_fn(|ring| {
                steepest = steepest.max(edges[0][ring].min(edges[1][ring]));
                steepest
            })
        };
        Some(Self { eye, slopes: edges.windows(2).map(between).collect() })
    }

    pub(super) fn occludes(&self, bounds: Aabb) -> bool {
        let (offset, radius) = ((bounds.centre() - self.eye).xz(), (bounds.max - bounds.min).xz().length() * 0.5);
        let (distance, top) = (offset.length(), bounds.max.y - self.eye.y);
        let nearest = distance - radius;
        if !(FIRST_RING..f32::MAX).contains(&nearest) {
            return false;
        }
        let ring = (((nearest / FIRST_RING).ln() / RING_GROWTH.ln()) as usize).min(RINGS - 1);
        let rise = top / if top > 0.0 { nearest } else { distance + radius };
        let (middle, half) = (offset.to_angle() + 2.0 * TAU, (radius / distance).asin());
        let [first, last] = [middle - half, middle + half].map(|angle| (angle / TAU * SECTORS as f32) as usize);
        (first..=last).all(|sector| self.slopes[sector % SECTORS][ring] > rise)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_can_be_seen_is_hidden_and_most_of_the_rest_is() {
        let hills =
            |position: Vec2| 9.0 * (position.x * 0.06).sin() * (position.y * 0.045).cos() + (position.x * 0.4).sin();
        let terrain = Terrain::shaped(257, 257, 1.0, (-20.0, 20.0), hills);
        let above = |x: f32, z: f32, metres: f32| Vec3::new(x, terrain.height_at(x, z) + metres, z);
        let eye = above(105.0, 120.0, 1.7);
        let occlusion = HorizonOcclusion::new(&terrain, eye).unwrap();
        let is_seen = |point: Vec3| {
            (1..400).map(|step| eye.lerp(point, step as f32 / 400.0)).all(|at| at.y > terrain.height_at(at.x, at.z))
        };
        let (mut out_of_sight, mut hidden) = (0, 0);
        for top in (0..900).map(|index| above((index % 30 * 8 + 5) as f32, (index / 30 * 8 + 5) as f32, 2.0)) {
            let hides =
                occlusion.occludes(Aabb { min: top - Vec3::new(0.5, 2.0, 0.5), max: top + Vec3::new(0.5, 0.0, 0.5) });
            assert!(!(hides && is_seen(top)), "{top}");
            (out_of_sight, hidden) = (out_of_sight + u32::from(!is_seen(top)), hidden + u32::from(hides));
        }
        assert!(hidden * 4 > out_of_sight * 3 && hidden > 200, "{hidden} of {out_of_sight}");
    }
}
