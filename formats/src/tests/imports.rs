//! Bringing files into a project.

use ridgeline_test_support::sounds::wav;
use tempfile::TempDir;

use super::fixtures::*;
use crate::{
    assets::{
        AssetKind,
        import::{self, PreparedImport},
    },
    images::Image,
    io::{
        source::Files,
        store::{self, RealDisk},
    },
};

fn on_disk<const N: usize>(list: [(&str, Vec<u8>); N]) -> TempDir {
    let folder = TempDir::new().unwrap();
    store::commit(&RealDisk, folder.path(), &files(list)).unwrap();
    folder
}

fn import_into(folder: &TempDir, file: &str, project: &mut Files) -> PreparedImport {
    let imported = import::prepare(&folder.path().join(file), project).unwrap();
    project.extend(imported.files.clone());
    imported
}

#[test]
fn a_model_brings_its_textures_and_nothing_else_and_never_overwrites() {
    let tank = lopsided().three_ds("HULL.TGA");
    let folder = on_disk([
        ("old/models/tank.3ds", tank.clone()),
        ("old/models/holiday.png", png([9; 4])),
        ("old/textures/hull.png", png([1, 1, 1, 255])),
        ("new/Tank.3ds", tank),
        ("new/hull.png", png([2, 2, 2, 255])),
    ]);
    let mut project = Files::new();
    let old = import_into(&folder, "old/models/tank.3ds", &mut project);
    assert_eq!(old.files.keys().collect::<Vec<_>>(), ["assets/models/tank/hull.png", "assets/models/tank/tank.3ds"]);
    let new = import_into(&folder, "new/Tank.3ds", &mut project);
    assert_eq!(&*new.path, "assets/models/Tank-2/Tank.3ds");
    assert_eq!([&old, &new].map(|it| colour_of(&load(&project, &it.path), 0)[0]), [1, 2]);
    let again = import_into(&folder, "old/models/../models/tank.3ds", &mut project);
    assert!(again.path == old.path && again.files.is_empty());
}

#[test]
fn a_file_that_is_only_named_like_an_image_is_not_imported() {
    let folder = on_disk([("a.3ds", lopsided().three_ds("diary.png")), ("diary.png", b"Dear diary".to_vec())]);
    let imported = import_into(&folder, "a.3ds", &mut Files::new());
    assert_eq!((imported.files.len(), imported.warnings.len()), (1, 1));
}

#[test]
fn textures_of_one_name_in_two_folders_stay_apart() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n";
    let mtl = "newmtl a\nmap_Kd ../oak/colour.png\nnewmtl b\nmap_Kd ../ash/colour.png\n";
    let [oak, ash] = [("oak/colour.png", png([1, 0, 0, 255])), ("ash/colour.png", png([2, 0, 0, 255]))];
    let folder = on_disk([("m/a.obj", obj.into()), ("m/a.mtl", mtl.into()), oak, ash]);
    let mut project = Files::new();
    let path = import_into(&folder, "m/a.obj", &mut project).path;
    assert_eq!([0, 1].map(|mesh| colour_of(&load(&project, &path), mesh)[0]), [1, 2]);
}

#[test]
fn each_file_goes_where_its_content_belongs_and_is_listed() {
    let wide = Image::from_fn(8, 4, |_, _| [255; 4]).to_png().unwrap();
    let folder = on_disk([
        ("in/bang.mp3", wav(1, 8000, &[0; 4])),
        ("in/tree.dat", png([3; 4])),
        ("in/sky.png", wide),
        ("in/hill.r16", vec![0; 50]),
    ]);
    let mut project = Files::new();
    let [sound, image, sky, ground] = ["bang.mp3", "tree.dat", "sky.png", "hill.r16"].map(|name| {
        let imported = import_into(&folder, &format!("in/{name}"), &mut project);
        (imported.path, imported.kind)
    });
    assert_eq!(sound, ("assets/sounds/bang.wav".into(), AssetKind::Sound));
    assert_eq!(image, ("assets/pictures/tree.png".into(), AssetKind::Texture));
    assert_eq!(sky, ("assets/skies/sky.png".into(), AssetKind::Sky));
    assert_eq!(&*ground.0, "assets/heightmaps/hill.r16");
    assert_eq!(import::list_assets(&project), [image, sky, sound]);
}

#[test]
fn a_file_that_is_absent_damaged_or_unknown_is_refused_by_its_full_name() {
    let cut = lopsided().three_ds("a.png")[..90].to_vec();
    let folder = on_disk([("cut.3ds", cut), ("pack.zip", b"PK\x03\x04....".to_vec())]);
    for (name, message) in [("cut.3ds", "cut short"), ("pack.zip", "in ZIP format"), ("lost.md2", "no such file")] {
        let file = folder.path().join(name);
        let error = import::prepare(&file, &Files::new()).unwrap_err();
        assert!(error.file == file.display().to_string() && error.cause.contains(message), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn a_name_that_windows_forbids_is_changed_or_refused() {
    let folder = on_disk([
        ("in/what?.png", png([1; 4])),
        ("in/AUX.png", png([2; 4])),
        ("in/\"tank\".3ds", lopsided().three_ds("hull.png")),
        ("in/hull.png", png([3; 4])),
        ("in/jeep.3ds", lopsided().three_ds("AUX.png")),
    ]);
    let mut project = Files::new();
    let paths = ["in/what?.png", "in/AUX.png", "in/\"tank\".3ds"]
        .map(|it| import_into(&folder, it, &mut project).path.to_string());
    assert_eq!(paths, ["assets/pictures/what_.png", "assets/pictures/AUX_.png", "assets/models/_tank_/_tank_.3ds"]);
    let refusal = import::prepare(&folder.path().join("in/jeep.3ds"), &project).unwrap_err().to_string();
    assert!(refusal.contains("jeep.3ds") && refusal.contains("AUX.png, a name that Windows forbids"), "{refusal}");
}
