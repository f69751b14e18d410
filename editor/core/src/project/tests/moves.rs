//! Renaming and moving assets.

use std::fs;

use ridgeline_formats::{
    AssetPath, Result,
    assets::AssetKind,
    images::Image,
    io::source::Files,
    project::{Level, Visit, definitions::PickupConfig},
};

use crate::{
    Session,
    assets::asset_move,
    fixture::{CRATE, Fixture},
};

fn relocate(fixture: &mut Fixture, from: &str, to: &str) -> Result<()> {
    let document = &mut fixture.session.document;
    asset_move::plan(&document.source(), &document.project().imports, "test", &from.into(), to)?.apply(document);
    fixture.session.refresh();
    Ok(())
}

fn add_files(fixture: &mut Fixture, files: Files) {
    fixture.session.document.step("Add", |edit| edit.add_files(files));
    fixture.save();
}

#[test]
fn a_move_updates_every_level_the_definitions_and_the_settings_in_one_step() {
    const MOVED: &str = "assets/props/箱 #1.obj";
    let mut fixture = Fixture::new();
    fixture.add_crate(5.0, 5.0);
    let pickup = PickupConfig { model: CRATE.into(), ..Default::default() };
    fixture.define(|definitions| _ = definitions.pickups.insert("box".into(), pickup));
    let other = fixture.level().to_files("other").unwrap();
    add_files(&mut fixture, other);
    let before = (fixture.session.document.project().clone(), fixture.level().clone());

    relocate(&mut fixture, CRATE, MOVED).unwrap();
    assert!(fixture.path("Test Game").join(CRATE).exists(), "nothing happens on disk until the save");
    fixture.save();
    let (session, named) = (Session::new(fixture.reopen()), [(AssetKind::Model, AssetPath::from(MOVED))]);
    let (project, source) = (session.document.project(), session.document.source());
    assert_eq!(Level::read(&*source, "other").unwrap().asset_paths(), named);
    assert!(session.document.level().asset_paths() == named && project.definitions.asset_paths() == named);
    assert_eq!(project.imports.keys().collect::<Vec<_>>(), [&named[0].1]);
    assert!(session.asset_problems().is_empty() && source.read(CRATE).is_err());

    fixture.session.document.undo();
    fixture.save();
    let document = fixture.reopen();
    assert_eq!((document.project().clone(), document.level().clone()), before);
    assert!(document.source().read(CRATE).is_ok() && document.source().read(MOVED).is_err());
}

#[test]
fn companions_go_along_unless_shared_and_a_texture_is_not_taken_from_its_model() {
    let mut fixture = Fixture::new();
    let (cube, png) =
        (fs::read(fixture.path("Test Game").join(CRATE)).unwrap(), Image::placeholder().to_png().unwrap());
    let model = |name: &str| [format!("mtllib {name}.mtl\nusemtl wood\n").into_bytes(), cube.clone()].concat();
    let material = b"newmtl wood\nmap_Kd wood.png\n".to_vec();
    let files = [("a.obj", model("a")), ("b.obj", model("b")), ("a.mtl", material.clone()), ("b.mtl", material)];
    let files =
        files.into_iter().chain([("wood.png", png.clone())]).map(|(name, it)| (format!("assets/old/{name}"), it));
    let faces = ["ft", "bk", "lf", "rt", "up", "dn"].map(|face| (format!("assets/skies/day_{face}.png"), png.clone()));
    add_files(&mut fixture, files.chain(faces).collect());
    let names = |fixture: &Fixture, folder| {
        fixture.session.document.source().list(folder).into_iter().map(|entry| entry.name).collect::<Vec<_>>()
    };

    let error = relocate(&mut fixture, "assets/old/wood.png", "assets/old/oak.png").unwrap_err();
    assert!(error.cause.starts_with("assets/old/a.obj finds this file"), "{error}");
    relocate(&mut fixture, "assets/old/a.obj", "assets/new/c.obj").unwrap();
    assert_eq!(names(&fixture, "assets/old"), ["b.mtl", "b.obj", "wood.png"]);
    assert_eq!(names(&fixture, "assets/new"), ["a.mtl", "c.obj", "wood.png"]);

    let listed = ridgeline_formats::assets::import::list_assets(&*fixture.session.document.source());
    let (sky, _) = listed.into_iter().find(|(_, kind)| *kind == AssetKind::Sky).unwrap();
    relocate(&mut fixture, &sky, &sky.replace("day", "noon")).unwrap();
    let faces = names(&fixture, "assets/skies");
    assert!(faces.len() == 6 && faces.iter().all(|face| face.starts_with("noon_")), "{faces:?}");
}

#[test]
fn a_name_that_is_taken_or_unusable_is_refused() {
    let mut fixture = Fixture::new();
    add_files(&mut fixture, Files::from([("assets/Barrel.obj".into(), b"mine".to_vec())]));
    for to in ["assets/barrel.obj", "assets/../x.obj", "x.obj", "assets/a:b.obj", "assets/crate.png", "assets//x.obj"] {
        assert!(relocate(&mut fixture, CRATE, to).is_err(), "{to}");
    }
    assert!(!fixture.session.document.has_unsaved_changes());
}
