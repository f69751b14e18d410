//! Real files from many tools, which are kept outside the project.

use glam::Vec3;
use ridgeline_test_support::corpus;
use serde_json::Value;

use crate::{
    assets::{heightmap::Heightmap, import},
    import_settings::ImportSettings,
    model::{self, ClipRole, Model, ModelReport},
};

fn entries() -> Vec<Value> {
    serde_json::from_slice(&std::fs::read(corpus().join("expected.json")).unwrap()).unwrap()
}

fn inspect(name: &str) -> crate::Result<ModelReport> {
    let (source, path) = import::source_around(&corpus().join(name))?;
    model::inspect(&source, &path)
}

fn load(name: &str) -> Model {
    let (source, path) = import::source_around(&corpus().join(name)).unwrap();
    Model::load(&source, &path, &ImportSettings::default()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn every_model_has_the_expected_values_and_its_textures() {
    const WITHOUT_TEXTURES: [&str; 3] =
        ["md2/telias/flag.md2", "md2/telias/horse.md2", "3ds/assimp/cubes_with_alpha.3DS"];
    let mut failures = Vec::new();
    for entry in entries() {
        let (name, expected) = (entry["path"].as_str().unwrap(), &entry["expect"]);
        let report = inspect(name).unwrap();
        let found = serde_json::to_value(&report).unwrap();
        let point = |value: &Value| Vec3::from_array([0, 1, 2].map(|axis| value[axis].as_f64().unwrap() as f32));
        let slack = || point(&expected["bounds_min"]).distance(point(&expected["bounds_max"])) * 0.005;
        let matches = |key: &str, value: &Value| match key.starts_with("bounds_") {
            true => point(value).abs_diff_eq(point(&found[key]), slack()),
            false => found[key] == *value,
        };
        let wrong = expected.as_object().unwrap().iter().filter(|(key, value)| !matches(key, value));
        failures.extend(wrong.map(|(key, value)| format!("{name}: {key} is {}, not {value}", found[key])));
        assert_eq!(found["format"], entry["format"], "{name}");
        assert_eq!(found.get("triangles_instanced"), expected.get("triangles_instanced"), "{name}");
        if report.missing_textures.is_empty() == WITHOUT_TEXTURES.contains(&name)
            || report.warnings.len() != report.missing_textures.len() + usize::from(report.triangles == 0)
        {
            failures.push(format!("{name}: {:?}", report.warnings));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn frame_names_become_clips() {
    let names = |file: &str| inspect(file).unwrap().clip_names.join(" ");
    assert_eq!(
        names("md2/assimp/faerie.md2"),
        "stand run attack pain1 pain2 pain3 jump flip salute taunt wave point crstnd crwalk crattak crpain crdeath \
         death1 death2 death3"
    );
    assert!(names("md2/assimp/sydney.md2").starts_with("stand run attack pain jump"));
    assert!(names("md2/egoboo/magic/animate.obj/tris.md2").starts_with("DA WA WB WC BA"));
    assert_eq!(names("mdl-quake/librequake/flame2.mdl"), "flame flameb");
    assert_eq!(names("mdl-quake/librequake/b_g_key.mdl"), "frame");
    assert_eq!(names("mdl-quake/egoboo/wolf.MDL"), "base wolfc copy die attack run walk");
    let faerie = load("md2/assimp/faerie.md2");
    let counts = [ClipRole::Idle, ClipRole::Walk, ClipRole::Run, ClipRole::Attack, ClipRole::Pain, ClipRole::Death]
        .map(|it| faerie.clips_for(it).count());
    assert_eq!(counts, [1, 0, 1, 1, 3, 3]);
}

#[test]
#[ignore = "needs the corpus"]
fn people_come_out_life_size() {
    for file in ["md2/assimp/sydney.md2", "mdl-quake/librequake/enforcer.mdl", "mdl-goldsrc/irrlicht/yodan.mdl"] {
        let bounds = load(file).bounds.unwrap();
        assert!((1.6..2.0).contains(&bounds.max.y) && bounds.min.y.abs() < 1e-4, "{file}: {bounds:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn other_kinds_of_model_are_refused_by_name() {
    for (file, message) in [
        ("refused/source/beer/wiremod/gate_e2.mdl", "a Source engine model, version 4"),
        ("refused/source/bull/buttons/key_switch.mdl", "a Source engine model, version 4"),
        ("refused/gamestudio/MDL3 (3DGS A4)/minigun.MDL", "3D GameStudio MDL3"),
        ("refused/gamestudio/MDL7 (3DGS A7)/PhosphoricAcid_MDl7.mdl", "3D GameStudio MDL7"),
        ("mdl-goldsrc/assimp/manT.mdl", "open man.mdl"),
        ("mdl-goldsrc/assimp/man01.mdl", "open man.mdl"),
    ] {
        let error = inspect(file).unwrap_err();
        assert!(error.cause.contains(message), "{error}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn heightmaps_keep_their_size_and_depth() {
    for (file, shape, range) in [
        ("irrlicht/terrain-heightmap.bmp", (256, 256, 8), None),
        ("irrlicht/earthbump.jpg", (512, 256, 8), None),
        ("contour/Assets/Heightmap.png", (257, 257, 8), None),
        ("contour/heightmap.raw", (513, 513, 8), None),
        ("panda3d/heightfield.png", (1024, 1024, 16), Some((6312, 63555))),
        ("unity/terrain.raw", (513, 513, 16), Some((0, 26724))),
    ] {
        let map = Heightmap::read(file, &std::fs::read(corpus().join("heightmaps").join(file)).unwrap(), None).unwrap();
        assert_eq!((map.width, map.height, map.bits), shape, "{file}");
        assert!(range.is_none_or(|range| range == map.range()), "{file}");
    }
}
