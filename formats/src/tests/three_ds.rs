//! 3DS files, built chunk by chunk.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::fixtures::*;
use crate::{
    import_settings::ImportSettings,
    model::{BlendMode, Model, Pose, Vertices},
};

fn chunk(id: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&id.to_le_bytes()[..], &i32s(&[body.len() as i32 + 6]), &body].concat()
}

/// Two faces at a right angle, which share an edge but no vertex. The first faces up, with a corner at (2, 0, 0).
fn object(name: &[u8], groups: [i32; 2], more: &[u8]) -> Vec<u8> {
    let points = [2.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, -1.0];
    let painted = chunk(0x4130, &[b"paint\0", &i16s(&[2, 0, 1])]);
    let faces = chunk(0x4120, &[&i16s(&[2, 0, 1, 2, 0, 3, 4, 5, 0]), &painted, &chunk(0x4150, &[&i32s(&groups)])]);
    let uvs = chunk(0x4140, &[&i16s(&[2]), &f32s(&[1.0, 0.5, f32::NAN, 0.0])]);
    chunk(0x4000, &[name, b"\0", &chunk(0x4100, &[&chunk(0x4110, &[&i16s(&[6]), &f32s(&points)]), &uvs, more, &faces])])
}

fn track(id: u16, keys: &[(i32, &[f32])]) -> Vec<u8> {
    let key = |(frame, values): &(i32, &[f32])| [i32s(&[*frame]), i16s(&[0]), f32s(values)].concat();
    chunk(id, &[&[0; 10], &i32s(&[keys.len() as i32]), &keys.iter().flat_map(key).collect::<Vec<_>>()])
}

fn node(name: &str, parent: i16, tracks: &[&[u8]]) -> Vec<u8> {
    chunk(0xb002, &[&chunk(0xb010, &[name.as_bytes(), b"\0", &i16s(&[0, 0, parent])]), &tracks.concat()])
}

fn scene(editor: &[&[u8]], nodes: &[&[u8]]) -> Vec<u8> {
    chunk(0x4d4d, &[&chunk(0x3d3d, editor), &chunk(0xb000, nodes)])
}

fn open(bytes: Vec<u8>) -> Model {
    load(&files([("a.3ds", bytes), ("wood.png", png([1, 2, 3, 255])), ("holes.png", png([0, 0, 0, 255]))]), "a.3ds")
}

fn normals(model: &Model, mesh: usize) -> &[Vec3] {
    let Vertices::Fixed { normals, .. } = &model.meshes[mesh].vertices else { panic!("the mesh moves") };
    normals
}

/// A door that a dummy carries 10 along x, and that turns a quarter and then a whole revolution about x = 1.
pub(super) fn swinging_door() -> Vec<u8> {
    let turns = track(0xb021, &[(0, &[0.0; 4]), (30, &[-FRAC_PI_2, 0.0, 0.0, 1.0]), (70, &[-TAU, 0.0, 0.0, 1.0])]);
    let door = node("door", 1, &[&chunk(0xb013, &[&f32s(&[1.0, 0.0, 0.0])]), &turns]);
    let dummy = node("$$$DUMMY", -1, &[&track(0xb020, &[(0, &[10.0, 0.0, 0.0])])]);
    scene(&[&object(b"door", [0, 0], &[])], &[&door, &dummy])
}

#[test]
fn an_edge_is_smooth_only_between_faces_that_share_a_group() {
    for (groups, smooth) in [([0, 0], false), ([1, 2], false), ([3, 2], true), ([0, 1], false), ([1, 1], true)] {
        let model = open(scene(&[&object(b"a", groups, &[])], &[]));
        let expected = if smooth { [-0.707, 0.0, 0.707] } else { [0.0, 0.0, 1.0] };
        assert_near(normals(&model, 0)[2], expected);
    }
}

#[test]
fn keyframes_move_a_node_about_its_pivot_under_its_parent() {
    let model = open(swinging_door());
    for (frame, expected) in [(0.0, [11.0, 0.0, 0.0]), (30.0, [10.0, 1.0, 0.0]), (40.0, [9.0, 0.0, 0.0])] {
        assert_near(first_point(&model, 0, &Pose::at(0, frame / 30.0)), expected);
    }
    assert_eq!(model.parts[0].pivot, Some(Vec3::X * 10.0));
}

#[test]
fn a_position_track_passes_through_its_keys() {
    let path = track(0xb020, &[(0, &[0.0; 3]), (10, &[0.0, 5.0, 0.0]), (30, &[0.0, 15.0, 0.0])]);
    let model = open(scene(&[&object(b"a", [0, 0], &[])], &[&node("a", 0, &[&path])]));
    for frame in [5.0, 10.0, 25.0] {
        assert_near(first_point(&model, 0, &Pose::at(0, frame / 30.0)), [2.0, frame / 2.0, 0.0]);
    }
}

#[test]
fn a_lone_still_node_is_ignored_and_a_mirrored_instance_stays_right_side_out() {
    let moved = node("a", -1, &[&track(0xb020, &[(0, &[0.0, 7.0, 0.0])])]);
    let mirrored = node("a", -1, &[&track(0xb022, &[(0, &[-1.0, 1.0, 1.0])])]);
    let lone = open(scene(&[&object(b"a", [0, 0], &[])], &[&moved]));
    assert_near(first_point(&lone, 0, &Pose::default()), [2.0, 0.0, 0.0]);
    let model = open(scene(&[&object(b"a", [0, 0], &[])], &[&moved, &mirrored]));
    assert_near(first_point(&model, 0, &Pose::default()), [2.0, 7.0, 0.0]);
    assert_near(first_point(&model, 1, &Pose::default()), [-2.0, 0.0, 0.0]);
    let points = model.positions(&model.meshes[1], &Pose::default());
    let [a, b, c] = model.meshes[1].triangles[0].map(|vertex| points[vertex as usize]);
    assert_near((b - a).cross(c - a).normalize(), [0.0, 1.0, 0.0]);
    assert_near(normals(&model, 1)[0], [0.0, 0.0, 1.0]);
}

#[test]
fn objects_of_one_name_are_not_instances_of_each_other() {
    let (twin, node) =
        (object(b"T\xfcr", [0, 0], &[]), chunk(0xb002, &[&chunk(0xb010, &[b"T\xfcr\0\0\0\0\0\xff\xff"])]));
    let model = open(scene(&[&twin, &twin], &[&node, &node]));
    assert_eq!(model.meshes.iter().map(|mesh| mesh.name.as_str()).collect::<Vec<_>>(), ["Tür", "Tür 2"]);
}

#[test]
fn materials_carry_transparency_maps_and_their_transforms() {
    let with = |chunks: &[&[u8]]| {
        let material = chunk(0xafff, &[&chunk(0xa000, &[b"paint\0"]), &chunks.concat()]);
        open(scene(&[&object(b"a", [0, 0], &[]), &material], &[]))
    };
    let red = chunk(0xa020, &[&chunk(0x11, &[&[255, 0, 0]])]);
    let glass =
        with(&[&red, &chunk(0xa050, &[&chunk(0x30, &[&i16s(&[75])])]), &chunk(0xa081, &[])]).materials.remove(0);
    assert_eq!((glass.colour, glass.blend, glass.two_sided), ([1.0, 0.0, 0.0, 0.25], BlendMode::Translucent, true));

    let float = |id, value| chunk(id, &[&f32s(&[value])]);
    let map = |id, name: &[u8], field, value| chunk(id, &[&chunk(0xa300, &[name]), &float(field, value)]);
    let offsets = [(0xa358, 0.25, [0.75, 0.5]), (0xa35a, 0.25, [1.0, 0.25])];
    let scale_and_turn = [(0xa354, 3.0, [2.0, 0.5]), (0xa35c, 90.0, [0.5, 1.0])];
    for (field, value, uv) in [offsets, scale_and_turn].concat() {
        let model = with(&[&red, &map(0xa200, b"C:\\MAPS\\WOOD.GIF\0", field, value)]);
        assert!(model.meshes[0].uvs[0].abs_diff_eq(Vec2::from(uv), 1e-5), "{:?}", model.meshes[0].uvs);
        assert_eq!((colour_of(&model, 0), model.materials[0].colour), ([1, 2, 3, 255], [1.0; 4]));
    }
    let fence = with(&[&map(0xa200, b"wood.png\0", 0xa354, 1.0), &map(0xa210, b"holes.png\0", 0xa354, 1.0)]);
    assert_eq!((colour_of(&fence, 0), fence.materials[0].blend), ([1, 2, 3, 0], BlendMode::Masked));
}

#[test]
fn wrong_chunk_lengths_cost_only_a_warning() {
    let good = scene(&[&object(b"a", [0, 0], &[]), &object(b"b", [0, 0], &[])], &[]);
    let place_of = |id: u16| good.windows(2).position(|pair| pair == id.to_le_bytes()).unwrap() + 2;
    for id in [0x4d4d, 0x3d3d, 0x4000, 0x4100, 0x4110, 0x4120, 0x4140, 0x4150] {
        let right = u32_at(&good, place_of(id)) as i32;
        for length in [0, right + 6, right + 100_000] {
            let mut bytes = good.clone();
            patch(&mut bytes, place_of(id), &i32s(&[length]));
            let triangles = Vec::from_iter(open(bytes).meshes.iter().map(|mesh| mesh.triangles.len()));
            assert_eq!(triangles, [2, 2], "{id:x} {length}");
        }
    }
}

#[test]
fn a_master_scale_sets_the_unit_but_moves_no_vertex() {
    let source = files([("a.3ds", scene(&[&chunk(0x100, &[&f32s(&[12.0])]), &object(b"a", [0, 0], &[])], &[]))]);
    let model = load_with(&source, "a.3ds", &ImportSettings::default());
    assert!((model.choices.guessed_scale - 0.3048).abs() < 1e-5);
    assert_near(first_point(&model, 0, &Pose::default()), [2.0, 0.0, 0.0]);
}
