//! 3DS: still meshes in nested chunks.

use glam::{Vec2, Vec3};

use super::bytes::{ByteWriter, require};
use crate::Result;

#[derive(Clone, Debug, Default)]
pub struct StaticModel {
    pub surfaces: Vec<StaticMaterial>,
    pub parts: Vec<StaticMesh>,
}

#[derive(Clone, Debug, Default)]
pub struct StaticMaterial {
    pub name: String,
    pub colour: [u8; 3],
    /// The texture's file name.
    pub texture: Option<String>,
    pub self_lit: bool,
}

#[derive(Clone, Debug, Default)]
pub struct StaticMesh {
    pub name: String,
    pub points: Vec<Vec3>,
    /// One for each point, or none at all.
    pub uvs: Vec<Vec2>,
    pub faces: Vec<StaticFace>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct StaticFace {
    pub points: [u16; 3],
    pub surface: usize,
    /// Faces that share a bit are shaded as one curve; zero is flat.
    pub smoothing: u32,
}

pub fn three_ds(file: &str, scene: &StaticModel) -> Result<Vec<u8>> {
    for part in &scene.parts {
        let count = part.points.len();
        require(file, count.max(part.faces.len()) <= u16::MAX.into(), "a part has too many points or faces")?;
        require(file, part.uvs.is_empty() || part.uvs.len() == count, "a part has UVs for only some points")?;
        let whole = |face: &StaticFace| {
            face.surface < scene.surfaces.len() && face.points.iter().all(|&point| usize::from(point) < count)
        };
        require(file, part.faces.iter().all(whole), "a face names no point or surface")?;
    }
    let mut out = ByteWriter::default();
    chunk(&mut out, 0x4d4d, |out| {
        chunk(out, 0x0002, |out| out.u32s(&[3]));
        chunk(out, 0x3d3d, |out| {
            chunk(out, 0x3d3e, |out| out.u32s(&[3]));
            for surface in &scene.surfaces {
                chunk(out, 0xafff, |out| write_surface(out, surface));
            }
            chunk(out, 0x0100, |out| out.floats(&[1.0]));
            for part in &scene.parts {
                chunk(out, 0x4000, |out| chunk(out.text(&part.name), 0x4100, |out| write_part(out, part, scene)));
            }
            out
        })
    });
    Ok(out.0)
}

fn chunk(out: &mut ByteWriter, kind: u16, body: impl FnOnce(&mut ByteWriter) -> &mut ByteWriter) -> &mut ByteWriter {
    let start = out.len();
    let end = body(out.u16s(&[kind]).zeros(4)).len();
    out.patch(start + 2, &[end - start]);
    out
}

fn write_surface<'a>(out: &'a mut ByteWriter, surface: &StaticMaterial) -> &'a mut ByteWriter {
    fn in_full(out: &mut ByteWriter) -> &mut ByteWriter {
        chunk(out, 0x0030, |out| out.u16s(&[100]))
    }
    chunk(out, 0xa000, |out| out.text(&surface.name));
    chunk(out, 0xa020, |out| chunk(out, 0x0011, |out| out.raw(&surface.colour)));
    if surface.self_lit {
        chunk(out, 0xa080, |out| out);
        chunk(out, 0xa084, in_full);
    }
    if let Some(texture) = &surface.texture {
        chunk(out, 0xa200, |out| chunk(in_full(out), 0xa300, |out| out.text(texture)));
    }
    out
}

fn write_part<'a>(out: &'a mut ByteWriter, part: &StaticMesh, scene: &StaticModel) -> &'a mut ByteWriter {
    const ALL_EDGES_VISIBLE: u16 = 7;
    chunk(out, 0x4110, |out| out.u16s(&[part.points.len() as u16]).vectors(&part.points));
    if !part.uvs.is_empty() {
        chunk(out, 0x4140, |out| {
            part.uvs.iter().fold(out.u16s(&[part.uvs.len() as u16]), |out, uv| out.floats(&[uv.x, 1.0 - uv.y]))
        });
    }
    chunk(out, 0x4160, |out| out.vectors(&[Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO]));
    chunk(out, 0x4120, |out| {
        out.u16s(&[part.faces.len() as u16]);
        for face in &part.faces {
            out.u16s(&face.points).u16s(&[ALL_EDGES_VISIBLE]);
        }
        for (index, surface) in scene.surfaces.iter().enumerate() {
            let faces: Vec<u16> =
                (0..part.faces.len() as u16).filter(|&face| part.faces[usize::from(face)].surface == index).collect();
            if !faces.is_empty() {
                chunk(out, 0x4130, |out| out.text(&surface.name).u16s(&[faces.len() as u16]).u16s(&faces));
            }
        }
        chunk(out, 0x4150, |out| part.faces.iter().fold(out, |out, face| out.raw(&face.smoothing.to_le_bytes())))
    })
}
