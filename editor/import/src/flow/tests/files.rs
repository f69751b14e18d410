//! Single files.

use ridgeline_formats::assets::AssetKind;
use ridgeline_test_support::sounds::wav;

use super::*;

#[test]
fn a_model_brings_its_textures_and_nothing_else_and_never_overwrites() {
    let folder = on_disk(&[
        ("old/models/tank.gltf", gltf(2.0, "HULL.TGA")),
        ("old/models/holiday.png", png(9)),
        ("old/textures/hull.png", png(1)),
        ("new/Tank.gltf", gltf(2.0, "HULL.TGA")),
        ("new/hull.png", png(2)),
    ]);
    let mut project = TestProject::default();
    let old = project.import(&folder, "old/models/tank.gltf");
    assert_eq!(project.paths(), ["assets/models/tank/hull.png", "assets/models/tank/tank.gltf"]);
    let new = project.import(&folder, "new/Tank.gltf");
    assert_eq!(&*new.path, "assets/models/Tank-2/Tank.gltf");
    assert_eq!([&old, &new].map(|it| project.red(&it.path)), [1, 2]);
    for (file, first) in [("old/models/../models/tank.gltf", old), ("new/Tank.gltf", new)] {
        let again = project.import(&folder, file);
        assert!(again.path == first.path && again.files.is_empty());
    }
}

#[test]
fn a_file_that_is_only_named_like_an_image_is_not_imported() {
    let folder = on_disk(&[("a.gltf", gltf(1.0, "diary.png")), ("diary.png", b"Dear diary".to_vec())]);
    let imported = TestProject::default().import(&folder, "a.gltf");
    assert_eq!((imported.files.len(), imported.warnings.len()), (1, 1));
}

#[test]
fn textures_of_one_name_in_two_folders_stay_apart() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n";
    let mtl = "newmtl a\nmap_Kd ../oak/colour.png\nnewmtl b\nmap_Kd ../ash/colour.png\n";
    let [oak, ash] = [("trees/oak/colour.png", png(1)), ("trees/ash/colour.png", png(2))];
    let folder = on_disk(&[("trees/m/a.obj", obj.into()), ("trees/m/a.mtl", mtl.into()), oak, ash]);
    for name in ["trees/m/a.obj", "trees"] {
        let mut project = TestProject::default();
        let path = project.import(&folder, name).path;
        let model = project.model(&path);
        assert_eq!([0, 1].map(|mesh| model.materials[model.meshes[mesh].material].textures[0].pixels[0][0]), [1, 2]);
    }
}

#[test]
fn each_file_goes_where_its_content_belongs_and_is_listed() {
    let wide = Image::from_fn(8, 4, |_, _| [255; 4]).to_png().unwrap();
    let folder = on_disk(&[
        ("in/bang.mp3", wav(1, 8000, &[0; 4])),
        ("in/tree.dat", png(3)),
        ("in/sky.png", wide),
        ("in/hill.r16", vec![0; 50]),
    ]);
    let mut project = TestProject::default();
    let [sound, image, sky, ground] = ["bang.mp3", "tree.dat", "sky.png", "hill.r16"].map(|name| {
        let imported = project.import(&folder, &format!("in/{name}"));
        (imported.path, imported.kind)
    });
    assert_eq!(sound, ("assets/sounds/bang.wav".into(), AssetKind::Sound));
    assert_eq!(image, ("assets/textures/tree.png".into(), AssetKind::Texture));
    assert_eq!(sky, ("assets/skies/sky.png".into(), AssetKind::Sky));
    assert_eq!(&*ground.0, "assets/heightmaps/hill.r16");
    assert_eq!(list_assets(&project.files), [sky, sound, image]);
}

#[test]
fn a_file_that_is_absent_damaged_or_unknown_is_refused_by_its_full_name() {
    let folder = on_disk(&[("cut.md2", b"IDP2\x08\0\0\0".to_vec()), ("pack.7z", b"7z\xbc\xaf\x27\x1c..".to_vec())]);
    for (name, message) in [("cut.md2", "cut short"), ("pack.7z", "an archive in 7Z"), ("lost.md2", "no such file")] {
        let file = folder.path().join(name);
        let error = read(&file, &|_| true).err().unwrap();
        assert!(error.file == file.display().to_string() && error.cause.contains(message), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_name_that_windows_forbids_is_changed_and_still_found() {
    let folder =
        on_disk(&[("in/what?.png", png(1)), ("in/AUX.png", png(2)), ("in/\"tank\".gltf", gltf(1.0, "AUX.png"))]);
    let mut project = TestProject::default();
    let paths =
        ["in/what?.png", "in/AUX.png", "in/\"tank\".gltf"].map(|it| project.import(&folder, it).path.to_string());
    assert_eq!(paths, ["assets/textures/what_.png", "assets/textures/AUX_.png", "assets/models/_tank_/_tank_.gltf"]);
    assert_eq!(project.red(&paths[2]), 2);
}

#[test]
fn an_import_says_what_size_it_chose_and_why() {
    let folder = on_disk(&[("hall.obj", obj("hall", 30.5)), ("post.obj", obj("post", 180.0))]);
    let notes = ["hall.obj", "post.obj"].map(|name| TestProject::default().import(&folder, name).notes.concat());
    assert!(notes[0].contains("30.50 m high") && notes[0].ends_with("no unit, so it was read as metres"), "{notes:?}");
    assert!(notes[1].contains("1.80 m high") && notes[1].ends_with("read as centimetres"), "{notes:?}");
}

#[test]
fn a_file_that_was_copied_into_a_project_is_noticed_until_it_is_imported() {
    let waiting = |names: &[&str]| {
        let project = Files::from_iter(names.iter().map(|name| (format!("assets/{name}"), Vec::new())));
        Vec::from_iter(crate::unconverted_files(&project).iter().map(|path| path.file_name().to_owned()))
    };
    let copied = ["Robot.FBX", "mine/moss.webp", "pack.zip", "voice.opus", "notes.txt", "robot.png"];
    assert_eq!(waiting(&copied), ["Robot.FBX", "moss.webp", "pack.zip", "voice.opus"]);
    let imported = ["models/Robot/Robot.glb", "textures/moss.jpg", "pack/wall.glb", "sounds/voice.ogg"];
    assert!(waiting(&[&copied[..], &imported].concat()).is_empty());
}
