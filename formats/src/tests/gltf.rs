//! glTF and GLB files.

use std::f32::consts::FRAC_1_SQRT_2;

use base64::{Engine, prelude::BASE64_STANDARD};
use glam::{Mat4, Vec3};
use serde_json::json;

use super::fixtures::*;
use crate::model::{BlendMode, ClipRole, Model, Pose};

fn animate(file: &mut Gltf, name: &str, node: usize, (path, interpolation): (&str, &str), values: &[f32]) {
    let input = file.accessor("SCALAR", &[0.0, 1.0]);
    let output = file.accessor(if path == "rotation" { "VEC4" } else { "VEC3" }, values);
    file.json["animations"] = json!([{
        "name": name,
        "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
    }]);
}

/// Every vertex hangs half on the hips and half on an arm one unit above, which turns a quarter about Z.
pub(super) fn skinned() -> Gltf {
    let mut file = lopsided().gltf();
    let joints = file.accessor("VEC4", &[1.0, 0.0, 0.0, 0.0].repeat(12));
    let weights = file.accessor("VEC4", &[2.0, 2.0, 0.0, 0.0].repeat(12));
    let binds = [Mat4::IDENTITY, Mat4::from_translation(-Vec3::Y)].map(|it| it.to_cols_array());
    let binds = file.accessor("MAT4", binds.as_flattened());
    let attributes = &mut file.json["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (json!(joints), json!(weights));
    file.json["nodes"] = json!([
        { "name": "arm", "translation": [0, 1, 0] },
        { "name": "hips", "children": [0] },
        { "mesh": 0, "skin": 0, "translation": [50, 0, 0] },
    ]);
    file.json["skins"] = json!([{ "joints": [1, 0], "inverseBindMatrices": binds }]);
    let turn = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    animate(&mut file, "Armature|Punch", 0, ("rotation", "LINEAR"), &turn);
    file
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let model = load_alone("a.glb", skinned().glb());
    let clip = &model.clips[0];
    assert_eq!((clip.name.as_str(), clip.role, clip.duration()), ("Punch", Some(ClipRole::Attack), 1.0));
    assert_near(first_point(&model, 0, &Pose::default()), [0.0; 3]);
    assert_near(first_point(&model, 0, &Pose::at(0, 0.5)), [0.354, 0.146, 0.0]);
    assert_near(first_point(&model, 0, &Pose::at(0, 1.0)), [0.5, 0.5, 0.0]);
}

#[test]
fn a_moving_node_carries_its_children_along_each_kind_of_curve() {
    let (still, there) = ([0.0; 3], [8.0, 0.0, 0.0]);
    let straight = [still, there].concat();
    let eased = [still, still, still, still, there, still].concat();
    for (kind, values, x) in [("LINEAR", &straight, 1.6), ("STEP", &straight, 0.0), ("CUBICSPLINE", &eased, 0.832)] {
        let mut file = lopsided().gltf();
        file.json["nodes"] = json!([{ "children": [1] }, { "mesh": 0, "translation": [0, 3, 0] }]);
        animate(&mut file, "slide", 0, ("translation", kind), values);
        assert_near(first_point(&load_alone("a.glb", file.glb()), 0, &Pose::at(0, 0.2)), [x, 3.0, 0.0]);
    }
}

#[test]
fn a_walk_that_travels_stays_on_the_spot_and_gives_its_speed() {
    let mut file = skinned();
    animate(&mut file, "Walking", 1, ("translation", "LINEAR"), &[0.0, 0.0, 0.0, 0.0, 0.0, 1.5]);
    let model = load_alone("a.glb", file.glb());
    assert!((model.clips[0].ground_speed.unwrap() - 1.5).abs() < 1e-3);
    assert_eq!(model.clips[0].duration(), 1.0);
    assert_near(first_point(&model, 0, &Pose::at(0, 0.7)), [0.0; 3]);
}

#[test]
fn buffers_and_images_may_be_embedded_or_beside_the_file() {
    let encoded = |bytes: &[u8]| format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
    let image = png([5, 6, 7, 0]);
    for embed in [true, false] {
        let mut file = lopsided().gltf();
        file.json["buffers"][0]["uri"] = json!(if embed { encoded(&file.buffer) } else { "my%20data.bin".into() });
        file.json["images"] = json!([{ "uri": if embed { encoded(&image) } else { "art/L%C3%A9af.png".into() } }]);
        file.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        file.json["samplers"] = json!([{ "magFilter": 9728 }]);
        file.json["scenes"] = json!([{ "nodes": [0] }, { "name": "empty" }]);
        let texture =
            json!({ "index": 0, "extensions": { "KHR_texture_transform": { "offset": [1, 0], "scale": [16, 16] } } });
        let colour = json!({ "baseColorTexture": texture, "baseColorFactor": [0.214, 1, 0, 1] });
        file.json["materials"] = json!([{ "pbrMetallicRoughness": colour, "alphaMode": "MASK", "doubleSided": true }]);
        file.json["meshes"][0]["primitives"][0]["material"] = json!(0);
        let text = file.json.to_string().into_bytes();
        let model =
            load(&files([("a.gltf", text), ("my data.bin", file.buffer), ("art/Léaf.png", image.clone())]), "a.gltf");
        let material = &model.materials[0];
        assert_eq!((colour_of(&model, 0), material.blend), ([5, 6, 7, 0], BlendMode::Masked));
        assert!(material.two_sided && material.pixelated && (material.colour[0] - 0.5).abs() < 0.01);
        assert_eq!(model.meshes[0].uvs[0].to_array(), [2.0, 2.0]);
    }
}

#[test]
fn a_buffer_can_name_no_other_kind_of_file() {
    let mut file = lopsided().gltf();
    file.json["buffers"][0]["uri"] = json!("../diary.txt");
    let source = files([("art/a.gltf", file.json.to_string().into_bytes()), ("diary.txt", file.buffer)]);
    assert!(Model::load(&source, &"art/a.gltf".into(), &unscaled()).unwrap_err().cause.contains("diary.txt"));
}

#[test]
fn sparse_values_replace_stored_ones() {
    let mut file = lopsided().gltf();
    let (indices, values) = (file.view(&[0]), file.view(&f32s(&[4.0, 5.0, 6.0])));
    file.json["accessors"][0]["sparse"] = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    assert_near(first_point(&load_alone("a.glb", file.glb()), 0, &Pose::default()), [4.0, 5.0, 6.0]);
}
