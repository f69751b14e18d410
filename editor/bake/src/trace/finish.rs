//! What a material does to light, as one colour for each triangle.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    images::Image,
    model::{BlendMode, Material},
};
use ridgeline_scene::light::linear;

/// Even a white wall takes in some light, and a room of them would otherwise never settle.
const MAX_ALBEDO: f32 = 0.9;
/// Lava gives off so many times the light of its own colour.
const LAVA_GLOW: f32 = 3.0;

#[derive(Clone)]
pub(crate) enum Opacity {
    Solid,
    /// Has holes where the picture's alpha is below this.
    Masked(Arc<Image>, u8),
    Sky,
    /// It takes light, but stops none.
    Clear,
}

#[derive(Clone)]
pub(crate) struct Finish {
    pub albedo: Vec3,
    pub emission: Vec3,
    pub opacity: Opacity,
    pub is_two_sided: bool,
}

pub(super) fn pixel_at(image: &Image, uv: Vec2) -> [u8; 4] {
    let at = (uv.fract_gl() * Vec2::new(image.width as f32, image.height as f32)).as_uvec2();
    image.pixels[(at.y.min(image.height - 1) * image.width + at.x.min(image.width - 1)) as usize]
}

/// Evenly over a whole picture.
pub(super) fn whole_picture() -> Vec<Vec2> {
    (0..233).map(|index| Vec2::new(index as f32, (index * 144 % 233) as f32) / 233.0).collect()
}

pub(super) fn mean(image: Option<&Image>, uvs: &[Vec2], of: impl Fn([u8; 4]) -> Vec3) -> Vec3 {
    let pixels = uvs.iter().map(|&uv| image.map_or([255; 4], |image| pixel_at(image, uv)));
    pixels.map(of).sum::<Vec3>() / uvs.len() as f32
}

pub(super) fn colour_of([red, green, blue, _]: [u8; 4]) -> Vec3 {
    linear([red, green, blue])
}

impl Finish {
    /// The mean of a material at some texture coordinates.
    pub(super) fn new(material: &Material, uvs: &[Vec2], tint: Vec3, is_liquid: bool) -> Self {
        let squared = |colour: &[f32]| Vec3::from_slice(colour) * Vec3::from_slice(colour);
        let (texture, tint) = (material.textures.first(), squared(&material.colour) * tint);
        let colour = mean(texture.map(Arc::as_ref), uvs, colour_of) * tint;
        let glow_map = material.emissive_map.as_ref().map(|map| &*map.image);
        let self_lit = match material.blend {
            _ if material.unlit => colour * if is_liquid { LAVA_GLOW } else { 1.0 },
            BlendMode::OpaqueWithGlow => {
                mean(texture.map(Arc::as_ref), uvs, |it| colour_of(it) * f32::from(it[3] < 128)) * tint
            }
            BlendMode::Opaque | BlendMode::Masked | BlendMode::Translucent | BlendMode::Additive => Vec3::ZERO,
        };
        let opacity = match (material.blend, texture) {
            (BlendMode::Masked, Some(texture)) => {
                Opacity::Masked(texture.clone(), (material.alpha_cutoff * 255.0) as u8)
            }
            // Its solid texels are drawn as opaque.
            (BlendMode::Translucent, Some(texture)) if material.colour[3] >= 0.98 => {
                Opacity::Masked(texture.clone(), 250)
            }
            (BlendMode::Translucent, _) if material.colour[3] < 0.98 => Opacity::Clear,
            (BlendMode::Additive, _) => Opacity::Clear,
            _ => Opacity::Solid,
        };
        Self {
            albedo: if material.unlit { Vec3::ZERO } else { colour.min(Vec3::splat(MAX_ALBEDO)) },
            emission: self_lit
                .max(mean(glow_map, uvs, colour_of) * squared(&material.emissive))
                .min(Vec3::splat(100.0)),
            opacity,
            is_two_sided: material.two_sided,
        }
    }
}
