//! Bakes vertex colours into a texture, since the renderer has no vertex colours.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, Vec3};

use super::ReadContext;
use crate::{Result, images::Image, model::Material};

/// Texels along the side of one swatch. Colours are read from its middle, clear of the neighbours.
const SIDE: u32 = 4;

/// Gives a copy of `material` with a swatch for each triangle's three sRGB colours, and each corner's place on it.
pub(super) fn bake(
    material: usize,
    faces: &[[u32; 3]],
    colours: &[[f32; 3]],
    ctx: &mut ReadContext,
) -> Result<(usize, Vec<[Vec2; 3]>)> {
    let (mut numbers, mut swatches) = (BTreeMap::new(), Vec::new());
    let mut number = |face: &[u32; 3]| {
        let corners = face.map(|point| colours[point as usize].map(|channel| (channel * 255.0 + 0.5) as u8));
        *numbers.entry(corners).or_insert_with(|| {
            swatches.push(corners);
            swatches.len() as u32 - 1
        })
    };
    let of_faces: Vec<u32> = faces.iter().map(&mut number).collect();
    let across = (swatches.len() as u32).isqrt() + 1;
    ctx.reserve_memory(swatches.len() + 16, (SIDE * SIDE * 4) as usize)?;
    let texture = Image::from_fn(across * SIDE, across * SIDE, |x, y| {
        let corners = swatches.get((y / SIDE * across + x / SIDE) as usize).unwrap_or(&[[255; 3]; 3]);
        let [a, b, c] = corners.map(|colour| Vec3::from_array(colour.map(f32::from)));
        let [right, down] = [x, y].map(|at| f32::from(u8::from(at % SIDE >= SIDE / 2)));
        (a + (b - a) * right + (c - a) * down).extend(255.0).to_array().map(|channel| channel as u8)
    });
    let uvs = of_faces.into_iter().map(|number| {
        let first =
            Vec2::new((number % across * SIDE) as f32, (number / across * SIDE) as f32) + (SIDE as f32 - 1.0) / 2.0;
        [first, first + Vec2::X, first + Vec2::Y].map(|texel| texel / (across * SIDE) as f32)
    });
    let mut baked = Material { textures: vec![Arc::new(texture)], ..ctx.raw.model.materials[material].clone() };
    if baked.colour == Material::untextured().colour {
        baked.colour = [1.0; 4];
    }
    Ok((ctx.add_material(baked), uvs.collect()))
}
