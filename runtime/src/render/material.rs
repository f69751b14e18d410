//! What a material asks of the shader, and in which queues it is drawn.

use std::sync::Arc;

use glam::{Affine2, Mat3, Vec2};
use ridgeline_formats::{
    images::Image,
    model::{BlendMode, Material, Mesh, TextureMap},
};
use three_d::{Cull, Program, RenderStates};

use super::{
    gpu::{Gpu, blended, opaque},
    pass::RenderPass,
    texture::Sampling,
};

/// The alpha from which a translucent surface counts as solid.
const SOLID_ALPHA: f32 = 0.98;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RenderQueue {
    Opaque,
    Transparent,
}

impl RenderQueue {
    pub(super) fn draws(self, material: &Material) -> bool {
        match material.blend {
            BlendMode::Opaque | BlendMode::OpaqueWithGlow | BlendMode::Masked => self == Self::Opaque,
            // Its solid texels go with the opaque surfaces too, so that they hide what is behind them and cast shadows.
            BlendMode::Translucent => self == Self::Transparent || material.colour[3] >= SOLID_ALPHA,
            BlendMode::Additive => self == Self::Transparent,
        }
    }

    /// One for each time that a mesh is drawn.
    pub(super) fn states(self, material: &Material, pass: &RenderPass) -> Vec<RenderStates> {
        match self {
            Self::Opaque if material.two_sided || pass.is_casting() => vec![opaque(Cull::None)],
            Self::Opaque => vec![opaque(Cull::Back)],
            // The far side of a bottle goes behind its near side.
            Self::Transparent if material.two_sided => vec![blended(Cull::Front), blended(Cull::Back)],
            Self::Transparent => vec![blended(Cull::Back)],
        }
    }
}

pub(super) fn defines(material: &Material, mesh: &Mesh, queue: RenderQueue, pass: &RenderPass) -> String {
    surface_defines(material, !mesh.colours.is_empty(), queue, pass)
}

pub(super) fn brush_defines(material: &Material, queue: RenderQueue, pass: &RenderPass) -> String {
    surface_defines(material, false, queue, pass) + if material.ripples { "#define RIPPLES\n" } else { "" }
}

/// Each define doubles the variants that there can be, so what a uniform can do cheaply is left to one.
fn surface_defines(material: &Material, has_colours: bool, queue: RenderQueue, pass: &RenderPass) -> String {
    let blend = match (queue, material.blend) {
        (_, BlendMode::Opaque | BlendMode::OpaqueWithGlow) if pass.is_casting() => return String::new(),
        (_, BlendMode::Opaque | BlendMode::OpaqueWithGlow) => "",
        (RenderQueue::Opaque, _) => "#define MASKED\n",
        (RenderQueue::Transparent, _) => "#define BLENDED\n",
    };
    let is_shaded = !pass.is_casting() && !material.unlit;
    let has_detail = material.shine > 0.0 || material.normal_map.is_some();
    // What is unlit shows its full colours already.
    let glows = !pass.is_casting() && material.emissive.iter().any(|&channel| channel > f32::from(material.unlit));
    let is_detailed = is_shaded && has_detail && pass.quality.surface_detail;
    let emissive = if is_detailed || glows || has_colours { "#define EMISSIVE\n" } else { "" };
    [blend, emissive, if is_detailed { "#define DETAILED\n" } else { "" }].concat()
}

/// Large enough for mipmaps, so that it needs no shader variant of its own.
pub(super) fn white() -> Arc<Image> {
    Arc::new(Image::from_fn(2, 2, |_, _| [255; 4]))
}

/// `white` stands in for each texture that the material lacks.
pub(super) fn bind(gpu: &Gpu, program: &Program, material: &Material, white: &Arc<Image>, seconds: f32) {
    let sampling = |wrap| Sampling { wrap, pixelated: material.pixelated, ..Sampling::TILED };
    let shown = (seconds * material.textures_per_second) as usize % material.textures.len().max(1);
    let texture = material.textures.get(shown).unwrap_or(white);
    gpu.bind_packed_texture(program, "albedo_map", texture, sampling(material.wrap), || material.decode_texture(shown));
    let adds = material.blend == BlendMode::Additive;
    let flags = [material.unlit || adds, material.blend == BlendMode::OpaqueWithGlow, adds].map(f32::from);
    program.use_uniform_if_required("material_flags", three_d::Vec3::from(flags));
    program.use_uniform_if_required("chrome", f32::from(material.chrome));
    program.use_uniform_if_required("material_colour", three_d::Vec4::from(material.colour));
    program.use_uniform_if_required("alpha_cutoffs", three_d::Vec2::from(alpha_cutoffs(material)));
    // The shader's v runs up. A mirrored texture repeats after two copies.
    let scrolled = (material.scroll * seconds).rem_euclid(Vec2::splat(2.0));
    program.use_uniform_if_required("scrolled", three_d::vec2(-scrolled.x, scrolled.y));
    let bind_map = |name, transform, map: &Option<TextureMap>, frame: Option<&Arc<Image>>| {
        let map = map.clone().unwrap_or_else(|| TextureMap::new(white.clone()));
        gpu.bind_packed_texture(program, name, frame.unwrap_or(&map.image), sampling(map.wrap), || map.decode());
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        program.use_uniform(transform, three_d::Mat3::from(Mat3::from(flip * map.transform * flip).to_cols_array_2d()));
    };
    if program.requires_uniform("emissive") {
        program.use_uniform("emissive", three_d::Vec3::from(material.emissive));
        bind_map("emissive_map", "to_emissive_uv", &material.emissive_map, material.emissive_frames.get(shown));
    }
    if program.requires_uniform("shine") {
        program.use_uniform("shine", three_d::vec3(material.shine, highlight_exponent(material.shine), material.metal));
        let strength = if material.normal_map.is_some() { material.normal_strength } else { 0.0 };
        program.use_uniform("normal_strength", strength);
        bind_map("normal_map", "to_normal_uv", &material.normal_map, None);
    }
}

/// Blinn-Phong's, for a highlight as wide as glTF's. No light is a point, so even a mirror's has some width.
fn highlight_exponent(shine: f32) -> f32 {
    (2.0 / (1.0 - shine).max(0.2).powi(4) - 2.0).max(1.0)
}

/// Near and far. Smaller mipmaps thin a lattice out, so the cutoff drops with distance, unless the author chose one.
fn alpha_cutoffs(material: &Material) -> [f32; 2] {
    match material.alpha_cutoff {
        _ if material.blend == BlendMode::Translucent => [SOLID_ALPHA; 2],
        0.5 => [0.5, 0.2],
        chosen => [chosen; 2],
    }
}
