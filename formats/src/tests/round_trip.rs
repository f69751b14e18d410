//! What is written comes back, and the same in every format.

use glam::{EulerRot, Quat, Vec2, Vec3};
use proptest::{array, collection::vec, prelude::*};

use super::fixtures::*;
use crate::model::{Model, Pose, write};

/// Each triangle of `shape` must be in the model with its corners in the same order, places and texels.
fn assert_shows(model: &Model, shape: &TestMesh, slack: f32, name: &str) {
    let mesh = &model.meshes[0];
    let positions = model.positions(mesh, &Pose::default());
    assert_eq!(mesh.triangles.len(), shape.0.len(), "{name}");
    // Quake's coordinates are the centres of texels.
    let shift = if name == "quake.mdl" { 0.5 } else { 0.0 };
    let is = |vertex: u32, (point, texel): (Vec3, [u16; 2])| {
        let (found, wanted) = (mesh.uvs[vertex as usize] * f32::from(SKIN), Vec2::from_array(texel.map(f32::from)));
        positions[vertex as usize].abs_diff_eq(point, slack) && found.abs_diff_eq(wanted + shift, 1e-3)
    };
    for face in &shape.0 {
        let same = |found: &[u32; 3]| (0..3).any(|turn| (0..3).all(|n| is(found[(n + turn) % 3], face[n])));
        assert!(mesh.triangles.iter().any(same), "{name} lacks {face:?}");
    }
}

#[test]
fn a_lopsided_model_has_the_same_up_facing_winding_and_uvs_in_every_format() {
    let shape = lopsided();
    let source = files(shape.in_every_format());
    for name in source.keys() {
        let model = load(&source, name);
        assert_shows(&model, &shape, 0.02, name);
        assert!(model.placement.matrix3.determinant() > 0.0);
        let positions = model.positions(&model.meshes[0], &Pose::default());
        let volume = |face: &[u32; 3]| {
            let [a, b, c] = face.map(|vertex| positions[vertex as usize]);
            a.dot(b.cross(c)) / 6.0
        };
        let volume: f32 = model.meshes[0].triangles.iter().map(volume).sum();
        assert!((volume - 1.0).abs() < 0.05, "{name} is inside out: {volume}");
    }
}

fn point() -> impl Strategy<Value = Vec3> {
    array::uniform3(-50.0_f32..50.0).prop_map(Vec3::from_array)
}

fn shape() -> impl Strategy<Value = TestMesh> {
    vec(array::uniform3((point(), array::uniform2(0..SKIN))), 1..20).prop_map(TestMesh)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_shape_comes_back_from_every_format(shape in shape()) {
        let source = files(shape.in_every_format());
        for name in source.keys() {
            let is_quantised = ["a.md2", "quake.mdl"].contains(&name.as_str());
            assert_shows(&load(&source, name), &shape, if is_quantised { 101.0 / 510.0 + 1e-3 } else { 1e-3 }, name);
        }
    }

    #[test]
    fn every_morph_frame_comes_back(frames in vec(vec(point(), 12), 2..12)) {
        let mut morph = lopsided().morph(&vec!["die"; frames.len()]);
        morph.frames.iter_mut().zip(&frames).for_each(|(frame, points)| frame.points.clone_from(points));
        for bytes in [write::md2("a", &morph, &[]).unwrap(), write::quake("a", &morph, &[&[0; 256]]).unwrap()] {
            let model = load_alone("a", bytes);
            for (index, points) in frames.iter().enumerate() {
                let found = model.positions(&model.meshes[0], &Pose::at(0, index as f32 / 10.0));
                let shown = |point: &Vec3| found.iter().any(|it| it.abs_diff_eq(model.placement.transform_point3(*point), 0.21));
                prop_assert!(points.iter().all(shown));
            }
        }
    }

    #[test]
    fn every_bone_frame_comes_back(poses in vec((point(), array::uniform3(-1.5_f32..1.5)), 1..300)) {
        let poses: Vec<_> = poses.into_iter().map(|(at, [x, y, z])| (at, Quat::from_euler(EulerRot::XYZ, x, y, z))).collect();
        let mut skeletal = lopsided().skeletal();
        skeletal.sequences.push(sequence("die", poses.len() as u16, |frame| poses[frame as usize]));
        let model = load_alone("a", write::goldsrc("a", &skeletal).unwrap());
        for (index, (position, rotation)) in poses.iter().enumerate() {
            let found = model.bone_transforms(&Pose::at(0, index as f32 / 10.0))[1];
            prop_assert!(found.transform_point3(Vec3::ONE).abs_diff_eq(position + rotation * Vec3::ONE, 0.02));
        }
    }
}
