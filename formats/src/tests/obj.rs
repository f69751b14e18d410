//! OBJ files.

use super::fixtures::*;
use crate::model::{BlendMode, Model, Pose};

fn error_location(text: String) -> String {
    let source = files([("a.obj", text.into_bytes())]);
    Model::load(&source, &"a.obj".into(), &unscaled()).unwrap_err().location.unwrap()
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let doorway = "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 2 2 0\nv 2 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8\n";
    let model = load_alone("a.obj", doorway);
    let points = model.positions(&model.meshes[0], &Pose::default());
    let area = |face: &[u32; 3]| {
        let [a, b, c] = face.map(|vertex| points[vertex as usize]);
        (b - a).cross(c - a).length() / 2.0
    };
    assert_eq!(model.meshes[0].triangles.iter().map(area).sum::<f32>(), 7.0);
}

#[test]
fn materials_are_read_however_the_files_were_saved() {
    let obj = "mtllib Old Name.mtl\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 \\\r\n0\r\nvt 0.25 0\r\no Tür\r\nusemtl oak\r\nf 1/1 2/1 3/1\r\n\
               usemtl glass\r\nf -3 -2 -1\r\nusemtl\r\nf 1 2 3";
    let mtl = "newmtl oak\nNs shiny\nmap_Kd -s 2 2 1 -clamp off D:\\art\\dark oak.png\nnewmtl glass\nKd 0 0 1\nd 0.5\n";
    let latin: Vec<u8> = obj.chars().map(|letter| letter as u8).collect();
    let wide: Vec<u8> = format!("\u{feff}{obj}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [obj.into(), format!("\u{feff}{obj}").into_bytes(), latin, wide] {
        let source = files([("a.obj", saved), ("A.MTL", mtl.into()), ("Dark Oak.png", png([8, 4, 2, 255]))]);
        let model = load(&source, "a.obj");
        assert_eq!((model.meshes.len(), model.parts.len(), model.parts[0].name.as_str()), (3, 1, "Tür"));
        assert_eq!((colour_of(&model, 0), model.meshes[0].uvs[0].to_array()), ([8, 4, 2, 255], [0.5, 1.0]));
        let glass = &model.materials[1];
        assert_eq!((glass.colour, glass.blend), ([0.0, 0.0, 1.0, 0.5], BlendMode::Translucent));
    }
}

#[test]
fn a_missing_library_warns_and_a_bad_line_is_named() {
    let good = "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    assert!(load_alone("a.obj", good).warnings[0].contains("lost.mtl"));
    assert_eq!(error_location(good.replace("v 1 0 0", "v 1 oops 0")), "line 3");
}

#[test]
fn a_face_with_an_index_out_of_range_is_refused() {
    let with = |corner: &str| format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\nf {corner} 2 3\n");
    let huge = ["6148914691236517206", "1/9223372036854775807", "1//6148914691236517206"];
    for corner in huge.into_iter().chain(["1/-3", "1//-3", "-5", "-4", "0"]) {
        assert_eq!(error_location(with(corner)), "line 6", "{corner}");
    }
    assert_eq!(["-3/-1/-1", "1/0/0"].map(|corner| load_alone("a.obj", with(corner)).meshes.len()), [1, 1]);
}

#[test]
fn a_colour_of_one_number_is_a_grey_and_other_odd_ones_are_skipped() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    for (colour, grey) in [("0.25", 0.25), ("1 0", 0.7), ("spectral brass.rfl 1", 0.7)] {
        let mtl = format!("newmtl m\nKd {colour}\nd 0.5\n");
        let model = load(&files([("a.obj", obj.into()), ("a.mtl", mtl.into_bytes())]), "a.obj");
        assert_eq!(model.materials[0].colour, [grey, grey, grey, 0.5], "{colour}");
    }
}

#[test]
fn indices_of_normals_and_texture_coordinates_count_only_if_the_file_has_some() {
    let stripped = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3/-3/-3 -2/-2/-2 -1/-1/-1\n";
    assert_eq!(load_alone("a.obj", stripped).meshes[0].triangles.len(), 1);
    assert_eq!(error_location(format!("{stripped}vn 0 0 1\n")), "line 4");
}

const SQUARE: &str = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

#[test]
fn statements_are_read_however_they_are_spaced_and_commented() {
    for statements in [
        "mtllib green.mtl\nusemtl Material #2\nf 1 2 3 4 # quad",
        "\tmtllib\tgreen.mtl # ours\n  usemtl\tMaterial #2\t\n  f\t1\t2 3  4",
        "mtllib my red.mtl green.mtl\nusemtl Material #2\nf 1 2 3 4",
        "mtllib \"green.mtl\" \"my red.mtl\"\nusemtl Material #2\nvt 0\nvt 1 # end\nf 1/1 2/2 3/2 4/1",
        "mtllib green.mtl\nv 1 1 1 # spare\nv 1 1 1 0 0 0 1\nusemtl Material #2\nf 1 2 3 4",
    ] {
        let source = files([
            ("a.obj", format!("{SQUARE}{statements}").into_bytes()),
            ("my red.mtl", "newmtl Material #1\nKd 1 0 0".into()),
            ("green.mtl", "newmtl\tMaterial #2\n\tKd\t0 1 0 # green".into()),
        ]);
        let model = load(&source, "a.obj");
        assert_eq!((model.meshes[0].triangles.len(), model.materials[0].colour), (2, [0.0, 1.0, 0.0, 1.0]));
        assert_eq!(model.warnings, [""; 0], "{statements}");
    }
}

#[test]
fn colours_are_linear_only_from_the_programs_that_write_them_so() {
    for (header, grey) in [("# Blender 4.2 MTL File: 'a.blend'", 0.485), ("# Exported from SketchUp", 0.2), ("", 0.2)] {
        let obj = format!("mtllib a.mtl\n{SQUARE}usemtl grey\nf 1 2 3 4");
        let source = files([("a.obj", obj.into()), ("a.mtl", format!("{header}\nnewmtl grey\nKd 0.2 0.2 0.2").into())]);
        assert!((load(&source, "a.obj").materials[0].colour[0] - grey).abs() < 0.001, "{header}");
    }
}

#[test]
fn a_material_with_only_a_name_shows_the_texture_of_that_name() {
    let load_named = |name: &str, texture: &str| {
        let obj = format!("mtllib a.mtl\n{SQUARE}usemtl {name}\nf 1 2 3 4");
        let mtl = format!("newmtl {name}");
        load(&files([("m/a.obj", obj.into()), ("m/a.mtl", mtl.into()), (texture, png([9, 8, 7, 255]))]), "m/a.obj")
    };
    for (name, texture) in
        [("base/wall", "m/textures/base/wall.png"), ("e1/w.2", "textures/e1/w.2.tga"), ("oak", "m/Oak.png")]
    {
        assert_eq!(colour_of(&load_named(name, texture), 0), [9, 8, 7, 255], "{name}");
    }
    assert!(load_named("Material", "m/Material_map.png").materials[0].textures.is_empty());
    assert!(load_named("base/floor", "m/wall.png").warnings[0].contains("base/floor"));
}

#[test]
fn a_material_glows_and_has_a_normal_map_and_does_without_one_that_is_missing() {
    let obj = b"mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".to_vec();
    let with = |lines: &str| {
        let mtl = format!("newmtl m\nKd 1 1 1\n{lines}\n").into_bytes();
        let [blue, grey] = [png([128, 128, 255, 255]), png([90, 90, 90, 255])];
        load(&files([("a.obj", obj.clone()), ("a.mtl", mtl), ("blue.png", blue), ("grey.png", grey)]), "a.obj")
    };
    let lamp = &with("Ke 0 1 0\nmap_Bump -bm 1.0 blue.png").materials[0];
    assert!(lamp.emissive.map(f32::round) == [0.0, 1.0, 0.0] && lamp.normal_map.is_some());
    let plain = with("map_Ke gone.png\nbump grey.png");
    assert_eq!((plain.materials[0].maps().count(), plain.materials[0].emissive), (0, [0.0; 3]));
    assert_eq!((plain.warnings.len(), plain.texture_warnings.len()), (2, 0));
}
