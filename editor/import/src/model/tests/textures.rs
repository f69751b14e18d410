//! Textures that the game doesn't read, in models that it does.

use std::io::Cursor;

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::json;

use super::{super::glb::Glb, *};

const TEAL: [u8; 4] = [0, 128, 130, 255];

pub(super) fn webp(colour: [u8; 4]) -> Vec<u8> {
    let mut bytes = Vec::new();
    image_webp::WebPEncoder::new(&mut bytes).encode(&colour, 1, 1, image_webp::ColorType::Rgba8).unwrap();
    bytes
}

pub(super) fn tiff(colour: [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut file).unwrap();
    encoder.write_image::<tiff::encoder::colortype::RGB8>(1, 1, &colour[..3]).unwrap();
    file.into_inner()
}

/// A triangle with one texture. `stored` is its buffer view 0.
fn triangle(texture: Value, images: Value, stored: Vec<u8>) -> Vec<u8> {
    let extensions = Vec::from_iter(texture["extensions"].as_object().into_iter().flat_map(|all| all.keys()));
    let json = json!({
        "asset": {"version": "2.0"}, "extensionsUsed": extensions, "extensionsRequired": extensions,
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [texture], "images": images,
    });
    let mut glb = Glb::new(&"a.glb".into(), 0, json);
    glb.add_view(stored);
    glb.add_floats_with_range(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    glb.into_bytes().unwrap()
}

#[test]
fn a_gltf_texture_is_converted_wherever_it_is_stored() {
    let inline = format!("data:image/webp;base64,{}", STANDARD.encode(webp(TEAL)));
    for image in [json!({"bufferView": 0}), json!({"uri": inline}), json!({"uri": "maps/a%20b.webp"})] {
        for texture in [json!({"extensions": {"EXT_texture_webp": {"source": 0}}}), json!({"source": 0})] {
            let glb = triangle(texture, json!([image]), webp(TEAL));
            let source = files([("a.glb", glb), ("maps/a b.webp", webp(TEAL)), ("maps/a b.png", png([9; 4]))]);
            let model = load(&source, "a.glb");
            assert_eq!((texel(&model, 0), model.warnings.len()), (TEAL, 0), "{image}");
            assert!(converted_json(&source, "a.glb")["extensionsRequired"].is_null());
        }
    }
}

#[test]
fn a_texture_that_cannot_be_converted_gives_way_to_its_fallback_or_to_a_warning() {
    let images = json!([{"bufferView": 0}, {"uri": "plain.png"}]);
    let load_with = |texture, stored: &[u8]| {
        load(&files([("a.glb", triangle(texture, images.clone(), stored.into())), ("plain.png", png(TEAL))]), "a.glb")
    };
    let (ktx2, basis) = (b"\xabKTX 20\xbb\r\n\x1a\n", json!({"KHR_texture_basisu": {"source": 0}}));
    let model = load_with(json!({"source": 1, "extensions": basis}), ktx2);
    assert_eq!((texel(&model, 0), model.warnings.len()), (TEAL, 0));
    assert_warns(&load_with(json!({"extensions": basis}), ktx2), "KTX2 (Basis Universal) textures can't be read");
    assert_warns(&load_with(json!({"source": 0}), &webp(TEAL)[..24]), "can't be converted");
}

#[test]
fn an_obj_stays_as_it_is_and_gets_a_png() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3";
    for (name, bytes, written) in
        [("t.webp", webp(TEAL), "t.png"), ("maps/t.TIF", tiff(TEAL), "maps/t.png"), ("t.jpg", webp(TEAL), "t.jpg")]
    {
        let mtl = format!("newmtl paint\nmap_Kd {name}");
        let source = files([("a.obj", obj.into()), ("a.mtl", mtl.into()), (name, bytes)]);
        let converted = convert(&source, &"a.obj".into()).unwrap().unwrap();
        assert_eq!(Vec::from_iter(converted.files.keys()), ["a.obj", written]);
        assert_eq!(texel(&load(&source, "a.obj"), 0), TEAL);
    }
}

#[test]
fn what_needs_no_conversion_gets_none() {
    let plain = triangle(json!({"source": 0}), json!([{"bufferView": 0}]), png(TEAL));
    let obj = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3".to_vec();
    for bytes in [plain[..plain.len() - 9].to_vec(), plain, obj, png(TEAL), webp(TEAL), b"[1]".into(), Vec::new()] {
        assert!(convert(&files([("a.fbx", bytes)]), &"a.fbx".into()).unwrap().is_none());
    }
}
