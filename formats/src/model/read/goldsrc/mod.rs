//! Half-Life models.

mod sequences;
mod textures;

use glam::{Vec2, Vec3};

use super::{Bytes, MAX_BONES, MAX_MATERIALS, ReadContext, TRIANGLE_BYTES, Table, Welder};
use crate::{
    Error, Result,
    bounds::Aabb,
    model::{Attachment, BodyPart, Bone, HitBox, Vertices, animation::unpack, mesh::ONE_BONE},
};
use textures::Textures;

const HEADER: usize = 244;
const HEAD_GROUP: i32 = 1;

impl<'a> Bytes<'a> {
    /// The table whose count and offset stand at `at` in `record`.
    fn listed(&self, record: Bytes, at: usize, size: usize, what: &str) -> Result<Table<'a>> {
        self.table(record.size(at + 4), record.size(at), size, what)
    }

    fn studio_header(&self) -> Result<Self> {
        let header = self.slice(0, HEADER, "the header")?;
        if !header.data.starts_with(b"IDST") {
            return Err(header.error(0, "this is not a GoldSrc file"));
        }
        Ok(header)
    }
}

pub(super) fn read(file: Bytes, ctx: &mut ReadContext) -> Result<()> {
    let stem = ctx.path.stem();
    let companion = |what: &str, ending: usize| {
        let model: String = stem.chars().take(stem.chars().count().saturating_sub(ending)).collect();
        let cause = format!("this companion holds only the {what} of a GoldSrc model; open {model}.mdl instead");
        Error::new(file.file, cause)
    };
    if file.data.starts_with(b"IDSQ") {
        return Err(companion("animations", 2));
    }
    let header = file.studio_header()?;
    if header.size(140) == 0 && header.size(204) == 0 {
        return Err(companion("textures", 1));
    }
    let bones = file.listed(header, 140, 112, "the bones")?;
    ctx.check_limit(bones.count, MAX_BONES, "bones")?;
    read_skeleton(file, bones, ctx)?;

    let external = if header.size(180) == 0 { textures::companion(ctx) } else { None };
    let external = external.as_ref().map(|(path, data)| Bytes::new(path, data));
    let mut textures = Textures::read(file, external, ctx)?;
    read_body_parts(file, &mut textures, ctx)?;
    sequences::read(file, bones, ctx)
}

/// A bone's position and angles at rest, or from `at` 88 the size of one step of each.
fn channels(bone: Bytes, at: usize) -> Result<[f32; 6]> {
    let (position, angles) = (bone.vec3(at)?, bone.vec3(at + 12)?);
    Ok([position.x, position.y, position.z, angles.x, angles.y, angles.z])
}

fn read_skeleton(file: Bytes, bones: Table, ctx: &mut ReadContext) -> Result<()> {
    let model = &mut ctx.raw.model;
    let or_numbered = |name: String, what, index| if name.is_empty() { format!("{what} {index}") } else { name };
    for (index, bone) in bones.rows().enumerate() {
        let parent = (bone.i32(32) >= 0).then(|| bone.index(32, bone.size(32), index, "earlier bone")).transpose()?;
        let (name, rest) = (or_numbered(bone.name(0, 32), "bone", index), unpack(channels(bone, 64)?));
        model.bones.push(Bone::new(name, parent, rest));
    }
    for row in file.listed(file, 156, 32, "the hit boxes")?.rows() {
        let (bone, a, b) = (row.index(0, row.size(0), bones.count, "bone")?, row.vec3(8)?, row.vec3(20)?);
        let bounds = Aabb { min: a.min(b), max: a.max(b) };
        model.hit_boxes.push(HitBox { bone, bounds, is_head: row.i32(4) == HEAD_GROUP });
    }
    for (index, row) in file.listed(file, 212, 88, "the attachments")?.rows().enumerate() {
        let (name, bone) = (or_numbered(row.name(0, 32), "attachment", index), row.size(36));
        let bone = row.index(36, bone, bones.count, "bone")?;
        model.attachments.push(Attachment { name, bone, offset: row.vec3(40)? });
    }
    Ok(())
}

fn read_body_parts(file: Bytes, textures: &mut Textures, ctx: &mut ReadContext) -> Result<()> {
    let parts = file.listed(file, 204, 76, "the body parts")?;
    ctx.check_limit(parts.count, MAX_MATERIALS, "body parts")?;
    for (index, part) in parts.rows().enumerate() {
        let options = file.table(part.size(72), part.size(64), 112, "a body part's models")?;
        ctx.reserve_memory(options.count, 256)?;
        let name = ctx.add_part(&part.name(0, 64), None);
        let mut chosen = ctx.settings.body_parts.get(index).copied().unwrap_or(0);
        if chosen >= options.count.max(1) {
            ctx.warn(format!("the body part \"{name}\" has no option {chosen}, so its first is shown"));
            chosen = 0;
        }
        if options.count > 0 {
            read_submodel(file, options.row(chosen), &name, textures, ctx)?;
        }
        let options = options.rows().map(|option| option.name(0, 64)).collect();
        ctx.raw.model.choices.body_parts.push(BodyPart { name, options });
    }
    Ok(())
}

fn read_submodel(file: Bytes, model: Bytes, part: &str, textures: &mut Textures, ctx: &mut ReadContext) -> Result<()> {
    let owners = file.table(model.size(84), model.size(80), 1, "the vertices' bones")?;
    let points = file.table(model.size(88), model.size(80), 12, "the vertices")?;
    let stored_normals = file.table(model.size(100), model.size(92), 12, "the normals")?;
    let bone_count = ctx.raw.model.bones.len();
    ctx.reserve_memory(points.count, 4)?;
    let mut welder = Welder::new(points.count);
    for mesh in file.listed(model, 72, 20, "the meshes")?.rows() {
        let triangles = read_triangles(file, mesh.size(4), points.count, &mut welder, ctx)?;
        let (material, texture_size) = textures.material(mesh.size(8), ctx)?;
        let (mut positions, mut normals, mut uvs, mut bones) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (point, [normal, s, t]) in welder.take() {
            let bone = owners.bytes.index(point, owners.bytes.data[point].into(), bone_count, "bone")?;
            let normal = [0, 4, 8].map(|axis| stored_normals.bytes.try_f32(usize::from(normal as u16) * 12 + axis));
            positions.push(points.row(point).vec3(0)?);
            normals.push(Vec3::from_array(normal.map(Option::unwrap_or_default)).normalize_or(Vec3::Z));
            uvs.push(Vec2::new(s.into(), t.into()) / texture_size);
            bones.push([bone as u16, 0, 0, 0]);
        }
        let weights = vec![ONE_BONE; bones.len()];
        ctx.add_mesh(part, material, triangles, uvs, Vertices::Skinned { positions, normals, bones, weights });
    }
    Ok(())
}

/// Strips have a positive count of corners, fans a negative one, and zero ends the list.
fn read_triangles(
    file: Bytes,
    mut at: usize,
    point_count: usize,
    welder: &mut Welder<[i16; 3]>,
    ctx: &mut ReadContext,
) -> Result<Vec<[u32; 3]>> {
    let mut triangles = Vec::new();
    loop {
        let count = file.slice(at, 2, "the triangles")?.i16(0);
        let corners = file.table(at + 2, count.unsigned_abs().into(), 8, "the triangles")?;
        ctx.reserve_memory(corners.count + 1, TRIANGLE_BYTES)?;
        if count == 0 {
            return Ok(triangles);
        }
        at += 2 + corners.bytes.data.len();
        if corners.count < 3 {
            continue;
        }
        let mut last = [0; 2];
        for (index, corner) in corners.rows().enumerate() {
            let point = corner.index(0, corner.u16(0).into(), point_count, "vertex")?;
            let vertex = welder.vertex(point, [2, 4, 6].map(|at| corner.i16(at)));
            if index >= 2 {
                triangles.push([last[0], vertex, last[1]]);
            }
            // A strip keeps its winding by replacing each side in turn; a fan keeps its first corner.
            last[if count > 0 { index % 2 } else { index.min(1) }] = vertex;
        }
    }
}
