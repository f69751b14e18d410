//! The skins and takes of FBX files.

use super::{text_fbx::*, *};

fn bone_names(model: &Model) -> Vec<&str> {
    model.bones.iter().map(|bone| bone.name.as_str()).collect()
}

#[test]
fn a_skin_follows_its_bones_and_loose_vertices_stay() {
    let model = waving_flag().load();
    assert_eq!((model.clips.len(), model.clips[0].name.as_str()), (1, "Wave"));
    assert_bounds(points(&model, 0, &Pose::default()), [0.0; 3], [0.5, 2.0, 0.0]);
    assert_bounds(points(&model, 0, &Pose::at(0, 0.5)), [-0.707, 0.0, 0.0], [0.5, 2.061, 0.0]);
    assert!(bone_names(&model).contains(&"handslot.r"));
}

#[test]
fn every_take_that_moves_something_is_a_clip_of_its_own_span() {
    let mut fbx = TextFbx::new();
    let lift = fbx.quad("lift", &[]);
    let timeline = [(0.0, 0.0), (4.0, 8.0)];
    fbx.take("Take 001", [0.0, 3.0], lift, ["Lcl Translation", "Y"], &[(0.0, 0.0), (3.0, 0.0)]);
    fbx.take("Middle", [1.0, 3.0], lift, ["Lcl Translation", "Y"], &timeline);
    fbx.take("Padded", [0.0, 9.0], lift, ["Lcl Translation", "Y"], &timeline);
    let model = fbx.load();
    assert_eq!(Vec::from_iter(model.clips.iter().map(|clip| &clip.name)), ["Middle", "Padded"]);
    for (clip, seconds) in model.clips.iter().zip([2.0, 4.0]) {
        assert!(((clip.frame_count - 1) as f32 / clip.frames_per_second - seconds).abs() < 1e-3, "{clip:?}");
    }
    assert_bounds(points(&model, 0, &Pose::at(0, 0.5)), [0.0, 3.0, 0.0], [2.0, 4.0, 0.0]);
}

#[test]
fn a_file_with_only_a_skeleton_keeps_its_bones_and_clips() {
    let mut fbx = TextFbx::new();
    let hips = fbx.bone("mixamorig:Hips", ROOT, &[]);
    fbx.bone("mixamorig:Head", hips, &[("Lcl Translation", "0,1,0")]);
    fbx.take("Nod", [0.0, 1.0], hips, ["Lcl Rotation", "X"], &[(0.0, 0.0), (1.0, 30.0)]);
    let model = fbx.load();
    assert_eq!((model.meshes.len(), model.clips[0].name.as_str()), (0, "Nod"));
    assert_eq!(bone_names(&model), ["RootNode", "mixamorig:Hips", "mixamorig:Head"]);
}
