//! Small models for the scenarios. Any other name is missing, and so a unit box.

use std::{fmt::Write, sync::Arc};

use glam::{Quat, Vec3, vec3};
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    import_settings::ImportTable,
    io::source::Files,
    model::write::{
        self, Joint, JointBox, JointPose, PalettedTexture, Sequence, SkeletalModel, SkinCorner, SkinnedMesh,
    },
    text,
};

const SETTINGS: &str = r#"{
    "doorway.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Mesh),
    "doorway_boxes.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Boxes),
    "doorway_box.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Box),
    "doorway_none.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: None),
    "stairs.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Mesh),
    "cube.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Mesh),
    "ball.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Sphere),
    "pill.obj": (scale: 1, facing: MinusZ, origin: AsInFile, volume: Capsule),
    "robot.mdl": (scale: 0.025, origin: AsInFile, clips: [
        (name: "idle", role: Idle), (name: "run", role: Run, markers: [(frame: 2, kind: Footstep)]),
        (name: "shoot", role: Attack, markers: [(frame: 3, kind: Strike), (frame: 8, kind: Strike)]),
        (name: "die", role: Death),
    ]),
}"#;

const FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

fn obj(boxes: impl IntoIterator<Item = (Vec3, Vec3)>) -> Vec<u8> {
    let mut text = String::new();
    for (index, (min, max)) in boxes.into_iter().enumerate() {
        for Vec3 { x, y, z } in (Aabb { min, max }).corners() {
            writeln!(text, "v {x} {y} {z}").unwrap();
        }
        for [a, b, c, d] in FACES.map(|face| face.map(|corner| index * 8 + corner + 1)) {
            writeln!(text, "f {a} {b} {c} {d}").unwrap();
        }
    }
    text.into_bytes()
}

/// 1.8 m tall, with a thin trunk and a head. It bows low as it shoots.
fn robot() -> Vec<u8> {
    let (trunk, head) = ((vec3(-4.0, -4.0, 0.0), vec3(4.0, 4.0, 60.0)), (vec3(-5.0, -5.0, 60.0), vec3(5.0, 5.0, 72.0)));
    let corner = |position| SkinCorner { position, normal: Vec3::Z, ..Default::default() };
    let corners = Aabb { min: trunk.0, max: head.1 }.corners().map(corner);
    let indices = FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let triangles = indices.map(|triangle| triangle.map(|index| corners[index])).collect();
    let texture =
        PalettedTexture { name: "skin".into(), size: [4, 4], indices: vec![0; 16], palette: vec![[128; 3]], flags: 0 };
    let sequence = |(name, looping, lean): (&str, bool, f32)| {
        let frames = vec![vec![JointPose { rotation: Quat::from_rotation_y(lean), ..Default::default() }]; 11];
        Sequence { name: name.into(), frames_per_second: 10.0, looping, frames, ..Default::default() }
    };
    let sequences = [("idle", true, 0.0), ("run", true, 0.0), ("shoot", false, 1.0), ("die", false, 1.5)];
    let hit_box = |(min, max), is_head| JointBox { joint: 0, min, max, is_head };
    let model = SkeletalModel {
        joints: vec![Joint { name: "root".into(), ..Default::default() }],
        meshes: vec![SkinnedMesh { texture, triangles }],
        sequences: sequences.map(sequence).into(),
        hit_boxes: vec![hit_box(trunk, false), hit_box(head, true)],
        ..Default::default()
    };
    write::goldsrc("robot.mdl", &model).unwrap()
}

pub(super) fn assets() -> Assets {
    // 4 m wide and 3 m high, with an opening of 1.2 by 2.2 m.
    let doorway = obj([
        (vec3(-2.0, 0.0, -0.15), vec3(-0.6, 3.0, 0.15)),
        (vec3(0.6, 0.0, -0.15), vec3(2.0, 3.0, 0.15)),
        (vec3(-0.6, 2.2, -0.15), vec3(0.6, 3.0, 0.15)),
    ]);
    // Twelve steps that rise 3 m towards -Z, from z = 2 to z = -2.
    let stairs = (0..12)
        .map(|step| step as f32)
        .map(|step| (vec3(-1.0, 0.0, 2.0 - (step + 1.0) / 3.0), vec3(1.0, (step + 1.0) / 4.0, 2.0 - step / 3.0)));
    let cube = obj([(Aabb::UNIT.min, Aabb::UNIT.max)]);
    let mut files = Files::from([
        ("stairs.obj".into(), obj(stairs)),
        ("pill.obj".into(), obj([(vec3(-0.3, 0.0, -0.3), vec3(0.3, 3.0, 0.3))])),
        ("ball.obj".into(), cube.clone()),
        ("cube.obj".into(), cube),
        ("robot.mdl".into(), robot()),
    ]);
    files.extend(["", "_boxes", "_box", "_none"].map(|volume| (format!("doorway{volume}.obj"), doorway.clone())));
    let assets =
        Assets::new(Arc::new(files.clone()), text::read::<ImportTable>("settings", SETTINGS.as_bytes()).unwrap());
    for name in files.keys() {
        assets.model(&name.as_str().into()).unwrap();
    }
    assets
}
