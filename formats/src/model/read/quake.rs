//! Quake models. Reading stops after the last frame, since editors append data of their own.

use std::{ops::Range, sync::Arc};

use glam::Vec2;

use super::{Bytes, MAX_CLIPS, MAX_MATERIALS, ReadContext, ReadMode, Table, Welder, frame_names};
use crate::{
    Result,
    images::{self, Image, MAX_SIDE},
    model::{BlendMode, Material, MorphFrame, MorphFrames, Vertices, roles},
};

const HEADER: usize = 84;
const FIRST_FULLBRIGHT: usize = 224;
/// A flag of later engines: the last colour is a hole.
const MASKED_FLAG: i32 = 1 << 14;
const DEFAULT_RATE: f32 = 10.0;

/// Takes the file's sections one after another.
struct Cursor<'a> {
    file: Bytes<'a>,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn table(&mut self, count: usize, size: usize, what: &str) -> Result<Table<'a>> {
        let table = self.file.table(self.at, count, size, what)?;
        self.at += table.bytes.data.len();
        Ok(table)
    }

    /// One member of `size` bytes, or a timed group of them with its rate. `head` bytes precede a group's times.
    fn entry(&mut self, head: usize, size: usize, what: &str) -> Result<(Table<'a>, f32)> {
        if self.table(1, 4, what)?.bytes.i32(0) == 0 {
            return Ok((self.table(1, size, what)?, DEFAULT_RATE));
        }
        let group = self.table(1, head, what)?.bytes;
        let count = group.size(0);
        if count == 0 {
            return Err(group.damaged(0, "a group is empty"));
        }
        // The times are running totals, unless whoever wrote the file thought otherwise.
        let times: Vec<f32> = self.table(count, 4, what)?.rows().map(|time| time.try_f32(0).unwrap_or(0.0)).collect();
        let rate = count as f32 / times[count - 1];
        let usable = times.is_sorted_by(|a, b| a < b) && (0.01..=1000.0).contains(&rate);
        Ok((self.table(count, size, what)?, if usable { rate } else { DEFAULT_RATE }))
    }
}

pub(super) fn read(file: Bytes, ctx: &mut ReadContext) -> Result<()> {
    let header = file.slice(0, HEADER, "the header")?;
    let [skin_count, width, height, point_count, triangle_count] = [48, 52, 56, 60, 64].map(|at| header.size(at));
    if skin_count > 0 && ![width, height].iter().all(|side| (1..=MAX_SIDE as usize).contains(side)) {
        return Err(header.damaged(52, format!("a skin can't be {} by {}", width as i32, height as i32)));
    }
    let mut cursor = Cursor { file, at: HEADER };
    let skins: Vec<(Table, f32)> =
        (0..skin_count).map(|_| cursor.entry(4, width * height, "a skin")).collect::<Result<_>>()?;
    ctx.check_limit(skin_count, MAX_MATERIALS, "skins")?;
    let texels = cursor.table(point_count, 12, "the texture coordinates")?;
    let faces = cursor.table(triangle_count, 16, "the triangles")?;
    let (frames, groups) = read_frames(header, &mut cursor, point_count)?;

    let mut welder = Welder::new(point_count);
    let mut triangles = Vec::with_capacity(faces.count);
    for face in faces.rows() {
        let mut corner = |at: usize| {
            let point = face.index(at, face.size(at), point_count, "vertex")?;
            let on_back_half = face.i32(0) == 0 && texels.row(point).i32(0) != 0;
            Result::<u32>::Ok(welder.vertex(point, on_back_half))
        };
        triangles.push([corner(4)?, corner(12)?, corner(8)?]);
    }
    let skin_size = Vec2::new(width.max(1) as f32, height.max(1) as f32);
    let vertex = |(point, on_back_half): (usize, bool)| {
        let (texel, shift) = (texels.row(point), if on_back_half { width / 2 } else { 0 });
        (point as u32, (Vec2::new(texel.i32(4) as f32 + shift as f32, texel.i32(8) as f32) + 0.5) / skin_size)
    };
    let (points, uvs) = welder.take().into_iter().map(vertex).unzip();

    let mut clips = frame_names::clips(&frames.frames, &groups);
    ctx.check_limit(clips.len(), MAX_CLIPS, "clips")?;
    if clips.iter().all(|clip| roles::guess(&clip.name).is_none()) {
        clips = frame_names::quake_creature(ctx.path.stem(), frames.frames.len()).unwrap_or(clips);
    }
    ctx.raw.counts.skins = Some(skin_count);
    let model = &mut ctx.raw.model;
    model.clips = clips;
    model.choices.frames = frames.frames.len();
    model.choices.skins = (0..skin_count).map(|skin| format!("skin {skin}")).collect();
    let material = skin(ctx, header, &skins);
    let material = ctx.add_material(material);
    let part = ctx.add_part("body", None);
    ctx.add_mesh(&part, material, triangles, uvs, Vertices::Morphed { points, frames: Arc::new(frames) });
    Ok(())
}

type Groups = Vec<(Range<usize>, f32)>;

fn read_frames(header: Bytes, cursor: &mut Cursor, point_count: usize) -> Result<(MorphFrames, Groups)> {
    const FRAME_HEADER: usize = 24;
    let (scale, offset) = (header.vec3(8)?, header.vec3(20)?);
    if header.size(68) == 0 {
        return Err(header.damaged(68, "it has no frames"));
    }
    let size = FRAME_HEADER + point_count * 4;
    let entries: Vec<_> = (0..header.size(68)).map(|_| cursor.entry(12, size, "a frame")).collect::<Result<_>>()?;
    let mut frames = MorphFrames { points_per_frame: point_count, ..MorphFrames::default() };
    frames.points.reserve_exact(entries.iter().map(|(members, _)| members.count * point_count).sum());
    let mut groups = Vec::new();
    for (members, rate) in entries {
        if members.count > 1 {
            groups.push((frames.frames.len()..frames.frames.len() + members.count, rate));
        }
        for frame in members.rows() {
            frames.frames.push(MorphFrame { name: frame.name(8, 16), scale, offset });
            frames.points.extend_from_slice(frame.data[FRAME_HEADER..].as_chunks().0);
        }
    }
    Ok((frames, groups))
}

fn skin(ctx: &mut ReadContext, header: Bytes, skins: &[(Table, f32)]) -> Material {
    let chosen = ctx.skin_index(skins.len());
    let name = format!("skin {chosen}");
    let mut palette = palette(ctx);
    // Later engines prefer a true-colour texture named like `ogre.mdl_0.tga`.
    let textures = ctx.search.siblings(images::EXTENSIONS);
    let replacement = |skin: usize| {
        let stem = format!("{}_{skin}", ctx.path.file_name());
        textures.iter().find(|path| path.stem().eq_ignore_ascii_case(&stem))
    };
    let (own, listed) = (replacement(chosen), if ctx.mode == ReadMode::ListFiles { skins.len() } else { 0 });
    ctx.raw.files.extend((0..listed).filter_map(replacement).cloned());
    let (Some((members, rate)), None) = (skins.get(chosen), own) else {
        let texture = match own {
            Some(path) => ctx.load_texture(path),
            None => ctx.find_texture(ctx.path.file_name()),
        };
        return Material { name, blend: ctx.blend_of(&texture), textures: vec![texture], ..Material::default() };
    };

    let masked = header.i32(76) & MASKED_FLAG != 0;
    let first_special = if masked { 255 } else { FIRST_FULLBRIGHT };
    palette[first_special..].iter_mut().for_each(|colour| colour[3] = 0);
    let special = members.bytes.data.iter().copied().max() >= Some(first_special as u8);
    let textures = members.rows().map(|indices| {
        let mut texture = Image::from_palette(header.size(52), header.size(56), indices.data, &palette);
        if masked {
            texture.bleed_into_holes();
        }
        Arc::new(texture)
    });
    let blend = match (special, masked) {
        (false, _) => BlendMode::Opaque,
        (true, false) => BlendMode::OpaqueWithGlow,
        (true, true) => BlendMode::Masked,
    };
    Material { name, blend, textures: textures.collect(), textures_per_second: *rate, ..Material::default() }
}

fn palette(ctx: &mut ReadContext) -> [[u8; 4]; 256] {
    let mut colours = quake_util::QUAKE_PALETTE;
    if let Some(path) = ctx.search.sibling("palette.lmp") {
        match ctx.read_companion(&path).ok().and_then(|bytes| bytes.as_chunks().0.first_chunk().copied()) {
            Some(own) => colours = own,
            None => ctx.warn(format!("{} doesn't hold 256 colours, so Quake's own are used", path.file_name())),
        }
    }
    colours.map(|[red, green, blue]| [red, green, blue, 255])
}
