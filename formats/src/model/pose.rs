//! Animation clips and poses. The simulation and the renderer share this code, so hit boxes match what is drawn.

use std::collections::BTreeSet;

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    BoneTransform, ClipRole, Marker, MarkerKind, Mesh, Model, Vertices,
    animation::{compose, mix},
};
use crate::AssetPath;

/// A moment in a clip. Time past the end wraps round or holds, as the clip says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    pub clip: usize,
    pub seconds: f32,
}

/// The default is the rest pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub playing: Option<Playhead>,
    /// The clip that is fading out, and its weight from 0 to 1.
    pub fading: Option<(Playhead, f32)>,
}

impl Pose {
    pub fn at(clip: usize, seconds: f32) -> Self {
        Self { playing: Some(Playhead { clip, seconds }), fading: None }
    }
}

/// One animation, as a run of evenly spaced frames.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    pub first_frame: usize,
    pub frame_count: usize,
    pub frames_per_second: f32,
    pub looping: bool,
    pub role: Option<ClipRole>,
    pub markers: Vec<Marker>,
    /// Metres a second that the clip was animated to travel at, if known.
    pub ground_speed: Option<f32>,
    /// Its position in the sequence's blend space, from 0 to 1 on each axis. None if the sequence has no blends.
    pub blend: Option<[f32; 2]>,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            name: String::new(),
            first_frame: 0,
            frame_count: 1,
            frames_per_second: 10.0,
            looping: false,
            role: None,
            markers: Vec::new(),
            ground_speed: None,
            blend: None,
        }
    }
}

impl Clip {
    /// Seconds until it ends or starts over.
    pub fn duration(&self) -> f32 {
        let steps = if self.looping { self.frame_count } else { self.frame_count.saturating_sub(1) };
        steps as f32 / self.frames_per_second
    }

    /// The frames on either side of a moment, and the weight of the second.
    fn frames_at(&self, seconds: f32) -> (usize, usize, f32) {
        let count = self.frame_count.max(1);
        let steps = seconds * self.frames_per_second;
        let steps = match self.looping {
            _ if steps.is_nan() => 0.0,
            true if steps.is_finite() => steps - libm::floorf(steps / count as f32) * count as f32,
            _ => steps.min((count - 1) as f32),
        };
        let before = (steps as usize).min(count - 1);
        let after = if self.looping { (before + 1) % count } else { (before + 1).min(count - 1) };
        (self.first_frame + before, self.first_frame + after, (steps - before as f32).clamp(0.0, 1.0))
    }
}

impl Model {
    /// A cooked model's clips have no names, but for those that the game asks for.
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name && !name.is_empty())
    }

    pub fn clips_for(&self, role: ClipRole) -> impl Iterator<Item = usize> {
        self.clips.iter().enumerate().filter(move |(_, clip)| clip.role == Some(role)).map(|(index, _)| index)
    }

    /// False for a clip that only holds the bones in one pose.
    pub fn moves_bones(&self, clip: usize) -> bool {
        let at = |fraction: f32| self.bone_transforms(&Pose::at(clip, self.clips[clip].duration() * fraction));
        let first = at(0.0);
        let differs = |pose: Vec<Affine3A>| pose.iter().zip(&first).any(|(a, b)| !a.abs_diff_eq(*b, 1e-4));
        [0.2, 0.37, 0.5, 0.83].into_iter().map(at).any(differs)
    }

    /// Drops the bones' frames for clips that a game never plays. It plays those that it names, any pain or death, and
    /// the first with each other role, or with none. The clips stay listed, since saves and replays count them.
    pub(crate) fn drop_unplayed_frames(&mut self, is_named: &dyn Fn(&str) -> bool) {
        let mut roles = BTreeSet::new();
        let played = self.clips.iter().enumerate().filter(|(index, clip)| {
            roles.insert(clip.role)
                || matches!(clip.role, Some(ClipRole::Pain | ClipRole::Death))
                || self.resting_clip == Some(*index)
                || is_named(&clip.name)
        });
        let frames: Vec<_> = played.map(|(_, clip)| clip.first_frame..clip.first_frame + clip.frame_count).collect();
        self.animation.keep_only(&frames);
    }

    /// The sounds that its clips' markers play.
    pub(crate) fn sounds(&self) -> BTreeSet<&AssetPath> {
        let markers = self.clips.iter().flat_map(|clip| &clip.markers);
        let sounds = markers.filter_map(|marker| match &marker.kind {
            MarkerKind::Sound(path) => Some(path),
            MarkerKind::Strike | MarkerKind::Footstep => None,
        });
        sounds.filter(|path| !path.is_empty()).collect()
    }

    /// A clip that the model lacks gives the rest pose.
    fn clip_at(&self, playhead: Option<Playhead>) -> Option<(&Clip, f32)> {
        let playing = playhead.and_then(|playhead| Some((self.clips.get(playhead.clip)?, playhead.seconds)));
        playing.or_else(|| Some((self.clips.get(self.resting_clip?)?, 0.0)))
    }

    /// The morph frames that make up `pose`, with weights that add up to one.
    pub fn frame_weights(&self, pose: &Pose) -> [(usize, f32); 4] {
        let pair = |playhead, weight: f32| {
            let (before, after, t) = self.clip_at(playhead).map_or((0, 0, 0.0), |(clip, at)| clip.frames_at(at));
            [(before, weight * (1.0 - t)), (after, weight * t)]
        };
        let fading = pose.fading.filter(|(_, weight)| *weight > 0.0);
        let weight = fading.map_or(0.0, |(_, weight)| weight.min(1.0));
        let ([a, b], [c, d]) = (pair(pose.playing, 1.0 - weight), pair(fading.map(|(playhead, _)| playhead), weight));
        [a, b, c, d]
    }

    fn local_transforms(&self, playhead: Option<Playhead>) -> Vec<BoneTransform> {
        let Some((clip, seconds)) = self.clip_at(playhead) else {
            return self.bones.iter().map(|bone| bone.rest).collect();
        };
        let (before, after, weight) = clip.frames_at(seconds);
        let mut locals = self.animation.frame(&self.bones, before, clip.blend);
        if weight > 0.0 && after != before {
            mix(&mut locals, self.animation.frame(&self.bones, after, clip.blend), weight);
        }
        locals
    }

    /// For each bone, the transform from its own space to the file's.
    pub fn bone_transforms(&self, pose: &Pose) -> Vec<Affine3A> {
        let mut locals = self.local_transforms(pose.playing);
        if let Some((fading, weight)) = pose.fading.filter(|(_, weight)| *weight > 0.0) {
            mix(&mut locals, self.local_transforms(Some(fading)), weight.min(1.0));
        }
        compose(&self.bones, &locals)
    }

    /// For each bone, the transform from where a vertex is stored to where the pose puts it in the file's space.
    pub(super) fn skin_transforms(&self, pose: &Pose) -> Vec<Affine3A> {
        self.bone_transforms(pose).iter().zip(&self.bones).map(|(posed, bone)| *posed * bone.inverse_bind).collect()
    }

    /// Where each vertex of `mesh` is, in the object's space.
    pub fn positions(&self, mesh: &Mesh, pose: &Pose) -> Vec<Vec3> {
        let skinned = matches!(mesh.vertices, Vertices::Skinned { .. });
        let skin = if skinned { self.skin_transforms(pose) } else { Vec::new() };
        let mut points = Vec::new();
        mesh.pose_into(&mut points, &self.frame_weights(pose), &skin);
        points.iter_mut().for_each(|point| *point = self.placement.transform_point3(*point));
        points
    }

    pub(super) fn rest_pose(&self) -> ([(usize, f32); 4], Vec<Affine3A>) {
        (self.frame_weights(&Pose::default()), self.skin_transforms(&Pose::default()))
    }

    /// Every vertex of `meshes` at rest, in the file's space.
    pub(super) fn rest_positions<'a>(&self, meshes: impl Iterator<Item = &'a Mesh>) -> Vec<Vec3> {
        let (frames, skin) = self.rest_pose();
        let mut points = Vec::new();
        meshes.for_each(|mesh| mesh.pose_into(&mut points, &frames, &skin));
        points
    }
}

impl Mesh {
    pub(super) fn pose_into(&self, out: &mut Vec<Vec3>, frame_weights: &[(usize, f32); 4], skin: &[Affine3A]) {
        match &self.vertices {
            Vertices::Fixed { positions, .. } => out.extend(positions),
            Vertices::Skinned { positions, bones, weights, .. } => {
                out.extend(positions.iter().zip(bones).zip(weights).map(|((&position, bones), weights)| {
                    let influences = bones.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
                    let moved =
                        |bone: u16| skin.get(usize::from(bone)).map_or(position, |by| by.transform_point3(position));
                    influences.map(|(&bone, &weight)| moved(bone) * weight).sum::<Vec3>()
                }));
            }
            Vertices::Morphed { points, frames } => out.extend(points.iter().map(|&point| {
                let used = frame_weights.iter().filter(|(_, weight)| *weight != 0.0);
                used.map(|&(frame, weight)| frames.position(frame, point) * weight).sum::<Vec3>()
            })),
        }
    }
}
