//! What the first save does to a project from version 1, and what any save does to a file that was edited by hand.

use std::{fs, path::Path};

use glam::Vec3;
use ridgeline_formats::{
    io::{
        pack::{self, Pack},
        source::{Files, FolderSource, Source},
        store::RealDisk,
    },
    project::{Id, Level, Project},
    text::{self, syntax::RonNode, versioned},
};

use super::versions::{copy_of, files_below, released};
use crate::{
    document::{Document, Gesture, LevelSettings},
    fixture::{Fixture, files_in},
    game::{DefKind, definition_edits, levels},
    project,
};

/// The fight, with a second copy of its level that is never opened.
fn two_levels() -> Files {
    let mut files = released("version_1_fight");
    let copies = files.iter().filter(|(path, _)| path.starts_with("levels/yard/"));
    files.extend(Vec::from_iter(copies.map(|(path, bytes)| (path.replace("yard", "annex"), bytes.clone()))));
    let game = String::from_utf8(files["game.ron"].clone()).unwrap().replace(r#"["yard"]"#, r#"["yard", "annex"]"#);
    files.insert("game.ron".into(), game.into());
    files
}

fn contents(source: &dyn Source) -> (Project, Vec<Level>) {
    let project = Project::read(source).unwrap();
    let levels = project.game.levels.iter().map(|name| Level::read(source, name).unwrap()).collect();
    (project, levels)
}

fn assert_upgrades_whole(original: &Files) {
    let folder = copy_of(original);
    let mut document = Document::open(folder.path(), None, &RealDisk).unwrap();
    assert!(files_below(folder.path()) == *original, "opening writes nothing");
    document.save(&RealDisk).unwrap();

    let upgraded = files_below(folder.path());
    assert!(contents(&upgraded) == contents(original));
    for (path, bytes) in upgraded.iter().filter(|(path, _)| path.starts_with("levels/") || *path == "game.ron") {
        assert!(!path.ends_with(".png") && (!path.ends_with(".ron") || versioned::version(bytes) == Some(2)));
    }
    let backup = fs::read_dir(folder.path().join(".backups")).unwrap().flatten().find(|it| it.path().is_dir()).unwrap();
    let backup = files_below(&backup.path());
    assert!(original.iter().all(|(path, bytes)| upgraded.get(path) == Some(bytes) || backup.get(path) == Some(bytes)));

    Document::open(folder.path(), None, &RealDisk).unwrap().save(&RealDisk).unwrap();
    assert!(files_below(folder.path()) == upgraded, "a second save changes nothing");
}

#[test]
fn the_first_save_upgrades_every_level_and_keeps_a_backup() {
    assert_upgrades_whole(&two_levels());
}

#[test]
#[ignore = "needs the corpus"]
fn a_real_version_1_project_is_upgraded_whole() {
    let corpus = ridgeline_test_support::corpus();
    assert_upgrades_whole(&files_below(&corpus.join("levels/ember-crypt")));
}

#[test]
fn a_recovery_copy_from_version_1_opens_with_its_unsaved_work() {
    let (fixture, released) = (Fixture::new(), copy_of(&released("version_1")));
    let copy = Pack::open(&released.path().join("packs/recovery.pack")).unwrap();
    let mut files = files_in(&copy, "");
    // It was made for a project at another path.
    let header = String::from_utf8(files["draft.ron"].clone()).unwrap();
    let root = RonNode::root(&header).field("root").unwrap().text();
    let here = text::compact(&fixture.session.document.root().as_os_str());
    files.insert("draft.ron".into(), header.replace(root, &here).into());
    fs::write(fixture.path("copy"), pack::write(&files).unwrap()).unwrap();

    let moved = Pack::open(&fixture.path("copy")).unwrap();
    let mut document = Document::from_recovery_snapshot(&moved, &RealDisk).unwrap();
    assert!(document.has_unsaved_changes() && *document.level() == Level::read(&copy, "test").unwrap());
    document.force_save(&RealDisk).unwrap();
    assert!(fixture.reopen().level() == document.level() && document.level().objects.len() == 4);
}

#[test]
fn comments_outlive_every_kind_of_save() {
    let folder = copy_of(&two_levels());
    let mut document = Document::open(folder.path(), None, &RealDisk).unwrap();
    document.step("Edit", |edit| {
        edit.set_position(Id(3), Vec3::ONE);
        edit.set_trigger(Id(19), None);
    });
    definition_edits::rename(&mut document, DefKind::Enemy, "soldier", "sentry").unwrap();
    levels::rename(&mut document, "yard", "court").unwrap();
    levels::copy(&mut document, "court").unwrap();
    let settings = LevelSettings { title: "The annex".into(), ..levels::settings(&document, "annex").unwrap() };
    levels::set_settings(&mut document, Gesture::new("Retitle"), "annex", settings).unwrap();
    document.save(&RealDisk).unwrap();

    let text = |file: &str| fs::read_to_string(folder.path().join(file)).unwrap();
    assert!(text("game.ron").starts_with("// The smallest game"));
    assert!(text("definitions.ron").contains(r#""arc": (slot: 1), // Nothing gives this one."#));
    let (project, all) = contents(&FolderSource::new(folder.path()));
    for (name, level) in project.game.levels.iter().zip(all) {
        let text = text(&Level::text_file(name));
        assert!(text.contains("// The wall, with its locked gate.\n        3: ("));
        assert!(text.contains("// The key appears.") && text.contains("sentry"));
        assert!(!level.terrain.holes.is_empty() && !level.terrain.layers[1].paint.is_empty());
    }
    assert!(!folder.path().join("levels/yard").exists());
}

#[test]
fn an_image_put_beside_a_level_is_its_terrain_until_a_save_converts_it() {
    let mut fixture = Fixture::new();
    let image = fixture.path("Test Game/levels/test/height.png");
    fs::write(&image, &released("version_1_fight")["levels/yard/height.png"]).unwrap();
    let error = fixture.session.document.save(&RealDisk).unwrap_err();
    assert!(error.file.ends_with("height.png") && image.exists(), "an editor that has not read it asks first");

    let mut document = fixture.reopen();
    assert!(document.level().terrain.height_at(10.0, 40.0) > 1.4);
    document.save(&RealDisk).unwrap();
    assert!(!image.exists() && fixture.reopen().level() == document.level());
}

#[test]
fn a_game_keeps_its_own_folder_of_saves_whatever_its_title() {
    let folder_of = |root: &Path| Project::read(&FolderSource::new(root)).unwrap().game.data_folder_name();
    let retitled = |root: &Path| {
        let mut document = Document::open(root, None, &RealDisk).unwrap();
        let mut game = document.project().game.clone();
        game.title = "Another title".into();
        document.step("Retitle", |edit| edit.set_game(game));
        document.save(&RealDisk).unwrap();
        folder_of(root)
    };
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a/my-game", "b/my-game"].map(|path| {
        project::create(&folder.path().join(path), ridgeline_assets::blank(), &RealDisk).unwrap();
        folder_of(&folder.path().join(path))
    });
    assert!(first != second && first.starts_with("ridgeline-game-my-game-"));
    assert_eq!(retitled(&folder.path().join("a/my-game")), first);
    assert_eq!(retitled(copy_of(&released("version_1_fight")).path()), "ridgeline-game-night-shift");
}
