//! Framebuffers and depth maps, and the few other OpenGL calls that three-d does not wrap.
#![allow(unsafe_code)]
// SAFETY, for all of this file: the context is current, as it is for any three-d call, and no pointer is passed.

use ridgeline_formats::images::Image;
use three_d::{
    Context, DepthTexture2D, Interpolation, ScissorBox, Texture2D, Viewport, Wrapping, WriteMask,
    context::{self as gl, HasContext},
};

use super::driver::Driver;

const SAMPLES: u32 = 4;

/// A rectangle of a framebuffer; `None` is the window's.
#[derive(Clone, Copy)]
pub(super) struct RenderTarget {
    pub framebuffer: Option<gl::Framebuffer>,
    pub viewport: Viewport,
    pub scissor: ScissorBox,
}

impl RenderTarget {
    /// The whole of a new framebuffer, which is left bound. The caller deletes it.
    fn create(context: &Context, [width, height]: [u32; 2]) -> Result<Self, String> {
        let (framebuffer, viewport) = (unsafe { context.create_framebuffer() }?, Viewport::new_at_origo(width, height));
        let target = Self { framebuffer: Some(framebuffer), viewport, scissor: viewport.into() };
        target.bind(context);
        Ok(target)
    }

    pub(super) fn bind(&self, context: &Context) {
        unsafe { context.bind_framebuffer(gl::FRAMEBUFFER, self.framebuffer) };
        context.set_scissor(self.scissor);
    }

    pub(super) fn clear_depth(&self, context: &Context) {
        self.bind(context);
        context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        unsafe { context.clear(gl::DEPTH_BUFFER_BIT) };
    }

    /// Stretches this target's colour over `destination`.
    pub(super) fn blit_to(&self, context: &Context, destination: &Self) {
        self.stretch_to(context, destination, false);
    }

    /// The same, and with `pixelated` each pixel stays a sharp square.
    pub(super) fn stretch_to(&self, context: &Context, destination: &Self, pixelated: bool) {
        let filter = if pixelated { gl::NEAREST } else { gl::LINEAR };
        let corners = |area: Viewport| [area.x, area.y, area.x + area.width as i32, area.y + area.height as i32];
        let ([a, b, c, d], [e, f, g, h]) = (corners(self.viewport), corners(destination.viewport));
        destination.bind(context);
        unsafe {
            context.bind_framebuffer(gl::READ_FRAMEBUFFER, self.framebuffer);
            context.blit_framebuffer(a, b, c, d, e, f, g, h, gl::COLOR_BUFFER_BIT, filter);
        }
        destination.bind(context);
    }

    /// Its bottom left corner.
    pub(super) fn corner(&self, side: u32) -> Self {
        let viewport = self.viewport.intersection(Viewport { width: side, height: side, ..self.viewport });
        Self { viewport, scissor: self.scissor.intersection(viewport), ..*self }
    }

    pub(super) fn read_pixels(&self, context: &Context) -> Image {
        let Viewport { x, y, width, height } = self.viewport;
        let mut pixels = vec![[0_u8; 4]; width as usize * height as usize];
        let out = gl::PixelPackData::Slice(Some(pixels.as_flattened_mut()));
        self.bind(context);
        unsafe { context.read_pixels(x, y, width as i32, height as i32, gl::RGBA, gl::UNSIGNED_BYTE, out) };
        Image::from_fn(width, height, |x, y| pixels[((height - 1 - y) * width + x) as usize])
    }
}

/// Every frame is drawn in buffers of our own. Their format is always the same, so a shader that was compiled for one
/// serves any window, render scale or screenshot.
#[derive(Default)]
pub(super) struct FrameBuffers {
    multisampled: Option<Offscreen>,
    resolved: Option<Offscreen>,
}

impl FrameBuffers {
    /// Runs `draw` on a target, saying whether that is multisampled, and returns the target that holds the picture.
    pub(super) fn draw(
        &mut self,
        context: &Context,
        driver: &Driver,
        size: [u32; 2],
        anti_aliasing: bool,
        draw: impl FnOnce(RenderTarget, bool),
    ) -> Result<RenderTarget, String> {
        let resolved = Offscreen::reuse(&mut self.resolved, context, driver, size, 0)?;
        let multisample = || Offscreen::reuse(&mut self.multisampled, context, driver, size, SAMPLES).ok();
        let multisampled = anti_aliasing.then(multisample).flatten();
        draw(multisampled.unwrap_or(resolved), multisampled.is_some());
        restore_state(context);
        if let Some(multisampled) = multisampled {
            multisampled.blit_to(context, &resolved);
        }
        Ok(resolved)
    }
}

/// A colour and a depth buffer.
struct Offscreen {
    context: Context,
    buffers: Vec<gl::Renderbuffer>,
    target: RenderTarget,
}

impl Offscreen {
    fn new(context: &Context, driver: &Driver, size: [u32; 2], samples: u32) -> Result<Self, String> {
        let ([width, height], samples) = (size.map(|side| side as i32), samples.min(driver.max_samples) as i32);
        let refusal = || format!("the graphics driver can't draw an image of {width} by {height} pixels");
        if size[0].max(size[1]) > driver.max_target_side {
            return Err(refusal());
        }
        let target = RenderTarget::create(context, size)?;
        let mut offscreen = Self { context: context.clone(), buffers: Vec::new(), target };
        for (format, attachment) in [(gl::RGBA8, gl::COLOR_ATTACHMENT0), (gl::DEPTH_COMPONENT24, gl::DEPTH_ATTACHMENT)]
        {
            unsafe {
                let buffer = context.create_renderbuffer()?;
                offscreen.buffers.push(buffer);
                context.bind_renderbuffer(gl::RENDERBUFFER, Some(buffer));
                context.renderbuffer_storage_multisample(gl::RENDERBUFFER, samples, format, width, height);
                context.framebuffer_renderbuffer(gl::FRAMEBUFFER, attachment, gl::RENDERBUFFER, Some(buffer));
            }
        }
        if unsafe { context.check_framebuffer_status(gl::FRAMEBUFFER) } != gl::FRAMEBUFFER_COMPLETE {
            return Err(refusal());
        }
        // Drawing never writes alpha, so it is made opaque once.
        context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        unsafe {
            context.clear_color(0.0, 0.0, 0.0, 1.0);
            context.clear(gl::COLOR_BUFFER_BIT);
        }
        Ok(offscreen)
    }

    /// The target in `slot`, made anew if its size has changed.
    fn reuse(
        slot: &mut Option<Self>,
        context: &Context,
        driver: &Driver,
        size: [u32; 2],
        samples: u32,
    ) -> Result<RenderTarget, String> {
        match slot.take().filter(|kept| kept.target.viewport == Viewport::new_at_origo(size[0], size[1])) {
            Some(kept) => Ok(slot.insert(kept).target),
            None => Ok(slot.insert(Self::new(context, driver, size, samples)?).target),
        }
    }
}

impl Drop for Offscreen {
    fn drop(&mut self) {
        unsafe {
            if let Some(framebuffer) = self.target.framebuffer {
                self.context.delete_framebuffer(framebuffer);
            }
            self.buffers.iter().for_each(|&buffer| self.context.delete_renderbuffer(buffer));
        }
    }
}

/// A colour texture that can be drawn into. Its target may leave out its last row and column.
pub(super) struct ColourMap {
    context: Context,
    pub texture: Texture2D,
    pub target: RenderTarget,
}

impl ColourMap {
    pub(super) fn new(context: &Context, driver: &Driver, size: [u32; 2]) -> Option<Self> {
        (size[0].max(size[1]) <= driver.max_texture_side).then_some(())?;
        let [width, height] = size.map(|side| Self::stored_side(side).min(driver.max_texture_side));
        let (filter, wrap) = (Interpolation::Linear, Wrapping::ClampToEdge);
        // three-d leaves a new texture bound.
        let texture = Texture2D::new_empty::<[u8; 4]>(context, width, height, filter, filter, None, wrap, wrap);
        let target = RenderTarget::create(context, size).ok()?;
        unsafe {
            let name = context.get_parameter_texture(gl::TEXTURE_BINDING_2D);
            context.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::COLOR_ATTACHMENT0, gl::TEXTURE_2D, name, 0);
        }
        Some(Self { context: context.clone(), texture, target })
    }

    /// Never a power of two, for which a software renderer would compile each shader again.
    pub(super) fn stored_side(side: u32) -> u32 {
        (side | 1).max(3)
    }

    pub(super) fn size(&self) -> [u32; 2] {
        [self.target.viewport.width, self.target.viewport.height]
    }
}

impl Drop for ColourMap {
    fn drop(&mut self) {
        if let Some(framebuffer) = self.target.framebuffer {
            unsafe { self.context.delete_framebuffer(framebuffer) };
        }
    }
}

/// A square depth texture that can be drawn into, and is sampled with comparison and filtering.
pub(super) struct DepthMap {
    context: Context,
    pub texture: DepthTexture2D,
    pub target: RenderTarget,
}

impl DepthMap {
    pub(super) fn new(context: &Context, size: u32) -> Option<Self> {
        let texture = shadow_texture(context, size);
        let target = RenderTarget::create(context, [size; 2]).ok()?;
        unsafe {
            let name = context.get_parameter_texture(gl::TEXTURE_BINDING_2D);
            context.framebuffer_texture_2d(gl::FRAMEBUFFER, gl::DEPTH_ATTACHMENT, gl::TEXTURE_2D, name, 0);
            context.draw_buffers(&[gl::NONE]);
            context.read_buffer(gl::NONE);
        }
        Some(Self { context: context.clone(), texture, target })
    }

    /// Copies these rectangles (left, bottom, right, top) from `other`, where they are offset by `[x, y]`.
    pub(super) fn copy_from(&self, other: &Self, areas: &[[i32; 4]], [x, y]: [i32; 2]) {
        self.target.bind(&self.context);
        self.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        unsafe {
            self.context.bind_framebuffer(gl::READ_FRAMEBUFFER, other.target.framebuffer);
            for &[a, b, c, d] in areas {
                let [e, f, g, h] = [a + x, b + y, c + x, d + y];
                self.context.blit_framebuffer(e, f, g, h, a, b, c, d, gl::DEPTH_BUFFER_BIT, gl::NEAREST);
            }
        }
        self.target.bind(&self.context);
    }
}

impl Drop for DepthMap {
    fn drop(&mut self) {
        if let Some(framebuffer) = self.target.framebuffer {
            unsafe { self.context.delete_framebuffer(framebuffer) };
        }
    }
}

fn shadow_texture(context: &Context, size: u32) -> DepthTexture2D {
    // three-d leaves a new texture bound.
    let map = DepthTexture2D::new::<three_d::f16>(context, size, size, Wrapping::ClampToEdge, Wrapping::ClampToEdge);
    for (name, value) in [
        (gl::TEXTURE_COMPARE_MODE, gl::COMPARE_REF_TO_TEXTURE),
        (gl::TEXTURE_MIN_FILTER, gl::LINEAR),
        (gl::TEXTURE_MAG_FILTER, gl::LINEAR),
    ] {
        unsafe { context.tex_parameter_i32(gl::TEXTURE_2D, name, value as i32) };
    }
    map
}

/// With multisampling, alpha then sets how many of a pixel's samples are covered.
pub(super) fn set_alpha_to_coverage(context: &Context, on: bool) {
    unsafe {
        if on { context.enable(gl::SAMPLE_ALPHA_TO_COVERAGE) } else { context.disable(gl::SAMPLE_ALPHA_TO_COVERAGE) }
    }
}

pub(super) fn select_texture_unit(context: &Context, unit: u32) {
    unsafe { context.active_texture(gl::TEXTURE0 + unit) };
}

/// Waits until the driver has done all that it was asked to.
pub(super) fn finish(context: &Context) {
    unsafe { context.finish() };
}

/// For drawing outside one of egui's paint callbacks, after which nothing else would bind it again.
pub(super) fn bind_window(context: &Context) {
    unsafe {
        context.bind_framebuffer(gl::FRAMEBUFFER, None);
        context.disable(gl::SCISSOR_TEST);
    }
}

/// Leaves the state that egui and the window's next clear rely on.
fn restore_state(context: &Context) {
    context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
    select_texture_unit(context, 0);
}
