//! glTF files that Draco or meshopt packed.

use base64::{Engine, engine::general_purpose::STANDARD};
use meshoptimizer_rs::{
    Workspace,
    codec::{self, IndexEncoding, VertexEncoding},
};
use serde_json::json;

use super::{super::glb::Glb, *};

/// From Draco's own encoder: four faces from the square (0, 0, 0) to (2, 0, 2), which is red, to a blue tip at (1, 3, 1).
const DRACO_PYRAMID: &str = "RFJBQ08CAgEBAAAABQQBBAAAAm8B/wER/wJEQAL/AAAAAAABAAkDAAACAQICAwABAQEBAQANLwFAAQCqGgCq\
    qqoCkKqsCgAAAAACoKqqKgCpCgAAAAD/DwAAAAAAAAAAAAAAAAAAAABAQAwBAQEAAwOZGWkmA1RThwwRhgAAAAD/AAAA";

pub(super) fn draco_pyramid(damage: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut stream = STANDARD.decode(DRACO_PYRAMID).unwrap();
    damage(&mut stream);
    let draco = "KHR_draco_mesh_compression";
    let attributes = json!({"POSITION": 0, "COLOR_0": 1});
    let packed = json!({draco: {"bufferView": 0, "attributes": attributes}});
    let json = json!({
        "asset": {"version": "2.0", "copyright": "Ann"}, "extensionsUsed": [draco], "extensionsRequired": [draco],
        "nodes": [{"mesh": 0, "extras": {"tag": 7}}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 2, "extensions": packed}]}],
        "accessors": [
            {"componentType": 5126, "count": 5, "type": "VEC3", "min": [0, 0, 0], "max": [2, 3, 2]},
            {"componentType": 5121, "count": 5, "type": "VEC3", "normalized": true},
            {"componentType": 5123, "count": 12, "type": "SCALAR"},
        ],
    });
    let mut glb = Glb::new(&"a.glb".into(), 0, json);
    glb.add_view(stream);
    glb.into_bytes().unwrap()
}

/// As gltfpack writes it: a quantised triangle 2 m wide and 1 m high, which turns a quarter in a second.
pub(super) fn meshopt_triangle(extension: &str, encoding: VertexEncoding) -> Files {
    let work = &mut Workspace::default();
    let positions = [0, 0, 0, 0, 200, 0, 0, 0, 0, 100, 0, 0].map(u16::to_le_bytes).concat();
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let turns = codec::encode_filter_quat(2, 8, 12, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -half, half], work).unwrap();
    let times = codec::encode_filter_exp(2, 4, 16, &[0.0, 1.0], codec::ExpMode::Separate, work).unwrap();
    let streams = [
        (codec::encode_vertex_buffer(&positions, 3, 8, encoding, work), "ATTRIBUTES", 3, 8, "NONE"),
        (codec::encode_index_buffer(&[0, 1, 2], IndexEncoding::DEFAULT, work), "TRIANGLES", 3, 2, "NONE"),
        (codec::encode_vertex_buffer(&times, 2, 4, encoding, work), "ATTRIBUTES", 2, 4, "EXPONENTIAL"),
        (codec::encode_vertex_buffer(&turns, 2, 8, encoding, work), "ATTRIBUTES", 2, 8, "QUATERNION"),
    ];
    let (mut binary, mut views) = (Vec::new(), Vec::new());
    for (stream, mode, count, stride, filter) in streams {
        let stream = stream.unwrap();
        let packed = json!({"buffer": 0, "byteOffset": binary.len(), "byteLength": stream.len(),
            "mode": mode, "count": count, "byteStride": stride, "filter": filter});
        views.push(json!({"buffer": 1, "byteLength": count * stride, "extensions": {extension: packed}}));
        binary.extend(stream);
    }
    views[0]["byteStride"] = 8.into();
    let extensions = [extension, "KHR_mesh_quantization"];
    let json = json!({
        "asset": {"version": "2.0"}, "extensionsUsed": extensions, "extensionsRequired": extensions,
        "buffers": [
            {"uri": "a.bin", "byteLength": binary.len()},
            {"uri": "absent.bin", "byteLength": 99, "extensions": {extension: {"fallback": true}}},
        ],
        "bufferViews": views,
        "accessors": [
            {"bufferView": 0, "componentType": 5123, "count": 3, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"},
            {"bufferView": 2, "componentType": 5126, "count": 2, "type": "SCALAR"},
            {"bufferView": 3, "componentType": 5122, "count": 2, "type": "VEC4", "normalized": true},
        ],
        "nodes": [{"mesh": 0, "scale": [0.01, 0.01, 0.01]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "animations": [{"samplers": [{"input": 2, "output": 3}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}],
    });
    files([("a.gltf", json.to_string().into_bytes()), ("a.bin", binary)])
}

#[test]
fn draco_is_unpacked_and_all_else_is_kept() {
    let source = files([("a.glb", draco_pyramid(|_| {}))]);
    let model = load(&source, "a.glb");
    assert_bounds(points(&model, 0, &Pose::default()), [0.0; 3], [2.0, 3.0, 2.0]);
    assert_eq!((model.meshes[0].triangles.len(), model.warnings.len()), (4, 0));
    let json = converted_json(&source, "a.glb");
    assert_eq!((&json["asset"]["copyright"], &json["nodes"][0]["extras"]), (&json!("Ann"), &json!({"tag": 7})));
    assert!(!json.to_string().contains("draco"));
}

#[test]
fn meshopt_is_unpacked_with_its_filters_and_quantisation() {
    for (extension, version) in [("EXT_meshopt_compression", 0), ("KHR_meshopt_compression", 1)] {
        let source = meshopt_triangle(extension, VertexEncoding::new(version, 2).unwrap());
        let model = load(&source, "a.gltf");
        assert_bounds(points(&model, 0, &Pose::default()), [0.0; 3], [2.0, 1.0, 0.0]);
        assert_bounds(points(&model, 0, &Pose::at(0, 0.5)), [0.0, -1.414, 0.0], [1.414, 0.707, 0.0]);
        assert_eq!(converted_json(&source, "a.gltf")["extensionsRequired"], json!(["KHR_mesh_quantization"]));
    }
}
