//! Writes MD2, Quake MDL, GoldSrc MDL and 3DS files.
//!
//! Input is in the file's own axes and units, with counter-clockwise front faces and v = 0 at a picture's top row.
//! Each writer takes the file's name, for its errors, and refuses what the format can't hold.

mod bytes;
mod goldsrc;
mod morph;
mod scene;

pub use goldsrc::{
    Joint, JointBox, JointPoint, JointPose, Sequence, SkeletalModel, SkinCorner, SkinnedMesh, Texture, goldsrc,
};
pub use morph::{Corner, Frame, MorphModel, md2, quake};
pub use scene::{Face, Part, Scene, Surface, three_ds};
