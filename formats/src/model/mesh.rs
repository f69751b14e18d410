use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Triangles that share a material. Front faces are counter-clockwise; v = 0 is a texture's top row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mesh {
    /// The part that it belongs to.
    pub name: String,
    pub material: usize,
    pub triangles: Vec<[u32; 3]>,
    pub uvs: Vec<Vec2>,
    /// sRGB with straight alpha, which multiplies the material's. Empty if the vertices have none.
    pub colours: Vec<[u8; 4]>,
    pub vertices: Vertices,
    pub visible: bool,
    pub solid: bool,
}

impl Mesh {
    /// Visible and solid, with no name or vertex colours.
    pub fn new(material: usize, triangles: Vec<[u32; 3]>, uvs: Vec<Vec2>, vertices: Vertices) -> Self {
        Self {
            name: String::new(),
            material,
            triangles,
            uvs,
            colours: Vec::new(),
            vertices,
            visible: true,
            solid: true,
        }
    }
}

/// A `Morphed` vertex takes its place from one of the points of a frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Vertices {
    Fixed { positions: Vec<Vec3>, normals: Vec<Vec3> },
    Skinned { positions: Vec<Vec3>, normals: Vec<Vec3>, bones: Vec<[u16; 4]>, weights: Vec<[f32; 4]> },
    Morphed { points: Vec<u32>, frames: Arc<MorphFrames> },
}

/// Every pose of a vertex-animated mesh, quantised as in the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "super::stored_frames::StoredFrames", into = "super::stored_frames::StoredFrames")]
pub struct MorphFrames {
    pub points_per_frame: usize,
    pub frames: Vec<MorphFrame>,
    /// Frame after frame. The fourth byte is unused.
    pub points: Vec<[u8; 4]>,
}

/// A point of this frame lies at `offset + scale * bytes`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MorphFrame {
    #[serde(skip)]
    pub name: String,
    pub scale: Vec3,
    pub offset: Vec3,
}

impl MorphFrames {
    /// Frames past the last one give the last.
    pub fn position(&self, frame: usize, point: u32) -> Vec3 {
        let frame = frame.min(self.frames.len() - 1);
        let [x, y, z, _] = self.points[frame * self.points_per_frame + point as usize];
        self.frames[frame].offset + self.frames[frame].scale * Vec3::new(x.into(), y.into(), z.into())
    }
}

impl Vertices {
    /// Vertices that all follow one bone, or none.
    pub(super) fn rigid(positions: Vec<Vec3>, normals: Vec<Vec3>, bone: Option<u16>) -> Self {
        let Some(bone) = bone else { return Self::Fixed { positions, normals } };
        let count = positions.len();
        Self::Skinned { positions, normals, bones: vec![[bone, 0, 0, 0]; count], weights: vec![ONE_BONE; count] }
    }
}

/// The weights of a vertex that follows its first bone alone.
pub(super) const ONE_BONE: [f32; 4] = [1.0, 0.0, 0.0, 0.0];
