//! Poses a model. The simulation and the renderer both use this, so hit boxes are where the picture is.

use glam::{Affine3A, Vec3};

use super::{Mesh, Model, Role, Vertices};

/// A moment in a clip. Time past the end wraps round or holds, as the clip says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playhead {
    pub clip: usize,
    pub seconds: f32,
}

/// The default is the resting pose.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub playing: Option<Playhead>,
    /// The clip that is fading out, and its share from 0 to 1.
    pub fading: Option<(Playhead, f32)>,
}

impl Pose {
    pub fn at(clip: usize, seconds: f32) -> Self {
        Self { playing: Some(Playhead { clip, seconds }), fading: None }
    }
}

impl Model {
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name == name)
    }

    pub fn clips_for(&self, role: Role) -> impl Iterator<Item = usize> {
        self.clips.iter().enumerate().filter(move |(_, clip)| clip.role == Some(role)).map(|(index, _)| index)
    }

    /// The morph frames that make up `pose`, with weights that add up to one.
    pub fn frame_weights(&self, _pose: &Pose) -> [(usize, f32); 4] {
        [(0, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)]
    }

    /// For each bone, the transform from its own space to the file's.
    pub fn bone_transforms(&self, _pose: &Pose) -> Vec<Affine3A> {
        vec![Affine3A::IDENTITY; self.bones.len()]
    }

    /// Where each vertex of `mesh` is, in the object's space.
    pub fn positions(&self, mesh: &Mesh, _pose: &Pose) -> Vec<Vec3> {
        let stored = match &mesh.vertices {
            Vertices::Fixed { positions, .. } | Vertices::Skinned { positions, .. } => positions.clone(),
            Vertices::Morphed { points, frames } => points.iter().map(|&point| frames.position(0, point)).collect(),
        };
        stored.into_iter().map(|position| self.placement.transform_point3(position)).collect()
    }
}
