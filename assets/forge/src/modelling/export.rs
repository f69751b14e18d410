//! Turns a model into files, and the settings that import it at its true size.

use std::collections::BTreeMap;

use glam::{Quat, Vec2, Vec3, vec3};
use quake_util::QUAKE_PALETTE;
use ridgeline_formats::{
    AssetPath, Result,
    import_settings::{ClipSettings, ImportSettings, Origin},
    model::write::{
        self, Joint, JointBox, JointPoint, JointPose, MorphCorner, MorphModel, MorphPose, PalettedTexture, Sequence,
        SkeletalModel, SkinCorner, SkinnedMesh, StaticFace, StaticMaterial, StaticMesh, StaticModel,
    },
};

use super::{
    atlas::{Triangle, unwrap},
    builder::{Clip, ModelBuilder},
    skeleton::Pose,
    skin,
};
use crate::{encode, generator::GeneratedAsset};

/// The animated formats are by custom about this many units to the metre.
const UNITS: f32 = 32.0;
/// MD2 and Quake MDL store no rate, and are read at this one.
const MORPH_RATE: f32 = 10.0;

/// Into the axes of the animated formats: facing +X, with Z up.
fn facing_x(vector: Vec3) -> Vec3 {
    vec3(-vector.z, -vector.x, vector.y)
}

fn whole_texel(texel: Vec2) -> [u16; 2] {
    [texel.x as u16, texel.y as u16]
}

impl Clip {
    fn steps(&self) -> usize {
        self.frames.len() - 1
    }

    fn rate(&self) -> f32 {
        self.steps() as f32 / self.motion.seconds
    }

    /// `speed` is how much faster it should play than its file says.
    fn settings(&self, speed: Option<f32>) -> ClipSettings {
        ClipSettings {
            name: self.motion.name.into(),
            speed,
            looping: Some(self.motion.loops()),
            role: self.motion.role,
            markers: Some(self.motion.markers(self.steps())).filter(|markers| !markers.is_empty()),
            ground_speed: self.motion.ground_speed.map(|metres| metres / speed.unwrap_or(1.0)),
            ..Default::default()
        }
    }
}

impl ModelBuilder {
    fn asset(&self, path: &str, bytes: Vec<u8>, units: f32, clips: Vec<ClipSettings>) -> GeneratedAsset {
        let (scale, volume, light) = (Some(1.0 / units), self.volume, self.light);
        let settings = ImportSettings { scale, origin: Origin::AsInFile, volume, light, clips, ..Default::default() };
        GeneratedAsset { settings, ..GeneratedAsset::file(path, bytes) }
    }

    /// Adds the skin as an image beside the model.
    fn with_skin(&self, mut asset: GeneratedAsset, path: &str, triangles: &[Triangle]) -> Result<GeneratedAsset> {
        let skin_path = AssetPath::join(AssetPath::from(path).folder(), &skin_name(path));
        asset.files.insert(skin_path.to_string(), encode::png(&skin_path, &skin::paint(self, triangles), 96)?);
        Ok(asset)
    }

    /// The distinct colours that give their own light. Each needs a material, after the skin's.
    fn glows(&self) -> Vec<u32> {
        let mut glows: Vec<u32> =
            self.pieces.iter().filter(|piece| piece.paint.glows()).map(|piece| piece.paint.0).collect();
        glows.sort_unstable();
        glows.dedup();
        glows
    }

    fn material_of(&self, triangle: &Triangle, glows: &[u32]) -> usize {
        let paint = self.pieces[triangle.piece].paint;
        glows.iter().position(|&glow| paint.glows() && glow == paint.0).map_or(0, |at| at + 1)
    }

    fn morph_model(&self, triangles: &[Triangle]) -> (MorphModel, Vec<ClipSettings>) {
        let first_point =
            |piece: usize| self.pieces[..piece].iter().map(|piece| piece.shape.points.len()).sum::<usize>();
        let corners = |triangle: &Triangle| {
            let first = first_point(triangle.piece);
            [0, 1, 2].map(|at| MorphCorner {
                point: (first + triangle.points[at]) as u16,
                texel: whole_texel(triangle.texels[at]),
            })
        };
        let frames = self.clips.iter().flat_map(|clip| {
            let kept = &clip.frames[..clip.frames.len() - usize::from(clip.motion.loops())];
            kept.iter().zip(1..).map(|(frame, number): (_, u32)| MorphPose {
                name: format!("{}{number:02}", clip.motion.name),
                points: self.points_in(frame).into_iter().map(|point| facing_x(point) * UNITS).collect(),
            })
        });
        let triangles = triangles.iter().map(corners).collect();
        let clips = self.clips.iter().map(|clip| clip.settings(Some(clip.rate() / MORPH_RATE))).collect();
        (MorphModel { skin_size: [self.skin_size; 2], triangles, frames: frames.collect() }, clips)
    }

    fn joint_poses(&self, frame: &[(Vec3, Quat)]) -> Vec<JointPose> {
        let poses = self.bones.iter().zip(frame).map(|(bone, (shift, turn))| {
            let rest = bone.pivot - bone.parent.map_or(Vec3::ZERO, |parent| self.bones[parent].pivot);
            JointPose {
                position: facing_x(rest + *shift) * UNITS,
                rotation: Quat::from_vec4(facing_x(turn.xyz()).extend(turn.w)),
            }
        });
        poses.collect()
    }

    fn on_joint(&self, bone: usize, point: Vec3) -> Vec3 {
        facing_x(point - self.bones[bone].pivot) * UNITS
    }

    fn hit_box(&self, joint: usize) -> Option<JointBox> {
        let shapes = || self.pieces.iter().filter(|piece| piece.bone == joint).map(|piece| &piece.shape);
        let points =
            || shapes().flat_map(|shape| (0..shape.points.len()).map(|at| self.on_joint(joint, shape.point(at))));
        let (min, max) = (points().reduce(Vec3::min)?, points().reduce(Vec3::max)?);
        Some(JointBox { joint, min, max, is_head: self.bones[joint].name == "head" })
    }
}

fn skin_name(path: &str) -> String {
    format!("{}.png", AssetPath::from(path).stem())
}

fn bytes_of(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub(crate) fn three_ds(path: &str, model: ModelBuilder) -> Result<GeneratedAsset> {
    let (triangles, glows) = (unwrap(&model), model.glows());
    let (mut part, mut known) = (StaticMesh { name: "body".into(), ..Default::default() }, BTreeMap::new());
    for triangle in &triangles {
        let shape = &model.pieces[triangle.piece].shape;
        let points = [0, 1, 2].map(|at| {
            *known.entry((triangle.chart, triangle.points[at])).or_insert_with(|| {
                let point = shape.point(triangle.points[at]);
                part.points.push(vec3(-point.x, point.z, point.y));
                part.uvs.push(triangle.texels[at] / f32::from(model.skin_size));
                (part.points.len() - 1) as u16
            })
        });
        let smoothing = u32::from(shape.faces[triangle.face].smooth) << (triangle.piece % 32);
        part.faces.push(StaticFace { points, surface: model.material_of(triangle, &glows), smoothing });
    }
    let skin =
        StaticMaterial { name: "skin".into(), colour: [255; 3], texture: Some(skin_name(path)), self_lit: false };
    let glow = |&glow: &u32| StaticMaterial {
        name: format!("glow_{glow:06x}"),
        colour: bytes_of(glow),
        texture: None,
        self_lit: true,
    };
    let scene = StaticModel { surfaces: [skin].into_iter().chain(glows.iter().map(glow)).collect(), parts: vec![part] };
    model.with_skin(model.asset(path, write::three_ds(path, &scene)?, 1.0, Vec::new()), path, &triangles)
}

pub(crate) fn md2(path: &str, builder: ModelBuilder) -> Result<GeneratedAsset> {
    let triangles = unwrap(&builder);
    let (model, clips) = builder.morph_model(&triangles);
    builder.with_skin(
        builder.asset(path, write::md2(path, &model, &[&skin_name(path)])?, UNITS, clips),
        path,
        &triangles,
    )
}

pub(crate) fn quake(path: &str, builder: ModelBuilder) -> Result<GeneratedAsset> {
    const FIRST_SELF_LIT: usize = 224;
    let (triangles, glows) = (unwrap(&builder), builder.glows());
    let (model, clips) = builder.morph_model(&triangles);
    let skin = encode::quantise(&skin::paint(&builder, &triangles), 256);
    let nearest = |colour: [u8; 3]| {
        let distance = |to: [u8; 3]| (0..3).map(|at| u32::from(colour[at].abs_diff(to[at])).pow(2)).sum::<u32>();
        let self_lit = glows.iter().any(|&glow| distance(bytes_of(glow)) < 50);
        let choices = if self_lit { FIRST_SELF_LIT..255 } else { 0..FIRST_SELF_LIT };
        choices.min_by_key(|&index| distance(QUAKE_PALETTE[index])).unwrap_or_default() as u8
    };
    let matches: Vec<u8> = skin.opaque_palette().into_iter().map(nearest).collect();
    let indices: Vec<u8> = skin.indices.iter().map(|&index| matches[usize::from(index)]).collect();
    Ok(builder.asset(path, write::quake(path, &model, &[&indices])?, UNITS, clips))
}

pub(crate) fn goldsrc(path: &str, builder: ModelBuilder) -> Result<GeneratedAsset> {
    const SELF_LIT: u8 = 4;
    let (triangles, glows) = (unwrap(&builder), builder.glows());
    let skin = encode::quantise(&skin::paint(&builder, &triangles), 256);
    let (size, palette) = ([builder.skin_size; 2], skin.opaque_palette());
    let skin = PalettedTexture { name: "skin.bmp".into(), size, palette, indices: skin.indices, flags: 0 };
    let glow = |&glow: &u32| PalettedTexture {
        name: format!("glow_{glow:06x}.bmp"),
        size: [8; 2],
        indices: vec![0; 64],
        palette: vec![bytes_of(glow)],
        flags: SELF_LIT,
    };
    let textures = [skin].into_iter().chain(glows.iter().map(glow));
    let mut meshes: Vec<SkinnedMesh> = textures.map(|texture| SkinnedMesh { texture, triangles: Vec::new() }).collect();
    for triangle in &triangles {
        let (piece, material) = (&builder.pieces[triangle.piece], builder.material_of(triangle, &glows));
        meshes[material].triangles.push([0, 1, 2].map(|at| SkinCorner {
            joint: piece.bone as u8,
            position: builder.on_joint(piece.bone, piece.shape.point(triangle.points[at])),
            normal: facing_x(triangle.normals[at]),
            texel: if material == 0 { whole_texel(triangle.texels[at]) } else { [4, 4] },
        }));
    }
    let rests = builder.joint_poses(&Pose::rest(&builder.bones).locals);
    let joints = builder.bones.iter().zip(rests).map(|(bone, rest)| Joint {
        name: bone.name.clone(),
        parent: bone.parent,
        rest,
    });
    let sequence = |clip: &Clip| Sequence {
        name: clip.motion.name.into(),
        frames_per_second: clip.rate(),
        looping: clip.motion.loops(),
        travel: Vec3::X * clip.motion.ground_speed.unwrap_or(0.0) * clip.motion.seconds * UNITS,
        frames: clip.frames.iter().map(|frame| builder.joint_poses(frame)).collect(),
    };
    let muzzle = |(joint, point)| JointPoint { name: "muzzle".into(), joint, offset: builder.on_joint(joint, point) };
    let model = SkeletalModel {
        joints: joints.collect(),
        meshes,
        sequences: builder.clips.iter().map(sequence).collect(),
        attachments: builder.muzzle.map(muzzle).into_iter().collect(),
        hit_boxes: (0..builder.bones.len()).filter_map(|joint| builder.hit_box(joint)).collect(),
    };
    let clips = builder.clips.iter().map(|clip| clip.settings(None)).collect();
    Ok(builder.asset(path, write::goldsrc(path, &model)?, UNITS, clips))
}
