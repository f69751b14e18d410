//! The geometry and the scene tree of FBX files.

use ridgeline_formats::model::ModelFormat;

use super::{text_fbx::*, *};

fn at_rest(model: &Model, mesh: usize) -> Vec<Vec3> {
    points(model, mesh, &Pose::default())
}

/// The sum of the first mesh's triangles' areas, each along its normal.
fn directed_area(model: &Model) -> Vec3 {
    let points = at_rest(model, 0);
    let corners = model.meshes[0].triangles.iter().map(|face| face.map(|vertex| points[vertex as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a) / 2.0).sum()
}

#[test]
fn units_and_axes_become_metres_with_y_up() {
    let z_up = [("UpAxis", "2"), ("FrontAxis", "1"), ("FrontAxisSign", "-1"), ("CoordAxis", "0"), METRES];
    let left_handed = [("UpAxis", "1"), ("FrontAxis", "2"), ("CoordAxis", "0"), ("CoordAxisSign", "-1"), METRES];
    for (settings, min, max, facing) in [
        (&[("UnitScaleFactor", "1")][..], [0.0; 3], [0.02, 0.01, 0.0], Vec3::Z),
        (&[("UnitScaleFactor", "30.48")], [0.0; 3], [0.61, 0.305, 0.0], Vec3::Z),
        (&z_up, [0.0, 0.0, -1.0], [2.0, 0.0, 0.0], Vec3::Y),
        (&left_handed, [-2.0, 0.0, 0.0], [0.0, 1.0, 0.0], Vec3::Z),
    ] {
        let mut fbx = TextFbx::with_settings(settings);
        fbx.quad("wall", &[]);
        let model = fbx.load();
        assert_bounds(at_rest(&model, 0), min, max);
        assert!(directed_area(&model).normalize().abs_diff_eq(facing, 1e-4), "{settings:?}");
    }
}

#[test]
fn a_part_turns_about_its_pivot_and_keeps_its_geometric_transform_from_its_children() {
    let mut fbx = TextFbx::new();
    fbx.quad("door", &[("RotationPivot", "2,0,0"), ("Lcl Rotation", "0,0,90")]);
    let shelf = fbx.quad("shelf", &[("GeometricTranslation", "0,10,0"), ("GeometricScaling", "2,2,2")]);
    let (book, geometry) = (fbx.add(["Model", "book", "Mesh"], &[], ""), fbx.geometry(QUAD));
    fbx.connect(geometry, book);
    fbx.connect(book, shelf);
    let model = fbx.load();
    assert_eq!(Vec::from_iter(model.parts.iter().map(|part| &part.name)), ["door", "shelf", "book"]);
    assert_bounds(at_rest(&model, 0), [1.0, -2.0, 0.0], [2.0, 0.0, 0.0]);
    assert_bounds(Vec::from_iter(model.parts[0].pivot), [2.0, 0.0, 0.0], [2.0, 0.0, 0.0]);
    assert_bounds(at_rest(&model, 1), [0.0, 10.0, 0.0], [4.0, 12.0, 0.0]);
    assert_bounds(at_rest(&model, 2), [0.0; 3], [2.0, 1.0, 0.0]);
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let doorway = [0, 0, 0, 1, 0, 0, 1, 2, 0, 2, 2, 0, 2, 0, 0, 3, 0, 0, 3, 3, 0, 0, 3, 0];
    let mut fbx = TextFbx::new();
    let geometry =
        fbx.geometry(&(array("Vertices", &doorway) + &array("PolygonVertexIndex", &[0, 1, 2, 3, 4, 5, 6, -8])));
    fbx.object("wall", geometry, &[]);
    let model = fbx.load();
    let points = at_rest(&model, 0);
    let corners = model.meshes[0].triangles.iter().map(|face| face.map(|vertex| points[vertex as usize]));
    assert!((corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum::<f32>() - 7.0).abs() < 1e-4);
}

#[test]
fn instances_share_a_mesh_unless_they_are_painted_differently() {
    let mut fbx = TextFbx::new();
    let geometry = fbx.geometry(QUAD);
    let first = fbx.object("first", geometry, &[]);
    let red = fbx.material(first, &[("DiffuseColor", "1,0,0")]);
    let second = fbx.object("second", geometry, &[("GeometricTranslation", "5,0,0")]);
    fbx.connect(red, second);
    let third = fbx.object("third", geometry, &[("Lcl Scaling", "-1,1,1")]);
    fbx.material(third, &[("DiffuseColor", "0,0,1")]);
    let model = fbx.load();
    assert_eq!(Vec::from_iter(model.meshes.iter().map(|mesh| &mesh.name)), ["first", "second", "third"]);
    assert_bounds(at_rest(&model, 1), [5.0, 0.0, 0.0], [7.0, 1.0, 0.0]);
    assert_eq!(
        Vec::from_iter(model.meshes.iter().map(|it| model.materials[it.material].colour[2] > 0.5)),
        [false, false, true]
    );
    let report = crate::model::inspect(&files([("a.dat", fbx.bytes())]), &"a.dat".into()).unwrap();
    assert_eq!((report.format, report.triangles, report.triangles_instanced), (ModelFormat::Fbx, 4, Some(6)));
}

#[test]
fn a_blend_shape_stays_at_its_weight_and_its_animation_gives_a_warning() {
    let mut fbx = TextFbx::new();
    let geometry = fbx.geometry(QUAD);
    fbx.object("face", geometry, &[]);
    let deformer = fbx.add(["Deformer", "", "BlendShape"], &[], "");
    let channel =
        fbx.add(["Deformer", "smile", "BlendShapeChannel"], &[("DeformPercent", "50")], &array("FullWeights", &[100]));
    let shape =
        fbx.add(["Geometry", "smile", "Shape"], &[], &(array("Indexes", &[2]) + &array("Vertices", &[0, 4, 0])));
    for (child, parent) in [(deformer, geometry), (channel, deformer), (shape, channel)] {
        fbx.connect(child, parent);
    }
    assert_bounds(at_rest(&fbx.load(), 0), [0.0; 3], [2.0, 3.0, 0.0]);
    fbx.take("Smile", [0.0, 1.0], channel, ["DeformPercent", "DeformPercent"], &[(0.0, 0.0), (1.0, 100.0)]);
    assert_warns(&fbx.load(), "blend shapes");
}

#[test]
fn only_what_the_author_saw_is_shown() {
    let mut fbx = TextFbx::new();
    for name in ["rock_LOD0", "rock_LOD1", "tree_LOD1", "UCX_rock"] {
        fbx.quad(name, &[]);
    }
    fbx.quad("sketch", &[("Visibility", "0")]);
    fbx.add(["NodeAttribute", "lamp", "Light"], &[], "");
    let model = fbx.load();
    let shown = Vec::from_iter(model.meshes.iter().map(|mesh| (mesh.name.as_str(), mesh.visible)));
    assert_eq!(shown, [("rock_LOD0", true), ("tree_LOD1", true), ("UCX_rock-colonly", false)]);
    assert_warns(&model, "\"sketch\"");
    assert_warns(&model, "lights");
}

#[test]
fn text_is_read_however_it_was_saved_and_gives_the_same_bytes() {
    let text = String::from_utf8(waving_flag().bytes()).unwrap();
    let no_comment = text.split_once('\n').unwrap().1.to_owned();
    let glb = |text: &str| convert(&files([("a.fbx", text.into())]), &"a.fbx".into()).unwrap().unwrap().files;
    for saved in [text.clone(), format!("\u{feff}{text}"), text.replace('\n', "\r\n"), no_comment] {
        assert!(glb(&saved)["a.glb"] == glb(&text)["a.glb"]);
    }
}
