use std::sync::Arc;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::images::Image;

/// Triangles that share a material. Front faces are counter-clockwise; v = 0 is a texture's top row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mesh {
    /// The part that it belongs to.
    pub name: String,
    pub material: usize,
    pub triangles: Vec<[u32; 3]>,
    pub uvs: Vec<Vec2>,
    pub vertices: Vertices,
    pub visible: bool,
    pub solid: bool,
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Material {
    pub name: String,
    /// sRGB with straight alpha; multiplies the texture.
    pub colour: [f32; 4],
    /// None for a plain colour, or several that play in turn.
    #[serde(skip)]
    pub textures: Vec<Arc<Image>>,
    /// Empty unless the model is a cooked one. Then these are the textures' files, and `textures` stand in.
    #[serde(skip)]
    pub packed_textures: Vec<Arc<[u8]>>,
    pub textures_per_second: f32,
    pub blend: BlendMode,
    pub two_sided: bool,
    pub unlit: bool,
    pub pixelated: bool,
    /// The texture is looked up by the normal as the camera sees it.
    pub chrome: bool,
    pub projection: Option<TextureProjection>,
}

/// Projects a texture onto each face at a fixed size, however the model is scaled. Where a vertex's `u` is from 1 to 2,
/// the texture is wrapped round the upright axis instead, and `u` says how far round.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextureProjection {
    pub tile_metres: f32,
    /// From the object's own origin, not the level's.
    pub carried: bool,
}

impl Material {
    /// For faces that the file gives no material.
    pub(super) fn untextured() -> Self {
        Self { colour: [0.7, 0.7, 0.7, 1.0], ..Self::default() }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            name: String::new(),
            colour: [1.0; 4],
            textures: Vec::new(),
            packed_textures: Vec::new(),
            textures_per_second: 10.0,
            blend: BlendMode::Opaque,
            two_sided: false,
            unlit: false,
            pixelated: false,
            chrome: false,
            projection: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BlendMode {
    #[default]
    Opaque,
    /// Opaque, and the texture's alpha marks texels that light themselves: 0 for those, 255 for the rest.
    OpaqueWithGlow,
    /// Texels with less than half alpha are holes.
    Masked,
    Translucent,
    Additive,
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
