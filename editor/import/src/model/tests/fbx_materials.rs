//! The materials and textures of FBX files.

use base64::{Engine, engine::general_purpose::STANDARD};
use ridgeline_formats::model::BlendMode;
use serde_json::json;

use super::{text_fbx::*, *};

const OAK: [u8; 4] = [120, 80, 40, 255];

/// A quad, and its material.
fn painted(list: Properties) -> (TextFbx, usize) {
    let mut fbx = TextFbx::new();
    let uvs = layer("UV", 0, "map1", array("UV", &[0, 0, 1, 0, 1, 1, 0, 1]));
    let geometry = fbx.geometry(&[QUAD, &uvs, &layer("UV", 1, "decals", array("UV", &[0.25; 8]))].concat());
    let node = fbx.object("wall", geometry, &[]);
    let material = fbx.material(node, list);
    (fbx, material)
}

#[test]
fn each_face_has_its_own_material() {
    let mut fbx = TextFbx::new();
    let mapping = "MappingInformationType: \"ByPolygon\"\nReferenceInformationType: \"IndexToDirect\"";
    let materials = format!("LayerElementMaterial: 0 {{\n{mapping}\n{}}}\n", array("Materials", &[1, 0, 1]));
    let faces = array("PolygonVertexIndex", &[0, 1, -3, 0, 2, -4, 1, 2, -4]);
    let geometry = fbx.geometry(&(array("Vertices", &[0, 0, 0, 2, 0, 0, 2, 1, 0, 0, 1, 0]) + &faces + &materials));
    let node = fbx.object("wall", geometry, &[]);
    fbx.material(node, &[("DiffuseColor", "0.4,0,0"), ("DiffuseFactor", "0.5")]);
    fbx.material(node, &[("DiffuseColor", "0,1,0")]);
    let model = fbx.load();
    let describe = |index: usize| {
        let mesh = &model.meshes[index];
        (mesh.triangles.len(), model.materials[mesh.material].colour.map(|channel| (channel * 255.0).round() as u8))
    };
    assert_eq!([0, 1].map(describe), [(1, [124, 0, 0, 255]), (2, [0, 255, 0, 255])]);
}

#[test]
fn opacity_is_read_as_each_program_states_it() {
    for (list, alpha) in [
        (&[("TransparencyFactor", "1"), ("TransparentColor", "0,0,0")][..], 1.0),
        (&[("TransparencyFactor", "1"), ("TransparentColor", "0.75,0.75,0.75")], 0.25),
        (&[("TransparencyFactor", "0.5"), ("TransparentColor", "0.1,0.2,0.3"), ("Opacity", "0.5")], 0.5),
        (&[("TransparencyFactor", "1"), ("TransparentColor", "1,1,1")], 1.0),
    ] {
        let material = &painted(list).0.load().materials[0];
        assert_eq!((material.colour[3], material.blend == BlendMode::Translucent), (alpha, alpha < 1.0), "{list:?}");
    }
}

#[test]
fn an_outside_texture_is_found_however_its_path_was_written_and_stays_outside() {
    for (stated, file, uri) in [
        ("C:\\Users\\ann\\Desktop\\dark oak.png", "pack/fbx/dark oak.png", "dark%20oak.png"),
        ("..\\..\\sourceimages\\OAK.PSD", "pack/Textures/oak.png", "../Textures/oak.png"),
        ("D:/old name.fbm/oak.tga", "pack/fbx/a.fbm/Oak.TGA", "a.fbm/Oak.TGA"),
    ] {
        let (mut fbx, material) = painted(&[("DiffuseColor", "0.5,0.5,0.5")]);
        fbx.texture(material, "DiffuseColor", stated, &[]);
        let source = files([("pack/fbx/a.fbx", fbx.bytes()), (file, png(OAK))]);
        assert_eq!(converted_json(&source, "pack/fbx/a.fbx")["images"], json!([{"uri": uri}]));
        let model = load(&source, "pack/fbx/a.fbx");
        assert_eq!((texel(&model, 0), model.warnings.len()), (OAK, 0));
        assert!(model.materials[0].colour[0] > 0.999);
        assert_warns(&fbx.load(), "is missing");
    }
}

#[test]
fn an_embedded_texture_goes_into_the_model() {
    for content in [png(OAK), textures::webp(OAK), textures::tiff(OAK)] {
        let (mut fbx, material) = painted(&[]);
        let texture = fbx.texture(material, "DiffuseColor", "oak.png", &[]);
        let body = format!("RelativeFilename: \"oak.png\"\nContent: , \"{}\"\n", STANDARD.encode(content));
        let video = fbx.add(["Video", "oak", "Clip"], &[], &body);
        fbx.connect(video, texture);
        assert_eq!(texel(&fbx.load(), 0), OAK);
    }
}

#[test]
fn a_texture_is_placed_by_its_transform_and_its_set_of_coordinates() {
    let uvs = |list: Properties| {
        let (mut fbx, material) = painted(&[]);
        fbx.texture(material, "DiffuseColor", "oak.png", list);
        let model = load(&files([("a.fbx", fbx.bytes()), ("oak.png", png(OAK))]), "a.fbx");
        let mut corners = points(&model, 0, &Pose::default()).into_iter().zip(model.meshes[0].uvs.clone());
        (corners.find(|(point, _)| point.x > 1.0 && point.y < 0.5).unwrap().1 * 100.0).round().to_array()
    };
    assert_eq!(uvs(&[]), [100.0, 100.0]);
    assert_eq!(uvs(&[("Scaling", "3,2,1"), ("Translation", "0.5,0.25,0")]), [350.0, 75.0]);
    assert_eq!(uvs(&[("Scaling", "3,2,1"), ("Rotation", "0,0,90")]), [0.0, -200.0]);
    assert_eq!(uvs(&[("UVSet", "\"decals\"")]), [25.0, 75.0]);
}

#[test]
fn holes_come_from_a_mask_or_from_the_colours_own_alpha() {
    let holed = Image::from_fn(2, 2, |x, _| [9, 9, 9, x as u8 * 255]).to_png().unwrap();
    let mask = Image::from_fn(4, 4, |x, _| if x < 2 { [0, 0, 0, 255] } else { [255; 4] }).to_png().unwrap();
    for (colour, mask, blend) in [
        (holed, None, BlendMode::Masked),
        (png(OAK), Some(mask), BlendMode::Masked),
        (png([9, 9, 9, 100]), None, BlendMode::Opaque),
    ] {
        let (mut fbx, material) = painted(&[("TransparencyFactor", "1"), ("TransparentColor", "0,0,0")]);
        fbx.texture(material, "DiffuseColor", "leaf.png", &[]);
        if mask.is_some() {
            fbx.texture(material, "TransparentColor", "mask.png", &[]);
        }
        let source = files([("a.fbx", fbx.bytes()), ("leaf.png", colour), ("mask.png", mask.unwrap_or_default())]);
        let model = load(&source, "a.fbx");
        assert_eq!((model.materials[0].blend, texel(&model, 0)[3] == 0), (blend, blend == BlendMode::Masked));
    }
}

#[test]
fn glow_normal_maps_and_wrap_modes_are_written_as_gltf_has_them() {
    let (mut fbx, material) = painted(&[("EmissiveColor", "0,0,0"), ("EmissiveFactor", "1")]);
    fbx.texture(material, "EmissiveColor", "glow.png", &[("WrapModeU", "1")]);
    fbx.texture(material, "Bump", "bump.png", &[]);
    let source = |bump| files([("a.fbx", fbx.bytes()), ("glow.png", png(OAK)), ("bump.png", png(bump))]);
    let json = converted_json(&source([128, 128, 255, 255]), "a.fbx");
    let written = &json["materials"][0];
    assert_eq!([&written["emissiveTexture"]["index"], &written["normalTexture"]["index"]], [0, 1]);
    assert_eq!(json["images"], json!([{"uri": "glow.png"}, {"uri": "bump.png"}]));
    assert_eq!(
        (&written["emissiveFactor"], &json["samplers"][0]),
        (&json!([1, 1, 1]), &json!({"wrapS": 33071, "wrapT": 10497}))
    );
    assert_warns(&load(&source([90, 90, 90, 255]), "a.fbx"), "without its bump map");

    let (fbx, _) = painted(&[("EmissiveColor", "1,0.5,0"), ("EmissiveFactor", "0.5")]);
    let json = converted_json(&files([("a.fbx", fbx.bytes())]), "a.fbx");
    assert_eq!(json["materials"][0]["emissiveFactor"], json!([0.5, 0.25, 0.0]));
}

#[test]
fn a_shine_or_metal_map_is_left_out_with_a_warning() {
    for slot in ["SpecularColor", "SpecularFactor", "ShininessExponent", "ReflectionFactor"] {
        let (mut fbx, material) = painted(&[(slot, "0.5")]);
        assert_eq!(fbx.load().warnings.len(), 0, "{slot}");
        fbx.texture(material, slot, "shine.png", &[]);
        assert_warns(&fbx.load(), "shine, metal and occlusion maps");
    }
}

#[test]
fn vertex_colours_are_kept_unless_nobody_painted_them() {
    let shown = |colour: [f32; 4]| {
        let mut fbx = TextFbx::new();
        let geometry = fbx.geometry(&[QUAD, &layer("Color", 0, "Col", array("Colors", &colour.repeat(4)))].concat());
        fbx.object("wall", geometry, &[]);
        vertex_colour(&fbx.load())
    };
    assert_eq!(shown([0.2, 0.4, 1.0, 1.0]), Some([51, 102, 255, 255]));
    assert_eq!(shown([0.0, 0.0, 0.0, 1.0]), None);
}
