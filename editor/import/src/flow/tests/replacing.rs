//! Importing what the project has an earlier version of.

use super::*;

fn two_days() -> TempDir {
    on_disk(&[
        ("monday/signs/sign.gltf", gltf(1.0, "paint.png")),
        ("monday/signs/paint.png", png(1)),
        ("monday/signs/license.txt", b"Author: Ann\nCC0".into()),
        ("tuesday/signs/Sign.gltf", gltf(1.0, "paint.png")),
        ("tuesday/signs/post.gltf", gltf(3.0, "paint.png")),
        ("tuesday/signs/paint.png", png(2)),
        ("tuesday/signs/license.txt", b"Author: Ann\nCC0".into()),
    ])
}

#[test]
fn a_repainted_model_replaces_the_earlier_one_wherever_that_is() {
    let folder = two_days();
    let tuesday = folder.path().join("tuesday/signs/Sign.gltf");
    for (first, texture) in [
        ("monday/signs/sign.gltf", "assets/models/sign/paint.png"),
        ("monday/signs", "assets/signs/textures/paint.png"),
    ] {
        let mut project = TestProject::default();
        let path = project.import(&folder, first).path;
        let count = project.files.len();
        assert!(project.would_replace(&folder.path().join("monday/signs/sign.gltf")).is_empty());
        assert_eq!(project.would_replace(&tuesday), [texture]);
        assert_eq!(project.import_with(&tuesday, OnChange::Replace).path, path);
        assert_eq!((project.red(&path), project.files.len()), (2, count));
    }
}

#[test]
fn a_changed_pack_keeps_the_designers_settings_or_comes_in_beside_the_old() {
    let (folder, sign) = (two_days(), AssetPath::from("assets/signs/sign.gltf"));
    let mut project = TestProject::default();
    project.import(&folder, "monday/signs");
    let settings = project.imports.get_mut(&sign).unwrap();
    (settings.scale, settings.author) = (Some(0.5), "Ann Other".into());

    let mut both = TestProject { files: project.files.clone(), imports: project.imports.clone() };
    both.import(&folder, "tuesday/signs");
    assert_eq!([both.red(&sign), both.red("assets/signs-2/Sign.gltf")], [1, 2]);

    let imported = project.import_with(&folder.path().join("tuesday/signs"), OnChange::Replace);
    assert_eq!(imported.replaced, ["assets/signs/textures/paint.png"]);
    assert_eq!((project.red(&sign), &*project.imports[&sign].author), (2, "Ann Other"));
    assert_eq!([project.height(&sign), project.height("assets/signs/post.gltf")], [0.5, 1.5]);
}

#[test]
fn the_starter_kit_is_no_earlier_version_of_anything() {
    let (folder, grass) = (on_disk(&[("grass.png", png(2))]), "assets/ground/grass.png");
    let mut project = TestProject::default();
    project.files.insert(grass.into(), png(1));
    assert_eq!(project.would_replace(&folder.path().join("grass.png")), [grass]);
    project.imports.entry(grass.into()).or_default().author = crate::KIT_AUTHOR.into();
    assert!(project.would_replace(&folder.path().join("grass.png")).is_empty());
}
