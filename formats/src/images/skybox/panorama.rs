//! Converts an equirectangular panorama to a cube map. Its centre lies along -Z, and its top row is straight up.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use super::{MAX_FACE_SIDE, direction, pixel_centre};
use crate::images::Image;

pub(super) fn to_faces(image: &Image) -> [Image; 6] {
    let side = (image.width / 4).clamp(16, MAX_FACE_SIDE).next_multiple_of(2);
    // An image four times as wide as it is high shows only what lies above the horizon.
    let stretch = if image.width >= image.height * 4 { 2.0 } else { 1.0 };
    let blank = Image { width: side, height: side, pixels: vec![[0; 4]; (side * side) as usize] };
    let mut faces: [Image; 6] = std::array::from_fn(|_| blank.clone());
    let mut paint = |face: usize, x: u32, y: u32, u: f32, v: f32| {
        let u = if u < 0.0 { u + 1.0 } else { u - (u as u32) as f32 };
        let [red, green, blue, _] = image.sample(Vec2::new(u, (v * stretch).min(1.0)));
        faces[face].pixels[(y * side + x) as usize] = [red, green, blue, 255];
    };
    // The angles are what costs time, so each is worked out for a quarter of one face and mirrored to the rest.
    for y in 0..side / 2 {
        for x in 0..side / 2 {
            let [(front_u, front_v), (top_u, top_v)] = [5, 2].map(|face| {
                let towards = direction(face, pixel_centre(x, y, side));
                let flat = Vec2::new(towards.x, towards.z).length();
                (libm::atan2f(towards.x, -towards.z) / TAU, libm::atan2f(flat, towards.y) / PI)
            });
            let far_y = side - 1 - y;
            for (x, sign) in [(x, 1.0), (side - 1 - x, -1.0)] {
                for (face, centre) in [(5, 0.5), (0, 0.75), (4, 0.0), (1, 0.25)] {
                    paint(face, x, y, centre + sign * front_u, front_v);
                    paint(face, x, far_y, centre + sign * front_u, 1.0 - front_v);
                }
                for (top_y, bottom_y, u) in [(y, far_y, 0.5 + sign * top_u), (far_y, y, -sign * top_u)] {
                    paint(2, x, top_y, u, top_v);
                    paint(3, x, bottom_y, u, 1.0 - top_v);
                }
            }
        }
    }
    faces
}
