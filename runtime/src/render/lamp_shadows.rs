//! The shadows of lights that move: six views from each, in a row of one depth map.

use glam::{Mat4, Vec3, Vec4};
use three_d::Viewport;

/// The most lights that cast shadows in one frame.
pub(super) const ROWS: usize = 3;
/// These four must match `lamp_visibility` in `common.glsl`.
pub(super) const MAP_SIDE: u32 = 1536;
const FACE_SIDE: u32 = 256;
/// Leaves room round each view for filtering.
const ZOOM: f32 = 0.98;
/// The range divided by the distance to the near plane.
const DEPTH_RATIO: f32 = 200.0;

/// The place in the map and the transform of each view: along X and against it, and then Y and Z.
pub(super) fn views(position: Vec3, range: f32, row: usize) -> impl Iterator<Item = (Viewport, Mat4)> {
    (0..6).map(move |face| {
        let along = |axis: Vec3| axis.extend(-axis.dot(position));
        let [ahead, right, up] = [0, 1, 2].map(|turn| along(Vec3::AXES[(face / 2 + turn) % 3]));
        let ahead = if face % 2 == 0 { ahead } else { -ahead };
        let depth = (ahead * (DEPTH_RATIO + 1.0) - Vec4::W * 2.0 * range) / (DEPTH_RATIO - 1.0);
        let [x, y] = [face, row].map(|index| (index as u32 * FACE_SIDE) as i32);
        (
            Viewport { x, y, width: FACE_SIDE, height: FACE_SIDE },
            Mat4::from_cols(right * ZOOM, up * ZOOM, depth, ahead).transpose(),
        )
    })
}
