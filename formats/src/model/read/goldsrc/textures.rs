//! A GoldSrc model's textures and skin families, which may be in a file of their own.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec2;

use crate::{
    AssetPath, Result,
    model::{
        Blend, Material,
        read::{
            bytes::{Bytes, Table},
            reading::{MAX_MATERIALS, Reading},
        },
    },
    picture::{MAX_SIDE, Picture},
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
    made: BTreeMap<Option<usize>, (usize, Vec2)>,
}

fn companion_name(reading: &Reading) -> String {
    format!("{}T.mdl", reading.path.stem())
}

pub(super) fn companion(reading: &mut Reading) -> Option<(AssetPath, Vec<u8>)> {
    let path = reading.nearby.beside(&companion_name(reading))?;
    let data = reading.companion(&path).ok()?;
    Some((path, data))
}

impl<'a> Textures<'a> {
    /// A companion that is damaged costs the model only its textures.
    pub(super) fn read(model: Bytes<'a>, companion: Option<Bytes<'a>>, reading: &mut Reading) -> Result<Self> {
        match companion.map(|file| Self::read_from(file, reading)) {
            Some(Ok(textures)) => return Ok(textures),
            Some(Err(error)) => drop(reading.missing(&companion_name(reading), &error.to_string())),
            None => {}
        }
        Self::read_from(model, reading)
    }

    fn read_from(file: Bytes<'a>, reading: &mut Reading) -> Result<Self> {
        let header = file.studio_header()?;
        let table = file.listed(header, 180, 80, "the textures")?;
        let mut family = file.part(0, 0, "")?;
        if table.count > 0 {
            let families =
                file.table(header.size(200), header.size(196), header.size(192).saturating_mul(2), "the skins")?;
            reading.limit(table.count.max(families.count), MAX_MATERIALS, "textures or skins")?;
            table.rows().try_for_each(|texture| pixels(file, texture).map(drop))?;
            (reading.scene.counts.textures, reading.scene.counts.skins) = (Some(table.count), Some(families.count));
            reading.scene.model.choices.skins = (0..families.count).map(|skin| format!("skin {skin}")).collect();
            let chosen = reading.skin_index(families.count);
            family = families.rows().nth(chosen).unwrap_or(family);
        }
        Ok(Self { file, table, family, made: BTreeMap::new() })
    }

    /// The material for a mesh's slot, and the size of its texture in texels.
    pub(super) fn material(&mut self, slot: usize, reading: &mut Reading) -> Result<(usize, Vec2)> {
        let index = if slot < self.family.data.len() / 2 { self.family.u16(slot * 2).into() } else { slot };
        let index = Some(index).filter(|&index| index < self.table.count);
        if let Some(&made) = self.made.get(&index) {
            return Ok(made);
        }
        let material = match index {
            Some(index) => self.decode(self.table.row(index), reading)?,
            None => {
                let picture = match self.table.count {
                    0 => reading.missing(&companion_name(reading), "this file of textures is not beside the model"),
                    _ => reading.missing(&format!("slot {slot}"), "the model has no such texture"),
                };
                Material { pictures: vec![picture], ..Material::default() }
            }
        };
        let size = Vec2::new(material.pictures[0].width as f32, material.pictures[0].height as f32);
        let made = (reading.add_material(material), size);
        self.made.insert(index, made);
        Ok(made)
    }

    fn decode(&self, texture: Bytes, reading: &mut Reading) -> Result<Material> {
        let (indices, colours) = pixels(self.file, texture)?;
        reading.spend(indices.len(), 4)?;
        let has = |flag: i32| texture.i32(64) & flag != 0;
        let mut palette = std::array::from_fn(|index| [colours[index][0], colours[index][1], colours[index][2], 255]);
        palette[255][3] = if has(MASKED) { 0 } else { 255 };
        let mut picture = Picture::from_palette(texture.size(68), texture.size(72), indices, &palette);
        let mut blend = Blend::Opaque;
        if has(MASKED) {
            picture.colour_holes();
            blend = Blend::Masked;
        }
        Ok(Material {
            name: texture.name(0, 64),
            pictures: vec![Arc::new(picture)],
            blend: if has(ADDITIVE) { Blend::Additive } else { blend },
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
    let (indices, colours) =
        file.part(texture.size(76), width * height + 768, "a texture")?.data.split_at(width * height);
    Ok((indices, colours.as_chunks().0))
}
