//! How much of the sky a point of a model can see, from depth maps taken all round it.

use glam::{Mat3, Vec3, vec3};

use super::atlas::rasterise;
use crate::maths::heading;

const WIDTH: usize = 128;
const VIEWS: usize = 36;
/// Each lookup asks only one of this many sets of views. Neighbouring texels ask the others, and are then averaged.
pub(super) const SETS: usize = 4;

pub(super) struct Occlusion {
    centre: Vec3,
    /// Depth pixels to the metre.
    scale: f32,
    /// Each view's axes as rows, with the third towards the viewer, and the nearest surface at each pixel.
    views: Vec<(Mat3, Vec<f32>)>,
}

impl Occlusion {
    pub(super) fn new(triangles: &[[Vec3; 3]]) -> Self {
        let points = || triangles.as_flattened().iter().copied();
        let centre = points().fold(Vec3::MAX, Vec3::min).midpoint(points().fold(Vec3::MIN, Vec3::max));
        let radius = points().map(|point| point.distance(centre)).fold(0.0, f32::max);
        let mut occlusion = Self { centre, scale: (WIDTH / 2 - 4) as f32 / radius, views: Vec::new() };
        for index in 0..VIEWS {
            let (y, out) = (1.0 - (2 * index + 1) as f32 / VIEWS as f32, heading(index as f32 * 0.382));
            let towards = vec3(out.x, 0.0, out.y) * (1.0 - y * y).sqrt() + Vec3::Y * y;
            let across = towards.any_orthonormal_vector();
            let axes = Mat3::from_cols(across, towards.cross(across), towards).transpose();
            let mut nearest = vec![f32::MIN; WIDTH * WIDTH];
            for triangle in triangles {
                let [a, b, c] = triangle.map(|point| occlusion.project(axes, point));
                if (b - a).cross(c - a).z > 0.0 {
                    rasterise([a, b, c].map(Vec3::truncate), 0.0, WIDTH, |pixel, _, weights| {
                        if weights.min_element() >= 0.0 {
                            nearest[pixel] = nearest[pixel].max(weights.dot(vec3(a.z, b.z, c.z)));
                        }
                    });
                }
            }
            occlusion.views.push((axes, nearest));
        }
        occlusion
    }

    fn project(&self, axes: Mat3, point: Vec3) -> Vec3 {
        axes * (point - self.centre) * self.scale + (WIDTH / 2) as f32
    }

    /// The light that arrives from one set of views, and the light that would with nothing in the way.
    pub(super) fn light(&self, point: Vec3, normal: Vec3, set: usize) -> [f32; 2] {
        let (lifted, mut arrived, mut possible) = (point + normal * (0.9 / self.scale), 0.0, 0.0);
        for (axes, nearest) in self.views.iter().skip(set).step_by(SETS) {
            let facing = axes.row(2).dot(normal);
            if facing > 0.0 {
                let seen = self.project(*axes, lifted);
                let pixel = (seen.y as usize).min(WIDTH - 1) * WIDTH + (seen.x as usize).min(WIDTH - 1);
                arrived += if nearest[pixel] < seen.z + 0.7 { facing } else { 0.0 };
                possible += facing;
            }
        }
        [arrived, possible]
    }
}
