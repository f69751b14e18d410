//! A texture of baked light, which is filled a rectangle at a time.
#![allow(unsafe_code)]
// SAFETY, for all of this file: the context is current, and each slice that is passed fills its rectangle.

use three_d::{
    Context, Interpolation, Program, Texture2D, Wrapping,
    context::{self as gl, HasContext},
};

use super::framebuffer::select_texture_unit;

pub(super) struct LightTexture {
    texture: Texture2D,
    name: Option<gl::Texture>,
}

impl LightTexture {
    pub(super) fn new(context: &Context, side: u32) -> Self {
        let (filter, wrap) = (Interpolation::Linear, Wrapping::ClampToEdge);
        // Unit 15 is otherwise unused, and three-d leaves a new texture bound.
        select_texture_unit(context, 15);
        let texture = Texture2D::new_empty::<[u8; 4]>(context, side, side, filter, filter, None, wrap, wrap);
        Self { texture, name: unsafe { context.get_parameter_texture(gl::TEXTURE_BINDING_2D) } }
    }

    pub(super) fn side(&self) -> u32 {
        self.texture.width()
    }

    /// The first row is at v = 0.
    pub(super) fn fill(&self, context: &Context, [x, y]: [u32; 2], width: u32, texels: &[[u8; 4]]) {
        let [x, y, width, height] = [x, y, width, texels.len() as u32 / width].map(|number| number as i32);
        let texels = gl::PixelUnpackData::Slice(Some(texels.as_flattened()));
        select_texture_unit(context, 15);
        unsafe {
            context.bind_texture(gl::TEXTURE_2D, self.name);
            context.tex_sub_image_2d(gl::TEXTURE_2D, 0, x, y, width, height, gl::RGBA, gl::UNSIGNED_BYTE, texels);
        }
    }

    pub(super) fn bind(&self, program: &Program, name: &str) {
        if program.requires_uniform(name) {
            program.use_texture(name, &self.texture);
        }
    }
}
