//! MD2 and Quake MDL, which store every point of every frame in three bytes.
//!
//! Each point's index into the formats' table of normals is left at zero: Ridgeline takes normals from the shape.

use std::collections::BTreeMap;

use glam::Vec3;

use super::bytes::{ByteWriter, extent, require};
use crate::Result;

#[derive(Clone, Debug, Default)]
pub struct MorphModel {
    pub skin_size: [u16; 2],
    pub triangles: Vec<[MorphCorner; 3]>,
    pub frames: Vec<MorphPose>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MorphCorner {
    pub point: u16,
    pub texel: [u16; 2],
}

#[derive(Clone, Debug, Default)]
pub struct MorphPose {
    /// Up to 15 bytes.
    pub name: String,
    pub points: Vec<Vec3>,
}

impl MorphModel {
    fn check(&self, file: &str) -> Result<()> {
        require(file, !self.frames.is_empty(), "the model has no frames")?;
        let count = self.frames[0].points.len();
        let whole =
            |frame: &MorphPose| frame.points.len() == count && frame.points.iter().all(|point| point.is_finite());
        require(file, self.frames.iter().all(whole), "a frame lacks a usable place for some point")?;
        let corners = self.triangles.as_flattened();
        require(file, corners.len() <= u16::MAX.into(), "the model has too many triangles")?;
        require(file, corners.iter().all(|corner| usize::from(corner.point) < count), "a triangle names no point")
    }

    /// The distinct values of `key` among the corners, and each clockwise triangle as indices into them.
    fn index_by<K: Copy + Ord>(&self, key: impl Fn(MorphCorner) -> K) -> (Vec<K>, Vec<[u16; 3]>) {
        let (mut keys, mut known) = (Vec::new(), BTreeMap::new());
        let mut index = |corner| {
            *known.entry(key(corner)).or_insert_with(|| {
                keys.push(key(corner));
                (keys.len() - 1) as u16
            })
        };
        let triangles = self.triangles.iter().map(|&[a, b, c]| [a, c, b].map(&mut index)).collect();
        (keys, triangles)
    }
}

/// Fits points into a byte for each axis.
struct Quantiser {
    scale: Vec3,
    offset: Vec3,
}

impl Quantiser {
    fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let [low, high] = extent(points);
        Self { scale: ((high - low) / 255.0).max(Vec3::splat(1e-6)), offset: low }
    }

    fn pack(&self, point: Vec3) -> [u8; 4] {
        let steps = ((point - self.offset) / self.scale).round();
        [steps.x as u8, steps.y as u8, steps.z as u8, 0]
    }
}

/// The skins are separate textures, named here.
pub fn md2(file: &str, model: &MorphModel, skin_names: &[&str]) -> Result<Vec<u8>> {
    model.check(file)?;
    let (texels, texel_triangles) = model.index_by(|corner| corner.texel);
    let [width, height] = model.skin_size.map(usize::from);
    let points = model.frames[0].points.len();
    let mut out = ByteWriter::default();
    out.raw(b"IDP2").u32s(&[8, width, height, 40 + 4 * points, skin_names.len(), points, texels.len()]);
    out.u32s(&[model.triangles.len(), 10 * model.triangles.len() + 1, model.frames.len()]).zeros(24);

    let skins_at = out.len();
    for name in skin_names {
        out.name(name, 64);
    }
    let texels_at = out.len();
    let triangles_at = out.u16s(texels.as_flattened()).len();
    for ([a, b, c], texels) in model.triangles.iter().zip(&texel_triangles) {
        out.u16s(&[a.point, c.point, b.point]).u16s(texels);
    }
    let frames_at = out.len();
    for frame in &model.frames {
        let grid = Quantiser::around(frame.points.iter().copied());
        out.vectors(&[grid.scale, grid.offset]).name(&frame.name, 16);
        out.0.extend(frame.points.iter().flat_map(|&point| grid.pack(point)));
    }
    // Many engines draw from this second copy of the triangles, each here a strip of its own.
    let strips_at = out.len();
    for [a, b, c] in &model.triangles {
        out.u32s(&[3]);
        for MorphCorner { point, texel: [s, t] } in [a, c, b] {
            out.floats(&[f32::from(*s) / width as f32, f32::from(*t) / height as f32]).u32s(&[usize::from(*point)]);
        }
    }
    let end = out.u32s(&[0]).len();
    out.patch(44, &[skins_at, texels_at, triangles_at, frames_at, strips_at, end]);
    Ok(out.0)
}

/// Each skin is rows of indices into the Quake palette. A point with several texels is stored once for each.
pub fn quake(file: &str, model: &MorphModel, skins: &[&[u8]]) -> Result<Vec<u8>> {
    model.check(file)?;
    let [width, height] = model.skin_size.map(usize::from);
    require(file, skins.iter().all(|skin| skin.len() == width * height), "a skin is not of the stated size")?;
    let (vertices, triangles) = model.index_by(|corner| corner);
    let all_points = || model.frames.iter().flat_map(|frame| frame.points.iter().copied());
    let grid = Quantiser::around(all_points());
    let radius = all_points().map(Vec3::length).fold(0.0, f32::max);

    let mut out = ByteWriter::default();
    out.raw(b"IDPO").u32s(&[6]).vectors(&[grid.scale, grid.offset]).floats(&[radius]).vectors(&[Vec3::ZERO]);
    out.u32s(&[skins.len(), width, height, vertices.len(), triangles.len(), model.frames.len(), 0, 0]).floats(&[1.0]);
    for skin in skins {
        out.u32s(&[0]).raw(skin);
    }
    for vertex in &vertices {
        out.u32s(&[0]).u32s(&vertex.texel.map(usize::from));
    }
    for triangle in triangles {
        out.u32s(&[1]).u32s(&triangle.map(usize::from));
    }
    for frame in &model.frames {
        let [low, high] = extent(frame.points.iter().copied());
        out.u32s(&[0]).raw(&grid.pack(low)).raw(&grid.pack(high)).name(&frame.name, 16);
        out.0.extend(vertices.iter().flat_map(|vertex| grid.pack(frame.points[usize::from(vertex.point)])));
    }
    Ok(out.0)
}
