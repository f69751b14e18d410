//! Wavefront OBJ, parsed by `tobj`.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap, btree_map::Entry},
};

use glam::{Affine2, Vec2, Vec3};
use tobj::Mesh;

use super::{Bytes, MAX_COORDINATE, MAX_MATERIALS, ReadContext, Welder, normals, polygon};
use crate::{
    Error, Result,
    model::{self, BlendMode, Material, Vertices},
};

const MAX_LIBRARIES: usize = 64;

pub(super) fn recognise(bytes: &[u8]) -> bool {
    let text = plain_text(&bytes[..bytes.len().min(1 << 20)]);
    let is_vertex = |line: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some("v") && words.next().is_some_and(is_number)
    };
    text.lines().take_while(|line| !line.contains('\0')).any(is_vertex)
}

fn is_number(word: &str) -> bool {
    word.parse::<f32>().is_ok()
}

/// As `tobj` needs it: UTF-8 with no byte order mark, plain line ends, and continued lines joined.
fn plain_text(bytes: &[u8]) -> String {
    crate::text::decode_or_latin1(bytes).replace("\r\n", "\n").replace('\r', "\n").replace(" \\\n", " ")
}

/// The first line with an index that is huge or reaches back past the start, which would overflow in `tobj`.
fn line_with_bad_index(text: &str) -> Option<usize> {
    let (mut counts, mut first_bad) = ([0_i64; 3], [None; 3]);
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v") => counts[0] += 1,
            Some("vt") => counts[1] += 1,
            Some("vn") => counts[2] += 1,
            Some("f" | "l") => {
                for (kind, index) in words.flat_map(|corner| (0..3).zip(corner.split('/'))) {
                    // One step before the start reads as no index at all, which is harmless.
                    if index.parse::<i64>().is_ok_and(|index| index < -counts[kind] - 1 || index > u32::MAX.into()) {
                        first_bad[kind].get_or_insert(number);
                    }
                }
            }
            _ => {}
        }
    }
    // Indices into a list that the file lacks are never followed.
    (0..3).filter(|&kind| counts[kind] > 0).filter_map(|kind| first_bad[kind]).min()
}

pub(super) fn read(file: Bytes, ctx: &mut ReadContext) -> Result<()> {
    // A material with no name is an error to `tobj`.
    let text = plain_text(file.data).replace("usemtl \n", "usemtl -\n").replace("usemtl\n", "usemtl -\n");
    let error_at = |line: usize, cause: &str| Error::new(file.file, cause).at(format!("line {line}"));
    if let Some(line) = line_with_bad_index(&text) {
        return Err(error_at(line, "the file is damaged: a face uses a vertex that isn't there"));
    }
    let mut unread = text.as_bytes();
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let shared = RefCell::new((&mut *ctx, 0));
    let loaded = tobj::load_obj_buf(&mut unread, &options, |name| {
        let (ctx, libraries) = &mut *shared.borrow_mut();
        *libraries += 1;
        Ok(if *libraries <= MAX_LIBRARIES { read_mtl(&name.to_string_lossy(), ctx) } else { Default::default() })
    });
    let (objects, mtls) = loaded.map_err(|error| {
        let line = String::from_utf8_lossy(&text.as_bytes()[..text.len() - unread.len()]).lines().count();
        error_at(line, &format!("the file is damaged or cut short: {error}"))
    })?;
    let mtls = mtls.unwrap_or_default();
    ctx.check_limit(mtls.len(), MAX_MATERIALS, "materials")?;
    let smooth =
        text.lines().any(|line| line.strip_prefix("s ").is_some_and(|group| !["off", "0"].contains(&group.trim())));

    let (mut cached, mut parts) = (BTreeMap::new(), BTreeMap::new());
    for object in objects.iter().filter(|object| !object.mesh.indices.is_empty()) {
        let mtl = object.mesh.material_id;
        if let Entry::Vacant(entry) = cached.entry(mtl) {
            let (material, to_uv) = material(mtl.and_then(|index| mtls.get(index)), ctx)?;
            entry.insert((ctx.add_material(material), to_uv));
        }
        let name = if object.name == "unnamed_object" { "body" } else { &object.name };
        let part: &String = parts.entry(name).or_insert_with(|| ctx.add_part(name, None));
        add_mesh(&object.mesh, part, cached[&mtl], smooth, ctx)?;
    }
    if ctx.raw.model.meshes.is_empty() {
        return Err(error_at(text.lines().count(), "this OBJ file has no faces; it may be cut short"));
    }
    Ok(())
}

fn read_mtl(name: &str, ctx: &mut ReadContext) -> (Vec<tobj::Material>, HashMap<String, usize>) {
    let own = format!("{}.mtl", ctx.path.stem());
    let path = ctx.search.find(name, &["mtl"]).or_else(|| ctx.search.sibling(&own));
    let loaded = path.ok_or_else(|| "it is nowhere near the model".to_owned()).and_then(|path| {
        let text = plain_text(&ctx.read_companion(&path).map_err(|error| error.cause)?);
        let lines: Vec<String> = text.lines().filter_map(usable_line).collect();
        tobj::load_mtl_buf(&mut lines.join("\n").as_bytes()).map_err(|error| error.to_string())
    });
    loaded.unwrap_or_else(|cause| {
        ctx.warn(format!("the materials in \"{name}\" were left out: {cause}"));
        Default::default()
    })
}

/// One odd line that we have no use for would make `tobj` refuse the whole library, and a short colour panics it.
fn usable_line(line: &str) -> Option<String> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["Kd", grey] => Some(format!("Kd {grey} {grey} {grey}")),
        ["Kd", "spectral" | "xyz", ..] => None,
        ["Kd", _, _, _, ..] | ["newmtl" | "d" | "Tr" | "map_Kd" | "map_d", _, ..] => Some(line.into()),
        _ => None,
    }
}

/// Takes the options off the front of a map's line, and returns the file's name with the scale and offset.
fn split_map(line: &str) -> (&str, Affine2) {
    let (mut rest, mut scale, mut offset) = (line.trim(), Vec2::ONE, Vec2::ZERO);
    while let Some((option, after)) = rest.split_once(' ').filter(|_| rest.starts_with('-')) {
        rest = after.trim_start();
        let mut index = 0;
        while let Some((word, after)) = rest.split_once(' ').filter(|(word, _)| index == 0 || is_number(word)) {
            match (option, word.parse::<f32>().ok().filter(|value| index < 2 && value.abs() < MAX_COORDINATE)) {
                ("-s", Some(value)) => scale[index] = value,
                ("-o", Some(value)) => offset[index] = value,
                _ => {}
            }
            (rest, index) = (after.trim_start(), index + 1);
        }
    }
    (rest.trim_matches('"'), Affine2::from_scale_angle_translation(scale, 0.0, offset))
}

fn material(mtl: Option<&tobj::Material>, ctx: &mut ReadContext) -> Result<(Material, Affine2)> {
    let mut material = Material::untextured();
    let Some(mtl) = mtl else { return Ok((material, Affine2::IDENTITY)) };
    let [map, mask] = [&mtl.diffuse_texture, &mtl.dissolve_texture].map(|line| line.as_deref().map(split_map));
    let texture = ctx.masked_texture(map.map(|(file, _)| file), mask.map(|(file, _)| file))?;
    let unit_clamp = |value: f32| if value.is_nan() { 1.0 } else { value.clamp(0.0, 1.0) };
    let transparency = mtl.unknown_param.get("Tr").and_then(|word| word.parse::<f32>().ok()).filter(|&it| it < 1.0);
    let alpha = unit_clamp(mtl.dissolve.or(transparency.map(|share| 1.0 - share)).unwrap_or(1.0));
    let [red, green, blue] = if map.is_some() { [1.0; 3] } else { mtl.diffuse.unwrap_or([0.7; 3]).map(unit_clamp) };
    (material.name, material.colour) = (mtl.name.clone(), [red, green, blue, alpha]);
    let mut blend_of_texture = || texture.as_ref().map_or(BlendMode::Opaque, |texture| ctx.blend_of(texture));
    material.blend = if alpha < 0.99 { BlendMode::Translucent } else { blend_of_texture() };
    material.textures.extend(texture);
    Ok((material, map.or(mask).map_or(Affine2::IDENTITY, |(_, transform)| transform)))
}

fn add_mesh(mesh: &Mesh, part: &str, surface: (usize, Affine2), smooth: bool, ctx: &mut ReadContext) -> Result<()> {
    let (material, to_uv) = surface;
    let positions: Vec<Vec3> = mesh.positions.as_chunks().0.iter().copied().map(Vec3::from_array).collect();
    if !mesh.positions.iter().all(|value| value.abs() <= MAX_COORDINATE) {
        return Err(Error::new(ctx.path, "the file is damaged: a vertex is not a usable number")
            .at(format!("object \"{part}\"")));
    }
    // Triangles of places in `mesh.indices`, which the indices of normals and texture coordinates follow.
    let (mut corners, mut first) = (Vec::new(), 0);
    for sides in mesh.face_arities.iter().map(|&sides| sides as usize).chain(std::iter::repeat(3)) {
        let Some(face) = mesh.indices.get(first..first + sides) else { break };
        let outline: Vec<Vec3> = face.iter().map(|&index| positions[index as usize]).collect();
        corners.extend(polygon::triangulate(&outline).into_iter().map(|triangle| triangle.map(|at| first + at)));
        first += sides;
    }
    let faces: Vec<[u32; 3]> = corners.iter().map(|triangle| triangle.map(|corner| mesh.indices[corner])).collect();
    let shaped = normals::of_corners(&positions, &faces, |_| smooth.into());
    let stored = |indices: &[u32], corner: usize| {
        indices.get(corner).filter(|_| indices.len() == mesh.indices.len()).map(|&it| it as usize)
    };
    let uv = |corner: usize| {
        let uv = stored(&mesh.texcoord_indices, corner).and_then(|index| mesh.texcoords.as_chunks().0.get(index));
        let uv = uv.map(|&uv| to_uv.transform_point2(Vec2::from_array(uv))).filter(|uv| uv.is_finite());
        uv.map_or(Vec2::Y, |uv| Vec2::new(uv.x, 1.0 - uv.y))
    };
    let uvs: Vec<[Vec2; 3]> = corners.iter().map(|corners| corners.map(uv)).collect();
    let mut welder = Welder::new(positions.len());
    let mut vertex = |face: usize, n: usize| {
        let normal = stored(&mesh.normal_indices, corners[face][n]).and_then(|it| mesh.normals.as_chunks().0.get(it));
        let normal = normal.and_then(|&normal| Vec3::from_array(normal).try_normalize()).unwrap_or(shaped[face][n]);
        welder.vertex(faces[face][n] as usize, (normal, uvs[face][n]))
    };
    let triangles = (0..faces.len()).map(|face| [0, 1, 2].map(|n| vertex(face, n))).collect();
    let (used, (normals, uvs)): (Vec<usize>, (Vec<Vec3>, Vec<Vec2>)) = welder.take().into_iter().unzip();
    let has_colours = mesh.vertex_color.len() == mesh.positions.len();
    let colour = |&point: &usize| (Vec3::from_slice(&mesh.vertex_color[point * 3..]).extend(1.0) * 255.0).round();
    let colours = used.iter().filter(|_| has_colours).map(|point| colour(point).as_u8vec4().to_array()).collect();
    let vertices = Vertices::Fixed { positions: used.iter().map(|&point| positions[point]).collect(), normals };
    ctx.add_coloured_mesh(part, model::Mesh::new(material, triangles, uvs, vertices), colours);
    Ok(())
}
