//! What a model's material asks of the shader, and in which queues it is drawn.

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

/// Each define doubles the variants that there can be, so what a uniform can do cheaply is left to one.
pub(super) fn defines(material: &Material, mesh: &Mesh, queue: RenderQueue, pass: &RenderPass) -> String {
    let blend = match (queue, material.blend) {
        (_, BlendMode::Opaque | BlendMode::OpaqueWithGlow) if pass.is_casting() => return String::new(),
        (_, BlendMode::Opaque | BlendMode::OpaqueWithGlow) => "",
        (RenderQueue::Opaque, _) => "#define MASKED\n",
        (RenderQueue::Transparent, _) => "#define BLENDED\n",
    };
    let is_detailed = !mesh.colours.is_empty() || material.emissive != [0.0; 3] || material.normal_map.is_some();
    [blend, if is_detailed { "#define DETAILED\n" } else { "" }].concat()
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
    if !program.requires_uniform("emissive") {
        return;
    }
    program.use_uniform("emissive", three_d::Vec3::from(material.emissive));
    program.use_uniform("normal_strength", if material.normal_map.is_some() { material.normal_strength } else { 0.0 });
    for (name, transform, map) in [
        ("emissive_map", "to_emissive_uv", &material.emissive_map),
        ("normal_map", "to_normal_uv", &material.normal_map),
    ] {
        let map = map.clone().unwrap_or_else(|| TextureMap::new(white.clone()));
        gpu.bind_packed_texture(program, name, &map.image, sampling(map.wrap), || map.decode());
        // The shader's v runs up.
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        program.use_uniform(transform, three_d::Mat3::from(Mat3::from(flip * map.transform * flip).to_cols_array_2d()));
    }
}

/// Near and far. Smaller mipmaps thin a lattice out, so the cutoff drops with distance, unless the author chose one.
fn alpha_cutoffs(material: &Material) -> [f32; 2] {
    match material.alpha_cutoff {
        _ if material.blend == BlendMode::Translucent => [SOLID_ALPHA; 2],
        0.5 => [0.5, 0.2],
        chosen => [chosen; 2],
    }
}
