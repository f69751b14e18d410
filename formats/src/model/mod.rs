//! One `Model` for every format, and the readers that make it.

mod mesh;
mod pose;
pub mod write;

pub use crate::clip::{Clip, Marker, MarkerKind, Role};
pub use mesh::{Blend, Material, Mesh, MorphFrame, MorphFrames, Vertices};
pub use pose::{Playhead, Pose};

use glam::{Affine3A, Quat, Vec3};

use crate::{
    AssetPath, Error, Result,
    bounds::{Aabb, Sphere},
    import_settings::{ImportSettings, Volume},
    source::Source,
};

/// Vertices and bones stay in the file's own axes and units; `placement` converts them.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    /// Parents come before their children.
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
    pub attachments: Vec<Attachment>,
    pub hit_boxes: Vec<HitBox>,
    /// From the file's space to the object's: metres, Y up, facing -Z, standing on the origin. Never mirrors.
    pub placement: Affine3A,
    /// Around the resting pose, in the object's space. An empty model has none.
    pub bounds: Option<Aabb>,
    pub sphere: Option<Sphere>,
    /// Never `Automatic`.
    pub volume: Volume,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: BoneTransform,
    /// From where a vertex is stored to this bone's space.
    pub inverse_bind: Affine3A,
}

/// Relative to the parent bone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoneTransform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

/// A point on a bone, such as a muzzle.
#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    pub bone: usize,
    pub offset: Vec3,
}

/// A box in a bone's space.
#[derive(Clone, Debug)]
pub struct HitBox {
    pub bone: usize,
    pub bounds: Aabb,
    pub is_head: bool,
}

impl Model {
    /// Reads the model at `path`, with the textures and companions near it.
    pub fn load(source: &dyn Source, path: &AssetPath, _settings: &ImportSettings) -> Result<Self> {
        source.read(path)?;
        Err(Error::new(path, "this is not a model that Ridgeline reads"))
    }
}
