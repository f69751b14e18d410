//! How a glTF model looks: materials, vertex colours, shape keys, instances and extensions.

use std::sync::Arc;

use glam::Vec2;
use serde_json::{Value, json};

use super::fixtures::*;
use crate::{
    assets::AssetKind,
    export::cook::Cooker,
    images::Image,
    model::{BlendMode, Material, Model, Pose, Wrap},
};

/// Each image is the texture of the same number.
fn with_material(material: Value, images: &[Image]) -> Gltf {
    let mut file = lopsided().gltf();
    let views: Vec<_> =
        images.iter().map(|image| json!({ "bufferView": file.view(&image.to_png().unwrap()) })).collect();
    file.json["textures"] = (0..views.len()).map(|index| json!({ "source": index })).collect();
    file.json["images"] = views.into();
    let used = material["extensions"].as_object().into_iter().flat_map(|all| all.keys().map(String::as_str));
    file.json["extensionsUsed"] = used.chain(["KHR_texture_transform"]).collect();
    file.json["materials"] = json!([material]);
    file.json["meshes"][0]["primitives"][0]["material"] = json!(0);
    file
}

fn material_of(file: Gltf) -> Material {
    let model = load_alone("a.glb", file.glb());
    model.materials[model.meshes[0].material].clone()
}

fn plain(colour: [u8; 4]) -> Image {
    Image::from_fn(4, 4, |_, _| colour)
}

#[test]
fn vertex_colours_go_with_a_texture_and_their_alpha_counts_unless_the_material_is_opaque() {
    for (mode, alpha, blend) in [("OPAQUE", 255, BlendMode::Opaque), ("BLEND", 51, BlendMode::Translucent)] {
        let material = json!({ "alphaMode": mode, "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
        let mut file = with_material(material, &[plain([9, 9, 9, 255])]);
        let colours = file.accessor("VEC4", &[1.0, 0.214, 0.0, 0.2].repeat(12));
        file.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = json!(colours);
        let model = load_alone("a.glb", file.glb());
        let (mesh, material) = (&model.meshes[0], &model.materials[model.meshes[0].material]);
        assert_eq!(mesh.colours, vec![[255, 127, 0, alpha]; mesh.uvs.len()]);
        assert_eq!((material.blend, colour_of(&model, 0)), (blend, [9, 9, 9, 255]));
    }
}

#[test]
fn a_blended_texture_is_masked_only_if_nothing_but_its_edges_is_see_through() {
    let disc = |inside: u8| {
        Image::from_fn(128, 128, move |x, y| {
            let distance = Vec2::new(x as f32, y as f32).distance(Vec2::splat(64.0));
            [0, 90, 0, if distance < 8.0 { inside } else { ((50.0 - distance) * 128.0) as u8 }]
        })
    };
    let blended = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    let blends =
        [disc(255), disc(150), plain([255; 4])].map(|it| material_of(with_material(blended.clone(), &[it])).blend);
    assert_eq!(blends, [BlendMode::Masked, BlendMode::Translucent, BlendMode::Opaque]);
}

#[test]
fn maps_keep_their_own_wrapping_and_transform_in_the_editor_and_in_a_game() {
    let tiled = |index, scale| json!({ "index": index, "extensions": { "KHR_texture_transform": { "scale": [scale, scale] } } });
    let material = json!({
        "pbrMetallicRoughness": { "baseColorTexture": tiled(0, 2) },
        "emissiveTexture": { "index": 1 },
        "emissiveFactor": [0, 1, 0],
        "normalTexture": tiled(2, 8),
        "alphaMode": "MASK",
        "alphaCutoff": 0.75,
    });
    let images = [plain([1, 1, 1, 255]), plain([2, 2, 2, 255]), plain([3, 3, 3, 255])];
    let mut file = with_material(material, &images);
    file.json["samplers"] = json!([{ "wrapS": 33071, "wrapT": 33648 }]);
    file.json["textures"][1]["sampler"] = json!(0);
    let (source, imports) = (Arc::new(files([("a.glb", file.glb())])), Default::default());
    let mut cooker = Cooker::new(source, &imports, Vec::new());
    cooker.add(AssetKind::Model, &"a.glb".into()).unwrap();
    let material = &load(&cooker.finish().0, "a.glb").materials[0];
    let (emissive, normal) = (material.emissive_map.as_ref().unwrap(), material.normal_map.as_ref().unwrap());
    assert_eq!([material.decode_texture(0), emissive.decode(), normal.decode()], images.map(Some));
    assert_eq!([emissive, normal].map(|map| map.transform.transform_point2(Vec2::ONE).x), [0.5, 4.0]);
    assert_eq!((material.wrap, emissive.wrap), ([Wrap::Repeat; 2], [Wrap::Clamp, Wrap::Mirror]));
    assert!(material.alpha_cutoff == 0.75 && material.emissive[0] == 0.0 && material.emissive[1] > 0.999);
}

#[test]
fn a_specular_glossiness_metal_has_the_colour_of_its_reflections() {
    let spec_gloss = |fields: Value| json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": fields } });
    let colour = |diffuse: [f32; 4], specular: [f32; 3]| {
        let fields = json!({ "diffuseFactor": diffuse, "specularFactor": specular });
        material_of(with_material(spec_gloss(fields), &[])).colour.map(f32::round)
    };
    assert_eq!(colour([0.0, 0.0, 0.0, 1.0], [1.0, 1.0, 0.0]), [1.0, 1.0, 0.0, 1.0]);
    assert_eq!(colour([0.0, 0.0, 0.0, 1.0], [0.04; 3]), [0.0, 0.0, 0.0, 1.0]);
    assert_eq!(colour([1.0, 0.0, 0.0, 1.0], [1.0; 3]), [1.0, 0.0, 0.0, 1.0]);
    let fields = json!({ "diffuseTexture": { "index": 0 }, "specularGlossinessTexture": { "index": 1 } });
    let gold = material_of(with_material(spec_gloss(fields), &[plain([0, 0, 0, 255]), plain([250, 200, 90, 9])]));
    assert_eq!(gold.textures[0].pixels[0], [250, 200, 90, 255]);
}

#[test]
fn shape_keys_have_the_nodes_weights_or_else_the_meshs() {
    let mut file = lopsided().gltf();
    let [right, up] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|offset| file.accessor("VEC3", &offset.repeat(12)));
    file.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": right }, { "POSITION": up }]);
    file.json["meshes"][0]["weights"] = json!([0.5, 1]);
    file.json["nodes"] = json!([{ "mesh": 0 }, { "mesh": 0, "weights": [0, 0.25] }]);
    let model = load_alone("a.glb", file.glb());
    assert_near(first_point(&model, 0, &Pose::default()), [0.5, 1.0, 0.0]);
    assert_near(first_point(&model, 1, &Pose::default()), [0.0, 0.25, 0.0]);
    assert_eq!(model.warnings, [""; 0]);
}

#[test]
fn each_instance_is_there() {
    let mut file = lopsided().gltf();
    let one = load_alone("a.glb", file.glb());
    let places = file.accessor("VEC3", &[0.0, 0.0, 0.0, 0.0, 10.0, 0.0, 0.0, 20.0, 0.0]);
    file.json["extensionsUsed"] = json!(["EXT_mesh_gpu_instancing"]);
    file.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    let three = load_alone("a.glb", file.glb());
    assert_eq!(three.meshes[0].triangles.len(), one.meshes[0].triangles.len() * 3);
    assert_near(three.bounds.unwrap().size() - one.bounds.unwrap().size(), [0.0, 20.0, 0.0]);
}

#[test]
fn an_unknown_extension_is_refused_if_it_is_required_and_whatever_is_dropped_is_named() {
    let mut file = lopsided().gltf();
    file.json["extensionsUsed"] = json!(["ACME_fur", "KHR_materials_clearcoat", "KHR_mesh_quantization"]);
    file.json["extensionsRequired"] = json!(["KHR_materials_clearcoat"]);
    let warnings = load_alone("a.glb", file.glb()).warnings;
    assert!(matches!(&warnings[..], [fur, coat] if fur.contains("ACME_fur") && coat.contains("clear coats")));
    let refusal = |file: &Gltf| Model::load(&files([("a.glb", file.glb())]), &"a.glb".into(), &unscaled()).unwrap_err();
    file.json["extensionsRequired"] = json!(["ACME_fur"]);
    assert!(refusal(&file).cause.contains("unknown extension ACME_fur"));
    file.json["asset"]["minVersion"] = json!("2.1");
    assert!(refusal(&file).cause.contains("needs glTF 2.1"));
}

#[test]
fn shine_comes_from_the_roughness_unless_a_setting_replaces_it() {
    let file =
        || with_material(json!({ "pbrMetallicRoughness": { "roughnessFactor": 0.25, "metallicFactor": 0.5 } }), &[]);
    let own = material_of(file());
    assert_eq!((own.shine, own.metal, own.emissive), (0.75, 0.5, [0.0; 3]));

    let settings = crate::text::read("", b"(surface: (shine: 0.1, glow: 2, opacity: 0.5))").unwrap();
    let source = crate::io::source::Files::from([("a.glb".into(), file().glb())]);
    let model = crate::model::Model::load(&source, &"a.glb".into(), &settings).unwrap();
    let set = &model.materials[model.meshes[0].material];
    assert_eq!((set.shine, set.metal, set.colour[3], set.blend), (0.1, 0.5, 0.5, BlendMode::Translucent));
    assert!(set.emissive.iter().all(|channel| (channel - 2.0).abs() < 1e-3), "{:?}", set.emissive);
}
