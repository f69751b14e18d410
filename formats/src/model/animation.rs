//! The frames of a skeleton, numbered through the whole file as morph frames are.

use std::ops::{Add, Mul, Range};

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Bone, BoneTransform};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SkeletalAnimation {
    takes: Vec<Take>,
}

/// One of the file's own animations.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Take {
    first_frame: usize,
    frame_count: usize,
    /// A track for each bone. Several variants stand in a row, or in a square if there are four or nine.
    variants: Vec<Vec<Track>>,
    /// Travel that is taken off the root bones with each frame, so that the clip stays on the spot.
    pub drift: Vec3,
    /// For each frame, how far uneven travel is ahead of `drift`. Empty if that is left in.
    pub surge: Vec<Vec3>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Track {
    Rest,
    Sampled(Vec<BoneTransform>),
    Packed(Box<PackedTrack>),
}

/// A position and angles about X, then Y, then Z, kept quantised as in the file: `base + step * value`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PackedTrack {
    pub base: [f32; 6],
    pub step: [f32; 6],
    pub values: Vec<[i16; 6]>,
}

pub(super) fn unpack([x, y, z, about_x, about_y, about_z]: [f32; 6]) -> BoneTransform {
    let rotation = Quat::from_rotation_z(about_z) * Quat::from_rotation_y(about_y) * Quat::from_rotation_x(about_x);
    BoneTransform { translation: Vec3::new(x, y, z), rotation, scale: Vec3::ONE }
}

impl Track {
    fn at(&self, frame: usize) -> Option<BoneTransform> {
        match self {
            Self::Rest => None,
            Self::Sampled(frames) => frames.get(frame).or(frames.last()).copied(),
            Self::Packed(track) => {
                let values = track.values.get(frame).unwrap_or(&[0; 6]);
                Some(unpack(std::array::from_fn(|n| track.base[n] + track.step[n] * f32::from(values[n]))))
            }
        }
    }
}

/// The point `t` of the way along a curve between two values, each followed by its tangent.
pub(super) fn hermite<T: Add<Output = T> + Mul<f32, Output = T>>([from, leaving, to, arriving]: [T; 4], t: f32) -> T {
    let eased = t * t * (3.0 - 2.0 * t);
    from * (1.0 - eased) + to * eased + leaving * (t * (1.0 - t) * (1.0 - t)) + arriving * (t * t * (t - 1.0))
}

pub(super) fn mix(transforms: &mut [BoneTransform], others: Vec<BoneTransform>, t: f32) {
    transforms.iter_mut().zip(others).for_each(|(transform, other)| *transform = transform.lerp(other, t));
}

/// From each bone's own space to the file's.
pub(super) fn compose(bones: &[Bone], locals: &[BoneTransform]) -> Vec<Affine3A> {
    let mut composed: Vec<Affine3A> = Vec::with_capacity(bones.len());
    for (bone, local) in bones.iter().zip(locals) {
        let parent = bone.parent.and_then(|parent| composed.get(parent));
        composed.push(parent.map_or(local.matrix(), |parent| *parent * local.matrix()));
    }
    composed
}

impl SkeletalAnimation {
    pub(super) fn frame_count(&self) -> usize {
        self.takes.last().map_or(0, |take| take.first_frame + take.frame_count)
    }

    /// Returns the number of its first frame.
    pub(super) fn add_take(&mut self, frame_count: usize, variants: Vec<Vec<Track>>) -> usize {
        let first_frame = self.frame_count();
        self.takes.push(Take { first_frame, frame_count, variants, drift: Vec3::ZERO, surge: Vec::new() });
        first_frame
    }

    /// The take that is made of exactly these frames.
    pub(super) fn take_mut(&mut self, first_frame: usize, frame_count: usize) -> Option<&mut Take> {
        let index = self.takes.binary_search_by_key(&first_frame, |take| take.first_frame).ok()?;
        self.takes.get_mut(index).filter(|take| take.frame_count == frame_count)
    }

    /// Empties each take that has none of these frames. The rest keep their numbers.
    pub(super) fn keep_only(&mut self, frames: &[Range<usize>]) {
        for take in &mut self.takes {
            if !frames.iter().any(|it| it.start < take.first_frame + take.frame_count && take.first_frame < it.end) {
                take.variants.clear();
            }
        }
    }

    /// Each bone relative to its parent.
    pub(super) fn frame(&self, bones: &[Bone], frame: usize, blend: Option<[f32; 2]>) -> Vec<BoneTransform> {
        let Some(take) = self.takes[..self.takes.partition_point(|take| take.first_frame <= frame)].last() else {
            return bones.iter().map(|bone| bone.rest).collect();
        };
        let frame = (frame - take.first_frame).min(take.frame_count.saturating_sub(1));
        let variant = |index: usize| {
            let tracks = take.variants.get(index).map_or(&[][..], Vec::as_slice);
            let posed = bones.iter().enumerate().map(|(index, bone)| {
                let mut posed = tracks.get(index).and_then(|track| track.at(frame)).unwrap_or(bone.rest);
                if bone.parent.is_none() {
                    posed.translation -= take.drift * frame as f32 + take.surge.get(frame).copied().unwrap_or_default();
                }
                posed
            });
            posed.collect()
        };
        let (columns, rows) = match take.variants.len() {
            4 => (2, 2),
            9 => (3, 3),
            count => (count, 1),
        };
        let [across, down] = blend.unwrap_or_default();
        blend_between(down, rows, &|row| blend_between(across, columns, &|column| variant(row * columns + column)))
    }
}

/// The pose at `position`, from 0 to 1, along a row of `count` poses.
fn blend_between(position: f32, count: usize, pose: &dyn Fn(usize) -> Vec<BoneTransform>) -> Vec<BoneTransform> {
    let steps = position.clamp(0.0, 1.0) * count.saturating_sub(1) as f32;
    let (before, t) = (steps as usize, steps - (steps as usize) as f32);
    let mut transforms = pose(before);
    if t > 0.0 {
        mix(&mut transforms, pose(before + 1), t);
    }
    transforms
}
