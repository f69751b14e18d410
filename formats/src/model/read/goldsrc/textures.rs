//! A GoldSrc model's textures and skin families, which may be in a file of their own.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;

use super::{Bytes, MAX_MATERIALS, ReadContext, Table};
use crate::{
    AssetPath, Result,
    images::{Image, MAX_SIDE},
    model::{BlendMode, Material},
};

const CHROME: i32 = 2;
const FULL_BRIGHT: i32 = 4;
const ADDITIVE: i32 = 32;
const MASKED: i32 = 64;

pub(super) struct Textures<'a> {
    file: Bytes<'a>,
    table: Table<'a>,
    /// The texture of each slot in the chosen skin family.
    family: Bytes<'a>,
    /// The material and size of each texture that is in use.
    cache: BTreeMap<Option<usize>, (usize, Vec2)>,
}

fn companion_name(ctx: &ReadContext) -> String {
    format!("{}T.mdl", ctx.path.stem())
}

pub(super) fn companion(ctx: &mut ReadContext) -> Option<(AssetPath, Vec<u8>)> {
    let path = ctx.search.sibling(&companion_name(ctx))?;
    let data = ctx.read_companion(&path).ok()?;
    Some((path, data))
}

impl<'a> Textures<'a> {
    /// A companion that is damaged costs the model only its textures.
    pub(super) fn read(model: Bytes<'a>, external: Option<Bytes<'a>>, ctx: &mut ReadContext) -> Result<Self> {
        match external.map(|file| Self::read_from(file, ctx)) {
            Some(Ok(textures)) => return Ok(textures),
            Some(Err(error)) => drop(ctx.missing_texture(&companion_name(ctx), &error.to_string())),
            None => {}
        }
        Self::read_from(model, ctx)
    }

    fn read_from(file: Bytes<'a>, ctx: &mut ReadContext) -> Result<Self> {
        let header = file.studio_header()?;
        let table = file.listed(header, 180, 80, "the textures")?;
        let mut family = file.slice(0, 0, "")?;
        if table.count > 0 {
            let families =
                file.table(header.size(200), header.size(196), header.size(192).saturating_mul(2), "the skins")?;
            ctx.check_limit(table.count.max(families.count), MAX_MATERIALS, "textures or skins")?;
            table.rows().try_for_each(|texture| pixels(file, texture).map(drop))?;
            (ctx.raw.counts.textures, ctx.raw.counts.skins) = (Some(table.count), Some(families.count));
            ctx.raw.model.choices.skins = (0..families.count).map(|skin| format!("skin {skin}")).collect();
            let chosen = ctx.skin_index(families.count);
            family = families.rows().nth(chosen).unwrap_or(family);
        }
        Ok(Self { file, table, family, cache: BTreeMap::new() })
    }

    /// The material for a mesh's slot, and the size of its texture in texels.
    pub(super) fn material(&mut self, slot: usize, ctx: &mut ReadContext) -> Result<(usize, Vec2)> {
        let index = if slot < self.family.data.len() / 2 { self.family.u16(slot * 2).into() } else { slot };
        let index = Some(index).filter(|&index| index < self.table.count);
        if let Some(&cached) = self.cache.get(&index) {
            return Ok(cached);
        }
        let material = match index {
            Some(index) => self.decode(self.table.row(index), ctx)?,
            None => {
                let texture = match self.table.count {
                    0 => ctx.missing_texture(&companion_name(ctx), "this file of textures is not beside the model"),
                    _ => ctx.missing_texture(&format!("slot {slot}"), "the model has no such texture"),
                };
                Material { textures: vec![texture], ..Material::default() }
            }
        };
        let size = Vec2::new(material.textures[0].width as f32, material.textures[0].height as f32);
        let cached = (ctx.add_material(material), size);
        self.cache.insert(index, cached);
        Ok(cached)
    }

    fn decode(&self, texture: Bytes, ctx: &mut ReadContext) -> Result<Material> {
        let (indices, colours) = pixels(self.file, texture)?;
        ctx.reserve_memory(indices.len(), 4)?;
        let has = |flag: i32| texture.i32(64) & flag != 0;
        let mut palette = std::array::from_fn(|index| [colours[index][0], colours[index][1], colours[index][2], 255]);
        palette[255][3] = if has(MASKED) { 0 } else { 255 };
        let mut image = Image::from_palette(texture.size(68), texture.size(72), indices, &palette);
        if has(MASKED) {
            image.bleed_into_holes();
        }
        let blend = if has(MASKED) { BlendMode::Masked } else { BlendMode::Opaque };
        Ok(Material {
            name: texture.name(0, 64),
            textures: vec![Arc::new(image)],
            blend: if has(ADDITIVE) { BlendMode::Additive } else { blend },
            unlit: has(FULL_BRIGHT),
            chrome: has(CHROME),
            ..Material::default()
        })
    }
}

/// A texture's indices and its 256 colours.
fn pixels<'a>(file: Bytes<'a>, texture: Bytes) -> Result<(&'a [u8], &'a [[u8; 3]])> {
    let (width, height) = (texture.size(68), texture.size(72));
    if ![width, height].iter().all(|side| (1..=MAX_SIDE as usize).contains(side)) {
        return Err(texture.damaged(68, format!("a texture can't be {} by {}", width as i32, height as i32)));
    }
    let count = width * height;
    let (indices, colours) = file.slice(texture.size(76), count + 768, "a texture")?.data.split_at(count);
    Ok((indices, colours.as_chunks().0))
}
