//! A vertex animation as a pack holds it. A point moves little between frames, so its steps deflate to under half the
//! size of its places.

use serde::{Deserialize, Serialize};

use super::mesh::{MorphFrame, MorphFrames};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredFrames {
    points_per_frame: usize,
    frames: Vec<MorphFrame>,
    /// For each axis, for each point, for each frame: the difference from the byte before.
    steps: Vec<u8>,
}

/// The index in `MorphFrames::points`, and the axis, of each step.
fn order(points_per_frame: usize, count: usize) -> impl Iterator<Item = (usize, usize)> {
    let of_point = move |point| (point..count).step_by(points_per_frame);
    (0..3).flat_map(move |axis| (0..points_per_frame.min(count)).flat_map(of_point).map(move |index| (index, axis)))
}

impl From<MorphFrames> for StoredFrames {
    fn from(MorphFrames { points_per_frame, frames, points }: MorphFrames) -> Self {
        let mut last = 0;
        let bytes = order(points_per_frame, points.len()).map(|(index, axis)| points[index][axis]);
        let steps = bytes.map(|byte| byte.wrapping_sub(std::mem::replace(&mut last, byte))).collect();
        Self { points_per_frame, frames, steps }
    }
}

impl From<StoredFrames> for MorphFrames {
    fn from(StoredFrames { points_per_frame, frames, steps }: StoredFrames) -> Self {
        let (mut points, mut last) = (vec![[0; 4]; steps.len() / 3], 0_u8);
        for ((index, axis), step) in order(points_per_frame, points.len()).zip(steps) {
            last = last.wrapping_add(step);
            points[index][axis] = last;
        }
        Self { points_per_frame, frames, points }
    }
}

#[cfg(test)]
mod tests {
    use miniz_oxide::deflate::compress_to_vec;

    use super::*;

    #[test]
    fn points_come_back_exactly_from_less_than_half_the_bytes() {
        let swing = |point: u32, frame: u32, axis: u32| {
            let rest = (point * 3 + axis).wrapping_mul(0x9e37_79b9) >> 24;
            (rest as f32 * 0.6 + 50.0 + 40.0 * (frame as f32 * 0.1 + (point / 20) as f32).sin()) as u8
        };
        let place = |frame, point| [swing(point, frame, 0), swing(point, frame, 1), swing(point, frame, 2), 0];
        let points = Vec::from_iter((0..60).flat_map(|frame| (0..200).map(move |point| place(frame, point))));
        let frames = MorphFrames { points_per_frame: 200, frames: Vec::new(), points };
        let bytes = postcard::to_allocvec(&frames).unwrap();
        assert_eq!(postcard::from_bytes::<MorphFrames>(&bytes).unwrap().points, frames.points);
        assert!(compress_to_vec(&bytes, 6).len() * 2 < compress_to_vec(frames.points.as_flattened(), 6).len());
    }

    #[test]
    fn counts_that_disagree_give_only_the_points_that_are_there() {
        for points_per_frame in [0, 2, usize::MAX] {
            let stored = StoredFrames { points_per_frame, frames: Vec::new(), steps: vec![1; 10] };
            assert_eq!(MorphFrames::from(stored).points.len(), 3);
        }
    }
}
