//! Small files in each format, built here.

use glam::{Quat, Vec2, Vec3};
pub(super) use ridgeline_test_support::seeded;
use serde_json::{Value, json};

use super::soundness::assert_valid;
use crate::{
    images::Image,
    import_settings::{ImportSettings, Origin},
    io::source::Files,
    model::{Model, Pose, write},
};

pub(super) const SKIN: u16 = 16;

pub(super) fn files<const N: usize>(list: [(&str, Vec<u8>); N]) -> Files {
    list.into_iter().map(|(path, bytes)| (path.to_owned(), bytes)).collect()
}

pub(super) fn png(colour: [u8; 4]) -> Vec<u8> {
    Image::from_fn(2, 2, |_, _| colour).to_png().unwrap()
}

/// Keeps the file's own size and origin.
pub(super) fn unscaled() -> ImportSettings {
    ImportSettings { scale: Some(1.0), origin: Origin::AsInFile, ..ImportSettings::default() }
}

pub(super) fn load_with(source: &Files, path: &str, settings: &ImportSettings) -> Model {
    let model = Model::load(source, &path.into(), settings).unwrap();
    assert_valid(&model);
    model
}

pub(super) fn load(source: &Files, path: &str) -> Model {
    load_with(source, path, &unscaled())
}

/// With no other file beside it.
pub(super) fn load_alone(path: &str, bytes: impl Into<Vec<u8>>) -> Model {
    load(&files([(path, bytes.into())]), path)
}

/// Of the first texel of a mesh's texture.
pub(super) fn colour_of(model: &Model, mesh: usize) -> [u8; 4] {
    model.materials[model.meshes[mesh].material].textures[0].pixels[0]
}

/// Where a mesh's first vertex is, in the file's space.
pub(super) fn first_point(model: &Model, mesh: usize, pose: &Pose) -> Vec3 {
    model.placement.inverse().transform_point3(model.positions(&model.meshes[mesh], pose)[0])
}

#[track_caller]
pub(super) fn assert_near(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 0.02), "{found} is not {expected:?}");
}

/// Triangles in an object's space, counter-clockwise, with the texel of each corner.
#[derive(Clone, Debug)]
pub(super) struct TestMesh(pub Vec<[(Vec3, [u16; 2]); 3]>);

/// A tetrahedron with a long nose in front, a tall peak and a short arm on the right: no mirror image fits it.
pub(super) fn lopsided() -> TestMesh {
    let [root, arm] = [(Vec3::ZERO, [1, 2]), (Vec3::X, [14, 3])];
    let [peak, nose] = [(Vec3::Y * 2.0, [4, 12]), (Vec3::NEG_Z * 3.0, [9, 15])];
    TestMesh(vec![[root, arm, peak], [root, peak, nose], [root, nose, arm], [arm, nose, peak]])
}

pub(super) fn md2(frames: &[&str], skins: &[&str]) -> Vec<u8> {
    write::md2("a.md2", &lopsided().morph(frames), skins).unwrap()
}

impl TestMesh {
    pub(super) fn corners(&self) -> impl Iterator<Item = (Vec3, [u16; 2])> {
        self.0.as_flattened().iter().copied()
    }

    fn uvs(&self) -> impl Iterator<Item = Vec2> {
        self.corners().map(|(_, texel)| Vec2::from_array(texel.map(f32::from)) / f32::from(SKIN))
    }

    fn faces(&self) -> impl Iterator<Item = [u16; 3]> {
        (0..self.0.len() as u16).map(|face| [0, 1, 2].map(|corner| face * 3 + corner))
    }

    /// Each frame stands one unit higher than the last.
    pub(super) fn morph(&self, frame_names: &[&str]) -> write::MorphModel {
        let corners: Vec<_> = self.corners().collect();
        let corner = |point: u16| write::MorphCorner { point, texel: corners[usize::from(point)].1 };
        let frame = |(index, name): (usize, &&str)| write::MorphPose {
            name: name.to_string(),
            points: corners.iter().map(|&(point, _)| facing_x(point) + Vec3::Z * index as f32).collect(),
        };
        write::MorphModel {
            skin_size: [SKIN; 2],
            triangles: self.faces().map(|face| face.map(corner)).collect(),
            frames: frame_names.iter().enumerate().map(frame).collect(),
        }
    }

    /// On the second of two joints, with no sequences.
    pub(super) fn skeletal(&self) -> write::SkeletalModel {
        let joint = |name: &str, parent| write::Joint { name: name.into(), parent, rest: Default::default() };
        let corner = |(point, texel)| write::SkinCorner { joint: 1, position: facing_x(point), normal: Vec3::Z, texel };
        let texture = write::PalettedTexture {
            name: "skin.bmp".into(),
            size: [SKIN; 2],
            indices: (0..=255).collect(),
            palette: (0..=255).map(|index| [index, 100, 0]).collect(),
            flags: 0,
        };
        let joints = vec![joint("root", None), joint("hand", Some(0))];
        let mesh = write::SkinnedMesh { texture, triangles: self.0.iter().map(|face| face.map(corner)).collect() };
        write::SkeletalModel { joints, meshes: vec![mesh], ..Default::default() }
    }

    pub(super) fn three_ds(&self, texture: &str) -> Vec<u8> {
        let part = write::StaticMesh {
            name: "body".into(),
            points: self.corners().map(|(point, _)| Vec3::new(-point.x, point.z, point.y)).collect(),
            uvs: self.uvs().collect(),
            faces: self.faces().map(|points| write::StaticFace { points, surface: 0, smoothing: 0 }).collect(),
        };
        let surface =
            write::StaticMaterial { name: "paint".into(), texture: Some(texture.into()), ..Default::default() };
        write::three_ds("a.3ds", &write::StaticModel { surfaces: vec![surface], parts: vec![part] }).unwrap()
    }

    fn facing_z(&self) -> impl Iterator<Item = Vec3> {
        self.corners().map(|(point, _)| point * Vec3::new(-1.0, 1.0, -1.0))
    }

    /// One node with one mesh.
    pub(super) fn gltf(&self) -> Gltf {
        let json = json!({ "asset": { "version": "2.0" }, "accessors": [], "bufferViews": [] });
        let mut file = Gltf { json, buffer: Vec::new() };
        let points = file.accessor("VEC3", &self.facing_z().flat_map(|point| point.to_array()).collect::<Vec<_>>());
        let uvs = file.accessor("VEC2", &self.uvs().flat_map(|uv| uv.to_array()).collect::<Vec<_>>());
        file.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": points, "TEXCOORD_0": uvs } }] }]);
        file.json["nodes"] = json!([{ "mesh": 0 }]);
        file
    }

    pub(super) fn obj(&self) -> Vec<u8> {
        let points = self.facing_z().map(|point| format!("v {} {} {}\n", point.x, point.y, point.z));
        let uvs = self.uvs().map(|uv| format!("vt {} {}\n", uv.x, 1.0 - uv.y));
        let faces =
            self.faces().map(|face| face.map(|it| it + 1)).map(|[a, b, c]| format!("f {a}/{a} {b}/{b} {c}/{c}\n"));
        points.chain(uvs).chain(faces).collect::<String>().into_bytes()
    }

    /// As a file of each format, with a clip where the format has them.
    pub(super) fn in_every_format(&self) -> [(&'static str, Vec<u8>); 6] {
        let morph = self.morph(&["stand1", "stand2"]);
        let mut skeletal = self.skeletal();
        skeletal.sequences.push(sequence("idle", 3, |frame| (Vec3::Z * frame, Quat::from_rotation_z(frame))));
        [
            ("a.md2", write::md2("a.md2", &morph, &["skin.png"]).unwrap()),
            ("quake.mdl", write::quake("quake.mdl", &morph, &[&[7; 256]]).unwrap()),
            ("goldsrc.mdl", write::goldsrc("goldsrc.mdl", &skeletal).unwrap()),
            ("a.3ds", self.three_ds("skin.png")),
            ("a.glb", self.gltf().glb()),
            ("a.obj", self.obj()),
        ]
    }
}

/// From an object's space to that of the Quake family.
fn facing_x(point: Vec3) -> Vec3 {
    Vec3::new(-point.z, -point.x, point.y)
}

/// For [`TestMesh::skeletal`], at ten frames a second. `root` poses the first joint.
pub(super) fn sequence(name: &str, frames: u16, root: impl Fn(f32) -> (Vec3, Quat)) -> write::Sequence {
    let frame = |(position, rotation)| vec![write::JointPose { position, rotation }, write::JointPose::default()];
    let frames = (0..frames).map(|index| frame(root(index.into()))).collect();
    write::Sequence { name: name.into(), frames_per_second: 10.0, frames, ..Default::default() }
}

pub(super) fn i32s(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn i16s(values: &[i16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn f32s(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(super) fn u32_at(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

pub(super) fn patch(bytes: &mut [u8], at: usize, with: &[u8]) {
    bytes[at..at + with.len()].copy_from_slice(with);
}

pub(super) struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub(super) fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
        self.push("bufferViews", view)
    }

    pub(super) fn accessor(&mut self, kind: &str, values: &[f32]) -> usize {
        let width = match kind {
            "SCALAR" => 1,
            "MAT4" => 16,
            vector => vector[3..].parse().unwrap(),
        };
        let (view, count) = (self.view(&f32s(values)), values.len() / width);
        self.push("accessors", json!({ "bufferView": view, "componentType": 5126, "type": kind, "count": count }))
    }

    pub(super) fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [text_size, data_size] = [text.len(), self.buffer.len()].map(|size| size as i32);
        let head = i32s(&[2, 28 + text_size + data_size, text_size]);
        [b"glTF", &head[..], b"JSON", &text, &i32s(&[data_size]), b"BIN\0", &self.buffer].concat()
    }
}
