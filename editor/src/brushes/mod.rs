//! The tools that reshape, clip and texture brushes.

mod clip_tool;
pub(crate) mod marks;
mod reshape_tool;
pub(crate) mod texture_panel;
mod texture_tool;

use ridgeline_editor_core::brushes::Lens;

use crate::base::prelude::*;

pub(crate) use self::{
    clip_tool::CLIP,
    reshape_tool::RESHAPE,
    texture_tool::{TEXTURE, TextureEditor},
};

fn lens(camera: Camera) -> Lens {
    camera.orthographic.map_or(Lens::Perspective(camera.half_height_at(1.0)), Lens::Orthographic)
}
