//! Import settings, parts and collision.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Quat, Vec3};
use serde_json::json;

use super::fixtures::*;
use crate::{
    assets::Assets,
    images::Image,
    import_settings::{
        AttachedModel, Axis, ClipSettings, ColliderKind, ColourKey, ImportSettings, ImportTable, Origin,
    },
    io::source::Files,
    model::{BlendMode, ClipRole, Marker, MarkerKind, Model, Pose, write},
    text,
};

fn load_obj(settings: ImportSettings) -> Model {
    load_with(&files([("a.obj", lopsided().obj())]), "a.obj", &settings)
}

#[test]
fn scale_axes_and_origin_place_the_model() {
    for (settings, min, max) in [
        (ImportSettings::default(), [-0.5, 0.0, -1.5], [0.5, 2.0, 1.5]),
        (ImportSettings { scale: Some(2.0), ..unscaled() }, [0.0, 0.0, -6.0], [2.0, 4.0, 0.0]),
        (ImportSettings { origin: Origin::Centre, ..unscaled() }, [-0.5, -1.0, -1.5], [0.5, 1.0, 1.5]),
        (ImportSettings { facing: Some(Axis::MinusZ), ..unscaled() }, [-1.0, 0.0, 0.0], [0.0, 2.0, 3.0]),
        (ImportSettings { up: Some(Axis::Z), ..unscaled() }, [0.0, 0.0, 0.0], [1.0, 3.0, 2.0]),
    ] {
        let bounds = load_obj(settings).bounds.unwrap();
        assert_near(bounds.min, min);
        assert_near(bounds.max, max);
    }
}

#[test]
fn a_character_stands_on_its_own_origin_and_a_view_model_keeps_the_eye() {
    let mut shape = lopsided();
    shape.0.as_flattened_mut().iter_mut().for_each(|(point, _)| point.y -= 5.0);
    let bytes = write::md2("a", &shape.morph(&["stand1", "stand2"]), &[]).unwrap();
    let source = files([("imp.md2", bytes.clone()), ("v_gun.md2", bytes)]);
    let settings = ImportSettings { origin: Origin::Automatic, ..unscaled() };
    let corner = |name| load_with(&source, name, &settings).bounds.unwrap().min;
    assert_near(corner("imp.md2"), [0.0, 0.0, -3.0]);
    assert_near(corner("v_gun.md2"), [0.0, -5.0, -3.0]);
}

#[test]
fn a_file_with_no_unit_gets_a_likely_size_whatever_its_name() {
    let (maya, sketchup) = ("# This file uses centimeters as units for coordinates.\n", "# File units = inches\n");
    for (comment, length, metres) in [
        ("", 3.0, 3.0),
        ("", 30.3, 30.3),
        ("", 180.0, 1.8),
        ("", 3e7, 2.0),
        (maya, 30.0, 0.3),
        (maya, 3.0, 3.0),
        (sketchup, 300.0, 7.62),
    ] {
        let mut shape = lopsided();
        shape.0.as_flattened_mut().iter_mut().for_each(|(point, _)| *point *= length / 3.0);
        for name in ["hall.obj", "building.obj", "barrel.obj"] {
            let source = files([(name, [comment.as_bytes(), &shape.obj()].concat())]);
            let size = load_with(&source, name, &ImportSettings::default()).bounds.unwrap().size();
            assert!((size.z - metres).abs() < 0.01, "{comment}{name} {length}: {size}");
        }
    }
}

#[test]
fn settings_that_make_no_sense_give_a_warning() {
    let clip = |name: &str, frames| vec![ClipSettings { name: name.into(), frames, ..Default::default() }];
    let stopped = ClipSettings { name: "stand".into(), speed: Some(0.0), ..Default::default() };
    let boneless = AttachedModel { model: "quake.mdl".into(), ..Default::default() };
    for settings in [
        ImportSettings { scale: Some(0.0), ..unscaled() },
        ImportSettings { scale: Some(-1.0), ..unscaled() },
        ImportSettings { facing: Some(Axis::Z), ..unscaled() },
        ImportSettings { skin: 3, ..unscaled() },
        ImportSettings { clips: clip("lost", None), ..unscaled() },
        ImportSettings { clips: clip("late", Some((1, usize::MAX))), ..unscaled() },
        ImportSettings { clips: clip("backwards", Some((1, 0))), ..unscaled() },
        ImportSettings { clips: vec![stopped], ..unscaled() },
        ImportSettings { attached: vec![boneless], ..unscaled() },
    ] {
        let model = load_with(&files(lopsided().in_every_format()), "quake.mdl", &settings);
        assert_eq!(model.warnings.len(), 1, "{settings:?}");
    }
}

#[test]
fn clips_are_cut_changed_and_hidden() {
    let named = |name: &str| ClipSettings { name: name.into(), ..Default::default() };
    let markers = vec![Marker { frame: 1, kind: MarkerKind::Strike }];
    let walk = ClipSettings { role: Some(ClipRole::Walk), looping: Some(false), ..named("run") };
    let clips = vec![
        ClipSettings { frames: Some((1, 3)), speed: Some(2.0), markers: Some(markers.clone()), ..named("bite") },
        ClipSettings { ground_speed: Some(3.0), speed: Some(0.5), ..walk },
        ClipSettings { hidden: true, ..named("a") },
    ];
    let source = files([("a.md2", md2(&["a1", "a2", "a3", "a4", "run1", "run2", "die1"], &[]))]);
    let model = load_with(&source, "a.md2", &ImportSettings { clips, ..unscaled() });
    let [bite, run, _] = &model.clips[..] else { panic!("{:?}", model.clips) };
    assert_eq!((bite.role, bite.looping, bite.duration()), (Some(ClipRole::Attack), false, 0.1));
    assert_eq!(bite.markers, markers);
    assert_eq!((run.role, run.looping, run.ground_speed), (Some(ClipRole::Walk), false, Some(1.5)));
    assert_near(first_point(&model, 0, &Pose::at(0, 0.05)), [0.0, 0.0, 2.0]);
}

#[test]
fn a_colour_key_makes_holes_with_no_fringe_in_skins_and_billboards() {
    let image = Image::from_fn(2, 1, |x, _| [[255, 0, 255, 255], [0, 90, 0, 255]][x as usize]).to_png().unwrap();
    let source = Arc::new(files([("a.3ds", lopsided().three_ds("tree.png")), ("tree.png", image)]));
    for key in [ColourKey::Corner, ColourKey::Colour([255, 0, 255])] {
        let settings = ImportSettings { colour_key: Some(key), unlit: true, pixelated: true, ..unscaled() };
        let assets =
            Assets::new(source.clone(), ["a.3ds", "tree.png"].map(|path| (path.into(), settings.clone())).into());
        let material = assets.model(&"a.3ds".into()).unwrap().materials[0].clone();
        assert!(material.blend == BlendMode::Masked && material.unlit && material.pixelated);
        assert_eq!(material.textures[0].pixels, [[0, 90, 0, 0], [0, 90, 0, 255]]);
        assert_eq!(assets.texture(&"tree.png".into()).unwrap(), material.textures[0]);
    }
}

#[test]
fn an_attached_model_keeps_its_own_settings_and_follows_the_bone() {
    let mut skeletal = lopsided().skeletal();
    skeletal.sequences.push(sequence("turn", 2, |frame| (Vec3::Z * 10.0, Quat::from_rotation_z(frame * FRAC_PI_2))));
    let source = files([("man.mdl", write::goldsrc("man.mdl", &skeletal).unwrap()), ("gun.obj", lopsided().obj())]);
    let in_hand = AttachedModel { bone: "Hand".into(), position: Vec3::X, ..Default::default() };
    let attached = |model: &str| vec![AttachedModel { model: model.into(), ..in_hand.clone() }];
    let imports = ImportTable::from([
        ("man.mdl".into(), ImportSettings { scale: Some(0.1), attached: attached("gun.obj"), ..unscaled() }),
        ("gun.obj".into(), ImportSettings { attached: attached("man.mdl"), ..unscaled() }),
    ]);
    let assets = Assets::new(Arc::new(source), imports);
    let muzzle = |seconds| {
        let model = assets.model(&"man.mdl".into()).unwrap();
        model.positions(&model.meshes[1], &Pose::at(0, seconds))[5]
    };
    assert_near(muzzle(0.0), [1.0, 1.0, -3.0]);
    assert_near(muzzle(0.1), [-3.0, 1.0, -1.0]);
    assets.set_settings(&"gun.obj".into(), ImportSettings { scale: Some(2.0), ..unscaled() });
    assert_near(muzzle(0.0), [1.0, 1.0, -6.0]);
}

#[test]
fn the_manuals_example_is_read_and_written() {
    let example =
        include_str!("../../../docs/formats.md").split("```").find_map(|block| block.strip_prefix("ron")).unwrap();
    let example = example.replace("skin: 1,", "skin: 1, colour_key: Colour(255, 0, 255),");
    let imports: ImportTable = text::read("assets.ron", format!("{{{example}}}").as_bytes()).unwrap();
    assert_eq!(imports.values().next().unwrap().clips[0].frames, Some((40, 52)));
    let written = text::write("assets.ron", &imports, 2).unwrap();
    assert_eq!(text::read("assets.ron", &written), Ok(imports));
}

fn building(names: &[&str]) -> Files {
    let mut file = lopsided().gltf();
    let node = |(index, name)| json!({ "mesh": 0, "name": name, "translation": [index * 4, 0, 0] });
    file.json["nodes"] = names.iter().enumerate().map(node).collect();
    files([("a.glb", file.glb())])
}

#[test]
fn a_part_placed_at_its_position_is_where_it_is_in_the_whole() {
    let settings = ImportSettings { hidden_parts: vec!["door".into()], ..Default::default() };
    let source = building(&["walls", "door"]);
    let complete = load_with(&source, "a.glb", &ImportSettings::default());
    let (assets, path) = (Assets::new(Arc::new(source), [("a.glb".into(), settings)].into()), "a.glb".into());
    let (whole, door) = (assets.model(&path).unwrap(), assets.model_part(&path, Some("door")).unwrap());
    assert_eq!((whole.meshes.len(), whole.placement), (1, complete.placement));
    let alone = door.positions(&door.meshes[0], &Pose::default());
    let within = complete.positions(&complete.meshes[1], &Pose::default());
    assert_near(alone[0], [0.0; 3]);
    assert_near(alone[5] + whole.part_position("door").unwrap(), within[5].into());
    assert!(assets.model_part(&path, Some("roof")).unwrap_err().cause.contains("roof"));
}

#[test]
fn name_suffixes_say_what_is_seen_and_what_is_solid() {
    let model = load(&building(&["wall", "wall-col", "floor-col.001", "ramp-colonly", "ivy-NOCOL", "roof"]), "a.glb");
    let found: Vec<_> = model.meshes.iter().map(|mesh| (mesh.visible, mesh.solid)).collect();
    assert_eq!(found, [(true, false), (false, true), (true, true), (false, true), (true, false), (true, true)]);
    assert_eq!((model.volume, model.meshes[1].name.as_str(), model.parts.len()), (ColliderKind::Mesh, "wall", 5));
    assert_eq!(load(&building(&["ivy-nocol"]), "a.glb").volume, ColliderKind::None);
}

#[test]
fn a_building_collides_as_its_mesh_and_a_crate_as_a_box() {
    let volume = |scale, volume| load_obj(ImportSettings { scale: Some(scale), volume, ..unscaled() }).volume;
    assert_eq!(volume(0.5, ColliderKind::Automatic), ColliderKind::Box);
    assert_eq!(volume(3.0, ColliderKind::Automatic), ColliderKind::Mesh);
    assert_eq!(volume(3.0, ColliderKind::Sphere), ColliderKind::Sphere);
}
