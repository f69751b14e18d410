//! An image on the GPU: within the driver's size limit, with all its mipmaps, and filtered as the quality asks.
#![allow(unsafe_code)]
// SAFETY, for all of this file: the context is current, and the only slice that is passed holds the whole image.

use ridgeline_formats::{images::Image, model::Wrap};
use three_d::{
    Context, Interpolation, Program, Texture2D, Wrapping,
    context::{self as gl, HasContext},
};

use super::{driver::Driver, framebuffer::select_texture_unit, quality::RenderQuality};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Sampling {
    pub wrap: [Wrap; 2],
    pub pixelated: bool,
    /// Resized to powers of two. A software renderer compiles a shader again for a texture that isn't, and so would
    /// for each mixture of the terrain's layers.
    pub power_of_two: bool,
}

impl Sampling {
    pub(super) const TILED: Self = Self { wrap: [Wrap::Repeat; 2], pixelated: false, power_of_two: false };
    pub(super) const TILED_POWER_OF_TWO: Self = Self { power_of_two: true, ..Self::TILED };
    pub(super) const CLAMPED: Self = Self { wrap: [Wrap::Clamp; 2], ..Self::TILED };
}

/// How distant and slanting textures are filtered.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Filtering {
    trilinear: bool,
    /// None where the driver has no such setting.
    anisotropy: Option<u32>,
}

impl Filtering {
    pub(super) fn new(quality: &RenderQuality, driver: &Driver) -> Self {
        let anisotropy = (driver.max_anisotropy > 1).then(|| quality.anisotropy.clamp(1, driver.max_anisotropy));
        Self { trilinear: quality.trilinear, anisotropy }
    }
}

/// Stored bottom row first, so shaders sample it with v = 1 at the top.
pub(super) struct GpuTexture {
    texture: Texture2D,
    sampling: Sampling,
    filtering: Option<Filtering>,
}

impl GpuTexture {
    pub(super) fn new(context: &Context, driver: &Driver, image: &Image, sampling: Sampling) -> Self {
        let [width, height] = [image.width, image.height].map(|side| {
            let side = if sampling.power_of_two { side.next_power_of_two().max(2) } else { side };
            side.min(driver.max_texture_side)
        });
        let image = image.resized(width, height);
        let upside_down: Vec<&[[u8; 4]]> = image.pixels.rchunks(width as usize).collect();
        let pixels = upside_down.concat();
        let [across, down] = sampling.wrap.map(|wrap| match wrap {
            Wrap::Repeat => Wrapping::Repeat,
            Wrap::Clamp => Wrapping::ClampToEdge,
            Wrap::Mirror => Wrapping::MirroredRepeat,
        });
        let near = if sampling.pixelated { Interpolation::Nearest } else { Interpolation::Linear };
        // three-d's own mipmaps stop short of one texel.
        let fill = |_: &Texture2D| unsafe {
            let (width, height, format) = (width as i32, height as i32, gl::RGBA8 as i32);
            let pixels = gl::PixelUnpackData::Slice(Some(pixels.as_flattened()));
            context.tex_image_2d(gl::TEXTURE_2D, 0, format, width, height, 0, gl::RGBA, gl::UNSIGNED_BYTE, pixels);
            context.generate_mipmap(gl::TEXTURE_2D);
        };
        // Unit 15 is otherwise unused, so making a texture can't unbind one that a draw is about to use.
        select_texture_unit(context, 15);
        let far = Interpolation::Linear;
        let texture =
            unsafe { Texture2D::new_unchecked::<[u8; 4]>(context, width, height, far, near, None, across, down, fill) };
        Self { texture, sampling, filtering: None }
    }

    pub(super) fn bind(&mut self, context: &Context, program: &Program, name: &str, filtering: Filtering) {
        program.use_texture(name, &self.texture);
        if self.filtering.replace(filtering) == Some(filtering) {
            return;
        }
        let far = if filtering.trilinear { gl::LINEAR_MIPMAP_LINEAR } else { gl::LINEAR_MIPMAP_NEAREST };
        unsafe { context.tex_parameter_i32(gl::TEXTURE_2D, gl::TEXTURE_MIN_FILTER, far as i32) };
        // With anisotropy, some drivers smooth a magnified texture too.
        if let Some(anisotropy) = filtering.anisotropy.filter(|_| !self.sampling.pixelated) {
            unsafe { context.tex_parameter_f32(gl::TEXTURE_2D, gl::TEXTURE_MAX_ANISOTROPY, anisotropy as f32) };
        }
    }
}
