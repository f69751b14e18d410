//! Real files and packs, which are kept outside the project.

use std::sync::Arc;

use ridgeline_formats::{
    assets::{AssetKind, Assets, import::source_around},
    io::source::{FolderSource, list_files},
};
use ridgeline_test_support::corpus;

use super::*;

fn imported(name: &str) -> (TestProject, PreparedImport) {
    let mut project = TestProject::default();
    let imported = project.import_with(&corpus().join(name), OnChange::KeepBoth);
    (project, imported)
}

/// Every classic model, less the companion files that have a model's extension.
fn classic_models(folder: &str) -> Vec<(AssetPath, Model)> {
    let load = |file: AssetPath| {
        let (source, path) = source_around(&corpus().join(&*file)).ok()?;
        Some((file, Model::load(&source, &path, &Default::default()).ok()?))
    };
    list_files(&FolderSource::new(corpus()), folder).into_iter().filter_map(load).collect()
}

fn look(model: &Model) -> impl PartialEq + use<> {
    (model.materials.iter().map(|it| it.textures.clone()).collect::<Vec<_>>(), model.choices.clone())
}

#[test]
#[ignore = "needs the corpus"]
fn every_model_loads_the_same_once_imported_alone_or_in_its_folder_and_is_all_that_is_listed() {
    let (mut project, mut paths) = (TestProject::default(), Vec::new());
    for folder in ["md2", "mdl-quake", "mdl-goldsrc", "3ds"] {
        let (pack, whole) = imported(folder);
        assert_eq!(whole.refused, []);
        let models = Vec::from_iter(list_assets(&pack.files).into_iter().filter(|it| it.1 == AssetKind::Model));
        let in_pack = Vec::from_iter(models.iter().map(|(path, _)| look(&pack.model(path))));
        let loose = classic_models(folder);
        assert_eq!(in_pack.len(), loose.len(), "{folder}");
        for (file, loose) in loose {
            let path = project.import_with(&corpus().join(&*file), OnChange::KeepBoth).path;
            let kept = project.model(&path);
            assert!(look(&loose) == look(&kept) && loose.bounds == kept.bounds, "{file}");
            assert!(!loose.texture_warnings.is_empty() || in_pack.contains(&look(&loose)), "{file} in its pack");
            paths.push(path.to_string());
        }
    }
    paths.sort();
    assert!(paths.len() > 70 && project.listed() == paths);
}

#[test]
#[ignore = "needs the corpus"]
fn other_kinds_of_model_are_refused_by_name() {
    for (file, message) in [
        ("refused/source/beer/wiremod/gate_e2.mdl", "a Source engine model, version 4"),
        ("refused/gamestudio/MDL3 (3DGS A4)/minigun.MDL", "3D GameStudio MDL3"),
        ("mdl-goldsrc/assimp/manT.mdl", "open man.mdl"),
    ] {
        let error = read(&corpus().join(file), &|_| true).err().unwrap();
        assert!(error.cause.contains(message), "{error}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_skies_import_whole() {
    for name in ["skies/castle/foggy_sky_top.png", "skies/irrlicht/irrlicht2_lf.jpg", "skies/castle"] {
        let (project, imported) = imported(name);
        assert_eq!((project.files.len(), list_assets(&project.files)), (6, vec![(imported.path, AssetKind::Sky)]));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn a_pack_in_three_formats_comes_in_once_with_its_credit() {
    let (project, imported) = imported("packs/kaykit-dungeon");
    assert!(imported.refused.is_empty() && imported.warnings.is_empty(), "{:?}", imported.warnings);
    let extensions = Vec::from_iter(project.paths().into_iter().map(|path| AssetPath::from(path).extension()));
    let count = |extension: &str| extensions.iter().filter(|it| *it == extension).count();
    assert_eq!((count("glb"), count("png"), count("txt"), extensions.len()), (7, 1, 1, 9));
    assert!(project.imports.values().all(|it| it.author == "Kay Lousberg" && it.licence == "CC0-1.0"));

    let barrel = project.height("assets/kaykit-dungeon/barrel_large.gltf.glb");
    let (alone, imported) = self::imported("packs/kaykit-dungeon/obj/barrel_large.obj");
    assert_eq!([barrel, alone.height(&imported.path)], [2.0; 2]);
}

#[test]
#[ignore = "needs the corpus"]
fn a_pack_shares_its_texture_and_keeps_its_libraries_of_clips() {
    let (kenney, imported) = imported("packs/kenney-fps");
    assert_eq!((kenney.listed().len(), kenney.files.len(), imported.warnings), (10, 11, vec![]));
    let (skeletons, imported) = self::imported("packs/kaykit-skeletons");
    assert_eq!((skeletons.listed().len(), imported.path.stem()), (3, "Skeleton_Warrior"));
    assert_eq!(skeletons.imports[&imported.path].author, "Kay Lousberg");
    assert_eq!(self::imported("reported/animation-only-file").0.listed().len(), 2);
}

#[test]
#[ignore = "needs the corpus"]
fn a_sketchfab_download_imports_from_its_zip_file_with_its_licence() {
    let (project, imported) = imported("reported/sketchfab-zip/old_crate.zip");
    assert_eq!((project.listed(), imported.warnings), (vec!["assets/old_crate/scene.gltf".to_owned()], vec![]));
    let settings = &project.imports[&imported.path];
    assert_eq!((&*settings.author, &*settings.licence), ("A. Maker", "CC-BY-4.0"));
    assert_eq!(project.files[&**settings.licence_file.as_ref().unwrap()], b"Old crate, by A. Maker. CC-BY-4.0.\n");
}

#[test]
#[ignore = "needs the corpus"]
fn every_converted_format_imports_alone_in_a_folder_and_in_a_zip_file() {
    for (name, kind) in [
        ("packs/quaternius-robot/Robot.fbx", AssetKind::Model),
        ("reported/fbx-embedded/Walking.fbx", AssetKind::Model),
        ("reported/draco/packed.glb", AssetKind::Model),
        ("reported/webp-texture/tile.glb", AssetKind::Model),
        ("reported/hdr-sky/meadow_sky_1k.hdr", AssetKind::Sky),
        ("reported/hdr-sky/meadow_sky_1k.exr", AssetKind::Sky),
        ("reported/geotiff-heightmap/height16.tif", AssetKind::Texture),
        ("reported/ogg-opus/voice.ogg", AssetKind::Sound),
    ] {
        let (plain, bytes) =
            (format!("kit/a.{}", AssetPath::from(name).extension()), fs::read(corpus().join(name)).unwrap());
        let folder = on_disk(&[(&plain, bytes.clone()), ("zipped.zip", zipped(&[(&plain, bytes)]))]);
        for way in [&plain, "kit", "zipped.zip"] {
            let mut project = TestProject::default();
            let imported = project.import(&folder, way);
            assert_eq!(list_assets(&project.files), [(imported.path.clone(), kind)], "{name} as {way}");
            let assets = Assets::new(Arc::new(project.files), project.imports);
            assert_eq!(assets.validate(kind, &imported.path), Ok(vec![]), "{name} as {way}");
        }
    }
    let (project, imported) = imported("reported/geotiff-heightmap/dem.tif");
    assert!(&*imported.path == "assets/heightmaps/dem.tif" && crate::unconverted_files(&project.files).is_empty());
}

#[test]
#[ignore = "needs the corpus"]
fn a_folder_of_fbx_files_shares_its_texture_and_has_the_sizes_of_the_other_formats() {
    let [(fbx, whole), (gltf, _)] = ["packs/kaykit-dungeon/fbx", "packs/kaykit-dungeon"].map(imported);
    assert!(whole.warnings.is_empty() && whole.assets.len() == 7, "{:?}", whole.warnings);
    assert_eq!(fbx.paths().iter().filter(|path| path.ends_with(".png")).count(), 1);
    let heights = |project: &TestProject| {
        let models = project.listed().into_iter().filter(|path| path.ends_with(".glb"));
        Vec::from_iter(models.map(|path| project.height(&path)))
    };
    assert_eq!(heights(&fbx), heights(&gltf));

    let (robot, whole) = imported("packs/quaternius-robot");
    let settings = &robot.imports[&whole.path];
    assert_eq!((&*settings.author, &*settings.licence), ("Quaternius", "CC0-1.0"));
}
