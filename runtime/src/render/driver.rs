//! What the graphics driver is, and the limits that it sets.
#![allow(unsafe_code)]

use three_d::context::{self as gl, HasContext};

const SOFTWARE: &str = "software renderer";
/// A browser tells its GPU's name only when it is asked by this.
const UNMASKED_RENDERER: (&str, u32) = ("WEBGL_debug_renderer_info", 0x9246);
/// A vertex's bones are numbered by bytes.
const MAX_BONES: u32 = 256;
/// The vertex uniforms that are left for all but the bones.
const OTHER_UNIFORM_VECTORS: u32 = 64;

#[derive(Clone, Copy)]
pub(super) struct Driver {
    /// It draws on the processor, where both sides of a shader's every branch are paid for.
    pub is_software: bool,
    pub max_texture_side: u32,
    pub max_cube_side: u32,
    /// Of a framebuffer, and of the viewport that fills it.
    pub max_target_side: u32,
    pub max_samples: u32,
    /// How many fit in a vertex shader's uniforms.
    pub max_bones: usize,
    /// 1 without anisotropic filtering.
    pub max_anisotropy: u32,
}

impl Driver {
    pub(super) fn new(gl: &gl::Context) -> Self {
        // SAFETY: the context is current, and the slice has room for the two numbers that are asked for.
        let limit = |name| unsafe { gl.get_parameter_i32(name) }.max(1) as u32;
        let mut viewport = [0; 2];
        unsafe { gl.get_parameter_i32_slice(gl::MAX_VIEWPORT_DIMS, &mut viewport) };

        let is_software = is_software(gl);
        let has_anisotropy = gl.supported_extensions().iter().any(|name| name.ends_with("_texture_filter_anisotropic"));
        let bone_vectors = (limit(gl::MAX_VERTEX_UNIFORM_COMPONENTS) / 4).saturating_sub(OTHER_UNIFORM_VECTORS);
        Self {
            is_software,
            max_texture_side: limit(gl::MAX_TEXTURE_SIZE),
            max_cube_side: limit(gl::MAX_CUBE_MAP_TEXTURE_SIZE),
            max_target_side: limit(gl::MAX_RENDERBUFFER_SIZE).min(viewport[0].min(viewport[1]) as u32),
            max_samples: limit(gl::MAX_SAMPLES),
            max_bones: (bone_vectors / 3).clamp(1, MAX_BONES) as usize,
            // In software it makes a frame many times slower.
            max_anisotropy: if has_anisotropy && !is_software { limit(gl::MAX_TEXTURE_MAX_ANISOTROPY) } else { 1 },
        }
    }
}

/// Call it once, when a window's OpenGL has started.
pub(crate) fn note_renderer(context: &egui::Context, gl: &gl::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::new(SOFTWARE), is_software(gl)));
}

/// Whether this window is drawn by the processor, for want of a graphics card or its driver.
pub fn on_software_renderer(context: &egui::Context) -> bool {
    context.data(|data| data.get_temp(egui::Id::new(SOFTWARE))).unwrap_or(false)
}

pub(crate) fn renderer_name(gl: &gl::Context) -> String {
    let (extension, unmasked) = UNMASKED_RENDERER;
    let name = if gl.supported_extensions().contains(extension) { unmasked } else { gl::RENDERER };
    // SAFETY: the context is current, and no pointer is passed.
    unsafe { gl.get_parameter_string(name) }
}

fn is_software(gl: &gl::Context) -> bool {
    let name = renderer_name(gl).to_lowercase();
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"].iter().any(|known| name.contains(known))
}
