//! Reshaping, cutting, joining and texturing brushes. Every edit is worked out in the level's space.

mod clip_tool;
mod corner_drag;
pub mod csg;
mod face_drag;
mod marks;
pub mod parts;
mod rebuild;
mod reshape_tool;
mod room_textures;
#[cfg(test)]
mod tests;
mod texture_tool;
pub mod texturing;

pub use clip_tool::{Clip, ClipKeep};
pub use face_drag::FacePull;
pub use marks::{Lens, Marks};
pub use reshape_tool::Reshape;
pub use texture_tool::{TextureMode, TextureTool};
