//! 3D Studio scenes. Vertices are stored where they belong, and exporters often write a keyframer that
//! contradicts them, so nodes are obeyed only for instances and animation.

mod chunks;
mod keyframer;
mod material;

use std::collections::BTreeMap;

use glam::{Affine2, Affine3A, Vec2, Vec3};

use super::{Bytes, MAX_MATERIALS, ReadContext, TRIANGLE_BYTES, Welder, normals};
use crate::{
    Result,
    model::{Vertices, scale::Unit},
};
use keyframer::{Node, Placement};
use material::RawMaterial;

const METRES_TO_AN_INCH: f32 = 0.0254;

type PlacedNode<'a> = (&'a Node, Placement);

#[derive(Default)]
struct Object<'a> {
    name: String,
    positions: Vec<Vec3>,
    uvs: Vec<Vec2>,
    faces: Vec<[u32; 3]>,
    /// Where the faces are in the file.
    faces_at: usize,
    smoothing: Option<Bytes<'a>>,
    /// A material's name and the faces that have it.
    material_faces: Vec<(String, Bytes<'a>)>,
    /// From the object's own space to where its vertices are stored.
    matrix: Affine3A,
}

#[derive(Default)]
struct File<'a> {
    objects: Vec<Object<'a>>,
    surfaces: Vec<RawMaterial>,
    nodes: Vec<Node>,
    object_name: String,
    master_scale: Option<f32>,
}

/// The faces of one object that share a material, as stored.
#[derive(Clone)]
struct Submesh {
    material: usize,
    triangles: Vec<[u32; 3]>,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
}

/// Two letters are little to go by, and a TIFF image starts with the same.
pub(super) fn recognise(bytes: &[u8]) -> bool {
    let file = Bytes::new("", bytes);
    file.u16(0) == chunks::MAIN && bytes.len() >= 8 && (chunks::is_known(file.u16(6)) || file.size(2) == bytes.len())
}

impl<'a> File<'a> {
    fn read_chunk(&mut self, id: u16, data: Bytes<'a>, ctx: &mut ReadContext) -> Result<()> {
        if matches!(id, chunks::MESH | chunks::MATERIAL | 0x4130 | 0xb001..=0xb007) {
            ctx.reserve_memory(1, 1024)?;
        }
        match (id, self.objects.last_mut(), self.surfaces.last_mut(), self.nodes.last_mut()) {
            (0x0100, ..) => self.master_scale = data.try_f32(0),
            (chunks::OBJECT, ..) => self.object_name = data.name(0, 260),
            (chunks::MESH, ..) => self.objects.push(Object { name: self.object_name.clone(), ..Object::default() }),
            (chunks::MATERIAL, ..) => self.surfaces.push(RawMaterial::default()),
            (0xb001..=0xb007, ..) => self.nodes.push(Node::new(self.nodes.len(), id == 0xb002)),
            (0x4110..=0x41ff, Some(object), ..) => object.read_chunk(id, data)?,
            (0xa000..=0xa3ff, _, Some(raw), _) => raw.read_chunk(id, data),
            (0xb010..=0xb030, _, _, Some(node)) => node.read_chunk(id, data)?,
            _ => {}
        }
        Ok(())
    }
}

impl<'a> Object<'a> {
    fn read_chunk(&mut self, id: u16, data: Bytes<'a>) -> Result<()> {
        let rows = |size| Result::<_>::Ok(data.table(2, data.u16(0).into(), size, "a mesh")?.rows());
        match id {
            chunks::VERTICES => self.positions = rows(12)?.map(|row| row.vec3(0).unwrap_or(Vec3::NAN)).collect(),
            // Exporters write NaN for vertices that were never mapped.
            chunks::UVS => {
                self.uvs = rows(8)?.map(|uv| [0, 4].map(|at| uv.try_f32(at).unwrap_or(0.0)).into()).collect()
            }
            chunks::FACES => {
                self.faces = rows(8)?.map(|row| [0, 2, 4].map(|at| row.u16(at).into())).collect();
                self.faces_at = data.start + 2;
            }
            0x4130 => {
                let at = chunks::name_length(data);
                let count = usize::from(data.u16(at)).min(data.data.len().saturating_sub(at + 2) / 2);
                self.material_faces.push((data.name(0, 260), data.slice(at + 2, count * 2, "a list of faces")?));
            }
            0x4150 => self.smoothing = Some(data),
            0x4160 => {
                let columns = [0, 12, 24, 36].map(|at| data.vec3(at).unwrap_or_default().to_array());
                self.matrix = Affine3A::from_cols_array_2d(&columns);
            }
            _ => {}
        }
        Ok(())
    }

    fn submeshes(&self, file: Bytes, materials: &mut Materials, ctx: &mut ReadContext) -> Result<Vec<Submesh>> {
        for (face, corners) in self.faces.iter().enumerate() {
            let highest = corners[0].max(corners[1]).max(corners[2]);
            file.index(self.faces_at + face * 8, highest as usize, self.positions.len(), "vertex")?;
            if corners.iter().any(|&corner| self.positions[corner as usize].is_nan()) {
                return Err(file.damaged(self.faces_at + face * 8, "a vertex of this face is not a usable number"));
            }
        }
        let groups = |face: usize| self.smoothing.map_or(0, |groups| groups.size(face * 4) as u32);
        let normals = normals::of_corners(&self.positions, &self.faces, groups);
        let mut faces: Vec<(Option<usize>, usize)> = (0..self.faces.len()).map(|face| (None, face)).collect();
        for (name, listed) in &self.material_faces {
            let raw = materials.by_name.get(name.as_str()).copied();
            for &pair in listed.data.as_chunks().0 {
                if let Some(face) = faces.get_mut(usize::from(u16::from_le_bytes(pair))) {
                    face.0 = raw;
                }
            }
        }
        faces.sort_by_key(|(raw, _)| *raw);
        let mut welder = Welder::new(self.positions.len());
        let mut submeshes = Vec::new();
        for same in faces.chunk_by(|a, b| a.0 == b.0) {
            let (material, to_uv) = materials.get(same[0].0, ctx)?;
            let mut corners =
                |face: usize| std::array::from_fn(|n| welder.vertex(self.faces[face][n] as usize, normals[face][n]));
            let triangles = same.iter().map(|&(_, face)| corners(face)).collect();
            let (points, normals): (Vec<usize>, _) = welder.take().into_iter().unzip();
            let positions = points.iter().map(|&point| self.positions[point]).collect();
            let uv = |&point: &usize| to_uv.transform_point2(self.uvs.get(point).copied().unwrap_or_default());
            submeshes.push(Submesh { material, triangles, positions, normals, uvs: points.iter().map(uv).collect() });
        }
        Ok(submeshes)
    }

    /// From stored vertices to the space of `node`. A mirrored matrix stands for a mirror in x.
    fn to_node(&self, node: &Node) -> Affine3A {
        let unmirror = Affine3A::from_scale(Vec3::new(self.matrix.matrix3.determinant().signum(), 1.0, 1.0));
        Affine3A::from_translation(-node.pivot) * unmirror * self.matrix.inverse()
    }
}

/// Makes each material when it is first used, so that unused ones look for no texture.
struct Materials<'a> {
    surfaces: &'a [RawMaterial],
    by_name: BTreeMap<&'a str, usize>,
    cache: BTreeMap<Option<usize>, (usize, Affine2)>,
}

impl Materials<'_> {
    fn get(&mut self, index: Option<usize>, ctx: &mut ReadContext) -> Result<(usize, Affine2)> {
        if !self.cache.contains_key(&index) {
            let raw = index.map_or_else(RawMaterial::default, |index| self.surfaces[index].clone());
            let material = raw.build(ctx)?;
            self.cache.insert(index, (ctx.add_material(material), raw.uv_transform()));
        }
        Ok(self.cache[&index])
    }
}

pub(super) fn read(bytes: Bytes, ctx: &mut ReadContext) -> Result<()> {
    let mut file = File::default();
    let wrong_lengths = chunks::walk(bytes, |id, data| file.read_chunk(id, data, ctx))?;
    file.objects.retain(|object| !object.faces.is_empty());
    if wrong_lengths && file.objects.is_empty() {
        return Err(bytes.error(2, "the file is cut short or damaged: its lengths are wrong and it holds no mesh"));
    } else if wrong_lengths {
        ctx.warn("some lengths in the file are wrong, so parts of it may be missing".into());
    }
    ctx.check_limit(file.surfaces.len(), MAX_MATERIALS, "materials")?;
    if let Some(inches) = file.master_scale.filter(|&inches| inches > 0.0 && inches != 1.0) {
        ctx.raw.unit = Unit::Stated(inches * METRES_TO_AN_INCH);
    }
    ctx.raw.counts.stored_triangles = Some(file.objects.iter().map(|object| object.faces.len()).sum());
    let by_name =
        file.surfaces.iter().enumerate().rev().map(|(index, it)| (it.material.name.as_str(), index)).collect();
    let mut materials = Materials { surfaces: &file.surfaces, by_name, cache: BTreeMap::new() };

    let mut nodes: BTreeMap<&str, Vec<PlacedNode>> = BTreeMap::new();
    let placements = keyframer::place(&file.nodes, ctx)?;
    for (node, placed) in file.nodes.iter().zip(placements).filter(|(node, _)| node.is_object) {
        nodes.entry(&node.name).or_default().push((node, placed));
    }
    let mut duplicates: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    file.objects.iter().for_each(|object| duplicates.entry(&object.name).or_default().0 += 1);
    for object in &file.objects {
        let mut own = nodes.get(object.name.as_str()).map_or(&[][..], Vec::as_slice);
        // Names cut to ten letters repeat; such objects take their nodes in turn.
        if let Some((count @ 2.., seen)) = duplicates.get_mut(object.name.as_str()) {
            own = if own.len() == *count { &own[*seen..=*seen] } else { &[] };
            *seen += 1;
        }
        let submeshes = object.submeshes(bytes, &mut materials, ctx)?;
        add_object(object, submeshes, own, ctx)?;
    }
    Ok(())
}

fn add_object(object: &Object, submeshes: Vec<Submesh>, nodes: &[PlacedNode], ctx: &mut ReadContext) -> Result<()> {
    let usable = nodes.first().map(|(node, _)| object.to_node(node)).filter(Affine3A::is_finite);
    if usable.is_none() || matches!(nodes, [(_, Placement { animated: false, .. })]) {
        let pivot = usable.map_or(object.matrix, |to_node| to_node.inverse()).translation;
        let part = ctx.add_part(&object.name, Some(Vec3::from(pivot)).filter(|pivot| pivot.is_finite()));
        submeshes.into_iter().for_each(|submesh| submesh.add(&part, None, ctx));
        return Ok(());
    }
    for (node, placed) in nodes {
        ctx.reserve_memory(object.faces.len() + submeshes.len() * 4, TRIANGLE_BYTES)?;
        let name = if node.instance_name.is_empty() { &object.name } else { &node.instance_name };
        let part = ctx.add_part(name, Some(placed.world.translation.into()));
        let to_world = placed.world * object.to_node(node);
        let moved = if placed.bone.is_some() { object.to_node(node) } else { to_world };
        for mut submesh in submeshes.iter().cloned() {
            normals::transform(&moved, &mut submesh.positions, &mut submesh.normals);
            normals::fix_winding(&to_world, &mut submesh.triangles);
            submesh.add(&part, placed.bone, ctx);
        }
    }
    Ok(())
}

impl Submesh {
    fn add(self, part: &str, bone: Option<u16>, ctx: &mut ReadContext) {
        let vertices = Vertices::rigid(self.positions, self.normals, bone);
        ctx.add_mesh(part, self.material, self.triangles, self.uvs, vertices);
    }
}
