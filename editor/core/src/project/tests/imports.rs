//! Imports into an open project or straight into its folder, and the sizes of an older project's models.

use std::{fs, path::Path};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    assets::{AssetKind, import::list_assets},
    images::Image,
    io::{source::Files, store::RealDisk},
    project::object::{Object, ObjectKind, Prop},
};
use ridgeline_import::{OnChange, PreparedImport};

use super::versions::{copy_of, files_below, released};
use crate::{
    Session,
    assets::importing,
    document::Document,
    fixture::Fixture,
    game::level_archive::{LevelExport, LevelImport},
};

fn import(fixture: &mut Fixture, file: &Path) -> PreparedImport {
    let document = &mut fixture.session.document;
    let incoming = ridgeline_import::read(file, &|_| true).unwrap();
    let mut imported = incoming.prepare(&*document.source(), &document.project().imports, OnChange::Replace);
    document.step("Import", |edit| importing::add(edit, &mut imported));
    fixture.session.refresh();
    imported
}

fn place(fixture: &mut Fixture, model: &AssetPath) -> Object {
    let object = Object::new(ObjectKind::Prop(Prop { model: model.clone(), ..Prop::default() }), Vec3::ONE);
    fixture.session.document.step("Place", |edit| edit.add_object(object.clone()));
    object
}

fn triangle(height: f32) -> Vec<u8> {
    format!("mtllib sign.mtl\nv 0 0 0\nv 0.1 0 0\nv 0 {height} 0\nusemtl paint\nf 1 2 3\n").into()
}

/// A folder `signs` with a model, its texture and a licence.
fn download(red: u8) -> tempfile::TempDir {
    copy_of(&Files::from([
        ("signs/sign.obj".into(), triangle(1.0)),
        ("signs/sign.mtl".into(), b"newmtl paint\nmap_Kd paint.png".into()),
        ("signs/paint.png".into(), Image::from_fn(2, 2, |_, _| [red, 0, 0, 255]).to_png().unwrap()),
        ("signs/License.txt".into(), b"Signs, by Ann Maker. CC0".into()),
    ]))
}

fn assert_what_is_placed_follows(monday: &Path, tuesday: &Path) {
    let mut fixture = Fixture::new();
    let path = import(&mut fixture, monday).path;
    let object = place(&mut fixture, &path);
    fixture.save();
    let texture = |session: &mut Session| {
        session.refresh();
        let model = session.assets().prop_model(&object).unwrap().unwrap();
        model.materials[model.meshes[0].material].textures[0].clone()
    };
    let old = texture(&mut fixture.session);
    let again = import(&mut fixture, tuesday);
    assert!(again.path == path && again.replaced.len() == 1 && again.replaced[0].ends_with("paint.png"));
    let new = texture(&mut fixture.session);
    assert!(new != old);
    fixture.save();
    assert!(texture(&mut Session::new(fixture.reopen())) == new);
    fixture.session.document.undo();
    assert!(texture(&mut fixture.session) == old);
    fixture.save();
    assert!(texture(&mut Session::new(fixture.reopen())) == old);
}

#[test]
fn what_is_placed_follows_a_replaced_texture_and_its_undoing() {
    let [monday, tuesday] = [1, 2].map(download);
    for name in ["signs", "signs/sign.obj"] {
        assert_what_is_placed_follows(&monday.path().join(name), &tuesday.path().join(name));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn what_is_placed_follows_a_real_repainted_model() {
    let folder = ridgeline_test_support::corpus().join("reported/repainted-texture");
    assert_what_is_placed_follows(&folder.join("monday/sign.gltf"), &folder.join("tuesday/sign.gltf"));
}

#[test]
fn an_import_into_the_folder_keeps_both_versions_unless_told_and_backs_up_what_it_replaces() {
    let (fixture, [monday, tuesday, wednesday]) = (Fixture::new(), [1, 2, 3].map(download));
    let root = fixture.path("Test Game");
    let write = |from: &tempfile::TempDir, on_change| {
        let incoming = ridgeline_import::read(&from.path().join("signs"), &|_| true).unwrap();
        importing::write(&root, incoming, on_change, &RealDisk).unwrap()
    };
    let (first, texture) = (write(&monday, OnChange::KeepBoth).imported.path, "assets/signs/textures/paint.png");
    assert_eq!(fixture.reopen().project().imports[&first].author, "Ann Maker");
    let (old, second) = (fs::read(root.join(texture)).unwrap(), write(&tuesday, OnChange::KeepBoth));
    assert!(&*second.imported.path == "assets/signs-2/sign.obj" && second.kept == [texture]);
    assert_eq!(fs::read(root.join(texture)).unwrap(), old);
    assert_eq!(write(&wednesday, OnChange::Replace).imported.path, first);
    assert!(fs::read(root.join(texture)).unwrap() != old);
    assert!(files_below(&root.join(".backups")).values().any(|bytes| *bytes == old));
}

#[test]
fn a_licence_goes_with_an_exported_level() {
    let (mut from, mut into) = (Fixture::new(), Fixture::new());
    let path = import(&mut from, &download(1).path().join("signs")).path;
    place(&mut from, &path);
    let (file, document) = (from.path("a.ridgelevel"), &mut into.session.document);
    LevelExport::new(&from.session.document, "test").write(&file, &RealDisk, &|_| true).unwrap();
    LevelImport::read(&file, &*document.source(), document.project(), &|_| true).unwrap().add_to(document).unwrap();
    let licence = document.project().imports[&path].licence_file.clone().unwrap();
    assert_eq!(document.source().read(&licence).unwrap(), b"Signs, by Ann Maker. CC0");
}

fn heights(root: &Path) -> Vec<(String, f32)> {
    let session = Session::new(Document::open(root, None, &RealDisk).unwrap());
    let models = list_assets(session.assets().source()).into_iter().filter(|(_, kind)| *kind == AssetKind::Model);
    let height = |path: &AssetPath| session.assets().model(path).unwrap().bounds.unwrap().size().y;
    models.map(|(path, _)| (path.stem().to_owned(), (height(&path) * 1000.0).round() / 1000.0)).collect()
}

#[test]
fn the_models_of_a_version_1_project_keep_the_sizes_that_it_guessed() {
    let mut files = released("version_1_fight");
    let models = [("barrel", 2.0, 0.9), ("hall", 31.0, 0.787), ("post", 180.0, 4.572), ("rock", 3.0, 3.0)];
    files.extend(models.map(|(name, units, _)| (format!("assets/old/{name}.obj"), triangle(units))));
    let expected = Vec::from(models.map(|(name, _, metres)| (name.to_owned(), metres)));

    let folder = copy_of(&files);
    assert_eq!(heights(folder.path()), expected);
    Document::open(folder.path(), None, &RealDisk).unwrap().save(&RealDisk).unwrap();
    assert_eq!(heights(folder.path()), expected);
    let settings = fs::read_to_string(folder.path().join("assets.ron")).unwrap();
    assert!(settings.contains("version: 2") && settings.matches("scale").count() == 3, "{settings}");

    // One that is imported before any save has today's size.
    let (folder, new) = (copy_of(&files), copy_of(&Files::from([("tree.obj".into(), triangle(2.0))])));
    let incoming = ridgeline_import::read(&new.path().join("tree.obj"), &|_| true).unwrap();
    importing::write(folder.path(), incoming, OnChange::KeepBoth, &RealDisk).unwrap();
    assert_eq!(heights(folder.path()), [vec![("tree".to_owned(), 2.0)], expected].concat());
}

#[test]
#[ignore = "needs the corpus"]
fn the_models_of_a_real_version_1_project_keep_their_scales() {
    let corpus = ridgeline_test_support::corpus();
    let mut files = files_below(&corpus.join("levels/ember-crypt"));
    files.extend(ridgeline_assets::demo().into_iter().filter(|(path, _)| path.starts_with("assets/")));
    let outside = ["3ds/psionic/jeep1.3ds", "packs/kaykit-dungeon/obj/barrel_large.obj"];
    files.extend(outside.map(|path| (format!("assets/{path}"), fs::read(corpus.join(path)).unwrap())));
    let folder = copy_of(&files);
    let before = heights(folder.path());
    let mut document = Document::open(folder.path(), None, &RealDisk).unwrap();
    document.save(&RealDisk).unwrap();
    assert_eq!(heights(folder.path()), before);

    // Version 1 read each of its glTF files in metres, unless a scale was stored.
    let session = Session::new(document);
    let scale = |path: &AssetPath| session.assets().model(path).unwrap().placement.matrix3.x_axis.length();
    let models =
        list_assets(&files).into_iter().map(|(path, _)| path).filter(|path| path.starts_with("assets/models/"));
    let scaled = Vec::from_iter(models.filter(|path| (scale(path) - 1.0).abs() > 1e-5).map(|it| it.stem().to_owned()));
    assert_eq!(scaled, ["Rogue_Hooded", "building_barracks_red", "building_tower_A_red"]);
    let longest =
        |path| session.assets().model(&AssetPath::join("assets", path)).unwrap().bounds.unwrap().size().max_element();
    assert_eq!(outside.map(|path| (longest(path) * 100.0).round()), [420.0, 90.0]);
}
