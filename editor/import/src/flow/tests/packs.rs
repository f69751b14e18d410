//! What is taken from a pack, and how it is laid out.

use std::cell::Cell;

use ridgeline_test_support::sounds::wav;

use super::*;

const LICENCE: &str = "Created/distributed by Jo Bloggs (www.jo.example)\r\nLicense: (Creative Commons Zero, CC0)\r\n";

fn download() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("Tiles/License.txt", LICENCE.into()),
        ("Tiles/Models/GLTF format/wall.gltf", gltf(4.0, "Textures/atlas.png")),
        ("Tiles/Models/GLTF format/door.gltf", gltf(2.0, "Textures/atlas.png")),
        ("Tiles/Models/GLTF format/Textures/atlas.png", png(1)),
        ("Tiles/Models/OBJ format/wall.obj", obj("wall", 4.0)),
        ("Tiles/Models/OBJ format/wall.mtl", mtl("atlas.png")),
        ("Tiles/Models/OBJ format/extra.obj", obj("extra", 1.0)),
        ("Tiles/Models/OBJ format/extra.mtl", mtl("atlas.png")),
        ("Tiles/Models/OBJ format/atlas.png", png(1)),
        ("Tiles/Models/Blender/wall.blend", b"BLENDER".into()),
        ("Tiles/Textures/atlas.png", png(1)),
        ("Tiles/Textures/moss_diff.png", png(2)),
        ("Tiles/Textures/moss_nor_gl.png", png(3)),
        ("Tiles/Audio/step.wav", wav(1, 8000, &[0; 4])),
        ("Tiles/Audio/Preview.wav", wav(1, 8000, &[0; 8])),
        ("Tiles/Preview.png", png(4)),
        ("Tiles/Sample2.png", png(5)),
        ("Tiles/Isometric/wall_NE.png", png(6)),
        ("Tiles/Pictures/door.png", png(7)),
        ("Tiles/Unity/Assets/Tiles/wall.obj", obj("wall", 400.0)),
        ("Tiles/Godot/icon.png", png(8)),
        ("Tiles/.godot/imported/wall.png", png(9)),
        ("Tiles/__MACOSX/Models/wall.gltf", b"junk".into()),
        ("Tiles/Models/GLTF format/._wall.gltf", b"junk".into()),
        ("Tiles/Visit us.url", b"[InternetShortcut]".into()),
    ]
}

#[test]
fn a_folder_or_a_zip_file_is_one_category_of_only_its_assets() {
    let folder = on_disk(&[download(), vec![("Tiles (1).zip", zipped(&download()))]].concat());
    for name in ["Tiles", "Tiles (1).zip"] {
        let mut project = TestProject::default();
        let imported = project.import(&folder, name);
        assert!(imported.warnings.is_empty() && imported.refused.is_empty(), "{:?}", imported.warnings);
        assert_eq!(imported.pack.as_deref(), Some("assets/Tiles"));
        let assets = ["door.gltf", "extra.obj", "step.wav", "textures/moss_diff.png", "wall.gltf"];
        assert_eq!(project.listed(), assets.map(|name| format!("assets/Tiles/{name}")));
        assert_eq!(project.files.values().filter(|bytes| **bytes == png(1)).count(), 1);
        assert_eq!(["door.gltf", "extra.obj"].map(|name| project.red(&format!("assets/Tiles/{name}"))), [1, 1]);
        for path in &imported.assets {
            let settings = &project.imports[path];
            assert_eq!((&*settings.author, &*settings.licence), ("Jo Bloggs", "CC0-1.0"));
            assert_eq!(project.files[&**settings.licence_file.as_ref().unwrap()], LICENCE.replace('\r', "").as_bytes());
        }
        assert!(project.import(&folder, "Tiles").files.is_empty(), "the same pack again adds nothing");
    }
}

#[test]
fn one_format_of_a_download_takes_its_name_and_its_licence() {
    let mut project = TestProject::default();
    let imported = project.import(&on_disk(&download()), "Tiles/Models/OBJ format");
    assert_eq!(project.listed(), ["assets/Tiles/extra.obj", "assets/Tiles/wall.obj"]);
    assert_eq!(project.imports[&imported.path].author, "Jo Bloggs");
}

#[test]
fn models_with_no_unit_share_one_scale() {
    let sizes = [("wall", 400.0), ("door", 210.0), ("handle", 12.0)];
    let paths = sizes.map(|(name, _)| format!("kit/{name}.obj"));
    let folder =
        on_disk(&Vec::from_iter(paths.iter().zip(sizes).map(|(path, (name, size))| (&**path, obj(name, size)))));
    let mut project = TestProject::default();
    let notes = project.import(&folder, "kit").notes;
    assert_eq!(paths.map(|path| project.height(&format!("assets/{path}"))), [4.0, 2.1, 0.12]);
    assert!(notes.iter().any(|note| note.contains("3 models") && note.ends_with("as centimetres")), "{notes:?}");
}

#[test]
fn assets_of_one_name_stay_apart_and_keep_their_own_textures_and_credits() {
    let folder = on_disk(&[
        ("cars/blue/gltf/car.gltf", gltf(1.0, "../textures/paint.png")),
        ("cars/blue/textures/paint.png", png(1)),
        ("cars/blue/license.txt", b"Author: Ann\nCC-BY-4.0".into()),
        ("cars/red/gltf/car.gltf", gltf(2.0, "../textures/paint.png")),
        ("cars/red/gltf/van.gltf", gltf(3.0, "../textures/paint.png")),
        ("cars/red/textures/paint.png", png(2)),
        ("cars/red/license.txt", b"Author: Bob\nCC0".into()),
        ("cars/old_bus/scene.gltf", gltf(4.0, "paint.png")),
        ("cars/old_bus/paint.png", png(3)),
    ]);
    let mut project = TestProject::default();
    project.import(&folder, "cars");
    let author = |path: &str| project.imports.get(&path.into()).map_or("", |settings| &settings.author);
    let listed = project.listed();
    let found =
        Vec::from_iter(listed.iter().map(|path| (&path["assets/cars/".len()..], project.red(path), author(path))));
    let red = [("models/red/car.gltf", 2, "Bob"), ("models/red/van.gltf", 2, "Bob")];
    assert_eq!(found, [("car.gltf", 1, "Ann"), ("models/old_bus/scene.gltf", 3, ""), red[0], red[1]]);
    assert_eq!(project.files.keys().filter(|path| path.ends_with(".png")).count(), 3);
}

#[test]
fn a_texture_is_found_anywhere_in_the_pack() {
    let folder = on_disk(&[("kit/a/b/c/wall.gltf", gltf(1.0, "C:/work/atlas.png")), ("kit/art/atlas.png", png(7))]);
    let mut project = TestProject::default();
    assert!(project.import(&folder, "kit").warnings.is_empty());
    assert_eq!((project.red("assets/kit/wall.gltf"), project.listed().len()), (7, 1));
}

#[test]
fn a_bad_file_is_named_and_the_rest_come_in() {
    let folder = on_disk(&[
        ("kit/gltf/wall.glb", b"glTF, but cut short".into()),
        ("kit/obj/wall.obj", obj("wall", 1.0)),
        ("kit/obj/wall.mtl", b"newmtl paint".into()),
        ("kit/door.glb", b"glTF, but cut short".into()),
        ("kit/more.zip", b"PK\x03\x04 cut short".into()),
        ("kit/tower.blend", b"BLENDER".into()),
        ("kit/moss.png", png(1)),
    ]);
    let mut project = TestProject::default();
    let PreparedImport { refused, warnings, .. } = project.import(&folder, "kit");
    assert_eq!(project.listed(), ["assets/kit/textures/moss.png", "assets/kit/wall.obj"]);
    assert!(refused.len() == 2 && refused[0].file.ends_with("more.zip") && refused[1].file.ends_with("door.glb"));
    let [instead, unread] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(
        instead.contains("wall.glb") && instead.ends_with("wall.obj was taken instead") && unread.contains("tower")
    );
}

#[test]
fn a_folder_with_nothing_to_import_says_why() {
    let folder = on_disk(&[("notes/a.txt", vec![]), ("bad/a.png", vec![1; 99]), ("game/game.ron", vec![])]);
    for (name, cause) in [("notes", "holds no model"), ("bad", "a.png"), ("game", "is a Ridgeline project")] {
        let error = read(&folder.path().join(name), &|_| true).err().unwrap();
        assert!(error.file.ends_with(name) && error.cause.contains(cause), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_back_to_its_own_folder_is_followed_once() {
    let folder = on_disk(&[("kit/moss.png", png(1))]);
    std::os::unix::fs::symlink("..", folder.path().join("kit/up")).unwrap();
    assert_eq!(TestProject::default().import(&folder, "kit").assets.len(), 1);
}

#[test]
fn progress_rises_and_can_cancel() {
    let (folder, last) = (on_disk(&download()), Cell::new(0.0));
    let rising = |done: f32| done >= last.replace(done) && done <= 1.0;
    assert!(read(&folder.path().join("Tiles"), &rising).is_ok() && last.get() > 0.8);
    assert!(read(&folder.path().join("Tiles"), &|done| done < 0.3).err().unwrap().cause.contains("cancelled"));
}

#[test]
fn a_texture_that_must_be_converted_is_converted_once_for_all_that_use_it() {
    let mut webp = Vec::new();
    image_webp::WebPEncoder::new(&mut webp).encode(&[7, 0, 0], 1, 1, image_webp::ColorType::Rgb8).unwrap();
    let files = [
        ("kit/a.obj", obj("a", 1.0)),
        ("kit/b.obj", obj("a", 2.0)),
        ("kit/a.mtl", mtl("paint.webp")),
        ("kit/paint.webp", webp),
    ];
    let folder = on_disk(&[&files[..], &[("kit.zip", zipped(&files))]].concat());
    for name in ["kit", "kit.zip"] {
        let mut project = TestProject::default();
        assert!(project.import(&folder, name).warnings.is_empty());
        assert_eq!(
            project.paths(),
            ["a.mtl", "a.obj", "b.obj", "textures/paint.png"].map(|it| format!("assets/kit/{it}"))
        );
        assert_eq!(project.red("assets/kit/b.obj"), 7);
    }
}
