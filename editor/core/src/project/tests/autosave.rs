//! Autosave, and work that is offered back.

use std::{fs, path::Path, time::Duration};

use ridgeline_formats::io::{
    pack::Pack,
    source::{FolderSource, Source},
    store::RealDisk,
};

use super::writes::{edit_everything, opened};
use crate::{
    document::{
        Document,
        autosave::{Autosave, RecoveryFile},
        tests::random_edits::{KINDS, random_edit},
    },
    fixture::{CRATE, Fixture},
    terrain::Sculpt,
};

const INTERVAL: Duration = Duration::from_millis(50);

/// Only a test that has failed waits for long.
fn wait_for<T>(mut found: impl FnMut() -> Option<T>) -> T {
    let look = |attempt| {
        std::thread::sleep(Duration::from_millis(attempt));
        found()
    };
    (0..400).find_map(look).unwrap()
}

/// Makes no call to the autosave, as if the editor's thread were blocked.
fn wait_for_copy(folder: &Path, document: &Document) {
    let is_current = |file: &fs::DirEntry| {
        let copy = Pack::open(&file.path()).and_then(|pack| Document::from_recovery_snapshot(&pack, &RealDisk));
        let has_crate = |document: &Document| document.source().read(CRATE).is_ok();
        file.path().extension().is_some_and(|ending| ending == "recovery")
            && copy.is_ok_and(|copy| copy.level() == document.level() && has_crate(&copy) == has_crate(document))
    };
    wait_for(|| fs::read_dir(folder).ok()?.flatten().find(is_current));
}

#[test]
fn work_that_was_never_saved_comes_back_whole_and_a_stray_file_is_left_alone() {
    let mut fixture = Fixture::new();
    let (folder, root) = (fixture.path("recovery"), fixture.path("Test Game"));
    let (mut autosave, on_disk) = (Autosave::new(&folder, INTERVAL), opened(&root));
    fs::create_dir(&folder).unwrap();
    let strays = ["notes.txt", "other.recovery"].map(|name| folder.join(name));
    strays.iter().for_each(|stray| fs::write(stray, "mine").unwrap());
    edit_everything(&mut fixture.session.document, 1);
    autosave.update(&mut fixture.session.document);
    edit_everything(&mut fixture.session.document, 2);
    fixture.session.document.step("Remove", |edit| edit.set_file(CRATE, None));
    autosave.update(&mut fixture.session.document);
    wait_for_copy(&folder, &fixture.session.document);
    assert!(RecoveryFile::all(&folder).is_empty(), "its editor is still running");

    drop(autosave);
    let abandoned = abandoned(&folder);
    let mut document = abandoned.open().unwrap();
    let before = &fixture.session.document;
    assert!(document.level() == before.level() && document.project() == before.project());
    assert!(document.has_unsaved_changes() && opened(&root) == on_disk);
    document.save(&RealDisk).unwrap();
    assert_eq!((opened(&root).2, root.join(CRATE).exists()), (Some(b"2".to_vec()), false));

    let mut autosave = Autosave::new(&folder, INTERVAL);
    autosave.adopt(abandoned, &document);
    assert!(!autosave.update(&mut document));
    drop(autosave);
    assert_eq!(FolderSource::new(&folder).list("").len(), 2);
    assert!(strays.iter().all(|stray| fs::read(stray).unwrap() == b"mine"));
}

/// A process that another test is starting just now may share the lock for a moment.
fn abandoned(folder: &Path) -> RecoveryFile {
    wait_for(|| RecoveryFile::all(folder).pop())
}

#[test]
fn each_kind_of_edit_reaches_the_copy_with_no_later_call() {
    let mut fixture = Fixture::new();
    let folder = fixture.path("recovery");
    let mut autosave = Autosave::new(&folder, INTERVAL);
    fixture.session.document.step("Layers", |edit| edit.set_layers(vec![Default::default(); 2]));
    fixture.save();
    for kind in 0..2 * KINDS {
        random_edit(&mut fixture, kind % KINDS, [8.0 + kind as f32 % 40.0, 20.0]);
        if kind % 5 == 4 {
            fixture.session.document.undo();
        }
        fixture.add_crate(5.0, 5.0);
        assert!(autosave.update(&mut fixture.session.document) && !autosave.update(&mut fixture.session.document));
    }
    fixture.drag(&mut Sculpt::default(), false, &[[20.0, 20.0]]);
    autosave.update(&mut fixture.session.document);
    wait_for_copy(&folder, &fixture.session.document);
}

#[test]
fn a_second_editor_is_never_offered_live_work_or_work_whose_lock_it_cannot_try() {
    let mut fixture = Fixture::new();
    let folder = fixture.path("recovery");
    let mut autosave = Autosave::new(&folder, INTERVAL);
    fixture.add_crate(5.0, 5.0);
    autosave.write_now(&fixture.session.document).unwrap();
    assert!(RecoveryFile::all(&folder).is_empty());
    drop(autosave);
    let offered = abandoned(&folder);
    assert!(RecoveryFile::all(&folder).is_empty(), "it is offered by one editor at a time");
    assert_eq!(offered.open().unwrap().level(), fixture.level());
    drop(offered);

    let mut files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let lock = files.find(|file| file.extension().unwrap() == "lock").unwrap();
    fs::remove_file(&lock).and_then(|()| fs::create_dir(&lock)).unwrap();
    assert!(RecoveryFile::all(&folder).is_empty() && lock.with_extension("recovery").exists());
}

#[test]
fn recovered_work_does_not_overwrite_what_changed_after_the_crash() {
    let mut fixture = Fixture::new();
    edit_everything(&mut fixture.session.document, 1);
    Autosave::new(&fixture.path("recovery"), INTERVAL).write_now(&fixture.session.document).unwrap();
    let mut other = fixture.reopen();
    edit_everything(&mut other, 2);
    other.save(&RealDisk).unwrap();

    let mut document = abandoned(&fixture.path("recovery")).open().unwrap();
    assert!(document.save(&RealDisk).is_err());
    let conflicts = ["assets/notes.txt", "game.ron", "levels/test/heights.txt", "levels/test/level.ron"];
    assert_eq!(document.conflicts(), conflicts);
}

#[test]
fn a_copy_that_fails_is_reported_and_tried_again() {
    let mut fixture = Fixture::new();
    let mut autosave = Autosave::new(&fixture.path("recovery"), INTERVAL);
    fs::write(fixture.path("recovery"), "in the way").unwrap();
    fixture.add_crate(5.0, 5.0);
    autosave.update(&mut fixture.session.document);
    assert!(wait_for(|| autosave.error()).file.contains("recovery"));
    fs::remove_file(fixture.path("recovery")).unwrap();
    wait_for(|| autosave.error().is_none().then_some(()));
    drop(autosave);
    assert_eq!(abandoned(&fixture.path("recovery")).open().unwrap().level(), fixture.level());
}
