//! MD2 and Quake models.

use super::fixtures::*;
use crate::{
    import_settings::ImportSettings,
    model::{self, BlendMode, ClipRole, Model, Playhead, Pose, write},
};

fn clips(frames: &str) -> String {
    let model = load_alone("a.md2", md2(&frames.split(' ').collect::<Vec<_>>(), &[]));
    model.clips.iter().map(|clip| format!("{}:{}", clip.name, clip.frame_count)).collect::<Vec<_>>().join(" ")
}

#[test]
fn frame_names_split_into_clips() {
    assert_eq!(clips("run1 run2 pain101 pain102 pain201 death1"), "run:2 pain1:2 pain2:1 death:1");
    assert_eq!(clips("frame99 frame100 frame199 frame200 frame201"), "frame:5");
    assert_eq!(clips("fire1_01 fire1_02 fire2_01 ak47idle1 ak47idle2"), "fire1:2 fire2:1 ak47idle:2");
    assert_eq!(clips("walk02 walk03F walk04 walk01 walk02"), "walk1:3 walk2:2");
    assert_eq!(clips("WA02 WA03F SA000 SA01AL000 SA000"), "WA:2 SA:3");
    assert_eq!(clips("only"), "");
}

#[test]
fn roles_come_from_names_that_say_something() {
    let names = ["Stand", "attak", "axdeth", "crdeath", "painb", "run_shoot", "swim", "salute", "whitewash", "frame"];
    let model = load_alone("a.md2", md2(&names, &[]));
    let roles: Vec<_> = model.clips.iter().map(|clip| clip.role).collect();
    let [idle, attack, death, pain, walk] =
        [ClipRole::Idle, ClipRole::Attack, ClipRole::Death, ClipRole::Pain, ClipRole::Walk].map(Some);
    assert_eq!(roles, [idle, attack, death, None, pain, attack, walk, None, None, None]);
    assert!(model.clips[0].looping && !model.clips[2].looping && !model.clips[3].looping);
}

#[test]
fn frames_and_clips_blend_smoothly() {
    let model = load_alone("a.md2", md2(&["die1", "die2", "stand1", "stand2", "stand3"], &[]));
    let height = |pose: Pose| first_point(&model, 0, &pose).z;
    let fading = Pose { fading: Some((Playhead { clip: 0, seconds: 0.0 }, 0.25)), ..Pose::at(1, 0.2) };
    for (pose, expected) in [
        (Pose::default(), 2.0),
        (Pose::at(0, 0.05), 0.5),
        (Pose::at(0, 9.0), 1.0),
        (Pose::at(0, -9.0), 0.0),
        (Pose::at(1, 0.25), 3.0),
        (Pose::at(1, 0.35), 2.5),
        (Pose::at(1, f32::NAN), 2.0),
        (Pose::at(7, 0.1), 2.0),
        (fading, 3.0),
    ] {
        assert!((height(pose) - expected).abs() < 0.02, "{pose:?} gives {}", height(pose));
        assert!((model.frame_weights(&pose).iter().map(|(_, weight)| weight).sum::<f32>() - 1.0).abs() < 1e-6);
    }
}

#[test]
fn a_weapon_is_carried_in_step_and_vanishes_in_frames_that_it_lacks() {
    let source = files([
        ("marine/tris.md2", md2(&["run1", "run2", "death1"], &[])),
        ("marine/WEAPON.MD2", md2(&["run1", "run2"], &[])),
        ("marine/blue.png", png([0, 0, 255, 255])),
        ("marine/blue_i.png", png([1; 4])),
        ("marine/red.png", png([255, 0, 0, 255])),
        ("marine/weapon.png", png([9, 9, 9, 255])),
    ]);
    let model = load(&source, "marine/tris.md2");
    assert_eq!(model.choices.skins, ["blue.png", "red.png"]);
    assert_eq!([colour_of(&model, 0), colour_of(&model, 1)], [[0, 0, 255, 255], [9, 9, 9, 255]]);
    assert_near(first_point(&model, 1, &Pose::at(0, 0.05)), [0.0, 0.0, 0.5]);
    assert!(model.positions(&model.meshes[1], &Pose::at(1, 0.0)).windows(2).all(|pair| pair[0] == pair[1]));
    assert_eq!(model::inspect(&source, &"marine/tris.md2".into()).unwrap().triangles, 4);
    assert_eq!(load(&source, "marine/WEAPON.MD2").meshes.len(), 1);
}

/// One triangle that faces back, with its second vertex on the seam. Its second skin and its frames are groups.
fn quake_with_groups(skin_times: [f32; 2], flags: i32) -> Vec<u8> {
    let name = b"burn\0\0\0\0\0\0\0\0\0\0\0\0";
    let frame = |height: u8| [&[0; 8][..], name, &[0, 0, height, 0, 9, 0, 0, 0, 0, 9, 0, 0]].concat();
    [
        &b"IDPO\x06\0\0\0"[..],
        &f32s(&[1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        &i32s(&[2, 4, 1, 3, 1, 1, 0, flags, 0]),
        &i32s(&[0, 0x0101_0101]),
        &i32s(&[1, 2]),
        &f32s(&skin_times),
        &[255, 2, 2, 2, 3, 3, 3, 3],
        &i32s(&[0, 0, 0, 32, 1, 0, 0, 1, 0]),
        &i32s(&[0, 0, 1, 2]),
        &i32s(&[1, 2, 0, 0]),
        &f32s(&[0.2, 0.4]),
        &frame(0),
        &frame(4),
        b"QMEX and whatever else an editor adds",
    ]
    .concat()
}

fn second_skin(source: &crate::io::source::Files) -> Model {
    load_with(source, "a.mdl", &ImportSettings { skin: 1, ..unscaled() })
}

#[test]
fn quake_groups_and_seams() {
    let model = second_skin(&files([("a.mdl", quake_with_groups([0.25, 0.5], 0))]));
    let material = &model.materials[0];
    assert_eq!((material.textures.len(), material.textures_per_second), (2, 4.0));
    assert_eq!((model.clips[0].frame_count, model.clips[0].frames_per_second, model.clips[0].looping), (2, 5.0, true));
    let mut columns: Vec<f32> = model.meshes[0].uvs.iter().map(|uv| uv.x * 4.0).collect();
    columns.sort_by(f32::total_cmp);
    assert_eq!(columns, [0.5, 1.5, 3.5]);
    let flat_times = second_skin(&files([("a.mdl", quake_with_groups([0.1, 0.1], 0))]));
    assert_eq!(flat_times.materials[0].textures_per_second, 10.0);
}

#[test]
fn quake_colours_glow_and_a_palette_or_image_beside_the_model_wins() {
    let mut source = files([("a.mdl", quake_with_groups([0.1, 0.2], 0))]);
    assert_eq!(load(&source, "a.mdl").materials[0].blend, BlendMode::Opaque);
    assert_eq!(colour_of(&load(&source, "a.mdl"), 0), [15, 15, 15, 255]);
    let glowing = second_skin(&source);
    assert_eq!((glowing.materials[0].blend, colour_of(&glowing, 0)[3]), (BlendMode::OpaqueWithGlow, 0));
    source.insert("PALETTE.LMP".into(), vec![200; 768]);
    assert_eq!(colour_of(&load(&source, "a.mdl"), 0), [200, 200, 200, 255]);
    source.insert("a.mdl_1.png".into(), png([1, 2, 3, 255]));
    assert_eq!(colour_of(&second_skin(&source), 0), [1, 2, 3, 255]);
    let masked = second_skin(&files([("a.mdl", quake_with_groups([0.1, 0.2], 1 << 14))]));
    assert_eq!(masked.materials[0].blend, BlendMode::Masked);
}

#[test]
fn a_replacement_for_a_quake_monster_gets_its_clips_without_frame_names() {
    let dog = |frames: usize| write::quake("dog.mdl", &lopsided().morph(&vec!["frame"; frames]), &[&[0; 256]]).unwrap();
    let model = load_alone("dog.mdl", dog(86));
    let run = &model.clips[model.clips_for(ClipRole::Run).next().unwrap()];
    assert_eq!((run.first_frame, run.frame_count), (48, 12));
    assert_eq!(load_alone("dog.mdl", dog(85)).clips.len(), 1);
}
