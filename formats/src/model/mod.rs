//! One `Model` for every format, and the readers that make it.

mod animation;
mod attach;
mod bone_names;
mod clip_files;
mod clip_names;
mod clip_settings;
mod cooked;
mod load;
mod material;
mod mesh;
mod parts;
mod placement;
mod pose;
mod read;
mod report;
mod retarget;
mod role_choice;
mod roles;
pub mod scale;
mod stored_frames;
pub mod write;

pub use crate::import_settings::{ClipRole, Marker, MarkerKind};
pub use animation::SkeletalAnimation;
pub use bone_names::{BoneName, Side};
pub use load::companions;
pub(crate) use load::measure;
pub use material::{BlendMode, Material, TextureMap, Wrap};
pub use mesh::{Mesh, MorphFrame, MorphFrames, Vertices};
pub use pose::{Clip, Playhead, Pose};
pub use read::is_model;
pub use read::{EXTENSIONS, ModelFormat};
pub use report::{ModelReport, References, inspect, references};
pub use roles::split_words;

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::{
    bounds::{Aabb, BoundingSphere},
    import_settings::{Axis, ColliderFit, ColliderKind},
};

/// Vertices and bones stay in the file's own axes and units; `placement` converts them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Model {
    pub meshes: Vec<Mesh>,
    /// Left out of the whole by `hidden_parts`, and shown only as parts.
    pub hidden_meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    /// Parents come before their children.
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
    pub attachments: Vec<Attachment>,
    pub hit_boxes: Vec<HitBox>,
    /// From the file's space to the object's: metres, Y up, facing -Z, standing on the origin. Never mirrors.
    pub placement: Affine3A,
    /// Around the rest pose, in the object's space. An empty model has none.
    pub bounds: Option<Aabb>,
    pub sphere: Option<BoundingSphere>,
    /// Never `Automatic`.
    pub volume: ColliderKind,
    pub volume_fit: ColliderFit,
    /// The walls of a building must keep their doorways when it is taken apart.
    pub parts_collide_as_meshes: bool,
    pub warnings: Vec<String>,
    /// Those of `warnings` that are about a missing texture.
    #[serde(skip)]
    pub texture_warnings: Vec<String>,
    /// The frames that clips play on the bones.
    pub animation: SkeletalAnimation,
    /// The clip whose first frame is the rest pose. With none, that is the first morph frame and the bones' `rest`.
    pub resting_clip: Option<usize>,
    /// The pieces that can be placed on their own, hidden ones included.
    pub parts: Vec<ModelPart>,
    #[serde(skip)]
    pub choices: ImportChoices,
}

/// The meshes that share one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelPart {
    pub name: String,
    /// The point that it turns about, in the file's space, if the file says.
    pub pivot: Option<Vec3>,
}

/// What the import settings can choose from, and what they default to.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ImportChoices {
    /// The name of each skin.
    pub skins: Vec<String>,
    pub body_parts: Vec<BodyPart>,
    /// In all of the file's clips together.
    pub frames: usize,
    /// None for a model that was not read from a designer's file.
    pub size: Option<scale::FileSize>,
    /// What `clip_names` should be, for a glTF file with a clip whose own name says nothing.
    pub clip_names: BTreeMap<String, String>,
    pub guessed_scale: f32,
    pub default_up: Option<Axis>,
    pub default_facing: Option<Axis>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BodyPart {
    pub name: String,
    pub options: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: BoneTransform,
    /// From where a vertex is stored to this bone's space.
    pub inverse_bind: Affine3A,
}

impl Bone {
    /// One whose vertices are stored in its own space.
    fn new(name: String, parent: Option<usize>, rest: BoneTransform) -> Self {
        Self { name, parent, rest, inverse_bind: Affine3A::IDENTITY }
    }
}

/// Relative to the parent bone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoneTransform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl BoneTransform {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Shear is lost.
    fn from_matrix(matrix: &Affine3A) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { translation, rotation: if rotation.is_finite() { rotation.normalize() } else { Quat::IDENTITY }, scale }
    }

    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, t),
            rotation: self.rotation.lerp(other.rotation, t),
            scale: self.scale.lerp(other.scale, t),
        }
    }
}

/// A point on a bone, such as a muzzle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attachment {
    pub name: String,
    pub bone: usize,
    pub offset: Vec3,
}

/// A box in a bone's space.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HitBox {
    pub bone: usize,
    pub bounds: Aabb,
    pub is_head: bool,
}
