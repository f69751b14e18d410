//! GoldSrc models. What the writer never makes is patched into its output.

use glam::{Quat, Vec3};

use super::fixtures::*;
use crate::{
    import_settings::{ClipSettings, ImportSettings},
    model::{self, BlendMode, ClipRole, Marker, MarkerKind, Pose, write},
};

/// A file with one sequence, and where that sequence's record is.
fn with_sequence(sequence: write::Sequence) -> (Vec<u8>, usize) {
    let mut skeletal = lopsided().skeletal();
    skeletal.sequences.push(sequence);
    let bytes = write::goldsrc("a.mdl", &skeletal).unwrap();
    let record = u32_at(&bytes, 168);
    (bytes, record)
}

fn rising(name: &str) -> write::Sequence {
    sequence(name, 5, |frame| (Vec3::Z * frame, Quat::IDENTITY))
}

/// Adds `data` at the end, and writes its offset at `pointer`.
fn append(bytes: &mut Vec<u8>, pointer: usize, data: &[u8]) {
    let end = bytes.len() as i32;
    patch(bytes, pointer, &i32s(&[end]));
    bytes.extend(data);
}

#[test]
fn a_loop_shows_its_repeated_frame_once_and_knows_its_ground_speed() {
    let bob = sequence("walk", 5, |frame| (Vec3::Z * (frame % 2.0), Quat::IDENTITY));
    let (bytes, _) = with_sequence(write::Sequence { looping: true, travel: Vec3::X * 20.0, ..bob });
    let model = load_with(&files([("a.mdl", bytes)]), "a.mdl", &ImportSettings { scale: Some(0.1), ..unscaled() });
    let clip = &model.clips[0];
    assert_eq!((clip.frame_count, clip.duration()), (4, 0.4));
    assert_eq!((clip.ground_speed, clip.role), (Some(5.0), Some(ClipRole::Walk)));
}

#[test]
fn the_motion_bone_is_pinned_on_the_axes_that_the_sequence_names() {
    let (mut bytes, record) = with_sequence(sequence("slide", 5, |frame| (Vec3::splat(frame), Quat::IDENTITY)));
    patch(&mut bytes, record + 68, &i32s(&[1 | 4, 0]));
    assert_near(first_point(&load_alone("a.mdl", bytes), 0, &Pose::at(0, 0.3)), [0.0, 3.0, 0.0]);
}

#[test]
fn blends_rest_at_a_zero_angle_and_follow_the_settings() {
    let (mut bytes, record) = with_sequence(rising("aim"));
    let step = f32::from_bits(u32_at(&bytes, u32_at(&bytes, 144) + 96) as u32);
    // Two blends of two bones. Only the second blend's root has values: one run that holds it 4 units up.
    let mut offsets = [0; 24];
    offsets[14] = 24;
    append(&mut bytes, record + 124, &[i16s(&offsets), vec![1, 5], i16s(&[(4.0 / step) as i16])].concat());
    patch(&mut bytes, record + 120, &i32s(&[2]));
    patch(&mut bytes, record + 136, &f32s(&[-10.0, 0.0, 30.0, 0.0]));
    let source = files([("a.mdl", bytes)]);
    assert_near(first_point(&load(&source, "a.mdl"), 0, &Pose::at(0, 0.4)), [0.0, 0.0, 1.0]);
    let clips = vec![ClipSettings { name: "aim".into(), blend: Some([1.0, 0.0]), ..Default::default() }];
    let raised = load_with(&source, "a.mdl", &ImportSettings { clips, ..unscaled() });
    assert_near(first_point(&raised, 0, &Pose::at(0, 0.4)), [0.0, 0.0, 4.0]);
}

#[test]
fn events_become_markers_and_an_activity_gives_a_role() {
    let (mut bytes, record) = with_sequence(rising("one"));
    let event = |(frame, id, option)| [i32s(&[frame, id, 0]), format!("{option:\0<64}").into_bytes()].concat();
    let events = [(1, 1004, "common/npc_step1.wav"), (2, 3, ""), (9, 5004, "beast/roar.wav"), (0, 1004, "lost.wav")];
    patch(&mut bytes, record + 40, &i32s(&[30, 1, 4]));
    append(&mut bytes, record + 52, &events.map(event).concat());
    let model = load(&files([("mod/models/a.mdl", bytes), ("mod/sound/beast/roar.wav", vec![0])]), "mod/models/a.mdl");
    let kinds =
        [(1, MarkerKind::Footstep), (2, MarkerKind::Strike), (4, MarkerKind::Sound("mod/sound/beast/roar.wav".into()))];
    assert_eq!(model.clips[0].markers, kinds.map(|(frame, kind)| Marker { frame, kind }));
    assert_eq!(model.clips[0].role, Some(ClipRole::Attack));
}

#[test]
fn companions_are_found_in_any_case_and_a_missing_one_costs_only_its_own_share() {
    let (whole, record) = with_sequence(rising("die"));
    let (mut model, mut group) = (whole.clone(), whole.clone());
    patch(&mut model, 180, &i32s(&[0]));
    patch(&mut model, record + 156, &i32s(&[1]));
    patch(&mut group, 0, b"IDSQ");
    let mut source = files([("Man.mdl", model)]);
    let report = model::inspect(&source, &"Man.mdl".into()).unwrap();
    assert_eq!((report.triangles, report.clips, report.clip_names.len()), (4, 1, 0));
    assert_eq!(report.missing_textures, ["ManT.mdl"]);
    assert!(report.warnings[1].contains("Man01.mdl"), "{:?}", report.warnings);
    source.extend(files([("MANT.MDL", whole), ("man01.mdl", group)]));
    let model = load(&source, "Man.mdl");
    assert_eq!((colour_of(&model, 0), model.warnings.len()), ([0, 100, 0, 255], 0));
    assert_near(first_point(&model, 0, &Pose::at(0, 0.2)), [0.0, 0.0, 2.0]);
}

#[test]
fn texture_flags_are_bits() {
    let material = |flags| {
        let mut skeletal = lopsided().skeletal();
        skeletal.meshes[0].texture.flags = flags;
        load_alone("a.mdl", write::goldsrc("a.mdl", &skeletal).unwrap()).materials.remove(0)
    };
    let masked = material(72);
    let alphas = [254, 255].map(|index| masked.textures[0].pixels[index][3]);
    assert_eq!((masked.blend, alphas), (BlendMode::Masked, [255, 0]));
    assert_eq!(material(32).blend, BlendMode::Additive);
    assert!(material(3).chrome && material(4).unlit && !material(0).chrome);
}

#[test]
fn skin_families_and_body_parts_follow_the_settings() {
    let mut skeletal = lopsided().skeletal();
    skeletal.meshes.push(skeletal.meshes[0].clone());
    skeletal.meshes[1].texture.palette[0] = [1, 2, 3];
    skeletal.hit_boxes.push(write::JointBox { joint: 1, min: Vec3::ZERO, max: Vec3::ONE, is_head: true });
    let mut bytes = write::goldsrc("a.mdl", &skeletal).unwrap();
    patch(&mut bytes, 192, &i32s(&[2, 2]));
    append(&mut bytes, 200, &i16s(&[0, 1, 1, 0]));
    let part = u32_at(&bytes, 208);
    let options = [&bytes[u32_at(&bytes, part + 72)..][..112], b"blank", &[0; 107]].concat();
    patch(&mut bytes, part + 64, &i32s(&[2]));
    append(&mut bytes, part + 72, &options);
    let source = files([("a.mdl", bytes)]);
    let model = load_with(&source, "a.mdl", &ImportSettings { skin: 1, ..unscaled() });
    assert_eq!((colour_of(&model, 0), model.choices.skins.len()), ([1, 2, 3, 255], 2));
    assert!(model.hit_boxes[0].is_head && model.choices.body_parts[0].options[1] == "blank");
    let blank = load_with(&source, "a.mdl", &ImportSettings { body_parts: vec![1], ..unscaled() });
    assert_eq!(blank.meshes.len(), model.meshes.len() - if model.parts.len() == 1 { 2 } else { 1 });
}
