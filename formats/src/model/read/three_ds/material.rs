//! 3DS materials.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::{Bytes, ReadContext, chunks::inside};
use crate::{
    images::Image,
    model::{BlendMode, Material},
};

#[derive(Clone)]
pub(super) struct RawMaterial {
    pub material: Material,
    map: Option<Map>,
    opacity_map: Option<Map>,
}

#[derive(Clone)]
struct Map {
    file: String,
    transform: Affine2,
    mirrored: bool,
}

impl Default for RawMaterial {
    fn default() -> Self {
        Self { material: Material::untextured(), map: None, opacity_map: None }
    }
}

fn colour(data: Bytes) -> Option<[f32; 3]> {
    // The higher ids repeat the colour without gamma.
    let (id, data) = inside(data).filter(|(id, _)| (0x10..=0x13).contains(id)).min_by_key(|(id, _)| *id)?;
    match id {
        0x11 | 0x12 => Some(data.data.first_chunk::<3>()?.map(|channel| f32::from(channel) / 255.0)),
        _ => Some(data.vec3(0).ok()?.to_array().map(|channel| channel.clamp(0.0, 1.0))),
    }
}

fn percentage(data: Bytes) -> f32 {
    let fraction = inside(data).find_map(|(id, data)| match id {
        0x30 => Some(f32::from(data.i16(0)) / 100.0),
        0x31 => data.try_f32(0).map(|value| if value > 1.0 { value / 100.0 } else { value }),
        _ => None,
    });
    fraction.unwrap_or(0.0).clamp(0.0, 1.0)
}

fn map(data: Bytes) -> Option<Map> {
    let field = |wanted: u16| inside(data).find(|(id, _)| *id == wanted).map(|(_, data)| data);
    let real = |id: u16| field(id).and_then(|data| data.try_f32(0)).filter(|value| *value != 0.0);
    let scale = Vec2::new(real(0xa354).unwrap_or(1.0), real(0xa356).unwrap_or(1.0));
    let offset = Vec2::new(real(0xa358).unwrap_or(0.0), -real(0xa35a).unwrap_or(0.0));
    // The texture is what moves, turns and repeats, about its centre. The v offset counts downwards.
    let centre = Vec2::splat(0.5);
    let transform = Affine2::from_translation(centre)
        * Affine2::from_scale(scale)
        * Affine2::from_angle(-real(0xa35c).unwrap_or(0.0).to_radians())
        * Affine2::from_translation(-centre - offset);
    let file = Some(field(0xa300)?.name(0, 260)).filter(|file| !file.trim().is_empty())?;
    Some(Map { file, transform, mirrored: field(0xa351).is_some_and(|tiling| tiling.u16(0) & 2 != 0) })
}

impl RawMaterial {
    pub(super) fn read_chunk(&mut self, id: u16, data: Bytes) {
        let material = &mut self.material;
        match id {
            0xa000 => material.name = data.name(0, 260),
            0xa020 => material.colour[..3].copy_from_slice(&colour(data).unwrap_or([0.7; 3])),
            0xa050 => material.colour[3] = 1.0 - percentage(data),
            0xa080 => material.unlit = true,
            0xa081 => material.two_sided = true,
            0xa083 => material.blend = BlendMode::Additive,
            0xa084 => material.unlit |= percentage(data) > 0.5,
            0xa200 => self.map = map(data),
            0xa210 => self.opacity_map = map(data),
            _ => {}
        }
    }

    /// From a stored texture coordinate, whose v runs up, to the model's.
    pub(super) fn uv_transform(&self) -> Affine2 {
        let flip = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);
        flip * self.map.as_ref().or(self.opacity_map.as_ref()).map_or(Affine2::IDENTITY, |map| map.transform)
    }

    pub(super) fn build(&self, ctx: &mut ReadContext) -> crate::Result<Material> {
        let mut material = self.material.clone();
        let mask = self.opacity_map.as_ref().map(|map| map.file.as_str());
        let mut texture = ctx.masked_texture(self.map.as_ref().map(|map| map.file.as_str()), mask)?;
        if let Some(map) = &self.map {
            material.colour[..3].fill(1.0);
            if let Some(plain) = texture.as_ref().filter(|_| map.mirrored) {
                ctx.reserve_memory(plain.pixels.len(), 4)?;
                texture = Some(Arc::new(mirrored(plain)));
            }
        }
        material.blend = match (material.colour[3] < 0.99, material.blend) {
            (true, BlendMode::Additive) => BlendMode::Additive,
            (true, _) => BlendMode::Translucent,
            (false, _) => texture.as_ref().map_or(BlendMode::Opaque, |texture| ctx.blend_of(texture)),
        };
        material.textures.extend(texture);
        Ok(material)
    }
}

/// A mirrored map shows the texture and its three reflections in each tile.
fn mirrored(texture: &Image) -> Image {
    let fold = |at: u32, side: u32| 1.0 - ((at as f32 + 0.5) * 2.0 / side as f32 - 1.0).abs();
    let (width, height) = (texture.width, texture.height);
    Image::from_fn(width, height, |x, y| texture.sample(Vec2::new(fold(x, width), 1.0 - fold(y, height))))
}
