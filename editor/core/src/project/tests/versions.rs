//! Files as format version 1 wrote them. They are never to be edited: a later version must migrate them.

use std::{fs, path::Path};

use ridgeline_formats::{
    Result,
    io::{
        pack::Pack,
        source::{Files, FolderSource, Source},
        store::{self, RealDisk},
    },
    player::{
        options::Options,
        replay::Replay,
        save_slots::{ResumePoint, SaveSlot},
        storage::PlayerFolder,
    },
    project::{Level, Project, Visit, object::ObjectKind, prefab::Prefab},
};

use crate::{
    Session,
    document::{Document, RecoveryHeader},
    fixture::files_in,
    game::level_archive::LevelImport,
    playtest::play_history,
};

pub(super) fn files_below(folder: &Path) -> Files {
    files_in(&FolderSource::new(folder), "")
}

pub(super) fn released(folder: &str) -> Files {
    files_below(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/project/tests").join(folder))
}

pub(super) fn copy_of(files: &Files) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    store::commit(&RealDisk, folder.path(), files).unwrap();
    folder
}

fn read_everything(root: &Path) -> Result<()> {
    let mut document = Document::open(root, None, &RealDisk)?;
    assert_eq!((&*document.project().game.title, document.level_name()), ("Fixture", "valley"));
    assert!(document.project().definitions.weapons.contains_key("rifle"));
    let start = document.level().objects.values().find(|object| object.kind == ObjectKind::Start).unwrap().position;
    assert!((document.level().terrain.height_at(start.x, start.z) - start.y).abs() < 0.1 && start.y > 1.0);
    assert_eq!(document.level().triggers.len(), 1);

    let win = play_history::latest_designer_win(&*document.source(), "valley").unwrap()?;
    assert!(win.commands.len() > 500 && win.commands.iter().any(|command| command.forward == 127 && command.run));
    assert_eq!(Prefab::read("prefabs/post.ron", &document.source().read("prefabs/post.ron")?)?.objects.len(), 2);
    assert_eq!(Options::read(&PlayerFolder::new(root.join("player")))?.field_of_view, 100.0);
    assert!(matches!(SaveSlot::Quick.read(&PlayerFolder::new(root.join("player")))?.resume, ResumePoint::Moment(_)));

    let game = Pack::open(&root.join("packs/game.pack"))?;
    game.verify()?;
    assert_eq!((&*Project::read(&game)?.game.title, Level::read(&game, "test")?.objects.len()), ("Test Game", 3));
    assert!(!Replay::read("win.replay", &game.read(&Replay::win_path("test"))?)?.commands.is_empty());
    let recovery = Pack::open(&root.join("packs/recovery.pack"))?;
    // Its path is in the form of the system that wrote it.
    assert!(cfg!(windows) || RecoveryHeader::read(&recovery)?.root() == Path::new("Test Game"));
    assert_eq!(Level::read(&recovery, "test")?.objects.len(), 4);
    let import =
        LevelImport::read(&root.join("packs/test.ridgelevel"), &*document.source(), document.project(), &|_| true)?;
    assert!(import.add_to(&mut document)? == "test" && document.source().read(crate::fixture::CRATE).is_ok());
    Ok(())
}

#[test]
fn every_format_of_version_1_is_read() {
    read_everything(copy_of(&released("version_1")).path()).unwrap();
}

#[test]
fn each_file_of_a_newer_version_is_refused_in_words_and_left_untouched() {
    let is_versioned = |path: &str| !path.ends_with(".png") && !path.starts_with('.');
    for (path, mut bytes) in released("version_1").into_iter().filter(|(path, _)| is_versioned(path)) {
        match path.ends_with(".ron") {
            true => bytes = String::from_utf8(bytes).unwrap().replacen("version: 1", "version: 99", 1).into(),
            false => bytes[8] = 99,
        }
        let folder = copy_of(&released("version_1").into_iter().chain([(path.clone(), bytes.clone())]).collect());
        let error = read_everything(folder.path()).unwrap_err();
        assert!(error.cause.contains("newer") && error.file.replace('\\', "/").ends_with(&path), "{error}");
        assert_eq!(fs::read(folder.path().join(path)).unwrap(), bytes);
    }
}

/// The fixture has none of its assets.
#[test]
fn a_level_whose_assets_are_missing_or_broken_opens_and_is_saved_with_all_of_them() {
    let folder = copy_of(&released("version_1"));
    let level = Document::open(folder.path(), None, &RealDisk).unwrap().level().clone();
    let (_, broken) = &level.asset_paths()[0];
    store::commit(&RealDisk, folder.path(), &Files::from([(broken.to_string(), b"broken".to_vec())])).unwrap();
    let mut session = Session::new(Document::open(folder.path(), None, &RealDisk).unwrap());
    assert_eq!(session.asset_problems().len(), level.asset_paths().len());
    let added = session.document.step("Add", |edit| edit.add_object(crate::fixture::crate_at(glam::Vec3::ONE)));
    session.document.save(&RealDisk).unwrap();
    let mut saved = Document::open(folder.path(), None, &RealDisk).unwrap().level().clone();
    assert!(saved.objects.remove(&added).is_some() && saved == level);
}
