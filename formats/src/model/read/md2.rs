//! Quake II models. The GL command list and the stated end are ignored, since real files get them wrong.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::{Bytes, MAX_CLIPS, MAX_MATERIALS, ReadContext, ReadMode, Welder, frame_names};
use crate::{
    AssetPath, Result,
    images::{self, Image},
    model::{Material, MorphFrame, MorphFrames, Vertices, scale::Unit},
};

const WEAPON: &str = "weapon";
const FRAME_HEADER: usize = 40;

struct Md2 {
    skin_names: Vec<String>,
    triangles: Vec<[u32; 3]>,
    uvs: Vec<Vec2>,
    points: Vec<u32>,
    frames: MorphFrames,
}

fn parse(file: Bytes, ctx: &mut ReadContext) -> Result<Md2> {
    let header = file.slice(0, 68, "the header")?;
    let [frame_size, skin_count, point_count, uv_count, face_count] = [16, 20, 24, 28, 32].map(|at| header.size(at));
    let skin_size = Vec2::new(header.i32(8).max(1) as f32, header.i32(12).max(1) as f32);
    let skins = file.table(header.size(44), skin_count, 64, "the skin names")?;
    ctx.check_limit(skin_count, MAX_MATERIALS, "skins")?;
    let texels = file.table(header.size(48), uv_count, 4, "the texture coordinates")?.bytes.data.as_chunks().0;
    let faces = file.table(header.size(52), face_count, 12, "the triangles")?;
    if header.size(40) == 0 {
        return Err(header.damaged(40, "it has no frames"));
    }
    if frame_size < point_count.saturating_mul(4).saturating_add(FRAME_HEADER) {
        return Err(header.damaged(16, format!("{point_count} vertices don't fit a frame of {frame_size} bytes")));
    }
    let stored = file.table(header.size(56), header.size(40), frame_size, "the frames")?;

    let mut frames = MorphFrames { points_per_frame: point_count, ..MorphFrames::default() };
    frames.frames.reserve_exact(stored.count);
    frames.points.reserve_exact(stored.count * point_count);
    for frame in stored.rows() {
        let grid = frame.vec3(0).and_then(|scale| Ok((scale, frame.vec3(12)?)));
        let (scale, offset) = match (grid, frames.frames.last()) {
            (Ok(grid), _) => grid,
            // Exporters divide by zero for a frame in which the model has shrunk to nothing.
            (Err(error), Some(before)) => {
                ctx.warn(format!("a frame takes the size of the one before: {error}"));
                (before.scale, before.offset)
            }
            (Err(error), None) => return Err(error),
        };
        frames.frames.push(MorphFrame { name: frame.name(24, 16), scale, offset });
        frames.points.extend_from_slice(&frame.data[FRAME_HEADER..].as_chunks().0[..point_count]);
    }

    let mut welder = Welder::new(point_count);
    let mut triangles = Vec::with_capacity(faces.count);
    for face in faces.rows() {
        let mut triangle = [0; 3];
        for (corner, at) in triangle.iter_mut().zip([0, 4, 2]) {
            let point = face.index(at, face.u16(at).into(), point_count, "vertex")?;
            // An exporter that had no mapping to write leaves these as anything.
            let texel = texels.get(usize::from(face.u16(at + 6))).copied().unwrap_or_default();
            *corner = welder.vertex(point, texel);
        }
        triangles.push(triangle);
    }
    let vertex = |(point, [a, b, c, d]): (usize, [u8; 4])| {
        (point as u32, Vec2::from([[a, b], [c, d]].map(|texel| f32::from(i16::from_le_bytes(texel)))) / skin_size)
    };
    let (points, uvs) = welder.take().into_iter().map(vertex).unzip();
    Ok(Md2 { skin_names: skins.rows().map(|skin| skin.name(0, 64)).collect(), triangles, uvs, points, frames })
}

pub(super) fn read(file: Bytes, ctx: &mut ReadContext) -> Result<()> {
    let model = parse(file, ctx)?;
    let frames = &model.frames.frames;
    let frame_count = frames.len();
    ctx.raw.counts.skins = Some(model.skin_names.len());
    ctx.raw.model.choices.frames = frame_count;
    ctx.raw.model.clips = frame_names::clips(frames, &[]);
    ctx.check_limit(ctx.raw.model.clips.len(), MAX_CLIPS, "clips")?;
    let is_egoboo = frames[0].name.starts_with("DA0")
        || (frame_count > 1 && frames.iter().all(|it| frame_names::is_egoboo(&it.name)));

    let path = ctx.path;
    let others = ctx.search.siblings(&["md2"]);
    let others: Vec<&AssetPath> = others.iter().filter(|other| *other != path && !is_weapon(other.stem())).collect();
    let skins = find_skins(ctx, path, &model.skin_names, &others);
    ctx.raw.model.choices.skins = skins.iter().map(|skin| skin.name().to_owned()).collect();
    let chosen = ctx.skin_index(skins.len());
    // A pack holds only what was read, and the chosen skin must keep its number there.
    let wanted = if ctx.mode == ReadMode::ListFiles { skins.len() } else { chosen };
    for skin in &skins[..wanted] {
        if let Skin::Found(path) = skin {
            ctx.read_companion(path).ok();
        }
    }
    add(ctx, path, model, skins.get(chosen));
    if is_egoboo {
        // That game's people are 24 units tall, not 56, and it draws both sides of a triangle.
        ctx.raw.unit = Unit::Conventional(1.0 / 14.0);
        ctx.raw.model.materials.iter_mut().for_each(|material| material.two_sided = true);
    }

    if let Some(weapon) = ctx.search.sibling("weapon.md2").filter(|_| !is_weapon(path.stem())) {
        let is_owner = others.is_empty() || path.stem().eq_ignore_ascii_case("tris");
        if let Err(error) = add_weapon(ctx, &weapon, frame_count, is_owner) {
            ctx.warn(format!("the weapon beside the model was left out: {error}"));
        }
    }
    Ok(())
}

fn is_weapon(stem: &str) -> bool {
    let stem = stem.to_lowercase();
    stem == WEAPON || stem.starts_with("w_")
}

fn add_weapon(ctx: &mut ReadContext, path: &AssetPath, frame_count: usize, is_owner: bool) -> Result<()> {
    let data = ctx.read_companion(path)?;
    let file = Bytes::new(path, &data);
    if !data.starts_with(b"IDP2") {
        return Err(file.error(0, "this is not an MD2 model"));
    }
    let mut weapon = parse(file, ctx)?;
    let frames = &mut weapon.frames;
    if frames.frames.len() != frame_count && !(is_owner && frames.frames.len() > 1) {
        return Ok(());
    }
    if frames.frames.len() < frame_count {
        // A weapon has no frames for its owner's deaths, and vanishes in them.
        let middle = frames.frames.last().map_or(Vec3::ZERO, |last| last.offset + last.scale * 127.0);
        frames.frames.push(MorphFrame { name: String::new(), scale: Vec3::ZERO, offset: middle });
        frames.points.resize(frames.frames.len() * frames.points_per_frame, [0; 4]);
    }
    let skins = find_skins(ctx, path, &weapon.skin_names, &[ctx.path]);
    ctx.raw.weapon_meshes = usize::from(!weapon.triangles.is_empty());
    add(ctx, path, weapon, skins.first());
    Ok(())
}

fn add(ctx: &mut ReadContext, path: &AssetPath, model: Md2, skin: Option<&Skin>) {
    if model.triangles.is_empty() {
        return;
    }
    let texture: Arc<Image> = match skin {
        Some(Skin::Found(path)) => ctx.load_texture(path),
        Some(Skin::Missing(name)) => ctx.missing_texture(name, "it is nowhere near the model"),
        None => ctx.missing_texture(path.stem(), "the model names no skin, and no picture beside it seems to be one"),
    };
    let name = skin.map_or("", Skin::name).into();
    let material = Material { name, blend: ctx.blend_of(&texture), textures: vec![texture], ..Material::default() };
    let material = ctx.add_material(material);
    let part = ctx.add_part(if path == ctx.path { "body" } else { WEAPON }, None);
    let vertices = Vertices::Morphed { points: model.points, frames: Arc::new(model.frames) };
    ctx.add_mesh(&part, material, model.triangles, model.uvs, vertices);
}

enum Skin {
    Found(AssetPath),
    Missing(String),
}

impl Skin {
    fn name(&self) -> &str {
        match self {
            Self::Found(path) => path.file_name(),
            Self::Missing(name) => name,
        }
    }
}

/// The skins that the file names, then the other images beside it that seem to be its own.
fn find_skins(ctx: &mut ReadContext, model: &AssetPath, names: &[String], others: &[&AssetPath]) -> Vec<Skin> {
    let found: Vec<Option<AssetPath>> = names.iter().map(|name| ctx.search.find(name, images::EXTENSIONS)).collect();
    let stem_of = |path: &AssetPath| path.stem().to_lowercase();
    let own = stem_of(model);
    let mut textures = ctx.search.siblings(images::EXTENSIONS);
    // Of one image in several formats the first, which is the preferred one, stays.
    textures.sort_by_cached_key(stem_of);
    textures.dedup_by_key(|path| stem_of(path));
    textures.retain(|path| {
        let stem = stem_of(path);
        let belongs_elsewhere = others.iter().any(|other| stem_of(other) == stem) || (is_weapon(&stem) && stem != own);
        let is_icon = stem.ends_with("_i") || stem.starts_with("icon");
        !belongs_elsewhere && !is_icon && !found.iter().flatten().any(|named| stem_of(named) == stem)
    });

    let needs_one = found.iter().all(Option::is_none);
    let alone = others.is_empty();
    let rank = |path: &AssetPath| {
        let stem = stem_of(path);
        let numbered = |base: &str| {
            stem.strip_prefix(base).is_some_and(|rest| rest.chars().all(|it| it.is_ascii_digit() || "_-".contains(it)))
        };
        match () {
            _ if numbered(&own) => Some(0),
            _ if stem.starts_with(&format!("{own}_")) && needs_one => Some(1),
            _ if numbered("skin") && (alone || needs_one) => Some(2),
            // A Quake II player is a folder with tris.md2 and any number of skins.
            _ => (alone && needs_one && (textures.len() == 1 || own == "tris")).then_some(3),
        }
    };
    let mut spare = Vec::from_iter(textures.iter().filter_map(|path| Some((rank(path)?, path))));
    spare.sort_by_key(|&(rank, path)| (rank, if rank == 0 { path.stem().len() } else { 0 }));
    let mut spare = spare.into_iter().map(|(_, path)| path.clone());
    let mut skins: Vec<Skin> = Vec::new();
    for (name, found) in names.iter().zip(found) {
        skins.push(found.or_else(|| spare.next()).map_or_else(|| Skin::Missing(name.clone()), Skin::Found));
    }
    skins.extend(spare.map(Skin::Found));
    skins
}
