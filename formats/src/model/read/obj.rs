//! Wavefront OBJ, parsed by `tobj`.

use std::{
    cell::RefCell,
    collections::{BTreeMap, btree_map::Entry},
};

use glam::{Affine2, Vec2, Vec3};
use tobj::Mesh;

use super::{
    Bytes, MAX_COORDINATE, MAX_MATERIALS, ReadContext, Welder,
    gltf::to_srgb,
    normals,
    obj_text::{self, line_with_bad_index, plain_text, split_map},
    polygon,
};
use crate::{
    Error, Result, images,
    model::{self, BlendMode, Material, TextureMap, Vertices},
};

const MAX_LIBRARIES: usize = 64;

pub(super) fn read(file: Bytes, ctx: &mut ReadContext) -> Result<()> {
    let text = obj_text::usable_obj(&plain_text(file.data));
    let error_at = |line: usize, cause: &str| Error::new(file.file, cause).at(format!("line {line}"));
    if let Some(line) = line_with_bad_index(&text) {
        return Err(error_at(line, "the file is damaged: a face uses a vertex that isn't there"));
    }
    let mut unread = text.as_bytes();
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let shared = RefCell::new((&mut *ctx, 0));
    let loaded = tobj::load_obj_buf(&mut unread, &options, |line| {
        let (ctx, libraries) = &mut *shared.borrow_mut();
        let mut mtls = Vec::new();
        for name in obj_text::library_names(&line.to_string_lossy()).iter().take(MAX_LIBRARIES - *libraries) {
            *libraries += 1;
            mtls.extend(read_mtl(name, ctx));
        }
        let indices = mtls.iter().enumerate().map(|(index, mtl)| (mtl.name.clone(), index)).collect();
        Ok((mtls, indices))
    });
    let (mut objects, mtls) = loaded.map_err(|error| {
        let line = String::from_utf8_lossy(&text.as_bytes()[..text.len() - unread.len()]).lines().count();
        error_at(line, &format!("the file is damaged or cut short: {error}"))
    })?;
    let mtls = mtls.unwrap_or_default();
    ctx.check_limit(mtls.len(), MAX_MATERIALS, "materials")?;
    let smooth =
        text.lines().any(|line| line.strip_prefix("s ").is_some_and(|group| !["off", "0"].contains(&group.trim())));
    // Scanners write vertex colours from 0 to 255.
    if objects.iter().flat_map(|object| &object.mesh.vertex_color).any(|&channel| channel >= 2.0 && channel.is_finite())
    {
        objects.iter_mut().flat_map(|object| &mut object.mesh.vertex_color).for_each(|channel| *channel /= 255.0);
    }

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

fn read_mtl(name: &str, ctx: &mut ReadContext) -> Vec<tobj::Material> {
    let own = format!("{}.mtl", ctx.path.stem());
    let path = ctx.search.find(name, &["mtl"]).or_else(|| ctx.search.sibling(&own));
    let loaded = path.ok_or_else(|| "it is nowhere near the model".to_owned()).and_then(|path| {
        let text = plain_text(&ctx.read_companion(&path).map_err(|error| error.cause)?);
        let lines: Vec<String> = text.lines().filter_map(obj_text::usable_mtl_line).collect();
        let (mut mtls, _) = tobj::load_mtl_buf(&mut lines.join("\n").as_bytes()).map_err(|error| error.to_string())?;
        if obj_text::has_linear_colours(&text) {
            mtls.iter_mut().flat_map(|mtl| &mut mtl.diffuse).for_each(|colour| *colour = colour.map(to_srgb));
        }
        Ok(mtls)
    });
    loaded.unwrap_or_else(|cause| {
        ctx.warn(format!("the materials in \"{name}\" were left out: {cause}"));
        Vec::new()
    })
}

/// TrenchBroom gives a material nothing but a name, which is its texture's path below `textures`.
fn texture_named_by(mtl: &tobj::Material, ctx: &mut ReadContext) -> Option<String> {
    if mtl.diffuse.is_some() || mtl.diffuse_texture.is_some() {
        return None;
    }
    let stated = format!("textures/{}.png", mtl.name);
    let is_path = mtl.name.contains('/');
    let found = ctx.search.find(&stated, images::EXTENSIONS);
    (is_path || found.is_some_and(|path| path.stem().eq_ignore_ascii_case(&mtl.name))).then_some(stated)
}

fn material(mtl: Option<&tobj::Material>, ctx: &mut ReadContext) -> Result<(Material, Affine2)> {
    let mut material = Material::untextured();
    let Some(mtl) = mtl else { return Ok((material, Affine2::IDENTITY)) };
    let [map, mask] = [&mtl.diffuse_texture, &mtl.dissolve_texture].map(|line| line.as_deref().map(split_map));
    let named = texture_named_by(mtl, ctx);
    let map = map.or(named.as_deref().map(|file| (file, Affine2::IDENTITY)));
    let texture = ctx.masked_texture(map.map(|(file, _)| file), mask.map(|(file, _)| file))?;
    let unit_clamp = |value: f32| if value.is_nan() { 1.0 } else { value.clamp(0.0, 1.0) };
    let transparency = mtl.unknown_param.get("Tr").and_then(|word| word.parse::<f32>().ok()).filter(|&it| it < 1.0);
    let alpha = unit_clamp(mtl.dissolve.or(transparency.map(|share| 1.0 - share)).unwrap_or(1.0));
    let [red, green, blue] = if map.is_some() { [1.0; 3] } else { mtl.diffuse.unwrap_or([0.7; 3]).map(unit_clamp) };
    (material.name, material.colour) = (mtl.name.clone(), [red, green, blue, alpha]);
    let mut blend_of_texture = || texture.as_ref().map_or(BlendMode::Opaque, |texture| ctx.blend_of(texture));
    material.blend = if alpha < 0.99 { BlendMode::Translucent } else { blend_of_texture() };
    material.textures.extend(texture);
    add_glow_and_bumps(&mut material, mtl, ctx);
    Ok((material, map.or(mask).map_or(Affine2::IDENTITY, |(_, transform)| transform)))
}

fn add_glow_and_bumps(material: &mut Material, mtl: &tobj::Material, ctx: &mut ReadContext) {
    let mut find = |key: &str| {
        let file = split_map(mtl.unknown_param.get(key)?).0;
        Some(ctx.optional_texture(|ctx| ctx.find_texture(file)).map(TextureMap::new))
    };
    let (emissive_map, bump_map) = (find("emissive_map"), find("bump_map").flatten());
    if let Some(map) = emissive_map {
        // Blender writes a black `Ke` beside a map that it draws at full strength.
        (material.emissive, material.emissive_map) = ([f32::from(map.is_some()); 3], map);
    } else if let Some(stated) = mtl.unknown_param.get("emissive") {
        for (channel, word) in material.emissive.iter_mut().zip(stated.split(' ')) {
            *channel = word.parse::<f32>().ok().filter(|value| value.is_finite()).map_or(0.0, to_srgb);
        }
    }
    // The same keyword names grey height maps and blue normal maps.
    let Some(map) = bump_map else { return };
    if images::mean(map.image.pixels.iter().copied()).is_some_and(|[red, _, blue, _]| blue.saturating_sub(red) > 40) {
        material.normal_map = Some(map);
    } else {
        ctx.warn(format!("the height map of \"{}\" was left out; only normal maps are drawn", mtl.name));
    }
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
